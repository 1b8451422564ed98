// A frame is an Entry and then its pieces that changed, each the deflated XOR of its bytes with those before.
#include "output/spool.h"

#include "base/interrupt.h"
#include "base/wide.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

enum { PIECE = 1 << 16 };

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
    uint8_t plain[PIECE], packed[2 * PIECE], tables[ISAL_DEF_LVL1_DEFAULT];
};

WIDE_KERNEL(exclusive_or, (uint8_t * to, const uint8_t *a, const uint8_t *b, size_t count), (to, a, b, count)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        to[i] = a[i] ^ b[i];
    }
}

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

bool spool_add(Spool *spool, const Delivery *frame, Error *error) {
    const Raster *const raster = frame->raster;
    if (spool->count++ == 0) {
        spool->newest = raster_create(raster->layout, raster->width, raster->height);
        spool->previous = raster_create(raster->layout, raster->width, raster->height);
    }
    bool done = put(spool, &(Entry){frame->changed, frame->number, frame->index}, sizeof(Entry), error);
    for (size_t offset = 0; done && !rect_is_empty(frame->changed) && offset < raster->size; offset += PIECE) {
        const size_t size = MIN(raster->size - offset, PIECE);
        const uint8_t *const now = raster->planes[0] + offset;
        uint8_t *const before = spool->newest.planes[0] + offset;
        if (memcmp(now, before, size) != 0) {
            exclusive_or(spool->plain, now, before, size);
            memcpy(before, now, size);
            done = put_piece(spool, offset, size, error);
        }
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
        inflater->avail_out = PIECE;
        if (isal_inflate_stateless(inflater) != ISAL_DECOMP_OK) {
            return aside_failed(spool->beside, EIO, error);
        }
        uint8_t *const bytes = spool->newest.planes[0] + piece.offset;
        exclusive_or(bytes, bytes, spool->plain, inflater->total_out);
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
