// Colours are sRGB-encoded everywhere.
#pragma once

#include "base/maths.h"

#include <stdint.h>

// Each from 0 to 1; not premultiplied.
typedef struct Color {
    double r, g, b, a;
} Color;

// Four bytes in memory order. Whether they are premultiplied is up to the holder.
typedef struct Rgba {
    uint8_t r, g, b, a;
} Rgba;

#define COLOR_WHITE ((Color){1, 1, 1, 1})
#define COLOR_HEX(rgb) ((Color){((rgb) >> 16 & 255) / 255.0, ((rgb) >> 8 & 255) / 255.0, ((rgb)&255) / 255.0, 1})

INLINE Color color_lerp(Color a, Color b, double t) {
    return (Color){maths_lerp(a.r, b.r, t), maths_lerp(a.g, b.g, t), maths_lerp(a.b, b.b, t), maths_lerp(a.a, b.a, t)};
}

INLINE uint8_t color_byte(double channel) {
    return (uint8_t)maths_nearest(maths_clamp(channel, 0, 1) * 255);
}

INLINE Rgba color_bytes(Color color) {
    return (Rgba){color_byte(color.r), color_byte(color.g), color_byte(color.b), color_byte(color.a)};
}

INLINE Rgba rgba_mean(Rgba a, Rgba b, Rgba c, Rgba d) {
    return (Rgba){(uint8_t)((a.r + b.r + c.r + d.r + 2) / 4), (uint8_t)((a.g + b.g + c.g + d.g + 2) / 4),
                  (uint8_t)((a.b + b.b + c.b + d.b + 2) / 4), (uint8_t)((a.a + b.a + c.a + d.a + 2) / 4)};
}

INLINE Rgba color_premultiplied(Color color) {
    return color_bytes((Color){color.r * color.a, color.g * color.a, color.b * color.a, color.a});
}
