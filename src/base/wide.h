// Kernels that are written once and compiled for each instruction set, chosen when they are called.
//
//     WIDE_KERNEL(scale_all, (float *values, size_t count, float factor), (values, count, factor)) {
//         #pragma omp simd
//         for (size_t i = 0; i < count; i++) { values[i] *= factor; }
//     }
//
// defines `static void scale_all(...)`. What the body calls must be INLINE to share its instruction set.
// Results do not depend on the choice, provided that the body sums nothing across lanes.
#pragma once

#include "base/maths.h"

typedef enum WideLevel { WIDE_BASELINE, WIDE_AVX2, WIDE_AVX512 } WideLevel;

// The widest that the processor has, capped by FOLDREEL_SIMD=baseline|avx2 in the environment and by wide_limit.
WideLevel wide_level(void);

// Caps the level from now on, so that tests can compare widths.
void wide_limit(WideLevel limit);

#if defined(__x86_64__)
#define WIDE_TARGET(features) __attribute__((target(features)))
#else
#define WIDE_TARGET(features)
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parenthesised lists.
#define WIDE_KERNEL(name, parameters, arguments)                                                                       \
    INLINE void name##_body parameters;                                                                                \
    WIDE_TARGET("avx2") static void name##_avx2 parameters {                                                           \
        name##_body arguments;                                                                                         \
    }                                                                                                                  \
    WIDE_TARGET("avx512f,avx512vl,avx512bw,avx512dq") static void name##_avx512 parameters {                           \
        name##_body arguments;                                                                                         \
    }                                                                                                                  \
    static void name parameters {                                                                                      \
        const WideLevel wide_choice = wide_level();                                                                    \
        if (wide_choice == WIDE_AVX512) {                                                                              \
            name##_avx512 arguments;                                                                                   \
        } else if (wide_choice == WIDE_AVX2) {                                                                         \
            name##_avx2 arguments;                                                                                     \
        } else {                                                                                                       \
            name##_body arguments;                                                                                     \
        }                                                                                                              \
    }                                                                                                                  \
    INLINE void name##_body parameters
// NOLINTEND(bugprone-macro-parentheses)
