#include "core/monitor/figures.h"

#include <math.h>
#include <stdlib.h>

static const double SHORTEST_SHARE_OF_MEDIAN = 0.25;

const Workload unknown_workload = {NAN, NAN, NAN, NAN, NAN, NAN, NAN};

static double fact_or(const Monitor *monitor, Field field, double fallback)
{
    return monitor->facts[field].known ? monitor->facts[field].value : fallback;
}

bool figures_is_steady(const Figures *figures, const Sample *sample)
{
    return !sample->warmup && sample->seconds > 0 &&
           !(sample->seconds < figures->median_step_seconds * SHORTEST_SHARE_OF_MEDIAN);
}

double figures_rate_of(const Figures *figures, const Monitor *monitor, const Sample *sample)
{
    if (isnan(sample->tokens_per_second))
        return figures->tokens_per_step / sample->seconds;
    return sample->tokens_per_second * (monitor->rate_per_device ? figures->devices : 1);
}

/* The median time, or else the median of the rates that the log itself gives. */
static double steady_median(const Monitor *monitor, size_t window, bool clocked, bool of_rate)
{
    const Series *series = &monitor->series;
    size_t most = window ? MIN(window, series->count) : series->count, count = 0;
    double *values = heap_zeroed(most * sizeof *values);
    for (size_t i = series->count; i-- > 0 && count < most;) {
        const Sample *sample = &series->items[i];
        double value = of_rate ? sample->tokens_per_second : sample->seconds;
        if (!sample->warmup && sample->clocked == clocked && value > 0)
            values[count++] = value;
    }
    double median = median_of(values, count);
    free(values);
    return median;
}

static void compute_rates(const Monitor *monitor, size_t window, Figures *figures)
{
    figures->median_step_seconds = steady_median(monitor, window, false, false);
    if (isnan(figures->median_step_seconds))
        figures->median_step_seconds = steady_median(monitor, window, true, false);
    /* A logged rate has more digits than a time in milliseconds. */
    Sample typical = {.seconds = figures->median_step_seconds,
                      .tokens_per_second = steady_median(monitor, window, false, true)};
    figures->tokens_per_second = figures_rate_of(figures, monitor, &typical);
    figures->tokens_per_second_per_device = monitor->rate_per_device
                                                ? typical.tokens_per_second
                                                : figures->tokens_per_second / figures->devices;
    if (isnan(figures->median_step_seconds))
        figures->no_rate_reason = monitor->series.count == 0
                                      ? "no step has been logged"
                                      : "only warm-up steps have been logged";
    else if (isnan(figures->tokens_per_second))
        figures->no_rate_reason = "the log does not give the tokens in a step";
}

Figures figures_compute(const Monitor *monitor, const Workload *workload, size_t window)
{
    double sequence =
        fact_or(monitor, FIELD_SEQUENCE, workload->tokens_per_step / workload->global_batch);
    Figures figures = {
        .devices = fact_or(monitor, FIELD_DEVICES, workload->devices),
        .tokens_per_step = fact_or(monitor, FIELD_GLOBAL_BATCH, workload->global_batch) * sequence,
        .total_steps = fact_or(monitor, FIELD_TOTAL_STEPS, workload->total_steps),
        .steps_done = fact_or(monitor, FIELD_STEP, NAN) + 1 -
                      (monitor->format ? (double)monitor->format->first_step : 0),
    };
    compute_rates(monitor, window, &figures);
    double flops_per_token =
        workload->weight_flops_per_token + workload->attention_flops_per_token_pair * sequence;
    figures.mfu =
        figures.tokens_per_second_per_device * flops_per_token / (workload->peak_tflops * 1e12);
    double steps_left = figures.total_steps - figures.steps_done;
    figures.eta_seconds = (steps_left < 0 ? 0 : steps_left) * figures.median_step_seconds;
    return figures;
}

Checks figures_warnings(Arena *arena, const Monitor *monitor)
{
    Checks warnings = {0};
    if (monitor->first_bad_loss_step.known)
        LIST_ADD(arena, warnings,
                 (Check){"non-finite-loss", SEVERITY_WARNING, false,
                         arena_format(arena, "The loss stopped being a number at step %.0f.",
                                      monitor->first_bad_loss_step.value),
                         "Restart from an earlier checkpoint with a lower learning rate."});
    if (monitor->ends_in_cut_step)
        LIST_ADD(
            arena, warnings,
            (Check){
                "cut-line", SEVERITY_NOTE, false,
                "The last step line has no line end and may be cut short, so it is not counted.",
                "If it is whole, add a newline to the file."});
    return warnings;
}
