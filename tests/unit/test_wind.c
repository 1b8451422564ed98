#include "check.h"

#include "world/world.h"

#include <string.h>

static Scene *scene_of(Arena *arena, const char *text) {
    Error error;
    const SceneRules rules = world_rules();
    Scene *const scene =
        scene_create(json_parse(arena, "wind.json", text, strlen(text), &error), &rules, NULL, 0, &error);
    assert_non_null(scene);
    return scene;
}

// Stepped from step number `from` to `to`.
static Wind blown(const char *text, int from, int to) {
    Arena arena = {0};
    Scene *const scene = scene_of(&arena, text);
    Wind wind = wind_start(&scene->wind, from * TICKS_PER_STEP);
    for (int step = from; step < to; step++) {
        wind = wind_step(&scene->wind, &wind);
    }
    scene_destroy(scene);
    arena_free(&arena);
    return wind;
}

TEST(still_air_and_steady_wind_have_no_gusts) {
    const Wind still = blown("{\"wind\": {\"velocity\": [0, 0, 0], \"gust\": 2}}", 0, 50);
    const Wind steady = blown("{\"wind\": {\"velocity\": [1, 2, 3], \"gust\": 0}}", 0, 50);
    assert_near(vec3_length(wind_at(&still, (Vec3){1, 2, 3})), 0, 0);
    assert_near(vec3_distance(wind_at(&steady, (Vec3){4, 5, 6}), (Vec3){1, 2, 3}), 0, 0);
}

TEST(gusts_are_bounded_average_out_and_blow_across_the_wind) {
    const Wind wind = blown("{}", 0, 0);
    const int count = 40000;
    Vec3 sum = {0}, squares = {0};
    for (int i = 0; i < count; i++) {
        const Vec3 gust = vec3_sub(wind_at(&wind, (Vec3){0.37 * i, 0, 0}), (Vec3){5, 0, 0});
        assert_near(gust.x, 0, 2.5);
        sum = vec3_add(sum, gust);
        squares = vec3_add(squares, vec3_mul(gust, gust));
    }
    assert_near(vec3_length(sum) / count, 0, 0.05);
    assert_near(sqrt(squares.x / count), 0.85, 0.15);
    assert_near(sqrt(squares.z / count), 0.45, 0.2);
}

TEST(gusts_are_carried_downwind) {
    const char *const text = "{\"wind\": {\"velocity\": [0, 0, -12], \"seed\": 3}}";
    const Wind earlier = blown(text, 0, 0), later = blown(text, 0, 12);
    double carried = 0, in_place = 0;
    for (int i = 0; i < 500; i++) {
        const Vec3 before = wind_at(&earlier, (Vec3){i, 0, 0});
        carried += vec3_distance(wind_at(&later, (Vec3){i, 0, -1.2}), before);
        in_place += vec3_distance(wind_at(&later, (Vec3){i, 0, 0}), before);
    }
    assert_true(carried < in_place / 5);
}

TEST(the_distance_carried_is_the_integral_of_the_velocity) {
    const Wind wind =
        blown("{\"timeline\": [{\"do\": \"set\", \"object\": \"wind\", \"velocity\": [1, 0, 6], \"for\": 2}]}", 0,
              3 * STEPS_PER_SECOND);
    assert_near(vec3_distance(wind.carried, (Vec3){2 * 3 + 1, 0, 2 * 3 + 6}), 0, 1e-9);
}

TEST(the_seed_changes_the_gusts_and_a_preroll_does_not) {
    const Wind plain = blown("{}", 0, 77), prerolled = blown("{}", -333, 77);
    const Wind seeded = blown("{\"wind\": {\"seed\": 1}}", 0, 77);
    assert_near(vec3_distance(wind_at(&plain, (Vec3){0}), wind_at(&prerolled, (Vec3){0})), 0, 0);
    assert_true(vec3_distance(wind_at(&plain, (Vec3){0}), wind_at(&seeded, (Vec3){0})) > 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_air_and_steady_wind_have_no_gusts),
        cmocka_unit_test(gusts_are_bounded_average_out_and_blow_across_the_wind),
        cmocka_unit_test(gusts_are_carried_downwind),
        cmocka_unit_test(the_distance_carried_is_the_integral_of_the_velocity),
        cmocka_unit_test(the_seed_changes_the_gusts_and_a_preroll_does_not),
    };
    return cmocka_run_group_tests_name("wind", tests, NULL, NULL);
}
