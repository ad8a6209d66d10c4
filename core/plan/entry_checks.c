#include "core/base/text.h"
#include "core/plan/resolver.h"

static void report(Resolver *resolver, const char *id, Severity severity, const char *message,
                   const char *fix)
{
    check_add(resolver, (Check){id, severity, false, message, fix});
}

static bool is_in_glossary_part(const Plan *plan, const Entry *entry, const Term *term)
{
    switch (entry->section) {
    case SECTION_ENV:
        return term->kind == TERM_ENV;
    case SECTION_FLAG:
        return term->kind == TERM_FLAG && text_equal(term->owner, entry->list);
    case SECTION_SCHEDULER:
        return term->kind == TERM_SCHEDULER;
    default:
        return term->kind == TERM_ARGUMENT && text_equal(term->owner, plan->framework->name);
    }
}

static void check_spelling(Resolver *resolver, const Entry *entry)
{
    Arena *arena = resolver->arena;
    Strings names = {0};
    EACH (term, resolver->context->glossary->terms)
        if (is_in_glossary_part(resolver->plan, entry, term))
            LIST_ADD(arena, names, term->name);
    const char *nearest = text_nearest(entry->name, &names);
    if (nearest)
        report(resolver, "unknown-name", SEVERITY_WARNING,
               arena_format(arena, "%s is not in the glossary.", entry->name),
               arena_format(arena, "Did you mean %s?", nearest));
}

static void check_entry(Resolver *resolver, const Entry *entry)
{
    Arena *arena = resolver->arena;
    if (entry->unset)
        return;
    if (!entry->value) {
        /* After an error, this would only echo it. */
        if (plan_count_checks(resolver->plan, SEVERITY_ERROR) == 0)
            report(resolver, "unknown-value", SEVERITY_ERROR,
                   arena_format(arena, "%s cannot be worked out (%s).", entry->name,
                                text_or(entry->formula, entry->source)),
                   "Give it a value, or correct the settings that it is derived from.");
        return;
    }
    const char *wanted = type_mismatch(arena, &entry->type, entry->value);
    if (wanted)
        report(resolver, "bad-value", SEVERITY_ERROR,
               arena_format(arena, "%s cannot be '%s'.", entry->name, entry->value),
               arena_format(arena, "Give %s.", wanted));
    if (!entry->term && entry->section != SECTION_VALUE)
        check_spelling(resolver, entry);
    EACH (flag, entry->flags)
        check_entry(resolver, flag);
}

void check_entries(Resolver *resolver)
{
    const Plan *plan = resolver->plan;
    const Entries *sections[] = {&plan->parameters, &plan->env, &plan->launcher_args, &plan->args,
                                 &plan->scheduler};
    for (size_t i = 0; i < COUNT(sections); i++)
        EACH (entry, *sections[i])
            check_entry(resolver, entry);
}
