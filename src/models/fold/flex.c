#include "models/fold/flex.h"

#include "models/fold/halves.h"

enum { DIRECTIONS = 32, INSTANTS = 23 };

// The steepest that a half may tilt when it has to stretch to do so.
static const double USUAL_SLOPE = 0.45, STEEPEST_SLOPE = 0.7;

// An edge that holds a half to the other, or to another plane.
typedef struct Pin {
    Vec3 from, to;
    bool spine; // It is part of the flap.
} Pin;

// A place that the flap passes, and the height that it needs there.
typedef struct Need {
    Vec2 point;
    double height;
} Need;

typedef ARRAY(Pin) Pins;
typedef ARRAY(Need) Needs;

static double height_at(const Flex *flex, Vec2 point) {
    double height = INFINITY;
    for (size_t i = 0; i < flex->ramp_count; i++) {
        height = fmin(height, ramp_at(flex->ramps[i], point));
    }
    return MAX(height, 0);
}

// How far a point of the flap is shifted for each unit of its distance from the crease, when the spine has made
// `swing` of its turn and the halves are foreshortened to `width`.
static Vec2 swing_shift(const Flex *flex, double swing, double width) {
    const Vec2 normal = flex->crease.normal;
    if (normal.x < 1e-6) {
        return vec2_scale(normal, -2 * swing);
    }
    const double lean = fabs(normal.y) < 1e-6 ? PI / 2 : maths_atan2(normal.x * width, -normal.y);
    const double angle = 2 * (flex->outside ? lean - PI : lean) * swing;
    return (Vec2){(maths_cos(angle) - 1) / normal.x, maths_sin(angle) / normal.x};
}

static Pins find_pins(const Paper *paper, bool spines_only) {
    Pins pins = {0};
    for (size_t corner = 0; corner < paper->corners.count; corner++) {
        const PaperFace *const face = paper_owner(paper, corner), *const other = paper_neighbour(paper, corner);
        const bool spine = other && face->part && other->part;
        if (other && face->half > other->half && (spine || !spines_only)) {
            ARRAY_PUSH(pins, (Pin){paper_start(paper, corner)->place, paper_end(paper, corner)->place, spine});
        }
    }
    return pins;
}

static Vec2 pin_nearest(const PaperPlane *plane, const Pin *pin, Vec2 point) {
    return segment_nearest(plane_project(plane, pin->from), plane_project(plane, pin->to), point);
}

// The point of the crease where the halves are freest to part.
static Vec3 find_mouth(const Paper *paper, const PaperPlane *plane, const Pins *pins) {
    Vec3 mouth = plane->origin;
    double widest = -1;
    for (size_t corner = 0; corner < paper->corners.count; corner++) {
        const PaperFace *const other = paper_neighbour(paper, corner);
        for (int i = 0; other && paper_owner(paper, corner)->part > other->part && i <= 2; i++) {
            const Vec3 place = vec3_lerp(paper_start(paper, corner)->place, paper_end(paper, corner)->place, i / 2.0);
            const Vec2 point = plane_project(plane, place);
            double room = INFINITY;
            for (size_t j = 0; j < pins->count && room > widest; j++) {
                room = fmin(room, vec2_distance(point, pin_nearest(plane, &pins->items[j], point)));
            }
            mouth = room > widest ? place : mouth;
            widest = MAX(widest, room);
        }
    }
    return mouth;
}

static PaperPlane spine_frame(const PaperPlane *plane, const Pins *pins, Vec3 mouth, Vec3 outward) {
    PaperPlane frame = *plane;
    double nearest = INFINITY;
    for (size_t i = 0; i < pins->count; i++) {
        const Pin *const pin = &pins->items[i];
        const Vec3 along = vec3_unit(vec3_sub(pin->to, pin->from)), across = vec3_cross(plane->up, along);
        const double distance = vec3_dot(vec3_sub(mouth, pin->from), across);
        if (pin->spine && fabs(distance) < nearest) {
            nearest = fabs(distance);
            frame.origin = pin->from;
            frame.x = vec3_scale(along, vec3_dot(along, outward) < 0 ? -1 : 1);
            frame.y = vec3_scale(across, distance < 0 ? -1 : 1);
        }
    }
    return frame;
}

static Needs find_needs(const Flex *flex, const Paper *paper) {
    Needs needs = {0};
    for (size_t corner = 0; corner < paper->corners.count; corner++) {
        const Vec2 point = plane_project(&flex->frame, paper_start(paper, corner)->place);
        // An outside flap goes round the halves, and needs no room between them.
        for (int i = 0; paper_owner(paper, corner)->part && point.y > paper->tolerance && i <= 4 * !flex->outside;
             i++) {
            const Vec2 shift = vec2_scale(swing_shift(flex, i / 4.0, 1), line_distance(flex->crease, point));
            ARRAY_PUSH(needs, (Need){vec2_add(point, shift), point.y});
        }
    }
    return needs;
}

// Of the ramps that rise in this direction and are nowhere above the pin, the gentlest that meets every need.
static Ramp ramp_toward(Vec2 direction, Vec2 from, Vec2 to, const Needs *needs) {
    const double foot = fmax(vec2_dot(direction, from), vec2_dot(direction, to));
    double slope = 0;
    for (size_t i = 0; i < needs->count; i++) {
        const double run = vec2_dot(direction, needs->items[i].point) - foot;
        slope = fmax(slope, run > 0 ? fmin(needs->items[i].height / run, 1e9) : 1e9);
    }
    return (Ramp){vec2_scale(direction, slope), -foot * slope};
}

static Ramp ramp_from_pin(const Flex *flex, const Pin *pin, Vec2 mouth, const Needs *needs) {
    const Vec2 from = plane_project(&flex->frame, pin->from), to = plane_project(&flex->frame, pin->to);
    const Vec2 nearest = segment_nearest(from, to, mouth), normal = line_through(from, to).normal;
    // When the pin is in the flap's way, the halves still have to part at the mouth.
    const Line away = vec2_distance(mouth, nearest) > 0 ? line_across(nearest, vec2_sub(mouth, nearest)) : (Line){0};
    Ramp best = {away.normal, -away.offset};
    double gentlest = 4;
    for (int i = -2; i < DIRECTIONS; i++) {
        const double angle = 2 * PI * i / DIRECTIONS;
        const Vec2 direction = i < 0 ? vec2_scale(normal, 2 * i + 3) : (Vec2){maths_cos(angle), maths_sin(angle)};
        const Ramp ramp = ramp_toward(direction, from, to, needs);
        if (vec2_length(ramp.slope) < gentlest) {
            gentlest = vec2_length(ramp.slope);
            best = ramp;
        }
    }
    return best;
}

// The pin nearest to the mouth that the ramps so far would pull apart, or NULL.
static const Pin *strained_pin(const Flex *flex, const Pins *pins, Vec2 mouth, double tolerance) {
    const Pin *found = NULL;
    double nearest = INFINITY;
    for (size_t i = 0; i < pins->count; i++) {
        const Pin *const pin = &pins->items[i];
        const Vec2 from = plane_project(&flex->frame, pin->from), to = plane_project(&flex->frame, pin->to);
        const double distance = vec2_distance(mouth, segment_nearest(from, to, mouth));
        bool strained = distance < nearest;
        for (size_t j = 0; j < flex->ramp_count; j++) {
            strained = strained && fmax(ramp_at(flex->ramps[j], from), ramp_at(flex->ramps[j], to)) > 8 * tolerance;
        }
        found = strained ? pin : found;
        nearest = strained ? distance : nearest;
    }
    return found;
}

static void add_ramps(Flex *flex, const Paper *paper, const Pins *pins, Vec2 mouth) {
    const Needs needs = find_needs(flex, paper);
    double steepest = 1, highest = 0;
    for (const Pin *pin = NULL;
         flex->ramp_count + 1 < FLEX_MOST_RAMPS && (pin = strained_pin(flex, pins, mouth, paper->tolerance));) {
        const Ramp ramp = ramp_from_pin(flex, pin, mouth, &needs);
        steepest = fmax(steepest, vec2_length(ramp.slope));
        flex->ramps[flex->ramp_count++] = ramp;
    }
    for (size_t i = 0; i < needs.count; i++) {
        highest = MAX(highest, needs.items[i].height);
    }
    double nearest = 0, furthest = 0;
    for (size_t i = 0; i < paper->vertices.count; i++) {
        const double across = plane_project(&flex->frame, paper->vertices.items[i].place).y;
        nearest = MIN(nearest, across);
        furthest = MAX(furthest, across);
    }
    const double lean = flex->outside ? flex->crease.normal.y : -flex->crease.normal.y;
    const bool loose =
        flex->ramp_count == 1 && paper->planes.count == 1 && flex->crease.normal.x > 1e-3 && lean > -1e-6;
    flex->lying = loose && nearest >= -paper->tolerance;
    // A whole model is not split open for the sake of one small tip.
    flex->rigid = flex->lying || (loose && furthest <= 3 * highest);
    flex->opening =
        strained_pin(flex, pins, mouth, paper->tolerance) ? 0 : fmin(USUAL_SLOPE, STEEPEST_SLOPE / steepest);
    if (!flex->rigid) {
        // Paper far from the flap need not part by more than the flap is wide.
        flex->ramps[flex->ramp_count++] = (Ramp){{0, 0}, 1.25 * highest};
    }
    free(needs.items);
}

Flex flex_plan(Paper *paper, const Aim *aim, bool outside) {
    const PaperPlane *const plane = &paper->planes.items[aim->plane];
    const Pins spines = find_pins(paper, true);
    halves_loosen(paper, aim, outside, find_mouth(paper, plane, &spines));
    free(spines.items);
    const Pins pins = find_pins(paper, false);
    const Vec3 mouth = find_mouth(paper, plane, &pins);
    Flex flex = {.frame = spine_frame(plane, &pins, mouth, aim->crease.normal),
                 .ramps = {{{0, 1}, 0}},
                 .ramp_count = 1,
                 .outside = outside};
    flex.crease = plane_line(&flex.frame, aim->crease);
    add_ramps(&flex, paper, &pins, plane_project(&flex.frame, mouth));
    free(pins.items);
    return flex;
}

// Whether one ramp is above another somewhere on a face.
static bool exceeds(const Flex *flex, const Paper *paper, const PaperFace *face, Ramp upper, Ramp lower) {
    for (size_t corner = face->first; corner < face->first + face->count; corner++) {
        const Vec2 point = plane_project(&flex->frame, paper_start(paper, corner)->place);
        if (ramp_at(upper, point) > ramp_at(lower, point) + paper->tolerance) {
            return true;
        }
    }
    return false;
}

// Cuts where two ramps are equal, on the faces where that can be the height.
static void cut_kink(const Flex *flex, Paper *paper, size_t first, size_t second) {
    const Ramp ground = {{0, 0}, 0}, a = flex->ramps[first], b = second == first ? ground : flex->ramps[second];
    const Vec2 slope = vec2_sub(a.slope, b.slope);
    const double length = vec2_length(slope);
    if (length < 1e-6 || paper->faces.count > PAPER_MOST_FACES) {
        return;
    }
    for (size_t i = 0; i < paper->faces.count; i++) {
        PaperFace *const face = &paper->faces.items[i];
        face->chosen = face->half != 0;
        for (size_t j = 0; j < flex->ramp_count && face->chosen; j++) {
            const Ramp other = flex->ramps[j];
            face->chosen = exceeds(flex, paper, face, other, ground) &&
                           (j == first || j == second ||
                            (exceeds(flex, paper, face, other, a) && exceeds(flex, paper, face, other, b)));
        }
    }
    const Line line = {vec2_scale(slope, 1 / length), (b.base - a.base) / length};
    paper_cut(paper, plane_half_space(&flex->frame, line), EDGE_SEAM);
}

Paper flex_cut(const Flex *flex, const Paper *paper) {
    Paper cut = paper_copy(paper);
    for (size_t apart = 0; apart < flex->ramp_count; apart++) {
        for (size_t i = 0; i + apart < flex->ramp_count; i++) {
            cut_kink(flex, &cut, i, i + apart);
        }
    }
    paper_restack(&cut);
    paper_mark_vertices(&cut);
    return cut;
}

// Whether a face of the flap, shifted like this, is on the wrong side of a face of its half that stays.
static bool collides(Arena *arena, const Flex *flex, const Paper *paper, const Polygon *shapes, size_t face,
                     Vec2 shift) {
    const double stretch = 1 + vec2_dot(shift, flex->crease.normal);
    Vec2 *const points = arena_copy(arena, shapes[face].points, shapes[face].count, sizeof *points);
    for (size_t i = 0; i < shapes[face].count; i++) {
        points[i] = vec2_add(points[i], vec2_scale(shift, line_distance(flex->crease, points[i])));
    }
    const Polygon shifted = polygon_of(points, fabs(stretch) > 0.01 ? shapes[face].count : 0);
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const other = &paper->faces.items[i];
        if (other->part || other->half != paper->faces.items[face].half ||
            !polygon_overlaps(&shifted, &shapes[i], paper->tolerance)) {
            continue;
        }
        const Polygon common = polygon_common(arena, &shifted, &shapes[i], paper->tolerance);
        for (size_t j = 0; j < common.count; j++) {
            const Vec2 here = common.points[j];
            const Vec2 home = vec2_sub(here, vec2_scale(shift, line_distance(flex->crease, here) / stretch));
            if ((height_at(flex, home) - height_at(flex, here)) * (flex->outside ? -1 : 1) > 1e3 * paper->tolerance) {
                return true;
            }
        }
    }
    return false;
}

void flex_keep_clear(Flex *flex, const Paper *paper) {
    Arena arena = {0}, scratch = {0};
    Polygon *const shapes = ARENA_NEW(&arena, Polygon, paper->faces.count);
    for (size_t i = 0; i < paper->faces.count; i++) {
        shapes[i] = paper_outline(&arena, paper, &paper->faces.items[i], &flex->frame);
    }
    for (size_t i = 0; i < paper->faces.count && !flex->rigid; i++) {
        for (int instant = 1; paper->faces.items[i].part && flex->opening > 0 && instant <= INSTANTS; instant++) {
            const Vec2 shift = swing_shift(flex, (double)instant / INSTANTS, 1);
            flex->opening = collides(&scratch, flex, paper, shapes, i, shift) ? 0 : flex->opening;
            arena_reset(&scratch);
        }
    }
    arena_free(&arena);
    arena_free(&scratch);
}

// One instant of the motion.
typedef struct Stance {
    double width, lift; // What becomes of a unit of height, along Y and along `up`.
    Vec2 shift;
} Stance;

static Stance stance_at(const Flex *flex, double progress) {
    const double from_end = fmin(progress, 1 - progress);
    if (!flex->rigid) {
        const double swing = maths_smoothstep((progress - 0.1) / 0.8);
        return (Stance){1, flex->opening * maths_smoothstep(from_end / 0.35), swing_shift(flex, swing, 1)};
    }
    // The flap changes sides as the halves lie flat open. A crease square to the spine is then a straight line, and the
    // halves wait while the flap turns about it.
    const double wait = fabs(flex->crease.normal.y) < 1e-6 ? 0.3 : 1e-9;
    const double angle = PI / 2 * maths_sin(PI / 2 * fmin(from_end / (0.5 - wait / 2), 1));
    const double width = fmax(maths_cos(angle), 0);
    return (Stance){width, maths_sin(angle), swing_shift(flex, maths_smoothstep((progress - 0.5) / wait + 0.5), width)};
}

void flex_move(const Flex *flex, const Paper *paper, double progress, Vec3 *places) {
    const Stance stance = stance_at(flex, progress);
    for (size_t i = 0; i < paper->vertices.count; i++) {
        const PaperVertex *const vertex = &paper->vertices.items[i];
        const Vec2 flat = plane_project(&flex->frame, vertex->place);
        const double height = vertex->half ? height_at(flex, flat) : 0;
        Vec2 point = vec2_add(flat, vec2_scale(stance.shift, vertex->part ? line_distance(flex->crease, flat) : 0));
        point.y -= (1 - stance.width) * height;
        double up = plane_height(&flex->frame, vertex->place) + vertex->half * stance.lift * height;
        if (flex->lying) {
            const double across = point.y;
            point.y = across * stance.width - up * stance.lift;
            up = across * stance.lift + up * stance.width;
        }
        places[i] = vec3_add_scaled(plane_place(&flex->frame, point), flex->frame.up, up);
    }
}

Vec3 flex_clearance(const Flex *flex, double progress) {
    return vec3_scale(flex->frame.y, flex->lying ? 0 : stance_at(flex, progress).lift);
}
