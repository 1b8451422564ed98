// Bicubic Bezier patches that join smoothly whatever they do. Their points are never moved directly: they are worked
// out from one uniform B-spline net, so first and second derivatives agree across every join.
//
// A grid is a run of equally long lines of points. Each operation here acts across the lines, on all of a line's points
// at once; transposing the grid in between treats the other direction.
#pragma once

#include "base/memory.h"
#include "base/vector.h"

// A weighted sum of four neighbouring lines.
typedef struct Blend {
    size_t first;
    double weight[4];
} Blend;

typedef struct Blends {
    size_t count;
    const Blend *items;
} Blends;

// One direction of a surface. Its parameter runs from 0 to 1.
typedef struct SplineAxis {
    size_t node_count;   // patches + 3, which is also the number of the net's lines.
    const double *nodes; // The parameters at which the surface is given; they include 0 and 1.
    Blends to_bezier;    // From the net to the 3 patches + 1 lines of Bezier points.
    Blends to_samples;   // From those to patches x samples + 1 evenly spaced lines of the surface.
    const double (*factors)[7];
} SplineAxis;

// Both counts are at least 1.
SplineAxis spline_axis(Arena *arena, int patches, int samples);

// Replaces `node_count` lines on the surface with the lines of the net that passes through them.
void spline_interpolate(const SplineAxis *axis, Vec3 *grid, size_t line_length);

// Writes one line for each blend. The grids do not overlap.
void spline_blend(Blends blends, const Vec3 *from, size_t line_length, Vec3 *to);

void spline_transpose(const Vec3 *from, size_t lines, size_t line_length, Vec3 *to);
