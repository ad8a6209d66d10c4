/* The functions that expressions call. Algorithms live here, since the language has no loops. */
#pragma once

#include "core/profile/expression.h"

enum { MOST_ARGUMENTS = 2 };

typedef struct Function Function;

struct Function {
    const char *name;
    size_t arity;
    /* Exactly one of these is set. */
    double (*on_number)(double);
    double (*on_numbers)(double, double);
    Value (*on_text)(Arena *arena, const Value *arguments);
    enum { NO_LOOKUP, LOOKUP_ITS_VALUE, LOOKUP_ITS_PRESENCE } lookup;
    LookupKind lookup_kind;
    bool takes_unknown;
};

const Function *function_find(const char *name, Error *error);
bool function_call(const Function *function, const Scope *scope, const Value *arguments,
                   Value *result);

Value value_from_truth(bool truth);
/* Unknown if the number is not finite. */
Value value_from_number(Arena *arena, double number);
/* NaN if the value is unknown or is not a number. */
double value_to_number(Value value);
