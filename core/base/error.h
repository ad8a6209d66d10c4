/* A failure that the caller owns: what went wrong, where, and what to try. */
#pragma once

#include "core/base/memory.h"

typedef struct {
    char *message; /* NULL while there is no error */
    char *place;
    char *fix;
    bool usage; /* the user's request was wrong, rather than a file or the world */
} Error;

/* These replace any earlier error. */
PRINTF_LIKE(2, 3) void error_set(Error *error, const char *format, ...);
PRINTF_LIKE(2, 3) void error_set_usage(Error *error, const char *format, ...);
void error_copy(Error *error, const Error *source);

PRINTF_LIKE(2, 3) void error_place(Error *error, const char *format, ...);
PRINTF_LIKE(2, 3) void error_fix(Error *error, const char *format, ...);
/* Sets the fix to the nearest of the names, or else to the list of them. */
void error_suggest(Error *error, const char *wrong, const Strings *names);

/* "place: message", then the fix on a line of its own. */
const char *error_describe(Arena *arena, const Error *error);
void error_clear(Error *error);
