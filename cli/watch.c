#include "cli/cli.h"
#include "core/base/text.h"
#include "tui/console.h"

static int run_console(Invocation *invocation, Source *source)
{
    if (!console_run(invocation->deck, source, &invocation->error))
        return EXIT_FAILED;
    size_t active = 0;
    const Job *newest = NULL;
    EACH (job, invocation->deck->jobs)
        if (job_is_active(*job) && active++ == 0)
            newest = *job;
    if (newest)
        print_aside("%zu job%s on without traindeck. Return with: traindeck watch %s\n", active,
                    active == 1 ? " goes" : "s go", newest->id);
    return EXIT_DONE;
}

int open_console(Invocation *invocation, Source *source)
{
    return source ? run_console(invocation, source) : EXIT_FAILED;
}

static int run_watch(Invocation *invocation)
{
    if (!console_is_possible(&invocation->error))
        return EXIT_USAGE;
    return open_console(invocation, source_open(invocation->deck, invocation->operands.items[0],
                                                &invocation->choices, true, &invocation->error));
}

static int run_launch(Invocation *invocation)
{
    return console_is_possible(&invocation->error) ? run_console(invocation, NULL) : EXIT_USAGE;
}

const Command watch_command = {
    .name = "watch",
    .operands = "SOURCE",
    .summary = "Open the console on a job or a log.",
    .details = "SOURCE is a job's id or name, a file, or - for standard input.",
    .takes = TAKES_MODEL | TAKES_SHAPE,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run_watch,
};

const Command console_command = {
    .operands = "",
    .summary = "Pick, preview, submit and watch LLM training jobs.",
    .details = "Without a command, traindeck opens its console. Each command has its own --help.",
    .run = run_launch,
};
