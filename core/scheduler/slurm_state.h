/* A Slurm job's true state, from squeue while Slurm remembers it and from its files afterwards. */
#pragma once

#include "core/scheduler/scheduler.h"

JobStatus slurm_read_status(Arena *arena, const char *answer, const JobPlace *place);
