// From objects to pixels, as the vertex shader does it. The processor's copy decides what needs drawing, and how.
#pragma once

#include "render/programs.h"

// The nearest distance that is drawn, in metres. A point's depth is this over its distance along the view.
#define VIEW_NEAR 1e-4

// point -> (row[i] . point + shift[i]).
typedef struct Affine {
    Vec3 row[3];
    Vec3 shift;
} Affine;

typedef struct View {
    Camera camera;
    int width, height;
    double focal; // Pixels per unit of slope.
} View;

// In pixels from the top left. `depth` is 0 for a point that is nearer than VIEW_NEAR.
typedef struct Projected {
    float x, y, depth;
} Projected;

View view_make(Camera camera, int width, int height);

// From a placed object's own space to that of something that looks along its -Z.
Affine affine_between(Pose object, Vec3 eye, Quat orientation);

INLINE Vec3 affine_apply(const Affine *map, Vec3 point) {
    return vec3_add((Vec3){vec3_dot(map->row[0], point), vec3_dot(map->row[1], point), vec3_dot(map->row[2], point)},
                    map->shift);
}

void affine_store(const Affine *map, Vec4f rows[3]);

// For a view-space point that is no nearer than VIEW_NEAR.
Projected view_project(const View *view, Vec3 point);

// Cuts a view-space segment down to what lies beyond VIEW_NEAR. False when nothing is left.
bool view_clip_segment(Vec3 *from, Vec3 *to);

// Projects a mesh's vertices, and returns the pixels that it may touch.
Rect view_project_mesh(const View *view, const Affine *to_view, const Mesh *mesh, Projected *points);

// The pixels that a box of pixel coordinates touches, within the frame.
Rect view_pixels(const View *view, Box box);
