// Items sorted into numbered groups, in linear time.
#pragma once

#include "base/memory.h"

#include <stdint.h>

// Group g holds items[starts[g]] up to, but not including, items[starts[g + 1]], in rising order.
typedef struct Groups {
    const uint32_t *starts;
    uint32_t *items;
} Groups;

// Puts each item i below `item_count` in the group group_of[i], which is below `group_count`.
Groups groups_create(Arena *arena, const uint32_t *group_of, size_t item_count, size_t group_count);

static inline uint32_t groups_size(Groups groups, size_t group) {
    return groups.starts[group + 1] - groups.starts[group];
}

static inline const uint32_t *groups_items(Groups groups, size_t group) {
    return groups.items + groups.starts[group];
}
