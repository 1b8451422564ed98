// Everything that one picture shows, as plain data. It is filled on one thread and drawn later on another, so what it
// points to is either in its own arena or unchanging for as long as the World lives.
#pragma once

#include "base/pose.h"
#include "draw/image.h"
#include "draw/mesh.h"

typedef enum Quality { QUALITY_DRAFT, QUALITY_NORMAL, QUALITY_BEST } Quality;

// How one side of a surface looks.
typedef struct Surface {
    Color color;       // Multiplies the texture. Alpha under 1, here or in the texture, blends.
    Image *texture;    // May be NULL. The list retains it.
    Image *normal_map; // Tangent space, green toward +v. May be NULL. The list retains it.
    double specular;   // 0 to 1.
    double sheen;      // 0 to 1: velvet's brightening toward the outline.
    double scatter;    // 0 to 1: how much of its shade is filled by light that passes through it or bounces off it.
    bool unlit;        // Shows its colours exactly, and receives no shadow.
    bool repeat;       // The textures tile outside 0 to 1. Otherwise their borders stretch.
    bool mirror_u;     // The textures are read at (1 - u, v): a page on the back of a leaf.
    bool hidden;       // This side is not drawn: the inside of a closed solid. With both, an item only casts shadows.
} Surface;

// Edges are smoothed wherever triangles do not share vertices and along outlines, so split vertices at creases.
typedef struct DrawItem {
    Mesh mesh;
    Pose pose;
    Surface front, back;
    double sink; // Its depth is set back by this many pixels' widths, so that it loses to surfaces in its own plane.
    bool casts_no_shadow;
    bool shadow_only; // Invisible but for the shadows that fall on it, as dark as front.color's alpha.
    bool floor;       // Large scenery: receives shadows, and casts none.
    bool skin;        // Where it is translucent, only its nearest layer shows.
    bool fine;        // However few its triangles, they follow its normals closely enough to be lit at their corners.
    bool accessory;   // Left out of its object's wireframe and normals.
    bool intricate;   // Has faces thinner than a pixel or that cut through each other: the frame is multisampled.
} DrawItem;

// A smooth, unlit stroke in world space with round ends; a dot when both ends are the same.
typedef struct DrawLine {
    Vec3 from, to;
    Color color;
    double width; // As a fraction of the frame's height.
    bool on_top;  // Surfaces do not hide it. Otherwise it shows on those that it lies on.
} DrawLine;

// Looks along its own -Z, with +Y up.
typedef struct Camera {
    Vec3 position;
    Quat rotation;
    double fov; // Vertical, in radians.
} Camera;

// A surface that faces the camera or the light squarely shows about its own colour.
typedef struct Light {
    Vec3 toward; // Unit vector from the scene to the light.
    Color color;
    double intensity;
    double ambient;  // 0 to 1: the share of light that reaches a shadow.
    double softness; // 0 to 1.
    bool shadows;
} Light;

// Empty when zeroed.
typedef struct DrawList {
    Camera camera;
    Light light;
    Box stage; // Round the whole motion, without floors. It keeps the shadows' resolution steady.
    ARRAY(DrawItem) items;
    ARRAY(DrawLine) lines;
    Arena arena; // For this picture's own arrays.
} DrawList;

// Copies the item, but not its arrays.
void draw_list_add(DrawList *list, const DrawItem *item);

void draw_list_add_line(DrawList *list, DrawLine line);

// Empties the list and keeps its room.
void draw_list_clear(DrawList *list);
void draw_list_free(DrawList *list);
