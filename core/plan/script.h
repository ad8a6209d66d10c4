/* The script that every node runs, whatever the scheduler. */
#pragma once

#include "core/plan/plan.h"

#define NODE_SCRIPT "node.sh"

const char *script_render(const Plan *plan);
/* The trainer's command line, a word an item, with references shown as <rank>. */
Strings script_command_words(const Plan *plan);
/* Text that is safe after a # in a script. */
const char *script_comment(Arena *arena, const char *text);
