#include "models/cloth/tree.h"

#include "base/memory.h"

typedef struct Entry {
    double key;
    uint32_t item;
} Entry;

// A total order, so that the tree does not depend on the C library's sort.
static int compare_entries(const void *first, const void *second) {
    const Entry *const a = first, *const b = second;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->item > b->item) - (a->item < b->item);
}

static void sort_along_longest_side(const Box *boxes, Entry *entries, size_t count) {
    Box centres = box_empty();
    for (size_t i = 0; i < count; i++) {
        centres = box_add(centres, box_centre(boxes[entries[i].item]));
    }
    const Vec3 size = box_size(centres);
    for (size_t i = 0; i < count; i++) {
        const Vec3 centre = box_centre(boxes[entries[i].item]);
        entries[i].key = size.x >= MAX(size.y, size.z) ? centre.x : size.y >= size.z ? centre.y : centre.z;
    }
    qsort(entries, count, sizeof *entries, compare_entries);
}

static void add_nodes(BoxTree *tree, const Box *boxes, Entry *entries, size_t count) {
    BoxNode *const node = &tree->nodes[tree->count++];
    if (count > 1) {
        sort_along_longest_side(boxes, entries, count);
        add_nodes(tree, boxes, entries, count / 2);
        add_nodes(tree, boxes, entries + count / 2, count - count / 2);
    }
    node->item = entries[0].item;
    node->end = tree->count;
}

BoxTree box_tree_create(const Box *boxes, size_t count) {
    BoxTree tree = {0};
    if (count > 0) {
        tree.nodes = NEW_ARRAY(BoxNode, 2 * count - 1);
        Entry *const entries = NEW_ARRAY(Entry, count);
        for (size_t i = 0; i < count; i++) {
            entries[i].item = (uint32_t)i;
        }
        add_nodes(&tree, boxes, entries, count);
        free(entries);
        box_tree_refit(&tree, boxes);
    }
    return tree;
}

void box_tree_refit(BoxTree *tree, const Box *boxes) {
    for (uint32_t i = tree->count; i-- > 0;) {
        BoxNode *const node = &tree->nodes[i];
        node->box = node->end == i + 1 ? boxes[node->item] : box_union(node[1].box, tree->nodes[node[1].end].box);
    }
}

uint32_t box_tree_next(const BoxTree *tree, uint32_t node, Box box) {
    while (node < tree->count) {
        const BoxNode *const here = &tree->nodes[node];
        if (!box_meets(here->box, box)) {
            node = here->end;
        } else if (here->end == node + 1) {
            break;
        } else {
            node++;
        }
    }
    return node;
}
