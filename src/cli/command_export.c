#include "base/aside.h"
#include "cli/clip_options.h"
#include "clip/export.h"

static const Option OPTIONS[] = {
    {"at", "SECONDS|MARK", "The time to export (default: the clip's end)", 0},
    {"output", "FILE", "A name that ends in .obj, .json or .fold", 'o'},
    {0},
};

static bool export_to(const OpenClip *opened, const char *at, const char *path, Error *error) {
    if (inputs_include(&opened->inputs, path)) {
        return error_input(error, "the output \"%s\" would replace one of the scene's own files", path);
    }
    Ticks time = clip_info(opened->clip)->duration;
    if (at && !clip_find_time(opened->clip, at, &time, error)) {
        return false;
    }
    const Scene *scene = NULL;
    World *const world = clip_world(opened->clip, time, &scene, error);
    Aside file = {0};
    const bool done = world && aside_open(&file, path, error) && export_world(world, scene, path, file.stream, error) &&
                      aside_commit(&file, error);
    aside_discard(&file);
    return done;
}

static bool run(Arguments *arguments, Error *error) {
    size_t output_count = 0;
    const char **const outputs = arguments_values(arguments, "output", &output_count);
    if (output_count == 0) {
        return error_input(error, "export needs -o FILE.obj, FILE.json or FILE.fold");
    }
    const SceneSource source = scene_source_of_file(&arguments->arena, arguments->words.items[0]);
    ClipOptions options = {0};
    OpenClip opened = {0};
    bool done = clip_options_read(arguments, &options, NULL, error) && open_clip(&opened, &source, &options, error);
    for (size_t i = 0; done && i < output_count; i++) {
        done = export_to(&opened, arguments_value(arguments, "at"), outputs[i], error);
    }
    open_clip_free(&opened);
    return done;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .usage = "SCENE --at SECONDS|MARK -o FILE [options]",
    .summary = "Write the geometry at one time as OBJ, JSON or FOLD",
    .details = "  .obj   every object's triangles in world space, at full precision\n"
               "  .json  every object's position, rotation, geometry hash and figures\n"
               "  .fold  an origami sheet's creases and layers\n",
    .least_words = 1,
    .most_words = 1,
    .options = {OPTIONS, SCENE_OPTIONS},
    .run = run,
};
