// Runs assimp on a file of a documented format, through our own reading of files. Private to the mesh files.
#pragma once

#include "base/file.h"

#include <assimp/scene.h>

// Where a format keeps colours that are more than assimp's stand-ins.
typedef enum MeshColors {
    MESH_COLORS_VERTICES,
    MESH_COLORS_MTL,
    MESH_COLORS_GLTF, // In linear light.
} MeshColors;

// Triangulated and validated. The file and its companions join `inputs`. Release with aiReleaseImport.
// Errors name the path.
const struct aiScene *mesh_import(const char *path, Inputs *inputs, MeshColors *colors, Error *error);

// The place of a file that a mesh file names, which may be written as on Windows or as a URI.
const char *mesh_companion(Arena *arena, const char *mesh_path, const char *name);
