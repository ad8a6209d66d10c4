/* The newest lines of a log, in bounded memory. Lines are numbered from 0 and keep their number. */
#pragma once

#include "core/monitor/lines.h"

typedef struct {
    char **ring;
    size_t first, end; /* the lines held */
    size_t bytes;
    bool redrawing; /* the last line is a progress bar's */
} Tail;

void tail_add(Tail *tail, const char *text, size_t length, LineEnd end);
/* `number` must be from `first` and below `end`. */
const char *tail_line(const Tail *tail, size_t number);
void tail_free(Tail *tail);
