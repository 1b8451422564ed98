#include "render/programs.h"

#include "base/embedded.h"

#include <stdio.h>

static void write_header(unsigned features, char *header, size_t size) {
#define FEATURE_NAME(NAME) #NAME,
    static const char *const NAMES[] = {SHADER_FEATURES(FEATURE_NAME)};
    size_t length = (size_t)snprintf(header, size, "#version 420 core\n");
    for (unsigned i = 0; i < FEATURE_COUNT; i++) {
        length += (size_t)snprintf(header + length, size - length, "#define %s %u\n", NAMES[i], features >> i & 1);
    }
}

static void attach_shader(const Gl *gl, GLuint program, GLenum stage, unsigned features, char *log, GLsizei log_size) {
    char header[1024];
    write_header(features, header, sizeof header);
    const char *const body = features & FEATURE(LINES)     ? "shaders/line.glsl"
                             : features & FEATURE(RESOLVE) ? "shaders/resolve.glsl"
                                                           : "shaders/surface.glsl";
    const char *const sources[] = {
        header,
        stage == GL_VERTEX_SHADER ? "#define VERTEX 1\n" : "#define VERTEX 0\n",
        embedded_find("shaders/common.glsl")->text,
        embedded_find("shaders/lighting.glsl")->text,
        embedded_find("shaders/sampling.glsl")->text,
        embedded_find(body)->text,
    };
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, COUNT_OF(sources), sources, NULL);
    gl->CompileShader(shader);
    if (!log[0]) {
        gl->GetShaderInfoLog(shader, log_size, NULL, log);
    }
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

static bool build(Programs *programs, const Gl *gl, unsigned features, Error *error) {
    char log[1024] = "";
    const GLuint name = gl->CreateProgram();
    attach_shader(gl, name, GL_VERTEX_SHADER, features, log, sizeof log);
    attach_shader(gl, name, GL_FRAGMENT_SHADER, features, log, sizeof log);
    gl->LinkProgram(name);
    GLint linked = 0;
    gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        if (!log[0]) {
            gl->GetProgramInfoLog(name, sizeof log, NULL, log);
        }
        return error_environment(error, "Mesa cannot compile a shader: %s", log);
    }
    ARRAY_PUSH(programs->built, (Program){features, name, gl->GetUniformLocation(name, "uniforms")});
    return true;
}

bool programs_use(Programs *programs, const Gl *gl, unsigned features, const Uniforms *uniforms, Error *error) {
    size_t index = 0;
    while (index < programs->built.count && programs->built.items[index].features != features) {
        index++;
    }
    if (index == programs->built.count && !build(programs, gl, features, error)) {
        return false;
    }
    gl->UseProgram(programs->built.items[index].name);
    gl->Uniform4fv(programs->built.items[index].uniforms, sizeof *uniforms / sizeof(Vec4f), (const GLfloat *)uniforms);
    return true;
}

void programs_free(Programs *programs) {
    free(programs->built.items);
}
