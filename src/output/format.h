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
    int longest_side;
    size_t size;
    bool (*open)(void *writer, const SinkDef *def, Error *error); // `def` outlives the writer.
    bool (*holds)(const void *writer, int64_t number);            // May be NULL.
    bool (*write)(void *writer, const Delivery *frame, Error *error);
    bool (*complete)(void *writer, Error *error); // May be NULL.
    const Aside *(*file)(const void *writer);     // To be measured once complete. NULL if the format ignores `squeeze`.
    bool (*commit)(void *writer, Error *error);
    void (*close)(void *writer); // Also after `open` failed.
} Format;

extern const Format MP4_FORMAT, WEBM_FORMAT, GIF_FORMAT, WEBP_FORMAT, Y4M_FORMAT, STILL_FORMAT, SEQUENCE_FORMAT;

// Fails if `path` is one of the run's inputs.
bool format_spare_inputs(const Inputs *inputs, const char *path, Error *error);
