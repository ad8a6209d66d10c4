/* The end of a log: it follows new lines until the user scrolls up. */
#pragma once

#include "core/monitor/tail.h"
#include "tui/actions.h"
#include "tui/draw.h"

typedef struct {
    bool paused, wrap;
    size_t end;  /* while paused, the line after the last one shown */
    size_t page; /* lines that showed last time */
    size_t match;
    bool has_match;
} LogPane;

void log_pane_draw(LogPane *pane, Arena *arena, const Tail *tail, Rect area, const char *search,
                   bool live);
/* Handles movement, follow and wrap. */
void log_pane_act(LogPane *pane, const Tail *tail, Action action);
/* Goes to the next match that is older (-1) or newer (1), or to the newest (0). */
bool log_pane_find(LogPane *pane, const Tail *tail, const char *search, int direction);
