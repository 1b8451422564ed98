// A flag of Bezier patches on a pole.
#include "assets/ensign.h"
#include "objects/flag/course.h"
#include "objects/flag/overlay.h"
#include "objects/flag/pole.h"
#include "objects/flag/settings.h"

// The automatic camera looks at a flag of no more patches than this, which are enough for every fold.
enum { OUTLINE_PATCHES_X = 24, OUTLINE_PATCHES_Y = 16 };

typedef struct FlagState {
    FlagDef def;
    Course course;
    FlagSurface *surface, *outline;
    Mesh cloth, pole; // The cloth has no positions or normals.
    Box pole_shown;   // The part of the pole to keep in the picture.
    MaterialImages images;
    Arena arena;
} FlagState;

// Cells are cut from top left to bottom right, the way that folds run, so that their crests are not notched.
static Mesh cloth_mesh(FlagState *state) {
    const uint32_t columns = (uint32_t)(state->def.patches_x * state->def.samples + 1);
    const uint32_t count = columns * (uint32_t)(state->def.patches_y * state->def.samples + 1);
    Vec2f *const uvs = ARENA_RAW(&state->arena, Vec2f, count);
    Triangle *const triangles = ARENA_RAW(&state->arena, Triangle, 2 * (size_t)count);
    Mesh mesh = {.vertex_count = count, .uvs = uvs, .triangles = triangles};
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 place = flag_place(state->surface, i % columns, i / columns);
        uvs[i] = (Vec2f){(float)place.x, (float)place.y};
        if (i >= columns && i % columns) {
            triangles[mesh.triangle_count++] = (Triangle){{i - 1, i - columns - 1, i - columns}};
            triangles[mesh.triangle_count++] = (Triangle){{i - 1, i - columns, i}};
        }
    }
    return mesh;
}

static void raise_pole(FlagState *state, const FlagSettings *settings) {
    const Vec2 size = state->def.size;
    const double length = settings->pole_length > 0 ? settings->pole_length : 4 * vec2_length(size);
    state->pole = pole_mesh(&state->arena, size, length);
    state->pole_shown = mesh_bounds(&state->pole);
    if (settings->pole_length == 0) {
        state->pole_shown.low.y = -size.y / 2;
    }
}

static bool create(Object *object, const Stage *stage, Error *error) {
    const FlagSettings *const settings = object->def->settings;
    FlagState *const state = object->state = NEW(FlagState);
    Picture *const texture = &state->images.texture;
    if (!material_load(&settings->material, settings->size, stage, &state->images, error) ||
        !flag_settings_define(settings, texture->original, &state->def, error)) {
        return false;
    }
    if (!texture->original && !json_get(settings->material.source, "color")) {
        texture->original = ensign_create(ENSIGN_NAMES[0], state->def.size);
    }
    state->course = (Course){.scene = stage->scene,
                             .motion = object->motion,
                             .width = state->def.size.x,
                             .loop = flag_settings_loop(settings, stage->scene)};
    course_start(&state->course);
    const Flight end = course_loop_end(&state->course);
    state->def.loop_travel = end.travel;
    state->def.loop_roll = end.roll;
    state->surface = flag_create(&state->def);
    FlagDef outline = state->def;
    outline.patches_x = MIN(outline.patches_x, OUTLINE_PATCHES_X);
    outline.patches_y = MIN(outline.patches_y, OUTLINE_PATCHES_Y);
    outline.samples = MIN(outline.samples, OUTLINE_PATCHES_X / MAX(outline.patches_x, outline.patches_y));
    state->outline = flag_create(&outline);
    state->cloth = cloth_mesh(state);
    raise_pole(state, settings);
    object->viewpoint = vec3_unit((Vec3){0, -0.05, 1});
    return true;
}

static void destroy(void *opaque) {
    FlagState *const state = opaque;
    if (state) {
        flag_destroy(state->surface);
        flag_destroy(state->outline);
        material_free(&state->images);
        arena_free(&state->arena);
        free(state);
    }
}

// The border, and a few lines across, are as good as the whole for a hull.
static void extent(const Object *object, const Stage *stage, Ticks time, Extent *extent) {
    (void)stage;
    FlagState *const state = object->state;
    const Pose pose = motion_pose(object->motion, time);
    const FlagGrid grid = flag_shape(state->outline, course_at(&state->course, MAX(time, 0)));
    const size_t lines = 6;
    for (size_t i = 0; i <= lines; i++) {
        for (size_t j = 0; j <= lines; j++) {
            const size_t row = (grid.rows - 1) * i / lines, column = (grid.columns - 1) * j / lines;
            extent_add(extent, pose_apply(pose, grid.points[row * grid.columns + column]));
        }
    }
    if (((const FlagSettings *)object->def->settings)->pole) {
        extent_add_box(extent, pose, state->pole_shown);
    }
}

static Mesh drawn_cloth(const FlagState *state, FlagGrid grid, Arena *arena) {
    Mesh mesh = state->cloth;
    Vec3f *const positions = ARENA_RAW(arena, Vec3f, mesh.vertex_count);
    Vec3f *const normals = ARENA_RAW(arena, Vec3f, mesh.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        positions[i] = vec3_narrow(grid.points[i]);
    }
    mesh.positions = positions;
    mesh_normals(&mesh, normals);
    mesh.normals = normals;
    return mesh;
}

static bool draw(Object *object, const Moment *moment, DrawList *list, Error *error) {
    (void)error;
    FlagState *const state = object->state;
    FlagSettings settings;
    scene_settings_at(object->def, moment->time, &settings);
    const Pose pose = motion_pose(object->motion, moment->time);
    if (settings.pole) {
        const Surface metal = {.color = settings.pole_color, .specular = 0.7};
        draw_list_add(list, &(DrawItem){.mesh = state->pole, .pose = pose, .front = metal, .back.hidden = true});
    }
    const FlagGrid grid = flag_shape(state->surface, course_at(&state->course, moment->time));
    const Vec2 pixels = {moment_pixels(moment, pose.position, state->def.size.x * pose.scale.x),
                         moment_pixels(moment, pose.position, state->def.size.y * pose.scale.y)};
    const Surface cloth = material_surface(&settings.material, &state->images, pixels);
    draw_list_add(
        list, &(DrawItem){.mesh = drawn_cloth(state, grid, &list->arena), .pose = pose, .front = cloth, .back = cloth});
    if (settings.patch_borders) {
        overlay_patch_borders(grid, (size_t)state->def.samples, pose, list);
    }
    if (settings.control_net) {
        overlay_control_net(flag_control_points(state->surface), pose, list);
    }
    return true;
}

static bool snapshot(Object *object, const Moment *moment, Snapshot *snapshot, Error *error) {
    (void)error;
    FlagState *const state = object->state;
    const Pose pose = motion_pose(object->motion, moment->time);
    const FlagGrid grid = flag_shape(state->surface, course_at(&state->course, moment->time));
    const Mesh *const cloth = &state->cloth;
    Vec3 *const positions = ARENA_RAW(&snapshot->arena, Vec3, cloth->vertex_count);
    Vec2 *const uvs = ARENA_RAW(&snapshot->arena, Vec2, cloth->vertex_count);
    for (size_t i = 0; i < cloth->vertex_count; i++) {
        positions[i] = pose_apply(pose, grid.points[i]);
        uvs[i] = flag_place(state->surface, i % grid.columns, i / grid.columns);
    }
    ARRAY_PUSH(snapshot->parts,
               (SnapshotPart){NULL, cloth->vertex_count, cloth->triangle_count, positions, uvs, cloth->triangles});
    if (((const FlagSettings *)object->def->settings)->pole) {
        snapshot_add_mesh(snapshot, "pole", &state->pole, pose);
    }
    return true;
}

const ObjectKind FLAG_KIND = {
    .type = {"flag", "A flag of Bezier patches in the wind.", &FLAG_TABLE, (const Verb *const[]){&VERB_MOVE, NULL}},
    .create = create,
    .destroy = destroy,
    .extent = extent,
    .draw = draw,
    .snapshot = snapshot,
};
