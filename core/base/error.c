#include "core/base/error.h"

#include "core/base/text.h"

#include <stdlib.h>

enum { MOST_NAMES_LISTED = 30 };

#define FORMAT_INTO(field, format) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        char *text = heap_vformat(format, arguments); \
        va_end(arguments); \
        free(field); \
        (field) = text; \
    } while (0)

static void replace_with(Error *error, Error fresh)
{
    error_clear(error);
    *error = fresh;
}

void error_set(Error *error, const char *format, ...)
{
    Error fresh = {0};
    FORMAT_INTO(fresh.message, format);
    replace_with(error, fresh);
}

void error_set_usage(Error *error, const char *format, ...)
{
    Error fresh = {.usage = true};
    FORMAT_INTO(fresh.message, format);
    replace_with(error, fresh);
}

static char *copy_if_set(const char *text)
{
    return text ? heap_copy(text) : NULL;
}

void error_copy(Error *error, const Error *source)
{
    replace_with(error, (Error){copy_if_set(source->message), copy_if_set(source->place),
                                copy_if_set(source->fix), source->usage});
}

void error_place(Error *error, const char *format, ...)
{
    FORMAT_INTO(error->place, format);
}

void error_fix(Error *error, const char *format, ...)
{
    FORMAT_INTO(error->fix, format);
}

void error_suggest(Error *error, const char *wrong, const Strings *names)
{
    Arena scratch = {0};
    const char *nearest = text_nearest(wrong, names);
    if (nearest)
        error_fix(error, "Did you mean %s?", nearest);
    else if (names->count > 0 && names->count <= MOST_NAMES_LISTED)
        error_fix(error, "Choose from: %s.", text_join(&scratch, names, ", "));
    else
        error_fix(error, "Check its spelling.");
    arena_free(&scratch);
}

const char *error_describe(Arena *arena, const Error *error)
{
    return arena_format(arena, "%s%s%s%s%s", text_or(error->place, ""), error->place ? ": " : "",
                        text_or(error->message, ""), error->fix ? "\n" : "",
                        text_or(error->fix, ""));
}

void error_clear(Error *error)
{
    free(error->message);
    free(error->place);
    free(error->fix);
    *error = (Error){0};
}
