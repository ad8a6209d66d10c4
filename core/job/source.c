#include "core/job/source.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>

static void feed_monitor(void *context, const char *bytes, size_t length)
{
    monitor_feed(context, bytes, length);
}

static Source *source_new(Deck *deck, const char *title, bool live, Error *error)
{
    if (!deck_load_formats(deck, error))
        return NULL;
    Source *source = heap_zeroed(sizeof *source);
    *source = (Source){.title = title, .workload = unknown_workload, .device_kind = "device"};
    source->monitor = monitor_new(&deck->formats, live);
    return source;
}

Source *source_from_job(Deck *deck, Job *job, bool live, Error *error)
{
    Source *source = source_new(deck, job->id, live, error);
    if (source) {
        source->job = job;
        source->workload = job->workload;
        source->device_kind = job->device_kind;
        source->feed = feed_from_job(deck, job, live, feed_monitor, source->monitor);
    }
    return source;
}

static bool apply_hints(Deck *deck, Source *source, const Choices *hints, Error *error)
{
    if (!hints->model && (hints->hardware || hints->nodes)) {
        error_set_usage(error, "--hardware and --nodes describe a model's run");
        error_fix(error, "Add --model.");
        return false;
    }
    const Plan *plan = hints->model ? deck_plan(deck, &deck->arena, hints, error) : NULL;
    if (plan) {
        source->workload = plan->workload;
        source->device_kind = plan->device_kind;
        /* The recipe's step count says nothing about a run that it did not start. */
        source->workload.total_steps = unknown_workload.total_steps;
    }
    return plan || !hints->model;
}

Source *source_open(Deck *deck, const char *name, const Choices *hints, bool live, Error *error)
{
    bool is_stdin = text_equal(name, "-");
    if (!is_stdin && !strchr(name, '/') && (!file_exists(name) || file_is_directory(name))) {
        Job *job = deck_find_job(deck, name, error);
        if (!job && !error->usage) {
            Arena scratch = {0};
            const char *fix = arena_copy(&scratch, error->fix);
            error_set(error, "%s is neither a job nor a log file", name);
            error_fix(error, "%s", fix);
            arena_free(&scratch);
        }
        return job ? source_from_job(deck, job, live, error) : NULL;
    }
    Source *source = source_new(deck, is_stdin ? "standard input" : name, live, error);
    if (source && apply_hints(deck, source, hints, error))
        source->feed = feed_from_file(deck, name, live, feed_monitor, source->monitor, error);
    if (source && !source->feed) {
        source_close(source);
        return NULL;
    }
    return source;
}

void source_close(Source *source)
{
    if (source->feed)
        feed_close(source->feed);
    monitor_free(source->monitor);
    free(source);
}

const char *source_framework(const Source *source)
{
    if (source->monitor->format)
        return source->monitor->format->framework;
    return source->job ? source->job->framework : NULL;
}
