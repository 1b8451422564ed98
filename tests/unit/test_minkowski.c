// The sum's geometry against oracles that know nothing of pairing.
#include "check.h"

#include "assets/shape.h"
#include "base/hash.h"
#include "base/numbering.h"
#include "models/minkowski/minkowski.h"

#include <string.h>

// The triangles of A + B.
typedef struct Surface {
    ARRAY(Vec3) corners;
    bool closed; // Each edge between two pairs of points is used as often one way as the other.
} Surface;

static Arena arena;

static Polyhedron polyhedron_of(Shape *shape) {
    const Polyhedron made =
        polyhedron_create(&arena, shape->positions.items, shape->indices.items, shape->indices.count / 3);
    shape_free(shape);
    return made;
}

static Polyhedron built_in(const char *name, double scale) {
    Shape shape = {0};
    assert_true(shape_generate(name, &shape));
    for (size_t i = 0; i < shape.positions.count; i++) {
        shape.positions.items[i] = vec3_scale(shape.positions.items[i], scale);
    }
    return polyhedron_of(&shape);
}

static void add_corner(Shape *shape, Vec3 position) {
    ARRAY_PUSH(shape->indices, (uint32_t)shape->positions.count);
    ARRAY_PUSH(shape->positions, position);
}

static uint64_t packed(PointPair pair) {
    return (uint64_t)pair.first << 32 | pair.second;
}

static Surface sum_of(Polyhedron a, Polyhedron b) {
    const Summand first = summand_create(&arena, &a), second = summand_create(&arena, &b);
    Minkowski sum = {0};
    Error error;
    assert_true(minkowski_pair(&first, &second, SIZE_MAX, &sum, &error));
    Surface surface = {.closed = true};
    Numbering edges = {0};
    int *const balance = ARENA_NEW(&arena, int, 4 * sum.faces.count);
    for (size_t face = 0; face < sum.faces.count; face++) {
        PointPair corners[4];
        const int count = minkowski_corners(&a, &b, sum.faces.items[face], corners);
        for (int i = 0; i < count; i++) {
            const uint64_t from = packed(corners[i]), to = packed(corners[(i + 1) % count]);
            balance[numbering_add(&edges, (NumberKey){MIN(from, to), MAX(from, to)})] += from < to ? 1 : -1;
        }
        for (int i = 0; i < 3 * (count - 2); i++) {
            const PointPair pair = corners[(int[]){0, 1, 2, 0, 2, 3}[i]];
            ARRAY_PUSH(surface.corners, vec3_add(a.points[pair.first], b.points[pair.second]));
        }
    }
    for (size_t i = 0; i < edges.keys.count; i++) {
        surface.closed = surface.closed && balance[i] == 0;
    }
    Vec3 *const owned = surface.corners.items;
    surface.corners.items = arena_copy(&arena, owned, surface.corners.count, sizeof *owned);
    free(owned);
    numbering_free(&edges);
    minkowski_free(&sum);
    return surface;
}

static Vec3 normal_of(const Vec3 *corners) {
    return vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
}

static double volume_of(const Vec3 *corners, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i += 3) {
        sum += vec3_dot(corners[i], normal_of(corners + i));
    }
    return sum / 6;
}

static double support(const Vec3 *points, size_t count, Vec3 direction) {
    double most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        most = MAX(most, vec3_dot(points[i], direction));
    }
    return most;
}

static Vec3 random_vector(uint64_t seed, uint64_t index) {
    return (Vec3){hash_noise(seed, 3 * index), hash_noise(seed, 3 * index + 1), hash_noise(seed, 3 * index + 2)};
}

static void assert_volume(Polyhedron a, Polyhedron b, double expected) {
    const Surface sum = sum_of(a, b);
    assert_true(sum.closed);
    assert_near(volume_of(sum.corners.items, sum.corners.count), expected, 1e-12);
}

TEST(volumes_are_exact_whatever_the_ties) {
    assert_volume(built_in("cube", 1), built_in("cube", 1), 8);
    assert_volume(built_in("cube", 1), built_in("octahedron", 1), 17 / 3.0);
    assert_volume(built_in("octahedron", 1), built_in("cube", 1), 17 / 3.0);
    assert_volume(built_in("tetrahedron", 1), built_in("tetrahedron", -1), 20 / 3.0);
    assert_volume(built_in("plane", 1), built_in("cube", 1), 4);
    assert_volume(built_in("plane", 1), built_in("plane", 1), 0);
}

// The hull of lattice points, found by trying every plane. Each flat side is a fan round its own centre, so that the
// sum meets flat edges and flat points too.
static Polyhedron hull_of(const Vec3 *points, size_t count) {
    Shape shape = {0};
    for (size_t trio = 0; count > 0 && trio < count * count * count; trio++) {
        const Vec3 a = points[trio % count], b = points[trio / count % count], c = points[trio / count / count];
        const Vec3 normal = normal_of((Vec3[]){a, b, c}), along = vec3_sub(b, a), out = vec3_cross(along, normal);
        bool is_side = vec3_length(normal) > 0 && support(points, count, normal) == vec3_dot(a, normal);
        Vec3 centre = {0};
        double on_plane = 0;
        for (size_t i = 0; i < count && is_side; i++) {
            const Vec3 offset = vec3_sub(points[i], a);
            const double run = vec3_dot(offset, along), beyond = vec3_dot(offset, out);
            if (vec3_dot(offset, normal) == 0) {
                is_side = beyond < 0 || (beyond == 0 && run >= 0 && run <= vec3_dot(along, along));
                centre = vec3_add(centre, points[i]);
                on_plane++;
            }
        }
        if (is_side) {
            add_corner(&shape, a);
            add_corner(&shape, b);
            add_corner(&shape, vec3_div(centre, (Vec3){on_plane, on_plane, on_plane}));
        }
    }
    return polyhedron_of(&shape);
}

// Multiples of 840 keep the centre of up to eight points on the lattice.
static void random_points(uint64_t seed, Vec3 *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Vec3 at = vec3_scale(random_vector(seed, i), 3);
        const Vec3 spanning = {i == 1, i == 2, i == 3};
        points[i] = vec3_scale(i < 4 ? spanning : (Vec3){floor(at.x), floor(at.y), floor(at.z)}, 840);
    }
}

TEST(convex_lattice_shapes_sum_to_the_hull_of_their_points_sums) {
    enum { COUNT = 6 };
    for (uint64_t seed = 0; seed < 60; seed++) {
        Vec3 a[COUNT], b[COUNT], sums[COUNT * COUNT];
        random_points(2 * seed, a, COUNT);
        random_points(2 * seed + 1, b, COUNT);
        for (int i = 0; i < COUNT * COUNT; i++) {
            sums[i] = vec3_add(a[i / COUNT], b[i % COUNT]);
        }
        const Polyhedron hull = hull_of(sums, COUNT * COUNT), first = hull_of(a, COUNT);
        double expected = 0;
        for (size_t face = 0; face < hull.face_count; face++) {
            expected += vec3_dot(hull.points[hull.corners[3 * face]], polyhedron_face_normal(&hull, face)) / 6;
        }
        const Surface sum = sum_of(first, hull_of(b, COUNT));
        assert_true(hull.closed && first.closed && sum.closed);
        assert_near(volume_of(sum.corners.items, sum.corners.count) / expected, 1, 1e-12);
        for (const Vec3 *corners = sum.corners.items; corners < sum.corners.items + sum.corners.count; corners += 3) {
            assert_near(support(sums, COUNT * COUNT, normal_of(corners)), vec3_dot(corners[0], normal_of(corners)), 0);
        }
    }
}

TEST(support_functions_add) {
    for (size_t i = 0; SHAPE_NAMES[i]; i++) {
        const Polyhedron a = built_in(SHAPE_NAMES[i], 0.3), b = built_in(SHAPE_NAMES[i < 5 ? i + 7 : i - 5], 0.7);
        const Surface sum = sum_of(a, b);
        for (uint64_t trial = 0; trial < 50; trial++) {
            const Vec3 way = vec3_sub(random_vector(i, trial), (Vec3){0.5, 0.5, 0.5});
            assert_near(support(sum.corners.items, sum.corners.count, way),
                        support(a.points, a.point_count, way) + support(b.points, b.point_count, way), 1e-11);
        }
    }
}

enum { CELLS = 27 };

static Vec3 cell_place(int cell) {
    const int layer = cell / 9;
    return (Vec3){cell % 3, cell / 3 % 3, layer};
}

static Vec3 rolled(Vec3 vector, int times) {
    return times == 0 ? vector : rolled((Vec3){vector.z, vector.x, vector.y}, times - 1);
}

static bool is_filled(uint64_t seed, Vec3 place) {
    const bool inside = MIN(MIN(place.x, place.y), place.z) >= 0 && MAX(MAX(place.x, place.y), place.z) <= 2;
    const uint64_t cell = inside ? (uint64_t)(place.x + 3 * place.y + 9 * place.z) : 0;
    return inside && (cell == 13 || hash_noise(seed, cell) < (double)(seed % 5) * 0.2);
}

// Cubes that touch along an edge or at a corner leave it far from being a manifold.
static Polyhedron polycube(uint64_t seed, double size) {
    Shape shape = {0};
    for (int side = 0; side < 6 * CELLS; side++) {
        const Vec3 place = cell_place(side / 6);
        const int axis = side % 3, far = side % 6 / 3;
        const bool shows =
            is_filled(seed, place) && !is_filled(seed, vec3_add(place, rolled((Vec3){2 * far - 1, 0, 0}, axis)));
        for (int i = 0; i < 6 && shows; i++) {
            const int corner = (int[]){0, 1, 3, 0, 3, 2}[far ? i : 5 - i];
            add_corner(&shape, vec3_scale(vec3_add(place, rolled((Vec3){far, corner & 1, corner >> 1}, axis)), size));
        }
    }
    return polyhedron_of(&shape);
}

// The greatest z at which a face that looks up lies over (x, y).
static double top_of(const Surface *surface, Vec2 at) {
    double top = -INFINITY;
    for (const Vec3 *corners = surface->corners.items; corners < surface->corners.items + surface->corners.count;
         corners += 3) {
        bool covers = normal_of(corners).z > 0;
        for (int i = 0; i < 3 && covers; i++) {
            covers = normal_of((Vec3[]){corners[i], corners[(i + 1) % 3], {at.x, at.y, 0}}).z >= 0;
        }
        top = covers ? MAX(top, corners[0].z) : top;
    }
    return top;
}

TEST(polycubes_sum_to_a_union_of_boxes) {
    const double small = 0.25;
    for (uint64_t seed = 0; seed < 40; seed++) {
        const Surface sum = sum_of(polycube(seed, 1), polycube(100 + seed / 2, small));
        for (uint64_t ray = 0; ray < 150; ray++) {
            const Vec3 at = vec3_scale(random_vector(seed + 1000, ray), 4);
            double expected = -INFINITY;
            for (int pair = 0; pair < CELLS * CELLS; pair++) {
                const Vec3 a = cell_place(pair / CELLS), b = cell_place(pair % CELLS),
                           low = vec3_add_scaled(a, b, small);
                if (MIN(at.x - low.x, at.y - low.y) > 0 && MAX(at.x - low.x, at.y - low.y) < 1 + small &&
                    is_filled(seed, a) && is_filled(100 + seed / 2, b)) {
                    expected = MAX(expected, low.z + 1 + small);
                }
            }
            assert_true(top_of(&sum, (Vec2){at.x, at.y}) == expected);
        }
    }
}

TEST(a_soup_is_welded_and_wound_outward) {
    Shape cube = {0}, soup = {0};
    assert_true(shape_generate("cube", &cube));
    for (size_t i = 0; i < cube.indices.count + 3; i++) {
        const size_t corner = (i / 3 % 3 ? i - i % 3 + 2 - i % 3 : i) % cube.indices.count;
        add_corner(&soup, vec3_add_scaled(cube.positions.items[cube.indices.items[corner]], random_vector(1, i), 3e-7));
    }
    for (int i = 0; i < 3; i++) {
        add_corner(&soup, (Vec3){0.125 * i, 0, 0});
    }
    shape_free(&cube);
    const Polyhedron mended = polyhedron_of(&soup);
    assert_true(mended.closed && mended.rewound);
    assert_int_equal(mended.point_count, 8);
    assert_int_equal(mended.face_count, 12);
    for (size_t face = 0; face < mended.face_count; face++) {
        assert_near(vec3_dot(mended.points[mended.corners[3 * face]], polyhedron_face_normal(&mended, face)), 0.5,
                    1e-5);
    }
}

TEST(built_in_solids_are_closed_outward_and_fitted) {
    for (const char *const *name = SHAPE_NAMES; *name; name++) {
        const Polyhedron shape = built_in(*name, 1);
        double longest = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double reach = support(shape.points, shape.point_count, rolled((Vec3){1, 0, 0}, axis));
            assert_near(support(shape.points, shape.point_count, rolled((Vec3){-1, 0, 0}, axis)), reach, 1e-15);
            longest = MAX(longest, 2 * reach);
        }
        assert_near(longest, 1, 1e-15);
        assert_int_equal(shape.closed, strcmp(*name, "plane") != 0);
        assert_false(shape.rewound);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(volumes_are_exact_whatever_the_ties),
        cmocka_unit_test(convex_lattice_shapes_sum_to_the_hull_of_their_points_sums),
        cmocka_unit_test(support_functions_add),
        cmocka_unit_test(polycubes_sum_to_a_union_of_boxes),
        cmocka_unit_test(a_soup_is_welded_and_wound_outward),
        cmocka_unit_test(built_in_solids_are_closed_outward_and_fitted),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
