// A flag of Bezier patches on a pole.
#include "assets/ensign.h"
#include "objects/flag/course.h"
#include "objects/flag/overlay.h"
#include "objects/flag/pole.h"
#include "objects/flag/settings.h"
#include "objects/flag/tessellation.h"

// The automatic camera looks at a flag of no more patches than this, which are enough for every fold.
enum { OUTLINE_PATCHES_X = 24, OUTLINE_PATCHES_Y = 16 };

// A grid of this many vertices carries a highlight well enough on them.
enum { FINE_VERTICES = 1000 };

typedef struct FlagState {
    FlagDef def;
    Course course;
    FlagSurface *surface, *outline;
    Mesh pole;
    Box pole_shown; // The part of the pole to keep in the picture.
    MaterialImages images;
    bool usual_design;
    Arena arena, scratch;
} FlagState;

static void raise_pole(FlagState *state, const FlagSettings *settings) {
    const Vec2 size = state->def.size;
    const double length = settings->pole_length > 0 ? settings->pole_length : 4 * vec2_length(size);
    state->pole = pole_mesh(&state->arena, size, length);
    state->pole_shown = mesh_bounds(&state->pole);
    if (settings->pole_length == 0) {
        state->pole_shown.low.y = -size.y / 2;
    }
}

// Flags of one size share it, since it takes megabytes.
static Image *usual_design(const Object *object, const Stage *stage, Vec2 size) {
    for (const Object *other = stage->objects; other < object; other++) {
        const FlagState *const state = other->kind == object->kind ? other->state : NULL;
        if (state && state->usual_design && vec2_distance(state->def.size, size) == 0) {
            return image_retain(state->images.texture.original);
        }
    }
    return ensign_create(ENSIGN_NAMES[0], size);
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
        texture->original = usual_design(object, stage, state->def.size);
        state->usual_design = true;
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
    raise_pole(state, settings);
    // From below, as flags are seen, the waves show in the hems and stripes. A long lens keeps the pole upright.
    object->fov = 16;
    object->viewpoint = vec3_unit((Vec3){0, -0.24, 1});
    return true;
}

static void destroy(void *opaque) {
    FlagState *const state = opaque;
    if (state) {
        flag_destroy(state->surface);
        flag_destroy(state->outline);
        material_free(&state->images);
        arena_free(&state->arena);
        arena_free(&state->scratch);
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

// The line where cloth cuts into the pole is no edge of either, so it would be jagged. Enlarging the cloth about the
// eye leaves its picture as it is, and puts its hoist behind the pole's outline, which is smoothed.
static Pose behind_pole(Pose pose, double radius, Vec3 eye) {
    const double reach = radius * MAX(pose.scale.x, pose.scale.z);
    const double factor = 1 + 1.5 * reach / MAX(vec3_distance(eye, pose.position), 20 * reach);
    return (Pose){vec3_lerp(eye, pose.position, factor), pose.rotation, vec3_scale(pose.scale, factor)};
}

static bool draw(Object *object, const Moment *moment, DrawList *list, Error *error) {
    (void)error;
    FlagState *const state = object->state;
    FlagSettings settings;
    scene_settings_at(object->def, moment->time, &settings);
    Pose pose = motion_pose(object->motion, moment->time);
    if (settings.pole) {
        const Surface metal = {.color = settings.pole_color, .specular = 0.7};
        draw_list_add(
            list,
            &(DrawItem){.mesh = state->pole, .pose = pose, .front = metal, .back.hidden = true, .accessory = true});
        pose = behind_pole(pose, state->def.clearance, moment->camera.position);
    }
    const FlagGrid grid = flag_shape(state->surface, course_at(&state->course, moment->time));
    const Vec2 pixels = {moment_pixels(moment, pose.position, state->def.size.x * pose.scale.x),
                         moment_pixels(moment, pose.position, state->def.size.y * pose.scale.y)};
    const Surface cloth = material_surface(&settings.material, &state->images, pixels);
    // Overlays are there to show the mesh that was asked for.
    const bool studied = settings.placement.wireframe || settings.placement.normals || settings.patch_borders;
    const Mesh mesh = studied || moment->quality == QUALITY_BEST
                          ? tessellate_whole(&list->arena, state->surface, grid)
                          : tessellate_seen(&list->arena, &state->scratch, state->surface, grid, pose, moment);
    const bool fine = grid.columns * grid.rows >= FINE_VERTICES;
    draw_list_add(list, &(DrawItem){.mesh = mesh, .pose = pose, .front = cloth, .back = cloth, .fine = fine});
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
    const Mesh cloth = tessellate_whole(&snapshot->arena, state->surface, grid);
    Vec3 *const positions = ARENA_RAW(&snapshot->arena, Vec3, cloth.vertex_count);
    Vec2 *const uvs = ARENA_RAW(&snapshot->arena, Vec2, cloth.vertex_count);
    for (size_t i = 0; i < cloth.vertex_count; i++) {
        positions[i] = pose_apply(pose, grid.points[i]);
        uvs[i] = flag_place(state->surface, i % grid.columns, i / grid.columns);
    }
    ARRAY_PUSH(snapshot->parts,
               (SnapshotPart){NULL, cloth.vertex_count, cloth.triangle_count, positions, uvs, cloth.triangles});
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
