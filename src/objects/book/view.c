#include "objects/book/book.h"

// The share of a change of arrangement in which the bound book is flattened.
static const double FLATTENING = 0.1;

// Between loose pages, as a share of their shorter side.
static const double GAP = 0.08;

// A grid is shaped for this frame, since geometry may not depend on the real one.
static const double GRID_SHAPE = 16.0 / 9;

BookView book_view(const Object *object, Ticks time) {
    const Book *const book = object->state;
    BookView view = {.book = book, .pose = motion_pose(object->motion, time), .leaves = plan_leaves(book->plan, time)};
    scene_settings_at(object->def, time, &view.settings);
    const Vec3 scale = view.pose.scale;
    view.block_pose = (Pose){view.pose.position, quat_multiply(view.pose.rotation, book->block.rotation),
                             book->block.binding == BINDING_TOP ? (Vec3){scale.y, scale.x, scale.z} : scale};
    const double apart = 1 - view.settings.arrangement.weight[ARRANGEMENT_STACK];
    const double moved = maths_clamp((apart - FLATTENING) / (1 - FLATTENING), 0, 1);
    view.bound = 1 - maths_smoothstep(apart / FLATTENING);
    view.loose = moved * moved * (2 - moved);
    view.turned = view.leaves.left;
    for (int i = 0; i < view.leaves.right - view.leaves.left; i++) {
        AirborneLeaf *const leaf = &view.leaves.airborne[i];
        view.turned += turn_leftward(leaf->turn);
        leaf->turn.progress = maths_lerp(leaf->lands_left != leaf->turn.backward, leaf->turn.progress, view.bound);
    }
    return view;
}

double book_open_page(const BookView *view) {
    return (view->book->block.layout == LAYOUT_SPREAD ? 2 : 1) * view->turned;
}

Curl book_curl(const BookView *view, int leaf) {
    const Leaves *const leaves = &view->leaves;
    if (leaf < leaves->left || leaf >= leaves->right) {
        return (Curl){.angle = leaf < leaves->left ? PI : 0};
    }
    return curl_of_turn(block_leaf(&view->book->block, leaf), leaves->airborne[leaf - leaves->left].turn);
}

static bool lies_left(const BookView *view, int leaf) {
    const Leaves *const leaves = &view->leaves;
    return leaf < leaves->left || (leaf < leaves->right && leaves->airborne[leaf - leaves->left].lands_left);
}

static Vec2 stack_centre(const Block *block, bool left) {
    return block_to_object(block, (Vec2){(left ? -0.5 : 0.5) * block->size.x, 0});
}

// The middle of what the bound book shows, which the row and the grid keep.
static Vec2 anchor(const Block *block) {
    return block->layout == LAYOUT_SINGLE ? stack_centre(block, false) : (Vec2){0, 0};
}

// From one page to the next in reading order, and from one line of them to the next.
static Vec2 pitch(const Block *block) {
    const double gap = GAP * MIN(block->page_size.x, block->page_size.y);
    return (Vec2){(block->page_size.x + gap) * (block->binding == BINDING_RIGHT ? -1 : 1), -block->page_size.y - gap};
}

// How many pages of a row an automatic camera shows.
static int row_window(const Block *block) {
    return block->pages <= 6 ? block->pages : block->layout == LAYOUT_SPREAD ? 4 : 5;
}

// The one that shows the pages largest, and then has the fewest empty places.
static Counts grid_counts(const Block *block) {
    const Vec2 step = pitch(block);
    const double ideal = sqrt(block->pages * fabs(step.x / step.y) / GRID_SHAPE);
    Counts best = {0};
    double least = INFINITY;
    for (int rows = MAX((int)ideal, 1); rows <= (int)ideal + 1; rows++) {
        const int columns = (block->pages + rows - 1) / rows;
        const double height = MAX(rows * fabs(step.y), columns * fabs(step.x) / GRID_SHAPE);
        if (height < least) {
            least = height;
            best = (Counts){columns, (block->pages + columns - 1) / columns};
        }
    }
    return best;
}

static double grid_share(const BookView *view) {
    const double *const weight = view->settings.arrangement.weight;
    return weight[ARRANGEMENT_GRID] > 0
               ? weight[ARRANGEMENT_GRID] / (weight[ARRANGEMENT_ROW] + weight[ARRANGEMENT_GRID])
               : 0;
}

// A row slides to keep the open pages in the middle, as far as its ends allow.
static Vec2 laid_out_place(const BookView *view, int page) {
    const Block *const block = &view->book->block;
    const double margin = (row_window(block) - 1) / 2.0;
    const double open = book_open_page(view) - (block->layout == LAYOUT_SPREAD ? 0.5 : 0);
    const Vec2 in_row = {page - maths_clamp(open, margin, block->pages - 1 - margin), 0};
    const Counts grid = grid_counts(block);
    const int line = page / grid.x;
    const Vec2 in_grid = {page % grid.x - (grid.x - 1) / 2.0, line - (grid.y - 1) / 2.0};
    const Vec2 steps = vec2_lerp(in_row, in_grid, grid_share(view));
    return vec2_add(anchor(block), (Vec2){steps.x * pitch(block).x, steps.y * pitch(block).y});
}

Vec3 book_page_place(const BookView *view, int page) {
    const Block *const block = &view->book->block;
    const bool spread = block->layout == LAYOUT_SPREAD;
    const int leaf = spread ? page / 2 : page;
    const bool left = lies_left(view, leaf);
    const Vec2 place = vec2_lerp(stack_centre(block, left && spread), laid_out_place(view, page), view->loose);
    // Pages keep the order of their stacks, and no two are ever level, so those that pass each other cannot flicker.
    const double total = block_thickness_before(block, block->leaves);
    const double top = left ? block_thickness_before(block, leaf + 1) - (spread ? 0 : total)
                            : total - block_thickness_before(block, leaf);
    const double depth = fabs(page + 0.25 - book_open_page(view));
    const double sinking = depth * MIN(2e-4, 0.1 / block->pages) * block->size.x;
    return (Vec3){place.x, place.y, top * (1 - view->loose) + (1e-3 * block->size.x - sinking)};
}

Vec2 book_leaf_shift(const BookView *view, int leaf) {
    const Block *const block = &view->book->block;
    const bool left = lies_left(view, leaf);
    const int upper = block_page(block, leaf, left);
    const Vec2 place = laid_out_place(view, upper == NO_PAGE ? block_page(block, leaf, false) : upper);
    return vec2_scale(vec2_sub(place, stack_centre(block, left)), view->loose);
}

Box book_loose_bounds(const BookView *view) {
    const Block *const block = &view->book->block;
    const Counts grid = grid_counts(block);
    const Vec2 counts = vec2_lerp((Vec2){row_window(block), 1}, (Vec2){grid.x, grid.y}, grid_share(view));
    const Vec2 half = {(block->page_size.x + view->loose * (counts.x - 1) * fabs(pitch(block).x)) / 2,
                       (block->page_size.y + view->loose * (counts.y - 1) * fabs(pitch(block).y)) / 2};
    const Vec2 centre = anchor(block);
    return (Box){{centre.x - half.x, centre.y - half.y, 0}, {centre.x + half.x, centre.y + half.y, 0}};
}
