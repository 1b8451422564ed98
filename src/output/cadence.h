// Which frames a GIF or a WebP shows, and when, in the whole units that it counts time in.
#pragma once

#include "output/format.h"

typedef struct Cadence {
    const SinkDef *def;
    int units;      // In a second.
    int shortest;   // Browsers stretch a delay of fewer units to a tenth of a second.
    int64_t stride; // Every so many frames, one is shown: an even step keeps motion smooth.
    Rect missed;    // What changed in those left out.
} Cadence;

Cadence cadence_create(const SinkDef *def, int units, int shortest);

// Call for each frame in turn. Gives what may differ from the frame shown before; empty for one that is left out.
Rect cadence_take(Cadence *cadence, const Delivery *frame);

// When the frame `index` starts. Rounding does not add up.
int64_t cadence_time(const Cadence *cadence, int64_t index);

// When the last frame ends.
int64_t cadence_end(const Cadence *cadence);
