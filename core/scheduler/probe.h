/* A first look at a cluster: its scheduler and its hardware. */
#pragma once

#include "core/plan/plan.h"

extern const char probe_script[];

Site probe_read(Arena *arena, const char *answer);
/* The same for this machine without a scheduler, at no cost. */
Site probe_this_machine(Arena *arena);
