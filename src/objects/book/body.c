#include "objects/book/body.h"

#include "objects/book/strips.h"

// Across the gutter. Heights and shades are linear between these, so that leaves that lie together cannot cross.
static const double KNOTS[] = {0, 0.05, 0.13, 0.26, 0.45, 0.7, 1};
enum { KNOT_COUNT = COUNT_OF(KNOTS) };

// In widths: the gutter of each paper, and how far a hard cover stands out from the pages.
static const double GUTTERS[] = {0.17, 0.17, 0.04}, OVERHANG = 0.032;

// The bottom of a stack reaches further out than its top by this share of its height, up to this many widths.
static const double SPLAY = 0.7, WIDEST_SPLAY = 0.02;

static const double RAISED_SHADE = 0.14;

// How far an outline may stray from the true curve, in pixels.
static const double SAG = 0.2;

// A surface's heights above the table when it lies on each side, and its offset toward its own front.
typedef struct Level {
    double left, right, forward;
} Level;

// Of the way up from the spine: the share that is still to come, and the slope.
typedef struct Dip {
    double depth, slope;
} Dip;

static double gutter_width(const Block *block) {
    return GUTTERS[block->paper] * block->size.x;
}

static Dip dip_at(const BookView *view, double x) {
    const double width = gutter_width(&view->book->block), across = MIN(x / width, 1);
    size_t knot = 1;
    while (KNOTS[knot] < across) {
        knot++;
    }
    const double before = 1 - KNOTS[knot - 1], after = 1 - KNOTS[knot];
    const double t = (across - KNOTS[knot - 1]) / (before - after);
    return (Dip){view->bound * maths_lerp(before * before * before, after * after * after, t),
                 view->bound * 3 * maths_lerp(before * before, after * after, t) / width};
}

static Level level_of(const Block *block, int leaf, LeafFace face) {
    const double before = block_thickness_before(block, leaf), through = block_thickness_before(block, leaf + 1);
    const double total = block_thickness_before(block, block->leaves), middle = (before + through) / 2;
    return face == FACE_SHEET ? (Level){through, total - before, 0}
                              : (Level){middle, total - middle, (through - before) * (face == FACE_FRONT ? 0.5 : -0.5)};
}

// Away from the spine, in the plane across it. `otherwise` stands in on the spine itself.
static Vec2 outward_from_spine(Vec3 place, double otherwise) {
    const double distance = vec2_length((Vec2){place.x, place.z});
    return distance > 0 ? (Vec2){place.x / distance, place.z / distance}
                        : (Vec2){maths_cos(otherwise), maths_sin(otherwise)};
}

static double height_toward(Level level, Vec2 outward) {
    return maths_lerp(level.left, level.right, (1 + outward.x) / 2);
}

double body_lift(const BookView *view, int leaf, Vec2 flat, Vec3 place) {
    const Level level = level_of(&view->book->block, leaf, FACE_SHEET);
    return (1 - dip_at(view, flat.x).depth) * height_toward(level, outward_from_spine(place, 0));
}

// Dark in the gutter, and a little where raised paper lies over the book, or white on white would have no outline.
static Rgba shading(const BookView *view, Dip dip, Vec3 place, Vec3 facing) {
    const double raised = place.z / (place.z + 0.06 * view->book->block.size.x) * facing.z * facing.z;
    return color_bytes((Color){0.12, 0.09, 0.06, view->settings.gutter * dip.depth + RAISED_SHADE * raised});
}

// In radians. A cone is widest at the far end of the spine; the limits keep the shading smooth and the count bounded.
static double strip_turn(const Body *body, const Curl *curl) {
    const Vec2 size = body->view->book->block.size;
    const double widening = 1 + fabs(curl->taper) * size.y / 2;
    return maths_clamp(sqrt(8 * SAG * fabs(curl->curvature) * size.x / (widening * body->pixels)), 0.02, 0.15);
}

// `margin` makes the leaf larger on its three free sides.
static Mesh raised_mesh(const Body *body, const Curl *curl, Level level, double margin) {
    const BookView *const view = body->view;
    const Block *const block = &view->book->block;
    const Vec2 size = {block->size.x + margin, block->size.y + 2 * margin};
    double columns[KNOT_COUNT + 1];
    for (size_t i = 0; i <= KNOT_COUNT; i++) {
        columns[i] = i < KNOT_COUNT ? KNOTS[i] * gutter_width(block) : size.x;
    }
    const LeafMesh plan =
        leaf_strips(body->arena, curl, size.y, (Columns){COUNT_OF(columns), columns}, strip_turn(body, curl));
    const size_t count = plan.vertex_count;
    Vec3 *const places = ARENA_RAW(body->arena, Vec3, 2 * count), *const facings = places + count;
    Vec3f *const positions = ARENA_RAW(body->arena, Vec3f, 2 * count), *const normals = positions + count;
    Vec2f *const uvs = ARENA_RAW(body->arena, Vec2f, count);
    Rgba *const paint = ARENA_RAW(body->arena, Rgba, count);
    curl_points(curl, plan.flat, count, places, facings);
    for (size_t i = 0; i < count; i++) {
        const Vec2 flat = plan.flat[i], outward = outward_from_spine(places[i], curl->angle);
        const Dip dip = dip_at(view, flat.x);
        const double height = height_toward(level, outward);
        const Vec3 lift = vec3_add_scaled((Vec3){0, 0, height}, facings[i], level.forward);
        const Vec3 tilt = vec3_scale((Vec3){outward.x, 0, outward.y}, dip.slope * vec3_dot(lift, facings[i]));
        const Vec2 uv = block_page_uv(block, (Vec2){flat.x * block->size.x / size.x, flat.y * block->size.y / size.y});
        positions[i] = vec3_narrow(vec3_add_scaled(places[i], lift, 1 - dip.depth));
        normals[i] = vec3_narrow(vec3_unit(vec3_sub(facings[i], tilt)));
        uvs[i] = (Vec2f){(float)uv.x, (float)uv.y};
        paint[i] = shading(view, dip, places[i], facings[i]);
    }
    return (Mesh){
        count,         plan.triangle_count, positions, normals, uvs, view->settings.material.unlit ? NULL : paint,
        plan.triangles};
}

Mesh body_leaf(const Body *body, int leaf, const Curl *curl, LeafFace face) {
    const Block *const block = &body->view->book->block;
    const bool stands_out = face != FACE_SHEET && block->paper != PAPER_BOARD;
    const double margin = stands_out ? body->view->bound * OVERHANG * block->size.x : 0;
    return raised_mesh(body, curl, level_of(block, leaf, face), margin);
}

// Each side has vertices of its own, so that the corners stay sharp.
Mesh body_rim(const Body *body, const Mesh *first, const Mesh *second) {
    const int last = (int)first->vertex_count - 1;
    const struct { int from, to, stride; } sides[] = {{0, last - 1, 2}, {last - 1, last, 1}, {last, 1, -2}};
    const size_t most = 2 * (first->vertex_count + 2);
    Vec3f *const positions = ARENA_RAW(body->arena, Vec3f, 2 * most), *const normals = positions + most;
    Vec2f *const uvs = ARENA_RAW(body->arena, Vec2f, most);
    Triangle *const triangles = ARENA_RAW(body->arena, Triangle, most);
    Mesh rim = {.positions = positions, .normals = normals, .uvs = uvs, .triangles = triangles};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        for (int vertex = sides[side].from; vertex != sides[side].to + sides[side].stride;
             vertex += sides[side].stride) {
            const uint32_t here = (uint32_t)rim.vertex_count;
            positions[here] = first->positions[vertex];
            positions[here + 1] = second->positions[vertex];
            uvs[here] = first->uvs[vertex];
            uvs[here + 1] = second->uvs[vertex];
            rim.vertex_count += 2;
            if (vertex != sides[side].from) {
                triangles[rim.triangle_count++] = (Triangle){{here - 2, here + 1, here}};
                triangles[rim.triangle_count++] = (Triangle){{here - 2, here - 1, here + 1}};
            }
        }
    }
    mesh_normals(&rim, normals);
    return rim;
}

static Mesh stack_surface(const Body *body, bool left, double height, double splay) {
    Mesh mesh = raised_mesh(body, &(Curl){.angle = left ? PI : 0}, (Level){height, height, 0}, 0);
    Vec3f *const positions = arena_copy(body->arena, mesh.positions, mesh.vertex_count, sizeof(Vec3f));
    Vec2f *const uvs = ARENA_RAW(body->arena, Vec2f, mesh.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        positions[i].x += i + 2 < mesh.vertex_count ? 0 : (float)(left ? -splay : splay);
        uvs[i] = (Vec2f){0, (float)(height / body->view->book->block.size.x)};
    }
    mesh.positions = positions;
    mesh.uvs = uvs;
    return mesh;
}

Mesh body_stack(const Body *body, bool left) {
    const BookView *const view = body->view;
    const Block *const block = &view->book->block;
    const int count = left ? view->leaves.left : block->leaves - view->leaves.right;
    // It starts from the top of the lowest leaf, which is where a thin one is drawn. A board has a rim of its own.
    const int highest = count - (count > 0 && block_paper(block, count - 1) == PAPER_BOARD);
    if (highest < 2) {
        return (Mesh){0};
    }
    const double low = block_thickness_before(block, 1), high = block_thickness_before(block, highest);
    const double splay =
        block->paper == PAPER_BOARD ? 0 : view->bound * MIN(SPLAY * (high - low), WIDEST_SPLAY * block->size.x);
    const Mesh top = stack_surface(body, left, high, 0), bottom = stack_surface(body, left, low, splay);
    Mesh sides = left ? body_rim(body, &bottom, &top) : body_rim(body, &top, &bottom);
    // The edges of many leaves scatter light much as the leaves' faces do.
    Vec3f *const normals = ARENA_RAW(body->arena, Vec3f, sides.vertex_count);
    for (size_t i = 0; i < sides.vertex_count; i++) {
        normals[i] = vec3_narrow(vec3_unit(vec3_add((Vec3){0, 0, 1.5}, vec3_widen(sides.normals[i]))));
    }
    sides.normals = normals;
    return sides;
}
