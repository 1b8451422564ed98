#include "check.h"

#include "base/hash.h"
#include "models/fold/sequence.h"

#include <string.h>

#define TO(kind, px, py, tx, ty, ...)                                                                                  \
    { .action = FOLD_##kind, .pick = {px, py}, .to = {tx, ty}, __VA_ARGS__ }
#define ALONG(kind, px, py, ax, ay, bx, by, ...)                                                                       \
    { .action = FOLD_##kind, .pick = {px, py}, .by_line = true, .line = {{ax, ay}, {bx, by}}, __VA_ARGS__ }

#define A 0.353553390593
#define B 0.207106781187
#define C 0.382683432365

static const FoldRequest CRANE[] = {
    TO(BEND, 0, 1, 1, 0),
    TO(TUCK, 0, 0, 1, 0),
    TO(TUCK, 1, 1, 1, 0),
    TO(TUCK, 0, 0.5, A, 1 - A),
    TO(TUCK, 0.5, 1, A, 1 - A),
    TO(TUCK, 0.5, 0, 1 - A, A),
    TO(TUCK, 1, 0.5, 1 - A, A),
    ALONG(BEND, 0, 1, B, 0.5, 0.5, 1 - B),
    ALONG(BEND, 1, 0, 0.5, B, 1 - B, 0.5, .mountain = true),
    TO(BEND, B, 0.5, C, C),
    TO(BEND, 0.5, 1 - B, 1 - C, 1 - C),
    TO(BEND, 0.5, B, C, C, .mountain = true),
    TO(BEND, 1 - B, 0.5, 1 - C, 1 - C, .mountain = true),
    ALONG(TUCK, 0, 0, A, A, 0.261667858101, 0.391613624338),
    ALONG(TUCK, 1, 1, 1 - A, 1 - A, 0.608386375662, 0.738332141899),
    ALONG(TUCK, 1, 1, 0.885299025037, 0.885299025037, 0.885299025037, 0.905299025037),
    ALONG(BEND, 0, 1, 0.134380551032, 0.675576651179, 0.324423348821, 0.865619448968),
    ALONG(BEND, 1, 0, 0.675576651179, 0.134380551032, 0.865619448968, 0.324423348821, .mountain = true),
};

static void add(Sequence *sequence, FoldRequest request) {
    Error error = {0};
    if (!sequence_add(sequence, &request, &error)) {
        fail_msg("step %zu: %s", sequence->steps.count + 1, error.message);
    }
}

static Sequence fold(const FoldRequest *requests, size_t count) {
    Sequence sequence = {.initial = paper_sheet((Vec2){1, 1})};
    for (size_t i = 0; i < count; i++) {
        add(&sequence, requests[i]);
    }
    return sequence;
}

#define FOLD(...) fold((FoldRequest[]){__VA_ARGS__}, COUNT_OF(((FoldRequest[]){__VA_ARGS__})))

static const Paper *last(const Sequence *sequence) {
    return sequence_paper(sequence, sequence->steps.count);
}

static Vec3 place(const Paper *paper, double x, double y) {
    return paper_place(paper, paper_face_at(paper, (Vec2){x, y}), (Vec2){x, y});
}

static void assert_at(const Paper *paper, double x, double y, Vec3 expected) {
    assert_near(vec3_distance(place(paper, x, y), expected), 0, 1e-9);
}

static void assert_refused(Sequence sequence, FoldRequest request, const char *reason) {
    Error error = {0};
    assert_false(sequence_add(&sequence, &request, &error));
    if (!strstr(error.message, reason)) {
        fail_msg("\"%s\" lacks \"%s\"", error.message, reason);
    }
    sequence_free(&sequence);
}

// The sheet points from the top of the stack down, as faces.
static void assert_stacked(const Paper *paper, const Vec2 *points, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const PaperFace *const upper = paper_face_at(paper, points[i - 1]), *const lower =
                                                                                paper_face_at(paper, points[i]);
        assert_true(upper->offset * upper->normal.z >= lower->offset * lower->normal.z + 1 - 1e-9);
    }
}

static double worst_strain(const Posture *posture) {
    const Paper *const paper = posture->paper;
    double worst = 0;
    for (size_t i = 0; i < paper->corners.count; i++) {
        const PaperFace *const face = paper_owner(paper, i);
        for (size_t j = face->first; j < i; j++) {
            const double rest = vec2_distance(paper_start(paper, i)->sheet, paper_start(paper, j)->sheet);
            const double length = vec3_distance(posture->places[paper->corners.items[i].vertex],
                                                posture->places[paper->corners.items[j].vertex]);
            worst = fmax(worst, fabs(length - rest) / fmax(rest, 1e-3));
        }
    }
    return worst;
}

// How deeply the worst edge goes through a face, by brute force in space.
static double worst_piercing(const Posture *posture) {
    const Paper *const paper = posture->paper;
    const PaperCorner *const corners = paper->corners.items;
    const Vec3 *const places = posture->places;
    double worst = 0;
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        const HalfSpace plane = {places[corners[face->first].vertex], posture->normals[i]};
        for (size_t edge = 0; edge < paper->corners.count; edge++) {
            const Vec3 a = places[corners[edge].vertex], b = places[corners[corners[edge].next].vertex];
            const double from = half_space_distance(plane, a), to = half_space_distance(plane, b);
            double depth = fmin(from, -to);
            for (size_t j = face->first; j < face->first + face->count && depth > worst; j++) {
                const Vec3 start = places[corners[j].vertex], end = places[corners[corners[j].next].vertex];
                const HalfSpace side = {start, vec3_unit(vec3_cross(plane.normal, vec3_sub(end, start)))};
                depth = fmin(depth, half_space_distance(side, vec3_lerp(a, b, from / (from - to))));
            }
            worst = fmax(worst, depth);
        }
    }
    return worst;
}

static void assert_sound(const Paper *paper) {
    Arena arena = {0};
    const Polygon *const outlines = paper_outlines(&arena, paper);
    const Posture posture = posture_at_rest(&arena, paper);
    double area = 0, border = 0;
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        area += polygon_area(outlines[i].points, outlines[i].count);
        for (size_t rank = face->rank + 1; rank < paper->planes.items[face->plane].end; rank++) {
            const PaperFace *const other = &paper->faces.items[paper->stack.items[rank]];
            const Polygon common = polygon_common(&arena, &outlines[i], &outlines[paper->stack.items[rank]], 1e-9);
            const double apart = other->offset * paper_facing(paper, other) - face->offset * paper_facing(paper, face);
            assert_true(polygon_area(common.points, common.count) < 1e-8 || apart >= 1 - 1e-9);
        }
    }
    for (size_t i = 0; i < paper->corners.count; i++) {
        border +=
            paper_neighbour(paper, i) ? 0 : vec3_distance(paper_start(paper, i)->place, paper_end(paper, i)->place);
    }
    assert_near(area, 1, 1e-8);
    assert_near(border, 4, 1e-8);
    assert_near(worst_strain(&posture), 0, 1e-6);
    assert_near(worst_piercing(&posture), 0, 1e-6);
    arena_free(&arena);
}

TEST(crane_has_the_known_faces) {
    static const size_t FACES[] = {2, 4, 6, 8, 10, 12, 14, 15, 16, 21, 26, 31, 36, 44, 52, 60, 63, 66};
    Sequence crane = fold(CRANE, COUNT_OF(CRANE));
    for (size_t i = 0; i < COUNT_OF(FACES); i++) {
        assert_int_equal(sequence_paper(&crane, i + 1)->faces.count, FACES[i]);
        assert_sound(sequence_paper(&crane, i + 1));
    }
    const Paper *const bird_base = sequence_paper(&crane, 9);
    assert_near(vec3_distance(place(bird_base, 0, 1), place(bird_base, 0, 0)), 1, 1e-9);
    assert_near(vec3_distance(place(bird_base, B, 0.5), place(bird_base, 0.5, 1 - B)), sqrt(2) - 1, 1e-9);
    sequence_free(&crane);
}

static Vec2 rounded(Vec2 point) {
    return (Vec2){round(point.x * 1e4) / 1e4, round(point.y * 1e4) / 1e4};
}

TEST(four_decimals_give_the_exact_crane) {
    Sequence exact = fold(CRANE, COUNT_OF(CRANE)), typed = fold(NULL, 0);
    for (size_t i = 0; i < COUNT_OF(CRANE); i++) {
        FoldRequest request = CRANE[i];
        request.pick = rounded(request.pick);
        request.to = rounded(request.to);
        request.line[0] = rounded(request.line[0]);
        request.line[1] = rounded(request.line[1]);
        add(&typed, request);
        const Paper *const a = sequence_paper(&exact, i + 1), *const b = last(&typed);
        assert_int_equal(a->vertices.count, b->vertices.count);
        for (size_t j = 0; j < a->vertices.count; j++) {
            // Nothing in the model fixes how long the head is.
            assert_near(vec3_distance(a->vertices.items[j].place, b->vertices.items[j].place), 0, i < 15 ? 1e-9 : 1e-4);
        }
    }
    sequence_free(&exact);
    sequence_free(&typed);
}

TEST(each_correction_gives_an_exact_crease) {
    Sequence vertices = FOLD(TO(BEND, 0.00005, -0.00004, 0.99996, 1.00003));
    assert_at(last(&vertices), 0, 0, (Vec3){0.5, 0.5, 0});
    // The bottom edge is laid along a crease that is at no special angle.
    Sequence edges = FOLD(ALONG(BEND, 0, 1, 0, 0, 1, 0.7), TO(BEND, 1, 0, 0.8192, 0.5735));
    assert_at(last(&edges), 1, 0, (Vec3){1 / sqrt(1.49) - 0.5, 0.7 / sqrt(1.49) - 0.5, 0});
    Sequence through = FOLD(ALONG(BEND, 0, 1, 0.3333, 0.3334, 0.6667, 0.6666));
    assert_int_equal(last(&through)->vertices.count, 4);
    Sequence angles = FOLD(ALONG(BEND, 0, 1, 0, 0, 1, 0.5774, .angle = maths_radians(89.99)));
    assert_at(last(&angles), 0, 1, (Vec3){sqrt(3) / 4 - 0.5, -0.25, sqrt(3) / 2});
    sequence_free(&vertices);
    sequence_free(&edges);
    sequence_free(&through);
    sequence_free(&angles);
}

TEST(tucks_are_continuous_and_never_pass_through_paper) {
    Sequence crane = fold(CRANE, COUNT_OF(CRANE));
    add(&crane, (FoldRequest)ALONG(TUCK, 0, 0, 0.1, 0.1, 0.1, 0.12, .outside = true));
    Arena arena = {0};
    for (size_t i = 0; i < crane.steps.count; i++) {
        const FoldStep *const step = &crane.steps.items[i];
        Posture before = posture_in_step(&arena, step, 0);
        double strain = 0;
        for (int instant = 1; instant <= 60; instant++) {
            const Posture now = posture_in_step(&arena, step, instant / 60.0);
            for (size_t j = 0; j < now.paper->vertices.count; j++) {
                assert_true(vec3_distance(now.places[j], before.places[j]) < 0.12);
            }
            assert_near(instant % 4 ? 0 : worst_piercing(&now), 0, 1e-7);
            strain = fmax(strain, worst_strain(&now));
            before = now;
        }
        assert_true(strain < 1e-9 || (step->action == FOLD_TUCK && i != 1));
        for (size_t j = 0; j < step->result.vertices.count; j++) {
            assert_near(vec3_distance(before.places[j], step->result.vertices.items[j].place), 0, 1e-9);
        }
    }
    arena_free(&arena);
    sequence_free(&crane);
}

TEST(reverse_folds_stack_inside_and_outside) {
    Sequence inside = FOLD(TO(BEND, 0, 1, 0, 0), ALONG(TUCK, 1, 0.5, 0.5, 0.5, 0.7, 0));
    assert_stacked(last(&inside), (Vec2[]){{0.1, 0.9}, {0.9, 0.9}, {0.9, 0.1}, {0.1, 0.1}}, 4);
    Sequence outside = FOLD(TO(BEND, 0, 1, 0, 0), ALONG(TUCK, 1, 0.5, 0.7, 0.5, 0.5, 0, .outside = true));
    assert_stacked(last(&outside), (Vec2[]){{0.9, 0.9}, {0.1, 0.9}, {0.1, 0.1}, {0.9, 0.1}}, 4);
    sequence_free(&inside);
    sequence_free(&outside);
}

TEST(layers_can_be_chosen) {
    // The corner is the end of both layers, which are not joined there.
    const FoldRequest half = TO(BEND, 0, 1, 0, 0);
    Sequence one = FOLD(half, TO(BEND, 0, 1, 0.2, 0.8)), two = FOLD(half, TO(BEND, 0, 1, 0.2, 0.8, .layers = 2));
    Sequence all = FOLD(half, TO(BEND, 0, 1, 0.2, 0.8, .layers = FOLD_ALL_LAYERS));
    assert_at(last(&one), 0, 0, (Vec3){-0.5, -0.5, 0});
    assert_at(last(&two), 0, 0, (Vec3){-0.3, -0.3, 0});
    assert_at(last(&all), 0, 0, (Vec3){-0.3, -0.3, 0});
    assert_refused(FOLD(half), (FoldRequest)TO(BEND, 0, 0, 0.2, 0.2, .layers = 1), "pass through");
    assert_refused(FOLD(half), (FoldRequest)TO(BEND, 0, 1, 1, 1, .layers = 1), "tear");
    assert_refused(FOLD(half), (FoldRequest)TO(BEND, 0, 1, 1, 1, .layers = 3), "only 2");
    sequence_free(&one);
    sequence_free(&two);
    sequence_free(&all);
}

TEST(folding_goes_on_after_a_bend) {
    Sequence sequence = FOLD(TO(BEND, 1, 0, 0, 0, .angle = PI / 2), ALONG(BEND, 1, 0, 0.8, 0, 0.8, 1));
    assert_at(last(&sequence), 1, 0, (Vec3){0, -0.5, 0.1});
    assert_true(paper_fold_angle(last(&sequence), paper_face_at(last(&sequence), (Vec2){0.9, 0.5})->first + 3) > 3);
    add(&sequence, (FoldRequest)ALONG(BEND, 0.7, 0, 0.5, 0, 0.5, 1, .angle = PI / 2));
    assert_int_equal(last(&sequence)->planes.count, 1);
    assert_stacked(last(&sequence), (Vec2[]){{0.6, 0.5}, {0.9, 0.5}, {0.3, 0.5}}, 3);
    sequence_free(&sequence);
    // With a target in another plane, the angle is the one that gets there.
    sequence = FOLD(ALONG(BEND, 0, 0, 0.2, 0, 0.2, 1, .angle = PI / 2), TO(BEND, 1, 0, 0, 0));
    assert_at(last(&sequence), 1, 0, (Vec3){-0.3, -0.5, 0.2});
    sequence_free(&sequence);
}

TEST(unfolding_keeps_creases_and_flipping_keeps_layers) {
    Sequence sequence = fold(CRANE, COUNT_OF(CRANE));
    add(&sequence, (FoldRequest){.action = FOLD_FLIP, .axis = {0, 1, 0}});
    assert_sound(last(&sequence));
    assert_stacked(last(&sequence), (Vec2[]){{0.9, 0.1}, {0.1, 0.9}}, 2);
    for (size_t i = 0; i <= COUNT_OF(CRANE); i++) {
        add(&sequence, (FoldRequest){.action = FOLD_UNFOLD});
        assert_sound(last(&sequence));
    }
    assert_int_equal(last(&sequence)->faces.count, 66);
    assert_at(last(&sequence), 0.9, 0.2, (Vec3){0.4, -0.3, 0});
    assert_refused(sequence, (FoldRequest){.action = FOLD_UNFOLD}, "nothing moves");
}

TEST(a_curve_is_a_circular_arc_that_meets_the_floor) {
    const double turn = 2.5, radius = 0.15, pull = radius * (turn - sin(turn)), lift = radius * (1 - cos(turn));
    Sequence sequence = FOLD(TO(CURVE, 1, 0.5, 1 - pull, 0.5, .lift = lift));
    assert_at(last(&sequence), 1, 0.5, (Vec3){0.5 - pull, 0, lift});
    for (size_t i = 0; i < last(&sequence)->vertices.count; i++) {
        const PaperVertex vertex = last(&sequence)->vertices.items[i];
        const double angle = fmax(vertex.sheet.x - (1 - radius * turn), 0) / radius;
        assert_near(vertex.place.z, radius * (1 - cos(angle)), 2e-4);
    }
    for (size_t i = 0; i < last(&sequence)->corners.count; i++) {
        assert_true(fabs(paper_fold_angle(last(&sequence), i)) < maths_radians(4.01));
    }
    assert_sound(last(&sequence));
    sequence_free(&sequence);
}

TEST(a_short_flap_leaves_the_floor_at_an_angle) {
    Sequence sequence = FOLD(TO(BEND, 1, 0, 0.4, 0), TO(CURVE, 1, 0.5, 0.85, 0.5, .lift = 0.25));
    assert_at(last(&sequence), 1, 0.5, (Vec3){0.05, 0, 0.25});
    assert_at(last(&sequence), 0.69, 0.5, (Vec3){0.19, 0, 0});
    assert_true(place(last(&sequence), 0.71, 0.5).z > 0.002);
    sequence_free(&sequence);
}

TEST(a_cone_keeps_its_rulings_straight) {
    Sequence sequence = FOLD(TO(CURVE, 1, 0, 0.8, 0.2, .lift = 0.25, .conical = true, .apex = {0, 0}));
    const double reach = sqrt(1 - 0.25 * 0.25) / hypot(0.8, 0.2);
    assert_at(last(&sequence), 1, 0, (Vec3){0.8 * reach - 0.5, 0.2 * reach - 0.5, 0.25});
    assert_at(last(&sequence), 0.5, 0, (Vec3){0.4 * reach - 0.5, 0.1 * reach - 0.5, 0.125});
    assert_at(last(&sequence), 0, 1, (Vec3){-0.5, 0.5, 0});
    assert_sound(last(&sequence));
    sequence_free(&sequence);
}

TEST(impossible_steps_are_refused) {
    const FoldRequest wall = ALONG(BEND, 0, 0, 0.3, 0, 0.3, 1, .angle = PI / 2);
    assert_refused(fold(NULL, 0), (FoldRequest)TO(BEND, 1.01, 0, 0, 0), "off the sheet");
    assert_refused(fold(NULL, 0), (FoldRequest)TO(BEND, 1, 0, 1, 0), "nothing moves");
    assert_refused(fold(NULL, 0), (FoldRequest)ALONG(BEND, 0.5, 0.5, 0, 0, 1, 1), "on the crease");
    assert_refused(fold(NULL, 0), (FoldRequest)ALONG(BEND, 0.5, 0.5, 0, 0, 1, 0), "whole model");
    assert_refused(fold(NULL, 0), (FoldRequest)TO(TUCK, 1, 0, 0, 0), "two layers");
    assert_refused(fold(NULL, 0), (FoldRequest)TO(CURVE, 1, 0, 0.9, 0, .lift = 0.9), "too short");
    assert_refused(fold(NULL, 0), (FoldRequest)TO(CURVE, 0.7, 0.5, 0.4, 0.5, .lift = 0.02), "pass through");
    assert_refused(FOLD(wall), (FoldRequest)TO(BEND, 1, 0, 1, 1), "tear");
    assert_refused(FOLD(wall), (FoldRequest)ALONG(BEND, 1, 0, 0.5, 0, 0.5, 1), "pass through");
    assert_refused(FOLD(TO(BEND, 0, 1, 0, 0)), (FoldRequest)ALONG(TUCK, 1, 0.5, 0.7, 0.5, 0.5, 0), "pass through");
    // A wall that stands on the very line of the crease is passed in one instant.
    assert_refused(FOLD(TO(BEND, 0, 1, 0, 0), ALONG(BEND, 0, 1, 0, 0.8, 1, 0.8, .angle = PI / 2)),
                   (FoldRequest)ALONG(BEND, 0, 0, 0, 0.2, 1, 0.2), "pass through");
}

TEST(twelve_halvings_make_one_pile) {
    Sequence sequence = fold(NULL, 0);
    for (int i = 0; i < 6; i++) {
        const double side = ldexp(1, -i);
        add(&sequence, (FoldRequest)TO(BEND, side, 0, 0, 0));
        add(&sequence, (FoldRequest)TO(BEND, 0, side, 0, 0));
    }
    const Paper *const paper = last(&sequence);
    assert_int_equal(paper->faces.count, 4096);
    assert_near(vec3_length(box_size(paper_bounds(paper))), sqrt(2) / 64, 1e-12);
    for (size_t i = 0; i < paper->faces.count; i++) {
        assert_near(paper->faces.items[i].offset * paper->faces.items[i].normal.z, paper->faces.items[i].rank, 1e-6);
    }
    sequence_free(&sequence);
}

static Vec2 random_point(const Paper *paper, uint64_t seed, uint64_t *draws) {
    const double kind = hash_noise(seed, (*draws)++), x = hash_noise(seed, (*draws)++),
                 y = hash_noise(seed, (*draws)++);
    return kind < 0.6 ? paper->vertices.items[(size_t)(x * (double)paper->vertices.count)].sheet : (Vec2){x, y};
}

TEST(random_sequences_stay_sound) {
    size_t made[FOLD_UNFOLD + 1] = {0};
    for (uint64_t seed = 0; seed < 150; seed++) {
        Sequence sequence = fold(NULL, 0);
        uint64_t draws = 0;
        for (int tries = 0; tries < 14 && last(&sequence)->faces.count < 60; tries++) {
            const double kind = hash_noise(seed, draws++), style = hash_noise(seed, draws++);
            FoldRequest request = {.action = kind < 0.45   ? FOLD_BEND
                                             : kind < 0.85 ? FOLD_TUCK
                                             : kind < 0.9  ? FOLD_CURVE
                                             : kind < 0.95 ? FOLD_FLIP
                                                           : FOLD_UNFOLD,
                                   .mountain = style < 0.4,
                                   .outside = style < 0.4,
                                   .angle = kind < 0.08   ? PI / 2
                                            : kind < 0.12 ? 3 * style + 0.1
                                                          : 0,
                                   .lift = 0.2 * style + 0.01,
                                   .axis = {0, 1, 0}};
            request.pick = random_point(last(&sequence), seed, &draws);
            request.to = random_point(last(&sequence), seed, &draws);
            Error error = {0};
            if (sequence_add(&sequence, &request, &error)) {
                made[request.action]++;
                assert_sound(last(&sequence));
            }
        }
        sequence_free(&sequence);
    }
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        assert_true(made[i] >= 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crane_has_the_known_faces),
        cmocka_unit_test(four_decimals_give_the_exact_crane),
        cmocka_unit_test(each_correction_gives_an_exact_crease),
        cmocka_unit_test(tucks_are_continuous_and_never_pass_through_paper),
        cmocka_unit_test(reverse_folds_stack_inside_and_outside),
        cmocka_unit_test(layers_can_be_chosen),
        cmocka_unit_test(folding_goes_on_after_a_bend),
        cmocka_unit_test(unfolding_keeps_creases_and_flipping_keeps_layers),
        cmocka_unit_test(a_curve_is_a_circular_arc_that_meets_the_floor),
        cmocka_unit_test(a_short_flap_leaves_the_floor_at_an_angle),
        cmocka_unit_test(a_cone_keeps_its_rulings_straight),
        cmocka_unit_test(impossible_steps_are_refused),
        cmocka_unit_test(twelve_halvings_make_one_pile),
        cmocka_unit_test(random_sequences_stay_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
