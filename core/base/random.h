#pragma once

#include "core/base/memory.h"

/* Unpredictable lower-case letters and digits, without those that are easily confused. */
const char *random_word(Arena *arena, size_t length);
