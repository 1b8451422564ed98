// Scenes are read here by tables of the test's own. To spare escapes, ' stands for " in scenes and messages.
#include "check.h"

#include "base/hash.h"
#include "scene/scene.h"
#include "scene/variables.h"

#include <string.h>

typedef struct Paint {
    const Json *source;
    Color color;
    double gloss;
    Path image;
} Paint;

typedef struct Toy {
    const Json *source;
    Vec3 position;
    Quat rotation;
    Counts patches;
    Mix stuff;
    bool lit;
    Paint paint;
    const char *text;
    struct Pin {
        const char *edge;
        List points;
    } pin;
} Toy;

typedef struct Extras {
    const Json *source, *shots;
} Extras;

#define FIELDS(Struct, ...)                                                                                            \
    {                                                                                                                  \
        .size = sizeof(Struct), .fields = (const Field[]) {                                                            \
            __VA_ARGS__, {                                                                                             \
                0                                                                                                      \
            }                                                                                                          \
        }                                                                                                              \
    }
#define TABLE(...) (&(const FieldTable)FIELDS(__VA_ARGS__))

static const FieldTable PAINT =
    FIELDS(Paint, {FIELD(Paint, color, FIELD_COLOR), .initial = "\"white\"", .animated = true},
           {FIELD(Paint, gloss, FIELD_NUMBER), .initial = "0.5", .max = 1, .animated = true},
           {FIELD(Paint, image, FIELD_PATH)});

static const Field PIN_FORMS[] = {
    {.name = "an edge", .type = FIELD_TEXT},
    {.name = "points",
     .type = FIELD_LIST,
     .offset = offsetof(struct Pin, points),
     .min = 1,
     .max = 2,
     .item = &(const Field){.type = FIELD_VEC2}},
    {0},
};

static const Verb HOP = {.name = "hop",
                         .seconds = 1,
                         .ease = EASE_LINEAR,
                         .occupies = "legs",
                         .fields = TABLE(Toy, {FIELD(Toy, position, FIELD_VEC3), .writes = true})};
static const Verb SAY = {.name = "say",
                         .seconds = 3,
                         .background = true,
                         .fields = TABLE(Toy, {FIELD(Toy, text, FIELD_TEXT), .required = true})};

static const ObjectType TOY = {
    .name = "toy",
    .verbs = (const Verb *const[]){&HOP, NULL},
    .fields = TABLE(Toy, {FIELD(Toy, position, FIELD_VEC3), .initial = "[1, 2, 3]", .animated = true},
                    {FIELD(Toy, rotation, FIELD_ROTATION), .initial = "[0, 0, 0]", .animated = true},
                    {FIELD(Toy, patches, FIELD_COUNTS), .initial = "2", .min = 1, .max = 50},
                    {FIELD(Toy, stuff, FIELD_MIX), .initial = "\"silk\"", .animated = true,
                     .choices = (const char *const[]){"silk", "wool", NULL}},
                    {FIELD(Toy, lit, FIELD_BOOL), .animated = true},
                    {FIELD(Toy, paint, FIELD_TABLE), .table = &PAINT, .initial = "{\"color\": \"red\"}"},
                    {FIELD(Toy, text, FIELD_TEXT)},
                    {FIELD(Toy, pin, FIELD_EITHER), .forms = PIN_FORMS, .initial = "\"top\""}),
};

static const ObjectType AIR = {.name = "wind",
                               .fields = TABLE(Toy, {FIELD(Toy, position, FIELD_VEC3), .animated = true})};

static const SceneRules RULES = {.types = (const ObjectType *const[]){&TOY, NULL},
                                 .wind = &AIR,
                                 .verbs = (const Verb *const[]){&SAY, NULL},
                                 .extras = TABLE(Extras, {FIELD(Extras, shots, FIELD_JSON)})};

#define ONE_TOY(fields) "{'objects': {'t': {'type': 'toy', " fields "}}}"
#define TIMELINE(actions) "{'objects': {'t': {'type': 'toy'}}, 'timeline': [" actions "]}"

static Scene *scene;
static Error error;

static char *requote(Arena *arena, const char *text) {
    char *const copy = arena_format(arena, "%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

// The JSON and the overrides are freed at once, since the scene must not need them.
#define load(...) load_with((const char *const[]){__VA_ARGS__, NULL})
static const Toy *load_with(const char *const *words) {
    Arena arena = {0};
    const Json *const root = json_parse(&arena, "dir/s.json", requote(&arena, words[0]), strlen(words[0]), &error);
    assert_non_null(root);
    Override overrides[8];
    size_t count = 0;
    for (; words[count + 1]; count++) {
        assert_true(override_parse(&arena, requote(&arena, words[count + 1]), &overrides[count], &error));
    }
    scene_destroy(scene);
    scene = scene_create(root, &RULES, overrides, count, &error);
    arena_free(&arena);
    return scene && scene->object_count ? scene->objects[0].settings : NULL;
}

static void refused(const char *text, const char *override, const char *message) {
    Arena arena = {0};
    load(text, override);
    assert_null(scene);
    assert_string_equal(error.message, requote(&arena, message));
    assert_int_equal(error.status, STATUS_INPUT);
    arena_free(&arena);
}

static Toy toy_at(double seconds) {
    Toy toy;
    scene_settings_at(&scene->objects[0], ticks_from_seconds(seconds), &toy);
    return toy;
}

TEST(defaults_fill_what_is_left_out) {
    const Toy *toy = load(ONE_TOY(""));
    assert_int_equal(scene->size.x, 1280);
    assert_int_equal(scene->last_end, -1);
    assert_near(scene->gravity.y, -9.81, 0);
    assert_int_equal(toy->patches.y, 2);
    assert_null(toy->paint.source);
    assert_string_equal(toy->pin.edge, "top");
    assert_ptr_equal(scene_find_object(scene, "wind"), &scene->wind);

    toy = load(ONE_TOY("'paint': {'image': 'a.png'}, 'pin': [[0, 1], [0.5, 1]], 'patches': [3, 4.0]"));
    assert_near(toy->paint.color.g, 0, 0);
    assert_near(toy->paint.gloss, 0.5, 0);
    assert_string_equal(toy->paint.image.resolved, "dir/a.png");
    assert_null(toy->pin.edge);
    assert_near(((const Vec2 *)toy->pin.points.items)[1].x, 0.5, 0);
    assert_int_equal(toy->patches.y, 4);
}

TEST(colours_are_css) {
    static const struct {
        const char *text;
        Rgba bytes;
    } CASES[] = {{"#f80", {255, 136, 0, 255}}, {"#F808", {255, 136, 0, 136}},          {"#27408B", {39, 64, 139, 255}},
                 {"#01020304", {1, 2, 3, 4}},  {"RebeccaPurple", {102, 51, 153, 255}}, {"TRANSPARENT", {0}}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char override[60];
        snprintf(override, sizeof override, "objects.t.paint.color=%s", CASES[i].text);
        const Rgba bytes = color_bytes(load(ONE_TOY(""), override)->paint.color);
        assert_memory_equal(&bytes, &CASES[i].bytes, sizeof bytes);
    }
}

TEST(three_spellings_of_a_rotation_agree) {
    static const char *const SCENES[] = {ONE_TOY("'rotation': [90, 0, 90]"),
                                         ONE_TOY("'rotation': {'axis': [2, 2, 2], 'angle': 120}"),
                                         ONE_TOY("'rotation': {'quaternion': [1, 1, 1, 1]}")};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        const Vec3 turned = quat_rotate(load(SCENES[i])->rotation, (Vec3){1, 2, 3});
        assert_near(turned.x, 3, 1e-14);
        assert_near(turned.y, 1, 1e-14);
    }
}

TEST(rates_are_exact_ratios) {
    static const struct {
        const char *override;
        Rate rate;
    } CASES[] = {{"fps=29.97", {30000, 1001}}, {"fps=23.976", {24000, 1001}}, {"fps=60000/1001", {60000, 1001}},
                 {"fps=12.5", {25, 2}},        {"fps=50/2", {25, 1}},         {"fps=6e1", {60, 1}}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        load("{'$schema': 'schema.json'}", CASES[i].override);
        assert_memory_equal(&scene->fps, &CASES[i].rate, sizeof(Rate));
    }
}

TEST(bad_fields_are_named) {
    refused(ONE_TOY("\n  'pathces': 3"), NULL, "objects.t: unknown field 'pathces'; did you mean 'patches'?");
    assert_string_equal(error.place, "dir/s.json:2:3");
    static const char *const CASES[][2] = {
        {"[]", "a scene is an object, not a list"},
        {"{'size': [0, 4]}", "size.0: 0 is out of range; it must be from 1 to 8192"},
        {"{'fps': '30/0'}", "fps: '30/0' is not a frame rate; write one as 30, 29.97 or 30000/1001"},
        {"{'duration': 1e5}", "duration: 100000 is out of range; it must be from 0.001 to 86400"},
        {"{'objects': []}", "objects: expected an object, not a list"},
        {"{'objects': {'t': {}}}", "objects.t: 'type' is missing; choose from toy"},
        {"{'objects': {'t': {'type': 'Toy'}}}", "objects.t.type: unknown type 'Toy'; did you mean 'toy'?"},
        {"{'objects': {'wind': {}}}", "objects: the id 'wind' is reserved; its settings go at the top level"},
        {"{'objects': {'a.b': {}}}",
         "objects: 'a.b' cannot be an id: one has 1 to 100 bytes, and no dot, slash or space"},
        {ONE_TOY("'position': [1, 2]"), "objects.t.position: expected a list of 3 numbers, not a list of 2"},
        {ONE_TOY("'patches': 2.5"), "objects.t.patches: expected a whole number, not 2.5"},
        {ONE_TOY("'lit': 'yes'"), "objects.t.lit: expected true or false, not the text 'yes'"},
        {ONE_TOY("'stuff': 'iron'"), "objects.t.stuff: unknown choice 'iron'; choose from silk, wool"},
        {ONE_TOY("'pin': 3"), "objects.t.pin: expected an edge or points, not 3"},
        {ONE_TOY("'pin': []"), "objects.t.pin: expected at least 1 item, not 0"},
        {ONE_TOY("'paint': {'color': 'purpel'}"),
         "objects.t.paint.color: unknown colour 'purpel'; did you mean 'purple'?"},
        {ONE_TOY("'rotation': {'axis': [0, 0, 0], 'angle': 1}"), "objects.t.rotation.axis: an axis cannot be zero"},
        {ONE_TOY("'rotation': {'angle': 1}"), "objects.t.rotation: give 'axis' and 'angle', or 'quaternion' alone"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        refused(CASES[i][0], NULL, CASES[i][1]);
    }
}

#define WITH_VARS(vars, fields) "{'vars': {" vars "}, 'objects': {'t': {'type': 'toy', " fields "}}}"

TEST(variables_give_values_and_text) {
    const char *const text = WITH_VARS("'p': [0, '$n', 0], 'n': 0.1, 'w': 'a$$${n}'",
                                       "'position': '$p', 'text': '${w} costs $5, $$n $${n} $n ${t.x} ${time}'");
    const Toy *const toy = load(text);
    assert_near(toy->position.y, 0.1, 0);
    assert_string_equal(toy->text, "a$0.1 costs $5, $n ${n} $n ${t.x} ${time}");
    const char *pattern = variables_pattern(json_get(toy->source, "text"));
    size_t live = 0;
    for (Piece piece; variables_next_piece(&pattern, &piece);) {
        if (piece.is_name) {
            assert_memory_equal(piece.text, live++ ? "time" : "t.x", piece.length);
        }
    }
    assert_int_equal(live, 2);
    assert_near(load(text, "n=1", "vars.n=7")->position.y, 7, 0);
    assert_near(load(text, "p.2=4")->position.z, 4, 0);
    assert_near(load(text, "objects.t.position.0=$n")->position.x, 0.1, 0);
    assert_string_equal(load(ONE_TOY("'text': '$v'"), "v=1.10")->text, "1.10");
}

TEST(bad_variables_are_named) {
    refused(WITH_VARS("'wire': 1", "'text': '$wier'"), NULL,
            "objects.t.text: unknown variable 'wier'; did you mean 'wire'?");
    refused(WITH_VARS("'a': ['$b'], 'b': '$a'", ""), NULL, "vars.a.0: the variable 'b' is defined by itself");
    refused(WITH_VARS("'a': 'x${a}'", ""), NULL, "vars.a: the variable 'a' is defined by itself");
    refused(WITH_VARS("'fps': 1", ""), NULL, "vars: 'fps' is a top-level field, so it cannot name a variable");
    refused(WITH_VARS("'a': []", "'text': '${a}'"), NULL,
            "objects.t.text: the variable 'a' is a list, which cannot stand inside text");
}

TEST(doubling_variables_are_refused) {
    char text[2000] = "{'vars': {'v0': ''";
    for (int i = 1; i < 50; i++) {
        sprintf(text + strlen(text), ", 'v%d': '${v%d}${v%d}'", i, i - 1, i - 1);
    }
    sprintf(text + strlen(text), "}}");
    load(text);
    assert_null(scene);
    assert_non_null(strstr(error.message, "variables expand past the limit of 2000000 values or 32 MB"));
}

TEST(a_shot_is_expanded_again_with_its_own_variables) {
    load("{'vars': {'a': 'outer', 'b': 'hidden'}, 'shots': [" WITH_VARS("'b': 'inner'",
                                                                        "'text': '${a} ${b} ${c} $${a}'") "]}");
    const Json *const shot = ((const Extras *)scene->extras)->shots->children[0];
    assert_null(scene_create(shot, &RULES, NULL, 0, &error));
    assert_ptr_equal(strstr(error.message, "shots.0.objects.t.text: unknown variable \"a\""), error.message);
    Override overrides[3];
    assert_true(override_parse(&scene->arena, "a=outer", &overrides[2], &error));
    assert_true(override_parse(&scene->arena, "c=given", &overrides[0], &error));
    assert_true(override_parse(&scene->arena, "unused=1", &overrides[1], &error));
    overrides[1].optional = true;
    Scene *const inner = scene_create(shot, &RULES, overrides, 3, &error);
    assert_string_equal(((const Toy *)inner->objects[0].settings)->text, "outer inner given ${a}");
    scene_destroy(inner);
}

TEST(overrides_reach_fields_that_the_file_lacks) {
    const Toy *const toy = load((TIMELINE("{'do': 'wait'}")), "objects.t.position.1=9", "objects.t.paint.gloss=1",
                                "timeline.0.for=2", "timeline.1={'do': 'hop'}", "size.0=64");
    assert_near(toy->position.x, 1, 0);
    assert_near(toy->position.y, 9, 0);
    assert_near(toy->paint.gloss, 1, 0);
    assert_int_equal(scene->last_end, 3 * TICKS_PER_SECOND);
    assert_int_equal(scene->size.y, 720);
    assert_int_equal(load(ONE_TOY("'patches': 7"), "objects.t.patches=null")->patches.x, 2);
    assert_string_equal(load(ONE_TOY(""), "objects.t.paint.image=b.png")->paint.image.resolved, "dir/b.png");

    refused(ONE_TOY(""), "objects.t.patches=99", "objects.t.patches: 99 is out of range; it must be from 1 to 50");
    assert_string_equal(error.place, "--set objects.t.patches");
    refused(ONE_TOY(""), "objects.u.lit=true", "objects: unknown object 'u'; choose from t");
    refused(ONE_TOY(""), "duraton=1",
            "the scene has no variable or top-level field 'duraton'; did you mean 'duration'?");
    refused(TIMELINE(""), "timeline.1.for=1",
            "cannot set 'timeline.1.for': a list of 0 has no item '1'; items count from 0");
    refused(ONE_TOY("'lit': true"), "objects.t.lit.x=1", "cannot set 'objects.t.lit.x': true or false has no part 'x'");
}

TEST(actions_are_scheduled) {
    load(TIMELINE("{'do': 'hop', 'for': 2}, {'do': 'wait', 'for': 2.5, 'with': true}, {'do': 'say', 'text': 'a'},"
                  "{'do': 'mark', 'name': 'a'}, {'do': 'hop', 'at': 10}, {'do': 'hop', 'ease': 'in'},"
                  "{'do': 'mark', 'name': 'b', 'at': 1}"));
    const Actions hops = scene->objects[0].actions;
    assert_int_equal(hops.count, 3);
    assert_int_equal(hops.items[1].index, 5);
    assert_near(ticks_seconds(hops.items[1].start), 2.5, 0);
    assert_near(action_progress(&hops.items[0], TICKS_PER_SECOND / 2), 0.25, 0);
    assert_near(action_progress(&hops.items[1], 3 * TICKS_PER_SECOND), 0.25, 0);
    assert_int_equal(scene->last_end, 11 * TICKS_PER_SECOND);
    assert_int_equal(scene->mark_count, 2);
    assert_string_equal(scene->marks[0].name, "b");
    assert_near(ticks_seconds(scene->marks[1].time), 2.5, 0);
}

TEST(the_wind_is_implied_only_when_no_object_could_be) {
    load(TIMELINE("{'do': 'set', 'position': [0, 0, 0]}"));
    assert_int_equal(scene->objects[0].actions.count, 1);
    load(TIMELINE("{'do': 'set', 'position': [0, 0, 0]}"), "objects.t=null");
    assert_int_equal(scene->wind.actions.count, 1);
}

TEST(bad_actions_are_named) {
    static const char *const CASES[][2] = {
        {TIMELINE("{}"), "timeline.0: 'do' is missing"},
        {TIMELINE("{'do': 'hpo'}"), "timeline.0.do: unknown action 'hpo'; did you mean 'hop'?"},
        {"{'timeline': [{'do': 'hop'}]}", "timeline.0.do: no object here takes 'hop'; it is for the type 'toy'"},
        {TIMELINE("{'do': 'hop', 'object': 'wind'}"),
         "timeline.0.do: the wind 'wind' has no action 'hop'; choose from set"},
        {TIMELINE("{'do': 'wait', 'object': 't'}"), "timeline.0.object: 'wait' takes no object"},
        {TIMELINE("{'do': 'wait', 'with': true}"), "timeline.0.with: there is no action before this one"},
        {TIMELINE("{'do': 'wait', 'at': 86400}"), "timeline.0: this ends after the limit of 86400 seconds"},
        {TIMELINE("{'do': 'set', 'patches': 3}"), "timeline.0: 'patches' cannot change on the timeline"},
        {TIMELINE("{'do': 'mark', 'name': '1.5'}"), "timeline.0.name: the name of a mark cannot be empty or a number"},
        {TIMELINE("{'do': 'mark', 'name': 'a'}, {'do': 'mark', 'name': 'a'}"),
         "timeline.1.name: there is already a mark 'a'"},
        {TIMELINE("{'do': 'hop'}, {'do': 'hop', 'at': 0.5}"),
         "timeline.1: this 'hop' starts at 0.5 s, but the 'hop' at timeline.0 occupies 'legs' until 1 s"},
        {TIMELINE("{'do': 'hop', 'position': [0, 0, 0]}, {'do': 'set', 'position': [0, 0, 0], 'with': true}"),
         "timeline.1: this 'set' starts at 0 s, but the 'hop' at timeline.0 writes 'position' until 1 s"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        refused(CASES[i][0], NULL, CASES[i][1]);
    }
    refused(TIMELINE("{'do': 'hop'}"), "objects.u.type=toy",
            "timeline.0: say which 'object' this 'hop' is for; choose from t, u");
}

TEST(set_tweens_each_field_on_its_own_track) {
    load(TIMELINE("{'do': 'set', 'paint': {'color': 'blue'}, 'stuff': 'wool', 'lit': true, 'for': 2, 'at': 1},"
                  "{'do': 'set', 'paint': {'gloss': 0}, 'for': 0},"
                  "{'do': 'set', 'paint': {'gloss': 1}, 'rotation': [0, 0, 90], 'for': 4, 'ease': 'linear'},"
                  "{'do': 'set', 'paint': {'color': 'transparent'}}"));
    assert_near(toy_at(-1).paint.gloss, 0.5, 0);
    assert_near(toy_at(0).paint.gloss, 0, 0);
    assert_false(toy_at(0.99).lit);
    assert_true(toy_at(1).lit);
    assert_near(toy_at(1).paint.gloss, 0.25, 0);
    assert_near(toy_at(1.5).paint.color.b, 5.0 / 32, 1e-15);
    assert_near(toy_at(2).stuff.weight[0], 0.5, 0);
    assert_near(toy_at(2).rotation.z, sin(PI / 8), 1e-15);
    assert_near(toy_at(4.5).paint.color.a, 0.5, 0);
    assert_near(toy_at(4.5).paint.color.b, 1, 0);
}

TEST(a_long_timeline_follows_a_plain_walk) {
    enum { COUNT = 5000 };
    char *const text = NEW_ARRAY(char, COUNT * 100);
    char *end = stpcpy(text, "{'objects': {'t': {'type': 'toy'}}, 'timeline': [");
    for (size_t i = 0; i < COUNT; i++) {
        end += sprintf(end, "{'do': 'set', 'paint': {'gloss': %.17g}, 'for': 0.1},", hash_noise(1, i));
    }
    sprintf(end, "]}");
    load(text);
    free(text);
    assert_int_equal(scene->last_end, COUNT / 10 * TICKS_PER_SECOND);
    for (size_t i = 1; i < COUNT; i++) {
        assert_near(toy_at(0.1 * i + 0.05).paint.gloss, (hash_noise(1, i - 1) + hash_noise(1, i)) / 2, 1e-15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_fill_what_is_left_out),
        cmocka_unit_test(colours_are_css),
        cmocka_unit_test(three_spellings_of_a_rotation_agree),
        cmocka_unit_test(rates_are_exact_ratios),
        cmocka_unit_test(bad_fields_are_named),
        cmocka_unit_test(variables_give_values_and_text),
        cmocka_unit_test(bad_variables_are_named),
        cmocka_unit_test(doubling_variables_are_refused),
        cmocka_unit_test(a_shot_is_expanded_again_with_its_own_variables),
        cmocka_unit_test(overrides_reach_fields_that_the_file_lacks),
        cmocka_unit_test(actions_are_scheduled),
        cmocka_unit_test(the_wind_is_implied_only_when_no_object_could_be),
        cmocka_unit_test(bad_actions_are_named),
        cmocka_unit_test(set_tweens_each_field_on_its_own_track),
        cmocka_unit_test(a_long_timeline_follows_a_plain_walk),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    scene_destroy(scene);
    return failures;
}
