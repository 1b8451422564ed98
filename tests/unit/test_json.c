#include "check.h"

#include "base/hash.h"
#include "base/suggest.h"
#include "json/json.h"

#include <string.h>

static Arena arena;
static Error error;

static const Json *parse(const char *text) {
    return json_parse(&arena, "a.json", text, strlen(text), &error);
}

TEST(values_know_their_places) {
    const Json *const root = parse("\xef\xbb\xbf{ // \"one\"\r\n \"é\": [1, /* ]\n */ \"a\\\\\", ],\r \"b\": null, }");
    assert_non_null(root);
    assert_int_equal(root->place.column, 1);
    const Json *const list = json_get(root, "é");
    assert_int_equal(list->count, 2);
    assert_int_equal(list->key_place.line, 2);
    assert_int_equal(list->key_place.column, 2);
    assert_int_equal(list->place.column, 7);
    assert_string_equal(list->children[1]->string, "a\\");
    assert_int_equal(json_get(root, "b")->place.line, 4);
    assert_null(json_get(root, "B"));
    assert_false(json_fail(list->children[1], &error, "bad"));
    assert_string_equal(error.place, "a.json:3:5");
    assert_string_equal(error.message, "é.1: bad");
}

TEST(comment_marks_in_text_stay) {
    assert_string_equal(parse("\"a // b /* c */ ,] \\ud83d\\ude00\"")->string, "a // b /* c */ ,] 😀");
}

TEST(syntax_errors_name_place_and_cause) {
    static const char *const CASES[][3] = {
        {"", "1:1", "expected a value (text goes in double quotes), but the file ends"},
        {"{\"a\": 1\n \"b\": 2}", "2:2", "expected \",\" or \"}\" before this text"},
        {"{a: 1}", "1:2", "expected a name in double quotes, not \"a\""},
        {"{“a”: 1}", "1:2", "expected a name in double quotes, not \"“\" (U+201C)"},
        {"{\"a\" 1}", "1:6", "expected \":\", not \"1\""},
        {"{\"a\": }", "1:7", "expected a value (text goes in double quotes), not \"}\""},
        {"[1,,]", "1:4", "expected a value (text goes in double quotes), not \",\""},
        {"[True]", "1:2", "expected a value (text goes in double quotes), not \"True\""},
        {"[.5]", "1:2", "expected a number such as 0.5, not \".5\""},
        {"[1}", "1:3", "expected \",\" or \"]\", not \"}\""},
        {"{\"a\": [1", "1:7", "this \"[\" is never closed"},
        {"{} x", "1:4", "expected the end of the file, not \"x\""},
        {"[1] /* ", "1:5", "this comment is never closed"},
        {"[\"a\n\"]", "1:2", "this text has no closing quote on its line"},
        {"\"C:\\pages\"", "1:4", "unknown escape; write a backslash as \\\\, and a path with /"},
        {"\"a\\u0000\"", "1:3", "\\u0000 is not a character that text can hold"},
        {"\"\\ud83d\"", "1:2", "\\ud83d is not a character that text can hold"},
        {"\"caf\xe9\"", "1:5", "this text is not UTF-8; save the file as UTF-8"},
        {"\xff\xfe{", "1:1", "the file is UTF-16; save it as UTF-8"},
        {"{\"a\": 1e999}", "1:7", "a: this number is too large"},
        {"{\"o\": {\"a\": 1,\n\"a\": 2}}", "2:1", "o: \"a\" is given twice; the first is on line 1"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_null(parse(CASES[i][0]));
        assert_string_equal(error.message, CASES[i][2]);
        assert_string_equal(error.place + strlen("a.json:"), CASES[i][1]);
        assert_int_equal(error.status, STATUS_INPUT);
    }
}

TEST(nesting_has_a_limit) {
    char text[2 * JSON_DEEPEST + 1] = "";
    memset(text, '[', JSON_DEEPEST);
    memset(text + JSON_DEEPEST, ']', JSON_DEEPEST);
    assert_non_null(parse(text));
    text[JSON_DEEPEST] = '[';
    assert_null(parse(text));
    assert_string_equal(error.message, "nested deeper than the limit of 64 levels");
}

TEST(written_text_and_numbers_read_back) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        char text[20] = "θ", written[200] = "";
        for (size_t i = 2; i < sizeof text - 1; i++) {
            text[i] = (char)(1 + 127 * hash_noise(seed, i));
        }
        FILE *const stream = fmemopen(written, sizeof written, "w");
        json_write_string(stream, text);
        fclose(stream);
        assert_string_equal(parse(written)->string, text);
        const double number = ldexp(hash_noise(seed, 0) - 0.5, (int)seed - 150);
        assert_true(parse(json_digits(number).text)->number == number);
    }
    assert_string_equal(json_digits(0.1).text, "0.1");
}

TEST(an_index_finds_whole_keys) {
    const JsonIndex index = json_index(&arena, parse("{\"ab\": 1, \"é\": 2, \"a\": 3, \"abc\": 4}"));
    assert_near(json_index_find(index, "abc", 2)->number, 1, 0);
    assert_near(json_index_find(index, "abc", 1)->number, 3, 0);
    assert_near(json_index_find(index, "é", 2)->number, 2, 0);
    assert_null(json_index_find(index, "b", 1));
}

TEST(suggestions_are_near_or_listed) {
    static const char *const NAMES[] = {"patches", "pole", "position", NULL};
    assert_string_equal(SUGGEST("pathces", NAMES), "; did you mean \"patches\"?");
    assert_string_equal(SUGGEST("POLE", NAMES), "; did you mean \"pole\"?");
    assert_string_equal(SUGGEST("posi", NAMES), "; did you mean \"position\"?");
    assert_string_equal(SUGGEST("wind", NAMES), "; choose from patches, pole, position");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_know_their_places),           cmocka_unit_test(comment_marks_in_text_stay),
        cmocka_unit_test(syntax_errors_name_place_and_cause), cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(written_text_and_numbers_read_back), cmocka_unit_test(an_index_finds_whole_keys),
        cmocka_unit_test(suggestions_are_near_or_listed),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
