// Curving. The bending energy of a strip that lies on a floor at one end is least for a circular arc, so the round part
// is found directly: equal flat strips whose edges lie on a cylinder or a cone that touches the picked plane.
#include "models/fold/plan.h"
#include "models/fold/reach.h"

enum { FEWEST_STRIPS = 8, MOST_STRIPS = 90 };
_Static_assert(MOST_STRIPS < (int)STEP_MOST_HINGES, "a curve has one hinge more than it has strips");

// Along a cylinder, lengths are metres. Round a cone they are angles at its apex, and `lift` is a sine.
typedef struct Curve {
    bool conical;
    double pull, lift; // How far the pick goes back and up.
    int strips;
    double length; // Of the round part, which ends at the pick.
    double turn;   // About the axis, from end to end.
    double kink;   // Between neighbouring strips.
    double launch; // The angle at which the round part leaves the plane.
} Curve;

// The root of a function that is positive at `low` and not at `high`. It is the last value that was tried.
static void solve(double (*function)(Curve *, double), Curve *curve, double low, double high) {
    for (int i = 0; i < 64; i++) {
        const double middle = (low + high) / 2;
        *(function(curve, middle) > 0 ? &low : &high) = middle;
    }
}

// Lays an arc from `length` behind the pick, level there, to the pick's target. Returns how much paper it lacks.
static double lay_level(Curve *curve, double length) {
    const double run = length - curve->pull;
    curve->length = length;
    if (!curve->conical) {
        curve->turn = 2 * maths_atan2(curve->lift, run);
        curve->kink = curve->turn / curve->strips;
        const double chord = vec2_length((Vec2){run, curve->lift});
        return chord * curve->strips * maths_sin(curve->kink / 2) / maths_sin(curve->turn / 2) - length;
    }
    const double level = sqrt(1 - curve->lift * curve->lift);
    const double opening = maths_atan2(1 - level * maths_cos(run), curve->lift);
    curve->turn = 2 * maths_atan2(curve->lift, level * maths_sin(run) * maths_cos(opening));
    const double half = curve->turn / (2 * curve->strips);
    curve->kink = 2 * maths_atan2(maths_cos(opening) * maths_sin(half), maths_cos(half));
    return curve->strips * (PI - 2 * maths_acos(maths_sin(opening) * maths_sin(half))) - length;
}

// Bends the whole length by `turn`. Returns how much further apart its ends are than they should be.
static double lay_whole(Curve *curve, double turn) {
    const Vec2 chord = {curve->length - curve->pull, curve->lift};
    curve->turn = turn;
    curve->kink = turn / curve->strips;
    curve->launch = maths_atan2(chord.y, chord.x) - turn / 2;
    return curve->length * maths_sinc(turn / 2) / maths_sinc(curve->kink / 2) - vec2_length(chord);
}

// `room` is the most that the round part may take.
static bool shape_curve(Curve *curve, double room, Error *error) {
    curve->strips = MOST_STRIPS;
    // The first pass finds how far it turns, and so how many strips the second needs.
    for (int pass = 0; pass < 2; pass++) {
        curve->launch = 0;
        if (curve->conical && (curve->lift >= 1 || lay_level(curve, room) > 0)) {
            return error_input(error, "the paper would tear: no cone about apex lifts the pick so far");
        }
        if (lay_level(curve, room) <= 0) {
            solve(lay_level, curve, 0, room);
        } else if (lay_whole(curve, 0) >= 0) {
            solve(lay_whole, curve, 0, 2 * PI);
        } else {
            return error_input(error,
                               "the paper would tear: the flap is %.4g long, too short to reach a lift of %g there",
                               room, curve->lift);
        }
        if (pass == 0) {
            curve->strips = (int)maths_clamp(ceil(curve->turn / (2 * PI) * MOST_STRIPS), FEWEST_STRIPS, MOST_STRIPS);
        }
    }
    return true;
}

// How far the paper runs behind the pick before it ends, leaves the plane, or is folded back along a ruling.
static double flap_length(const Paper *paper, const Aim *aim) {
    const HalfSpace ahead = {aim->pick, aim->crease.normal};
    bool *const seen = NEW_ARRAY(bool, paper->faces.count);
    size_t *const queue = NEW_ARRAY(size_t, paper->faces.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < paper->faces.count; i++) {
        seen[i] = aim_holds(aim, paper, &paper->faces.items[i]);
        queue[count] = i;
        count += seen[i];
    }
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        const PaperFace *const face = &paper->faces.items[queue[i]];
        for (size_t corner = face->first; corner < face->first + face->count; corner++) {
            const PaperFace *const other = paper_neighbour(paper, corner);
            const double from = half_space_distance(ahead, paper_start(paper, corner)->place);
            const double to = half_space_distance(ahead, paper_end(paper, corner)->place);
            length = MAX(length, -from);
            if (other && other->plane == face->plane && !seen[other - paper->faces.items] &&
                (vec3_dot(other->normal, face->normal) > 0 || fabs(from - to) > paper->tolerance || from >= 0)) {
                seen[other - paper->faces.items] = true;
                queue[count++] = (size_t)(other - paper->faces.items);
            }
        }
    }
    free(seen);
    free(queue);
    return length;
}

// The ruling that lies `behind` the pick.
static HalfSpace ruling(const Aim *aim, bool conical, double behind) {
    if (!conical) {
        return (HalfSpace){vec3_add_scaled(aim->pick, aim->crease.normal, -behind), aim->crease.normal};
    }
    const Vec3 outward = vec3_unit(vec3_sub(aim->pick, aim->apex)), across = vec3_cross(aim->toward, outward);
    const Vec3 ahead = vec3_scale(across, vec3_dot(across, aim->crease.normal) < 0 ? -1 : 1);
    return (HalfSpace){aim->apex, vec3_add_scaled(vec3_scale(ahead, maths_cos(behind)), outward, maths_sin(behind))};
}

static bool find_curve(const Paper *paper, const FoldRequest *request, const Aim *aim, Curve *curve, Error *error) {
    *curve = (Curve){request->conical, 2 * half_space_distance(aim->crease, aim->pick), .lift = request->lift};
    if (!request->conical) {
        return shape_curve(curve, flap_length(paper, aim), error);
    }
    const Vec3 arm = vec3_sub(aim->pick, aim->apex), target = vec3_add_scaled(arm, aim->crease.normal, -curve->pull);
    const double sine = vec3_length(vec3_cross(arm, target));
    if (fabs(vec3_dot(arm, aim->toward)) > paper->tolerance) {
        return error_input(error, "apex is not in the plane of the picked face");
    }
    if (sine <= paper->tolerance * paper_span(paper)) {
        return error_input(error, "nothing moves: pick, to and apex are in line");
    }
    curve->pull = maths_atan2(sine, vec3_dot(arm, target));
    curve->lift /= vec3_length(arm);
    return shape_curve(curve, PI, error);
}

bool plan_curve(FoldStep *step, const FoldRequest *request, const Aim *aim, Error *error) {
    Paper *const paper = &step->start;
    Curve curve;
    if (!find_curve(paper, request, aim, &curve, error)) {
        return false;
    }
    Aim foot = *aim;
    foot.crease = ruling(aim, curve.conical, curve.length);
    if (!reach_choose(paper, request, &foot, error)) {
        return false;
    }
    for (size_t i = 0; i < paper->faces.count; i++) {
        paper->faces.items[i].part *= curve.strips + 1;
    }
    for (int i = 0; i <= curve.strips; i++) {
        const HalfSpace half = ruling(aim, curve.conical, curve.length * (curve.strips - i) / curve.strips);
        const double angle = (i == 0 || i == curve.strips ? curve.kink / 2 : curve.kink) + (i == 0 ? curve.launch : 0);
        step->hinges[step->hinge_count++] = hinge_on(half, aim->toward, angle);
        if (!reach_cut(paper, half, EDGE_SEAM, error)) {
            return false;
        }
    }
    paper_restack(paper);
    return plan_turn(step, aim->plane, error);
}
