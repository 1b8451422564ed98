// Reverse folds. The stack is parted at one gap, and the flap's upper and lower halves fold opposite ways: into the
// gap, or round the outside of the stack.
#include "base/interrupt.h"
#include "models/fold/layers.h"
#include "models/fold/plan.h"
#include "models/fold/reach.h"
#include "models/fold/sweep.h"

// Each try is a pass over pairs of edges. The likely gaps come first, so this bounds only the time of a refusal.
enum { MOST_TRIES = 96 };

// Between `rank` and the one below it.
typedef struct Gap {
    size_t rank;
    int spines, picked_spines, flat_joins; // Edges between moving faces that span it.
    size_t imbalance;                      // Between the moving faces above and below.
} Gap;

static int compare_gaps(const void *left, const void *right) {
    const Gap *const a = left, *const b = right;
    if ((a->picked_spines > 0) != (b->picked_spines > 0)) {
        return a->picked_spines > 0 ? -1 : 1;
    }
    if (a->imbalance != b->imbalance) {
        return a->imbalance < b->imbalance ? -1 : 1;
    }
    return (a->rank > b->rank) - (a->rank < b->rank);
}

// Notes at each rank how the counts of spanning edges change there.
static void count_joins(const Paper *paper, const Aim *aim, Gap *changes) {
    for (size_t corner = 0; corner < paper->corners.count; corner++) {
        const PaperFace *const face = paper_owner(paper, corner), *const other = paper_neighbour(paper, corner);
        if (!other || !face->part || !other->part) {
            continue;
        }
        const Vec2 nearest =
            segment_nearest(paper_start(paper, corner)->sheet, paper_end(paper, corner)->sheet, aim->sheet);
        const int change = face->rank < other->rank ? 1 : -1;
        Gap *const gap = &changes[face->rank + 1];
        if (vec3_dot(face->normal, other->normal) > 0) {
            gap->flat_joins += change;
        } else {
            gap->spines += change;
            gap->picked_spines += vec2_distance(nearest, aim->sheet) <= paper->tolerance ? change : 0;
        }
    }
}

// The gaps that part the flap along folded edges alone, the likeliest first. `gaps` has room for a face count + 1.
static size_t list_gaps(const Paper *paper, const Aim *aim, Gap *gaps) {
    count_joins(paper, aim, gaps);
    size_t moving = 0, below = 0, count = 0;
    for (size_t i = 0; i < paper->faces.count; i++) {
        moving += paper->faces.items[i].part != 0;
    }
    Gap sum = {0};
    for (size_t rank = 0; rank < paper->faces.count; rank++) {
        sum = (Gap){rank, sum.spines + gaps[rank].spines, sum.picked_spines + gaps[rank].picked_spines,
                    sum.flat_joins + gaps[rank].flat_joins, MAX(moving, 2 * below) - MIN(moving, 2 * below)};
        if (sum.spines > 0 && sum.flat_joins == 0) {
            gaps[count++] = sum;
        }
        below += paper->faces.items[paper->stack.items[rank]].part != 0;
    }
    qsort(gaps, count, sizeof *gaps, compare_gaps);
    return count;
}

// From the top, A1 A2 | B2 B1 becomes A1 A2 A2' A1' B1' B2' B2 B1 or, outside, A2' A1' A1 A2 B2 B1 B1' B2'.
static void stack_at(FoldStep *step, size_t plane, size_t gap, bool outside) {
    const double room = PAPER_MOST_FACES;
    const Vec3 up = step->start.planes.items[plane].up;
    for (size_t i = 0; i < step->start.faces.count; i++) {
        PaperFace *const before = &step->start.faces.items[i], *const after = &step->result.faces.items[i];
        if (before->plane == plane) {
            before->half = after->half = before->rank >= gap ? 1 : -1;
            const double from_gap = (double)before->rank - (double)gap;
            const double moved = before->half * (outside ? 8 * room : room) - from_gap;
            const double level = before->part ? moved : before->half * 3 * room + from_gap;
            after->height = vec3_dot(after->normal, up) > 0 ? level : -level;
        }
    }
    paper_restack(&step->result);
}

// The level midway between the faces of the spine nearest to the gap.
static double gap_level(const Paper *paper) {
    double level = 0, narrowest = INFINITY;
    for (size_t corner = 0; corner < paper->corners.count; corner++) {
        const PaperFace *const face = paper_owner(paper, corner), *const other = paper_neighbour(paper, corner);
        if (other && face->part && face->half > 0 && other->half < 0 &&
            (double)(face->rank - other->rank) < narrowest) {
            narrowest = (double)(face->rank - other->rank);
            level = (layers_level(paper, face) + layers_level(paper, other)) / 2;
        }
    }
    return level;
}

// Starts the moved faces at the gap, and lets each half push its layers outward from there.
static void space_halves(FoldStep *step, const Polygon *outlines, size_t plane, size_t landed) {
    Paper *const result = &step->result;
    const PaperPlane *const stack = &result->planes.items[landed];
    const double level = gap_level(&step->start);
    step->pivot = vec3_scale(step->start.planes.items[plane].up, level);
    const int sense = vec3_dot(step->start.planes.items[plane].up, stack->up) > 0 ? 1 : -1;
    size_t middle = stack->first;
    for (size_t rank = stack->first; rank < stack->end; rank++) {
        PaperFace *const face = &result->faces.items[result->stack.items[rank]];
        middle += face->half * sense < 0;
        if (face->part) {
            layers_set_level(result, face, (level + 0.5 * face->half) * sense);
        }
    }
    layers_space(result, outlines, middle - 1, -1);
    layers_space(result, outlines, middle, 1);
}

static bool find_gap(FoldStep *step, const FoldRequest *request, const Aim *aim, Arena *arena, Error *error) {
    const Paper *const start = &step->start;
    Gap *const gaps = ARENA_NEW(arena, Gap, start->faces.count + 1);
    const size_t count = list_gaps(start, aim, gaps);
    if (count == 0) {
        return error_input(error, "the paper would tear: a tuck needs a flap of two layers or more, joined by a folded "
                                  "edge that the crease meets");
    }
    paper_restack(&step->result);
    const Polygon *const outlines = paper_outlines(arena, &step->result);
    const size_t landed = step->result.faces.items[start->stack.items[start->planes.items[aim->plane].first]].plane;
    Vec2 where = {0, 0}, first_crossing = {0, 0};
    for (size_t i = 0; i < MIN(count, (size_t)MOST_TRIES); i++) {
        if (!interrupt_check(error)) {
            return false;
        }
        stack_at(step, aim->plane, gaps[i].rank, request->outside);
        if (!layers_cross(&step->result, outlines, landed, &where)) {
            space_halves(step, outlines, aim->plane, landed);
            return true;
        }
        first_crossing = i ? first_crossing : where;
    }
    return error_input(error, "the flap would pass through the paper near [%.4g, %.4g], wherever it is put; try %s",
                       first_crossing.x, first_crossing.y, request->outside ? "an inside tuck" : "\"outside\": true");
}

bool plan_tuck(FoldStep *step, const FoldRequest *request, const Aim *aim, Error *error) {
    Paper *const start = &step->start;
    if (!reach_choose(start, request, aim, error)) {
        return false;
    }
    for (size_t i = 0; i < start->faces.count; i++) {
        if (start->faces.items[i].part) {
            return reach_tear(paper_start(start, start->faces.items[i].first)->sheet, error);
        }
    }
    step->hinges[step->hinge_count++] = hinge_on(aim->crease, aim->toward, PI);
    Arena arena = {0};
    const bool planned = reach_crease(start, aim, error) && step_move(step, error) &&
                         sweep_check(step, aim->plane, error) && find_gap(step, request, aim, &arena, error);
    arena_free(&arena);
    if (planned) {
        step_finish(step);
        step->flex = flex_plan(start, aim, request->outside);
        step->flexed = flex_cut(&step->flex, start);
        flex_keep_clear(&step->flex, &step->flexed);
    }
    return planned;
}
