/* Cuts a stream of bytes into printable lines, the same however the bytes arrive. */
#pragma once

#include "core/base/buffer.h"

enum { LONGEST_LINE = 8192 }; /* The rest of a longer line is dropped. */

typedef enum {
    LINE_NEWLINE,
    LINE_RETURN, /* a progress bar will draw over it */
    LINE_CUT,    /* the stream ended in mid-line */
} LineEnd;

typedef struct {
    void (*line)(void *context, const char *text, size_t length, LineEnd end);
    void *context;
    Buffer partial, clean;
} LineSplitter;

void lines_feed(LineSplitter *splitter, const char *bytes, size_t length);
void lines_finish(LineSplitter *splitter);
void lines_free(LineSplitter *splitter);
