#include "core/monitor/monitor.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { SECONDS_PER_DAY = 86400 };

static void note(Monitor *monitor, const Record *record, Field field)
{
    if (record->has[field])
        monitor->facts[field] = (Reading){true, record->values[field]};
}

static int rank_of(const Record *record)
{
    return (int)fmin(record->values[FIELD_RANK], INT_MAX);
}

static bool is_timed(const Sample *sample)
{
    return !isnan(sample->seconds) && !sample->clocked;
}

static void take_timing(Monitor *monitor, const Record *record, Sample *sample)
{
    if (!record->has[FIELD_SECONDS] || (is_timed(sample) && rank_of(record) > sample->timing_rank))
        return;
    if (!is_timed(sample))
        sample->warmup = monitor->timings++ < monitor->format->warmup_steps;
    sample->seconds = record->values[FIELD_SECONDS];
    sample->timing_rank = rank_of(record);
    sample->clocked = false;
    if (record->has[FIELD_TOKENS_PER_SECOND]) {
        sample->tokens_per_second = record->values[FIELD_TOKENS_PER_SECOND];
        monitor->rate_per_device = record->rate_per_device;
    }
    note(monitor, record, FIELD_SECONDS);
}

/* Nodes' clocks differ, so only lines of one rank are compared. */
static void take_clock(Monitor *monitor, const Record *record, Sample *sample)
{
    if (isnan(record->clock) || (monitor->clock.known && sample->rank > monitor->clock.rank))
        return;
    if (monitor->clock.known && sample->rank == monitor->clock.rank &&
        sample->step > monitor->clock.step && !is_timed(sample)) {
        double elapsed = record->clock - monitor->clock.seconds;
        sample->seconds = (elapsed < 0 ? elapsed + SECONDS_PER_DAY : elapsed) /
                          (double)(sample->step - monitor->clock.step);
        sample->clocked = true;
    }
    monitor->clock.seconds = record->clock;
    monitor->clock.step = sample->step;
    monitor->clock.rank = sample->rank;
    monitor->clock.known = true;
}

/* Every rank may print a step. The lowest rank's line stands, and its latest after a restart. */
static void take_step(Monitor *monitor, const Record *record)
{
    long step = (long)record->values[FIELD_STEP];
    Sample *sample = series_find(&monitor->series, step);
    if (sample && rank_of(record) > sample->rank)
        return;
    if (!sample)
        sample = series_add(&monitor->series, step);
    note(monitor, record, FIELD_STEP);
    note(monitor, record, FIELD_LOSS);
    if (!sample)
        return;
    sample->rank = rank_of(record);
    sample->has_loss = record->has[FIELD_LOSS];
    sample->loss = record->values[FIELD_LOSS];
    if (sample->has_loss && !isfinite(sample->loss) && !monitor->first_bad_loss_step.known)
        monitor->first_bad_loss_step = (Reading){true, (double)step};
    take_timing(monitor, record, sample);
    take_clock(monitor, record, sample);
}

static void take_record(Monitor *monitor, const Record *record)
{
    static const Field lasting[] = {FIELD_TOTAL_STEPS, FIELD_GLOBAL_BATCH, FIELD_SEQUENCE,
                                    FIELD_DEVICES};
    for (size_t i = 0; i < COUNT(lasting); i++)
        note(monitor, record, lasting[i]);
    if (record->kind == RECORD_STEP) {
        take_step(monitor, record);
    } else if (record->kind == RECORD_TIMING) {
        /* The step may have had no line of its own; the time then goes to the last one that did. */
        Series *series = &monitor->series;
        Sample *sample = series_find(series, (long)record->values[FIELD_STEP]);
        if (series->count > 0)
            take_timing(monitor, record, sample ? sample : &series->items[series->count - 1]);
    } else if (record->kind == RECORD_EVAL && record->has[FIELD_LOSS]) {
        monitor->eval_loss = (Reading){true, record->values[FIELD_LOSS]};
    } else if (record->kind == RECORD_CHECKPOINT) {
        monitor->checkpoint_step = (Reading){true, record->values[FIELD_STEP]};
    }
}

static void take_line(void *context, const char *text, size_t length, LineEnd end)
{
    Monitor *monitor = context;
    if (monitor->keeps_tail)
        tail_add(&monitor->tail, text, length, end);
    if (length == 0)
        return;
    bool settled = monitor->series.distinct > 0;
    EACH (format, *monitor->formats) {
        Record record;
        if ((settled && format != monitor->format) || !format_read_line(format, text, &record))
            continue;
        if (end == LINE_CUT) {
            monitor->ends_in_cut_step = record.kind == RECORD_STEP;
            return;
        }
        if (!monitor->format || record.kind == RECORD_STEP)
            monitor->format = format;
        take_record(monitor, &record);
        return;
    }
}

Monitor *monitor_new(const LogFormats *formats, bool keeps_tail)
{
    Monitor *monitor = heap_zeroed(sizeof *monitor);
    monitor->formats = formats;
    monitor->keeps_tail = keeps_tail;
    monitor->splitter = (LineSplitter){.line = take_line, .context = monitor};
    return monitor;
}

void monitor_feed(Monitor *monitor, const char *bytes, size_t length)
{
    lines_feed(&monitor->splitter, bytes, length);
}

void monitor_finish(Monitor *monitor)
{
    lines_finish(&monitor->splitter);
}

void monitor_free(Monitor *monitor)
{
    lines_free(&monitor->splitter);
    tail_free(&monitor->tail);
    series_free(&monitor->series);
    free(monitor);
}
