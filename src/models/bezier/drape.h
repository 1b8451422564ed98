// How a flag sinks without stretching. Cloth that is held along its hoist can fall only by gathering into folds that
// fan out from the top, so the sheet is laid on a cone whose apex is on the pole's line and whose base meanders.
// Every such cone keeps all lengths and leaves the hoist where it is. The wider the meander, the lower the flag hangs.
#pragma once

#include "base/vector.h"

enum { DRAPE_STEPS = 96 };

typedef struct Folds {
    Vec2 size;
    double rise;   // Of the apex above the top edge, in metres. Positive.
    double lead;   // The cloth that stays flat beside the hoist, in metres: the apex is this far along.
    double depth;  // 0 is flat, and 1 limp. Below 0, the apex is under the flag and it hangs toward +Y.
    double gather; // How much the folds close up toward the pole as they fall, which does shrink the cloth. From 0.
    double count;  // Of whole folds.
    double phase;  // In turns.
} Folds;

// The cone's unit ruling and how it turns, at equal angles on the flat sheet from the hoist to the top edge.
typedef struct Drape {
    Folds folds;
    double step; // Radians.
    Vec3 ruling[DRAPE_STEPS + 1], turning[DRAPE_STEPS + 1];
} Drape;

void drape_prepare(Drape *drape, Folds folds);

// Moves points, given from the middle of the hoist, onto the cone. Their Z becomes the height above it.
void drape_apply(const Drape *drape, Vec3 *points, size_t count);
