#include "core/monitor/tail.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 50000, MOST_BYTES = 8 << 20 };

static void release(Tail *tail, size_t number)
{
    tail->bytes -= strlen(tail->ring[number % MOST_LINES]);
    free(tail->ring[number % MOST_LINES]);
}

void tail_add(Tail *tail, const char *text, size_t length, LineEnd end)
{
    if (!tail->ring)
        tail->ring = heap_zeroed(MOST_LINES * sizeof *tail->ring);
    if (length == 0 && (tail->redrawing || end == LINE_RETURN)) {
        tail->redrawing &= end == LINE_RETURN;
        return;
    }
    if (tail->redrawing)
        release(tail, --tail->end);
    while (tail->end - tail->first == MOST_LINES || tail->bytes + length > MOST_BYTES)
        release(tail, tail->first++);
    tail->ring[tail->end++ % MOST_LINES] = heap_copy(text);
    tail->bytes += length;
    tail->redrawing = end == LINE_RETURN;
}

const char *tail_line(const Tail *tail, size_t number)
{
    return tail->ring[number % MOST_LINES];
}

void tail_free(Tail *tail)
{
    while (tail->first < tail->end)
        release(tail, tail->first++);
    free(tail->ring);
    *tail = (Tail){0};
}
