/* The profiles folder, compiled in by cmake/embed.cmake. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t length;
} BuiltinFile;

extern const BuiltinFile builtin_files[];
extern const size_t builtin_file_count;
