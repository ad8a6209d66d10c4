#include "core/monitor/figures.h"
#include "tests/unit/testing.h"

static Catalogue *catalogue;

static Monitor *new_monitor(void)
{
    LogFormats *formats = NEW(&arena, LogFormats);
    if (!catalogue)
        catalogue = catalogue_open(&(Strings){0}, &error);
    assert_true(formats_load(&arena, catalogue, formats, &error));
    return monitor_new(formats, true);
}

static Monitor *scan(const char *text)
{
    Monitor *monitor = new_monitor();
    monitor_feed(monitor, text, strlen(text));
    monitor_finish(monitor);
    return monitor;
}

static const char *read_log(const char *name)
{
    Buffer text = {0};
    assert_true(file_read(arena_format(&arena, SOURCE_ROOT "/tests/logs/%s", name), &text, &error));
    return buffer_finish(&text, &arena);
}

static const char *everything_in(Monitor *monitor)
{
    Buffer text = {0};
    for (const Sample *at = monitor->series.items;
         at && at < monitor->series.items + monitor->series.count; at++)
        buffer_format(&text, "%ld %a %a %a %d\n", at->step, at->loss, at->seconds,
                      at->tokens_per_second, at->warmup);
    for (Field field = 0; field < FIELD_COUNT; field++)
        buffer_format(&text, "%a ", monitor->facts[field].value);
    for (size_t line = monitor->tail.first; line < monitor->tail.end; line++)
        buffer_format(&text, "%s\n", tail_line(&monitor->tail, line));
    monitor_free(monitor);
    return buffer_finish(&text, &arena);
}

/* Colours, line ends, a progress bar and an endless line, at random places. */
static const char *roughen(const char *log, uint64_t *seed)
{
    static const char *const noise[] = {"\033[1;32m", "\r\n", "\r 50%|█\r", "\033]0;x\a", "\xff"};
    Buffer text = {0};
    for (; *log; log++) {
        if (random_below(seed, 200) == 0)
            buffer_add(&text, noise[random_below(seed, COUNT(noise))]);
        if (random_below(seed, 5000) == 0)
            buffer_format(&text, "%*s", LONGEST_LINE + 100, "x");
        buffer_add_char(&text, *log);
    }
    return buffer_finish(&text, &arena);
}

TEST(the_result_is_the_same_however_the_bytes_are_split)
{
    Strings names = directory_list(&arena, SOURCE_ROOT "/tests/logs");
    assert_true(names.count > 10);
    uint64_t seed = 7;
    EACH (name, names)
        for (size_t round = 0; round < 12; round++) {
            const char *log = round < 3 ? read_log(*name) : roughen(read_log(*name), &seed);
            size_t longest = (size_t[]){1, 13, 3000}[round % 3];
            Monitor *monitor = new_monitor();
            for (size_t at = 0, length = strlen(log); at < length;) {
                size_t piece = 1 + random_below(&seed, MIN(longest, length - at));
                monitor_feed(monitor, log + at, piece);
                at += piece;
            }
            monitor_finish(monitor);
            assert_string_equal(everything_in(monitor), everything_in(scan(log)));
        }
}

TEST(tokens_per_second_follow_each_frameworks_scope)
{
    /* 16 devices at the published 10923 tokens/s each. */
    Monitor *monitor = scan(read_log("maxtext-head-slurm-eval.log"));
    Figures figures = figures_compute(monitor, &unknown_workload, 0);
    assert_near(figures.median_step_seconds, 1.5, 0.001);
    assert_near(figures.tokens_per_second, 16 * 10923, 16 * 10);
    assert_near(figures.steps_done, 10, 0);
    monitor_free(monitor);

    /* 256 sequences of 4096 tokens in a median 11.6371 s. */
    monitor = scan(read_log("megatron-rocm-llama2-7b.log"));
    figures = figures_compute(monitor, &unknown_workload, 0);
    assert_near(figures.tokens_per_second, 256 * 4096 / 11.6371, 1);
    assert_near(figures.total_steps, 12, 0);
    monitor_free(monitor);
}

TEST(axlearn_is_timed_by_its_clock_until_it_gives_an_average)
{
    Monitor *monitor =
        scan("I1231 23:59:50.000000 1 t.py:1] gpt_trainer process   0 step  10] loss=3.0 aux={}\n"
             "I0101 00:00:10.000000 1 t.py:1] gpt_trainer process   0 step  20] loss=2.0 aux={}\n");
    Workload workload = unknown_workload;
    workload.global_batch = 1024;
    workload.tokens_per_step = 4194304;
    workload.total_steps = 100;
    Figures figures = figures_compute(monitor, &workload, 0);
    assert_near(figures.tokens_per_second, 4194304 / 2.0, 1e-6);
    assert_near(figures.eta_seconds, 160, 1e-9);
    assert_false(monitor->facts[FIELD_SECONDS].known);
    monitor_free(monitor);
}

TEST(a_progress_bar_is_one_line)
{
    Monitor *monitor = scan("first\r\n 10%\r 20%\r100%\n\nlast");
    const char *expected[] = {"first", "100%", "", "last"};
    assert_int_equal(monitor->tail.end, COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_string_equal(tail_line(&monitor->tail, i), expected[i]);
    monitor_free(monitor);
}

TEST(a_long_run_is_thinned_but_counted_and_keeps_its_spike)
{
    enum { STEPS = 300000, SPIKE = 1234 };
    Monitor *monitor = new_monitor();
    for (int step = 0; step < STEPS; step++) {
        char line[80];
        int length = snprintf(line, sizeof line, "completed step: %d, seconds: 1.5, loss: %d\n",
                              step, step == SPIKE ? 90 : 2);
        monitor_feed(monitor, line, (size_t)length);
    }
    assert_int_equal(monitor->series.distinct, STEPS);
    assert_true(monitor->series.count < STEPS / 2);
    assert_non_null(series_find(&monitor->series, SPIKE));
    assert_true(monitor->tail.first > 0);
    monitor_free(monitor);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

TEST(the_median_agrees_with_sorting)
{
    uint64_t seed = 3;
    for (int round = 0; round < 2000; round++) {
        double values[20], sorted[20];
        size_t count = 1 + random_below(&seed, COUNT(values));
        for (size_t i = 0; i < count; i++)
            values[i] = sorted[i] = (double)random_below(&seed, 8);
        qsort(sorted, count, sizeof *sorted, compare_doubles);
        size_t upper = count / 2, lower = (count - 1) / 2;
        assert_near(median_of(values, count), (sorted[upper] + sorted[lower]) / 2, 0);
    }
}

RUN(CASE(the_result_is_the_same_however_the_bytes_are_split),
    CASE(tokens_per_second_follow_each_frameworks_scope),
    CASE(axlearn_is_timed_by_its_clock_until_it_gives_an_average), CASE(a_progress_bar_is_one_line),
    CASE(a_long_run_is_thinned_but_counted_and_keeps_its_spike),
    CASE(the_median_agrees_with_sorting))
