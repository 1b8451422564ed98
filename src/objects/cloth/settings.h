// A `cloth` as the user writes it, and its actions.
#pragma once

#include "models/cloth/cloth.h"
#include "objects/material.h"

enum { CLOTH_MOST_PARTICLES_A_SIDE = 512 };

typedef enum FabricName { FABRIC_COTTON, FABRIC_SILK, FABRIC_DENIM, FABRIC_VELVET } FabricName;

typedef struct OwnFabric {
    const Json *source;
    FabricName like;
    Fabric numbers;
} OwnFabric;

typedef struct FabricChoice {
    FabricName name;
    OwnFabric own;
} FabricChoice;

// A named edge or corner, or else a point.
typedef struct PinPlace {
    int name;
    Vec2 point;
} PinPlace;

typedef struct PinChoice {
    int name;
    List places; // Of PinPlace.
} PinChoice;

typedef enum Side { SIDE_CENTER, SIDE_LEFT, SIDE_RIGHT } Side;

typedef struct ClothSettings {
    Placement placement;
    Vec2 size;
    Counts grid;
    FabricChoice fabric;
    PinChoice pin;
    const char *follow;
    double gather;
    Side gather_to;
    int pleats;
    double wrap;
    bool self_collision;
    Ticks preroll;
    int substeps;
    Material material;
    bool strain;
    double strain_range;
} ClothSettings;

// For both verbs.
typedef struct PinAction {
    const Json *source;
    PinChoice pin;
    Vec3 by;
} PinAction;

extern const FieldTable CLOTH_TABLE;
extern const Verb VERB_PULL, VERB_RELEASE;

Fabric cloth_fabric(const ClothSettings *settings);

// The material, with the fabric's own gloss and sheen where the scene gives none at any time.
Material cloth_material(const ObjectDef *def, const ClothSettings *settings);

// Sets `chosen` for the particles, row by row, that the `pin` field of `source` names.
void cloth_choose_pins(const Json *source, const PinChoice *choice, Counts grid, bool *chosen);
