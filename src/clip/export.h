// A world's present geometry as a file.
#pragma once

#include "world/world.h"

// The path's extension picks the format: .obj, .json, or one that an object's kind defines.
bool export_world(World *world, const Scene *scene, const char *path, FILE *stream, Error *error);
