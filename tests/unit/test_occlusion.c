// The culling of buried facets, against trying every one at every sample.
#include "check.h"

#include "base/hash.h"
#include "objects/mesh/occlusion.h"

enum { SIDE = 45, COUNT = 1500 };

// Infinite where the triangle does not cover the sample, or faces away.
static double depth_at(const Vec3f corners[3], int x, int y) {
    double weights[3], total = 0, depth = 0;
    for (int i = 0; i < 3; i++) {
        const Vec3f a = corners[(i + 1) % 3], b = corners[(i + 2) % 3];
        weights[i] = ((double)a.x - x) * ((double)b.y - y) - ((double)a.y - y) * ((double)b.x - x);
        total += weights[i];
        depth += weights[i] * corners[i].z;
    }
    return MIN(weights[0], MIN(weights[1], weights[2])) > 0 ? depth / total : INFINITY;
}

static double facet_depth_at(const Vec3f *points, Facet facet, int x, int y) {
    const Vec3f a = points[facet.corner[0]], c = points[facet.corner[2]];
    return fmin(depth_at((Vec3f[]){a, points[facet.corner[1]], c}, x, y),
                depth_at((Vec3f[]){a, c, points[facet.corner[3]]}, x, y));
}

// Triangles and parallelograms from slivers to wider than the grid, some of them off its edges. Half face away, and
// one is a wall in front of most.
static void scatter(uint64_t seed, Vec3f *points, Facet *facets) {
    for (uint32_t i = 0; i < COUNT; i++) {
        const double size = i % 200 == 0 ? 2 * SIDE : 16 * hash_noise(seed + 100, i);
        float at[3][3];
        for (int k = 0; k < 9; k++) {
            at[k / 3][k % 3] = (float)((SIDE + 6) * hash_noise(seed, 3 * i + k % 3) - 3 +
                                       size * (hash_noise(seed + 200, 9 * i + k) - 0.5));
        }
        for (int k = 0; k < 3; k++) {
            points[4 * i + k] = (Vec3f){at[k][0], at[k][1], at[k][2]};
        }
        points[4 * i + 3] =
            (Vec3f){at[0][0] - at[1][0] + at[2][0], at[0][1] - at[1][1] + at[2][1], at[0][2] - at[1][2] + at[2][2]};
        facets[i] = (Facet){{4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 2 + (i % 3 != 1)}};
    }
    points[4] = (Vec3f){-1, -1, 0.3F * SIDE};
    points[5] = (Vec3f){3 * SIDE, -1, 0.4F * SIDE};
    points[6] = (Vec3f){-1, 3 * SIDE, 0.5F * SIDE};
}

TEST(whatever_shows_at_a_sample_is_kept_and_much_is_not) {
    static Vec3f points[4 * COUNT];
    static Facet items[COUNT];
    const Facets facets = {4 * COUNT, COUNT, points, items};
    Arena arena = {0};
    for (uint64_t seed = 0; seed < 4; seed++) {
        scatter(seed, points, items);
        uint32_t seen[COUNT];
        bool kept[COUNT] = {0};
        const size_t count = occlusion_find_seen(&facets, (Box){{0, 0, -10}, {SIDE, SIDE, SIDE + 10}}, 1, &arena, seen);
        assert_true(count < 0.3 * COUNT);
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || seen[i] > seen[i - 1]);
            kept[seen[i]] = true;
        }
        for (int sample = 0; sample < (SIDE + 1) * (SIDE + 1); sample++) {
            double nearest = INFINITY;
            bool is_kept = true;
            for (size_t i = 0; i < COUNT; i++) {
                const double depth = facet_depth_at(points, items[i], sample % (SIDE + 1), sample / (SIDE + 1));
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
