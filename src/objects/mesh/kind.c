// A rigid mesh: a built-in shape.
#include "objects/material.h"
#include "objects/mesh/solid.h"

#include <string.h>

typedef struct MeshSettings {
    Placement placement;
    Path shape;
    bool fit;
    Vec2 size;
    double crease;
    Material material;
    bool collide;
} MeshSettings;

typedef enum Role { ROLE_UNKNOWN, ROLE_SUBJECT, ROLE_FLOOR } Role;

typedef struct MeshState {
    Solid *solid;
    MaterialImages images;
    Role role;
} MeshState;

extern const ObjectKind MESH_KIND;

static const Field MESH_FIELDS[] = {
    {FIELD(MeshSettings, shape, FIELD_PATH), .initial = "\"cube\"", .help = "A built-in shape's name."},
    {FIELD(MeshSettings, fit, FIELD_BOOL), .initial = "true",
     .help = "Centres each of its shapes and scales the longest side to 1."},
    {FIELD(MeshSettings, size, FIELD_VEC2), .initial = "[1, 1]", .min = 1e-3, .max = 1e4,
     .help = "The width and height of a plane."},
    {FIELD(MeshSettings, crease, FIELD_NUMBER), .initial = "40", .min = 0, .max = 180,
     .help = "Edges sharper than this many degrees stay sharp, and the rest are shaded smooth. 0 shows every facet."},
    {FIELD(MeshSettings, material, FIELD_TABLE), .table = &MATERIAL_TABLE, .animated = true,
     .initial = "{\"color\": \"#e9a15b\", \"specular\": 0.35}", .help = "How it looks."},
    {FIELD(MeshSettings, collide, FIELD_BOOL), .initial = "false", .help = "Cloth meets it."},
    {0},
};

static const FieldTable MESH_TABLE = {.size = sizeof(MeshSettings), .fields = MESH_FIELDS, .base = &PLACEMENT_TABLE};

static bool is_plane(const Object *object) {
    return strcmp(((const MeshSettings *)object->def->settings)->shape.text, "plane") == 0;
}

static bool is_level_plane(const Object *object) {
    return object->kind == &MESH_KIND && is_plane(object) &&
           fabs(quat_rotate(motion_pose(object->motion, 0).rotation, (Vec3){0, 0, 1}).y) > 0.999;
}

static bool create(Object *object, const Stage *stage, Error *error) {
    const MeshSettings *const settings = object->def->settings;
    MeshState *const state = object->state = NEW(MeshState);
    Shape shape = {0};
    if (!shape_generate(settings->shape.text, &shape)) {
        return json_fail(settings->shape.source, error, "unknown shape \"%s\"", settings->shape.text);
    }
    for (size_t i = 0; i < shape.positions.count && is_plane(object); i++) {
        shape.positions.items[i] = vec3_mul(shape.positions.items[i], (Vec3){settings->size.x, settings->size.y, 1});
    }
    const bool textured = is_plane(object) || settings->material.texture.text || settings->material.normal_map.text;
    state->solid =
        solid_create(&shape, (SolidOptions){.textured = textured, .crease = maths_radians(settings->crease)});
    shape_free(&shape);
    if (!is_level_plane(object)) {
        const Vec3 facing = quat_rotate(motion_pose(object->motion, 0).rotation, (Vec3){0, 0, 1});
        object->viewpoint = is_plane(object) ? facing : vec3_unit((Vec3){0.4, 0.35, 1});
    } else if (stage->object_count == 1) {
        object->viewpoint = vec3_unit((Vec3){0, 1, 1});
    }
    return material_load(&settings->material, settings->size, stage, &state->images, error);
}

static void destroy(void *opaque) {
    MeshState *const state = opaque;
    if (state) {
        solid_destroy(state->solid);
        material_free(&state->images);
        free(state);
    }
}

static bool is_floor(const Object *object, const Stage *stage) {
    const MeshSettings *const settings = object->def->settings;
    MeshState *const state = object->state;
    if (state->role == ROLE_UNKNOWN && is_level_plane(object)) {
        Extent others = {0};
        for (const Object *other = stage->objects; other < stage->objects + stage->object_count; other++) {
            if (!is_level_plane(other)) {
                other->kind->extent(other, stage, 0, &others);
            }
        }
        Box box = box_empty();
        for (size_t i = 0; i < others.points.count; i++) {
            box = box_add(box, others.points.items[i]);
        }
        const Vec3 own = box_size(pose_apply_box(motion_pose(object->motion, 0), state->solid->bounds));
        const bool large = own.x * own.z >= 4 * box_size(box).x * box_size(box).z;
        state->role = !box_is_empty(box) && (large || settings->collide) ? ROLE_FLOOR : ROLE_SUBJECT;
        free(others.points.items);
    }
    return state->role == ROLE_FLOOR;
}

static void extent(const Object *object, const Stage *stage, Ticks time, Extent *extent) {
    const MeshState *const state = object->state;
    const Pose pose = motion_pose(object->motion, time);
    for (size_t i = 0; i < SOLID_SUMMITS && !is_floor(object, stage); i++) {
        extent_add(extent, pose_apply(pose, state->solid->summits[i]));
    }
}

static bool draw(Object *object, const Moment *moment, DrawList *list, Error *error) {
    (void)error;
    MeshState *const state = object->state;
    MeshSettings settings;
    scene_settings_at(object->def, moment->time, &settings);
    DrawItem item = {.mesh = state->solid->mesh,
                     .pose = motion_pose(object->motion, moment->time),
                     .front = material_surface(&settings.material, &state->images, (Vec2){0, 0}),
                     .floor = is_floor(object, moment->stage)};
    item.back = item.front;
    item.back.hidden = state->solid->polyhedron.closed && item.front.color.a == 1 &&
                       (!item.front.texture || item.front.texture->opaque);
    draw_list_add(list, &item);
    return true;
}

static bool snapshot(Object *object, const Moment *moment, Snapshot *snapshot, Error *error) {
    (void)error;
    const MeshState *const state = object->state;
    snapshot_add_mesh(snapshot, NULL, &state->solid->mesh, motion_pose(object->motion, moment->time));
    return true;
}

static bool collider(const Object *object, Ticks time, Collider *collider) {
    (void)time;
    static const char *const NAMES[] = {[COLLIDER_PLANE] = "plane",
                                        [COLLIDER_SPHERE] = "sphere",
                                        [COLLIDER_BOX] = "cube",
                                        [COLLIDER_CYLINDER] = "cylinder"};
    const MeshSettings *const settings = object->def->settings;
    const Solid *const solid = ((const MeshState *)object->state)->solid;
    *collider = (Collider){object, COLLIDER_PLANE, vec3_scale(box_size(solid->bounds), 0.5), &solid->mesh};
    while (collider->shape < COLLIDER_MESH && strcmp(NAMES[collider->shape], settings->shape.text) != 0) {
        collider->shape++;
    }
    return settings->collide;
}

const ObjectKind MESH_KIND = {
    .type = {"mesh", "A solid or a surface.", &MESH_TABLE, (const Verb *const[]){&VERB_MOVE, NULL}},
    .create = create,
    .destroy = destroy,
    .extent = extent,
    .draw = draw,
    .snapshot = snapshot,
    .collider = collider,
};
