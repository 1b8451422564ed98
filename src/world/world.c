#include "world/world.h"

#include "base/interrupt.h"
#include "world/camera.h"
#include "world/camera_fields.h"
#include "world/framing.h"
#include "world/light.h"
#include "world/overlay.h"

#include <assert.h>

struct World {
    Stage stage;
    Object *objects;
    double *sizes;     // Each object's diagonal at time 0, for the scale of overlays.
    Object **stepping; // Room for one kind's objects.
    void *settings;    // Room for any object's settings.
    CameraRig *camera;
    Box bounds;
    Ticks duration;
    Ticks time; // The present.
    Wind wind;  // At the end of the last step, which is at or just after the present.
};

SceneRules world_rules(void) {
    return (SceneRules){.types = OBJECT_TYPES, .camera = &CAMERA_TYPE, .light = &LIGHT_TYPE, .wind = &WIND_TYPE};
}

static bool create_objects(World *world, Error *error) {
    const Scene *const scene = world->stage.scene;
    for (size_t i = 0; i < scene->object_count; i++) {
        const ObjectDef *const def = &scene->objects[i];
        const Placement *const placement = def->settings;
        Object *const object = &world->objects[i];
        *object = (Object){.kind = (const ObjectKind *)def->type, .def = def};
        const Pose start = {placement->position, placement->rotation, placement->scale};
        object->motion = motion_create(start, def->actions, error);
        if (!object->motion) {
            return json_blame(def->source, error);
        }
    }
    for (size_t i = 0; i < scene->object_count; i++) {
        if (!interrupt_check(error)) {
            return false;
        }
        if (!world->objects[i].kind->create(&world->objects[i], &world->stage, error)) {
            return json_blame(scene->objects[i].source, error);
        }
    }
    return true;
}

static double measure_size(const Object *object, const Stage *stage) {
    Extent extent = {0};
    object->kind->extent(object, stage, 0, &extent);
    const Box box = extent_bounds(&extent);
    free(extent.points.items);
    return box_is_empty(box) ? 1 : vec3_length(box_size(box));
}

static void survey(World *world) {
    const Scene *const scene = world->stage.scene;
    Ticks begins = 0, ends = scene->last_end;
    size_t settings_size = sizeof(Placement);
    for (size_t i = 0; i < scene->object_count; i++) {
        const Object *const object = &world->objects[i];
        begins = MIN(begins, object->begins);
        ends = object->settles > 0 ? MAX(ends, object->settles) : ends;
        settings_size = MAX(settings_size, object->def->type->fields->size);
        world->sizes[i] = measure_size(object, &world->stage);
    }
    const Ticks natural = ends < 0 ? 5 * TICKS_PER_SECOND : ends + TICKS_PER_SECOND;
    world->duration = scene->duration > 0 ? scene->duration : natural;
    world->settings = memory_zeroed(1, settings_size);
    world->bounds = framing_bounds(&world->stage, world->duration);
    world->wind = wind_start(&scene->wind, -((-begins + TICKS_PER_STEP - 1) / TICKS_PER_STEP) * TICKS_PER_STEP);
}

World *world_create(const Scene *scene, Inputs *inputs, Error *error) {
    World *const world = NEW(World);
    world->objects = NEW_ARRAY(Object, scene->object_count);
    world->sizes = NEW_ARRAY(double, scene->object_count);
    world->stepping = NEW_ARRAY(Object *, scene->object_count);
    world->stage = (Stage){scene, world->objects, scene->object_count, inputs};
    if (light_check(&scene->light, error) && create_objects(world, error)) {
        survey(world);
        world->camera = camera_create(&world->stage, world->duration, error);
    }
    if (!world->camera) {
        world_destroy(world);
        return NULL;
    }
    return world;
}

void world_destroy(World *world) {
    if (!world) {
        return;
    }
    camera_destroy(world->camera);
    for (size_t i = 0; i < world->stage.object_count && world->objects[i].kind; i++) {
        world->objects[i].kind->destroy(world->objects[i].state);
        motion_destroy(world->objects[i].motion);
    }
    free(world->objects);
    free(world->sizes);
    free(world->stepping);
    free(world->settings);
    free(world);
}

Ticks world_duration(const World *world) {
    return world->duration;
}

void world_share_framing(World *const *worlds, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t other = 0; other < count; other++) {
            if (other != i) {
                camera_include(worlds[i]->camera, &worlds[other]->stage, worlds[other]->duration);
            }
        }
    }
}

void world_leave_headroom(World *world, double share) {
    camera_leave_headroom(world->camera, share);
}

static bool step_kind(World *world, const ObjectKind *kind, const Step *step, Error *error) {
    size_t count = 0;
    for (size_t i = 0; kind->step && i < world->stage.object_count; i++) {
        if (world->objects[i].kind == kind && world->objects[i].begins < step->next_wind.time) {
            world->stepping[count++] = &world->objects[i];
        }
    }
    return count == 0 || kind->step(world->stepping, count, step, error);
}

bool world_advance(World *world, Ticks time, Error *error) {
    assert(time >= world->time);
    while (world->wind.time < time) {
        const Step step = {&world->stage, world->wind.time, world->wind,
                           wind_step(&world->stage.scene->wind, &world->wind)};
        for (const ObjectType *const *type = OBJECT_TYPES; *type; type++) {
            if (!interrupt_check(error) || !step_kind(world, (const ObjectKind *)*type, &step, error)) {
                return false;
            }
        }
        world->wind = step.next_wind;
    }
    world->time = time;
    return true;
}

static Moment present(const World *world) {
    assert(world->wind.time >= world->time);
    return (Moment){.stage = &world->stage,
                    .time = world->time,
                    .blend =
                        1 - (double)((world->wind.time - world->time) * STEPS_PER_SECOND) / (double)TICKS_PER_SECOND,
                    .wind = world->wind};
}

static bool draw_object(World *world, size_t index, const Moment *moment, DrawList *list, Error *error) {
    Object *const object = &world->objects[index];
    const size_t first = list->items.count;
    if (!object->kind->draw(object, moment, list, error)) {
        return json_blame(object->def->source, error);
    }
    scene_settings_at(object->def, moment->time, world->settings);
    const Placement *const placement = world->settings;
    if (placement->wireframe) {
        overlay_wireframe(list, first);
    }
    if (placement->normals) {
        overlay_normals(list, first, 0.035 * world->sizes[index]);
    }
    motion_draw(object->motion, moment->time, world->sizes[index], list);
    return true;
}

bool world_draw(World *world, int width, int height, Quality quality, DrawList *list, Error *error) {
    draw_list_clear(list);
    if (!camera_at(world->camera, (double)width / height, world->time, &list->camera, error)) {
        return false;
    }
    list->light = light_at(&world->stage.scene->light, world->time);
    list->stage = world->bounds;
    Moment moment = present(world);
    moment.camera = list->camera;
    moment.width = width;
    moment.height = height;
    moment.quality = quality;
    for (size_t i = 0; i < world->stage.object_count; i++) {
        if (!draw_object(world, i, &moment, list, error)) {
            return false;
        }
    }
    return true;
}

bool world_snapshot(World *world, size_t index, Snapshot *snapshot, Error *error) {
    Object *const object = &world->objects[index];
    const Moment moment = present(world);
    snapshot->id = object->def->id;
    snapshot->pose = motion_pose(object->motion, world->time);
    return object->kind->snapshot(object, &moment, snapshot, error) || json_blame(object->def->source, error);
}

bool world_write(World *world, const char *path, FILE *stream, Error *error) {
    Object *writer = NULL;
    for (size_t i = 0; i < world->stage.object_count; i++) {
        Object *const object = &world->objects[i];
        if (object->kind->extension && file_has_extension(path, object->kind->extension)) {
            if (writer) {
                return error_input(error, "\"%s\" can hold one object, but both \"%s\" and \"%s\" have that format",
                                   path, writer->def->id, object->def->id);
            }
            writer = object;
        }
    }
    if (!writer) {
        return error_input(error, "no object in the scene can be written as \"%s\"; .obj and .json take any", path);
    }
    const Moment moment = present(world);
    return writer->kind->write(writer, &moment, stream, error);
}

bool world_value(const World *world, const char *id, const char *name, Ticks time, double *value) {
    const ObjectDef *const def = scene_find_object(world->stage.scene, id);
    const Object *const object = def ? &world->objects[def - world->stage.scene->objects] : NULL;
    return object && object->kind->value && object->kind->value(object, name, time, value);
}
