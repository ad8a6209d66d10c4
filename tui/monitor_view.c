#include "core/base/text.h"
#include "core/base/width.h"
#include "core/job/refresh.h"
#include "tui/dialogs/dialogs.h"
#include "tui/job_actions.h"
#include "tui/widgets/chart.h"
#include "tui/widgets/log_pane.h"

#include <ctype.h>
#include <math.h>

/* A running job's figures follow its latest steps. Once it has ended they cover all of them. */
enum { RECENT_STEPS = 50, WIDTH_FOR_THREE_CHARTS = 150 };

typedef struct {
    View view;
    Source *source;
    LogPane log;
    bool log_only, saw_failure;
} MonitorView;

typedef enum { CHART_RATE, CHART_LOSS, CHART_SECONDS } ChartKind;

static bool is_live(const Source *source)
{
    return source->job ? !state_is_final(source->job->status.state) : !source->feed->finished;
}

static void draw_status(App *app, const Source *source, Rect line)
{
    Arena *arena = &app->frame;
    int x = line.x + 1, end = line.x + line.width - 1;
    const Job *job = source->job;
    if (!job) {
        const char *framework = source_framework(source);
        draw_span(&x, line.y, end, ACCENT | REVERSE | BOLD, " LOG ");
        draw_span(&x, line.y, end, PLAIN,
                  arena_format(arena, "  %s", text_or(framework, "no known step lines so far")));
        return;
    }
    char *badge = arena_format(arena, " %s ", state_name(job->status.state));
    for (char *at = badge; *at; at++)
        *at = (char)toupper(*at);
    draw_span(&x, line.y, end, job_state_style(job->status.state) | REVERSE | BOLD, badge);
    if (!isnan(job_elapsed(job)))
        draw_span(&x, line.y, end, BOLD,
                  arena_format(arena, " %s", text_from_duration(arena, job_elapsed(job))));
    if (job->status.reason)
        draw_span(&x, line.y, end, job_state_style(job->status.state),
                  arena_format(arena, "  %s", job->status.reason));
    const char *number = job_slurm_number(job);
    const char *about = arena_format(arena, "%s, %s%s%s", job->title, job->size,
                                     number ? ", Slurm job " : "", text_or(number, ""));
    if (end - x > 16)
        draw_right(end, line.y, end - x - 2, DIM, about);
    app->wants_clock |= job->status.state == STATE_RUNNING;
}

static const char *format_known(Arena *arena, double value, int decimals, const char *unit)
{
    return isfinite(value) ? arena_format(arena, "%.*f%s", decimals, value, unit) : NULL;
}

static const char *quantity_known(Arena *arena, double value)
{
    return isfinite(value) ? text_from_quantity(arena, value) : NULL;
}

static const char *loss_text(Arena *arena, Reading loss)
{
    if (!loss.known)
        return NULL;
    return isnan(loss.value)
               ? "nan"
               : arena_format(arena, fabs(loss.value) < 1e5 ? "%.3f" : "%.3g", loss.value);
}

/* A label above each figure. The optional ones appear only once they are known. */
static void draw_figures(Arena *arena, const Source *source, const Figures *figures, Rect area)
{
    const Monitor *monitor = source->monitor;
    bool expects_more = is_live(source) && figures->eta_seconds > 0;
    double seconds = figures->median_step_seconds;
    const struct {
        const char *label, *value;
        bool optional;
        Style style;
    } tiles[] = {
        {"tokens/s", quantity_known(arena, figures->tokens_per_second), false, GOOD},
        {arena_format(arena, "per %s", source->device_kind),
         quantity_known(arena, figures->tokens_per_second_per_device), true, PLAIN},
        {"MFU", format_known(arena, figures->mfu * 100, 1, "%"), true, PLAIN},
        {"step time", format_known(arena, seconds, seconds < 10 ? 3 : 1, " s"), false, ACCENT},
        {"loss", loss_text(arena, monitor->facts[FIELD_LOSS]), false, SPECIAL},
        {"eval loss", loss_text(arena, monitor->eval_loss), true, PLAIN},
        {"ETA", expects_more ? text_from_duration(arena, figures->eta_seconds) : NULL, false,
         PLAIN},
    };
    int shown = 0, x = area.x + 2;
    for (size_t i = 0; i < COUNT(tiles); i++)
        shown += tiles[i].value || !tiles[i].optional;
    int width = MIN((area.width - 3) / shown, 18);
    for (size_t i = 0; i < COUNT(tiles); i++) {
        if (!tiles[i].value && tiles[i].optional)
            continue;
        draw_text(x, area.y, width - 1, DIM, tiles[i].label);
        draw_text(x, area.y + 1, width - 1, tiles[i].value ? tiles[i].style | BOLD : DIM,
                  text_or(tiles[i].value, "-"));
        x += width;
    }
}

static void draw_progress(Arena *arena, const Monitor *monitor, const Figures *figures, Rect line)
{
    int x = line.x + 2, end = line.x + line.width - 2;
    double done = fmax(figures->steps_done, 0), share = fmin(done / figures->total_steps, 1);
    bool bounded = figures->total_steps > 0;
    draw_span(&x, line.y, end, PLAIN,
              bounded ? arena_format(arena, "%.0f/%.0f steps ", done, figures->total_steps)
                      : arena_format(arena, "%.0f steps ", done));
    const char *after = bounded ? arena_format(arena, " %3.0f%%", floor(share * 100)) : "";
    if (monitor->checkpoint_step.known)
        after =
            arena_format(arena, "%s  checkpoint at %.0f", after, monitor->checkpoint_step.value);
    int bar = bounded ? MAX(end - x - width_of(after), 0) : 0,
        full = bounded ? (int)(bar * share) : 0;
    draw_repeat(x, line.y, full, GOOD | BOLD, glyphs->bar_full);
    draw_repeat(x + full, line.y, bar - full, DIM, glyphs->bar_empty);
    draw_text(x + bar, line.y, end - x - bar, PLAIN, after);
}

static void draw_chart(Arena *arena, const Source *source, const Figures *figures, ChartKind kind,
                       Rect area)
{
    static const Chart looks[] = {
        [CHART_RATE] = {"tokens/s", .style = GOOD, .from_zero = true},
        [CHART_LOSS] = {"loss", .style = SPECIAL},
        [CHART_SECONDS] = {"seconds a step", .style = ACCENT, .from_zero = true},
    };
    const Series *series = &source->monitor->series;
    Chart chart = looks[kind];
    chart.empty_text =
        series->count == 0   ? is_live(source) ? "waiting for the first step" : "no steps"
        : kind == CHART_LOSS ? "no loss has been logged"
                             : text_or(figures->no_rate_reason, "no steady step yet");
    for (size_t i = 0; i < series->count; i++) {
        const Sample *sample = &series->items[i];
        double value = kind == CHART_LOSS   ? sample->loss
                       : kind == CHART_RATE ? figures_rate_of(figures, source->monitor, sample)
                                            : sample->seconds;
        if (isfinite(value) &&
            (kind == CHART_LOSS ? sample->has_loss : figures_is_steady(figures, sample)))
            LIST_ADD(arena, chart.points, (Point){(double)sample->step, value});
    }
    chart_draw(arena, &chart, area);
}

static void draw_charts(Arena *arena, const Source *source, const Figures *figures, Rect area)
{
    bool only_times = isnan(figures->tokens_per_second) && !isnan(figures->median_step_seconds);
    bool three = area.width >= WIDTH_FOR_THREE_CHARTS && !only_times;
    int width = area.width / (three ? 3 : 2);
    draw_chart(arena, source, figures, only_times ? CHART_SECONDS : CHART_RATE,
               rect_take_left(&area, width));
    if (three)
        draw_chart(arena, source, figures, CHART_SECONDS, rect_take_left(&area, width));
    draw_chart(arena, source, figures, CHART_LOSS, area);
}

static void draw_problems(App *app, const Source *source, Rect *area)
{
    Arena *arena = &app->frame;
    const Error *error = &source->feed->error;
    const char *problem = source->job ? job_staleness(app, source->job) : NULL;
    if (error->message)
        problem =
            arena_format(arena, "The log is not live. %s %s", error_describe(arena, error),
                         feed_is_stuck(source->feed) ? "Press r to try again." : "Reconnecting.");
    Checks warnings = figures_warnings(arena, source->monitor);
    if (!problem && warnings.count > 0 && warnings.items[0].severity > SEVERITY_NOTE)
        problem = warnings.items[0].message;
    if (problem) {
        Rect text = {area->x + 2, area->y, area->width - 4, 4};
        rect_take_top(area, MIN(draw_wrapped(text, BAD | BOLD, problem), text.height));
    }
}

static void draw(View *view, Rect area)
{
    MonitorView *self = (MonitorView *)view;
    App *app = view->app;
    const Source *source = self->source;
    app->breadcrumb =
        source->job ? text_or(source->job->choices.name, source->title) : source->title;
    app->header_cluster = source->job ? &source->job->cluster : NULL;
    draw_status(app, source, rect_take_top(&area, 1));
    draw_problems(app, source, &area);
    if (!self->log_only) {
        bool running = source->job && is_live(source);
        Figures figures =
            figures_compute(source->monitor, &source->workload, running ? RECENT_STEPS : 0);
        draw_figures(&app->frame, source, &figures, rect_take_top(&area, 2));
        draw_progress(&app->frame, source->monitor, &figures, rect_take_top(&area, 1));
        /* A job that ended without a step has only its log to show. */
        if (is_live(source) || source->monitor->series.count > 0)
            draw_charts(&app->frame, source, &figures,
                        rect_take_top(&area, MIN(area.height * 5 / 9, 22)));
    }
    log_pane_draw(&self->log, &app->frame, &source->monitor->tail, area, view_search(view),
                  !source->feed->finished);
}

static void act(View *view, Action action)
{
    MonitorView *self = (MonitorView *)view;
    Source *source = self->source;
    const Tail *tail = &source->monitor->tail;
    log_pane_act(&self->log, tail, action);
    job_action_run(view->app, source->job, action);
    if (action == ACTION_SEARCH || action == ACTION_NEXT_MATCH || action == ACTION_PREVIOUS_MATCH) {
        log_pane_find(&self->log, tail, view_search(view),
                      (action == ACTION_PREVIOUS_MATCH) - (action == ACTION_NEXT_MATCH));
    } else if (action == ACTION_LOG || (action == ACTION_BACK && self->log_only)) {
        self->log_only = !self->log_only;
    } else if (action == ACTION_REFRESH && source->job) {
        feed_retry(source->feed);
        refresh_link(link_for(view->app->deck, &source->job->cluster));
    } else if (action == ACTION_BACK) {
        app_close(view);
    }
}

static const char *unavailable(View *view, Action action)
{
    return job_action_unavailable(((MonitorView *)view)->source->job, action);
}

static void update(View *view)
{
    MonitorView *self = (MonitorView *)view;
    const Source *source = self->source;
    /* The cause of a failure is often at the end of a long line. */
    if (source->job && source->job->status.state == STATE_FAILED && !self->saw_failure)
        self->log.wrap = self->saw_failure = true;
    if (source->feed->finished)
        monitor_finish(source->monitor);
    if (source->job && source->job->discarded)
        app_show_screen(view->app, view->app->launch, NULL);
}

static void close_monitor(View *view)
{
    source_close(((MonitorView *)view)->source);
}

static const ViewKind monitor_kind = {.context = IN_MONITOR,
                                      .name = "Monitor",
                                      .draw = draw,
                                      .act = act,
                                      .unavailable = unavailable,
                                      .update = update,
                                      .close = close_monitor};

void monitor_open(App *app, Source *source)
{
    MonitorView *self = VIEW_NEW(MonitorView, app, &monitor_kind);
    self->source = source;
    app_show_screen(app, app->jobs, &self->view);
}

void monitor_open_job(App *app, Job *job)
{
    Error error = {0};
    Source *source = source_from_job(app->deck, job, true, &error);
    if (source)
        monitor_open(app, source);
    else
        pager_open_error(app, "Cannot watch", &error);
    error_clear(&error);
}
