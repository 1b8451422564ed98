#include "render/gl.h"

#include "base/threads.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef void (*Function)(void);
typedef Function (*Lookup)(const char *name);

// From OSMesa's interface, whose header is gone from newer releases.
enum { OSMESA_FORMAT = 0x22, OSMESA_CONTEXT_MAJOR_VERSION = 0x36, OSMESA_CONTEXT_MINOR_VERSION = 0x37 };
typedef void *(*OsmesaCreate)(const int *attributes, void *shared);
typedef GLboolean (*OsmesaMakeCurrent)(void *context, void *buffer, GLenum type, GLsizei width, GLsizei height);
typedef void (*OsmesaDestroy)(void *context);

static void release_osmesa(Gl *gl) {
    ((OsmesaDestroy)dlsym(gl->library, "OSMesaDestroyContext"))(gl->context);
}

static Lookup open_osmesa(Gl *gl) {
    gl->library = dlopen("libOSMesa.so.8", RTLD_LAZY);
    if (!gl->library) {
        return NULL;
    }
    const int attributes[] = {
        OSMESA_FORMAT, GL_RGBA, OSMESA_CONTEXT_MAJOR_VERSION, 4, OSMESA_CONTEXT_MINOR_VERSION, 5, 0};
    gl->context = ((OsmesaCreate)dlsym(gl->library, "OSMesaCreateContextAttribs"))(attributes, NULL);
    if (!gl->context) {
        return NULL;
    }
    gl->loader = "osmesa";
    gl->release = release_osmesa;
    const OsmesaMakeCurrent make_current = (OsmesaMakeCurrent)dlsym(gl->library, "OSMesaMakeCurrent");
    return make_current(gl->context, &gl->pixel, GL_UNSIGNED_BYTE, 1, 1)
               ? (Lookup)dlsym(gl->library, "OSMesaGetProcAddress")
               : NULL;
}

static Lookup egl_lookup(const Gl *gl) {
    return (Lookup)dlsym(gl->library, "eglGetProcAddress");
}

#define EGL(gl, UPPER, Name) ((PFNEGL##UPPER##PROC)egl_lookup(gl)("egl" #Name))

static void release_egl(Gl *gl) {
    EGL(gl, MAKECURRENT, MakeCurrent)(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    EGL(gl, DESTROYCONTEXT, DestroyContext)(gl->display, gl->context);
}

// The surfaceless platform would try a GPU first.
static EGLDisplay software_display(const Gl *gl) {
    EGLDeviceEXT devices[64];
    EGLint count = 0;
    const PFNEGLQUERYDEVICESEXTPROC query = EGL(gl, QUERYDEVICESEXT, QueryDevicesEXT);
    if (!query || !query(COUNT_OF(devices), devices, &count)) {
        return EGL_NO_DISPLAY;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *const extensions = EGL(gl, QUERYDEVICESTRINGEXT, QueryDeviceStringEXT)(devices[i], EGL_EXTENSIONS);
        if (extensions && strstr(extensions, "EGL_MESA_device_software")) {
            return EGL(gl, GETPLATFORMDISPLAYEXT, GetPlatformDisplayEXT)(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        }
    }
    return EGL_NO_DISPLAY;
}

static Lookup open_egl(Gl *gl) {
    gl->library = dlopen("libEGL.so.1", RTLD_LAZY);
    gl->display = gl->library ? software_display(gl) : EGL_NO_DISPLAY;
    if (!gl->display || !EGL(gl, INITIALIZE, Initialize)(gl->display, NULL, NULL) ||
        !EGL(gl, BINDAPI, BindAPI)(EGL_OPENGL_API)) {
        return NULL;
    }
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 4,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 5,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                 EGL_NONE};
    gl->context = EGL(gl, CREATECONTEXT, CreateContext)(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!gl->context) {
        return NULL;
    }
    gl->loader = "egl";
    gl->release = release_egl;
    return EGL(gl, MAKECURRENT, MakeCurrent)(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context) ? egl_lookup(gl)
                                                                                                       : NULL;
}

bool gl_open(Gl *gl, GlChoice choice, Error *error) {
    static const char *const NEEDS[] = {
        [GL_CHOICE_AUTO] = "software Mesa; install libosmesa6, or libegl1 with libegl-mesa0 and libgl1-mesa-dri",
        [GL_CHOICE_OSMESA] = "OSMesa; install libosmesa6",
        [GL_CHOICE_EGL] = "EGL's software device; install libegl1, libegl-mesa0 and libgl1-mesa-dri",
    };
    Lookup lookup = choice == GL_CHOICE_EGL ? NULL : open_osmesa(gl);
    if (!lookup && choice != GL_CHOICE_OSMESA) {
        gl_close(gl);
        lookup = open_egl(gl);
    }
    if (!lookup) {
        return error_environment(error, "cannot start %s", NEEDS[choice]);
    }
#define GL_LOAD(UPPER, Name) gl->Name = (PFNGL##UPPER##PROC)lookup("gl" #Name);
    GL_FUNCTIONS(GL_LOAD)
    return true;
}

// The library stays loaded: LLVM does not survive being unloaded.
void gl_close(Gl *gl) {
    if (gl->release) {
        gl->release(gl);
    }
    *gl = (Gl){0};
}

void gl_attribute(const Gl *gl, GLuint location, GLint size, GLenum type, size_t stride, const void *values) {
    if (values) {
        gl->EnableVertexAttribArray(location);
        gl->VertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride, values);
    } else {
        gl->DisableVertexAttribArray(location);
    }
}

// Mesa warns about a cache that it cannot make, and its cache keys ignore an overridden instruction set.
static bool shader_cache_is_usable(void) {
    const char *const home = getenv("HOME");
    const bool placed =
        getenv("MESA_SHADER_CACHE_DIR") || getenv("XDG_CACHE_HOME") || (home && access(home, W_OK) == 0);
    return placed && !getenv("GALLIUM_OVERRIDE_CPU_CAPS") && !getenv("LP_NATIVE_VECTOR_WIDTH");
}

void renderer_prepare_process(void) {
    // Settings that a user's shell may hold for other programs, and that would change our pixels.
    static const char *const CLEARED[] = {"GALLIVM_PERF", "LP_PERF", "MESA_GL_VERSION_OVERRIDE",
                                          "MESA_GLSL_VERSION_OVERRIDE", "MESA_LOADER_DRIVER_OVERRIDE"};
    for (size_t i = 0; i < COUNT_OF(CLEARED); i++) {
        unsetenv(CLEARED[i]);
    }
    setenv("GALLIUM_DRIVER", "llvmpipe", true);
    char threads[16];
    snprintf(threads, sizeof threads, "%d", threads_count() > 1 ? threads_count() : 0);
    setenv("LP_NUM_THREADS", threads, true);
    if (!shader_cache_is_usable()) {
        setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    }
}
