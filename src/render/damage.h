// Compares a picture's items with those of the picture before, to find the pixels that can differ.
#pragma once

#include "render/placed.h"

// Zeroed before the first picture.
typedef struct History {
    ARRAY(Footprint) items;
    uint64_t setting, shadow_setting, lines;
    Rect line_pixels;
} History;

typedef struct Damage {
    Rect pixels;
    Box lit;     // In the light's space, round the casters that came, went or changed.
    bool shadow; // The shadow map must be drawn again.
} Damage;

// Fills placed[i] for each item of the list, and returns what the changed ones touch or touched.
Damage damage_compare_items(History *history, const DrawList *list, const View *view, bool multisampled, Placed *placed,
                            Arena *scratch);

// Adds the old and new places of the lines, if they changed.
void damage_compare_lines(History *history, const DrawList *list, Rect line_pixels, Damage *damage);

// Adds where changed shadows can fall on items that did not change. `shadow_setting` is a hash of how the map is laid
// out, and `blur` how far, in metres, a caster's influence spreads in it.
void damage_add_shadows(History *history, const DrawList *list, const View *view, const Placed *placed,
                        uint64_t shadow_setting, double blur, Damage *damage);

// Adds an item whose triangles are to be shared out differently between shaders, which can move a pixel by a level.
void damage_compare_exposure(History *history, size_t index, uint64_t exposure, Damage *damage);

void history_free(History *history);
