// Checks of a mesh file's bytes before assimp sees them. Given a file that is cut off, its readers may hang, crash, or
// return part of the mesh without a word. Private to the mesh files.
#pragma once

#include "base/error.h"

#include <stddef.h>

// The bytes are followed by a NUL, and text has been mended. Messages give the cause alone; the caller names the file.
typedef bool MeshCheck(const char *bytes, size_t size, Error *error);

MeshCheck mesh_check_obj, mesh_check_stl, mesh_check_ply, mesh_check_off, mesh_check_gltf, mesh_check_glb;

// Refuses more than SHAPE_MOST_TRIANGLES.
bool mesh_check_count(double triangles, Error *error);

// Where a PLY file's body starts, or NULL when its header does not end.
const char *mesh_ply_body(const char *bytes, size_t size);
