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

INLINE void blend(Packed *to, const Packed *top, const Packed *bottom, size_t count) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const uint32_t front = top[i], back = bottom[i], through = 255 - (front >> 24);
        to[i] = add_pairs(front, scale_pairs(back, through)) | add_pairs(front >> 8, scale_pairs(back >> 8, through))
                                                                   << 8;
    }
}

// Most runs are wholly solid or wholly clear, and are copied.
WIDE_KERNEL(over, (Packed * to, const Packed *top, const Packed *bottom, size_t count), (to, top, bottom, count)) {
    enum { RUN = 16 };
    typedef uint64_t __attribute__((vector_size(32), may_alias, aligned(1))) Half;
    const uint64_t alphas = 0xff000000ff000000;
    size_t done = 0;
    for (; done + RUN <= count; done += RUN) {
        const Half *const front = (const Half *)(top + done), all = front[0] & front[1], any = front[0] | front[1];
        const bool solid = (all[0] & all[1] & all[2] & all[3] & alphas) == alphas;
        if (solid || !(any[0] | any[1] | any[2] | any[3])) {
            const Half *const from = solid ? front : (const Half *)(bottom + done);
            ((Half *)(to + done))[0] = from[0];
            ((Half *)(to + done))[1] = from[1];
        } else {
            blend(to + done, top + done, bottom + done, RUN);
        }
    }
    blend(to + done, top + done, bottom + done, count - done);
}

void pixels_over(Rgba *to, const Rgba *top, const Rgba *bottom, size_t count) {
    over((Packed *)to, (const Packed *)top, (const Packed *)bottom, count);
}
