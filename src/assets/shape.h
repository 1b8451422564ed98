// Triangles as a file or a generator gives them: not welded, and wound any way.
#pragma once

#include "base/file.h"
#include "draw/image.h"
#include "draw/mesh.h"

enum { SHAPE_MOST_TRIANGLES = 5000000 };

// A run of triangles that share a texture.
typedef struct ShapePart {
    size_t end;     // One past its last triangle.
    Image *texture; // May be NULL.
    Color tint;     // Multiplies the texture.
} ShapePart;

// Empty when zeroed.
typedef struct Shape {
    ARRAY(Vec3) positions;
    ARRAY(Vec2f) uvs;        // One for each position, or none.
    ARRAY(Rgba) colors;      // Likewise. Alpha is 0 where the shape has no colour of its own, and otherwise 255.
    ARRAY(uint32_t) indices; // Three for each triangle.
    ARRAY(ShapePart) parts;
} Shape;

// The built-in shapes' names, for messages and help. Ends with NULL.
extern const char *const SHAPE_NAMES[];

// Fills an empty shape, centred and with a longest side of 1. False when there is no such name.
bool shape_generate(const char *name, Shape *shape);

#define SHAPE_FORMATS "OBJ, STL, PLY, OFF, glTF or GLB"

// Whether the path ends like a file of one of those formats.
bool shape_is_file(const char *path);

// Fills an empty shape from such a file, which joins `inputs` with its companions. Errors name the path, and leave a
// shape to free. Thread-safe.
bool shape_load(const char *path, bool with_colors, Inputs *inputs, Shape *shape, Error *error);

// Centres the points, which are not all the same, and scales the longest side of their box to 1.
void points_fit(Vec3 *points, size_t count);

void shape_free(Shape *shape);
