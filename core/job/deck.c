#include "core/job/deck.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/job/feed.h"
#include "core/job/link.h"

#include <stdlib.h>

Deck *deck_open(DeckOptions options, Error *error)
{
    Deck *deck = heap_zeroed(sizeof *deck);
    Arena *arena = &deck->arena;
    deck->options = options;
    deck->loop = loop_new();
    if (options.ssh_config)
        deck->options.ssh_config = path_absolute(arena, options.ssh_config);
    Strings folders = {0};
    if (file_is_directory(path_in_config(arena, "profiles")))
        LIST_ADD(arena, folders, path_in_config(arena, "profiles"));
    EACH (folder, options.profile_folders)
        LIST_ADD(arena, folders, path_absolute(arena, *folder));
    deck->catalogue = catalogue_open(&folders, error);
    if (deck->catalogue)
        return deck;
    deck_close(deck);
    return NULL;
}

void deck_close(Deck *deck)
{
    while (deck->feeds)
        feed_close(deck->feeds);
    EACH (link, deck->links)
        link_free(*link);
    EACH (job, deck->jobs)
        job_free(*job);
    catalogue_close(deck->catalogue);
    loop_free(deck->loop);
    arena_free(&deck->arena);
    free(deck);
}

bool deck_load_clusters(Deck *deck, Error *error)
{
    Clusters clusters;
    if (!clusters_load(&deck->arena, &clusters, error))
        return false;
    deck->clusters = clusters;
    return true;
}

bool deck_load_glossary(Deck *deck, Error *error)
{
    return deck->glossary.terms.count > 0 ||
           glossary_load(&deck->arena, deck->catalogue, &deck->glossary, error);
}

bool deck_load_formats(Deck *deck, Error *error)
{
    return deck->formats.count > 0 ||
           formats_load(&deck->arena, deck->catalogue, &deck->formats, error);
}

static int newest_first(const void *left, const void *right)
{
    const Job *a = *(Job *const *)left, *b = *(Job *const *)right;
    return (a->created < b->created) - (a->created > b->created);
}

static void sort_jobs(Deck *deck)
{
    if (deck->jobs.count > 1)
        qsort(deck->jobs.items, deck->jobs.count, sizeof(Job *), newest_first);
    deck->changes++;
}

void deck_add_job(Deck *deck, Job *job)
{
    LIST_ADD(&deck->arena, deck->jobs, job);
    sort_jobs(deck);
}

void deck_load_jobs(Deck *deck)
{
    Arena scratch = {0};
    Strings ids = record_ids(&scratch), loaded = {0};
    EACH (job, deck->jobs)
        LIST_ADD(&scratch, loaded, (*job)->id);
    strings_sort(&loaded);
    deck->unreadable.count = 0;
    EACH (id, ids) {
        if (strings_sorted_contain(&loaded, *id))
            continue;
        Error error = {0};
        Job *job = record_load(*id, &error);
        if (job)
            LIST_ADD(&deck->arena, deck->jobs, job);
        else
            LIST_ADD(&deck->arena, deck->unreadable, error_describe(&deck->arena, &error));
        error_clear(&error);
    }
    sort_jobs(deck);
    arena_free(&scratch);
}

void deck_turn(Deck *deck)
{
    loop_turn(deck->loop);
    feeds_advance(deck);
}

bool deck_find_cluster(Deck *deck, const char *name, Cluster *cluster, Error *error)
{
    if ((deck->clusters.count == 0 && !deck_load_clusters(deck, error)) ||
        !clusters_find(&deck->arena, &deck->clusters, text_or(name, LOCAL_CLUSTER), cluster, error))
        return false;
    if (deck->options.ssh_config && !cluster_is_local(cluster))
        cluster->ssh_config = deck->options.ssh_config;
    return true;
}

Job *deck_find_job(Deck *deck, const char *text, Error *error)
{
    deck_load_jobs(deck);
    EACH (job, deck->jobs)
        if (text_equal_any_case((*job)->id, text))
            return *job;
    Arena scratch = {0};
    Strings all = {0}, fitting = {0};
    Job *found = NULL;
    EACH (job, deck->jobs) {
        LIST_ADD(&scratch, all, (*job)->id);
        if (text_equal((*job)->name, text) || text_equal((*job)->status.scheduler_id, text) ||
            (*text && text_starts_with((*job)->id, text))) {
            LIST_ADD(&scratch, fitting, (*job)->id);
            found = *job;
        }
    }
    if (fitting.count > 1) {
        error_set_usage(error, "%zu jobs fit '%s'", fitting.count, text);
        error_fix(error, "Give an id. The newest is %s.", fitting.items[0]);
    } else if (!found) {
        const char *nearest = text_nearest(text, &all);
        error_set(error, "there is no job %s", text);
        if (nearest)
            error_fix(error, "Did you mean %s?", nearest);
        else
            error_fix(error, "traindeck jobs lists them.");
    }
    arena_free(&scratch);
    return fitting.count == 1 ? found : NULL;
}

Plan *deck_plan(Deck *deck, Arena *arena, const Choices *choices, Error *error)
{
    PlanContext context = {.catalogue = deck->catalogue, .glossary = &deck->glossary};
    if (!deck_find_cluster(deck, choices->cluster, &context.cluster, error) ||
        !deck_load_glossary(deck, error))
        return NULL;
    context.site = site_of(deck, arena, &context.cluster);
    return plan_resolve(arena, &context, choices, error);
}
