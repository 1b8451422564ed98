// The scene's colliders, as the cloth model's obstacles.
#pragma once

#include "models/cloth/obstacle.h"
#include "objects/object.h"

typedef struct KnownShell {
    const Mesh *mesh;
    Shell *shell;
} KnownShell;

// Empty when zeroed.
typedef struct Scenery {
    ARRAY(Obstacle) obstacles;
    ARRAY(const char *) ids; // Of each obstacle's object.
    ARRAY(KnownShell) shells;
} Scenery;

// Lists those that cloth meets in the step.
void scenery_gather(Scenery *scenery, const Step *step);
void scenery_free(Scenery *scenery);
