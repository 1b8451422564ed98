#include "check.h"

#include "base/hash.h"
#include "base/wide.h"
#include "models/curl/grip.h"
#include "models/curl/swing.h"
#include "objects/book/strips.h"

static const Vec2 SIZES[] = {{0.75, 1}, {1.6, 0.9}, {0.21, 0.297}};

static double chance(double low, double high) {
    static uint64_t draws;
    return maths_lerp(low, high, hash_noise(11, draws++));
}

static CurlLeaf any_leaf(int round) {
    return (CurlLeaf){SIZES[round % 3], round % 2 ? CURL_PLASTIC : CURL_PAPER};
}

// Every third one is as taut as can be.
static Curl any_curl(int round) {
    const double lean = round % 9 < 3 ? copysign(1, chance(-1, 1)) : chance(-1, 1);
    return curl_of_turn(any_leaf(round), (CurlTurn){chance(0, 1), lean, round % 4 ? 0 : chance(0, 1), round % 5 == 0});
}

static Vec2 any_point(Vec2 size) {
    return (Vec2){chance(0, size.x), chance(-size.y / 2, size.y / 2)};
}

TEST(it_is_the_cone_of_hong_card_and_chen) {
    for (int round = 0; round < 200; round++) {
        const double apex = chance(-3, -0.6), theta = chance(0.2, 1.5);
        const Vec2 flat = any_point((Vec2){0.75, 1});
        const double distance = hypot(flat.x, flat.y - apex), radius = distance * sin(theta);
        const double beta = asin(flat.x / distance) / sin(theta), drop = radius * (1 - cos(beta));
        const Curl curl = {.taper = -1 / apex, .curvature = -1 / (apex * tan(theta)), .to = 10};
        const Vec3 expected = {radius * sin(beta), distance + apex - drop * sin(theta), drop * cos(theta)};
        assert_near(vec3_distance(curl_point(&curl, flat), expected), 0, 1e-12);
    }
}

TEST(without_taper_it_is_flat_then_a_cylinder_then_flat) {
    const Curl curl = {.curvature = 5, .from = 0.2, .to = 0.2 + PI / 5};
    assert_near(vec3_distance(curl_point(&curl, (Vec2){0.1, 0.3}), (Vec3){0.1, 0.3, 0}), 0, 1e-14);
    assert_near(vec3_distance(curl_point(&curl, (Vec2){0.2 + PI / 10, 0.3}), (Vec3){0.4, 0.3, 0.2}), 0, 1e-14);
    assert_near(vec3_distance(curl_point(&curl, (Vec2){curl.to + 0.5, -1}), (Vec3){-0.3, -1, 0.4}), 0, 1e-14);
    assert_near(vec3_distance(curl_cone_point(&curl, 0.75, 2), (Vec3){0, 2, 0.2}), 0, 1e-14);
}

TEST(an_inverted_cone_turns_about_the_spine) {
    const Curl curl = {.taper = -0.8, .curvature = 1.5, .to = 10, .angle = PI / 3};
    assert_near(vec3_distance(curl_point(&curl, (Vec2){1, 0.5}), (Vec3){-0.35347975, 0.38453911, 0.82977679}), 0, 1e-7);
}

TEST(paper_keeps_its_lengths_and_normals_and_stays_above_the_book) {
    for (int round = 0; round < 5000; round++) {
        const Curl curl = any_curl(round);
        const double step = 1e-7;
        const Vec2 at = any_point(any_leaf(round).size);
        const Vec2 flat[] = {at, {at.x + step, at.y}, {at.x, at.y + step}, {0, at.y}};
        Vec3 places[4], normals[4];
        curl_points(&curl, flat, 4, places, normals);
        const Vec3 across = vec3_scale(vec3_sub(places[1], places[0]), 1 / step);
        const Vec3 up = vec3_scale(vec3_sub(places[2], places[0]), 1 / step);
        assert_near(vec3_length(across), 1, 1e-6);
        assert_near(vec3_length(up), 1, 1e-6);
        assert_near(vec3_distance(vec3_cross(across, up), normals[0]), 0, 1e-3);
        assert_true(places[0].z > -1e-12);
        assert_near(vec3_distance(places[3], (Vec3){0, at.y, 0}), 0, 0);
    }
}

TEST(every_instruction_set_gives_the_same_bits) {
    enum { COUNT = 67 };
    Vec2 flat[COUNT];
    Vec3 places[COUNT], normals[COUNT];
    const Curl curl = curl_of_turn(any_leaf(0), (CurlTurn){.progress = 0.4, .lean = 0.6});
    for (WideLevel level = WIDE_BASELINE; level <= WIDE_AVX512; level++) {
        for (int i = 0; i < COUNT; i++) {
            flat[i] = any_point(SIZES[0]);
        }
        wide_limit(level);
        curl_points(&curl, flat, COUNT, places, normals);
        for (int i = 0; i < COUNT; i++) {
            assert_near(vec3_distance(places[i], curl_point(&curl, flat[i])), 0, 0);
        }
    }
}

TEST(exported_edges_are_within_half_a_percent) {
    Arena arena = {0};
    for (int round = 0; round < 120; round++) {
        const CurlLeaf leaf = any_leaf(round);
        const bool dragged = round < 90;
        const Curl curl =
            dragged ? any_curl(round) : curl_of_turn(leaf, (CurlTurn){chance(0, 1), CURL_CORNER, 0, false});
        const LeafMesh mesh = leaf_grid(&arena, leaf.size, dragged ? LEAF_IS_DRAGGED : LEAF_TURNS);
        Vec3 *const places = ARENA_RAW(&arena, Vec3, 2 * mesh.vertex_count);
        curl_points(&curl, mesh.flat, mesh.vertex_count, places, places + mesh.vertex_count);
        double worst = 0;
        for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
            const uint32_t a = mesh.triangles[i / 3].corner[i % 3], b = mesh.triangles[i / 3].corner[(i + 1) % 3];
            worst =
                fmax(worst, fabs(vec3_distance(places[a], places[b]) / vec2_distance(mesh.flat[a], mesh.flat[b]) - 1));
        }
        assert_near(worst, 0, 0.005);
        arena_reset(&arena);
    }
    arena_free(&arena);
}

TEST(strips_tile_the_leaf_without_crossing_a_column) {
    Arena arena = {0};
    for (int round = 0; round < 2000; round++) {
        const Vec2 size = any_leaf(round).size;
        const double columns[] = {0, 0.01 * size.x, 0.05 * size.x, 0.17 * size.x, size.x};
        const Curl curl =
            round % 7 ? any_curl(round) : curl_of_turn(any_leaf(round), (CurlTurn){.progress = chance(0, 1)});
        const LeafMesh mesh = leaf_strips(&arena, &curl, size.y, (Columns){COUNT_OF(columns), columns}, 0.07);
        double area = 0;
        for (size_t i = 0; i < mesh.triangle_count; i++) {
            const uint32_t *const corner = mesh.triangles[i].corner;
            const Vec2 a = mesh.flat[corner[0]], b = mesh.flat[corner[1]], c = mesh.flat[corner[2]];
            const double own = vec2_cross(vec2_sub(b, a), vec2_sub(c, a)) / 2;
            assert_true(own > 0);
            area += own;
            for (size_t k = 0; k < COUNT_OF(columns); k++) {
                assert_false(fmin(a.x, fmin(b.x, c.x)) < columns[k] && fmax(a.x, fmax(b.x, c.x)) > columns[k]);
            }
        }
        assert_near(area / (size.x * size.y), 1, 1e-7);
        assert_true(mesh.triangle_count < 500);
        arena_reset(&arena);
    }
    arena_free(&arena);
}

// Tries a fine grid of the places that neither end of the spine is too far from.
static double least_miss(Vec2 size, Vec2 held, Vec2 finger) {
    const Vec2 top = {0, size.y / 2}, bottom = {0, -size.y / 2};
    double least = INFINITY;
    for (int i = -150; i <= 150; i++) {
        for (int j = -150; j <= 150; j++) {
            const Vec2 place = {held.x * i / 150, held.y + held.x * j / 150};
            if (vec2_distance(place, top) <= vec2_distance(held, top) &&
                vec2_distance(place, bottom) <= vec2_distance(held, bottom)) {
                least = fmin(least, vec2_distance(place, finger));
            }
        }
    }
    return least;
}

TEST(the_held_point_is_under_the_finger_or_as_near_as_it_can_be) {
    for (int round = 0; round < 30; round++) {
        const CurlLeaf leaf = any_leaf(round);
        const Vec2 size = leaf.size,
                   held = {round < 20 ? size.x : chance(0.5, 1) * size.x, (round % 5 - 2) * size.y / 4};
        CurlGrip grip;
        curl_grip_start(&grip, leaf, held, round % 4 == 0);
        CurlTurn turn = {0};
        for (int i = 0; i < 100; i++) {
            const Vec2 finger = {chance(-1.2, 1.2) * size.x, chance(-0.6, 0.6) * size.y};
            const Vec2 nearest = curl_grip_reach(&grip, finger);
            if (i < 3) {
                assert_near(vec2_distance(nearest, finger), least_miss(size, held, finger), 0.01 * size.x);
            }
            turn = curl_grip_solve(&grip, finger, turn);
            const Curl curl = curl_of_turn(leaf, turn);
            const Vec3 place = curl_point(&curl, held);
            assert_near(vec2_distance((Vec2){place.x, place.y}, nearest) / size.x, 0, 0.05);
        }
    }
}

TEST(a_falling_leaf_gathers_speed_and_lands) {
    for (int over = 0; over < 2; over++) {
        CurlSwing swing = {.turn.progress = 0.5};
        int steps = 0;
        for (double before = 0; !curl_swing_fall(&swing, over, 0, 1.0 / 120); steps++) {
            assert_true(fabs(swing.speed) > before || fabs(swing.turn.progress - over) < 0.15);
            before = fabs(swing.speed);
        }
        assert_in_range(steps, 50, 110);
        assert_near(swing.turn.progress, over, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_cone_of_hong_card_and_chen),
        cmocka_unit_test(without_taper_it_is_flat_then_a_cylinder_then_flat),
        cmocka_unit_test(an_inverted_cone_turns_about_the_spine),
        cmocka_unit_test(paper_keeps_its_lengths_and_normals_and_stays_above_the_book),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(exported_edges_are_within_half_a_percent),
        cmocka_unit_test(strips_tile_the_leaf_without_crossing_a_column),
        cmocka_unit_test(the_held_point_is_under_the_finger_or_as_near_as_it_can_be),
        cmocka_unit_test(a_falling_leaf_gathers_speed_and_lands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
