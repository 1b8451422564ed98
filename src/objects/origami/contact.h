// The soft shadow that a flap's edge casts on the layer that it lies on, which is too near for a shadow map.
#pragma once

#include "draw/draw_list.h"
#include "objects/origami/sight.h"

typedef struct ContactStyle {
    double thickness; // Of a layer.
    double width;     // Of a shadow.
    double darkness;  // From 0 to 1.
    Vec3 light;       // Toward it, in the paper's space.
} ContactStyle;

// The texture that contact_draw needs: how a shadow fades.
Image *contact_create_fade(void);

void contact_draw(const Sight *sight, const ContactStyle *style, Image *fade, Pose pose, DrawList *list);
