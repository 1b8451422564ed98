// A finished picture on its way to the sinks.
#pragma once

#include "base/color.h"

// Pixels x0 <= x < x1, y0 <= y < y1, counted from the top left. Empty when zeroed.
typedef struct Rect {
    int x0, y0, x1, y1;
} Rect;

typedef struct Frame {
    int width, height;
    Rgba *pixels; // Premultiplied; the top row first, with no padding.
    Rect changed; // Outside it, the pixels equal those of the frame before from the same source.
} Frame;

INLINE bool rect_is_empty(Rect rect) {
    return rect.x0 >= rect.x1 || rect.y0 >= rect.y1;
}

INLINE int rect_width(Rect rect) {
    return rect.x1 - rect.x0;
}

INLINE int rect_height(Rect rect) {
    return rect.y1 - rect.y0;
}

INLINE size_t rect_area(Rect rect) {
    return (size_t)rect_width(rect) * (size_t)rect_height(rect);
}

INLINE Rect rect_union(Rect a, Rect b) {
    if (rect_is_empty(a) || rect_is_empty(b)) {
        return rect_is_empty(a) ? b : a;
    }
    return (Rect){MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1)};
}

INLINE Rect rect_intersect(Rect a, Rect b) {
    const Rect shared = {MAX(a.x0, b.x0), MAX(a.y0, b.y0), MIN(a.x1, b.x1), MIN(a.y1, b.y1)};
    return rect_is_empty(shared) ? (Rect){0} : shared;
}

INLINE Rect rect_grow(Rect rect, int margin) {
    return rect_is_empty(rect) ? rect : (Rect){rect.x0 - margin, rect.y0 - margin, rect.x1 + margin, rect.y1 + margin};
}

// to[i] = top[i] over bottom[i], all premultiplied. `to` may be either input.
void pixels_over(Rgba *to, const Rgba *top, const Rgba *bottom, size_t count);
