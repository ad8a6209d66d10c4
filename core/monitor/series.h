/* One sample for each training step, in step order and in bounded memory. */
#pragma once

#include "core/base/memory.h"

typedef struct {
    long step;
    double loss;    /* meaningful if has_loss, since a loss can really be NaN */
    double seconds; /* NaN if unknown, like the rate */
    double tokens_per_second;
    int rank, timing_rank;
    bool has_loss;
    bool warmup;
    bool clocked; /* the time comes from the lines' timestamps, not from the trainer's timer */
} Sample;

typedef struct {
    Sample *items;
    size_t count, capacity;
    long distinct;     /* steps seen, those thinned out included */
    long thinned_upto; /* gaps below this step may be ours */
} Series;

Sample *series_find(const Series *series, long step);
/* For a step that series_find does not have. NULL if it may be one that was thinned out. */
Sample *series_add(Series *series, long step);
void series_free(Series *series);

/* Reorders the values. NaN if there are none. */
double median_of(double *values, size_t count);
