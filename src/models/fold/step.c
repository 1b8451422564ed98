#include "models/fold/step.h"

#include "models/fold/reach.h"

void step_poses(const FoldStep *step, double progress, Pose *poses) {
    poses[0] = POSE_IDENTITY;
    for (size_t i = 0; i < step->hinge_count; i++) {
        const Hinge *const hinge = &step->hinges[i];
        Pose *const pose = &poses[i + 1];
        *pose = POSE_IDENTITY;
        pose->rotation = quat_unit(quat_multiply(poses[i].rotation, quat_about(hinge->axis, hinge->angle * progress)));
        pose->position = vec3_sub(pose_apply(poses[i], hinge->point), quat_rotate(pose->rotation, hinge->point));
    }
}

bool step_move(FoldStep *step, Error *error) {
    Pose poses[STEP_MOST_HINGES + 1];
    step_poses(step, 1, poses);
    paper_mark_vertices(&step->start);
    step->result = paper_copy(&step->start);
    Paper *const result = &step->result;
    for (size_t i = 0; i < result->vertices.count; i++) {
        PaperVertex *const vertex = &result->vertices.items[i];
        vertex->place = pose_apply(poses[vertex->part], vertex->place);
    }
    for (size_t i = 0; i < result->faces.count; i++) {
        PaperFace *const face = &result->faces.items[i];
        if (face->part) {
            const Vec3 normal = vec3_unit(quat_rotate(poses[face->part].rotation, face->normal));
            face->inverted ^= vec3_dot(normal, face->normal) < -1 + 1e-9;
            face->offset += vec3_dot(step->pivot, vec3_sub(normal, face->normal));
            face->normal = normal;
            face->across = vec3_unit(quat_rotate(poses[face->part].rotation, face->across));
        }
    }
    for (size_t corner = 0; corner < result->corners.count; corner++) {
        const PaperVertex *const vertex = paper_start(&step->start, corner);
        const Vec3 wanted = pose_apply(poses[paper_owner(result, corner)->part], vertex->place);
        if (vec3_distance(wanted, paper_start(result, corner)->place) > 16 * result->tolerance) {
            return reach_tear(vertex->sheet, error);
        }
    }
    return true;
}

void step_finish(FoldStep *step) {
    for (size_t i = 0; i < step->start.faces.count; i++) {
        PaperFace *const before = &step->start.faces.items[i];
        const PaperFace *const after = &step->result.faces.items[i];
        before->rise = after->offset - before->offset - vec3_dot(step->pivot, vec3_sub(after->normal, before->normal));
    }
}

void step_free(FoldStep *step) {
    paper_free(&step->start);
    paper_free(&step->result);
    paper_free(&step->flexed);
}

Posture posture_at_rest(Arena *arena, const Paper *paper) {
    const Posture posture = {.paper = paper,
                             .places = ARENA_RAW(arena, Vec3, paper->vertices.count),
                             .normals = ARENA_RAW(arena, Vec3, paper->faces.count),
                             .offsets = ARENA_RAW(arena, double, paper->faces.count),
                             .fresh = 1};
    for (size_t i = 0; i < paper->vertices.count; i++) {
        posture.places[i] = paper->vertices.items[i].place;
    }
    for (size_t i = 0; i < paper->faces.count; i++) {
        posture.normals[i] = paper->faces.items[i].normal;
        posture.offsets[i] = paper->faces.items[i].offset;
    }
    return posture;
}

static void turn_parts(const FoldStep *step, double progress, Posture *posture) {
    const Paper *const paper = posture->paper;
    Pose poses[STEP_MOST_HINGES + 1];
    step_poses(step, progress, poses);
    for (size_t i = 0; i < paper->vertices.count; i++) {
        posture->places[i] = pose_apply(poses[paper->vertices.items[i].part], posture->places[i]);
    }
    for (size_t i = 0; i < paper->faces.count; i++) {
        posture->normals[i] = quat_rotate(poses[paper->faces.items[i].part].rotation, posture->normals[i]);
    }
}

static void flex_parts(const FoldStep *step, double progress, Posture *posture) {
    const Paper *const paper = posture->paper;
    flex_move(&step->flex, paper, progress, posture->places);
    double depth = 0;
    for (const PaperFace *face = paper->faces.items; face < paper->faces.items + paper->faces.count; face++) {
        depth = fmax(depth, face->half ? fabs(face->offset - vec3_dot(step->pivot, face->normal)) : 0);
    }
    const Vec3 clearance = vec3_scale(flex_clearance(&step->flex, progress), depth);
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        const PaperCorner *const corners = &paper->corners.items[face->first];
        const Vec3 anchor = posture->places[corners[0].vertex];
        Vec3 area = {0, 0, 0};
        for (size_t j = 2; j < face->count; j++) {
            area = vec3_add(area, vec3_cross(vec3_sub(posture->places[corners[j - 1].vertex], anchor),
                                             vec3_sub(posture->places[corners[j].vertex], anchor)));
        }
        posture->normals[i] = vec3_dot(area, area) > 0 ? vec3_unit(area) : face->normal;
        posture->offsets[i] += face->half ? vec3_dot(clearance, posture->normals[i]) : 0;
    }
}

// How much of its rise a face has made. Two layers that are in order at both ends stay in order in any one blend, so it
// is enough that the flap's changes while it is clear of the rest.
static double rise_share(const FoldStep *step, const PaperFace *face, Vec3 normal, double progress) {
    if (step->action != FOLD_TUCK) {
        return maths_smoothstep(progress);
    }
    if (step->flex.rigid) {
        return maths_smoothstep((progress - 0.3) / 0.4);
    }
    // The stack makes room first, and the flap follows as it turns over.
    return maths_smoothstep(face->part ? 0.5 - vec3_dot(normal, face->normal) : progress / 0.2);
}

Posture posture_in_step(Arena *arena, const FoldStep *step, double progress) {
    const double forward = step->backward ? 1 - progress : progress;
    const bool tuck = step->action == FOLD_TUCK;
    Posture posture = posture_at_rest(arena, tuck ? &step->flexed : &step->start);
    if (tuck) {
        flex_parts(step, forward, &posture);
    } else {
        turn_parts(step, forward, &posture);
    }
    for (size_t i = 0; i < posture.paper->faces.count; i++) {
        const PaperFace *const face = &posture.paper->faces.items[i];
        const double blend = rise_share(step, face, posture.normals[i], forward);
        posture.offsets[i] += face->rise * blend + vec3_dot(step->pivot, vec3_sub(posture.normals[i], face->normal));
    }
    posture.fresh = maths_smoothstep(4 * progress);
    return posture;
}
