#include "objects/book/block.h"

static const double FLEXIBILITIES[] = {CURL_PAPER, CURL_PLASTIC, CURL_BOARD};

// In widths: of one leaf of each paper, of a long book by default, and of any book.
static const double THICKNESSES[] = {0.0012, 0.0024, 0.017}, USUAL_THICKEST = 0.1, THICKEST = 0.5;

static const double MOST_OBLONG = 20;

static void set_thickness(Block *block, double given) {
    const int covers = MIN(block->leaves, 2), inner = block->leaves - covers;
    const double cover = THICKNESSES[block->cover] * block->size.x, leaf = THICKNESSES[block->paper] * block->size.x;
    const double natural = covers * cover + inner * leaf;
    const double total = given > 0 ? given : MIN(natural, USUAL_THICKEST * block->size.x);
    // A long book has thin leaves, but its boards stay as they are.
    const bool keeps_boards = inner > 0 && block->cover == PAPER_BOARD && block->paper != PAPER_BOARD;
    block->cover_thickness = keeps_boards ? MIN(cover, 0.4 * total) : cover * total / natural;
    block->leaf_thickness = (total - covers * block->cover_thickness) / MAX(inner, 1);
}

bool block_init(Block *block, const BookSettings *settings, int pages, double shape, Error *error) {
    static const Quat ROTATIONS[] = {{1, 0, 0, 0}, {0, 0, 0, 1}, {M_SQRT1_2, 0, 0, -M_SQRT1_2}};
    const Json *const source = settings->placement.source;
    const double usable = maths_clamp(shape, 1 / MOST_OBLONG, MOST_OBLONG);
    const Vec2 page = settings->size.x > 0 ? settings->size : (Vec2){MIN(usable, 1), MIN(1 / usable, 1)};
    *block = (Block){
        .pages = pages,
        .leaves = settings->layout == LAYOUT_SPREAD ? (pages + 1) / 2 : pages,
        .layout = settings->layout,
        .binding = settings->binding,
        .paper = settings->paper,
        .cover = json_get(source, "cover") ? settings->cover : settings->paper,
        .page_size = page,
        .size = settings->binding == BINDING_TOP ? (Vec2){page.y, page.x} : page,
        .rotation = ROTATIONS[settings->binding],
    };
    set_thickness(block, settings->thickness);
    if (MAX(page.x, page.y) > MOST_OBLONG * MIN(page.x, page.y)) {
        return json_fail(json_nearest(source, "size"), error, "one side of a page can be at most %g times the other",
                         MOST_OBLONG);
    }
    if (settings->thickness > THICKEST * block->size.x) {
        return json_fail(json_nearest(source, "thickness"), error, "a book of this size can be at most %g m thick",
                         THICKEST * block->size.x);
    }
    return settings->open <= block->leaves ||
           json_fail(json_nearest(source, "open"), error,
                     "cannot open past the last leaf: the book's %d pages make %d %s", pages, block->leaves,
                     block->leaves == 1 ? "leaf" : "leaves");
}

Paper block_paper(const Block *block, int leaf) {
    return leaf == 0 || leaf == block->leaves - 1 ? block->cover : block->paper;
}

CurlLeaf block_leaf(const Block *block, int leaf) {
    return (CurlLeaf){block->size, FLEXIBILITIES[block_paper(block, leaf)]};
}

int block_page(const Block *block, int leaf, bool back) {
    const int page = block->layout == LAYOUT_SPREAD ? 2 * leaf + back : back ? NO_PAGE : leaf;
    return page < block->pages ? page : NO_PAGE;
}

double block_thickness_before(const Block *block, int leaf) {
    const int covers = (leaf > 0) + (leaf > 1 && leaf == block->leaves);
    return covers * block->cover_thickness + (leaf - covers) * block->leaf_thickness;
}

Vec2 block_from_object(const Block *block, Vec2 vector) {
    return block->binding == BINDING_TOP ? (Vec2){-vector.y, vector.x}
                                         : vec2_scale(vector, block->binding == BINDING_LEFT ? 1 : -1);
}

Vec2 block_to_object(const Block *block, Vec2 vector) {
    return vec2_scale(block_from_object(block, vector), block->binding == BINDING_TOP ? -1 : 1);
}

Vec2 block_page_uv(const Block *block, Vec2 flat) {
    const Vec2 from_middle = {flat.x / block->size.x - 0.5, flat.y / block->size.y};
    return vec2_add(block_to_object(block, from_middle), (Vec2){0.5, 0.5});
}
