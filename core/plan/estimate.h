/* The plan's estimates, in words. The formulas are in the frameworks' profiles. */
#pragma once

#include "core/plan/plan.h"

/* NaN if the framework has no formulas. */
double estimate_memory_gb(const Estimate *estimate);
/* Past this share of the usable memory, an estimate is too close to trust. */
#define TIGHT_MEMORY_SHARE 0.92
double estimate_memory_share(const Estimate *estimate);

/* "about 61 of 80 GB: weights 3.1, ...", or NULL. */
const char *estimate_memory_text(const Plan *plan);
/* "about 1.5 s a step, 350k tokens/s (source)", or NULL. */
const char *estimate_speed_text(const Plan *plan);
