#include "base/numbering.h"

#include <string.h>

// The slot that holds the key, or the empty one where it belongs.
static uint32_t *slot_of(const Numbering *numbering, NumberKey key) {
    const uint64_t mixed = (key.high * 0x9e3779b97f4a7c15U + key.low) * 0xd6e8feb86659fd93U;
    for (size_t at = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U >> 32;; at++) {
        uint32_t *const slot = &numbering->slots[at & (numbering->slot_count - 1)];
        if (*slot == NUMBER_NONE ||
            (numbering->keys.items[*slot].high == key.high && numbering->keys.items[*slot].low == key.low)) {
            return slot;
        }
    }
}

static void grow(Numbering *numbering) {
    numbering->slot_count = numbering->slot_count ? 4 * numbering->slot_count : 256;
    numbering->slots = memory_resize(numbering->slots, numbering->slot_count, sizeof *numbering->slots);
    memset(numbering->slots, 0xff, numbering->slot_count * sizeof *numbering->slots);
    for (uint32_t number = 0; number < numbering->keys.count; number++) {
        *slot_of(numbering, numbering->keys.items[number]) = number;
    }
}

uint32_t numbering_add(Numbering *numbering, NumberKey key) {
    if (2 * numbering->keys.count >= numbering->slot_count) {
        grow(numbering);
    }
    uint32_t *const slot = slot_of(numbering, key);
    if (*slot == NUMBER_NONE) {
        *slot = (uint32_t)numbering->keys.count;
        ARRAY_PUSH(numbering->keys, key);
    }
    return *slot;
}

uint32_t numbering_find(const Numbering *numbering, NumberKey key) {
    return numbering->slots ? *slot_of(numbering, key) : NUMBER_NONE;
}

void numbering_free(Numbering *numbering) {
    free(numbering->keys.items);
    free(numbering->slots);
    *numbering = (Numbering){0};
}
