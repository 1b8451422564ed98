#include "models/fold/reach.h"

typedef struct Reach {
    const Paper *paper;
    const FoldRequest *request;
    const Aim *aim;
    Arena arena;
    Polygon *shapes; // The part of each face that would move with it.
    bool *taken;
    size_t *queue, count;
} Reach;

bool reach_tear(Vec2 where, Error *error) {
    return error_input(error, "the paper would tear near [%.4g, %.4g], where it is held by a face in another plane",
                       where.x, where.y);
}

static void take(Reach *reach, size_t face) {
    if (!reach->taken[face] && reach->shapes[face].count) {
        reach->taken[face] = true;
        reach->queue[reach->count++] = face;
    }
}

static bool take_joined(Reach *reach, const PaperFace *face, Error *error) {
    const Paper *const paper = reach->paper;
    const Aim *const aim = reach->aim;
    const HalfSpace above = {aim->crease.point, aim->toward};
    for (size_t corner = face->first; corner < face->first + face->count; corner++) {
        const PaperFace *const other = paper_neighbour(paper, corner);
        const PaperVertex *const a = paper_start(paper, corner), *const b = paper_end(paper, corner);
        const double from = half_space_distance(aim->crease, a->place), to = half_space_distance(aim->crease, b->place);
        const double off = fmax(fabs(half_space_distance(above, a->place)), fabs(half_space_distance(above, b->place)));
        const double moved = face->plane == aim->plane ? MAX(from, to) : fmax(off, fmax(fabs(from), fabs(to)));
        if (!other || moved <= paper->tolerance) {
            continue;
        }
        if ((face->plane == aim->plane) != (other->plane == aim->plane) && MIN(from, to) < -paper->tolerance) {
            return reach_tear(vec2_lerp(a->sheet, b->sheet, 0.5), error);
        }
        take(reach, (size_t)(other - paper->faces.items));
    }
    return true;
}

// Takes what overlaps a face on one side of it: 1 for above, -1 for below.
static void take_beside(Reach *reach, size_t index, int direction) {
    const Paper *const paper = reach->paper;
    const PaperFace *const face = &paper->faces.items[index];
    const PaperPlane *const plane = &paper->planes.items[face->plane];
    const size_t first = direction > 0 ? face->rank + 1 : plane->first, end = direction > 0 ? plane->end : face->rank;
    for (size_t rank = first; rank < end; rank++) {
        const size_t other = paper->stack.items[rank];
        if (!reach->taken[other] && polygon_overlaps(&reach->shapes[index], &reach->shapes[other], paper->tolerance)) {
            take(reach, other);
        }
    }
}

static void take_pushed(Reach *reach, size_t index) {
    const Paper *const paper = reach->paper;
    const Aim *const aim = reach->aim;
    const PaperFace *const face = &paper->faces.items[index];
    if (reach->request->action == FOLD_TUCK) {
        take_beside(reach, index, 1);
        take_beside(reach, index, -1);
        return;
    }
    const Vec3 arm = vec3_sub(paper_centre(paper, face), aim->crease.point);
    const Vec3 velocity = vec3_cross(vec3_cross(aim->crease.normal, aim->toward), arm);
    const double rising =
        vec3_dot(face->plane == aim->plane ? aim->toward : velocity, paper->planes.items[face->plane].up);
    if (fabs(rising) > paper->tolerance) {
        take_beside(reach, index, rising > 0 ? 1 : -1);
    }
}

// Whether moving parts lie both over and under some one place of a face.
static bool is_sandwiched(Reach *reach, size_t index, Arena *scratch) {
    const Paper *const paper = reach->paper;
    const PaperFace *const faces = paper->faces.items;
    const Polygon *const shape = &reach->shapes[index];
    const Polygon **const under = ARENA_RAW(scratch, const Polygon *, reach->count);
    size_t under_count = 0;
    const PaperPlane *const plane = &paper->planes.items[faces[index].plane];
    for (size_t rank = plane->first; rank < plane->end; rank++) {
        const size_t other = paper->stack.items[rank];
        if (!reach->taken[other] || (rank > faces[index].rank && !under_count) ||
            !polygon_overlaps(shape, &reach->shapes[other], paper->tolerance)) {
            continue;
        }
        if (rank < faces[index].rank) {
            under[under_count++] = &reach->shapes[other];
            continue;
        }
        const Polygon covered = polygon_common(scratch, shape, &reach->shapes[other], paper->tolerance);
        for (size_t i = 0; i < under_count; i++) {
            if (polygon_overlaps(&covered, under[i], paper->tolerance)) {
                return true;
            }
        }
    }
    return false;
}

static void take_sandwiched(Reach *reach) {
    const PaperPlane *const plane = &reach->paper->planes.items[reach->aim->plane];
    Arena scratch = {0};
    for (size_t rank = plane->first; rank < plane->end; rank++) {
        const size_t index = reach->paper->stack.items[rank];
        if (!reach->taken[index] && is_sandwiched(reach, index, &scratch)) {
            take(reach, index);
        }
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

// Joins are followed first: they are cheap, and leave few faces to test for overlap.
static bool spread(Reach *reach, Error *error) {
    const bool inside = reach->request->action == FOLD_TUCK && !reach->request->outside;
    for (size_t joined = 0, pushed = 0; pushed < reach->count;) {
        if (joined < reach->count) {
            if (!take_joined(reach, &reach->paper->faces.items[reach->queue[joined++]], error)) {
                return false;
            }
        } else if (inside) {
            pushed = reach->count;
            take_sandwiched(reach);
        } else {
            take_pushed(reach, reach->queue[pushed++]);
        }
    }
    return true;
}

// The faces at a point just inside the outermost picked face, from the side that the flap sets out to. `picked` is how
// many of them come before that face.
static size_t layers_at_pick(const Reach *reach, size_t *layers, size_t *picked) {
    const Paper *const paper = reach->paper;
    const PaperPlane *const plane = &paper->planes.items[reach->aim->plane];
    const size_t total = plane->end - plane->first;
    const bool from_top = vec3_dot(plane->up, reach->aim->toward) > 0;
    size_t outermost = 0, count = 0;
    for (size_t i = total; i-- > 0;) {
        layers[i] = paper->stack.items[from_top ? plane->end - 1 - i : plane->first + i];
        outermost = aim_holds(reach->aim, paper, &paper->faces.items[layers[i]]) ? layers[i] : outermost;
    }
    // Uneven weights keep the point off the face's lines of symmetry, where other layers tend to end.
    const Polygon *const shape = &reach->shapes[outermost];
    Vec2 inner = plane_project(plane, reach->aim->pick);
    for (size_t i = 0; i < shape->count; i++) {
        inner = vec2_lerp(inner, shape->points[i], 1e-3 / sqrt((double)i + 2));
    }
    for (size_t i = 0; i < total; i++) {
        *picked = layers[i] == outermost ? count : *picked;
        if (polygon_depth(&reach->shapes[layers[i]], inner) > 0) {
            layers[count++] = layers[i];
        }
    }
    return count;
}

static bool spread_from_layers(Reach *reach, size_t wanted, Error *error) {
    size_t *const layers = ARENA_NEW(&reach->arena, size_t, reach->paper->faces.count);
    size_t picked = 0, moved = 0;
    const size_t count = layers_at_pick(reach, layers, &picked);
    if (wanted > count) {
        return error_input(error, "layers is %zu, but the paper has only %zu at the pick", wanted, count);
    }
    if (picked >= wanted) {
        return error_input(error, "the flap would pass through the paper: pick is on layer %zu, and layers is %zu",
                           picked + 1, wanted);
    }
    for (size_t i = 0; i < wanted; i++) {
        take(reach, layers[i]);
    }
    if (!spread(reach, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        moved += reach->taken[layers[i]];
    }
    return moved == wanted ||
           error_input(error, "the paper would tear: layers is %zu, but %zu are joined at the pick", wanted, moved);
}

bool reach_choose(Paper *paper, const FoldRequest *request, const Aim *aim, Error *error) {
    Reach reach = {.paper = paper, .request = request, .aim = aim};
    reach.shapes = paper_outlines(&reach.arena, paper);
    reach.taken = ARENA_NEW(&reach.arena, bool, paper->faces.count);
    reach.queue = ARENA_RAW(&reach.arena, size_t, paper->faces.count);
    const Line crease = plane_line(&paper->planes.items[aim->plane], aim->crease);
    for (size_t i = 0; i < paper->faces.count; i++) {
        if (paper->faces.items[i].plane == aim->plane) {
            reach.shapes[i] = polygon_clip(&reach.arena, &reach.shapes[i], crease, paper->tolerance);
            if (request->layers == FOLD_ALL_LAYERS || aim_holds(aim, paper, &paper->faces.items[i])) {
                take(&reach, i);
            }
        }
    }
    const bool found =
        request->layers > 0 ? spread_from_layers(&reach, (size_t)request->layers, error) : spread(&reach, error);
    for (size_t i = 0; i < paper->faces.count; i++) {
        PaperFace *const face = &paper->faces.items[i];
        face->chosen = reach.taken[i] && face->plane == aim->plane;
        face->part = reach.taken[i] && !face->chosen;
    }
    arena_free(&reach.arena);
    return found;
}

bool reach_cut(Paper *paper, HalfSpace half, EdgeKind kind, Error *error) {
    paper_cut(paper, half, kind);
    for (size_t i = 0; i < paper->faces.count; i++) {
        PaperFace *const face = &paper->faces.items[i];
        face->chosen = face->chosen && half_space_distance(half, paper_centre(paper, face)) > 0;
        face->part += face->chosen;
    }
    return paper_check_size(paper, error);
}

bool reach_crease(Paper *paper, const Aim *aim, Error *error) {
    if (!reach_cut(paper, aim->crease, EDGE_CREASE, error)) {
        return false;
    }
    bool hinged = false;
    for (size_t i = 0; i < paper->corners.count; i++) {
        const PaperFace *const other = paper_neighbour(paper, i);
        if (other && other->part != paper_owner(paper, i)->part) {
            PaperCorner *const corner = &paper->corners.items[i];
            corner->kind = corner->kind == EDGE_SEAM ? EDGE_CREASE : corner->kind;
            hinged = true;
        }
    }
    paper_restack(paper);
    return hinged || error_input(error, "nothing is folded: the whole model is on the picked side of the crease");
}
