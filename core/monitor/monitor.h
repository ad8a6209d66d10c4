/* Everything learnt from one log. It is fed bytes and knows nothing of where they come from. */
#pragma once

#include "core/monitor/format.h"
#include "core/monitor/series.h"
#include "core/monitor/tail.h"

typedef struct {
    bool known;
    double value;
} Reading;

typedef struct {
    const LogFormats *formats;
    const LogFormat *format; /* the likeliest so far, and fixed by the first step */
    LineSplitter splitter;
    bool keeps_tail;
    Tail tail;

    Series series;
    Reading facts[FIELD_COUNT]; /* the last that the log gave of each field */
    Reading eval_loss, checkpoint_step, first_bad_loss_step;
    bool rate_per_device;
    bool ends_in_cut_step;
    long timings; /* how many steps have been timed, to tell the warm-up */
    struct {
        double seconds;
        long step;
        int rank;
        bool known;
    } clock;
} Monitor;

Monitor *monitor_new(const LogFormats *formats, bool keeps_tail);
void monitor_feed(Monitor *monitor, const char *bytes, size_t length);
/* Shows a last line that has no newline. It may be cut, so it is never read as a record. */
void monitor_finish(Monitor *monitor);
void monitor_free(Monitor *monitor);
