#include "core/profile/document.h"

#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { DEEPEST_NESTING = 32, MOST_NODES = 500000, MOST_KEYS = 10000 };

typedef struct {
    const char *name;
    const Node *node;
} Anchor;

typedef struct {
    Arena *arena;
    const char *file, *bytes;
    yaml_parser_t parser;
    yaml_event_t event;
    LIST(Anchor) anchors;
    Error *error;
} Reader;

static int line_at_offset(const char *bytes, size_t offset)
{
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += bytes[i] == '\n';
    return line;
}

static const char *fix_for(const yaml_parser_t *parser)
{
    if (parser->error == YAML_READER_ERROR)
        return "Save the file as UTF-8 text.";
    if (strstr(parser->problem, "tab") || strstr(parser->problem, "cannot start any token"))
        return "Indent with spaces, not tabs. Remove any ``` line, and quote a value that starts "
               "with @, % or `.";
    return "Check the indentation and closing brackets or quotes, and quote a value that holds "
           "': ' or ' #'.";
}

static bool advance(Reader *reader)
{
    yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(parser, &reader->event))
        return true;
    parser->problem = text_or(parser->problem, "it cannot be read");
    int line = parser->error == YAML_READER_ERROR
                   ? line_at_offset(reader->bytes, parser->problem_offset)
                   : (int)parser->problem_mark.line + 1;
    if (parser->context)
        error_set(reader->error, "invalid YAML: %s, %s from line %zu", parser->problem,
                  parser->context, parser->context_mark.line + 1);
    else
        error_set(reader->error, "invalid YAML: %s", parser->problem);
    error_place(reader->error, "%s:%d", reader->file, line);
    error_fix(reader->error, "%s", fix_for(parser));
    return false;
}

static bool refuse(Reader *reader, const Node *node, const char *problem, const char *fix)
{
    node_error(reader->error, node, "%s", problem);
    error_fix(reader->error, "%s", fix);
    return false;
}

static const Pair *find_pair(const Node *map, const char *key)
{
    EACH (pair, map->pairs)
        if (strcmp(pair->key->text, key) == 0)
            return pair;
    return NULL;
}

static bool merge(Reader *reader, Node *map, const Node *source)
{
    EACH (item, source->items)
        if (!merge(reader, map, *item))
            return false;
    if (source->kind != NODE_MAP && source->kind != NODE_LIST)
        return refuse(reader, source, "<< merges only maps", "Point it at an anchored map.");
    EACH (pair, source->pairs)
        if (!find_pair(map, pair->key->text))
            LIST_ADD(reader->arena, map->pairs, *pair);
    return true;
}

static const Node *read_node(Reader *reader, int depth);

static const Node *read_child(Reader *reader, Node *parent, int depth)
{
    const Node *child = read_node(reader, depth + 1);
    if (!child || !advance(reader))
        return NULL;
    parent->size += child->size + 1;
    if (parent->size <= MOST_NODES && parent->pairs.count < MOST_KEYS)
        return child;
    refuse(reader, parent, "this has too many entries, counting its aliases", "Split the file.");
    return NULL;
}

static bool read_map(Reader *reader, Node *map, int depth)
{
    const Node *merged = NULL;
    while (reader->event.type != YAML_MAPPING_END_EVENT) {
        const Node *key = read_child(reader, map, depth);
        const Node *value = key ? read_child(reader, map, depth) : NULL;
        if (!value)
            return false;
        if (key->kind != NODE_TEXT)
            return refuse(reader, key, "a key must be plain text",
                          "Quote a value that starts with { or [.");
        const Pair *earlier = find_pair(map, key->text);
        if (earlier) {
            node_error(reader->error, key, "%s is given twice", key->text);
            error_fix(reader->error, "Remove this one or the one on line %d.", earlier->key->line);
            return false;
        }
        if (text_equal(key->text, "<<"))
            merged = value;
        else
            LIST_ADD(reader->arena, map->pairs, (Pair){key, value});
    }
    return !merged || merge(reader, map, merged);
}

static bool read_list(Reader *reader, Node *list, int depth)
{
    while (reader->event.type != YAML_SEQUENCE_END_EVENT) {
        const Node *item = read_child(reader, list, depth);
        if (!item)
            return false;
        LIST_ADD(reader->arena, list->items, item);
    }
    return true;
}

static const Node *read_alias(Reader *reader, const Node *place)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    for (size_t i = reader->anchors.count; i-- > 0;)
        if (text_equal(reader->anchors.items[i].name, name))
            return reader->anchors.items[i].node;
    node_error(reader->error, place, "*%s names no anchor that is complete before it", name);
    error_fix(reader->error, "Define &%s above, or quote the value.", name);
    return NULL;
}

/* Starts at the node's first event and stops at its last. */
static const Node *read_node(Reader *reader, int depth)
{
    const yaml_event_t *event = &reader->event;
    Node *node = NEW(reader->arena, Node);
    node->file = reader->file;
    node->line = (int)event->start_mark.line + 1;
    node->column = (int)event->start_mark.column;
    if (depth > DEEPEST_NESTING) {
        refuse(reader, node, "this is nested too deeply", "Flatten it.");
        return NULL;
    }
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, node);

    const char *anchor = NULL;
    bool complete = true;
    if (event->type == YAML_SCALAR_EVENT) {
        anchor = arena_copy(reader->arena, (const char *)event->data.scalar.anchor);
        node->text = arena_copy(reader->arena, (const char *)event->data.scalar.value);
        bool blank = !*node->text && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        node->kind = blank ? NODE_EMPTY : NODE_TEXT;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = arena_copy(reader->arena, (const char *)event->data.sequence_start.anchor);
        node->kind = NODE_LIST;
        complete = advance(reader) && read_list(reader, node, depth);
    } else {
        anchor = arena_copy(reader->arena, (const char *)event->data.mapping_start.anchor);
        node->kind = NODE_MAP;
        complete = advance(reader) && read_map(reader, node, depth);
    }
    if (anchor)
        LIST_ADD(reader->arena, reader->anchors, (Anchor){anchor, node});
    return complete ? node : NULL;
}

static const Node *read_document(Reader *reader)
{
    const Node *root = NULL;
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            Node *empty = NEW(reader->arena, Node);
            *empty = (Node){.kind = NODE_MAP, .file = reader->file, .line = 1};
            return root ? root : empty;
        }
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const Node *node = advance(reader) ? read_node(reader, 0) : NULL;
        if (!node)
            return NULL;
        if (node->kind != NODE_EMPTY && root) {
            refuse(reader, node, "a second YAML document starts here", "Remove the --- above it.");
            return NULL;
        }
        if (node->kind != NODE_EMPTY)
            root = node;
    }
    return NULL;
}

/* Text copied from a web page often has these, and YAML takes them for letters. */
static bool check_no_break_spaces(const char *file, const char *bytes, size_t length, Error *error)
{
    static const char space[] = "\xc2\xa0";
    for (const char *at = memmem(bytes, length, space, 2); at;
         at = memmem(at + 2, length - (size_t)(at + 2 - bytes), space, 2)) {
        const char *start = at;
        while (start > bytes && start[-1] == ' ')
            start--;
        if (start == bytes || start[-1] == '\n' || start[-1] == ':' || start[-1] == '-') {
            error_set(error, "there is a no-break space where YAML needs a plain one");
            error_place(error, "%s:%d", file, line_at_offset(bytes, (size_t)(at - bytes)));
            error_fix(error, "Retype the spaces on that line.");
            return false;
        }
    }
    return true;
}

const Node *document_parse(Arena *arena, const char *file, const char *bytes, size_t length,
                           Error *error)
{
    if (!check_no_break_spaces(file, bytes, length, error))
        return NULL;
    Reader reader = {.arena = arena, .file = file, .bytes = bytes, .error = error};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)bytes, length);
    const Node *root = read_document(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}

const Node *node_get(const Node *map, const char *key)
{
    if (map)
        EACH (pair, map->pairs)
            if (text_equal_any_case(pair->key->text, key))
                return pair->value->kind == NODE_EMPTY ? NULL : pair->value;
    return NULL;
}

const char *node_text(const Node *map, const char *key, const char *fallback)
{
    const Node *node = node_get(map, key);
    return node && node->kind == NODE_TEXT ? node->text : fallback;
}

bool node_is_true(const Node *map, const char *key)
{
    return text_equal_any_case(node_text(map, key, NULL), "true");
}

Strings node_strings(Arena *arena, const Node *map, const char *key)
{
    Strings strings = {0};
    if (node_text(map, key, NULL))
        LIST_ADD(arena, strings, node_text(map, key, NULL));
    EACH (item, node_list(map, key)->items)
        if ((*item)->kind == NODE_TEXT)
            LIST_ADD(arena, strings, (*item)->text);
    return strings;
}

static const Node *node_of_kind(const Node *map, const char *key, NodeKind kind)
{
    static const Node empty = {.file = ""};
    const Node *node = node_get(map, key);
    return node && node->kind == kind ? node : &empty;
}

const Node *node_map(const Node *map, const char *key)
{
    return node_of_kind(map, key, NODE_MAP);
}

const Node *node_list(const Node *map, const char *key)
{
    return node_of_kind(map, key, NODE_LIST);
}

const char *node_place(Arena *arena, const Node *node)
{
    return arena_format(arena, "%s:%d", node->file, node->line);
}

void node_error(Error *error, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = heap_vformat(format, arguments);
    va_end(arguments);
    error_set(error, "%s", message);
    error_place(error, "%s:%d", node->file, node->line);
    free(message);
}
