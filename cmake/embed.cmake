# Writes OUTPUT, a C file that holds each of FILES under FOLDER. See core/profile/builtin.h.
set(arrays "")
set(rows "")
set(index 0)
foreach(file IN LISTS FILES)
  file(READ "${FOLDER}/${file}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file_${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${file}\", file_${index}, sizeof file_${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/profile/builtin.h\"\n\n${arrays}\n"
     "const BuiltinFile builtin_files[] = {\n${rows}};\n"
     "const size_t builtin_file_count = ${index};\n")
