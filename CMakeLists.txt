cmake_minimum_required(VERSION 3.16)
project(traindeck VERSION 0.1.0 LANGUAGES C)

option(TRAINDECK_DEVELOPER "Build the tests, with sanitizers and with warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE _DARWIN_C_SOURCE)
include_directories(${PROJECT_SOURCE_DIR})

set(warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes
    -Wmissing-prototypes -Wwrite-strings -Wvla -Wundef -Wno-missing-field-initializers)
if(TRAINDECK_DEVELOPER)
  list(APPEND warnings -Werror)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(CORE_LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 jansson libssh2>=1.9)
pkg_check_modules(CURSES REQUIRED IMPORTED_TARGET ncursesw)

file(GLOB profiles CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/profiles
     profiles/*/*.yaml profiles/files/*.py)
list(TRANSFORM profiles PREPEND ${PROJECT_SOURCE_DIR}/profiles/ OUTPUT_VARIABLE profile_paths)
add_custom_command(
  OUTPUT builtin.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/profiles "-DFILES=${profiles}"
          -DOUTPUT=builtin.c -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${profile_paths} cmake/embed.cmake
  COMMENT "Embedding the profiles"
  VERBATIM)

file(GLOB core_sources CONFIGURE_DEPENDS core/*/*.c)
add_library(core STATIC ${core_sources} builtin.c)
target_link_libraries(core PUBLIC PkgConfig::CORE_LIBRARIES m)

file(GLOB tui_sources CONFIGURE_DEPENDS tui/*.c tui/*/*.c)
add_library(tui STATIC ${tui_sources})
target_link_libraries(tui PUBLIC core PRIVATE PkgConfig::CURSES)
target_compile_definitions(tui PRIVATE NCURSES_WIDECHAR=1)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(traindeck ${cli_sources})
target_link_libraries(traindeck PRIVATE tui)
target_compile_definitions(traindeck PRIVATE TRAINDECK_VERSION="${PROJECT_VERSION}")

foreach(target core tui traindeck)
  target_compile_options(${target} PRIVATE ${warnings})
endforeach()

install(TARGETS traindeck)

if(TRAINDECK_DEVELOPER)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
