#include "core/profile/recipes.h"

#include "core/base/text.h"

#include <stdlib.h>

static bool names_under(Arena *arena, const Profile *recipe, const char *key, const char *name)
{
    Strings names = node_strings(arena, recipe->root, key);
    return !name || strings_contain_any_case(&names, name);
}

static double priority(const Profile *recipe)
{
    return strtod(node_text(recipe->root, "priority", "0"), NULL);
}

bool recipes_matching(Arena *arena, Catalogue *catalogue, const char *model, const char *hardware,
                      const char *framework, Recipes *recipes, Error *error)
{
    *recipes = (Recipes){0};
    const Profiles *all = catalogue_all(catalogue, "recipes", error);
    if (!all)
        return false;
    EACH (recipe, *all) {
        if (!names_under(arena, recipe, "model", model) ||
            !names_under(arena, recipe, "hardware", hardware) ||
            !names_under(arena, recipe, "framework", framework))
            continue;
        LIST_ADD(arena, *recipes, recipe);
        size_t at = recipes->count - 1;
        for (; at > 0 && priority(recipes->items[at - 1]) < priority(recipe); at--)
            recipes->items[at] = recipes->items[at - 1];
        recipes->items[at] = recipe;
    }
    return true;
}

bool recipes_list_offers(Arena *arena, Catalogue *catalogue, Offers *offers, Error *error)
{
    const Profiles *recipes = catalogue_all(catalogue, "recipes", error);
    if (!recipes)
        return false;
    EACH (recipe, *recipes) {
        Strings models = node_strings(arena, recipe->root, "model");
        Strings hardware = node_strings(arena, recipe->root, "hardware");
        EACH (model, models)
            EACH (kind, hardware)
                LIST_ADD(arena, *offers,
                         (Offer){recipe, text_lower(arena, *model), text_lower(arena, *kind)});
    }
    return true;
}

Strings recipes_offer(Arena *arena, const Recipes *recipes, const char *key)
{
    Strings offered = {0};
    EACH (recipe, *recipes) {
        Strings names = node_strings(arena, (*recipe)->root, key);
        EACH (name, names)
            strings_add_once(arena, &offered, text_lower(arena, *name));
    }
    return offered;
}

const char *recipe_name(const Profile *recipe)
{
    return node_text(recipe->root, "name", recipe->name);
}

const char *recipe_verified(Arena *arena, const Profile *recipe)
{
    return arena_format(arena, "%s%s", node_text(recipe->root, "verified", "not verified"),
                        node_is_true(recipe->root, "untuned") ? "; untuned" : "");
}

NodeCounts recipe_node_counts(Arena *arena, const Profile *recipe)
{
    NodeCounts counts = {0};
    Strings listed = node_strings(arena, recipe->root, "nodes");
    EACH (count, listed)
        LIST_ADD(arena, counts, strtol(*count, NULL, 10));
    return counts;
}

long recipe_nearest_node_count(const Profile *recipe, long nodes)
{
    Arena scratch = {0};
    NodeCounts counts = recipe_node_counts(&scratch, recipe);
    long nearest = counts.count > 0 ? counts.items[0] : 1;
    EACH (count, counts)
        if (labs(*count - nodes) < labs(nearest - nodes))
            nearest = *count;
    arena_free(&scratch);
    return nearest;
}
