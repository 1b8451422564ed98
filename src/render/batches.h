// Sorts an item's triangles by the cheapest shader that draws them right, and drops those that would draw nothing.
#pragma once

#include "render/placed.h"

// How many bilinear reads a texture needs. shaders/sampling.glsl gives the same colour with more than are needed.
typedef enum Taps { TAPS_ONE, TAPS_TWO, TAPS_MANY, TAPS_COUNT } Taps;

typedef struct Batch {
    bool back;
    bool exposed; // No shadow falls on it.
    Taps taps;
    size_t count;
    const Triangle *triangles;
} Batch;

// In drawing order: far to near for an item that blends. The arrays are in the arena.
typedef struct Batches {
    size_t count;
    const Batch *items;
    const bool *backs; // For each of the mesh's triangles, whether the camera sees its back.
} Batches;

// The item is projected. `multisampled` keeps triangles that miss every pixel's centre.
Batches batches_make(const Placed *placed, Rect region, Quality quality, bool multisampled, Arena *scratch);
