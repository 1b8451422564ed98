// Simulated cloth: curtains, sheets, capes and flags.
#include "objects/cloth/reach.h"
#include "objects/cloth/scenery.h"
#include "objects/cloth/skin.h"

// In m/s: too slow to see, and enough to choose which way a flat sheet buckles.
static const double STIR = 0.004;

static const double MOST_PIN_SPREAD = 4;

enum { MOST_PARTICLES_IN_A_SCENE = 4000000 };

typedef struct ClothState {
    Rig rig;
    Cloth *cloth;
    Skin skin;
    MaterialImages images;
    Vec3 *positions; // Room for every particle's.
    size_t count;
    // The first cloth of a step keeps these for them all.
    Scenery scenery;
    ARRAY(Cloth *) batch;
} ClothState;

// Counts the cloth that is still to be made too, so that the first one refuses before any memory is taken.
static bool check_particle_count(const ObjectType *type, const Scene *scene, Error *error) {
    size_t count = 0;
    for (const ObjectDef *def = scene->objects; def < scene->objects + scene->object_count; def++) {
        count += def->type == type ? rig_particle_count(def->settings) : 0;
        if (count > MOST_PARTICLES_IN_A_SCENE) {
            return json_fail(json_nearest(def->source, "grid"), error, "a scene's cloth may have %d particles in all",
                             MOST_PARTICLES_IN_A_SCENE);
        }
    }
    return true;
}

static bool create(Object *object, const Stage *stage, Error *error) {
    const ClothSettings *const settings = object->def->settings;
    ClothState *const state = object->state = NEW(ClothState);
    Rig *const rig = &state->rig;
    if (!check_particle_count(object->def->type, stage->scene, error) || !rig_create(rig, object, stage, error)) {
        return false;
    }
    object->begins = -((settings->preroll + TICKS_PER_STEP - 1) / TICKS_PER_STEP) * TICKS_PER_STEP;
    object->viewpoint = reach_viewpoint(rig, stage);
    state->count = rig->particles;
    state->positions = NEW_ARRAY(Vec3, state->count);
    rig_pose(rig, 0);
    for (uint32_t particle = 0; particle < state->count; particle++) {
        state->positions[particle] = rig_place(rig, particle);
    }
    state->cloth = cloth_create(&(ClothDef){.columns = rig->grid.x,
                                            .rows = rig->grid.y,
                                            .size = rig->size,
                                            .fabric = cloth_fabric(settings),
                                            .positions = state->positions,
                                            .stir = STIR,
                                            .meets_cloth = settings->self_collision,
                                            .substeps = settings->substeps});
    return material_load(&settings->material, rig->size, stage, &state->images, error);
}

static void destroy(void *opaque) {
    ClothState *const state = opaque;
    if (state) {
        rig_free(&state->rig);
        cloth_destroy(state->cloth);
        arena_free(&state->skin.arena);
        material_free(&state->images);
        scenery_free(&state->scenery);
        free(state->positions);
        free(state->batch.items);
        free(state);
    }
}

static void extent(const Object *object, const Stage *stage, Ticks time, Extent *extent) {
    reach_add(&((ClothState *)object->state)->rig, stage, time, extent);
}

static Vec3 air_velocity(const void *wind, Vec3 place) {
    return wind_at(wind, place);
}

static bool check_start(const Object *object, const Scenery *scenery, Error *error) {
    for (size_t i = 0; i < scenery->obstacles.count; i++) {
        if (cloth_is_caught(((const ClothState *)object->state)->cloth, &scenery->obstacles.items[i])) {
            return json_fail(json_nearest(object->def->source, "position"), error,
                             "at %g s, the cloth \"%s\" starts inside \"%s\"; move it clear",
                             ticks_seconds(object->begins), object->def->id, scenery->ids.items[i]);
        }
    }
    return true;
}

static bool check_pins(const Rig *rig, Ticks time, Error *error) {
    for (size_t i = 1; i < rig->held.count; i++) {
        const ClothPin a = rig->held.items[i - 1], b = rig->held.items[i];
        if (vec3_distance(a.place, b.place) > MOST_PIN_SPREAD * rig_flat_distance(rig, a.particle, b.particle)) {
            return json_fail(json_nearest(rig->object->def->source, "pin"), error,
                             "at %g s, the pins of \"%s\" stretch it to over %g times its size", ticks_seconds(time),
                             rig->object->def->id, MOST_PIN_SPREAD);
        }
    }
    return true;
}

static bool step(Object *const *objects, size_t count, const Step *step, Error *error) {
    ClothState *const first = objects[0]->state;
    Scenery *const scenery = &first->scenery;
    scenery_gather(scenery, step);
    ARRAY_RESIZE(first->batch, count);
    for (size_t i = 0; i < count; i++) {
        ClothState *const state = objects[i]->state;
        first->batch.items[i] = state->cloth;
        rig_pose(&state->rig, step->time + TICKS_PER_STEP);
        rig_hold(&state->rig, step->time);
        if (!check_pins(&state->rig, step->time, error)) {
            return false;
        }
        cloth_hold(state->cloth, state->rig.held.items, state->rig.held.count);
        cloth_blow(state->cloth, air_velocity, &step->wind);
        if (step->time == objects[i]->begins && !check_start(objects[i], scenery, error)) {
            return false;
        }
    }
    cloth_step(
        first->batch.items, count,
        &(ClothStep){STEP_SECONDS, step->stage->scene->gravity, scenery->obstacles.items, scenery->obstacles.count});
    for (size_t i = 0; i < count; i++) {
        if (!cloth_is_sound(first->batch.items[i])) {
            return json_fail(
                objects[i]->def->source, error,
                "at %g s, the cloth \"%s\" moves too fast to simulate; check gravity and what moves its pins",
                ticks_seconds(step->time), objects[i]->def->id);
        }
    }
    return true;
}

// The renderer pays for each triangle, so cells are cut only until the tightest likely fold looks round. A chord's
// distance from its arc falls with the square of the cuts, and cells much shorter than the bending length turn less.
// It is rounded up early, since uncut cells give a slanting fold a saw edge.
static int cuts_for(const Rig *rig, const Moment *moment, Vec3 place) {
    static const double PIXELS[] = {[QUALITY_DRAFT] = 24, [QUALITY_NORMAL] = 7.5, [QUALITY_BEST] = 1.5};
    const double cell = MAX(rig->size.x / (rig->grid.x - 1), rig->size.y / (rig->grid.y - 1));
    const double turn = cell / MAX(cell, 0.5 * cloth_fabric(rig->object->def->settings).bend);
    const double wanted = ceil(sqrt(moment_pixels(moment, place, cell) * turn / PIXELS[moment->quality]) + 0.28);
    const double most = sqrt(4e5 / (rig->grid.x * rig->grid.y)); // For a camera that is very near, or past it.
    return (int)maths_clamp(MIN(wanted, most), 1, SKIN_FINEST);
}

static const float *strain_heat(const ClothState *state, double range, Arena *arena) {
    float *const heat = ARENA_RAW(arena, float, state->count);
    cloth_strain(state->cloth, state->positions, heat);
    for (size_t i = 0; i < state->count; i++) {
        heat[i] /= (float)range;
    }
    return heat;
}

static bool draw(Object *object, const Moment *moment, DrawList *list, Error *error) {
    (void)error;
    ClothState *const state = object->state;
    const Rig *const rig = &state->rig;
    ClothSettings settings;
    scene_settings_at(object->def, moment->time, &settings);
    cloth_positions(state->cloth, moment->blend, state->positions);
    Vec3 centre = {0};
    for (size_t i = 0; i < state->count; i++) {
        centre = vec3_add_scaled(centre, state->positions[i], 1 / (double)state->count);
    }
    Vec3f *const particles = ARENA_RAW(&list->arena, Vec3f, state->count);
    for (size_t i = 0; i < state->count; i++) {
        particles[i] = vec3_narrow(vec3_sub(state->positions[i], centre));
    }
    // Not the centre, which would make the level of detail flicker as the sheet sways.
    const Vec3 home = motion_pose((rig->carrier ? rig->carrier : object)->motion, moment->time).position;
    const int cuts = settings.placement.wireframe || settings.placement.normals ? 1 : cuts_for(rig, moment, home);
    const float *const heat = settings.strain ? strain_heat(state, settings.strain_range, &list->arena) : NULL;
    const Material material = cloth_material(object->def, &settings);
    const Vec2 pixels = vec2_scale(rig->size, moment_pixels(moment, home, 1));
    DrawItem item = {.mesh = skin_mesh(&state->skin, rig->grid, cuts, particles, heat, &list->arena),
                     .pose = POSE_IDENTITY,
                     .front = material_surface(&material, &state->images, pixels)};
    item.pose.position = reach_is_adrift(rig, moment->stage) ? home : centre;
    item.back = item.front;
    draw_list_add(list, &item);
    return true;
}

static bool snapshot(Object *object, const Moment *moment, Snapshot *snapshot, Error *error) {
    (void)error;
    ClothState *const state = object->state;
    const Counts grid = state->rig.grid;
    const Mesh mesh = skin_grid(&state->skin, grid, 1);
    Vec3 *const positions = ARENA_RAW(&snapshot->arena, Vec3, state->count);
    Vec2 *const uvs = ARENA_RAW(&snapshot->arena, Vec2, state->count);
    cloth_positions(state->cloth, moment->blend, positions);
    for (int i = 0; i < grid.x * grid.y; i++) {
        const int column = i % grid.x, row = i / grid.x;
        uvs[i] = (Vec2){column / (grid.x - 1.0), row / (grid.y - 1.0)};
    }
    ARRAY_PUSH(snapshot->parts,
               (SnapshotPart){NULL, state->count, mesh.triangle_count, positions, uvs, mesh.triangles});
    const Strain strain = cloth_strain(state->cloth, positions, NULL);
    ARRAY_PUSH(snapshot->figures, (SnapshotFigure){"mean_strain", strain.mean});
    ARRAY_PUSH(snapshot->figures, (SnapshotFigure){"largest_strain", strain.largest});
    return true;
}

const ObjectKind CLOTH_KIND = {
    .type = {"cloth", "A simulated sheet under gravity, wind and collisions.", &CLOTH_TABLE,
             (const Verb *const[]){&VERB_MOVE, &VERB_PULL, &VERB_RELEASE, NULL}},
    .create = create,
    .destroy = destroy,
    .extent = extent,
    .step = step,
    .draw = draw,
    .snapshot = snapshot,
};
