#include "core/profile/schema.h"
#include "tests/unit/testing.h"

static const Node *parse(const char *text)
{
    const Node *root = document_parse(&arena, "f.yaml", text, strlen(text), &error);
    return root && schema_check(&layer_schema, root, &error) ? root : NULL;
}

TEST(scalars_stay_text)
{
    const Node *env = node_map(parse("env: {A: 010, B: no, C: 1e3, D: ~, E: ''}"), "env");
    const char *expected[][2] = {{"A", "010"}, {"B", "no"}, {"C", "1e3"}, {"D", "~"}, {"E", ""}};
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_string_equal(node_text(env, expected[i][0], NULL), expected[i][1]);
}

TEST(reads_files_as_windows_saves_them)
{
    const Node *root = parse("\xef\xbb\xbf\r\nTitle: x\r\n\r\nENV:\r\n  A: 1\r\n");
    assert_string_equal(node_text(root, "title", NULL), "x");
    assert_int_equal(node_get(node_map(root, "env"), "A")->line, 5);
}

TEST(merge_keys_give_way_to_own_keys)
{
    const Node *args = node_map(parse("env: &base {a: 1, b: 2}\nargs: {b: 3, <<: *base}"), "args");
    assert_string_equal(node_text(args, "a", NULL), "1");
    assert_string_equal(node_text(args, "b", NULL), "3");
}

TEST(each_mistake_has_its_line_and_a_fix)
{
    static const struct {
        const char *text, *place, *message, *fix;
    } cases[] = {
        {"title: x\nenb: {}", "f.yaml:2", "unknown key enb", "env"},
        {"env:\n  A: 1\n  A: 2", "f.yaml:3", "A is given twice", "line 2"},
        {"env: {}\nENV: {}", "f.yaml:2", "given twice", "line 1"},
        {"env:\n\tA: 1", "f.yaml:2", "invalid YAML", "tabs"},
        {"env:\n  A: {expr: '1 +'}", "f.yaml:2", "expected", "profiles.md"},
        {"env:\n  A: {ref: rnak}", "f.yaml:2", "ref cannot be", "rank"},
        {"env:\n  A:\xc2\xa0"
         "1",
         "f.yaml:2", "no-break space", "Retype"},
        {"env: [A]", "f.yaml:1", "env must be a map", "key: value"},
        {"checks:\n- id: x", "f.yaml:2", "has no assert", "assert:"},
        {"title: x\n# \xff", "f.yaml:2", "invalid YAML", "UTF-8"},
        {"env: &a {A: *a}", "f.yaml:1", "no anchor", "&a"},
        {"title: a\n---\ntitle: b", "f.yaml:3", "second YAML document", "---"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_null(parse(cases[i].text));
        assert_string_equal(error.place, cases[i].place);
        assert_contains(error.message, cases[i].message);
        assert_contains(error.fix, cases[i].fix);
    }
}

TEST(aliases_cannot_multiply_without_limit)
{
    Buffer text = {0};
    buffer_add(&text, "a0: &a0 [x, x, x, x]\n");
    for (int i = 1; i < 30; i++)
        buffer_format(&text, "a%d: &a%d [*a%d, *a%d, *a%d]\n", i, i, i - 1, i - 1, i - 1);
    assert_null(parse(buffer_finish(&text, &arena)));
    assert_contains(error.message, "too many entries");
}

RUN(CASE(scalars_stay_text), CASE(reads_files_as_windows_saves_them),
    CASE(merge_keys_give_way_to_own_keys), CASE(each_mistake_has_its_line_and_a_fix),
    CASE(aliases_cannot_multiply_without_limit))
