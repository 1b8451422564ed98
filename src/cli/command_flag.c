#include "cli/front.h"

static bool fill(Front *front, Error *error) {
    (void)error;
    front_add_file(front, json_add(front->arena, front->object, "material", JSON_OBJECT), "texture", 0);
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    return front_run(arguments, "flag", fill, error);
}

const Command FLAG_COMMAND = {
    .name = "flag",
    .usage = "IMAGE [options]",
    .summary = "Fly an image as a flag, in a seamless loop",
    .details = "  foldreel flag logo.png -o logo.webp --size 640x360\n"
               "  foldreel flag logo.png --set wind.velocity=[12,0,0] --print-scene > logo.json\n",
    .least_words = 1,
    .most_words = 1,
    .options = {FRONT_OPTIONS, RENDER_OPTION_GROUPS},
    .run = run,
};
