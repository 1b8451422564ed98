#include "objects/cloth/scenery.h"

static const Shell *shell_of(Scenery *scenery, const Mesh *mesh) {
    for (size_t i = 0; i < scenery->shells.count; i++) {
        if (scenery->shells.items[i].mesh == mesh) {
            return scenery->shells.items[i].shell;
        }
    }
    Shell *const shell = shell_create(mesh->positions, (const uint32_t *)mesh->triangles, mesh->triangle_count);
    ARRAY_PUSH(scenery->shells, (KnownShell){mesh, shell});
    return shell;
}

// A sphere or cylinder that is scaled out of round has no simple distance, so its triangles are used.
static ObstacleShape shape_of(const Collider *collider, Vec3 scale) {
    switch (collider->shape) {
    case COLLIDER_PLANE:
        return OBSTACLE_PLANE;
    case COLLIDER_BOX:
        return OBSTACLE_BOX;
    case COLLIDER_SPHERE:
        return scale.x == scale.z && scale.x == scale.y ? OBSTACLE_SPHERE : OBSTACLE_SHELL;
    case COLLIDER_CYLINDER:
        return scale.x == scale.z ? OBSTACLE_CYLINDER : OBSTACLE_SHELL;
    default:
        return OBSTACLE_SHELL;
    }
}

void scenery_gather(Scenery *scenery, const Step *step) {
    const Ticks from = MAX(step->time, 0), to = MAX(step->time + TICKS_PER_STEP, 0);
    scenery->obstacles.count = scenery->ids.count = 0;
    for (size_t i = 0; i < step->stage->object_count; i++) {
        const Object *const object = &step->stage->objects[i];
        Collider collider;
        if (object->kind->collider && object->kind->collider(object, from, &collider)) {
            Obstacle obstacle = {.half_size = collider.half_size,
                                 .from = motion_pose(object->motion, from),
                                 .to = motion_pose(object->motion, to)};
            obstacle.shape = shape_of(&collider, obstacle.to.scale);
            obstacle.shell = obstacle.shape == OBSTACLE_SHELL ? shell_of(scenery, collider.mesh) : NULL;
            ARRAY_PUSH(scenery->obstacles, obstacle);
            ARRAY_PUSH(scenery->ids, object->def->id);
        }
    }
}

void scenery_free(Scenery *scenery) {
    for (size_t i = 0; i < scenery->shells.count; i++) {
        shell_destroy(scenery->shells.items[i].shell);
    }
    free(scenery->shells.items);
    free(scenery->obstacles.items);
    free(scenery->ids.items);
}
