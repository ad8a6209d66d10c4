#include "tui/widgets/log_pane.h"

#include "core/base/text.h"
#include "core/base/width.h"
#include "tui/widgets/scroller.h"

#include <string.h>

static size_t shown_end(const LogPane *pane, const Tail *tail)
{
    size_t fewest = MIN(tail->first + (pane->wrap ? 1 : pane->page), tail->end);
    return pane->paused ? CLAMP(pane->end, fewest, tail->end) : tail->end;
}

static Strings rows_of(Arena *arena, const LogPane *pane, const char *line, int width)
{
    Strings rows = {0};
    do {
        size_t length = pane->wrap ? width_fitting(line, width) : strlen(line);
        LIST_ADD(arena, rows, arena_copy_bytes(arena, line, length));
        line += length;
    } while (*line);
    return rows;
}

static const char *title_of(Arena *arena, const LogPane *pane, const Tail *tail, bool live)
{
    const char *wrap = pane->wrap ? ", wrapped" : "";
    if (pane->paused)
        return arena_format(arena, "Log: paused, %zu newer lines%s",
                            tail->end - shown_end(pane, tail), wrap);
    return arena_format(arena, "Log: %s%s", live ? "following" : "complete", wrap);
}

void log_pane_draw(LogPane *pane, Arena *arena, const Tail *tail, Rect area, const char *search,
                   bool live)
{
    pane->page = (size_t)MAX(area.height - 2, 1);
    Rect inside = draw_box(area, title_of(arena, pane, tail, live), false);
    size_t end = shown_end(pane, tail), start = end;
    int rows_needed = 0;
    while (start > tail->first && rows_needed < inside.height)
        rows_needed += (int)rows_of(arena, pane, tail_line(tail, --start), inside.width).count;

    int y = MIN(inside.height - rows_needed, 0);
    for (size_t number = start; number < tail->end && y < inside.height; number++) {
        Strings rows = rows_of(arena, pane, tail_line(tail, number), inside.width);
        bool is_match = *search && pane->has_match && pane->match == number;
        for (size_t i = 0; i < rows.count && y < inside.height; i++, y++) {
            if (y >= 0)
                draw_matches(inside.x, inside.y + y, inside.width, is_match ? BOLD : PLAIN,
                             rows.items[i], search);
            if (y >= 0 && is_match)
                draw_text(inside.x - 1, inside.y + y, 1, CAUTION, glyphs->pointer);
        }
    }
    draw_scrollbar(area, start - tail->first, end - start, tail->end - tail->first);
    if (*search)
        draw_box_footnote(
            area, CAUTION,
            arena_format(arena, "/%s%s", search, pane->has_match ? "" : ": no match"));
    else if (start == tail->first && tail->first > 0)
        draw_box_footnote(area, DIM, "traindeck logs has the older lines");
}

void log_pane_act(LogPane *pane, const Tail *tail, Action action)
{
    long distance = scroll_distance(action, pane->page);
    pane->end = shown_end(pane, tail);
    if (action == ACTION_FOLLOW)
        pane->paused = !pane->paused;
    if (action == ACTION_WRAP)
        pane->wrap = !pane->wrap;
    if (distance != 0) {
        pane->end = scroll_within(pane->end, distance, tail->end);
        pane->paused = pane->end < tail->end;
    }
}

bool log_pane_find(LogPane *pane, const Tail *tail, const char *search, int direction)
{
    size_t count = tail->end - tail->first;
    bool restart = direction == 0 || !pane->has_match || pane->match < tail->first;
    size_t at = restart ? 0 : pane->match - tail->first;
    pane->has_match = false;
    for (size_t tried = 0; *search && tried < count && !pane->has_match; tried++) {
        at = (at + (direction > 0 ? 1 : count - 1)) % count;
        pane->match = tail->first + at;
        pane->has_match = strcasestr(tail_line(tail, pane->match), search);
    }
    if (pane->has_match)
        pane->end = MIN(pane->match + 1 + (pane->wrap ? 0 : pane->page / 2), tail->end);
    pane->paused = pane->has_match;
    return pane->has_match;
}
