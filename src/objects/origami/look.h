// How a posture is drawn: the paper's two sides, its thickness, and the shadows between its layers.
#pragma once

#include "models/fold/step.h"
#include "objects/origami/fields.h"

// Empty when zeroed.
typedef struct Look {
    MaterialImages front, back;
    Image *fade;
} Look;

// `size` is the sheet's.
bool look_load(Look *look, const OrigamiSettings *settings, Vec2 size, const Stage *stage, Error *error);
void look_free(Look *look);

// The list's light must be set.
void look_draw(Look *look, const OrigamiSettings *settings, const Posture *posture, Pose pose, const Moment *moment,
               DrawList *list);
