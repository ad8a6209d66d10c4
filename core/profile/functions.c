#include "core/profile/functions.h"

#include "core/base/buffer.h"
#include "core/base/text.h"
#include "core/profile/type.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SERIES = 100000 };

Value value_from_truth(bool truth)
{
    return truth ? "true" : "false";
}

Value value_from_number(Arena *arena, double number)
{
    return isfinite(number) ? text_from_number(arena, number) : NULL;
}

double value_to_number(Value value)
{
    double number = 0;
    return value && text_to_number(value, &number) ? number : (double)NAN;
}

bool value_is_true(Value value)
{
    return value && *value && !text_equal_any_case(value, "false") && value_to_number(value) != 0;
}

bool value_equal(Value a, Value b)
{
    return text_equal(a, b) || value_to_number(a) == value_to_number(b);
}

int version_compare(const char *a, const char *b)
{
    while (*a || *b) {
        long left = strtol(a, NULL, 10), right = strtol(b, NULL, 10);
        if (left != right)
            return left < right ? -1 : 1;
        a += strcspn(a, ".");
        b += strcspn(b, ".");
        a += *a == '.';
        b += *b == '.';
    }
    return 0;
}

static Value contains(Arena *arena, const Value *arguments)
{
    (void)arena;
    return value_from_truth(strstr(arguments[0], arguments[1]) != NULL);
}

static Value lower(Arena *arena, const Value *arguments)
{
    return text_lower(arena, arguments[0]);
}

static Value at_least(Arena *arena, const Value *arguments)
{
    (void)arena;
    return value_from_truth(version_compare(arguments[0], arguments[1]) >= 0);
}

static Value seconds(Arena *arena, const Value *arguments)
{
    return value_from_number(arena, duration_seconds(arguments[0]));
}

/* `item` repeated, or the indexes when it is NULL, between commas. */
static Value series(Arena *arena, Value item, Value length)
{
    double count = value_to_number(length);
    if (!(count >= 0 && count <= LONGEST_SERIES))
        return NULL;
    Buffer joined = {0};
    for (int i = 0; i < (int)count; i++)
        buffer_add_item(&joined, ",", item ? item : text_from_number(arena, i));
    return buffer_finish(&joined, arena);
}

static Value repeat(Arena *arena, const Value *arguments)
{
    return series(arena, arguments[0], arguments[1]);
}

static Value indexes(Arena *arena, const Value *arguments)
{
    return series(arena, NULL, arguments[0]);
}

#define READS(name, what, kind) \
    { \
        name, 1, .lookup = (what), .lookup_kind = (kind) \
    }

static const Function functions[] = {
    {"ceil", 1, .on_number = ceil},
    {"floor", 1, .on_number = floor},
    {"round", 1, .on_number = round},
    {"min", 2, .on_numbers = fmin},
    {"max", 2, .on_numbers = fmax},
    {"contains", 2, .on_text = contains},
    {"lower", 1, .on_text = lower},
    {"at_least", 2, .on_text = at_least},
    {"seconds", 1, .on_text = seconds},
    {"repeat", 2, .on_text = repeat},
    {"indexes", 1, .on_text = indexes},
    READS("defined", LOOKUP_ITS_PRESENCE, LOOKUP_VALUE),
    READS("env", LOOKUP_ITS_VALUE, LOOKUP_ENV),
    READS("has_env", LOOKUP_ITS_PRESENCE, LOOKUP_ENV),
    READS("arg", LOOKUP_ITS_VALUE, LOOKUP_ARGUMENT),
    READS("has_arg", LOOKUP_ITS_PRESENCE, LOOKUP_ARGUMENT),
    READS("flag", LOOKUP_ITS_VALUE, LOOKUP_FLAG),
    READS("has_flag", LOOKUP_ITS_PRESENCE, LOOKUP_FLAG),
    READS("scheduler_option", LOOKUP_ITS_VALUE, LOOKUP_SCHEDULER),
    READS("has_scheduler_option", LOOKUP_ITS_PRESENCE, LOOKUP_SCHEDULER),
    READS("runtime", LOOKUP_ITS_VALUE, LOOKUP_RUNTIME),
};

const Function *function_find(const char *name, Error *error)
{
    const char *names[COUNT(functions)];
    for (size_t i = 0; i < COUNT(functions); i++) {
        names[i] = functions[i].name;
        if (text_equal(names[i], name))
            return &functions[i];
    }
    error_set(error, "there is no function %s", name);
    error_suggest(error, name, &(Strings){names, COUNT(names), COUNT(names)});
    return NULL;
}

bool function_call(const Function *function, const Scope *scope, const Value *arguments,
                   Value *result)
{
    *result = NULL;
    for (size_t i = 0; i < function->arity; i++)
        if (!arguments[i])
            return true;
    if (function->lookup != NO_LOOKUP) {
        Value value = NULL;
        LookupResult found =
            scope->lookup(scope->context, function->lookup_kind, arguments[0], &value);
        *result = function->lookup == LOOKUP_ITS_VALUE ? value : value_from_truth(found == FOUND);
        return found != LOOKUP_FAILED;
    }
    double first = value_to_number(arguments[0]), second = value_to_number(arguments[1]);
    if (function->on_text)
        *result = function->on_text(scope->arena, arguments);
    else if (function->on_number)
        *result = value_from_number(scope->arena, function->on_number(first));
    else if (!isnan(first) && !isnan(second))
        *result = value_from_number(scope->arena, function->on_numbers(first, second));
    return true;
}
