#include "check.h"

#include "base/hash.h"
#include "base/pose.h"
#include "base/threads.h"
#include "base/ticks.h"
#include "base/wide.h"
#include "draw/frame.h"
#include "draw/mesh.h"

static double between(uint64_t seed, uint64_t index, double low, double high) {
    return low + (high - low) * hash_noise(seed, index);
}

TEST(elementary_functions_agree_with_libm) {
    for (uint64_t i = 0; i < 20000; i++) {
        const double x = between(1, i, -2000, 2000), y = between(2, i, -2000, 2000), small = between(3, i, -1, 1);
        assert_near(maths_sin(x), sin(x), 1e-15);
        assert_near(maths_cos(x), cos(x), 1e-15);
        assert_near(maths_atan2(y, x), atan2(y, x), 2e-15);
        assert_near(maths_acos(small), acos(small), 2e-15);
        assert_near(maths_exp(x / 10) / exp(x / 10), 1, 1e-15);
        assert_near(maths_log(fabs(x)), log(fabs(x)), 2e-15);
    }
    assert_true(maths_sin(0) == 0 && maths_cos(0) == 1 && maths_sinc(0) == 1 && maths_atan2(0, 0) == 0);
}

TEST(axes_give_back_their_rotation) {
    for (uint64_t i = 0; i < 1000; i++) {
        const Quat q =
            quat_unit((Quat){between(1, i, -1, 1), between(2, i, -1, 1), between(3, i, -1, 1), between(4, i, -1, 1)});
        const Quat found = quat_from_axes(quat_rotate(q, (Vec3){1, 0, 0}), quat_rotate(q, (Vec3){0, 1, 0}),
                                          quat_rotate(q, (Vec3){0, 0, 1}));
        assert_near(fabs(quat_multiply(found, quat_inverse(q)).w), 1, 1e-14);
    }
}

TEST(frame_counts_round_exactly) {
    const Rate thirty = {30, 1}, ntsc = {30000, 1001};
    assert_int_equal(ticks_frame_count(ticks_from_seconds(4.1), thirty), 123);
    assert_int_equal(ticks_frame_count(ticks_from_seconds(8.3), thirty), 249);
    assert_int_equal(ticks_of_frame(30000, ntsc), 1001 * TICKS_PER_SECOND);
}

static void count_visit(void *visits, size_t index) {
    ((int *)visits)[index]++;
}

TEST(each_index_is_visited_once) {
    int visits[100] = {0};
    threads_limit(4);
    for (int round = 0; round < 200; round++) {
        threads_for_each(COUNT_OF(visits), count_visit, visits);
    }
    for (size_t i = 0; i < COUNT_OF(visits); i++) {
        assert_int_equal(visits[i], 200);
    }
}

TEST(over_matches_the_formula_at_every_width) {
    Rgba top[256], bottom[256], mixed[256];
    for (int i = 0; i < 256; i++) {
        top[i] = (Rgba){(uint8_t)(i / 2), 255, 0, (uint8_t)i};
        bottom[i] = (Rgba){(uint8_t)(i * 7), 200, 255, 255};
    }
    for (int level = WIDE_BASELINE; level <= WIDE_AVX512; level++) {
        wide_limit(level);
        pixels_over(mixed, top, bottom, 256);
        for (int i = 0; i < 256; i++) {
            assert_int_equal(mixed[i].r, top[i].r + lround(bottom[i].r * (255 - i) / 255.0));
            assert_true(mixed[i].g == 255 && mixed[i].b == 255 - i && mixed[i].a == 255);
        }
    }
}

TEST(normals_do_not_depend_on_how_faces_are_cut) {
    // A cube's corner, with one of its three faces cut in two.
    const Vec3f positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {3, 1, 0}};
    const Triangle triangles[] = {{{0, 1, 4}}, {{0, 4, 2}}, {{0, 2, 3}}, {{0, 3, 1}}};
    Vec3f normals[5];
    mesh_normals(&(Mesh){.vertex_count = 5, .triangle_count = 4, .positions = positions, .triangles = triangles},
                 normals);
    assert_near(normals[0].x, sqrt(1 / 3.0), 2e-3);
    assert_near(normals[0].z, sqrt(1 / 3.0), 2e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elementary_functions_agree_with_libm),
        cmocka_unit_test(axes_give_back_their_rotation),
        cmocka_unit_test(frame_counts_round_exactly),
        cmocka_unit_test(each_index_is_visited_once),
        cmocka_unit_test(over_matches_the_formula_at_every_width),
        cmocka_unit_test(normals_do_not_depend_on_how_faces_are_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
