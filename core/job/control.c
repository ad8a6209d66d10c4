#include "core/job/control.h"

#include "core/base/text.h"
#include "core/job/refresh.h"

#include <math.h>

typedef struct {
    Link *link;
    Job *job;
} Operation;

static bool check_writable(const Deck *deck, Error *error)
{
    if (deck->options.read_only) {
        error_set(error, "traindeck is read-only");
        error_fix(error, "Start it without --read-only to submit or cancel.");
    }
    return !deck->options.read_only;
}

static void begin(Deck *deck, Job *job, const char *script, AnswerHandler handler)
{
    Operation *operation = NEW(&job->arena, Operation);
    *operation = (Operation){link_for(deck, &job->cluster), job};
    job->busy = true;
    error_clear(&job->error);
    connection_request(operation->link->connection, script, handler, operation);
}

static void finish(const Operation *operation)
{
    Link *link = operation->link;
    operation->job->busy = false;
    link->deck->changes++;
    link->poll_seconds = 0.25;
    bool reachable = connection_state(link->connection) == CONNECTION_READY ||
                     connection_may_retry(link->connection);
    if (link->deck->polling && reachable)
        refresh_link(link);
}

static void on_submitted(void *context, const Answer *answer)
{
    const Operation *operation = context;
    Job *job = operation->job;
    Arena scratch = {0};
    Error cause = {0};
    JobStatus status = job->status;
    SubmitOutcome outcome = answer->sent ? SUBMIT_IN_DOUBT : SUBMIT_REFUSED;
    if (answer->error)
        error_copy(&cause, answer->error);
    else
        outcome =
            job_scheduler(job)->read_submit(&scratch, answer->output, &status.scheduler_id, &cause);
    if (outcome != SUBMIT_ACCEPTED)
        link_explain_failure(operation->link, &cause, &job->error);
    if (outcome == SUBMIT_IN_DOUBT) {
        status.reason = "the submission got no answer";
        error_fix(&job->error,
                  "The job may be queued all the same. Look for %s among your jobs "
                  "before you submit it again.",
                  job->id);
    }
    if (outcome == SUBMIT_REFUSED) {
        job->discarded = true;
        record_delete(job);
    } else {
        status.state = outcome == SUBMIT_ACCEPTED ? STATE_PENDING : STATE_UNKNOWN;
        job_set_status(job, status);
        /* If this fails, the next refresh finds the scheduler's id on the cluster. */
        record_save(job, &cause);
    }
    error_clear(&cause);
    arena_free(&scratch);
    finish(operation);
}

Job *job_submit(Deck *deck, const Plan *plan, Error *error)
{
    Bundle bundle = scheduler_bundle(plan);
    Job *job = check_writable(deck, error) ? record_create(plan, &bundle, error) : NULL;
    if (!job)
        return NULL;
    deck_add_job(deck, job);
    LIST_ADD(plan->arena, bundle, (BundleFile){"job.json", record_text(plan->arena, job)});
    JobPlace place = job_place(job);
    begin(deck, job, job_scheduler(job)->submit_script(plan, &place, &bundle), on_submitted);
    return job;
}

static void on_cancelled(void *context, const Answer *answer)
{
    const Operation *operation = context;
    Job *job = operation->job;
    if (answer->error) {
        link_explain_failure(operation->link, answer->error, &job->error);
    } else if (answer->status != 0) {
        error_set(&job->error, "%s", text_trim(&job->arena, answer->output));
        error_place(&job->error, "%s, cancelling", job->cluster.name);
        error_fix(&job->error, "The job may still be running. Try again.");
    }
    finish(operation);
}

bool job_cancel(Deck *deck, Job *job, Error *error)
{
    if (!check_writable(deck, error))
        return false;
    Arena scratch = {0};
    JobPlace place = job_place(job);
    begin(deck, job, job_scheduler(job)->cancel_script(&scratch, &place), on_cancelled);
    arena_free(&scratch);
    return true;
}

Strings submit_question(const Plan *plan)
{
    Arena *arena = plan->arena;
    Strings paragraphs = {0};
    long nodes = plan->choices.nodes;
    const char *way = text_equal(plan->site.scheduler, "slurm") ? "through Slurm"
                      : cluster_is_local(&plan->cluster)
                          ? "on this machine"
                          : arena_format(arena, "directly on %s", plan->cluster.host);
    const char *limit = isfinite(plan->time_limit_seconds)
                            ? arena_format(arena, ", for at most %s",
                                           text_from_duration(arena, plan->time_limit_seconds))
                            : "";
    LIST_ADD(arena, paragraphs,
             arena_format(arena, "Submit %s to %s?", plan->name, plan->cluster.name));
    LIST_ADD(arena, paragraphs,
             arena_format(arena, "%s: %ld node%s of %s (%s), %s%s.", plan->title, nodes,
                          text_plural((double)nodes), plan->hardware->name, plan_size_text(plan),
                          way, limit));
    return paragraphs;
}

const char *cancel_question(Arena *arena, const Job *job)
{
    return arena_format(arena, "Cancel %s on %s? It is %s, with %ld node%s (%s).", job->id,
                        job->cluster.name, state_name(job->status.state), job->choices.nodes,
                        text_plural((double)job->choices.nodes), job->size);
}
