#include "check.h"

#include "base/hash.h"
#include "models/fold/sequence.h"
#include "objects/origami/sight.h"

static const double THICKNESS = 1e-3;

// Straight folds of a sheet, as many of eight as it allows.
static Sequence fold_at_random(uint64_t seed) {
    Sequence sequence = {.initial = paper_sheet((Vec2){1, 1})};
    for (uint64_t i = 0; i < 8; i++) {
        const FoldRequest request = {.pick = {hash_noise(seed, 5 * i), hash_noise(seed, 5 * i + 1)},
                                     .to = {hash_noise(seed, 5 * i + 2), hash_noise(seed, 5 * i + 3)},
                                     .mountain = hash_noise(seed, 5 * i + 4) < 0.3};
        sequence_add(&sequence, &request, &(Error){0});
    }
    return sequence;
}

// The face of flat paper that a ray to a point of z = 0 meets first, or PAPER_NONE. A ray that goes in through a fold
// meets none.
static size_t first_hit(const Paper *paper, Vec3 eye, Vec3 target, Vec3 *place) {
    size_t first = PAPER_NONE;
    double nearest = INFINITY;
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        const double level = face->offset * face->normal.z * THICKNESS, part = 1 - level / eye.z;
        const Vec3 point = vec3_lerp(eye, target, part);
        bool inside = part < nearest;
        for (size_t corner = face->first; corner < face->first + face->count; corner++) {
            const Vec3 from = paper_start(paper, corner)->place,
                       along = vec3_sub(paper_end(paper, corner)->place, from);
            inside = inside && vec3_dot(vec3_cross(along, vec3_sub(point, from)), face->normal) > 0;
        }
        if (inside) {
            first = i;
            nearest = part;
            *place = point;
        }
    }
    for (size_t corner = 0; corner < paper->corners.count && first != PAPER_NONE; corner++) {
        const PaperFace *const other = paper_neighbour(paper, corner), *const face = paper_owner(paper, corner);
        const Vec3 from = paper_start(paper, corner)->place, along = vec3_sub(paper_end(paper, corner)->place, from);
        const Vec3 wall = {along.y, -along.x, 0};
        const double part = vec3_dot(vec3_sub(from, eye), wall) / vec3_dot(vec3_sub(target, eye), wall);
        const Vec3 point = vec3_lerp(eye, target, part);
        const double share = vec3_dot(vec3_sub(point, from), along) / vec3_dot(along, along);
        if (other && part < nearest && share > 0 && share < 1 && point.z < face->offset * face->normal.z * THICKNESS &&
            point.z > other->offset * other->normal.z * THICKNESS) {
            return PAPER_NONE;
        }
    }
    return first;
}

static bool is_in_sight(const Sight *sight, size_t face, Vec3 place) {
    for (const SeenFace *seen = sight->faces; seen < sight->faces + sight->face_count; seen++) {
        for (size_t i = 0; i < seen->piece_count && seen->face == face; i++) {
            if (polygon_depth(&seen->pieces[i], plane_project(&sight->piles[seen->pile], place)) > -1e-5) {
                return true;
            }
        }
    }
    return false;
}

static void test_what_a_ray_meets_is_in_sight(void **state) {
    (void)state;
    size_t hits = 0, faces = 0, shown = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        Sequence sequence = fold_at_random(seed);
        Arena arena = {0};
        const Paper *const paper = sequence_paper(&sequence, sequence.steps.count);
        const Posture posture = posture_at_rest(&arena, paper);
        const Vec3 eye = {4 * hash_noise(seed, 100) - 2, 4 * hash_noise(seed, 101) - 2, seed % 2 ? 1.5 : -1.5};
        const Sight sight = sight_find(&arena, &posture, eye, THICKNESS, true);
        const Box bounds = paper_bounds(paper);
        for (uint64_t ray = 0; ray < 500; ray++) {
            const Vec3 share = {hash_noise(seed + 50, ray), hash_noise(seed + 90, ray), 0};
            Vec3 place = {0, 0, 0};
            const size_t face = first_hit(paper, eye, vec3_add(bounds.low, vec3_mul(box_size(bounds), share)), &place);
            assert_true(face == PAPER_NONE || is_in_sight(&sight, face, place));
            hits += face != PAPER_NONE;
        }
        faces += paper->faces.count;
        shown += sight.face_count;
        assert_int_equal(sight_find(&arena, &posture, eye, THICKNESS, false).face_count, paper->faces.count);
        arena_free(&arena);
        sequence_free(&sequence);
    }
    assert_true(hits > 3000);
    assert_true(3 * shown < 2 * faces);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_what_a_ray_meets_is_in_sight)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
