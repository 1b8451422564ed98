#include "render/context.h"

Renderer *renderer_create(GlChoice choice, Error *error) {
    Renderer *const renderer = NEW(Renderer);
    const Gl *const gl = &renderer->gl;
    if (!gl_open(&renderer->gl, choice, error)) {
        renderer_destroy(renderer);
        return NULL;
    }
    // Depth is a float that falls from 1 to 0 at infinity. Its precision is the same at every distance, and no
    // object's depth depends on what else is in the scene, as it would with fitted planes.
    gl->ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    gl->Enable(GL_SCISSOR_TEST);
    gl->DepthFunc(GL_GREATER);
    gl->Enable(GL_DEPTH_TEST);
    gl->Disable(GL_DITHER);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (renderer) {
        textures_free(&renderer->textures);
        programs_free(&renderer->programs);
        gl_close(&renderer->gl);
        free(renderer);
    }
}

void renderer_warm(Renderer *renderer) {
    Error ignored; // It is met again when something is drawn.
    programs_use(&renderer->programs, &renderer->gl, FEATURE(DEPTH_ONLY), &(Uniforms){0}, &ignored);
}

RendererInfo renderer_info(const Renderer *renderer) {
    const Gl *const gl = &renderer->gl;
    return (RendererInfo){gl->loader, (const char *)gl->GetString(GL_RENDERER),
                          (const char *)gl->GetString(GL_VERSION)};
}
