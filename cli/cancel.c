#include "cli/cli.h"
#include "core/base/text.h"
#include "core/job/control.h"

enum { PATIENCE_SECONDS = 20 };

static void give_up(void *context)
{
    *(bool *)context = true;
}

static void wait_for_the_end(Invocation *invocation, const Job *job)
{
    Timer timer;
    bool too_long = false;
    loop_start_timer(invocation->deck->loop, &timer, PATIENCE_SECONDS, give_up, &too_long);
    while (!state_is_final(job->status.state) && job->status.state != STATE_UNKNOWN && !too_long)
        wait_a_turn(invocation);
    loop_stop_timer(invocation->deck->loop, &timer);
}

static int run(Invocation *invocation)
{
    Deck *deck = invocation->deck;
    Job *job = deck_find_job(deck, invocation->operands.items[0], &invocation->error);
    if (!job || !refresh_job(invocation, job))
        return EXIT_FAILED;
    if (state_is_final(job->status.state)) {
        print_aside("%s had already ended: %s.\n", job->id, state_name(job->status.state));
        return EXIT_DONE;
    }
    deck->polling = true;
    if (!confirm(invocation, cancel_question(invocation->arena, job)) ||
        !job_cancel(deck, job, &invocation->error))
        return EXIT_FAILED;
    while (job->busy)
        wait_a_turn(invocation);
    error_copy(&invocation->error, &job->error);
    if (job->error.message)
        return EXIT_FAILED;
    wait_for_the_end(invocation, job);
    if (job->status.state == STATE_UNKNOWN) {
        error_set(&invocation->error, "%s was not found to cancel: %s", job->id,
                  text_or(job->status.reason, "its state is unknown"));
        error_fix(&invocation->error, "Check on %s that nothing of it is running.",
                  job->cluster.name);
        return EXIT_FAILED;
    }
    print_aside("%s: %s.\n", job->id,
                job->status.state == STATE_RUNNING ? "still stopping"
                                                   : state_name(job->status.state));
    return EXIT_DONE;
}

const Command cancel_command = {
    .name = "cancel",
    .operands = "JOB",
    .summary = "Cancel a job.",
    .details = "It asks first. The job's log and files stay on the cluster.",
    .takes = TAKES_YES,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
