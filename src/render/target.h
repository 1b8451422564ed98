// A framebuffer to draw into. Its first row is the picture's top.
#pragma once

#include "render/gl.h"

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

// Averages a multisampled target's region into a plain one.
void target_resolve(const Target *from, const Target *to, const Gl *gl, Rect region);

// Copies a region's rows, without padding. Either array may be NULL.
void target_read(const Target *target, const Gl *gl, Rect region, Rgba *colors, float *depths);
