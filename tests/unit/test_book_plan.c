// Seeded timelines of drags and turns that interrupt each other: no leaf may jump, or pass through another.
#include "check.h"

#include "base/hash.h"
#include "objects/book/plan.h"
#include "world/world.h"

#include <string.h>

enum { SIDE = 12, POINTS = SIDE * SIDE };

typedef struct Trial {
    Arena arena;
    const char *text;
    Scene *scene;
    Block block;
    Plan *plan; // NULL for a timeline that runs out of leaves.
} Trial;

static double chance(double low, double high) {
    static uint64_t draws;
    return maths_lerp(low, high, hash_noise(5, draws++));
}

static const char *any_of(const char *a, const char *b, const char *c) {
    const double pick = chance(0, 3);
    return pick < 1 ? a : pick < 2 ? b : c;
}

static const char *any_action(Arena *arena) {
    const double pick = chance(0, 1), way = chance(-0.6, 1) < 0 ? -1 : 1;
    if (pick < 0.5) {
        const Vec2 from = {way * chance(0.7, 1), chance(-1, 1)};
        const double x = chance(-1, 1), y = chance(-1, 1), seconds = chance(0.05, 0.7);
        return arena_format(arena, "{\"do\": \"drag\", \"path\": [[%f, %f], [%f, %f]], \"for\": %.2f, \"hold\": %s}",
                            from.x, from.y, x, y, seconds, any_of("true", "false", "false"));
    }
    if (pick < 0.8) {
        const int leaves = (int)chance(1, 5);
        const double seconds = chance(0.8, 1.3) + 0.2 * leaves;
        return arena_format(arena, "{\"do\": \"turn\", \"leaves\": %d, \"for\": %.2f, \"corner\": \"%s\"}",
                            (int)way * leaves, seconds, any_of("top", "middle", "bottom"));
    }
    return arena_format(arena, "{\"do\": \"wait\", \"for\": %.2f}", chance(0, 0.6));
}

static void trial_start(Trial *trial, const char *book, const char *timeline) {
    Error error;
    trial->text = arena_format(&trial->arena, "{\"objects\": {\"b\": {\"type\": \"book\", %s}}, \"timeline\": [%s]}",
                               book, timeline);
    const SceneRules rules = world_rules();
    trial->scene = scene_create(json_parse(&trial->arena, "trial", trial->text, strlen(trial->text), &error), &rules,
                                NULL, 0, &error);
    assert_non_null(trial->scene);
    const BookSettings *const settings = trial->scene->objects[0].settings;
    assert_true(block_init(&trial->block, settings, settings->pages.samples, 0.75, &error));
    trial->plan = plan_create(&trial->block, settings->open, trial->scene->objects[0].actions, &error);
}

static void trial_end(Trial *trial) {
    plan_destroy(trial->plan);
    scene_destroy(trial->scene);
    arena_free(&trial->arena);
}

static Curl curl_at(const Trial *trial, const Leaves *leaves, int leaf) {
    return leaf >= leaves->left && leaf < leaves->right
               ? curl_of_turn(block_leaf(&trial->block, leaf), leaves->airborne[leaf - leaves->left].turn)
               : (Curl){.angle = leaf < leaves->left ? PI : 0};
}

static void sample_leaf(const Trial *trial, const Leaves *leaves, int leaf, const Mesh *grid, Vec3 *places) {
    Vec2 flat[POINTS];
    Vec3 normals[POINTS];
    for (int i = 0; i < POINTS; i++) {
        flat[i] = (Vec2){grid->uvs[i].x * trial->block.size.x, (grid->uvs[i].y - 0.5) * trial->block.size.y};
    }
    const Curl curl = curl_at(trial, leaves, leaf);
    curl_points(&curl, flat, POINTS, places, normals);
}

// By more than the grid's own error.
static bool pierces(Vec3 from, Vec3 to, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = vec3_unit(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
    const double before = vec3_dot(vec3_sub(from, a), normal), after = vec3_dot(vec3_sub(to, a), normal);
    if (before * after >= 0 || fmin(fabs(before), fabs(after)) < 0.003) {
        return false;
    }
    const Vec3 hit = vec3_lerp(from, to, before / (before - after));
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(hit, a)), normal) > 0 &&
           vec3_dot(vec3_cross(vec3_sub(c, b), vec3_sub(hit, b)), normal) > 0 &&
           vec3_dot(vec3_cross(vec3_sub(a, c), vec3_sub(hit, c)), normal) > 0;
}

static void assert_apart(const Trial *trial, const Leaves *leaves, const Mesh *grid, Ticks time) {
    for (int leaf = leaves->left; leaf + 1 < leaves->right; leaf++) {
        Vec3 one[POINTS], other[POINTS];
        sample_leaf(trial, leaves, leaf, grid, one);
        sample_leaf(trial, leaves, leaf + 1, grid, other);
        for (size_t t = 0; t < grid->triangle_count; t++) {
            const uint32_t *const corner = grid->triangles[t].corner;
            for (int i = 0; i + 2 < POINTS; i++) {
                if (i % SIDE + 2 < SIDE &&
                    pierces(one[i], one[i + 1], other[corner[0]], other[corner[1]], other[corner[2]])) {
                    fail_msg("leaves %d and %d cross at %g s in %s", leaf, leaf + 1, ticks_seconds(time), trial->text);
                }
            }
        }
    }
}

// Returns the most leaves that were in the air together.
static int assert_sound(Trial *trial, double largest_step) {
    const Mesh grid = mesh_grid(&trial->arena, SIDE, SIDE);
    const Ticks end = plan_summary(trial->plan).settles + TICKS_PER_STEP, interval = TICKS_PER_SECOND / 200;
    Leaves before = plan_leaves(trial->plan, 0);
    int most = 0;
    for (Ticks time = interval; time <= end; time += interval) {
        const Leaves now = plan_leaves(trial->plan, time);
        for (int leaf = MIN(before.left, now.left); leaf < MAX(before.right, now.right); leaf++) {
            const Curl was = curl_at(trial, &before, leaf), is = curl_at(trial, &now, leaf);
            for (int end_of_edge = -1; end_of_edge <= 1; end_of_edge += 2) {
                const Vec2 corner = {trial->block.size.x, end_of_edge * trial->block.size.y / 2};
                const double step = vec3_distance(curl_point(&was, corner), curl_point(&is, corner)) / corner.x;
                if (step > largest_step) {
                    fail_msg("leaf %d jumps %g widths at %g s in %s", leaf, step, ticks_seconds(time), trial->text);
                }
            }
        }
        if (time / interval % 8 == 0) {
            assert_apart(trial, &now, &grid, time);
        }
        most = MAX(most, now.right - now.left);
        before = now;
    }
    return most;
}

TEST(interrupted_leaves_neither_jump_nor_cross) {
    int tried = 0;
    for (int round = 0; round < 150; round++) {
        Trial trial = {0};
        const char *timeline = "";
        for (int i = 0; i < 6; i++) {
            timeline = arena_format(&trial.arena, "%s%s,", timeline, any_action(&trial.arena));
        }
        const char *const cover = any_of("paper", "plastic", "board");
        trial_start(&trial,
                    arena_format(&trial.arena, "\"pages\": 16, \"open\": %d, \"cover\": \"%s\"", round % 5, cover),
                    timeline);
        if (trial.plan) {
            assert_sound(&trial, 0.15);
            tried++;
        }
        trial_end(&trial);
    }
    assert_true(tried > 40);
}

TEST(a_riffle_from_cover_to_cover_and_back_has_several_leaves_in_the_air) {
    static const char *const BOOKS[] = {"\"pages\": 24", "\"pages\": 24, \"cover\": \"plastic\"",
                                        "\"pages\": 24, \"cover\": \"board\"",
                                        "\"pages\": 24, \"paper\": \"board\", \"cover\": \"paper\""};
    for (size_t i = 0; i < COUNT_OF(BOOKS); i++) {
        Trial trial = {0};
        trial_start(&trial, BOOKS[i],
                    "{\"do\": \"turn\", \"leaves\": 12, \"for\": 2}, {\"do\": \"turn\", \"leaves\": -12, \"for\": 3, "
                    "\"corner\": \"bottom\"}");
        assert_in_range(assert_sound(&trial, 0.15), 5, MOST_AIRBORNE - 1);
        assert_int_equal(plan_leaves(trial.plan, 2 * TICKS_PER_SECOND).left, 12);
        assert_int_equal(plan_leaves(trial.plan, 5 * TICKS_PER_SECOND).right, 0);
        trial_end(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interrupted_leaves_neither_jump_nor_cross),
        cmocka_unit_test(a_riffle_from_cover_to_cover_and_back_has_several_leaves_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
