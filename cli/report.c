#include "cli/cli.h"
#include "core/base/text.h"
#include "core/plan/plan_json.h"

#include <math.h>

typedef struct {
    const char *key, *label;
    Reading reading;
    const char *text; /* NULL to show the number as it is */
} Row;

static Reading known_if_finite(double value)
{
    return (Reading){isfinite(value), value};
}

static json_t *json_from_reading(Reading reading)
{
    if (reading.known && !isfinite(reading.value))
        return json_string(isnan(reading.value) ? "nan" : "inf");
    return reading.known ? json_from_figure(reading.value) : json_null();
}

static void print_as_json(const Source *source, const Row *rows, size_t count,
                          const Checks *warnings)
{
    json_t *report = json_pack("{s:o}", "framework", json_from_text(source_framework(source)));
    if (source->job)
        json_object_set_new(report, "job", job_summary_json(source->job));
    for (size_t i = 0; i < count; i++)
        json_object_set_new(report, rows[i].key, json_from_reading(rows[i].reading));
    json_object_set_new(report, "warnings", checks_to_json(warnings));
    json_object_set_new(report, "diagnosis", json_null());
    print_json(report);
}

static void print_as_text(Arena *arena, const Source *source, const Row *rows, size_t count)
{
    print("%-22s %s\n", source->job ? "Job" : "Log", source->title);
    if (source->job) {
        const JobStatus *status = &source->job->status;
        print("%-22s %s%s%s\n", "State", state_name(status->state), status->reason ? ": " : "",
              text_or(status->reason, ""));
    }
    print("%-22s %s\n", "Framework", text_or(source_framework(source), "not recognised"));
    for (size_t i = 0; i < count; i++)
        if (rows[i].reading.known)
            print("%-22s %s\n", rows[i].label,
                  text_or(rows[i].text, text_from_number(arena, rows[i].reading.value)));
}

static void print_report(Invocation *invocation, const Source *source)
{
    Arena *arena = invocation->arena;
    const Monitor *monitor = source->monitor;
    Figures figures = figures_compute(monitor, &source->workload, 0);
    const Row rows[] = {
        {"steps", "Steps logged", {true, (double)monitor->series.distinct}, NULL},
        {"last_step", "Last step", monitor->facts[FIELD_STEP], NULL},
        {"total_steps", "Steps planned", known_if_finite(figures.total_steps), NULL},
        {"last_loss", "Last loss", monitor->facts[FIELD_LOSS], NULL},
        {"last_eval_loss", "Last eval loss", monitor->eval_loss, NULL},
        {"last_checkpoint_step", "Last checkpoint", monitor->checkpoint_step, NULL},
        {"last_step_seconds", "Last step time", monitor->facts[FIELD_SECONDS],
         arena_format(arena, "%.4g s", monitor->facts[FIELD_SECONDS].value)},
        {"median_step_seconds", "Median step time", known_if_finite(figures.median_step_seconds),
         arena_format(arena, "%.4g s", figures.median_step_seconds)},
        {"devices", "Devices", known_if_finite(figures.devices), NULL},
        {"tokens_per_second", "Tokens/s", known_if_finite(figures.tokens_per_second),
         arena_format(arena, "%.0f", figures.tokens_per_second)},
        {"tokens_per_second_per_device", "Tokens/s per device",
         known_if_finite(figures.tokens_per_second_per_device),
         arena_format(arena, "%.0f", figures.tokens_per_second_per_device)},
        {"mfu", "MFU", known_if_finite(figures.mfu),
         arena_format(arena, "%.1f%%", figures.mfu * 100)},
    };
    Checks warnings = figures_warnings(arena, monitor);
    if (invocation->json) {
        print_as_json(source, rows, COUNT(rows), &warnings);
        return;
    }
    print_as_text(arena, source, rows, COUNT(rows));
    if (figures.no_rate_reason)
        print("%-22s unknown: %s\n", "Tokens/s", figures.no_rate_reason);
    print_checks(&warnings, false);
}

static int run(Invocation *invocation)
{
    Source *source = source_open(invocation->deck, invocation->operands.items[0],
                                 &invocation->choices, false, &invocation->error);
    if (!source)
        return EXIT_FAILED;
    if (source->job)
        refresh_job(invocation, source->job);
    while (!source->feed->finished && !feed_is_stuck(source->feed))
        wait_a_turn(invocation);
    bool complete = source->feed->finished;
    error_copy(&invocation->error, &source->feed->error);
    monitor_finish(source->monitor);
    if (complete)
        print_report(invocation, source);
    source_close(source);
    return complete ? EXIT_DONE : EXIT_FAILED;
}

const Command report_command = {
    .name = "report",
    .operands = "SOURCE",
    .summary = "Sum up a run: steps, loss and throughput.",
    .details = "SOURCE is a job's id or name, a file, or - for standard input. Rates come from the "
               "median step after warm-up.",
    .takes = TAKES_MODEL | TAKES_SHAPE | TAKES_JSON,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
