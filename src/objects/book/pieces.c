#include "objects/book/book.h"

// Loose pages within this many of the open one are always drawn sharp. The others share this many frames' pixels.
enum { NEAR_PAGES = 4, CROWD_FRAMES = 4 };

// In a single layout a leaf fades away over this part of its turn.
static const double FADE_FROM = 0.7, FADE_TO = 0.97;

static double page_pixels(const BookView *view, const Moment *moment, Vec3 local) {
    const double height = view->book->block.page_size.y * MAX(view->pose.scale.x, view->pose.scale.y);
    return moment_pixels(moment, pose_apply(view->pose, local), height) * (moment->quality == QUALITY_BEST ? 2 : 1);
}

// At the middle of the nearer stack, so that a leaf's pictures stay the same while it turns.
static double bound_pixels(const BookView *view, const Moment *moment) {
    const Block *const block = &view->book->block;
    const Vec2 centre = block_to_object(block, (Vec2){block->size.x / 2, 0});
    return MAX(page_pixels(view, moment, (Vec3){centre.x, centre.y, 0}),
               page_pixels(view, moment, (Vec3){-centre.x, -centre.y, 0}));
}

static void add_leaf(Book *book, const BookView *view, int leaf, bool front, bool back, double opacity) {
    // The rim of a board takes its colour from the outside.
    const bool board = block_paper(&book->block, leaf) == PAPER_BOARD;
    const bool shows[] = {front || board, back || board};
    Piece piece = {.leaf = leaf, .curl = book_curl(view, leaf), .opacity = opacity};
    for (int side = 0; side < 2; side++) {
        piece.pages[side] = shows[side] ? block_page(&book->block, leaf, side) : NO_PAGE;
    }
    if (opacity > 0) {
        ARRAY_PUSH(book->pieces, piece);
    }
}

// Its top leaf, and its bottom one if that shows: from behind, or as a board that is larger than the pages.
static void add_stack(Book *book, const BookView *view, int top, int bottom, bool left, bool behind) {
    const bool under = behind && top == bottom;
    add_leaf(book, view, top, !left || under, left || under, 1);
    if (top != bottom && (behind || book->block.cover == PAPER_BOARD)) {
        add_leaf(book, view, bottom, left, !left, 1);
    }
}

bool book_seen_from_behind(const BookView *view, const Moment *moment) {
    return pose_undo(view->pose, moment->camera.position).z < 0;
}

static void list_bound(Book *book, const BookView *view, const Moment *moment) {
    const Block *const block = &book->block;
    const Leaves *const leaves = &view->leaves;
    const bool behind = book_seen_from_behind(view, moment), single = block->layout == LAYOUT_SINGLE;
    for (int leaf = leaves->left; leaf < leaves->right; leaf++) {
        const double leftward = turn_leftward(leaves->airborne[leaf - leaves->left].turn);
        add_leaf(book, view, leaf, true, true,
                 single ? maths_smoothstep((FADE_TO - leftward) / (FADE_TO - FADE_FROM)) : 1);
    }
    if (leaves->left > 0 && !single) {
        add_stack(book, view, leaves->left - 1, 0, true, behind);
    }
    if (leaves->right < block->leaves) {
        add_stack(book, view, leaves->right, block->leaves - 1, false, behind);
    }
    for (size_t i = 0; i < book->pieces.count; i++) {
        book->pieces.items[i].pixels = bound_pixels(view, moment);
    }
}

// Whether any of a sphere is inside the four sides of the camera's view.
static bool in_sight(const Moment *moment, Vec3 centre, double radius) {
    const Camera *const camera = &moment->camera;
    const Vec3 seen = quat_rotate(quat_inverse(camera->rotation), vec3_sub(centre, camera->position));
    const double up = maths_sin(camera->fov / 2) / maths_cos(camera->fov / 2),
                 across = up * moment->width / moment->height;
    return fabs(seen.x) + seen.z * across < radius * sqrt(1 + across * across) &&
           fabs(seen.y) + seen.z * up < radius * sqrt(1 + up * up);
}

static double next_power(double value, double base) {
    double power = 1;
    while (power < value && power < 1e6) {
        power *= base;
    }
    return power;
}

// Sizes go in large steps while pages are on the move, or each would be drawn again at every few frames.
static void list_loose(Book *book, const BookView *view, const Moment *moment) {
    const Block *const block = &book->block;
    const double radius = vec2_length(block->page_size) / 2 * MAX(view->pose.scale.x, view->pose.scale.y);
    for (int page = 0; page < block->pages; page++) {
        const Vec3 centre = book_page_place(view, page);
        if (in_sight(moment, pose_apply(view->pose, centre), radius)) {
            ARRAY_PUSH(book->pieces, (Piece){.pages = {page, NO_PAGE}, .opacity = 1, .loose = true, .centre = centre});
        }
    }
    const double *const weight = view->settings.arrangement.weight;
    const bool moving = weight[ARRANGEMENT_ROW] < 1 && weight[ARRANGEMENT_GRID] < 1;
    const double share =
        CROWD_FRAMES * (double)moment->width * moment->height / next_power((double)book->pieces.count, 2);
    const double crowded = sqrt(share * block->page_size.y / block->page_size.x);
    const double open = book_open_page(view);
    for (size_t i = 0; i < book->pieces.count; i++) {
        Piece *const piece = &book->pieces.items[i];
        const double seen = page_pixels(view, moment, (Vec3){piece->centre.x, piece->centre.y, 0});
        const double stepped = moving ? next_power(seen, 2) : seen;
        piece->pixels = fabs(piece->pages[0] - open) <= NEAR_PAGES ? stepped : MIN(stepped, crowded);
    }
}

void book_list_pieces(Book *book, const BookView *view, const Moment *moment) {
    book->pieces.count = 0;
    (view->bound > 0 ? list_bound : list_loose)(book, view, moment);
}
