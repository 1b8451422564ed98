#include "base/hash.h"
#include "objects/book/body.h"

// The edges' texture has this many lines to a width, and the look ahead for pages goes this many frames.
enum { EDGE_LINES = 256, FRAMES_AHEAD = 48 };

static const double PLASTIC_SPECULAR = 0.45, SLIDING_SHADE = 0.1, PAPER_SCATTER = 0.3;

static const Vec2f CARD_UVS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const Vec3f CARD_CORNERS[] = {{-0.5F, -0.5F, 0}, {0.5F, -0.5F, 0}, {0.5F, 0.5F, 0}, {-0.5F, 0.5F, 0}};
static const Vec3f CARD_NORMALS[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
static const Triangle CARD_TRIANGLES[] = {{{0, 1, 2}}, {{0, 2, 3}}};
static const Mesh CARD = {4, 2, CARD_CORNERS, CARD_NORMALS, CARD_UVS, NULL, CARD_TRIANGLES};

static void list_requests(Book *book, const BookView *view, const Moment *moment) {
    book_list_pieces(book, view, moment);
    const double shape = book->block.page_size.x / book->block.page_size.y;
    book->requests.count = 0;
    for (size_t i = 0; i < book->pieces.count; i++) {
        const Piece *const piece = &book->pieces.items[i];
        for (int side = 0; side < 2; side++) {
            const int page = piece->pages[side];
            if (page != NO_PAGE) {
                const int height = pages_fitted_height(book->pages, page, shape, piece->pixels);
                // The renderer can mirror only u, and the back of a calendar's leaf needs v mirrored instead.
                const bool upside_down = side == 1 && book->block.binding == BINDING_TOP;
                ARRAY_PUSH(book->requests,
                           (PageRequest){page, (int)MAX(round(height * shape), 1), height, upside_down});
            }
        }
    }
}

// Guesses that frames will keep coming at the same interval. A still is drawn alone, and so wastes nothing on this.
static void look_ahead(const Object *object, const Moment *moment) {
    Book *const book = object->state;
    const Ticks interval = book->last_drawn < 0 ? 0 : moment->time - book->last_drawn;
    book->last_drawn = moment->time;
    bool room = interval > 0;
    for (int frame = 1; room && frame <= FRAMES_AHEAD; frame++) {
        const BookView view = book_view(object, moment->time + frame * interval);
        list_requests(book, &view, moment);
        for (size_t i = 0; room && i < book->requests.count; i++) {
            room = page_cache_expect(book->cache, book->requests.items[i]);
        }
        room = room && (view.bound > 0 || book->block.pages < 1000); // Listing loose pages takes a pass over them all.
    }
}

static Surface side_surface(Book *book, const BookView *view, const Piece *piece, int side) {
    const Vec2 size = book->block.page_size;
    Surface surface =
        material_surface(&view->settings.material, &book->material, vec2_scale(size, piece->pixels / size.y));
    if (piece->pages[side] != NO_PAGE) {
        surface.texture = page_cache_image(book->cache, piece->pages[side]);
        surface.color = view->settings.material.color;
    }
    if (!piece->loose && block_paper(&book->block, piece->leaf) == PAPER_PLASTIC) {
        surface.specular = MAX(surface.specular, PLASTIC_SPECULAR * view->bound);
    }
    surface.color.a *= piece->opacity;
    surface.scatter = PAPER_SCATTER;
    surface.mirror_u = side == 1;
    return surface;
}

static void draw_board(const Body *body, const Piece *piece, DrawItem item, DrawList *list) {
    const Mesh front = body_leaf(body, piece->leaf, &piece->curl, FACE_FRONT);
    const Mesh back = body_leaf(body, piece->leaf, &piece->curl, FACE_BACK);
    const Surface hidden = {.hidden = true};
    const Surface outside =
        piece->leaf > 0 && piece->leaf == body->view->book->block.leaves - 1 ? item.back : item.front;
    draw_list_add(list, &(DrawItem){.mesh = front, .pose = item.pose, .front = item.front, .back = hidden});
    draw_list_add(list, &(DrawItem){.mesh = back, .pose = item.pose, .front = hidden, .back = item.back});
    draw_list_add(list, &(DrawItem){.mesh = body_rim(body, &front, &back),
                                    .pose = item.pose,
                                    .front = outside,
                                    .back = outside,
                                    .accessory = true});
}

static void draw_piece(Book *book, const Body *body, const Piece *piece, DrawList *list) {
    const BookView *const view = body->view;
    DrawItem item = {.pose = view->block_pose,
                     .front = side_surface(book, view, piece, 0),
                     .back = side_surface(book, view, piece, 1)};
    if (piece->loose) {
        const Vec3 size = {book->block.page_size.x, book->block.page_size.y, 1};
        // White pages that slide over each other would have no outlines, so every other one is shaded on its way.
        const double *const weight = view->settings.arrangement.weight;
        const double regrouping = MIN(weight[ARRANGEMENT_ROW], weight[ARRANGEMENT_GRID]);
        const double sliding = maths_smoothstep(4 * MAX(MIN(view->loose, 1 - view->loose), regrouping));
        const int from_open = abs(2 * piece->pages[0] + 1 - 2 * (int)round(book_open_page(view))) / 2;
        const Color shadow = {0, 0, 0, item.front.color.a};
        item.front.color = color_lerp(item.front.color, shadow, from_open % 2 * SLIDING_SHADE * sliding);
        item.mesh = CARD;
        item.pose =
            (Pose){pose_apply(view->pose, piece->centre), view->pose.rotation, vec3_mul(view->pose.scale, size)};
        draw_list_add(list, &item);
    } else if (block_paper(&book->block, piece->leaf) == PAPER_BOARD) {
        draw_board(body, piece, item, list);
    } else {
        item.mesh = body_leaf(body, piece->leaf, &piece->curl, FACE_SHEET);
        draw_list_add(list, &item);
    }
}

static Image *create_edges(void) {
    Image *const image = image_create(1, EDGE_LINES);
    for (int line = 0; line < EDGE_LINES; line++) {
        const double light = 0.93 - (line % 2 ? 0.16 : 0.04) * (0.4 + hash_noise(3, (uint64_t)line));
        image->pixels[line] = color_bytes((Color){light, 0.985 * light, 0.95 * light, 1});
    }
    image->opaque = true;
    return image;
}

// From behind, a stack shows only as a sliver beside its cover.
static void draw_stack(Book *book, const Body *body, bool left, bool behind, DrawList *list) {
    const Material *const material = &body->view->settings.material;
    book->edges.original = book->edges.original ? book->edges.original : create_edges();
    // The sides of a stack are nearly always seen at a slant.
    Image *const lines = picture_fitted(&book->edges, 1, body->pixels / 3);
    const Surface edges = {
        .color = material->color, .texture = lines, .scatter = PAPER_SCATTER, .unlit = material->unlit};
    draw_list_add(list, &(DrawItem){.mesh = body_stack(body, left),
                                    .pose = body->view->block_pose,
                                    .front = edges,
                                    .back = edges,
                                    .accessory = true,
                                    .intricate = behind});
}

bool book_draw(Object *object, const Moment *moment, DrawList *list, Error *error) {
    Book *const book = object->state;
    const BookView view = book_view(object, moment->time);
    list_requests(book, &view, moment);
    if (!page_cache_fetch(book->cache, book->requests.items, book->requests.count, error)) {
        return json_blame(json_nearest(object->def->source, "pages"), error);
    }
    const double pixels = book->pieces.count > 0 ? book->pieces.items[0].pixels : 1;
    const Body body = {&view, &list->arena, pixels * book->block.size.x / book->block.page_size.y};
    for (size_t i = 0; i < book->pieces.count; i++) {
        draw_piece(book, &body, &book->pieces.items[i], list);
    }
    if (view.bound > 0) {
        const bool behind = book_seen_from_behind(&view, moment);
        draw_stack(book, &body, false, behind, list);
        if (book->block.layout == LAYOUT_SPREAD) {
            draw_stack(book, &body, true, behind, list);
        }
        book_draw_guides(&view, list);
    }
    look_ahead(object, moment);
    return true;
}
