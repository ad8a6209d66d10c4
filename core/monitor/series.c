#include "core/monitor/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLES = 1 << 17 };

static size_t position_of(const Series *series, long step)
{
    size_t low = 0, high = series->count;
    if (high == 0 || series->items[high - 1].step < step)
        return high;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (series->items[middle].step < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Sample *series_find(const Series *series, long step)
{
    size_t at = position_of(series, step);
    return at < series->count && series->items[at].step == step ? &series->items[at] : NULL;
}

static bool stands_out_more(const Sample *a, const Sample *b)
{
    return a->has_loss && (!b->has_loss || !isfinite(a->loss) || a->loss > b->loss);
}

/* Keeps one sample in each of half as many equal ranges of steps: the one with the worst loss. */
static void thin(Series *series)
{
    Sample *samples = series->items;
    long first = samples[0].step, last = samples[series->count - 1].step;
    long range = (last - first) / (MOST_SAMPLES / 2) + 1;
    size_t kept = 0;
    for (size_t i = 0; i < series->count; i++)
        if (kept == 0 ||
            (samples[i].step - first) / range != (samples[kept - 1].step - first) / range)
            samples[kept++] = samples[i];
        else if (stands_out_more(&samples[i], &samples[kept - 1]))
            samples[kept - 1] = samples[i];
    series->count = kept;
    series->thinned_upto = last + 1;
}

Sample *series_add(Series *series, long step)
{
    if (series->count == MOST_SAMPLES)
        thin(series);
    if (step < series->thinned_upto)
        return NULL;
    if (series->count == series->capacity) {
        series->capacity = MAX(series->capacity * 2, 256);
        series->items = heap_resize(series->items, series->capacity * sizeof(Sample));
    }
    size_t at = position_of(series, step);
    Sample *sample = &series->items[at];
    memmove(sample + 1, sample, (series->count++ - at) * sizeof *sample);
    *sample = (Sample){.step = step, .seconds = NAN, .tokens_per_second = NAN};
    series->distinct++;
    return sample;
}

void series_free(Series *series)
{
    free(series->items);
    *series = (Series){0};
}

/* Hoare's selection. Afterwards no value before `wanted` is larger than it. */
static double select_value(double *values, long count, long wanted)
{
    for (long low = 0, high = count - 1; low < high;) {
        double pivot = values[wanted];
        long left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left <= right) {
                double moved = values[left];
                values[left++] = values[right];
                values[right--] = moved;
            }
        }
        if (right < wanted)
            low = left;
        if (wanted < left)
            high = right;
    }
    return values[wanted];
}

double median_of(double *values, size_t count)
{
    if (count == 0)
        return NAN;
    long middle = (long)count / 2;
    double upper = select_value(values, (long)count, middle);
    return count % 2 ? upper : (upper + select_value(values, middle, middle - 1)) / 2;
}
