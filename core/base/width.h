/* How much room UTF-8 text takes on a terminal. */
#pragma once

#include "core/base/memory.h"

#include <stdint.h>

/* Reads one character and moves past it. One that cannot be shown becomes a visible stand-in. */
uint32_t width_next(const char **text, int *columns);
int width_of(const char *text);
/* The longest start of the text that fits, in bytes. */
size_t width_fitting(const char *text, int columns);
/* Breaks at newlines and at spaces, and inside a word only when it is too long. */
Strings width_wrap(Arena *arena, const char *text, int columns);
