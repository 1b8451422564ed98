#include "base/groups.h"

Groups groups_create(Arena *arena, const uint32_t *group_of, size_t item_count, size_t group_count) {
    uint32_t *const starts = ARENA_NEW(arena, uint32_t, group_count + 1);
    uint32_t *const items = ARENA_RAW(arena, uint32_t, item_count);
    for (size_t item = 0; item < item_count; item++) {
        starts[group_of[item]]++;
    }
    for (size_t group = 0; group < group_count; group++) {
        starts[group + 1] += starts[group];
    }
    // Each group fills from its end, which leaves the ends as the starts.
    for (size_t item = item_count; item-- > 0;) {
        items[--starts[group_of[item]]] = (uint32_t)item;
    }
    return (Groups){starts, items};
}
