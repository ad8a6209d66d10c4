#include "tui/widgets/scroller.h"

#include <limits.h>

long scroll_distance(Action action, size_t page)
{
    long most_of_a_page = MAX((long)page - 1, 1);
    switch (action) {
    case ACTION_UP:
        return -1;
    case ACTION_DOWN:
        return 1;
    case ACTION_PAGE_UP:
        return -most_of_a_page;
    case ACTION_PAGE_DOWN:
        return most_of_a_page;
    case ACTION_FIRST:
        return -INT_MAX;
    case ACTION_LAST:
        return INT_MAX;
    default:
        return 0;
    }
}

size_t scroll_within(size_t position, long distance, size_t last)
{
    return (size_t)CLAMP((long)position + distance, 0, (long)last);
}

bool scroller_move(Scroller *scroller, Action action, size_t count)
{
    long distance = scroll_distance(action, scroller->page);
    scroller->cursor = scroll_within(scroller->cursor, distance, count - (count > 0));
    return distance != 0;
}

Action scroller_point(Scroller *scroller, const Input *input, size_t row)
{
    if (input->kind == INPUT_WHEEL)
        return input->direction < 0 ? ACTION_UP : ACTION_DOWN;
    bool again = scroller->cursor == row;
    scroller->cursor = row;
    return again ? ACTION_CHOOSE : ACTION_NONE;
}

void scroller_fit(Scroller *scroller, size_t count, int height)
{
    size_t page = (size_t)MAX(height, 1), margin = page > 4;
    scroller->page = page;
    scroller->cursor = MIN(scroller->cursor, count - (count > 0));
    if (scroller->cursor < scroller->top + margin)
        scroller->top = scroller->cursor - MIN(scroller->cursor, margin);
    if (scroller->cursor + margin >= scroller->top + page)
        scroller->top = scroller->cursor + margin + 1 - page;
    scroller->top = MIN(scroller->top, count - MIN(count, page));
}
