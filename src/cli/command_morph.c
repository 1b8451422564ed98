#include "cli/front.h"

static bool fill(Front *front, Error *error) {
    (void)error;
    front_add_file(front, front->object, "shape", 0);
    for (size_t i = 1; i < front->file_count; i++) {
        front_add_action(front, "wait", 0.5);
        front_add_file(front, front_add_action(front, "morph", 2), "shape", i);
    }
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    return front_run(arguments, "morph", fill, error);
}

const Command MORPH_COMMAND = {
    .name = "morph",
    .usage = "MESH MESH... [options]",
    .summary = "Morph from each mesh to the next",
    .details = "A mesh is a file, or a built-in shape's name.\n\n"
               "  foldreel morph cube teapot.stl sphere -o morph.mp4\n"
               "  foldreel morph a.obj b.obj --set objects.mesh.coloring=faces\n",
    .least_words = 2,
    .most_words = SIZE_MAX,
    .options = {FRONT_OPTIONS, RENDER_OPTION_GROUPS},
    .run = run,
};
