// A frame is an Entry and then its pieces that changed, each deflated: a byte for each line of the piece
// that says whether it changed, and then those lines.
#include "output/spool.h"

#include "base/interrupt.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

enum { LINE = RASTER_OVERREAD, LINES = 2048, PIECE = LINE * LINES };

typedef struct Entry {
    Rect changed;
    int64_t number, index;
} Entry;

typedef struct Piece {
    uint64_t offset, packed_size; // A size of 0 ends the frame.
} Piece;

struct Spool {
    const Aside *beside;
    FILE *stream;
    int64_t count;
    Raster newest, previous;
    struct isal_zstream deflater;
    struct inflate_state inflater;
    uint8_t plain[LINES + PIECE], packed[2 * PIECE], tables[ISAL_DEF_LVL1_DEFAULT];
};

Spool *spool_create(const Aside *beside, Error *error) {
    FILE *const stream = aside_scratch(beside, error);
    if (!stream) {
        return NULL;
    }
    Spool *const spool = NEW(Spool);
    spool->beside = beside;
    spool->stream = stream;
    return spool;
}

void spool_destroy(Spool *spool) {
    if (spool) {
        fclose(spool->stream);
        raster_free(&spool->newest);
        raster_free(&spool->previous);
        free(spool);
    }
}

static bool put(Spool *spool, const void *bytes, size_t size, Error *error) {
    return fwrite(bytes, size, 1, spool->stream) == 1 || aside_failed(spool->beside, errno, error);
}

static bool get(Spool *spool, void *bytes, size_t size, Error *error) {
    return fread(bytes, size, 1, spool->stream) == 1 || aside_failed(spool->beside, EIO, error);
}

static bool put_piece(Spool *spool, size_t offset, size_t size, Error *error) {
    struct isal_zstream *const deflater = &spool->deflater;
    isal_deflate_stateless_init(deflater);
    deflater->level = 1;
    deflater->level_buf = spool->tables;
    deflater->level_buf_size = sizeof spool->tables;
    deflater->next_in = spool->plain;
    deflater->avail_in = (uint32_t)size;
    deflater->next_out = spool->packed;
    deflater->avail_out = sizeof spool->packed;
    isal_deflate_stateless(deflater); // Fails only for want of room.
    const Piece piece = {offset, deflater->total_out};
    return put(spool, &piece, sizeof piece, error) && put(spool, spool->packed, piece.packed_size, error);
}

// Brings a piece of `newest` up to date, and gives the size of what it has put in `plain`.
static size_t gather_lines(Spool *spool, const Raster *raster, size_t offset) {
    size_t size = LINES;
    for (size_t line = 0; line < LINES; line++, offset += LINE) {
        spool->plain[line] =
            offset < raster->size && memcmp(raster->planes[0] + offset, spool->newest.planes[0] + offset, LINE) != 0;
        if (spool->plain[line]) {
            memcpy(spool->newest.planes[0] + offset, raster->planes[0] + offset, LINE);
            memcpy(spool->plain + size, raster->planes[0] + offset, LINE);
            size += LINE;
        }
    }
    return size;
}

bool spool_add(Spool *spool, const Delivery *frame, Error *error) {
    const Raster *const raster = frame->raster;
    if (spool->count++ == 0) {
        spool->newest = raster_create(raster->layout, raster->width, raster->height);
        spool->previous = raster_create(raster->layout, raster->width, raster->height);
    }
    bool done = put(spool, &(Entry){frame->changed, frame->number, frame->index}, sizeof(Entry), error);
    for (size_t offset = 0; done && !rect_is_empty(frame->changed) && offset < raster->size; offset += PIECE) {
        const size_t size = gather_lines(spool, raster, offset);
        done = size == LINES || put_piece(spool, offset, size, error);
    }
    return done && put(spool, &(Piece){0}, sizeof(Piece), error);
}

static bool get_pieces(Spool *spool, Error *error) {
    struct inflate_state *const inflater = &spool->inflater;
    Piece piece;
    while (get(spool, &piece, sizeof piece, error)) {
        if (piece.packed_size == 0) {
            return true;
        }
        if (!get(spool, spool->packed, MIN(piece.packed_size, sizeof spool->packed), error)) {
            return false;
        }
        isal_inflate_init(inflater);
        inflater->next_in = spool->packed;
        inflater->avail_in = (uint32_t)piece.packed_size;
        inflater->next_out = spool->plain;
        inflater->avail_out = sizeof spool->plain;
        if (isal_inflate_stateless(inflater) != ISAL_DECOMP_OK) {
            return aside_failed(spool->beside, EIO, error);
        }
        for (size_t line = 0, taken = LINES; line < LINES; line++) {
            if (spool->plain[line]) {
                memcpy(spool->newest.planes[0] + piece.offset + line * LINE, spool->plain + taken, LINE);
                taken += LINE;
            }
        }
    }
    return false;
}

bool spool_replay(Spool *spool, bool (*write)(void *writer, const Delivery *frame, Error *error), void *writer,
                  Error *error) {
    bool done = fseek(spool->stream, 0, SEEK_SET) == 0 || aside_failed(spool->beside, errno, error);
    memset(spool->newest.planes[0], 0, spool->newest.size);
    Entry entry = {0};
    for (int64_t i = 0; done && i < spool->count; i++) {
        if (!rect_is_empty(entry.changed)) {
            memcpy(spool->previous.planes[0], spool->newest.planes[0], spool->newest.size);
        }
        done = interrupt_check(error) && get(spool, &entry, sizeof entry, error) && get_pieces(spool, error) &&
               write(writer,
                     &(Delivery){.raster = &spool->newest,
                                 .previous = i ? &spool->previous : NULL,
                                 .changed = entry.changed,
                                 .number = entry.number,
                                 .index = entry.index},
                     error);
    }
    return done;
}
