#include "models/fold/sweep.h"

#include "base/interrupt.h"

// A prime, so that no instant but the last falls on a round angle, where faces lie flat on others.
enum { INSTANTS = 29 };

typedef struct Range {
    double low, high;
} Range;

typedef struct Sweep {
    const FoldStep *step;
    const Paper *paper;
    const Polygon *outlines;
    double earlier, now;
    Posture before, after;
    Arena scratch;
} Sweep;

static Range heights(const Posture *posture, const PaperFace *face, const PaperPlane *plane) {
    Range range = {INFINITY, -INFINITY};
    for (size_t i = face->first; i < face->first + face->count; i++) {
        const double height = plane_height(plane, posture->places[posture->paper->corners.items[i].vertex]);
        range = (Range){MIN(range.low, height), MAX(range.high, height)};
    }
    return range;
}

// The segment in which a face crosses the plane, as a polygon of two points.
static Polygon section(Sweep *sweep, const PaperFace *face, const PaperPlane *plane) {
    const PaperCorner *const corners = sweep->paper->corners.items;
    Vec2 *const ends = ARENA_NEW(&sweep->scratch, Vec2, 2);
    for (size_t i = face->first; i < face->first + face->count; i++) {
        const Vec3 a = sweep->after.places[corners[i].vertex], b = sweep->after.places[corners[corners[i].next].vertex];
        const double from = plane_height(plane, a), to = plane_height(plane, b);
        if ((from > 0) != (to > 0)) {
            ends[from > 0] = plane_project(plane, vec3_lerp(a, b, from / (from - to)));
        }
    }
    return polygon_of(ends, vec2_distance(ends[0], ends[1]) > sweep->paper->tolerance ? 2 : 0);
}

// The outline of a face at the instant when its middle goes through the plane.
static Polygon passage(Sweep *sweep, const PaperFace *face, const PaperPlane *plane, bool falling) {
    const Vec3 centre = paper_centre(sweep->paper, face);
    Pose poses[STEP_MOST_HINGES + 1];
    double low = sweep->earlier, high = sweep->now;
    for (int i = 0; i < 20; i++) {
        const double middle = (low + high) / 2;
        step_poses(sweep->step, middle, poses);
        *((plane_height(plane, pose_apply(poses[face->part], centre)) > 0) == falling ? &low : &high) = middle;
    }
    Vec2 *const points = ARENA_RAW(&sweep->scratch, Vec2, face->count);
    for (size_t i = 0; i < face->count; i++) {
        const Vec3 place = paper_start(sweep->paper, face->first + i)->place;
        points[i] = plane_project(plane, pose_apply(poses[face->part], place));
    }
    return polygon_of(points, face->count);
}

// The face of the plane that stays and that a moving one has run into, or NULL.
static const PaperFace *obstacle(Sweep *sweep, const PaperFace *face, const PaperPlane *plane) {
    const Paper *const paper = sweep->paper;
    const double margin = 100 * paper->tolerance;
    const Range now = heights(&sweep->after, face, plane), was = heights(&sweep->before, face, plane);
    const bool fell = was.low >= -margin && was.high > margin && now.low < -margin;
    const bool rose = was.high <= margin && was.low < -margin && now.high > margin;
    const bool across = now.low < -margin && now.high > margin;
    if (!across && !fell && !rose) {
        return NULL;
    }
    arena_reset(&sweep->scratch);
    const Polygon trace = across ? section(sweep, face, plane) : passage(sweep, face, plane, fell);
    for (size_t rank = plane->first; rank < plane->end; rank++) {
        const size_t other = paper->stack.items[rank];
        if (!paper->faces.items[other].part && polygon_overlaps(&sweep->outlines[other], &trace, margin)) {
            return &paper->faces.items[other];
        }
    }
    return NULL;
}

static bool check_instant(Sweep *sweep, size_t picked_plane, Error *error) {
    const Paper *const paper = sweep->paper;
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        for (size_t plane = 0; face->part && plane < paper->planes.count; plane++) {
            // A flap that turns about one line of its own plane cannot cross that plane.
            const bool safe = plane == picked_plane && face->plane == plane && sweep->step->hinge_count == 1;
            const PaperFace *const hit = safe ? NULL : obstacle(sweep, face, &paper->planes.items[plane]);
            if (hit) {
                const Vec2 corner = paper_start(paper, hit->first)->sheet;
                return error_input(error,
                                   "the flap would pass through the paper, at a face with a corner at [%.4g, %.4g]",
                                   corner.x, corner.y);
            }
        }
    }
    return interrupt_check(error);
}

bool sweep_check(const FoldStep *step, size_t plane, Error *error) {
    if (step->start.planes.count == 1 && step->hinge_count == 1) {
        return true;
    }
    Arena arena = {0}, turns[2] = {{0}, {0}};
    Sweep sweep = {.step = step, .paper = &step->start, .outlines = paper_outlines(&arena, &step->start)};
    bool clear = true;
    if (step->action == FOLD_TUCK) {
        sweep.before = sweep.after = posture_at_rest(&arena, &step->result);
        clear = check_instant(&sweep, PAPER_NONE, error);
    } else {
        sweep.after = posture_at_rest(&arena, &step->start);
        for (int instant = 1; instant <= INSTANTS && clear; instant++) {
            arena_reset(&turns[instant % 2]);
            sweep.earlier = sweep.now;
            sweep.now = (double)instant / INSTANTS;
            sweep.before = sweep.after;
            sweep.after = posture_in_step(&turns[instant % 2], step, sweep.now);
            clear = check_instant(&sweep, plane, error);
        }
    }
    arena_free(&arena);
    arena_free(&turns[0]);
    arena_free(&turns[1]);
    arena_free(&sweep.scratch);
    return clear;
}
