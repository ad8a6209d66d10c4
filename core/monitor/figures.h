/* Speed and progress, worked out from a log and from what the plan knows. NaN is unknown. */
#pragma once

#include "core/monitor/monitor.h"
#include "core/plan/plan.h"

typedef struct {
    double devices, tokens_per_step;
    double median_step_seconds, tokens_per_second, tokens_per_second_per_device, mfu;
    double steps_done, total_steps, eta_seconds;
    const char *no_rate_reason; /* why tokens_per_second is unknown */
} Figures;

extern const Workload unknown_workload;

/* Over the last `window` steady steps, or over all of them if it is 0. The log outranks the plan.
 */
Figures figures_compute(const Monitor *monitor, const Workload *workload, size_t window);
/* Past the warm-up, and not one of the impossibly short steps that an asynchronous timer gives. */
bool figures_is_steady(const Figures *figures, const Sample *sample);
double figures_rate_of(const Figures *figures, const Monitor *monitor, const Sample *sample);
Checks figures_warnings(Arena *arena, const Monitor *monitor);
