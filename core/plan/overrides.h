/* Reading what users type after --env, --arg and the like. */
#pragma once

#include "core/base/memory.h"

typedef struct {
    const char *name;
    const char *value; /* NULL for a bare switch */
    bool spaced;       /* "--name value" rather than "--name=value" */
} Assignment;

Assignment assignment_parse(Arena *arena, const char *text);
/* One item for each flag. Quotes group words, and stay in the text for the program to read. */
Strings flag_list_split(Arena *arena, const char *text);

/* Before a name given to --unset, for an sbatch option that is also the name of an argument. */
#define SBATCH_PREFIX "sbatch:"
