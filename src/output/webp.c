// WebP: a still for one frame, and otherwise a looping animation.
//
// libwebp's own animation encoder, which libavcodec wraps, keeps the whole file in memory and works on one core. Here
// each frame is compressed alone, several at once, and framed as RFC 9649 describes. A frame replaces only the blocks
// that changed. One that is held also replaces, with more care, all that the motion before it left rough.
#include "base/threads.h"
#include "output/cadence.h"
#include "output/patch.h"

#include <errno.h>
#include <string.h>

enum { MILLISECONDS = 1000, SHORTEST_DELAY = 11, LONGEST_DELAY = (1 << 24) - 1, HOLD = 200 };
enum { MOST_PATCHES = 16, MOST_WAITING_PIXELS = 1 << 24 };
enum { RIFF_BYTES = 12, VP8X_BYTES = 18, ANIM_BYTES = 14, ANMF_BYTES = 24, CHUNK_BYTES = 8 };
enum { BLOCK_CRISP, BLOCK_ROUGH, BLOCK_CHANGED };

typedef struct Webp {
    Aside file;
    const SinkDef *def;
    Cadence cadence;
    Raster picture; // The newest frame. It waits until its delay is known.
    int64_t start;  // Its time.
    uint8_t *marks; // Of its blocks.
    size_t block_count;
    Patch patches[MOST_PATCHES];
    int64_t delays[MOST_PATCHES];
    size_t patch_count, waiting_pixels;
} Webp;

static void put_number(uint8_t *to, int bytes, int64_t number) {
    for (int i = 0; i < bytes; i++) {
        to[i] = (uint8_t)(number >> 8 * i);
    }
}

static bool write_header(Webp *webp, off_t file_size, Error *error) {
    enum { HAS_ANIMATION = 2, HAS_ALPHA = 16 }; // An opaque clip's overlays have alpha too.
    uint8_t header[RIFF_BYTES + VP8X_BYTES + ANIM_BYTES] = "RIFF....WEBPVP8X\x0a\0\0\0.\0\0\0......ANIM\x06";
    put_number(header + 4, 4, file_size - CHUNK_BYTES);
    header[20] = HAS_ANIMATION | HAS_ALPHA;
    put_number(header + 24, 3, webp->def->width - 1);
    put_number(header + 27, 3, webp->def->height - 1);
    return (fseek(webp->file.stream, 0, SEEK_SET) == 0 || aside_failed(&webp->file, errno, error)) &&
           aside_append(&webp->file, header, sizeof header, error);
}

static bool write_patch(Webp *webp, const Patch *patch, int64_t delay, Error *error) {
    enum { REPLACES = 2 };
    if (patch->failure != VP8_ENC_OK) {
        return error_environment(error, "cannot encode \"%s\": libwebp gave error %d; try a smaller --size",
                                 webp->def->path, patch->failure);
    }
    if (webp->def->frame_count == 1) {
        return aside_append(&webp->file, patch->file.mem, patch->file.size, error);
    }
    const size_t skipped = RIFF_BYTES + (memcmp(patch->file.mem + RIFF_BYTES, "VP8X", 4) == 0 ? VP8X_BYTES : 0);
    const size_t size = patch->file.size - skipped;
    uint8_t header[ANMF_BYTES] = "ANMF";
    put_number(header + 4, 4, (int64_t)(size + ANMF_BYTES - CHUNK_BYTES));
    const int64_t fields[] = {patch->place.x0 / 2, patch->place.y0 / 2, rect_width(patch->place) - 1,
                              rect_height(patch->place) - 1, delay};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        put_number(header + CHUNK_BYTES + 3 * i, 3, fields[i]);
    }
    header[ANMF_BYTES - 1] = patch->style.overlay ? 0 : REPLACES;
    return aside_append(&webp->file, header, sizeof header, error) &&
           aside_append(&webp->file, patch->file.mem + skipped, size, error) &&
           (ftello(webp->file.stream) < (off_t)UINT32_MAX ||
            error_input(error, "\"%s\": WebP holds at most 4 GB; write MP4 or WebM", webp->def->path));
}

static void compress_one(void *patches, size_t index) {
    patch_compress((Patch *)patches + index);
}

static bool flush_patches(Webp *webp, Error *error) {
    threads_for_each(webp->patch_count, compress_one, webp->patches);
    bool done = true;
    for (size_t i = 0; done && i < webp->patch_count; i++) {
        done = write_patch(webp, &webp->patches[i], webp->delays[i], error);
    }
    webp->patch_count = webp->waiting_pixels = 0;
    return done;
}

static PatchStyle choose_style(const Webp *webp, bool held) {
    const SinkDef *const def = webp->def;
    const float left = 1 - (float)def->squeeze / SQUEEZE_MOST;
    const float full = held ? (def->best ? 98.0F : 92.0F) : (def->best ? 92.0F : 82.0F);
    return (PatchStyle){.quality = 5 + (full - 5) * (held ? sqrtf(left) : left),
                        .careful = held,
                        .overlay = !def->transparent && webp->start > 0};
}

// Sends the waiting picture on its way, to be shown until `end`.
static bool show_until(Webp *webp, int64_t end, Error *error) {
    while (webp->start < end) {
        const int64_t left = end - webp->start, delay = left > LONGEST_DELAY ? LONGEST_DELAY / 2 : left;
        const bool held = delay >= HOLD || webp->start == 0; // What never moves is seen as the first frame has it.
        const uint8_t least = held ? BLOCK_ROUGH : BLOCK_CHANGED;
        Patch *const patch = &webp->patches[webp->patch_count];
        patch_cut(patch, &webp->picture, webp->marks, least, choose_style(webp, held));
        for (size_t i = 0; i < webp->block_count; i++) {
            webp->marks[i] = held ? BLOCK_CRISP : MIN(webp->marks[i], BLOCK_ROUGH);
        }
        webp->delays[webp->patch_count++] = delay;
        webp->waiting_pixels += patch->pixels.count;
        webp->start += delay;
        const size_t batch = (size_t)MIN(3 * threads_count(), MOST_PATCHES);
        if ((webp->patch_count == batch || webp->waiting_pixels > MOST_WAITING_PIXELS) && !flush_patches(webp, error)) {
            return false;
        }
    }
    return true;
}

static bool webp_open(void *writer, const SinkDef *def, Error *error) {
    Webp *const webp = writer;
    webp->def = def;
    webp->cadence = cadence_create(def, MILLISECONDS, SHORTEST_DELAY);
    webp->picture = raster_create(LAYOUT_RGBA, def->width, def->height);
    webp->block_count = (size_t)patch_blocks(def->width) * (size_t)patch_blocks(def->height);
    webp->marks = memset(NEW_ARRAY(uint8_t, webp->block_count), BLOCK_CHANGED, webp->block_count);
    return aside_open(&webp->file, def->path, error) &&
           (def->frame_count == 1 || write_header(webp, CHUNK_BYTES, error));
}

static bool webp_write(void *writer, const Delivery *frame, Error *error) {
    Webp *const webp = writer;
    const Rect changed = raster_difference(frame->raster, &webp->picture, cadence_take(&webp->cadence, frame));
    if (rect_is_empty(changed)) {
        return true;
    }
    if (!show_until(webp, cadence_time(&webp->cadence, frame->index), error)) {
        return false;
    }
    const int columns = patch_blocks(webp->picture.width);
    for (int row = changed.y0 / PATCH_BLOCK; row < patch_blocks(changed.y1); row++) {
        for (int column = changed.x0 / PATCH_BLOCK; column < patch_blocks(changed.x1); column++) {
            if (!raster_equal(frame->raster, &webp->picture, patch_block(&webp->picture, column, row))) {
                webp->marks[row * columns + column] = BLOCK_CHANGED;
            }
        }
    }
    raster_copy(&webp->picture, frame->raster, changed);
    return true;
}

static bool webp_complete(void *writer, Error *error) {
    Webp *const webp = writer;
    const int64_t end = webp->def->frame_count == 1 ? 1 : cadence_end(&webp->cadence);
    return show_until(webp, end, error) && flush_patches(webp, error) &&
           (webp->def->frame_count == 1 || write_header(webp, ftello(webp->file.stream), error)) &&
           aside_flush(&webp->file, error);
}

static void webp_close(void *writer) {
    Webp *const webp = writer;
    for (size_t i = 0; i < MOST_PATCHES; i++) {
        patch_free(&webp->patches[i]);
    }
    free(webp->marks);
    raster_free(&webp->picture);
    aside_discard(&webp->file);
}

const Format WEBP_FORMAT = {.name = "WebP",
                            .extension = ".webp",
                            .alpha = true,
                            .squeezes = true,
                            .longest_side = WEBP_MAX_DIMENSION,
                            .size = sizeof(Webp),
                            .open = webp_open,
                            .write = webp_write,
                            .complete = webp_complete,
                            .commit = format_commit_file,
                            .close = webp_close};
