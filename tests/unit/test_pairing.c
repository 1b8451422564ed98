// The accelerated pairing against brute force. For the benchmark, `test_pairing fast|brute SHAPE SHAPE` times one of
// them instead, and prints its processor seconds, triangles and tests.
#include "check.h"

#include "assets/shape.h"
#include "base/hash.h"
#include "base/pose.h"
#include "models/minkowski/minkowski.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

static void keep(Minkowski *sum, MinkowskiKind kind, uint32_t first, uint32_t second, bool reversed) {
    ARRAY_PUSH(sum->faces, (MinkowskiFace){first, second, kind, reversed});
    sum->triangle_count += kind == MINKOWSKI_EDGES ? 2 : 1;
}

static void pair_all_faces(const Summand *owner, const Summand *other, MinkowskiKind kind, Minkowski *sum) {
    const bool is_first = kind == MINKOWSKI_FIRST;
    for (uint32_t face = 0; face < owner->polyhedron->face_count; face++) {
        for (uint32_t point = 0; point < other->polyhedron->point_count; point++) {
            for (int reversed = 0; reversed < (owner->polyhedron->closed ? 1 : 2); reversed++) {
                sum->tests++;
                if (summand_face_meets(owner, is_first ? SUMMAND_FIRST : SUMMAND_SECOND, face, reversed, other,
                                       point) &&
                    other->peaks[point]) {
                    keep(sum, kind, is_first ? face : point, is_first ? point : face, reversed);
                }
            }
        }
    }
}

static Minkowski brute_force(const Summand *first, const Summand *second) {
    Minkowski sum = {0};
    pair_all_faces(first, second, MINKOWSKI_FIRST, &sum);
    pair_all_faces(second, first, MINKOWSKI_SECOND, &sum);
    for (uint32_t a = 0; a < first->polyhedron->edge_count; a++) {
        for (uint32_t b = 0; b < second->polyhedron->edge_count && first->ridges[a]; b++) {
            const int sign = second->ridges[b] ? summand_edges_meet(first, a, second, b) : 0;
            sum.tests += second->ridges[b];
            if (sign != 0) {
                keep(&sum, MINKOWSKI_EDGES, a, b, sign < 0);
            }
        }
    }
    return sum;
}

static Minkowski accelerated(const Summand *first, const Summand *second) {
    Minkowski sum = {0};
    Error error;
    assert_true(minkowski_pair(first, second, SIZE_MAX, &sum, &error));
    return sum;
}

static Summand summand_of(Arena *arena, Shape *shape) {
    Polyhedron *const polyhedron = ARENA_RAW(arena, Polyhedron, 1);
    *polyhedron = polyhedron_create(arena, shape->positions.items, shape->indices.items, shape->indices.count / 3);
    shape_free(shape);
    return summand_create(arena, polyhedron);
}

static Summand named(Arena *arena, const char *name, double turn) {
    Shape shape = {0};
    Inputs inputs = {0};
    Error error;
    assert_true(shape_generate(name, &shape) || shape_load(name, false, &inputs, &shape, &error));
    inputs_free(&inputs);
    for (size_t i = 0; i < shape.positions.count; i++) {
        shape.positions.items[i] = quat_rotate(quat_about(vec3_unit((Vec3){1, 2, 3}), turn), shape.positions.items[i]);
    }
    return summand_of(arena, &shape);
}

// Triangles between points of a 3 x 3 x 3 lattice: open, tangled, many to an edge, and full of ties.
static Summand tangle(Arena *arena, uint64_t seed) {
    Shape shape = {0};
    for (int i = 0; i < 27; i++) {
        const int layer = i / 9;
        ARRAY_PUSH(shape.positions, (Vec3){i % 3, i / 3 % 3, layer});
    }
    for (uint64_t i = 0; i < 3 * (4 + seed % 60); i++) {
        ARRAY_PUSH(shape.indices, (uint32_t)(27 * hash_noise(seed, i)));
    }
    return summand_of(arena, &shape);
}

static int compare_faces(const void *left, const void *right) {
    const MinkowskiFace *const a = left, *const b = right;
    const uint32_t keys[2][4] = {{a->kind, a->first, a->second, a->reversed},
                                 {b->kind, b->first, b->second, b->reversed}};
    return memcmp(keys[0], keys[1], sizeof keys[0]);
}

static void assert_agree(Summand first, Summand second) {
    Minkowski sums[2] = {accelerated(&first, &second), brute_force(&first, &second)};
    assert_true(sums[1].faces.count > 0);
    assert_int_equal(sums[0].faces.count, sums[1].faces.count);
    assert_int_equal(sums[0].triangle_count, sums[1].triangle_count);
    for (int i = 0; i < 2; i++) {
        qsort(sums[i].faces.items, sums[i].faces.count, sizeof(MinkowskiFace), compare_faces);
    }
    for (size_t i = 0; i < sums[0].faces.count; i++) {
        assert_int_equal(compare_faces(&sums[0].faces.items[i], &sums[1].faces.items[i]), 0);
    }
    minkowski_free(&sums[0]);
    minkowski_free(&sums[1]);
}

TEST(built_in_shapes_pair_as_by_brute_force) {
    static const char *const PLAIN[] = {"plane", "cube", "octahedron", "cone", "spiky-ball"};
    Arena arena = {0};
    for (size_t name = 0; SHAPE_NAMES[name]; name++) {
        const Summand shape = named(&arena, SHAPE_NAMES[name], 0);
        for (size_t i = 0; i < COUNT_OF(PLAIN); i++) {
            const Summand plain = named(&arena, PLAIN[i], (name + i) % 3 == 2 ? 0.7 : 0);
            assert_agree(i % 2 ? plain : shape, i % 2 ? shape : plain);
        }
    }
    assert_agree(named(&arena, "torus", 0), named(&arena, "torus", 0));
    arena_free(&arena);
}

TEST(tangles_pair_as_by_brute_force) {
    Arena arena = {0};
    for (uint64_t seed = 0; seed < 300; seed++) {
        assert_agree(tangle(&arena, seed), seed % 4 ? tangle(&arena, 1000 + 7 * seed) : named(&arena, "cube", 0));
        arena_reset(&arena);
    }
    arena_free(&arena);
}

TEST(the_size_is_predicted_and_the_tests_are_few) {
    Arena arena = {0};
    const Summand first = named(&arena, "handles", 0), second = named(&arena, "goblet", 0.7);
    Minkowski sum = accelerated(&first, &second);
    assert_near(minkowski_predict(&first, &second) / sum.triangle_count, 1, 0.15);
    assert_true(sum.tests < 5 * sum.triangle_count);
    minkowski_free(&sum);

    Error error;
    assert_false(minkowski_pair(&first, &second, 1000, &sum, &error));
    assert_string_equal(error.message, "the morph has more than 1000 triangles");
    assert_true(sum.triangle_count < 10000);
    minkowski_free(&sum);
    arena_free(&arena);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// The time includes preparing the summands, but not reading and welding them.
static void time_pairing(const char *method, const char *first_name, const char *second_name) {
    Arena arena = {0};
    const Polyhedron *const inputs[] = {named(&arena, first_name, 0).polyhedron,
                                        named(&arena, second_name, 0).polyhedron};
    const double start = seconds_now();
    const Summand first = summand_create(&arena, inputs[0]), second = summand_create(&arena, inputs[1]);
    Minkowski sum = (strcmp(method, "brute") == 0 ? brute_force : accelerated)(&first, &second);
    printf("%f %zu %zu\n", seconds_now() - start, sum.triangle_count, sum.tests);
    minkowski_free(&sum);
    arena_free(&arena);
}

int main(int count, char **arguments) {
    if (count == 4) {
        time_pairing(arguments[1], arguments[2], arguments[3]);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_shapes_pair_as_by_brute_force),
        cmocka_unit_test(tangles_pair_as_by_brute_force),
        cmocka_unit_test(the_size_is_predicted_and_the_tests_are_few),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
