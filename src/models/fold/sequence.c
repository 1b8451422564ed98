#include "models/fold/sequence.h"

#include "base/interrupt.h"
#include "models/fold/plan.h"

const Paper *sequence_paper(const Sequence *sequence, size_t count) {
    return count ? &sequence->steps.items[count - 1].result : &sequence->initial;
}

static Guide find_guide(const FoldStep *step, const FoldRequest *request, const Aim *aim) {
    const Paper *const start = &step->start;
    Guide guide = {.creases = request->action != FOLD_CURVE,
                   .mountain = request->action == FOLD_TUCK ? !request->outside : request->mountain,
                   .from = aim->pick,
                   .to = paper_place(&step->result, paper_face_at(&step->result, aim->sheet), aim->sheet)};
    double reach[2] = {INFINITY, -INFINITY};
    for (size_t corner = 0; corner < start->corners.count; corner++) {
        const PaperFace *const other = paper_neighbour(start, corner);
        if (other && other->part != paper_owner(start, corner)->part) {
            const Vec3 place = paper_start(start, corner)->place;
            const double along = vec3_dot(place, step->hinges[0].axis);
            guide.crease[0] = along < reach[0] ? place : guide.crease[0];
            guide.crease[1] = along > reach[1] ? place : guide.crease[1];
            reach[0] = MIN(reach[0], along);
            reach[1] = MAX(reach[1], along);
        }
    }
    return guide;
}

static bool plan_from_pick(FoldStep *step, const FoldRequest *request, Error *error) {
    Aim aim;
    if (!aim_find(&step->start, request, &aim, error)) {
        return false;
    }
    const bool planned = request->action == FOLD_BEND   ? plan_bend(step, request, &aim, error)
                         : request->action == FOLD_TUCK ? plan_tuck(step, request, &aim, error)
                                                        : plan_curve(step, request, &aim, error);
    if (planned) {
        step->guide = find_guide(step, request, &aim);
    }
    return planned;
}

static bool plan_flip(FoldStep *step, Vec3 axis, Error *error) {
    const Box bounds = paper_bounds(&step->start);
    const Vec3 centre = box_centre(bounds);
    const Vec3 arm = vec3_scale(vec3_mul(vec3_cross((Vec3){0, 0, 1}, axis), box_size(bounds)), 0.3);
    for (size_t i = 0; i < step->start.faces.count; i++) {
        step->start.faces.items[i].part = 1;
    }
    step->hinges[step->hinge_count++] = (Hinge){centre, axis, PI};
    step->guide = (Guide){.from = vec3_add(centre, arm), .to = vec3_sub(centre, arm)};
    return plan_turn(step, PAPER_NONE, error);
}

// Takes the motion of an earlier step, and puts the present faces where their ancestors were before it.
static bool plan_unfold(Sequence *sequence, FoldStep *step, Error *error) {
    if (sequence->standing.count == 0) {
        return error_input(error, "nothing moves: no earlier step is left to unfold");
    }
    const FoldStep *const undone = &sequence->steps.items[sequence->standing.items[--sequence->standing.count]];
    Paper paper = step->start;
    for (size_t i = 0; i < paper.faces.count; i++) {
        const PaperFace own = paper.faces.items[i];
        const PaperFace *const old = &undone->start.faces.items[paper_ancestor(&paper, i, undone->start.faces.count)];
        PaperFace *const face = &paper.faces.items[i];
        *face = *old;
        face->first = own.first;
        face->count = own.count;
        face->parent = own.parent;
        for (size_t corner = own.first; corner < own.first + own.count; corner++) {
            const size_t index = paper.corners.items[corner].vertex;
            PaperVertex *const vertex = &paper.vertices.items[index];
            vertex->place = index < undone->start.vertices.count ? undone->start.vertices.items[index].place
                                                                 : paper_place(&undone->start, old, vertex->sheet);
        }
    }
    paper_restack(&paper);
    paper_mark_vertices(&paper);
    *step = *undone;
    step->backward = true;
    step->start = paper;
    step->result = paper_copy(&paper);
    step->flexed = step->action == FOLD_TUCK ? flex_cut(&step->flex, &paper) : (Paper){0};
    step->guide = (Guide){.from = undone->guide.to, .to = undone->guide.from};
    return true;
}

bool sequence_add(Sequence *sequence, const FoldRequest *request, Error *error) {
    if (sequence->steps.count >= SEQUENCE_MOST_STEPS || sequence->face_total > SEQUENCE_MOST_FACES) {
        return error_input(error, "the sequence is past its limit of %d steps, or %d faces summed over them",
                           SEQUENCE_MOST_STEPS, SEQUENCE_MOST_FACES);
    }
    FoldStep step = {.action = request->action, .start = paper_copy(sequence_paper(sequence, sequence->steps.count))};
    step.start.step++;
    for (size_t i = 0; i < step.start.faces.count; i++) {
        step.start.faces.items[i].part = step.start.faces.items[i].half = 0;
    }
    const bool planned =
        interrupt_check(error) && (request->action == FOLD_UNFOLD ? plan_unfold(sequence, &step, error)
                                   : request->action == FOLD_FLIP ? plan_flip(&step, request->axis, error)
                                                                  : plan_from_pick(&step, request, error));
    if (!planned) {
        step_free(&step);
        return false;
    }
    if (!step.backward) {
        ARRAY_PUSH(sequence->standing, sequence->steps.count);
    }
    sequence->face_total += step.result.faces.count + step.flexed.faces.count;
    ARRAY_PUSH(sequence->steps, step);
    return true;
}

void sequence_free(Sequence *sequence) {
    for (size_t i = 0; i < sequence->steps.count; i++) {
        step_free(&sequence->steps.items[i]);
    }
    paper_free(&sequence->initial);
    free(sequence->steps.items);
    free(sequence->standing.items);
    *sequence = (Sequence){0};
}
