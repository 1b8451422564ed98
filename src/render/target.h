// A framebuffer to draw into. Its first row is the picture's top.
#pragma once

#include "render/context.h"

typedef enum TargetKind { TARGET_PLAIN, TARGET_MULTISAMPLED, TARGET_DEPTH_ONLY } TargetKind;

// Absent when zeroed.
typedef struct Target {
    int width, height;
    TargetKind kind;
    GLuint framebuffer, depth, color;
} Target;

// Does nothing to a target that has this size already.
bool target_prepare(Target *target, const Gl *gl, int width, int height, TargetKind kind, Error *error);
void target_free(Target *target, const Gl *gl);

// Clears `region` and confines drawing to it.
void target_begin(const Target *target, const Gl *gl, Rect region);

// Averages the region that was begun in a multisampled target into a plain one of the same size.
bool target_resolve(const Target *from, const Target *to, Renderer *renderer, Error *error);

// Copies a region's rows, without padding. Either array may be NULL.
void target_read(const Target *target, const Gl *gl, Rect region, Rgba *colors, float *depths);
