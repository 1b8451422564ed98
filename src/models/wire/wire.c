#include "models/wire/wire.h"

static const double ROUNDING = 1e-12;
static const double TIGHTEST_RADIUS = 0.01; // Of a U-turn, as a share of the distance between the poses.
static const Vec3 FORWARD = {1, 0, 0};

enum { DETOUR_SIDES = 8 };

static void find_turn(Wire *wire) {
    const Quat turn = quat_multiply(wire->to.rotation, quat_inverse(wire->from.rotation));
    const Vec3 part = {turn.x, turn.y, turn.z};
    const double leading = fabs(part.x) > ROUNDING ? part.x : fabs(part.y) > ROUNDING ? part.y : part.z;
    const double side = fabs(turn.w) > ROUNDING ? turn.w : leading;
    wire->axis = vec3_unit(vec3_scale(part, side < 0 ? -1 : 1));
    wire->angle = 2 * maths_atan2(vec3_length(part), fabs(turn.w));
}

static Vec3 travel(const Wire *wire) {
    return vec3_sub(wire->to.position, wire->from.position);
}

static Vec3 across(Vec3 vector, Vec3 axis) {
    return vec3_add_scaled(vector, axis, -vec3_dot(vector, axis));
}

static double screw_length(const Wire *wire) {
    const double round = vec3_length(across(travel(wire), wire->axis)) / maths_sinc(wire->angle / 2);
    return vec2_length((Vec2){round, vec3_dot(travel(wire), wire->axis)});
}

// Goes through the chord of the part travelled, which needs no point on the axis and so is stable at no turn.
static Vec3 screw_position(const Wire *wire, double t) {
    const Vec3 sideways = across(travel(wire), wire->axis);
    const Vec3 chord = quat_rotate(quat_about(wire->axis, (t - 1) * wire->angle / 2), sideways);
    const Vec3 risen = vec3_add_scaled(wire->from.position, vec3_sub(travel(wire), sideways), t);
    return vec3_add_scaled(risen, chord, t * maths_sinc(t * wire->angle / 2) / maths_sinc(wire->angle / 2));
}

bool wire_screw_centre(const Wire *wire, Vec3 *centre) {
    if (wire->angle < maths_radians(2)) {
        return false;
    }
    const Vec3 half = vec3_scale(across(travel(wire), wire->axis), 0.5);
    const double cotangent = maths_cos(wire->angle / 2) / maths_sin(wire->angle / 2);
    *centre = vec3_add_scaled(vec3_add(wire->from.position, half), vec3_cross(wire->axis, half), cotangent);
    return true;
}

static WireArc arc_to(Vec3 start, Vec3 tangent, Vec3 end) {
    const Vec3 chord = vec3_sub(end, start), normal = vec3_cross(tangent, chord);
    const double half = maths_atan2(vec3_length(normal), vec3_dot(tangent, chord));
    return (WireArc){start, tangent, vec3_unit(normal), 2 * half, vec3_length(chord) / fabs(maths_sinc(half))};
}

// The biarc whose four control legs are equal.
static void add_biarc(Wire *wire, Vec3 start, Vec3 leaving, Vec3 end, Vec3 arriving) {
    const Vec3 chord = vec3_sub(end, start), apart = vec3_sub(leaving, arriving);
    const double a = vec3_dot(apart, apart), b = vec3_dot(chord, vec3_add(leaving, arriving));
    const double root = sqrt(b * b + a * vec3_dot(chord, chord));
    Vec3 joint = vec3_lerp(start, end, 0.5);
    // With equal tangents the legs may be endless, but the joint is the middle whatever they are.
    if (a > ROUNDING * ROUNDING) {
        const double leg = b >= 0 ? vec3_dot(chord, chord) / (b + root) : (root - b) / a;
        joint = vec3_add_scaled(joint, apart, leg / 2);
    }
    const WireArc first = arc_to(start, leaving, joint);
    wire->arcs[wire->arc_count++] = first;
    wire->arcs[wire->arc_count++] = arc_to(joint, quat_rotate(quat_about(first.axis, first.angle), leaving), end);
}

static double arcs_length(const Wire *wire) {
    double length = 0;
    for (int i = 0; i < wire->arc_count; i++) {
        length += wire->arcs[i].length;
    }
    return length;
}

static WireFault find_fault(const Wire *wire) {
    const double distance = vec3_length(travel(wire));
    for (int i = 0; i < wire->arc_count; i++) {
        const WireArc *const arc = &wire->arcs[i];
        const bool vanishes =
            vec3_distance(arc->start, i == 0 ? wire->arcs[1].start : wire->to.position) < 1e-6 * distance;
        if (vanishes || (arc->angle > PI / 2 && arc->length < TIGHTEST_RADIUS * distance * arc->angle)) {
            return WIRE_CUSP;
        }
    }
    return arcs_length(wire) <= WIRE_LONGEST * distance ? WIRE_SOUND : WIRE_EXPLODES;
}

// Length plus bending energy, in units of the distance: low for a short path without tight turns.
static double awkwardness(const Wire *wire) {
    const double distance = vec3_length(travel(wire));
    double sum = 0;
    for (int i = 0; i < wire->arc_count; i++) {
        const double length = wire->arcs[i].length / distance;
        sum += length + (wire->arcs[i].angle * wire->arcs[i].angle + ROUNDING) / (10 * length);
    }
    return sum;
}

// Sides are tried from the level one round, so that a tie leaves the object upright.
static void take_detour(Wire *wire, Vec3 leaving, Vec3 arriving) {
    const Vec3 heading = vec3_unit(travel(wire)), middle = vec3_lerp(wire->from.position, wire->to.position, 0.5);
    const Vec3 level = vec3_cross(quat_rotate(wire->from.rotation, (Vec3){0, 1, 0}), heading);
    const Vec3 first = vec3_length(level) > 1e-6 ? vec3_unit(level) : vec3_perpendicular(heading);
    double least = INFINITY;
    for (int side = 0; side < DETOUR_SIDES; side++) {
        const Vec3 out = quat_rotate(quat_about(heading, 2 * PI * side / DETOUR_SIDES), first);
        const Vec3 key = vec3_add_scaled(middle, out, vec3_length(travel(wire)) / 2);
        Wire trial = *wire;
        trial.arc_count = 0;
        add_biarc(&trial, wire->from.position, leaving, key, heading);
        add_biarc(&trial, key, heading, wire->to.position, arriving);
        if (awkwardness(&trial) < least * (1 - 1e-6)) {
            least = awkwardness(&trial);
            *wire = trial;
        }
    }
}

// Where the arcs carry the first pose over `distance`, without the twist.
static Pose follow_arcs(const Wire *wire, double distance) {
    Pose pose = wire->from;
    for (int i = 0; i < wire->arc_count && distance > 0; i++) {
        const WireArc *const arc = &wire->arcs[i];
        const double run = MIN(distance, arc->length), angle = arc->angle * run / arc->length;
        const Vec3 heading = quat_rotate(quat_about(arc->axis, angle / 2), arc->tangent);
        pose.position = vec3_add_scaled(arc->start, heading, run * maths_sinc(angle / 2));
        pose.rotation = quat_multiply(quat_about(arc->axis, angle), pose.rotation);
        distance -= run;
    }
    return pose;
}

static void plan_biarc(Wire *wire) {
    const Vec3 leaving = quat_rotate(wire->from.rotation, FORWARD), arriving = quat_rotate(wire->to.rotation, FORWARD);
    add_biarc(wire, wire->from.position, leaving, wire->to.position, arriving);
    wire->fault = find_fault(wire);
    if (wire->fault != WIRE_SOUND) {
        take_detour(wire, leaving, arriving);
    }
    wire->length = arcs_length(wire);
    const Quat left = quat_multiply(quat_inverse(follow_arcs(wire, INFINITY).rotation), wire->to.rotation);
    wire->twist = fabs(left.w) > ROUNDING ? 2 * maths_atan2(left.w < 0 ? -left.x : left.x, fabs(left.w)) : PI;
}

Wire wire_between(WireKind kind, Pose from, Pose to) {
    Wire wire = {.kind = kind, .from = from, .to = to, .length = vec3_distance(from.position, to.position)};
    find_turn(&wire);
    if (kind == WIRE_SCREW) {
        wire.length = screw_length(&wire);
    } else if (kind == WIRE_BIARC && wire.length > 1e-9 * (1 + vec3_length(from.position))) {
        plan_biarc(&wire);
    }
    return wire;
}

Pose wire_pose(const Wire *wire, double t) {
    if (t <= 0 || t >= 1) {
        return t <= 0 ? wire->from : wire->to;
    }
    Pose pose;
    if (wire->arc_count > 0) {
        pose = follow_arcs(wire, t * wire->length);
        pose.rotation = quat_multiply(pose.rotation, quat_about(FORWARD, t * wire->twist));
    } else {
        const Vec3 straight = vec3_lerp(wire->from.position, wire->to.position, t);
        pose.position = wire->kind == WIRE_SCREW ? screw_position(wire, t) : straight;
        pose.rotation = quat_multiply(quat_about(wire->axis, t * wire->angle), wire->from.rotation);
    }
    pose.scale = vec3_lerp(wire->from.scale, wire->to.scale, t);
    return pose;
}
