// Draws a DrawList with software Mesa. A Renderer and its canvases belong to the thread that created it.
#pragma once

#include "base/error.h"
#include "draw/draw_list.h"
#include "draw/frame.h"

typedef enum GlChoice { GL_CHOICE_AUTO, GL_CHOICE_OSMESA, GL_CHOICE_EGL } GlChoice;

// The GL context, with the shaders and textures that its canvases share.
typedef struct Renderer Renderer;

typedef struct RendererInfo {
    const char *loader;  // "osmesa" or "egl".
    const char *device;  // Such as "llvmpipe (LLVM 15.0.6, 256 bits)".
    const char *version; // Such as "4.5 (Core Profile) Mesa 22.3.6".
} RendererInfo;

// Sets the environment that Mesa reads, from threads_count(). Call once, before any thread is started.
void renderer_prepare_process(void);

// A failure names the package that is missing.
Renderer *renderer_create(GlChoice choice, Error *error);
void renderer_destroy(Renderer *renderer);
RendererInfo renderer_info(const Renderer *renderer);

// Wakes Mesa's shader compiler, which takes a while the first time. For a thread that would otherwise wait.
void renderer_warm(Renderer *renderer);

// A picture of one size that is kept from frame to frame, so that only what changed is drawn again.
typedef struct Canvas Canvas;

// `backdrop` has the canvas's size and is retained; NULL is transparent.
Canvas *canvas_create(Renderer *renderer, int width, int height, Quality quality, Image *backdrop, Error *error);
void canvas_destroy(Canvas *canvas);

// The frame is the canvas's own, valid until the next call. Its pixels depend on the list alone.
const Frame *canvas_draw(Canvas *canvas, const DrawList *list, Error *error);
