/* Where a plan goes from here: to a cluster or to the clipboard. */
#include "core/base/text.h"
#include "core/job/control.h"
#include "tui/launch/launch.h"

enum { MOST_CHECKS_SHOWN = 2 };

static void submit(void *context)
{
    Launch *launch = context;
    App *app = launch->view.app;
    Error error = {0};
    Job *job = job_submit(app->deck, launch->preview->plan, &error);
    if (job)
        monitor_open_job(app, job);
    else
        pager_open_error(app, "Not submitted", &error);
    error_clear(&error);
}

static void ask_to_submit(void *context)
{
    Launch *launch = context;
    App *app = launch->view.app;
    /* The look at the cluster may have changed the plan. */
    launch->view.kind->update(&launch->view);
    const Plan *plan = launch->preview->plan;
    Strings question = submit_question(plan);
    Paragraphs paragraphs = {0};
    for (size_t i = 0; i < question.count; i++)
        LIST_ADD(&app->frame, paragraphs, (Paragraph){question.items[i], i == 0 ? BOLD : PLAIN});
    size_t grave = plan->checks.count - plan_count_checks(plan, SEVERITY_NOTE);
    for (size_t i = 0; i < MIN(grave, (size_t)MOST_CHECKS_SHOWN); i++) {
        const Check *check = &plan->checks.items[i];
        bool stops = check->severity == SEVERITY_ERROR || check->stops_submit;
        LIST_ADD(
            &app->frame, paragraphs,
            (Paragraph){arena_format(&app->frame, "%s: %s %s", stops ? "It will fail" : "Warning",
                                     check->message, check->fix),
                        stops ? BAD : CAUTION});
    }
    if (grave > MOST_CHECKS_SHOWN)
        LIST_ADD(&app->frame, paragraphs, (Paragraph){"The Checks tab has more.", DIM});
    confirm_open(app, "Submit", &paragraphs, plan_obstacle(plan) ? "Submit anyway" : "Submit",
                 submit, launch);
}

void launch_submit(Launch *launch)
{
    connecting_open(launch->view.app, &launch->preview->plan->cluster, ask_to_submit, launch);
}

static void save_cluster(void *context)
{
    Launch *launch = context;
    App *app = launch->view.app;
    Cluster *cluster = &launch->new_cluster;
    Error error = {0};
    cluster->scheduler = site_of(app->deck, &app->frame, cluster).scheduler;
    bool slurm = text_equal(cluster->scheduler, "slurm");
    /* Without Slurm the key is left out, so that it is found once it is on the PATH. */
    cluster->scheduler = slurm ? cluster->scheduler : NULL;
    if (clusters_save_new(cluster, &error) && deck_load_clusters(app->deck, &error))
        app_notify(app, GOOD, "Saved %s in clusters.yaml. It has %s.", cluster->name,
                   slurm ? "Slurm" : "no Slurm, so jobs run directly on it");
    else
        pager_open_error(app, "Connected, but not saved", &error);
    error_clear(&error);
    Choices choices = launch_choices(launch);
    choices.cluster = cluster->name;
    launch_switch(launch, choices);
}

static bool accept_alias(void *context, const char *text, Error *error)
{
    Launch *launch = context;
    App *app = launch->view.app;
    if (!deck_find_cluster(app->deck, text_trim(&app->frame, text), &launch->new_cluster, error))
        return false;
    connecting_open(app, &launch->new_cluster, save_cluster, launch);
    return true;
}

void launch_add_cluster(Launch *launch, const char *alias)
{
    Error error = {0};
    bool usable = *alias && accept_alias(launch, alias, &error);
    error_clear(&error);
    if (usable)
        return;
    prompt_open(launch->view.app,
                (Prompt){.title = "Add a cluster",
                         .text = "Type what follows ssh when you log in: an alias or user@host. "
                                 "traindeck connects, looks for Slurm and saves the cluster.",
                         .initial = alias,
                         .accept = accept_alias,
                         .context = launch});
}

static void on_copy_chosen(void *context, const char *value)
{
    Launch *launch = context;
    App *app = launch->view.app;
    const Preview *preview = launch->preview;
    if (text_equal(value, "entry") && launch_entry(launch))
        app_copy(app, "the entry", entry_text(&app->frame, launch_entry(launch)));
    if (text_equal(value, "line"))
        app_copy(app, "the submit line",
                 choices_command_line(&app->frame, &preview->plan->choices));
    EACH (file, preview->bundle)
        if (text_equal(value, file->name))
            app_copy(app, file->name, file->text);
}

void launch_copy(Launch *launch)
{
    App *app = launch->view.app;
    const Preview *preview = launch->preview;
    const Entry *entry = launch->in_preview ? launch_entry(launch) : NULL;
    Options options = {0};
    if (entry && !entry->unset)
        LIST_ADD(&app->frame, options,
                 (Option){"entry", "This entry", entry_text(&app->frame, entry), false});
    LIST_ADD(&app->frame, options,
             (Option){"line", "Submit line",
                      choices_command_line(&app->frame, &preview->plan->choices), false});
    for (size_t i = 0; i < preview->bundle.count; i++) {
        const char *name = preview->bundle.items[i].name;
        const char *role = i == 0   ? "the launcher"
                           : i == 1 ? "the script that each node runs"
                                    : "sent with the job";
        LIST_ADD(&app->frame, options, (Option){name, name, role, false});
    }
    picker_open(app, "Copy", &options, NULL, on_copy_chosen, launch);
}
