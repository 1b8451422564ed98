// What an output format gives the sinks.
#pragma once

#include "base/aside.h"
#include "output/raster.h"
#include "output/sink.h"

// A frame as a format is given it.
typedef struct Delivery {
    const Raster *raster;
    const Raster *previous; // NULL for the first.
    Rect changed;           // Outside it, the two are equal.
    int64_t number;         // In the clip.
    int64_t index;          // How many were delivered before it.
} Delivery;

// A writer is a zeroed block of `size` bytes. `write` runs on the sink's thread, never beside another call but `holds`.
typedef struct Format {
    const char *name, *extension;
    bool yuv;   // Takes 4:2:0 rather than RGBA.
    bool alpha; // Can be transparent.
    bool
        squeezes; // Heeds SinkDef.squeeze. Its writer starts with the Aside that it writes, so that it can be measured.
    int longest_side;
    size_t size;
    bool (*open)(void *writer, const SinkDef *def, Error *error); // `def` outlives the writer.
    bool (*holds)(const void *writer, int64_t number);            // May be NULL.
    bool (*write)(void *writer, const Delivery *frame, Error *error);
    bool (*complete)(void *writer, Error *error); // May be NULL.
    bool (*commit)(void *writer, Error *error);
    void (*close)(void *writer); // Also after `open` failed.
} Format;

extern const Format MP4_FORMAT, WEBM_FORMAT, GIF_FORMAT, WEBP_FORMAT, Y4M_FORMAT, STILL_FORMAT, SEQUENCE_FORMAT;

// Stands in for a format that `squeezes`, and writes it again until it fits SinkDef.max_bytes.
extern const Format FITTED_FORMAT;

// By the output's name.
const Format *format_choose(const char *path, Error *error);

// The `commit` of a writer that starts with its Aside.
bool format_commit_file(void *writer, Error *error);

// Fails if `path` is one of the run's inputs.
bool format_spare_inputs(const Inputs *inputs, const char *path, Error *error);
