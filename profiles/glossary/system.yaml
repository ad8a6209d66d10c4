kind: env
source: Python documentation, Command line and environment
rows:
  LD_LIBRARY_PATH:
    help: >-
      Lists folders, separated by colons, that are searched for shared libraries before the system's
      own. Network plugins are found this way. Add to it instead of replacing it: without its
      plugin, NCCL may fall back to slow TCP with no error.
    type: text
    source: ld.so(8) manual page
  LD_PRELOAD:
    help: >-
      Lists shared libraries to load ahead of all others, so that their functions replace the usual
      ones. Training scripts use it to swap in the tcmalloc memory allocator. It affects every
      program that the job starts.
    type: text
    source: ld.so(8) manual page
  PYTHONUNBUFFERED:
    help: >-
      Any value that is not empty makes Python write its output at once. Otherwise output to a file
      is held back in blocks, so step lines arrive late and the last ones are lost if the job is
      killed.
    type: text
