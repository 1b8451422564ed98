// A draw item as one picture's camera and light see it.
#pragma once

#include "render/view.h"

// What is remembered of an item from one picture to the next.
typedef struct Footprint {
    uint64_t hash;     // Of all that decides how the item looks.
    uint64_t topology; // Of its triangles.
    uint64_t exposure; // Of which triangles no shadow falls on.
    Box bounds;        // In its own space.
    Box lit;           // In the light's space.
    Rect pixels;
    bool casts;
} Footprint;

// The side of a triangle, if any, that is wholly in the light.
typedef enum Exposure { EXPOSURE_SHADED, EXPOSURE_FRONT, EXPOSURE_BACK } Exposure;

typedef struct Placed {
    const DrawItem *item;
    Footprint footprint;
    bool changed; // Since the picture before.
    Affine to_view;
    Projected *points;  // NULL until they are needed.
    uint8_t *exposures; // For each triangle. NULL if any may be shaded.
    double distance;    // Of its middle, along the view.
} Placed;

// Whether a side lets what is behind it show.
static inline bool surface_blends(const Surface *surface) {
    return !surface->hidden && (surface->color.a < 1 || (surface->texture && !surface->texture->opaque));
}

static inline bool item_blends(const DrawItem *item) {
    return item->shadow_only || surface_blends(&item->front) || surface_blends(&item->back);
}

static inline bool surface_is_lit(const DrawItem *item, const Surface *surface) {
    return !surface->hidden && !surface->unlit && item->mesh.normals;
}

// Fills `points` and the footprint's pixels, once.
static inline void placed_project(Placed *placed, const View *view, Arena *scratch) {
    if (!placed->points && !(placed->item->front.hidden && placed->item->back.hidden)) {
        placed->points = ARENA_RAW(scratch, Projected, placed->item->mesh.vertex_count);
        placed->footprint.pixels = view_project_mesh(view, &placed->to_view, &placed->item->mesh, placed->points);
    }
}
