#include "tui/job_actions.h"

#include "core/job/control.h"
#include "tui/dialogs/dialogs.h"

typedef struct {
    App *app;
    Job *job;
} Target;

const char *job_action_unavailable(const Job *job, Action action)
{
    if (action != ACTION_CANCEL_JOB && action != ACTION_SENT_FILES)
        return NULL;
    if (!job)
        return "There is no job of traindeck's here.";
    if (action == ACTION_CANCEL_JOB && state_is_final(job->status.state))
        return "This job has already ended.";
    return action == ACTION_CANCEL_JOB && job->busy ? "Wait for the cluster's answer first." : NULL;
}

static void cancel(void *context)
{
    const Target *target = context;
    if (job_cancel(target->app->deck, target->job, &target->job->error))
        app_notify(target->app, PLAIN, "Cancelling %s.", target->job->id);
}

static void ask_to_cancel(App *app, Job *job)
{
    Target *target = NEW(&job->arena, Target);
    *target = (Target){app, job};
    Paragraphs paragraphs = {0};
    LIST_ADD(&app->frame, paragraphs, (Paragraph){cancel_question(&app->frame, job), BOLD});
    LIST_ADD(&app->frame, paragraphs, (Paragraph){"Its log and its files stay.", PLAIN});
    confirm_open(app, "Cancel", &paragraphs, "Cancel the job", cancel, target);
}

static void show_sent_files(App *app, const Job *job)
{
    Buffer text = {0};
    buffer_format(&text, PAGER_HEADING "Directory on %s\n%s/%s\n\n", job->cluster.name,
                  job->cluster.workdir, job->id);
    buffer_format(&text, PAGER_HEADING "To submit it again\n%s\n",
                  choices_command_line(&app->frame, &job->choices));
    Bundle bundle = record_bundle(&app->frame, job);
    EACH (file, bundle)
        buffer_format(&text, "\n" PAGER_HEADING "%s\n%s", file->name, file->text);
    pager_open(app, job->id, text.bytes);
    buffer_free(&text);
}

void job_action_run(App *app, Job *job, Action action)
{
    if (action == ACTION_CANCEL_JOB)
        ask_to_cancel(app, job);
    else if (action == ACTION_SENT_FILES)
        show_sent_files(app, job);
}

Style job_state_style(JobState state)
{
    static const Style styles[] = {
        [STATE_SUBMITTING] = CAUTION, [STATE_PENDING] = CAUTION,  [STATE_RUNNING] = GOOD,
        [STATE_UNKNOWN] = SPECIAL,    [STATE_COMPLETED] = ACCENT, [STATE_FAILED] = BAD,
        [STATE_CANCELLED] = PLAIN,
    };
    return styles[state];
}

const char *job_staleness(App *app, const Job *job)
{
    const Error *error = &link_for(app->deck, &job->cluster)->refresh_error;
    if (state_is_final(job->status.state) || !error->message)
        return NULL;
    return arena_format(&app->frame, "This state may be stale. %s Press r to try again.",
                        error_describe(&app->frame, error));
}
