// A book's leaves as a solid: how many, how large, how stiff and how they are bound.
//
// Leaves count from 0. Everything is worked out in the block's own axes, as if it were bound on the left, and
// `rotation` turns those into the object's.
#pragma once

#include "models/curl/turn.h"
#include "objects/book/fields.h"

enum { NO_PAGE = -1 };

typedef struct Block {
    int pages, leaves;
    Layout layout;
    Binding binding;
    Paper paper, cover;
    Vec2 page_size; // As the page is read.
    Vec2 size;      // From the spine, and along it.
    Quat rotation;
    double leaf_thickness, cover_thickness;
} Block;

// `shape` is a page's width over its height, for when no size is given.
bool block_init(Block *block, const BookSettings *settings, int pages, double shape, Error *error);

Paper block_paper(const Block *block, int leaf);
CurlLeaf block_leaf(const Block *block, int leaf);

// The page on a leaf's front or back, or NO_PAGE.
int block_page(const Block *block, int leaf, bool back);

// Of the leaves before this one, together. `leaf` may be the count.
double block_thickness_before(const Block *block, int leaf);

// A vector in the object's axes as the block sees it, and the reverse. Both are exact.
Vec2 block_from_object(const Block *block, Vec2 vector);
Vec2 block_to_object(const Block *block, Vec2 vector);

// Where a point of a flat leaf is on the page on its front, from 0 to 1.
Vec2 block_page_uv(const Block *block, Vec2 flat);
