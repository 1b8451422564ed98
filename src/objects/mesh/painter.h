// Turns a phase of a chain into draw items.
#pragma once

#include "objects/mesh/chain.h"
#include "objects/mesh/sight.h"

// What lasts from one picture to the next. Empty when zeroed.
typedef struct Painter {
    MaterialImages images;
    Sight sight;
    Arena scratch;
} Painter;

// One appearance of the object in a picture.
typedef struct Sitting {
    Phase phase;
    Pose pose;
    Material material;
    bool floor;
    bool ghost;
    bool intricate; // As in DrawItem.
} Sitting;

bool painter_draw(Painter *painter, const Chain *chain, const Sitting *sitting, const Moment *moment, DrawList *list,
                  Error *error);
void painter_free(Painter *painter);
