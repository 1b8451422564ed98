#include "output/patch.h"

#include <string.h>

Rect patch_block(const Raster *picture, int column, int row) {
    const int x = column * PATCH_BLOCK, y = row * PATCH_BLOCK;
    return (Rect){x, y, MIN(x + PATCH_BLOCK, picture->width), MIN(y + PATCH_BLOCK, picture->height)};
}

static Rgba *patch_pixel(const Patch *patch, int x, int y) {
    return patch->pixels.items + (size_t)(y - patch->place.y0) * (size_t)rect_width(patch->place) +
           (x - patch->place.x0);
}

// One flat colour costs almost no bytes. It is the block's own, because decoders blend chroma across its border.
static void hide_block(Patch *patch, const Raster *picture, Rect block) {
    const Rgba *const upper = raster_row(picture, block.y0), *const lower = raster_row(picture, block.y1 - 1);
    Rgba mean = rgba_mean(upper[block.x0], upper[block.x1 - 1], lower[block.x0], lower[block.x1 - 1]);
    mean.a = 0;
    for (int y = block.y0; y < block.y1; y++) {
        Rgba *const row = patch_pixel(patch, block.x0, y);
        for (int x = 0; x < rect_width(block); x++) {
            row[x] = mean;
        }
    }
}

void patch_cut(Patch *patch, const Raster *picture, const uint8_t *marks, uint8_t least, PatchStyle style) {
    const int columns = patch_blocks(picture->width), count = columns * patch_blocks(picture->height);
    Rect place = {0};
    for (int i = 0; i < count; i++) {
        place = marks[i] >= least ? rect_union(place, patch_block(picture, i % columns, i / columns)) : place;
    }
    patch->place = place = rect_is_empty(place) ? patch_block(picture, 0, 0) : place;
    patch->style = style;
    ARRAY_RESIZE(patch->pixels, rect_area(place));
    for (int y = place.y0; y < place.y1; y++) {
        memcpy(patch_pixel(patch, place.x0, y), raster_row(picture, y) + place.x0,
               (size_t)rect_width(place) * sizeof(Rgba));
    }
    for (int i = 0; style.overlay && i < count; i++) {
        const Rect block = rect_intersect(patch_block(picture, i % columns, i / columns), place);
        if (marks[i] < least && !rect_is_empty(block)) {
            hide_block(patch, picture, block);
        }
    }
}

void patch_compress(Patch *patch) {
    WebPConfig config;
    WebPPicture picture;
    patch->failure = VP8_ENC_ERROR_INVALID_CONFIGURATION;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) {
        return;
    }
    config.quality = patch->style.quality;
    config.method = patch->style.careful ? 4 : 2;
    config.use_sharp_yuv = patch->style.careful;
    config.exact = patch->style.overlay;
    config.alpha_filtering = 0;
    if (!patch->style.overlay) {
        pixels_straighten(patch->pixels.items, patch->pixels.items, patch->pixels.count);
    }
    picture.width = rect_width(patch->place);
    picture.height = rect_height(patch->place);
    picture.use_argb = config.use_sharp_yuv;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &patch->file;
    patch->file.size = 0;
    const bool done = WebPPictureImportRGBA(&picture, (const uint8_t *)patch->pixels.items, 4 * picture.width) &&
                      WebPEncode(&config, &picture);
    patch->failure = done ? VP8_ENC_OK : MAX(picture.error_code, VP8_ENC_ERROR_OUT_OF_MEMORY);
    WebPPictureFree(&picture);
}

void patch_free(Patch *patch) {
    free(patch->pixels.items);
    WebPMemoryWriterClear(&patch->file);
}
