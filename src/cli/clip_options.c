#include "cli/clip_options.h"

#include "base/threads.h"

#include <string.h>

enum { MOST_THREADS = 1024 };

const Option SCENE_OPTIONS[] = {
    {"set", "NAME=VALUE", "Set a variable or a dotted path such as objects.flag.patches=5; may be repeated", 0},
    {"threads", "N", "Keep this many cores busy (default: all that may be used)", 0},
    {0},
};

const Option PICTURE_OPTIONS[] = {
    {"size", "WxH", "Frame size in pixels, instead of the scene's", 0},
    {"quality", "LEVEL", "draft, normal (the default) or best", 0},
    {"gl", "LOADER", "osmesa or egl (default: the first that is installed)", 0},
    {0},
};

// As an override's text.
static const char *read_size(Arena *arena, const char *text, Error *error) {
    static const char DIGITS[] = "0123456789";
    const size_t width = strspn(text, DIGITS);
    const size_t height = text[width] == 'x' || text[width] == 'X' ? strspn(text + width + 1, DIGITS) : 0;
    if (width == 0 || height == 0 || text[width + 1 + height]) {
        error_set(error, STATUS_INPUT, "--size takes WIDTHxHEIGHT, such as 1280x720, not \"%s\"", text);
        return NULL;
    }
    return arena_format(arena, "size=[%ld,%ld]", strtol(text, NULL, 10), strtol(text + width + 1, NULL, 10));
}

static bool read_overrides(Arguments *arguments, ClipOptions *options, Error *error) {
    Arena *const arena = &arguments->arena;
    size_t count = 0;
    const char **const texts = arguments_values(arguments, "set", &count); // With room for every option.
    const char *const size = arguments_value(arguments, "size"), *const fps = arguments_value(arguments, "fps");
    if (fps) {
        texts[count++] = arena_format(arena, "fps=%s", fps);
    }
    if (size) {
        texts[count] = read_size(arena, size, error);
        if (!texts[count++]) {
            return false;
        }
    }
    Override *const overrides = ARENA_NEW(arena, Override, count);
    for (size_t i = 0; i < count; i++) {
        if (!override_parse(arena, texts[i], &overrides[i], error)) {
            return false;
        }
    }
    options->overrides = overrides;
    options->override_count = count;
    return true;
}

bool clip_options_read(Arguments *arguments, ClipOptions *options, GlChoice *gl, Error *error) {
    static const char *const QUALITIES[] = {"draft", "normal", "best", NULL};
    static const char *const LOADERS[] = {"auto", "osmesa", "egl", NULL};
    int quality = QUALITY_NORMAL, loader = GL_CHOICE_AUTO, threads = 0;
    if (!arguments_choice(arguments, "quality", QUALITIES, &quality, error) ||
        !arguments_choice(arguments, "gl", LOADERS, &loader, error) ||
        !arguments_integer(arguments, "threads", 1, MOST_THREADS, &threads, error) ||
        !read_overrides(arguments, options, error)) {
        return false;
    }
    options->quality = (Quality)quality;
    threads_limit(threads);
    if (gl) {
        *gl = (GlChoice)loader;
        renderer_prepare_process();
    }
    return true;
}

SceneSource scene_source_of_file(Arena *arena, const char *path) {
    const char *const name = file_name(path), *const dot = strrchr(name, '.');
    const size_t length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    return (SceneSource){.name = arena_format(arena, "%.*s", (int)length, name), .path = path};
}

const char *scene_source_fill(Arena *arena, const SceneSource *source, const char *pattern) {
    static const char SLOT[] = "{scene}";
    const char *const slot = strstr(pattern, SLOT);
    return slot ? arena_format(arena, "%.*s%s%s", (int)(slot - pattern), pattern, source->name,
                               scene_source_fill(arena, source, slot + strlen(SLOT)))
                : pattern;
}

bool open_clip(OpenClip *opened, const SceneSource *source, const ClipOptions *options, Error *error) {
    const Json *root = source->root;
    if (!root) {
        inputs_add(&opened->inputs, source->path);
        root = json_read(&opened->arena, source->path, error);
    }
    opened->clip = root ? clip_open(root, options, &opened->inputs, error) : NULL;
    return opened->clip != NULL;
}

void open_clip_free(OpenClip *opened) {
    clip_close(opened->clip);
    inputs_free(&opened->inputs);
    arena_free(&opened->arena);
    *opened = (OpenClip){0};
}
