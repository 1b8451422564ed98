// OpenGL, loaded at run time from OSMesa or from EGL's software device, as one table of functions.
#pragma once

#include "render/renderer.h"

#include <GL/glcorearb.h>

#define GL_FUNCTIONS(X)                                                                                                \
    X(ACTIVETEXTURE, ActiveTexture)                                                                                    \
    X(ATTACHSHADER, AttachShader)                                                                                      \
    X(BINDFRAMEBUFFER, BindFramebuffer)                                                                                \
    X(BINDTEXTURE, BindTexture)                                                                                        \
    X(BLENDFUNC, BlendFunc)                                                                                            \
    X(CHECKFRAMEBUFFERSTATUS, CheckFramebufferStatus)                                                                  \
    X(CLEARTEXSUBIMAGE, ClearTexSubImage)                                                                              \
    X(CLIPCONTROL, ClipControl)                                                                                        \
    X(COLORMASK, ColorMask)                                                                                            \
    X(COMPILESHADER, CompileShader)                                                                                    \
    X(CREATEPROGRAM, CreateProgram)                                                                                    \
    X(CREATESHADER, CreateShader)                                                                                      \
    X(DELETEFRAMEBUFFERS, DeleteFramebuffers)                                                                          \
    X(DELETESHADER, DeleteShader)                                                                                      \
    X(DELETETEXTURES, DeleteTextures)                                                                                  \
    X(DEPTHFUNC, DepthFunc)                                                                                            \
    X(DEPTHMASK, DepthMask)                                                                                            \
    X(DISABLE, Disable)                                                                                                \
    X(DISABLEVERTEXATTRIBARRAY, DisableVertexAttribArray)                                                              \
    X(DRAWARRAYS, DrawArrays)                                                                                          \
    X(DRAWRANGEELEMENTS, DrawRangeElements)                                                                            \
    X(ENABLE, Enable)                                                                                                  \
    X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray)                                                                \
    X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D)                                                                      \
    X(GENFRAMEBUFFERS, GenFramebuffers)                                                                                \
    X(GENTEXTURES, GenTextures)                                                                                        \
    X(GETERROR, GetError)                                                                                              \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog)                                                                            \
    X(GETPROGRAMIV, GetProgramiv)                                                                                      \
    X(GETSHADERINFOLOG, GetShaderInfoLog)                                                                              \
    X(GETSTRING, GetString)                                                                                            \
    X(GETUNIFORMLOCATION, GetUniformLocation)                                                                          \
    X(LINKPROGRAM, LinkProgram)                                                                                        \
    X(READPIXELS, ReadPixels)                                                                                          \
    X(SCISSOR, Scissor)                                                                                                \
    X(SHADERSOURCE, ShaderSource)                                                                                      \
    X(TEXIMAGE2D, TexImage2D)                                                                                          \
    X(TEXPARAMETERI, TexParameteri)                                                                                    \
    X(TEXSTORAGE2D, TexStorage2D)                                                                                      \
    X(TEXSTORAGE2DMULTISAMPLE, TexStorage2DMultisample)                                                                \
    X(TEXSUBIMAGE2D, TexSubImage2D)                                                                                    \
    X(UNIFORM4FV, Uniform4fv)                                                                                          \
    X(USEPROGRAM, UseProgram)                                                                                          \
    X(VERTEXATTRIBPOINTER, VertexAttribPointer)                                                                        \
    X(VIEWPORT, Viewport)

typedef struct Gl {
#define GL_MEMBER(UPPER, Name) PFNGL##UPPER##PROC Name;
    GL_FUNCTIONS(GL_MEMBER)
#undef GL_MEMBER
    const char *loader;
    void *library, *display, *context;
    void (*release)(struct Gl *gl);
    GLuint pixel; // OSMesa wants a buffer of its own, and copies all of it on each flush.
} Gl;

// Makes a compatibility context current on this thread: it reads vertices from our own arrays without a copy.
// `gl` is zeroed, and must not move afterwards.
bool gl_open(Gl *gl, GlChoice choice, Error *error);
void gl_close(Gl *gl);

// Points an attribute at `values`, or switches it off for NULL. Bytes are read as 0 to 1.
void gl_attribute(const Gl *gl, GLuint location, GLint size, GLenum type, size_t stride, const void *values);
