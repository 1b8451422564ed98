#include "objects/book/body.h"

enum { RULINGS = 16, RINGS = 3, RING_POINTS = 64 };

// A cone is drawn right to its apex when that is within this many widths of the page.
static const double APEX_SHOWN = 1;

// An automatic camera makes room for a cone up to this many widths round the book. A wide one would dwarf it.
static const double CONE_ROOM = 0.36;

// From the cone's narrow end to its wide one, as distances along a ruling from the circle through mid-spine.
static Vec2 cone_span(const Block *block, const Curl *curl) {
    const double half = block->size.y / 2, way = curl->taper < 0 ? -1 : 1;
    const double apex = curl->taper == 0 ? INFINITY : 1 / fabs(curl->taper);
    const double beyond = maths_smoothstep(2 - (apex - half) / (APEX_SHOWN * block->size.x));
    return (Vec2){-way * (beyond > 0 ? maths_lerp(half, apex, beyond) : half), way * half};
}

void book_add_cone_extent(const Block *block, const Curl *curl, Extent *extent) {
    const Vec2 span = cone_span(block, curl);
    const double width = block->size.x;
    const Vec3 most = {(1 + CONE_ROOM) * width, block->size.y / 2 + CONE_ROOM * width, width};
    for (int i = 0; i < 2 * RULINGS && curl->curvature != 0; i++) {
        const Vec3 point = curl_cone_point(curl, (double)i / RULINGS, i < RULINGS ? span.x : span.y);
        extent_add(extent, vec3_max(vec3_min(point, most), vec3_scale(most, -1)));
    }
}

static void draw_cone(const BookView *view, int leaf, DrawList *list) {
    const Block *const block = &view->book->block;
    const Curl curl = book_curl(view, leaf);
    const double progress = view->leaves.airborne[leaf - view->leaves.left].turn.progress;
    const Vec2 span = cone_span(block, &curl);
    const double lift =
        body_lift(view, leaf, (Vec2){block->size.x, 0}, curl_point(&curl, (Vec2){block->size.x / 2, 0}));
    Pose pose = view->block_pose;
    pose.position = pose_apply(pose, (Vec3){0, 0, lift + 0.004 * block->size.x});
    DrawLine line = {.color = COLOR_HEX(0x1fb866), .width = 0.0026};
    line.color.a = maths_smoothstep(MIN(progress, 1 - progress) / 0.04);
    for (int i = 0; i < RULINGS && curl.curvature != 0; i++) {
        line.from = pose_apply(pose, curl_cone_point(&curl, (double)i / RULINGS, span.x));
        line.to = pose_apply(pose, curl_cone_point(&curl, (double)i / RULINGS, span.y));
        draw_list_add_line(list, line);
    }
    for (int ring = 0; ring < RINGS && curl.curvature != 0; ring++) {
        const double along = maths_lerp(-span.y, span.y, ring / (RINGS - 1.0));
        for (int i = 0; i < RING_POINTS; i++) {
            line.from = pose_apply(pose, curl_cone_point(&curl, (double)i / RING_POINTS, along));
            line.to = pose_apply(pose, curl_cone_point(&curl, (i + 1.0) / RING_POINTS, along));
            draw_list_add_line(list, line);
        }
    }
}

// The finger has no height of its own, so it is shown at that of the point that it holds.
static void draw_finger(const BookView *view, DrawList *list) {
    const Leaves *const leaves = &view->leaves;
    const Curl curl = book_curl(view, leaves->held_leaf);
    Vec3 held = curl_point(&curl, leaves->held);
    held.z += body_lift(view, leaves->held_leaf, leaves->held, held);
    const Vec3 point = pose_apply(view->block_pose, held);
    const Vec3 finger = pose_apply(view->block_pose, (Vec3){leaves->finger.x, leaves->finger.y, held.z});
    const Color color = COLOR_HEX(0xf0148c), faint = {color.r, color.g, color.b, 0.5};
    draw_list_add_line(list, (DrawLine){finger, finger, faint, 0.075, true});
    draw_list_add_line(list, (DrawLine){finger, point, color, 0.004, true});
    draw_list_add_line(list, (DrawLine){point, point, color, 0.018, true});
}

void book_draw_guides(const BookView *view, DrawList *list) {
    for (int leaf = view->leaves.left; view->settings.cone && leaf < view->leaves.right; leaf++) {
        draw_cone(view, leaf, list);
    }
    if (view->settings.finger && view->leaves.touched) {
        draw_finger(view, list);
    }
}
