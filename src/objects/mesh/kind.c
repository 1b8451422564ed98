// A rigid mesh, which can morph into others.
#include "objects/mesh/export.h"
#include "objects/mesh/painter.h"

typedef enum Role { ROLE_UNKNOWN, ROLE_SUBJECT, ROLE_FLOOR } Role;

typedef struct MeshState {
    Chain chain;
    Painter painter;
    Role role; // Found on first use, since it depends on the other objects.
} MeshState;

extern const ObjectKind MESH_KIND;

static const char *const COLORING_NAMES[] = {"material", "faces", NULL};
static const char *const UP_NAMES[] = {"y", "z", "auto", NULL};

static const Field MESH_FIELDS[] = {
    {FIELD(MeshSettings, shape, FIELD_PATH), .initial = "\"cube\"",
     .help = "An " SHAPE_FORMATS " file, or plane, cube, sphere, cylinder, cone, tetrahedron, octahedron, torus, "
             "goblet, spiky-ball, handles or blood-cell."},
    {FIELD(MeshSettings, fit, FIELD_BOOL), .initial = "true",
     .help = "Centres each of its shapes and scales the longest side to 1."},
    {FIELD(MeshSettings, up, FIELD_CHOICE), .choices = UP_NAMES, .initial = "\"y\"",
     .help = "The axis that is up in its files. `auto` takes Z for STL, as CAD programs do, and Y for the rest."},
    {FIELD(MeshSettings, size, FIELD_VEC2), .initial = "[1, 1]", .min = 1e-3, .max = 1e4,
     .help = "The width and height of a plane."},
    {FIELD(MeshSettings, crease, FIELD_NUMBER), .initial = "40", .min = 0, .max = 180,
     .help = "Edges sharper than this many degrees stay sharp, and the rest are shaded smooth. 0 shows every facet."},
    {FIELD(MeshSettings, material, FIELD_TABLE), .table = &MATERIAL_TABLE, .animated = true,
     .initial = "{\"color\": \"#e9a15b\", \"specular\": 0.35}",
     .help = "How it looks. A `color` or `texture` here replaces a file's own."},
    {FIELD(MeshSettings, coloring, FIELD_CHOICE), .choices = COLORING_NAMES, .initial = "\"material\"",
     .help = "With `faces`, a morph shows the first shape's faces green, the second's blue, and those that two edges "
             "make red."},
    {FIELD(MeshSettings, collide, FIELD_BOOL), .initial = "false", .help = "Cloth meets it."},
    {0},
};

static const FieldTable MESH_TABLE = {.size = sizeof(MeshSettings), .fields = MESH_FIELDS, .base = &PLACEMENT_TABLE};

static const Field MORPH_FIELDS[] = {
    {FIELD(MorphFields, shape, FIELD_PATH), .required = true, .help = "The mesh file or built-in shape to become."},
    {FIELD(MorphFields, color, FIELD_COLOR),
     .help = "A colour for that shape alone. By default it has its file's colours or the material's."},
    {0},
};

static const FieldTable MORPH_TABLE = {.size = sizeof(MorphFields), .fields = MORPH_FIELDS, .base = &MOVE_TABLE};

const Verb VERB_MORPH = {
    .name = "morph",
    .help = "Turns a mesh into another shape by their Minkowski sum, and moves it meanwhile.",
    .fields = &MORPH_TABLE,
    .seconds = 1,
    .ease = EASE_SMOOTH,
    .occupies = "shape",
    .moves = true,
};

static Vec3 facing_at(const Object *object, Ticks time) {
    return quat_rotate(motion_pose(object->motion, time).rotation, (Vec3){0, 0, 1});
}

// From its start to its end.
static bool is_level_plane(const Object *object) {
    const MeshState *const state = object->state;
    return object->kind == &MESH_KIND && state->chain.links.count == 1 && link_is(state->chain.links.items, "plane") &&
           fabs(facing_at(object, 0).y) > 0.999 && fabs(facing_at(object, INT64_MAX).y) > 0.999;
}

static Vec3 choose_viewpoint(const Object *object, const Stage *stage) {
    const Chain *const chain = &((const MeshState *)object->state)->chain;
    if (is_level_plane(object)) {
        return vec3_unit((Vec3){0, stage->object_count == 1, stage->object_count == 1});
    }
    if (chain->links.count == 1 && box_size(chain->links.items[0].solid->bounds).z == 0) {
        return facing_at(object, 0);
    }
    return vec3_unit((Vec3){0.4, 0.35, 1});
}

static bool check_size_is_used(const Chain *chain, const MeshSettings *settings, Error *error) {
    const Json *const size = json_get(settings->placement.source, "size");
    for (size_t i = 0; i < chain->links.count; i++) {
        if (link_is(&chain->links.items[i], "plane")) {
            return true;
        }
    }
    return !size || json_fail(size, error, "only a plane has a size; use \"scale\" for other shapes");
}

static bool create(Object *object, const Stage *stage, Error *error) {
    const MeshSettings *const settings = object->def->settings;
    MeshState *const state = object->state = NEW(MeshState);
    if (!chain_load(&state->chain, object->def, stage->inputs, error) ||
        !check_size_is_used(&state->chain, settings, error)) {
        return false;
    }
    if (settings->collide && state->chain.links.count > 1) {
        error_note("\"%s\" morphs, and cloth will meet it as whichever end of the morph is nearer", object->def->id);
    }
    object->viewpoint = choose_viewpoint(object, stage);
    return material_load(&settings->material, settings->size, stage, &state->painter.images, error);
}

static void destroy(void *opaque) {
    MeshState *const state = opaque;
    if (state) {
        chain_free(&state->chain);
        painter_free(&state->painter);
        free(state);
    }
}

// Round all the objects that cannot be floors, at the start.
static Box subjects_bounds(const Stage *stage) {
    Extent extent = {0};
    for (const Object *other = stage->objects; other < stage->objects + stage->object_count; other++) {
        if (!is_level_plane(other)) {
            other->kind->extent(other, stage, 0, &extent);
        }
    }
    const Box box = extent_bounds(&extent);
    free(extent.points.items);
    return box;
}

static bool is_floor(const Object *object, const Stage *stage) {
    const MeshSettings *const settings = object->def->settings;
    MeshState *const state = object->state;
    if (state->role == ROLE_UNKNOWN) {
        const Box subjects = is_level_plane(object) ? subjects_bounds(stage) : box_empty();
        const Vec3 own =
            box_size(pose_apply_box(motion_pose(object->motion, 0), state->chain.links.items[0].solid->bounds));
        const bool large = own.x * own.z >= 3 * box_size(subjects).x * box_size(subjects).z;
        state->role = !box_is_empty(subjects) && (large || settings->collide) ? ROLE_FLOOR : ROLE_SUBJECT;
    }
    return state->role == ROLE_FLOOR;
}

// A sum's farthest point in any direction is the sum of its summands' farthest points.
static void extent(const Object *object, const Stage *stage, Ticks time, Extent *extent) {
    const Phase phase = chain_phase(&((const MeshState *)object->state)->chain, time);
    const Pose pose = motion_pose(object->motion, time);
    for (size_t i = 0; i < SOLID_SUMMITS && !is_floor(object, stage); i++) {
        extent_add(extent,
                   pose_apply(pose, vec3_lerp(phase.from->solid->summits[i], phase.to->solid->summits[i], phase.t)));
    }
}

static bool draw_as_at(Object *object, Ticks time, const Moment *moment, bool ghost, DrawList *list, Error *error) {
    MeshState *const state = object->state;
    MeshSettings settings;
    scene_settings_at(object->def, time, &settings);
    const Sitting sitting = {
        .phase = chain_phase(&state->chain, time),
        .pose = motion_pose(object->motion, time),
        .material = settings.material,
        .floor = is_floor(object, moment->stage),
        .ghost = ghost,
        // Coloured slivers would flicker with one sample. It holds at rest too, so that no edge changes at the ends.
        .intricate = state->chain.coloring == COLORING_FACES && state->chain.links.count > 1,
    };
    return painter_draw(&state->painter, &state->chain, &sitting, moment, list, error);
}

static bool draw_ghosts(Object *object, const Moment *moment, DrawList *list, Error *error) {
    const MotionLeg *leg = NULL;
    for (size_t index = 0; (leg = motion_shown_leg(object->motion, index)); index++) {
        const int count = motion_leg_is_visible(leg, moment->time) ? leg->show->ghosts : 0;
        for (int i = 0; i < count; i++) {
            const Ticks time = motion_leg_time(leg, count > 1 ? i / (count - 1.0) : 0);
            if (!draw_as_at(object, time, moment, true, list, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool draw(Object *object, const Moment *moment, DrawList *list, Error *error) {
    chain_tidy(&((MeshState *)object->state)->chain);
    return draw_as_at(object, moment->time, moment, false, list, error) && draw_ghosts(object, moment, list, error);
}

static bool value(const Object *object, const char *name, Ticks time, double *value) {
    const Action *const morph = chain_link_at(&((const MeshState *)object->state)->chain, time)->action;
    *value = morph ? action_progress(morph, time) : 0;
    return strcmp(name, "t") == 0;
}

static bool snapshot(Object *object, const Moment *moment, Snapshot *snapshot, Error *error) {
    MeshState *const state = object->state;
    SnapshotFigure progress = {.name = "t"};
    value(object, progress.name, moment->time, &progress.value);
    ARRAY_PUSH(snapshot->figures, progress);
    return mesh_export(chain_phase(&state->chain, moment->time), motion_pose(object->motion, moment->time), snapshot,
                       error);
}

static bool collider(const Object *object, Ticks time, Collider *collider) {
    static const char *const NAMES[] = {[COLLIDER_PLANE] = "plane",
                                        [COLLIDER_SPHERE] = "sphere",
                                        [COLLIDER_BOX] = "cube",
                                        [COLLIDER_CYLINDER] = "cylinder"};
    const Phase phase = chain_phase(&((const MeshState *)object->state)->chain, time);
    const Link *const near = phase.t < 0.5 ? phase.from : phase.to;
    *collider = (Collider){object, COLLIDER_PLANE, vec3_scale(box_size(near->solid->bounds), 0.5), &near->solid->mesh};
    while (collider->shape < COLLIDER_MESH && !link_is(near, NAMES[collider->shape])) {
        collider->shape++;
    }
    return ((const MeshSettings *)object->def->settings)->collide;
}

const ObjectKind MESH_KIND = {
    .type = {"mesh", "A solid or a surface, built in or from a file.", &MESH_TABLE,
             (const Verb *const[]){&VERB_MOVE, &VERB_MORPH, NULL}},
    .create = create,
    .destroy = destroy,
    .extent = extent,
    .draw = draw,
    .snapshot = snapshot,
    .collider = collider,
    .value = value,
};
