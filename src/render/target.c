#include "render/target.h"

static void attach_texture(const Target *target, const Gl *gl, GLuint texture, GLenum format, GLenum attachment) {
    const GLenum type = target->kind == TARGET_MULTISAMPLED ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(type, texture);
    if (target->kind == TARGET_MULTISAMPLED) {
        gl->TexStorage2DMultisample(type, 4, format, target->width, target->height, GL_TRUE);
    } else {
        gl->TexStorage2D(type, 1, format, target->width, target->height);
    }
    gl->BindTexture(type, 0);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, type, texture, 0);
}

bool target_prepare(Target *target, const Gl *gl, int width, int height, TargetKind kind, Error *error) {
    if (target->width == width && target->height == height) {
        return true;
    }
    target_free(target, gl);
    *target = (Target){.width = width, .height = height, .kind = kind};
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->GenTextures(1, &target->depth);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach_texture(target, gl, target->depth, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    if (kind != TARGET_DEPTH_ONLY) {
        gl->GenTextures(1, &target->color);
        attach_texture(target, gl, target->color, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    }
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        target_free(target, gl);
        return error_environment(error, "Mesa cannot make a frame of %dx%d", width, height);
    }
    return true;
}

void target_free(Target *target, const Gl *gl) {
    if (target->framebuffer) {
        gl->DeleteFramebuffers(1, &target->framebuffer);
        gl->DeleteTextures(2, (GLuint[]){target->depth, target->color});
    }
    *target = (Target){0};
}

void target_begin(const Target *target, const Gl *gl, Rect region) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, target->width, target->height);
    gl->Scissor(region.x0, region.y0, rect_width(region), rect_height(region));
    gl->DepthMask(GL_TRUE);
    // glClear would draw the region as two triangles, which takes many times longer.
    gl->ClearTexSubImage(target->depth, 0, region.x0, region.y0, 0, rect_width(region), rect_height(region), 1,
                         GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    if (target->color) {
        gl->ClearTexSubImage(target->color, 0, region.x0, region.y0, 0, rect_width(region), rect_height(region), 1,
                             GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    }
}

// glBlitFramebuffer would do, but its shader takes 50 ms to compile and is never cached.
bool target_resolve(const Target *from, const Target *to, Renderer *renderer, Error *error) {
    const Gl *const gl = &renderer->gl;
    if (!programs_use(&renderer->programs, gl, FEATURE(RESOLVE), &(Uniforms){0}, error)) {
        return false;
    }
    for (GLuint attribute = ATTRIBUTE_POSITION; attribute <= ATTRIBUTE_PAINT; attribute++) {
        gl_attribute(gl, attribute, 0, 0, 0, NULL);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_TEXTURE);
    gl->BindTexture(GL_TEXTURE_2D_MULTISAMPLE, from->color);
    gl->Disable(GL_BLEND);
    gl->Disable(GL_DEPTH_TEST);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    gl->Enable(GL_DEPTH_TEST);
    gl->BindTexture(GL_TEXTURE_2D_MULTISAMPLE, 0);
    return true;
}

void target_read(const Target *target, const Gl *gl, Rect region, Rgba *colors, float *depths) {
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    if (colors) {
        gl->ReadPixels(region.x0, region.y0, rect_width(region), rect_height(region), GL_RGBA, GL_UNSIGNED_BYTE,
                       colors);
    }
    if (depths) {
        gl->ReadPixels(region.x0, region.y0, rect_width(region), rect_height(region), GL_DEPTH_COMPONENT, GL_FLOAT,
                       depths);
    }
}
