#include "cli/render.h"

static bool run(Arguments *arguments, Error *error) {
    SceneSource *const sources = ARENA_NEW(&arguments->arena, SceneSource, arguments->words.count);
    for (size_t i = 0; i < arguments->words.count; i++) {
        sources[i] = scene_source_of_file(&arguments->arena, arguments->words.items[i]);
    }
    return render_scenes(arguments, sources, arguments->words.count, error);
}

const Command RENDER_COMMAND = {
    .name = "render",
    .usage = "SCENE... [-o OUT]... [options]",
    .summary = "Render scenes to video, animations or frames",
    .details = "OUT picks the format: .mp4, .gif, .webp, .webm, .y4m, - (Y4M on standard output), still.png (with\n"
               "--at), dir/{frame:4}.png, dir/, or .srt for the captions. With several scenes, OUT must contain\n"
               "{scene}.\n",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .options = {RENDER_OPTION_GROUPS},
    .run = run,
};
