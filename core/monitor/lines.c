#include "core/monitor/lines.h"

#include "core/base/printable.h"

#include <string.h>

static void emit(LineSplitter *splitter, const char *bytes, size_t length, LineEnd end)
{
    buffer_truncate(&splitter->clean, 0);
    printable_add(&splitter->clean, bytes, MIN(length, (size_t)LONGEST_LINE));
    splitter->line(splitter->context, buffer_text(&splitter->clean), splitter->clean.length, end);
    buffer_truncate(&splitter->partial, 0);
}

static const char *find_or_end(const char *at, const char *end, char wanted)
{
    const char *found = memchr(at, wanted, (size_t)(end - at));
    return found ? found : end;
}

void lines_feed(LineSplitter *splitter, const char *bytes, size_t length)
{
    Buffer *partial = &splitter->partial;
    const char *end = bytes + length, *newline = NULL, *carriage_return = NULL;
    for (const char *at = bytes; at < end;) {
        if (!newline || newline < at)
            newline = find_or_end(at, end, '\n');
        if (!carriage_return || carriage_return < at)
            carriage_return = find_or_end(at, end, '\r');
        const char *stop = MIN(newline, carriage_return);
        size_t size = (size_t)(stop - at);
        if (stop == end || partial->length > 0)
            buffer_add_bytes(partial, at, MIN(size, LONGEST_LINE - partial->length));
        if (stop == end)
            return;
        bool whole = partial->length == 0;
        emit(splitter, whole ? at : partial->bytes, whole ? size : partial->length,
             stop == newline ? LINE_NEWLINE : LINE_RETURN);
        at = stop + 1;
    }
}

void lines_finish(LineSplitter *splitter)
{
    if (splitter->partial.length > 0)
        emit(splitter, splitter->partial.bytes, splitter->partial.length, LINE_CUT);
}

void lines_free(LineSplitter *splitter)
{
    buffer_free(&splitter->partial);
    buffer_free(&splitter->clean);
}
