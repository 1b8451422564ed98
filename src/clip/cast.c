#include "assets/picture.h"
#include "clip/reel.h"
#include "world/world.h"

static bool load_picture(Cast *cast, size_t index, Inputs *inputs, Error *error) {
    const View *const views = cast->reel->views.items;
    const Path *const file = &views[index].background.image;
    if (!file->text) {
        return true;
    }
    inputs_add(inputs, file->resolved);
    const bool repeated = index > 0 && background_equal(&views[index].background, &views[index - 1].background);
    cast->pictures[index] = repeated ? image_retain(cast->pictures[index - 1]) : picture_load(file->resolved, error);
    return cast->pictures[index] || json_blame(file->source, error);
}

bool cast_create(Cast *cast, const Reel *reel, Inputs *inputs, Error *error) {
    const size_t count = reel->views.count;
    *cast = (Cast){reel, count, NEW_ARRAY(World *, count), NEW_ARRAY(Image *, count)};
    for (size_t i = 0; i < count; i++) {
        cast->worlds[i] = world_create(reel->views.items[i].scene, inputs, error);
        if (!cast->worlds[i] || !load_picture(cast, i, inputs, error)) {
            return false;
        }
    }
    if (count > 1) {
        world_share_framing(cast->worlds, count);
    }
    return true;
}

void cast_free(Cast *cast) {
    for (size_t i = 0; i < cast->count; i++) {
        if (cast->worlds[i]) {
            world_destroy(cast->worlds[i]);
        }
        image_release(cast->pictures[i]);
    }
    free((void *)cast->worlds);
    free((void *)cast->pictures);
    *cast = (Cast){0};
}
