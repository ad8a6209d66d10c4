#include "core/monitor/format.h"

#include "core/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double LARGEST_COUNT = 1e15;

static void add_label(Arena *arena, LineRule *rule, Field field, const Node *node)
{
    EACH (alternative, node->items)
        add_label(arena, rule, field, *alternative);
    const char *text = node->kind == NODE_TEXT ? node->text : node_text(node, "label", "");
    if (*text)
        LIST_ADD(arena, rule->labels,
                 (Label){field, text, strtod(node_text(node, "scale", "1"), NULL),
                         node_get(node, "after"),
                         text_equal_any_case(node_text(node, "scope", NULL), "device")});
}

static LineRule read_rule(Arena *arena, const Node *node)
{
    static const char *const kinds[] = {"step", "timing", "eval", "checkpoint", "facts"};
    static const char *const fields[FIELD_COUNT] = {
        "step",         "total_steps", "rank",   "loss", "seconds", "tokens_per_second",
        "global_batch", "sequence",    "devices"};
    LineRule rule = {.anchor = node_text(node, "anchor", ""), .clock = node_is_true(node, "clock")};
    for (size_t kind = 0; kind < COUNT(kinds); kind++)
        if (text_equal_any_case(kinds[kind], node_text(node, "kind", NULL)))
            rule.kind = (RecordKind)kind;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const Node *labels = node_get(node_map(node, "fields"), fields[field]);
        if (labels)
            add_label(arena, &rule, field, labels);
    }
    return rule;
}

bool formats_load(Arena *arena, Catalogue *catalogue, LogFormats *formats, Error *error)
{
    const Profiles *files = catalogue_all(catalogue, "logs", error);
    if (!files)
        return false;
    *formats = (LogFormats){0};
    EACH (file, *files) {
        LogFormat format = {
            .framework = node_text(file->root, "framework", ""),
            .first_step = strtol(node_text(file->root, "first_step", "1"), NULL, 10),
            .warmup_steps = strtol(node_text(file->root, "warmup_steps", "1"), NULL, 10),
        };
        EACH (line, node_list(file->root, "lines")->items)
            LIST_ADD(arena, format.rules, read_rule(arena, *line));
        LIST_ADD(arena, *formats, format);
    }
    return true;
}

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* Returns the end of the number, or NULL. Spaces and leader dots may come first. */
static const char *read_number(const char *at, double *number)
{
    at += strspn(at, " \t");
    if (at[0] == '.' && at[1] == '.')
        at += strspn(at, ". ");
    char *end = NULL;
    *number = strtod(at, &end);
    bool starts_a_word = !isfinite(*number) && is_name_character(*end);
    return end == at || starts_a_word ? NULL : end;
}

/* A label must start a word, so that "loss:" is not found in "lm_loss:". */
static const char *read_labelled(const char *line, const char *label, double *number)
{
    for (const char *at = strstr(line, label); at; at = strstr(at + 1, label)) {
        if (at > line && is_name_character(at[-1]) && is_name_character(*at))
            continue;
        const char *end = read_number(at + strlen(label), number);
        if (end)
            return end;
    }
    return NULL;
}

static bool is_plausible(Field field, double value)
{
    if (field == FIELD_LOSS)
        return true;
    bool may_be_zero = field == FIELD_STEP || field == FIELD_RANK || field == FIELD_SECONDS;
    return value < LARGEST_COUNT && (value > 0 || (value == 0 && may_be_zero));
}

static bool is_two_digits(const char *at)
{
    return isdigit((unsigned char)at[0]) && isdigit((unsigned char)at[1]);
}

static double read_clock(const char *line)
{
    for (const char *colon = strchr(line, ':'); colon; colon = strchr(colon + 1, ':'))
        if (colon - line >= 2 && is_two_digits(colon - 2) && is_two_digits(colon + 1) &&
            colon[3] == ':' && is_two_digits(colon + 4))
            return strtod(colon - 2, NULL) * 3600 + strtod(colon + 1, NULL) * 60 +
                   strtod(colon + 4, NULL);
    return NAN;
}

/* srun --label starts each line with "3: ". */
static double read_node_label(const char *line)
{
    line += strspn(line, " ");
    size_t digits = strspn(line, "0123456789");
    return digits > 0 && digits < 8 && text_starts_with(line + digits, ": ") ? strtod(line, NULL)
                                                                             : 0;
}

static bool read_fields(const LineRule *rule, const char *line, Record *record)
{
    *record = (Record){.kind = rule->kind, .clock = rule->clock ? read_clock(line) : (double)NAN};
    record->values[FIELD_RANK] = read_node_label(line);
    const char *step_end = "";
    bool any = false;
    EACH (label, rule->labels) {
        double value = 0;
        const char *end = NULL;
        if (record->has[label->field])
            continue;
        if (!label->after_step)
            end = read_labelled(line, label->text, &value);
        else if (text_starts_with(step_end, label->text))
            end = read_number(step_end + strlen(label->text), &value);
        if (!end || !is_plausible(label->field, value))
            continue;
        any = record->has[label->field] = true;
        /* Dividing keeps 88.1 ms at exactly 0.0881. */
        record->values[label->field] =
            label->scale < 1 ? value / (1 / label->scale) : value * label->scale;
        record->rate_per_device |= label->per_device;
        if (label->field == FIELD_STEP)
            step_end = end;
    }
    bool needs_step = rule->kind != RECORD_EVAL && rule->kind != RECORD_FACTS;
    return needs_step ? record->has[FIELD_STEP] : any;
}

bool format_read_line(const LogFormat *format, const char *line, Record *record)
{
    EACH (rule, format->rules)
        if (strstr(line, rule->anchor) && read_fields(rule, line, record))
            return true;
    return false;
}
