// An origami object and its actions, as the user writes them.
#pragma once

#include "objects/material.h"

typedef struct OrigamiSettings {
    Placement placement;
    Vec2 size;
    Material front, back;
    double thickness;
    double edges;
    bool marks;
    const Json *points;
    Path file;
    int frame;
} OrigamiSettings;

// A point that is given by where it is on the model, as it lies before the step.
typedef struct ModelPoint {
    const Json *source; // NULL when this form is not used.
    List between;       // Of SheetPoint, in their first two forms.
    double part;
    Vec2 over;
} ModelPoint;

// A place on the unfolded sheet, its name, or where it is now.
typedef struct SheetPoint {
    Vec2 place;
    const char *name;
    ModelPoint now;
} SheetPoint;

typedef struct LayerChoice {
    int count;
    int word; // Set by "all", when `count` is 0.
} LayerChoice;

typedef enum FoldWay { WAY_VALLEY, WAY_MOUNTAIN } FoldWay;
typedef enum FlipWay { FLIP_SIDEWAYS, FLIP_UPWARD } FlipWay;

// The fields of every origami verb; each verb's table lists those that it takes.
typedef struct FoldFields {
    const Json *source;
    SheetPoint pick, to, apex;
    List line; // Of SheetPoint.
    LayerChoice layers;
    FoldWay way;
    FlipWay direction;
    double angle, lift;
    bool outside;
} FoldFields;

extern const FieldTable ORIGAMI_TABLE;
extern const Verb VERB_FOLD, VERB_CREASE, VERB_TUCK, VERB_CURVE, VERB_FLIP, VERB_UNFOLD;
