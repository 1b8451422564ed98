#include "models/fold/layers.h"
#include "models/fold/plan.h"
#include "models/fold/reach.h"
#include "models/fold/sweep.h"

// Puts the moved faces of each plane beyond any that they may land on, on the side that they arrive from. Turning over
// reverses their order by itself, since heights go along each face's own normal.
static void stack_arrivals(FoldStep *step) {
    const Paper *const start = &step->start;
    Paper *const result = &step->result;
    const Hinge *const hinge = &step->hinges[0];
    for (size_t plane = 0; plane < start->planes.count; plane++) {
        const PaperPlane *const stack = &start->planes.items[plane];
        double speed = 0;
        for (size_t rank = stack->first; rank < stack->end; rank++) {
            const PaperFace *const face = &start->faces.items[start->stack.items[rank]];
            const Vec3 velocity = vec3_cross(hinge->axis, vec3_sub(paper_centre(start, face), hinge->point));
            speed += face->part ? vec3_dot(velocity, stack->up) : 0;
        }
        const double shift = fabs(speed) > start->tolerance ? copysign(4 * PAPER_MOST_FACES, speed) : 0;
        for (size_t rank = stack->first; rank < stack->end; rank++) {
            const size_t index = start->stack.items[rank];
            const PaperFace *const face = &start->faces.items[index];
            result->faces.items[index].height -= face->part ? shift * paper_facing(start, face) : 0;
        }
    }
    paper_restack(result);
}

// Lets the moved faces in a plane settle on those that stayed there.
static void space_arrivals(FoldStep *step, const Polygon *outlines, const PaperPlane *plane) {
    Paper *const result = &step->result;
    const int direction = result->faces.items[result->stack.items[plane->first]].part ? -1 : 1;
    double floor = INFINITY;
    size_t moved = 0, nearest = 0;
    for (size_t rank = plane->first; rank < plane->end; rank++) {
        const PaperFace *const before = &step->start.faces.items[result->stack.items[rank]];
        if (before->part) {
            floor = fmin(floor, before->offset * vec3_dot(before->normal, plane->up) * direction);
            nearest = moved++ && direction > 0 ? nearest : rank;
        }
    }
    if (moved == 0 || moved == plane->end - plane->first) {
        return;
    }
    for (size_t rank = plane->first; rank < plane->end; rank++) {
        PaperFace *const face = &result->faces.items[result->stack.items[rank]];
        if (face->part) {
            layers_set_level(result, face, floor * direction);
        }
    }
    layers_space(result, outlines, nearest, direction);
}

bool plan_turn(FoldStep *step, size_t plane, Error *error) {
    if (!step_move(step, error) || (step->action != FOLD_FLIP && !sweep_check(step, plane, error))) {
        return false;
    }
    stack_arrivals(step);
    Arena arena = {0};
    const Polygon *const outlines = paper_outlines(&arena, &step->result);
    for (size_t i = 0; i < step->result.planes.count; i++) {
        space_arrivals(step, outlines, &step->result.planes.items[i]);
    }
    arena_free(&arena);
    step_finish(step);
    return true;
}

bool plan_bend(FoldStep *step, const FoldRequest *request, const Aim *aim, Error *error) {
    Paper *const paper = &step->start;
    if (!reach_choose(paper, request, aim, error) || !reach_crease(paper, aim, error)) {
        return false;
    }
    double outermost = -INFINITY;
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        outermost = face->chosen ? fmax(outermost, face->offset * vec3_dot(face->normal, aim->toward)) : outermost;
    }
    step->pivot = vec3_scale(aim->toward, outermost + 0.5);
    step->hinges[step->hinge_count++] = hinge_on(aim->crease, aim->toward, aim->angle);
    return plan_turn(step, aim->plane, error);
}
