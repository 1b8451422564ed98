// Hashes that are the same on every machine, and seeded noise. Not for security.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <xxhash.h>

// Continues `hash` (0 to begin) over more bytes.
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}

// For an lvalue without padding.
#define HASH_VALUE(hash, value) hash_bytes((hash), &(value), sizeof(value))

// A number in [0, 1) that depends on the seed and the index alone.
static inline double hash_noise(uint64_t seed, uint64_t index) {
    return (double)(HASH_VALUE(seed, index) >> 11) * 0x1p-53;
}
