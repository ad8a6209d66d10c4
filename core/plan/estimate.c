#include "core/plan/estimate.h"

#include "core/base/text.h"

#include <math.h>

double estimate_memory_gb(const Estimate *estimate)
{
    return (estimate->weights + estimate->optimizer + estimate->gradients + estimate->activations) /
           BYTES_PER_GB;
}

double estimate_memory_share(const Estimate *estimate)
{
    return estimate_memory_gb(estimate) / estimate->usable_gb;
}

const char *estimate_memory_text(const Plan *plan)
{
    const Estimate *estimate = &plan->estimate;
    if (isnan(estimate_memory_share(estimate)))
        return NULL;
    return arena_format(plan->arena,
                        "about %.1f of %.1f usable GB a device: weights %.1f, optimizer %.1f, "
                        "gradients %.1f, activations %.1f",
                        estimate_memory_gb(estimate), estimate->usable_gb,
                        estimate->weights / BYTES_PER_GB, estimate->optimizer / BYTES_PER_GB,
                        estimate->gradients / BYTES_PER_GB, estimate->activations / BYTES_PER_GB);
}

const char *estimate_speed_text(const Plan *plan)
{
    double seconds = plan->estimate.step_seconds;
    if (!(seconds > 0))
        return NULL;
    return arena_format(plan->arena, "about %.3g s a step, %s tokens/s, from %s", seconds,
                        text_from_quantity(plan->arena, plan->workload.tokens_per_step / seconds),
                        text_or(plan->estimate.source, "the recipe"));
}
