#include "assets/text.h"
#include "base/deferred.h"
#include "base/file.h"
#include "base/threads.h"
#include "cli/command.h"
#include "output/libav.h"
#include "render/renderer.h"

#include <ctype.h>
#include <dlfcn.h>
#include <string.h>

static void report(const char *verdict, const char *what, const char *detail) {
    printf("%-8s %-24s %s\n", verdict, what, detail);
}

static bool check_loader(const char *name, GlChoice choice) {
    Error failure;
    Renderer *const renderer = renderer_create(choice, &failure);
    if (!renderer) {
        report("absent", name, failure.message);
        return false;
    }
    const RendererInfo info = renderer_info(renderer);
    char *const detail = memory_format("%s, OpenGL %s", info.device, info.version);
    report("ok", name, detail);
    free(detail);
    renderer_destroy(renderer);
    return true;
}

static bool check_loaders(void) {
    const bool osmesa = check_loader("osmesa", GL_CHOICE_OSMESA), egl = check_loader("egl", GL_CHOICE_EGL);
    if (!osmesa && !egl) {
        report("MISSING", "software Mesa", "one of the two above is needed");
    }
    return osmesa || egl;
}

// Debian's policy names a package after its library: libNAME.so.N is in libNAMEN, or libNAME-N after a digit.
static const char *package_of(Arena *arena, const char *library) {
    static const char *const EXCEPTIONS[][2] = {
        {"librsvg-2.", "librsvg2-2"}, {"libgobject-2.", "libglib2.0-0"}, {"libgio-2.", "libglib2.0-0"}};
    for (size_t i = 0; i < COUNT_OF(EXCEPTIONS); i++) {
        if (strstr(library, EXCEPTIONS[i][0]) == library) {
            return EXCEPTIONS[i][1];
        }
    }
    const char *const suffix = strstr(library, ".so.");
    return suffix && suffix > library ? arena_format(arena, "%.*s%s%s", (int)(suffix - library), library,
                                                     isdigit((unsigned char)suffix[-1]) ? "-" : "", suffix + 4)
                                      : library;
}

// The loader's message starts with the library at fault, which may be one that this one needs.
static bool check_library(Arena *arena, const char *library) {
    if (dlopen(library, RTLD_LAZY)) {
        report("ok", library, "");
        return true;
    }
    const char *const cause = arena_format(arena, "%s", dlerror());
    const char *const culprit = file_name(arena_format(arena, "%.*s", (int)strcspn(cause, ":"), cause));
    report("MISSING", library, arena_format(arena, "install %s (%s)", package_of(arena, culprit), cause));
    return false;
}

static bool check_encoders(Arena *arena) {
    static const char *const ENCODERS[][2] = {{"libx264", "MP4"},
                                              {"aac", "sound in MP4"},
                                              {"libvpx-vp9", "WebM"},
                                              {"libopus", "sound in WebM"},
                                              {"gif", "GIF"}};
    bool all = true;
    for (size_t i = 0; i < COUNT_OF(ENCODERS); i++) {
        const bool found = avcodec_find_encoder_by_name(ENCODERS[i][0]);
        const char *const advice = arena_format(arena, "; install Debian's libavcodec%d", LIBAVCODEC_VERSION_MAJOR);
        report(found ? "ok" : "MISSING", arena_format(arena, "%s encoder", ENCODERS[i][0]),
               arena_format(arena, "for %s%s", ENCODERS[i][1], found ? "" : advice));
        all &= found;
    }
    return all;
}

static bool check_font(void) {
    Error failure;
    double width = 0, height = 0;
    const bool found = text_measure("Aa", &(TextStyle){.size = 1, .bold = true}, &width, &height, &failure);
    report(found ? "ok" : "MISSING", "DejaVu Sans", found ? "for text" : failure.message);
    return found;
}

static bool run(Arguments *arguments, Error *error) {
    printf("foldreel " FOLDREEL_VERSION ", with %d core%s to use\n", threads_count(), threads_count() == 1 ? "" : "s");
    renderer_prepare_process();
    bool healthy = check_loaders(), loaded = true;
    for (const char *const *library = DEFERRED_LIBRARIES; library && *library; library++) {
        loaded &= check_library(&arguments->arena, *library);
    }
    if (loaded) { // A call into a missing library would end the process.
        healthy &= check_encoders(&arguments->arena);
        healthy &= check_font();
    }
    fflush(stdout);
    return (healthy && loaded) || error_environment(error, "install what is marked MISSING, and run doctor again");
}

const Command DOCTOR_COMMAND = {
    .name = "doctor",
    .usage = "",
    .summary = "Check Mesa, the libraries, the encoders and the font, and name any package that is missing",
    .details = "The status is 3 if something is missing. One of the two GL loaders is enough.\n",
    .run = run,
};
