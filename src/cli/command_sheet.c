#include "cli/clip_options.h"
#include "clip/sheet.h"
#include "output/sink.h"

#include <string.h>

enum { DEFAULT_COUNT = 6, DEFAULT_PIXELS = 480 * 270 };

static const Option OPTIONS[] = {
    {"output", "FILE", "A .png or .webp file (default: {scene}-sheet.png)", 'o'},
    {"at", "LIST", "Seconds and marks, such as 0,1.5,folded; may be repeated", 0},
    {"count", "N", "This many pictures, evenly spaced from the start to the end", 0},
    {"columns", "N", "Pictures in a row", 0},
    {"no-labels", NULL, "Leave out the names and times", 0},
    {0},
};

typedef ARRAY(Mark) Moments;

static bool add_moment(Moments *moments, const Clip *clip, const char *text, Error *error) {
    const ClipInfo *const info = clip_info(clip);
    Mark moment = {0};
    if (!clip_find_time(clip, text, &moment.time, error)) {
        return false;
    }
    for (size_t i = 0; i < info->mark_count; i++) {
        moment.name = strcmp(info->marks[i].name, text) == 0 ? info->marks[i].name : moment.name;
    }
    ARRAY_PUSH(*moments, moment);
    return true;
}

static bool add_listed(Moments *moments, const Clip *clip, Arena *arena, const char *list, Error *error) {
    Error unused;
    if (add_moment(moments, clip, list, &unused)) { // A mark's name may hold a comma.
        return true;
    }
    char *rest = arena_format(arena, "%s", list);
    for (const char *text; (text = strsep(&rest, ","));) {
        if (!add_moment(moments, clip, text + strspn(text, " "), error)) {
            return false;
        }
    }
    return true;
}

static bool choose_moments(Moments *moments, Arguments *arguments, const Clip *clip, Error *error) {
    const ClipInfo *const info = clip_info(clip);
    size_t list_count = 0;
    const char **const lists = arguments_values(arguments, "at", &list_count);
    int count = list_count || info->mark_count ? 0 : DEFAULT_COUNT;
    if (!arguments_integer(arguments, "count", 1, SHEET_MOST_PICTURES, &count, error)) {
        return false;
    }
    if (list_count && count) {
        return error_input(error, "--at and --count both choose the times; give one of them");
    }
    for (size_t i = 0; i < list_count; i++) {
        if (!add_listed(moments, clip, &arguments->arena, lists[i], error)) {
            return false;
        }
    }
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(*moments, (Mark){NULL, info->duration * i / MAX(count - 1, 1)});
    }
    for (size_t i = 0; !list_count && !count && i < info->mark_count; i++) {
        ARRAY_PUSH(*moments, info->marks[i]);
    }
    return moments->count <= SHEET_MOST_PICTURES ||
           error_input(error, "a sheet holds at most %d pictures; choose fewer with --at", SHEET_MOST_PICTURES);
}

static bool save(const Image *image, const char *path, const Inputs *inputs, Error *error) {
    const SinkDef def = {.path = path,
                         .width = image->width,
                         .height = image->height,
                         .fps = {1, 1},
                         .transparent = !image->opaque,
                         .clip_frames = 1,
                         .frame_count = 1,
                         .inputs = inputs};
    Sink *const sink = sink_open(&def, error);
    const Frame frame = {image->width, image->height, image->pixels, {0}};
    const bool saved = sink && sink_write(sink, &frame, 0, error) && sink_finish(sink, error);
    sink_destroy(sink);
    return saved;
}

static bool run(Arguments *arguments, Error *error) {
    const SceneSource source = scene_source_of_file(&arguments->arena, arguments->words.items[0]);
    const char *const output = arguments_value(arguments, "output");
    const char *const path = scene_source_fill(&arguments->arena, &source, output ? output : "{scene}-sheet.png");
    if (!file_has_extension(path, ".png") && !file_has_extension(path, ".webp")) {
        return error_input(error, "a sheet is a .png or .webp file, not \"%s\"", path);
    }
    ClipOptions options = {.most_pixels = arguments_value(arguments, "size") ? 0 : DEFAULT_PIXELS};
    GlChoice gl = GL_CHOICE_AUTO;
    OpenClip opened = {0};
    Moments moments = {0};
    Sheet sheet = {.labels = !arguments_value(arguments, "no-labels")};
    const bool ready = arguments_integer(arguments, "columns", 1, SHEET_MOST_PICTURES, &sheet.columns, error) &&
                       clip_options_read(arguments, &options, &gl, error) &&
                       open_clip(&opened, &source, &options, error) &&
                       choose_moments(&moments, arguments, opened.clip, error);
    sheet.moments = moments.items;
    sheet.count = moments.count;
    Renderer *const renderer = ready ? renderer_create(gl, error) : NULL;
    Image *const image = renderer ? sheet_draw(&sheet, opened.clip, renderer, error) : NULL;
    const bool done = image && save(image, path, &opened.inputs, error);
    image_release(image);
    free(moments.items);
    open_clip_free(&opened);
    if (renderer) {
        renderer_destroy(renderer);
    }
    return done;
}

const Command SHEET_COMMAND = {
    .name = "sheet",
    .usage = "SCENE [--at LIST] [-o FILE] [options]",
    .summary = "Put chosen moments of a scene on one labelled contact sheet",
    .details = "By default it shows the scene's marks, or six moments if it has none. --size is each picture's size;\n"
               "without it, a larger scene is scaled down to the area of 480x270.\n",
    .least_words = 1,
    .most_words = 1,
    .options = {OPTIONS, PICTURE_OPTIONS, SCENE_OPTIONS},
    .run = run,
};
