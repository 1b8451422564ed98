// The overlays that explain a wire.
#include "objects/motion.h"

enum { WIRE_SEGMENTS = 96, DASHES = 14, SPOKES = 8 };

static const Color GUIDE_COLOR = COLOR_HEX(0xa3b1c7);
static const Color AXIS_COLORS[3] = {COLOR_HEX(0xe5484d), COLOR_HEX(0x30a46c), COLOR_HEX(0x4f86ff)};

typedef struct Pen {
    DrawList *list;
    Color color;
    double width;
    bool on_top;
} Pen;

static void stroke(Pen pen, Vec3 from, Vec3 to) {
    draw_list_add_line(pen.list, (DrawLine){from, to, pen.color, pen.width, pen.on_top});
}

static void dot(Pen pen, Vec3 place) {
    pen.width *= 3;
    stroke(pen, place, place);
}

static void dashes(Pen pen, Vec3 from, Vec3 to) {
    for (int i = 0; i < DASHES; i++) {
        stroke(pen, vec3_lerp(from, to, i / (DASHES - 0.5)), vec3_lerp(from, to, (i + 0.5) / (DASHES - 0.5)));
    }
}

// The head lies across the line of sight, so that it is never seen edge on.
static void arrow(Pen pen, Vec3 from, Vec3 direction, double length) {
    const Vec3 tip = vec3_add_scaled(from, direction, length), neck = vec3_add_scaled(from, direction, 0.88 * length);
    const Vec3 side = vec3_unit(vec3_cross(direction, vec3_sub(tip, pen.list->camera.position)));
    stroke(pen, from, tip);
    stroke(pen, tip, vec3_add_scaled(neck, side, 0.05 * length));
    stroke(pen, tip, vec3_add_scaled(neck, side, -0.05 * length));
}

static void draw_path(Pen pen, const Wire *wire) {
    const int segments = wire->kind == WIRE_TRANSLATION ? 1 : WIRE_SEGMENTS;
    Vec3 last = wire->from.position;
    for (int i = 1; i <= segments; i++) {
        const Vec3 next = wire_pose(wire, (double)i / segments).position;
        stroke(pen, last, next);
        last = next;
    }
    dot(pen, wire->from.position);
    dot(pen, wire->to.position);
}

// The axis, with spokes out to the wire like the steps of a spiral stair.
static void draw_screw_guides(Pen pen, const Wire *wire, double size) {
    Vec3 foot;
    if (!wire_screw_centre(wire, &foot)) {
        return;
    }
    const double rise = vec3_dot(vec3_sub(wire->to.position, wire->from.position), wire->axis);
    dashes(pen, vec3_add_scaled(foot, wire->axis, MIN(rise, 0) - size),
           vec3_add_scaled(foot, wire->axis, MAX(rise, 0) + size));
    pen.width /= 2;
    for (int i = 0; i <= SPOKES; i++) {
        const double t = (double)i / SPOKES;
        stroke(pen, vec3_add_scaled(foot, wire->axis, t * rise), wire_pose(wire, t).position);
    }
}

static void draw_biarc_guides(Pen pen, const Wire *wire, double size) {
    for (int i = 0; i < wire->arc_count; i++) {
        arrow(pen, wire->arcs[i].start, wire->arcs[i].tangent, size);
        if (i > 0) {
            dot((Pen){pen.list, pen.color, 2 * pen.width, true}, wire->arcs[i].start);
        }
    }
    arrow(pen, wire->to.position, quat_rotate(wire->to.rotation, (Vec3){1, 0, 0}), size);
}

static void draw_axes(Pen pen, Pose pose, double length) {
    for (int axis = 0; axis < 3; axis++) {
        pen.color = AXIS_COLORS[axis];
        arrow(pen, pose.position, quat_rotate(pose.rotation, (Vec3){axis == 0, axis == 1, axis == 2}), length);
    }
}

void motion_draw(const Motion *motion, Ticks time, double size, DrawList *list) {
    const MotionLeg *leg = NULL;
    for (size_t i = 0; (leg = motion_shown_leg(motion, i)); i++) {
        if (!motion_leg_is_visible(leg, time)) {
            continue;
        }
        const Action *const action = leg->action;
        const Pen fine = {list, GUIDE_COLOR, 0.6 * leg->show->width, false};
        if (leg->show->wire) {
            draw_path((Pen){list, leg->show->color, leg->show->width, false}, &leg->wire);
        }
        if (leg->show->guides && leg->wire.kind == WIRE_SCREW) {
            draw_screw_guides(fine, &leg->wire, 0.8 * size);
        } else if (leg->show->guides && leg->wire.arc_count > 0) {
            draw_biarc_guides(fine, &leg->wire, 0.6 * size);
        }
        if (leg->show->axes) {
            const Pen over = {list, GUIDE_COLOR, fine.width, true};
            draw_axes(over, leg->wire.from, 0.4 * size);
            draw_axes(over, motion_pose(motion, action_end(action)), 0.4 * size);
            if (time > action->start && time < action_end(action)) {
                draw_axes(over, motion_pose(motion, time), 0.4 * size);
            }
        }
    }
}
