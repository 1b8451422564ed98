// Each band of rows is deflated by itself into an IDAT chunk of its own, so bands can be kept from frame to frame and
// shared between threads. Every row takes the Paeth filter.
#include "output/png.h"

#include "base/aside.h"
#include "base/memory.h"
#include "base/threads.h"
#include "base/wide.h"
#include "output/raster.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>
#include <zlib.h>

enum { BAND_PIXELS = 1 << 16, FILTER_PAETH = 4, CHUNK_FRAME = 12, MOST_WORKERS = 16 };

// How far back matches are sought, as a power of two. In a photograph, ISA-L's distant matches cost more bits than the
// bytes that they replace, so a part of each band is tried both ways.
enum { FAR_WINDOW = 15, NEAR_WINDOW = 2, TRIAL_SHARE = 6 };

typedef ARRAY(uint8_t) Bytes;

typedef struct Band {
    Bytes chunk;
    uint32_t adler;
    size_t length; // Before compression.
} Band;

typedef struct Workspace {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
    Rgba *rows; // Two, straightened.
    uint8_t *filtered, *deflated;
} Workspace;

struct PngEncoder {
    int width, height, band_rows;
    bool alpha;
    size_t row_bytes, band_count, deflated_room;
    Band *bands;
    Workspace *workspaces[MOST_WORKERS];
    Bytes file;
    const Rgba *pixels, *previous;
    Rect changed;
    _Atomic size_t next_band;
};

static void put_number(uint8_t *to, uint32_t number) {
    for (int i = 0; i < 4; i++) {
        to[i] = (uint8_t)(number >> (24 - 8 * i));
    }
}

static uint8_t *extend(Bytes *bytes, size_t size) {
    const size_t start = bytes->count;
    ARRAY_RESIZE(*bytes, start + size);
    return bytes->items + start;
}

static void add_chunk(Bytes *bytes, const char type[4], const void *data, size_t size) {
    uint8_t *const chunk = extend(bytes, size + CHUNK_FRAME);
    put_number(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    memcpy(chunk + 8, data, size);
    put_number(chunk + 8 + size, crc32_gzip_refl(0, chunk + 4, size + 4));
}

WIDE_KERNEL(filter_row, (uint8_t *restrict to, const uint8_t *row, const uint8_t *above, size_t width),
            (to, row, above, width)) {
    for (size_t i = 0; i < 4; i++) {
        to[i] = (uint8_t)(row[i] - above[i]);
    }
#pragma omp simd simdlen(32)
    for (size_t i = 4; i < 4 * width; i++) {
        const uint8_t left = row[i - 4], up = above[i], corner = above[i - 4];
        const int16_t rise = (int16_t)(up - corner), run = (int16_t)(left - corner), both = (int16_t)(rise + run);
        const int16_t from_left = (int16_t)abs(rise), from_up = (int16_t)abs(run), from_corner = (int16_t)abs(both);
        const uint8_t other = from_up <= from_corner ? up : corner;
        to[i] = (uint8_t)(row[i] - (from_left <= MIN(from_up, from_corner) ? left : other));
    }
}

WIDE_KERNEL(drop_alpha, (uint8_t * bytes, size_t width), (bytes, width)) {
    typedef uint8_t __attribute__((vector_size(16), may_alias, aligned(1))) Four;
    size_t x = 0;
    for (; x + 4 <= width; x += 4) {
        const Four four = *(const Four *)(bytes + 4 * x);
        *(Four *)(bytes + 3 * x) =
            __builtin_shufflevector(four, four, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 7, 11, 15);
    }
    for (; x < width; x++) {
        memmove(bytes + 3 * x, bytes + 4 * x, 3);
    }
}

// The row as the file holds it. Row -1 is zeros.
static const uint8_t *file_row(const PngEncoder *encoder, Workspace *space, int y) {
    const size_t width = (size_t)encoder->width;
    Rgba *const copy = space->rows + (size_t)(y & 1) * width;
    if (y < 0) {
        return memset(copy, 0, width * sizeof(Rgba));
    }
    const Rgba *const row = encoder->pixels + (size_t)y * width;
    if (encoder->alpha) {
        pixels_straighten(copy, row, width);
    }
    return (const uint8_t *)(encoder->alpha ? copy : row);
}

// Returns the size.
static size_t deflate_part(const PngEncoder *encoder, Workspace *space, size_t start, size_t length, uint16_t window,
                           bool last) {
    struct isal_zstream *const stream = &space->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 2;
    stream->level_buf = space->tables;
    stream->level_buf_size = sizeof space->tables;
    stream->hist_bits = window;
    stream->flush = FULL_FLUSH;
    stream->end_of_stream = last;
    stream->next_in = space->filtered + start;
    stream->avail_in = (uint32_t)length;
    stream->next_out = space->deflated;
    stream->avail_out = (uint32_t)encoder->deflated_room;
    if (isal_deflate_stateless(stream) != COMP_OK) {
        abort(); // There is room for the band even if it is stored.
    }
    return stream->total_out;
}

static void compress_band(const PngEncoder *encoder, Workspace *space, Band *band, int y0, int y1) {
    const uint8_t *above = file_row(encoder, space, y0 - 1);
    uint8_t *end = space->filtered;
    for (int y = y0; y < y1; y++, end += encoder->row_bytes) {
        const uint8_t *const row = file_row(encoder, space, y);
        end[0] = FILTER_PAETH;
        filter_row(end + 1, row, above, (size_t)encoder->width);
        if (!encoder->alpha) {
            drop_alpha(end + 1, (size_t)encoder->width);
        }
        above = row;
    }
    band->length = (size_t)(end - space->filtered);
    band->adler = isal_adler32(1, space->filtered, band->length);

    const size_t middle = band->length / 2, trial = band->length / TRIAL_SHARE;
    const size_t near = deflate_part(encoder, space, middle, trial, NEAR_WINDOW, false);
    const size_t far = deflate_part(encoder, space, middle, trial, FAR_WINDOW, false);
    const size_t size =
        deflate_part(encoder, space, 0, band->length, near < far ? NEAR_WINDOW : FAR_WINDOW, y1 == encoder->height);
    band->chunk.count = 0;
    add_chunk(&band->chunk, "IDAT", space->deflated, size);
}

// The filter reads the row above the band too.
static bool band_changed(const PngEncoder *encoder, int y0, int y1) {
    if (!encoder->previous) {
        return true;
    }
    const Rect part = rect_intersect(encoder->changed, (Rect){0, y0 - 1, encoder->width, y1});
    for (int y = part.y0; y < part.y1; y++) {
        const size_t start = (size_t)y * (size_t)encoder->width + (size_t)part.x0;
        if (memcmp(encoder->pixels + start, encoder->previous + start, (size_t)(part.x1 - part.x0) * sizeof(Rgba)) !=
            0) {
            return true;
        }
    }
    return false;
}

static Workspace *workspace(PngEncoder *encoder, size_t worker) {
    if (!encoder->workspaces[worker]) {
        Workspace *const space = encoder->workspaces[worker] = NEW(Workspace);
        space->rows = NEW_ARRAY(Rgba, 2 * (size_t)encoder->width);
        space->filtered = NEW_ARRAY(uint8_t, encoder->deflated_room + (size_t)encoder->width); // And a row's alpha.
        space->deflated = NEW_ARRAY(uint8_t, encoder->deflated_room);
    }
    return encoder->workspaces[worker];
}

static void compress_bands(void *context, size_t worker) {
    PngEncoder *const encoder = context;
    for (size_t index; (index = encoder->next_band++) < encoder->band_count;) {
        const int y0 = (int)index * encoder->band_rows, y1 = MIN(y0 + encoder->band_rows, encoder->height);
        if (band_changed(encoder, y0, y1)) {
            compress_band(encoder, workspace(encoder, worker), &encoder->bands[index], y0, y1);
        }
    }
}

static void assemble(PngEncoder *encoder) {
    static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'}, ZLIB_HEADER[] = {0x78, 0x01};
    Bytes *const file = &encoder->file;
    file->count = 0;
    memcpy(extend(file, sizeof SIGNATURE), SIGNATURE, sizeof SIGNATURE);
    uint8_t header[13] = {[8] = 8, [9] = encoder->alpha ? 6 : 2};
    put_number(header, (uint32_t)encoder->width);
    put_number(header + 4, (uint32_t)encoder->height);
    add_chunk(file, "IHDR", header, sizeof header);
    add_chunk(file, "IDAT", ZLIB_HEADER, sizeof ZLIB_HEADER);
    uLong adler = 1;
    for (size_t i = 0; i < encoder->band_count; i++) {
        const Band *const band = &encoder->bands[i];
        memcpy(extend(file, band->chunk.count), band->chunk.items, band->chunk.count);
        adler = adler32_combine(adler, band->adler, (z_off_t)band->length);
    }
    uint8_t trailer[4];
    put_number(trailer, (uint32_t)adler);
    add_chunk(file, "IDAT", trailer, sizeof trailer);
    add_chunk(file, "IEND", "", 0);
}

PngEncoder *png_encoder_create(int width, int height, bool alpha) {
    PngEncoder *const encoder = NEW(PngEncoder);
    encoder->width = width;
    encoder->height = height;
    encoder->alpha = alpha;
    encoder->band_rows = MIN(BAND_PIXELS / width + 1, height);
    encoder->row_bytes = 1 + (size_t)width * (alpha ? 4 : 3);
    encoder->band_count = (size_t)((height + encoder->band_rows - 1) / encoder->band_rows);
    encoder->deflated_room = encoder->row_bytes * (size_t)encoder->band_rows + 1024;
    encoder->bands = NEW_ARRAY(Band, encoder->band_count);
    return encoder;
}

void png_encoder_destroy(PngEncoder *encoder) {
    if (!encoder) {
        return;
    }
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        Workspace *const space = encoder->workspaces[i];
        if (space) {
            free(space->rows);
            free(space->filtered);
            free(space->deflated);
            free(space);
        }
    }
    for (size_t i = 0; i < encoder->band_count; i++) {
        free(encoder->bands[i].chunk.items);
    }
    free(encoder->bands);
    free(encoder->file.items);
    free(encoder);
}

const uint8_t *png_encoder_run(PngEncoder *encoder, const Rgba *pixels, const Rgba *previous, Rect changed,
                               size_t *size) {
    if (!previous || !rect_is_empty(changed)) {
        encoder->pixels = pixels;
        encoder->previous = previous;
        encoder->changed = changed;
        encoder->next_band = 0;
        const size_t workers = MIN(encoder->band_count, (size_t)threads_count());
        threads_for_each(MIN(workers, MOST_WORKERS), compress_bands, encoder);
        assemble(encoder);
    }
    *size = encoder->file.count;
    return encoder->file.items;
}

uint8_t *png_encode(const Rgba *pixels, int width, int height, size_t *size) {
    bool alpha = false;
    for (size_t i = 0; i < (size_t)width * (size_t)height && !alpha; i++) {
        alpha = pixels[i].a != 255;
    }
    PngEncoder *const encoder = png_encoder_create(width, height, alpha);
    png_encoder_run(encoder, pixels, NULL, (Rect){0}, size);
    uint8_t *const bytes = encoder->file.items;
    encoder->file.items = NULL;
    png_encoder_destroy(encoder);
    return bytes;
}

bool png_save(const char *path, const Rgba *pixels, int width, int height, Error *error) {
    size_t size = 0;
    uint8_t *const bytes = png_encode(pixels, width, height, &size);
    const bool saved = aside_write(path, bytes, size, error);
    free(bytes);
    return saved;
}
