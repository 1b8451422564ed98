
#include "objects/origami/fold_file.h"
#include "objects/origami/look.h"
#include "objects/origami/marks.h"

#include <string.h>

typedef struct Origami {
    Script script;
    Look look;
    Arena scratch;
} Origami;

static bool origami_create(Object *object, const Stage *stage, Error *error) {
    const OrigamiSettings *const settings = object->def->settings;
    Origami *const origami = object->state = NEW(Origami);
    object->followed = true;
    const Vec3 normal = quat_rotate(settings->placement.rotation, (Vec3){0, 0, 1});
    // Off the sheet's normal, so that a flap is seen to rise; from the front of a sheet that lies on a table.
    object->viewpoint = vec3_add(normal, normal.y > 0.7 ? (Vec3){0.15, 0, 0.7} : (Vec3){0.2, 0.25, 0});
    return script_plan(&origami->script, object->def, stage->inputs, error) &&
           look_load(&origami->look, settings, origami->script.sequence.initial.size, stage, error);
}

static void origami_destroy(void *state) {
    Origami *const origami = state;
    if (origami) {
        script_free(&origami->script);
        look_free(&origami->look);
        arena_free(&origami->scratch);
        free(origami);
    }
}

// Valid until the next call.
static Posture posture_at(const Object *object, Ticks time) {
    Origami *const origami = object->state;
    arena_reset(&origami->scratch);
    return script_posture(&origami->scratch, &origami->script, time);
}

static void origami_extent(const Object *object, const Stage *stage, Ticks time, Extent *extent) {
    (void)stage;
    const Posture posture = posture_at(object, time);
    const Pose pose = motion_pose(object->motion, time);
    for (size_t i = 0; i < posture.paper->vertices.count; i++) {
        extent_add(extent, pose_apply(pose, posture.places[i]));
    }
}

static bool origami_draw(Object *object, const Moment *moment, DrawList *list, Error *error) {
    (void)error;
    Origami *const origami = object->state;
    OrigamiSettings settings;
    scene_settings_at(object->def, moment->time, &settings);
    const Posture posture = posture_at(object, moment->time);
    const Pose pose = motion_pose(object->motion, moment->time);
    look_draw(&origami->look, &settings, &posture, pose, moment, list);
    if (settings.marks) {
        marks_draw(&origami->script, moment->time, pose, list);
    }
    return true;
}

// A face with a corner in the middle of a straight side is fanned from its centre, so that no triangle is flat.
static bool has_straight_corner(const Paper *paper, const PaperFace *face) {
    for (size_t corner = face->first; corner < face->first + face->count; corner++) {
        const Line side = line_through(paper_start(paper, corner)->sheet, paper_end(paper, corner)->sheet);
        if (line_distance(side, paper_end(paper, paper->corners.items[corner].next)->sheet) <= paper->tolerance) {
            return true;
        }
    }
    return false;
}

static bool origami_snapshot(Object *object, const Moment *moment, Snapshot *snapshot, Error *error) {
    (void)error;
    const Origami *const origami = object->state;
    const Posture posture = posture_at(object, moment->time);
    const Paper *const paper = posture.paper;
    const Pose pose = motion_pose(object->motion, moment->time);
    Vec3 *const positions = ARENA_NEW(&snapshot->arena, Vec3, paper->vertices.count + paper->faces.count);
    Vec2 *const uvs = ARENA_NEW(&snapshot->arena, Vec2, paper->vertices.count + paper->faces.count);
    Triangle *const triangles = ARENA_RAW(&snapshot->arena, Triangle, paper->corners.count);
    SnapshotPart part = {NULL, paper->vertices.count, 0, positions, uvs, triangles};
    for (size_t i = 0; i < paper->vertices.count; i++) {
        const Vec2 sheet = paper->vertices.items[i].sheet;
        positions[i] = pose_apply(pose, posture.places[i]);
        uvs[i] = (Vec2){sheet.x / paper->size.x, sheet.y / paper->size.y};
    }
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        const PaperCorner *const corners = &paper->corners.items[face->first];
        const bool centred = has_straight_corner(paper, face);
        const size_t hub = centred ? part.vertex_count++ : corners[0].vertex;
        for (size_t j = 0; j < face->count; j++) {
            const size_t from = corners[j].vertex, to = corners[(j + 1) % face->count].vertex;
            if (centred) {
                positions[hub] = vec3_add_scaled(positions[hub], positions[from], 1 / (double)face->count);
                uvs[hub] = vec2_add(uvs[hub], vec2_scale(uvs[from], 1 / (double)face->count));
            }
            if (from != hub && to != hub) {
                triangles[part.triangle_count++] = (Triangle){{(uint32_t)hub, (uint32_t)from, (uint32_t)to}};
            }
        }
    }
    const size_t done = script_done(&origami->script, moment->time);
    ARRAY_PUSH(snapshot->parts, part);
    ARRAY_PUSH(snapshot->figures, (SnapshotFigure){"steps", (double)done});
    ARRAY_PUSH(snapshot->figures, (SnapshotFigure){"faces", (double)script_paper(&origami->script, done)->faces.count});
    return true;
}

static bool origami_value(const Object *object, const char *name, Ticks time, double *value) {
    const Script *const script = &((const Origami *)object->state)->script;
    const size_t done = script_done(script, time);
    const bool step = strcmp(name, "step") == 0;
    *value = (double)(step ? MIN(done + 1, script->cues.count) : script_paper(script, done)->faces.count);
    return step || strcmp(name, "faces") == 0;
}

static bool origami_write(Object *object, const Moment *moment, FILE *stream, Error *error) {
    const Script *const script = &((const Origami *)object->state)->script;
    const size_t done = script_done(script, moment->time);
    const Paper **const states = NEW_ARRAY(const Paper *, done + 1);
    size_t count = 0;
    // A plain sheet is no step, but a file's folded state is worth a frame.
    for (size_t i = !((const OrigamiSettings *)object->def->settings)->file.text; i <= done; i++) {
        states[count++] = script_paper(script, i);
    }
    const bool written = fold_file_write(stream, script_paper(script, done), states, count, error);
    free(states);
    return written;
}

static const Verb *const VERBS[] = {&VERB_MOVE,  &VERB_FOLD, &VERB_CREASE, &VERB_TUCK,
                                    &VERB_CURVE, &VERB_FLIP, &VERB_UNFOLD, NULL};

const ObjectKind ORIGAMI_KIND = {
    .type = {"origami", "A sheet of paper that is folded, tucked and curved step by step.", &ORIGAMI_TABLE, VERBS},
    .create = origami_create,
    .destroy = origami_destroy,
    .extent = origami_extent,
    .draw = origami_draw,
    .snapshot = origami_snapshot,
    .value = origami_value,
    .extension = ".fold",
    .write = origami_write,
};
