#include "base/wide.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_int chosen = -1;

static WideLevel processor_level(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq")) {
        return WIDE_AVX512;
    }
    if (__builtin_cpu_supports("avx2")) {
        return WIDE_AVX2;
    }
#endif
    return WIDE_BASELINE;
}

void wide_limit(WideLevel limit) {
    const WideLevel available = processor_level();
    chosen = (int)MIN(limit, available);
}

WideLevel wide_level(void) {
    if (chosen < 0) {
        const char *const setting = getenv("FOLDREEL_SIMD");
        const char *const name = setting ? setting : "";
        wide_limit(strcmp(name, "baseline") == 0 ? WIDE_BASELINE : strcmp(name, "avx2") == 0 ? WIDE_AVX2 : WIDE_AVX512);
    }
    return (WideLevel)chosen;
}
