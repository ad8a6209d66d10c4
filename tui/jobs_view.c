#include "core/base/text.h"
#include "core/base/width.h"
#include "core/job/refresh.h"
#include "tui/job_actions.h"
#include "tui/widgets/scroller.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum { COLUMN_STATE, COLUMN_NAME, COLUMN_CLUSTER, COLUMN_SIZE, COLUMN_TIME, COLUMN_NOTE, COLUMNS };

typedef struct {
    View view;
    LIST(Job *) shown;
    Scroller scroller;
} JobsView;

static Job *selected(const JobsView *self)
{
    return self->scroller.cursor < self->shown.count ? self->shown.items[self->scroller.cursor]
                                                     : NULL;
}

static bool matches(const Job *job, const char *filter)
{
    const char *fields[] = {job->id, job->name, job->title, job->cluster.name,
                            state_name(job->status.state)};
    for (size_t i = 0; i < COUNT(fields); i++)
        if (strcasestr(fields[i], filter))
            return true;
    return false;
}

static void update(View *view)
{
    JobsView *self = (JobsView *)view;
    const Job *kept = self->scroller.cursor > 0 ? selected(self) : NULL;
    self->shown.count = self->scroller.cursor = 0;
    EACH (job, view->app->deck->jobs) {
        if ((*job)->discarded || !matches(*job, view_search(view)))
            continue;
        if (*job == kept)
            self->scroller.cursor = self->shown.count;
        LIST_ADD(&view->arena, self->shown, *job);
    }
}

static const char *date_text(Arena *arena, double seconds)
{
    char text[32];
    struct tm parts;
    time_t moment = (time_t)seconds;
    bool formatted =
        localtime_r(&moment, &parts) && strftime(text, sizeof text, "%Y-%m-%d %H:%M", &parts);
    return arena_copy(arena, formatted ? text : "?");
}

static void fill_cells(App *app, const Job *job, const char *cells[COLUMNS])
{
    Arena *arena = &app->frame;
    double elapsed = job_elapsed(job);
    cells[COLUMN_STATE] = arena_format(arena, "%s%s", state_name(job->status.state),
                                       job_staleness(app, job) ? "?" : "");
    cells[COLUMN_NAME] = text_or(job->choices.name, job->id);
    cells[COLUMN_CLUSTER] = job->cluster.name;
    cells[COLUMN_SIZE] =
        arena_format(arena, "%ld x %s", job->choices.nodes, text_or(job->choices.hardware, "?"));
    cells[COLUMN_TIME] = isnan(elapsed) ? "" : text_from_duration(arena, elapsed);
    cells[COLUMN_NOTE] = text_or(job->status.reason, "");
    app->wants_clock |= job->status.state == STATE_RUNNING;
}

static void draw_cells(Rect line, const char *const *cells, const int *widths, Style first,
                       Style rest)
{
    int x = line.x, end = line.x + line.width;
    for (int column = 0; column < COLUMNS; x += widths[column++] + 2)
        draw_text(x, line.y, column == COLUMN_NOTE ? end - x : MIN(widths[column], end - x),
                  column == COLUMN_STATE ? first : rest, cells[column]);
}

static void draw_table(JobsView *self, Rect area)
{
    static const char *const headings[COLUMNS] = {"STATE", "JOB",  "CLUSTER",
                                                  "NODES", "TIME", "REASON"};
    App *app = self->view.app;
    Scroller *scroller = &self->scroller;
    Rect heading = rect_take_top(&area, 1);
    scroller_fit(scroller, self->shown.count, area.height);
    size_t rows = MIN(self->shown.count - scroller->top, scroller->page);
    const char *(*cells)[COLUMNS] = arena_zeroed(&app->frame, rows * sizeof *cells);
    int widths[COLUMNS] = {9, 12, 7, 5, 8};
    for (size_t row = 0; row < rows; row++) {
        fill_cells(app, self->shown.items[scroller->top + row], cells[row]);
        for (int column = 0; column < COLUMNS; column++)
            widths[column] = MIN(MAX(widths[column], width_of(cells[row][column])),
                                 area.width / (column == COLUMN_NAME ? 3 : 6));
    }
    draw_cells(heading, headings, widths, DIM, DIM);
    for (size_t row = 0; row < rows; row++) {
        size_t index = scroller->top + row;
        Rect line = rect_take_top(&area, 1);
        draw_cells(line, cells[row], widths,
                   job_state_style(self->shown.items[index]->status.state), PLAIN);
        if (index == scroller->cursor)
            draw_selection(line, ACCENT);
        app_hotspot(app, (Hotspot){line, .index = index});
    }
}

static void draw_details(App *app, const Job *job, Rect area)
{
    Arena *arena = &app->frame;
    Rect inside = draw_box(area, job->id, false);
    const char *stale = job_staleness(app, job);
    const char *number =
        job_slurm_number(job) ? arena_format(arena, " as Slurm job %s", job_slurm_number(job)) : "";
    if (stale)
        rect_take_top(&inside, draw_wrapped(inside, BAD, stale));
    else if (job->status.reason)
        rect_take_top(&inside,
                      draw_wrapped(inside, job_state_style(job->status.state) | BOLD,
                                   arena_format(arena, "%s: %s", state_name(job->status.state),
                                                job->status.reason)));
    draw_wrapped(inside, PLAIN,
                 arena_format(arena, "%s, %s. Submitted %s%s.\nFiles: %s/%s", job->title, job->size,
                              date_text(arena, job->created), number, job->cluster.workdir,
                              job->id));
    app->header_cluster = &job->cluster;
}

static void draw(View *view, Rect area)
{
    JobsView *self = (JobsView *)view;
    App *app = view->app;
    const Strings *unreadable = &app->deck->unreadable;
    if (unreadable->count > 0)
        draw_wrapped(
            draw_box(rect_take_bottom(&area, 5),
                     arena_format(&app->frame, "Unreadable records: %zu", unreadable->count),
                     false),
            BAD, unreadable->items[0]);
    Rect details = rect_take_bottom(&area, self->shown.count > 0 ? 6 : 0);
    Rect inside = draw_box(area, "Jobs", true);
    if (*view_search(view))
        draw_box_footnote(area, CAUTION, arena_format(&app->frame, "/%s", view_search(view)));
    if (self->shown.count == 0) {
        const char *text =
            *view_search(view) ? "No job matches." : "No jobs yet. Press 1 to launch one.";
        draw_wrapped(rect_centre(inside, width_of(text), 1), DIM, text);
        return;
    }
    draw_table(self, inside);
    draw_scrollbar(area, self->scroller.top, self->scroller.page, self->shown.count);
    draw_details(app, selected(self), details);
}

static const char *unavailable(View *view, Action action)
{
    const Job *job = selected((JobsView *)view);
    if (!job && (action == ACTION_CHOOSE || action == ACTION_COPY))
        return "There is no job here.";
    return job_action_unavailable(job, action);
}

static void act(View *view, Action action)
{
    JobsView *self = (JobsView *)view;
    App *app = view->app;
    Job *job = selected(self);
    scroller_move(&self->scroller, action, self->shown.count);
    job_action_run(app, job, action);
    if (action == ACTION_SEARCH) {
        update(view);
    } else if (action == ACTION_CHOOSE && job) {
        monitor_open_job(app, job);
    } else if (action == ACTION_COPY && job) {
        app_copy(app, "the id", job->id);
    } else if (action == ACTION_REFRESH) {
        deck_load_jobs(app->deck);
        refresh_all(app->deck);
        app_notify(app, PLAIN, "Asking the clusters.");
    }
}

static void point(View *view, const Input *input, int part, size_t index)
{
    (void)part;
    act(view, scroller_point(&((JobsView *)view)->scroller, input, index));
}

static const ViewKind jobs_kind = {.context = IN_JOBS,
                                   .name = "Jobs",
                                   .draw = draw,
                                   .act = act,
                                   .unavailable = unavailable,
                                   .point = point,
                                   .update = update};

View *jobs_view_new(App *app)
{
    return view_new(app, &jobs_kind, sizeof(JobsView));
}
