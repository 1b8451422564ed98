// Gives distinct keys the numbers 0, 1, 2... in the order in which they are first seen.
#pragma once

#include "base/memory.h"

#include <stdint.h>

#define NUMBER_NONE UINT32_MAX

typedef struct NumberKey {
    uint64_t high, low;
} NumberKey;

// Empty when zeroed.
typedef struct Numbering {
    ARRAY(NumberKey) keys; // By number.
    uint32_t *slots;
    size_t slot_count;
} Numbering;

// The key's number, which is the count so far if the key is new.
uint32_t numbering_add(Numbering *numbering, NumberKey key);

// NUMBER_NONE for a key that was never added.
uint32_t numbering_find(const Numbering *numbering, NumberKey key);

void numbering_free(Numbering *numbering);
