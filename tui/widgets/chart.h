/* A line chart over training steps, in braille dots or in ASCII. */
#pragma once

#include "tui/draw.h"

typedef struct {
    double step, value;
} Point;

typedef struct {
    const char *title;
    const char *empty_text; /* shown when there are no points */
    Style style;
    bool from_zero;
    LIST(Point) points; /* finite, in step order */
} Chart;

void chart_draw(Arena *arena, const Chart *chart, Rect area);
