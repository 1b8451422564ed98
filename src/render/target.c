#include "render/target.h"

static void attach_buffer(const Target *target, const Gl *gl, GLuint buffer, GLenum format, GLenum attachment,
                          GLsizei samples) {
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width, target->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

bool target_prepare(Target *target, const Gl *gl, int width, int height, TargetKind kind, Error *error) {
    if (target->width == width && target->height == height) {
        return true;
    }
    target_free(target, gl);
    *target = (Target){.width = width, .height = height};
    const GLsizei samples = kind == TARGET_MULTISAMPLED ? 4 : 0;
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->GenRenderbuffers(2, target->buffers);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach_buffer(target, gl, target->buffers[0], GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT, samples);
    if (kind != TARGET_DEPTH_ONLY) {
        attach_buffer(target, gl, target->buffers[1], GL_RGBA8, GL_COLOR_ATTACHMENT0, samples);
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
        gl->DeleteRenderbuffers(2, target->buffers);
    }
    *target = (Target){0};
}

void target_begin(const Target *target, const Gl *gl, Rect region) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, target->width, target->height);
    gl->Scissor(region.x0, region.y0, rect_width(region), rect_height(region));
    gl->DepthMask(GL_TRUE);
    // llvmpipe clears a whole buffer several times faster per pixel than a part, which it draws as triangles.
    const bool small = 3 * rect_area(region) < (size_t)target->width * (size_t)target->height;
    (small ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gl->Enable(GL_SCISSOR_TEST);
}

void target_resolve(const Target *from, const Target *to, const Gl *gl, Rect region) {
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    gl->BlitFramebuffer(region.x0, region.y0, region.x1, region.y1, region.x0, region.y0, region.x1, region.y1,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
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
