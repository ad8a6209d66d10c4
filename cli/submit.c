#include "cli/cli.h"
#include "core/base/text.h"
#include "core/job/control.h"
#include "core/job/link.h"
#include "tui/console.h"

#include <stdio.h>
#include <unistd.h>

static bool passes_checks(Invocation *invocation, const Plan *plan)
{
    if (!plan_obstacle(plan) || invocation->force)
        return true;
    print_checks(&plan->checks, true);
    error_set(&invocation->error, "not submitted: %s", plan_obstacle(plan)->message);
    error_fix(&invocation->error, "Follow the fix above, or add --force to submit anyway.");
    return false;
}

/* The plan is made again after a look at the cluster, which may settle its scheduler. */
static const Plan *plan_for_cluster(Invocation *invocation)
{
    Deck *deck = invocation->deck;
    const Plan *plan = deck_plan(deck, invocation->arena, &invocation->choices, &invocation->error);
    if (!plan || deck->options.read_only)
        return plan;
    Link *link = link_for(deck, &plan->cluster);
    link_probe(link);
    while (link->probing)
        wait_a_turn(invocation);
    if (link->probed)
        return deck_plan(deck, invocation->arena, &invocation->choices, &invocation->error);
    link_explain_failure(link, connection_error(link->connection), &invocation->error);
    return NULL;
}

static int run(Invocation *invocation)
{
    invocation->choices.model = invocation->operands.items[0];
    if (invocation->watch && !console_is_possible(&invocation->error))
        return EXIT_USAGE;
    const Plan *plan = plan_for_cluster(invocation);
    if (!plan || !passes_checks(invocation, plan))
        return EXIT_FAILED;
    print_checks(&plan->checks, true);
    Strings question = submit_question(plan);
    if (!confirm(invocation, text_join(invocation->arena, &question, " ")))
        return EXIT_FAILED;
    Job *job = job_submit(invocation->deck, plan, &invocation->error);
    if (!job)
        return EXIT_FAILED;
    while (job->busy)
        wait_a_turn(invocation);
    if (!job->discarded)
        print("%s\n", job->id);
    fflush(stdout);
    error_copy(&invocation->error, &job->error);
    if (job->error.message)
        return EXIT_FAILED;
    if (invocation->watch)
        return open_console(invocation,
                            source_from_job(invocation->deck, job, true, &invocation->error));
    if (isatty(STDERR_FILENO))
        print_aside("Submitted to %s. Watch it with: traindeck watch %s\n", job->cluster.name,
                    job->id);
    return EXIT_DONE;
}

const Command submit_command = {
    .name = "submit",
    .operands = "MODEL",
    .summary = "Submit a job and print its id.",
    .details = "It asks first, and refuses if a check fails. The job runs on without traindeck.",
    .takes = TAKES_SHAPE | TAKES_PLAN | TAKES_YES | TAKES_SUBMIT,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
