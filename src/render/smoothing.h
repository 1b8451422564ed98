// Anti-aliasing from the geometry, after drawing. Where a visible outline passes between two pixels' centres, the pixel
// that it cuts takes the other's colour over the share that it lost. The cover is exact, and the cost follows the
// outlines' length, where multisampling pays for the whole area.
#pragma once

#include "render/outlines.h"

// A smoothed pixel depends on drawn pixels up to this far away.
enum { SMOOTHING_REACH = 3 };

// Empty when zeroed. It serves views of one size.
typedef struct Smoother {
    uint8_t *cuts; // For each pixel and axis, where the gap to the next pixel is cut; all 0 between pictures.
    ARRAY(struct Gap) gaps;
    ARRAY(struct Sliver) slivers;
    ARRAY(uint8_t) flags; // For one row.
} Smoother;

// `colors` and `depths` hold the region's rows without padding.
void smoother_apply(Smoother *smoother, const Outlines *outlines, const View *view, Rect region, Rgba *colors,
                    const float *depths);

void smoother_free(Smoother *smoother);
