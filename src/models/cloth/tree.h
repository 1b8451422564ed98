// A hierarchy of boxes over numbered items, for finding those near a place.
#pragma once

#include "base/vector.h"

#include <stdint.h>

// Nodes are stored depth first, so a branch's first child follows it and the second follows the first's `end`.
typedef struct BoxNode {
    Box box;
    uint32_t end;  // The first node that is not below this one. A leaf's is the next node.
    uint32_t item; // A leaf's.
} BoxNode;

// Empty when zeroed. Release with free(nodes).
typedef struct BoxTree {
    BoxNode *nodes;
    uint32_t count;
} BoxTree;

BoxTree box_tree_create(const Box *boxes, size_t count);

// Keeps the hierarchy and takes new boxes for its items.
void box_tree_refit(BoxTree *tree, const Box *boxes);

// The next leaf at or after `node` whose box meets `box`, or tree->count.
uint32_t box_tree_next(const BoxTree *tree, uint32_t node, Box box);

INLINE Box box_grown(Box box, double margin) {
    const Vec3 all = {margin, margin, margin};
    return (Box){vec3_sub(box.low, all), vec3_add(box.high, all)};
}

INLINE Box box_moved(Box box, Vec3 by) {
    return (Box){vec3_add(box.low, by), vec3_add(box.high, by)};
}

INLINE bool box_meets(Box a, Box b) {
    const Vec3 common = vec3_sub(vec3_min(a.high, b.high), vec3_max(a.low, b.low));
    return MIN(MIN(common.x, common.y), common.z) >= 0;
}
