// The culling of buried triangles, against trying every triangle at every sample.
#include "check.h"

#include "base/hash.h"
#include "objects/mesh/occlusion.h"

enum { SIDE = 45, COUNT = 1500 };

// Infinite where the triangle does not cover the sample, or faces away.
static double depth_at(const Vec3f *corners, int x, int y) {
    double weights[3], total = 0, depth = 0;
    for (int i = 0; i < 3; i++) {
        const Vec3f a = corners[(i + 1) % 3], b = corners[(i + 2) % 3];
        weights[i] = ((double)a.x - x) * ((double)b.y - y) - ((double)a.y - y) * ((double)b.x - x);
        total += weights[i];
        depth += weights[i] * corners[i].z;
    }
    return MIN(weights[0], MIN(weights[1], weights[2])) > 0 ? depth / total : INFINITY;
}

// From slivers to triangles wider than the grid, some of them off its edges. Half face away, and one is a wall in
// front of most.
static void scatter(uint64_t seed, Vec3f *points, Triangle *triangles) {
    for (uint32_t i = 0; i < 3 * COUNT; i++) {
        const uint32_t own = i / 3;
        const double size = own % 200 == 0 ? 2 * SIDE : 16 * hash_noise(seed + 100, own);
        double place[3];
        for (int axis = 0; axis < 3; axis++) {
            place[axis] =
                (SIDE + 6) * hash_noise(seed, 3 * own + axis) - 3 + size * (hash_noise(seed + 200, 3 * i + axis) - 0.5);
        }
        points[i] = (Vec3f){place[0], place[1], place[2]};
        triangles[own].corner[i % 3] = i;
    }
    points[3] = (Vec3f){-1, -1, 0.3 * SIDE};
    points[4] = (Vec3f){3 * SIDE, -1, 0.4 * SIDE};
    points[5] = (Vec3f){-1, 3 * SIDE, 0.5 * SIDE};
}

TEST(whatever_shows_at_a_sample_is_kept_and_much_is_not) {
    static Vec3f points[3 * COUNT];
    static Triangle triangles[COUNT];
    const Mesh mesh = {3 * COUNT, COUNT, points, .triangles = triangles};
    Arena arena = {0};
    for (uint64_t seed = 0; seed < 8; seed++) {
        scatter(seed, points, triangles);
        uint32_t seen[COUNT];
        bool kept[COUNT] = {0};
        const size_t count = occlusion_find_seen(&mesh, (Box){{0, 0, -10}, {SIDE, SIDE, SIDE + 10}}, &arena, seen);
        assert_true(count < 0.3 * COUNT);
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || seen[i] > seen[i - 1]);
            kept[seen[i]] = true;
        }
        for (int sample = 0; sample < (SIDE + 1) * (SIDE + 1); sample++) {
            double nearest = INFINITY;
            bool is_kept = true;
            for (size_t i = 0; i < COUNT; i++) {
                const double depth = depth_at(points + 3 * i, sample % (SIDE + 1), sample / (SIDE + 1));
                is_kept = depth < nearest ? kept[i] : is_kept;
                nearest = MIN(nearest, depth);
            }
            assert_true(is_kept);
        }
    }
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(whatever_shows_at_a_sample_is_kept_and_much_is_not)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
