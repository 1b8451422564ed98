#include "draw/frame.h"

#include "base/wide.h"

// Two channels at a time, each in 16 bits: pairs x factor / 255, rounded.
INLINE uint32_t scale_pairs(uint32_t pairs, uint32_t factor) {
    const uint32_t product = (pairs & 0xff00ff) * factor + 0x800080;
    return (product + (product >> 8 & 0xff00ff)) >> 8 & 0xff00ff;
}

// Light that is added without cover can pass 255.
INLINE uint32_t add_pairs(uint32_t a, uint32_t b) {
    const uint32_t sum = (a & 0xff00ff) + b;
    return (sum | (0x1000100 - (sum >> 8 & 0x10001))) & 0xff00ff;
}

typedef uint32_t __attribute__((may_alias, aligned(1))) Packed;

WIDE_KERNEL(over, (Packed * to, const Packed *top, const Packed *bottom, size_t count), (to, top, bottom, count)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const uint32_t front = top[i], back = bottom[i], through = 255 - (front >> 24);
        to[i] = add_pairs(front, scale_pairs(back, through)) | add_pairs(front >> 8, scale_pairs(back >> 8, through))
                                                                   << 8;
    }
}

void pixels_over(Rgba *to, const Rgba *top, const Rgba *bottom, size_t count) {
    over((Packed *)to, (const Packed *)top, (const Packed *)bottom, count);
}
