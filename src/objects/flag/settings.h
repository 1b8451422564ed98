// A flag as the user writes it.
#pragma once

#include "models/bezier/flag.h"
#include "objects/material.h"

typedef struct FlagSettings {
    Placement placement;
    Vec2 size;
    Counts patches;
    int samples;
    struct WaveChoice {
        int count;
        List list;
    } waves;
    struct LoopChoice {
        bool whole;
        Ticks length;
    } loop;
    bool pole;
    double pole_length;
    Color pole_color;
    Material material;
    bool control_net, patch_borders;
} FlagSettings;

extern const FieldTable FLAG_TABLE;

// All but the loop's phases. `texture` may be NULL. Fails for a mesh that is too large.
bool flag_settings_define(const FlagSettings *settings, const Image *texture, FlagDef *def, Error *error);

// The loop's period, or 0.
Ticks flag_settings_loop(const FlagSettings *settings, const Scene *scene);
