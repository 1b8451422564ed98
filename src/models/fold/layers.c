#include "models/fold/layers.h"

// An edge between two faces, the first of which is in the plane.
typedef struct Joint {
    size_t corner;
    Vec2 from, to;
    Line line;
    double rank[2];
    int side[2]; // Of the line: 1 or -1. It is 0 for a face that leaves the plane, whose rank is then infinite.
} Joint;

static Joint joint_at(const Paper *paper, size_t corner) {
    const PaperFace *const face = paper_owner(paper, corner), *const other = paper_neighbour(paper, corner);
    const PaperPlane *const plane = &paper->planes.items[face->plane];
    Joint joint = {.corner = corner,
                   .from = plane_project(plane, paper_start(paper, corner)->place),
                   .to = plane_project(plane, paper_end(paper, corner)->place),
                   .rank = {(double)face->rank, (double)other->rank},
                   .side = {(int)paper_facing(paper, face), -(int)paper_facing(paper, other)}};
    joint.line = line_through(joint.from, joint.to);
    if (other->plane != face->plane) {
        joint.rank[1] = copysign(INFINITY, plane_height(plane, paper_centre(paper, other)));
        joint.side[1] = 0;
    }
    return joint;
}

// Where a face is met on a walk round the line: up one side of the stack, over it, down the other side and under it.
static double bearing(double rank, int side) {
    const double top = 2 * PAPER_MOST_FACES;
    return side > 0 ? rank : side < 0 ? 2 * top - rank : rank > 0 ? top : -1;
}

// Two joints along one line are chords of that walk, and cross when their ends alternate. This one test covers a fold
// in a fold, a flat sheet in a fold, and two flat sheets that change places.
static bool joints_cross(const Joint *a, const Joint *b, double tolerance) {
    if (fabs(line_distance(a->line, b->from)) > tolerance || fabs(line_distance(a->line, b->to)) > tolerance) {
        return false;
    }
    const Vec2 along = {a->line.normal.y, -a->line.normal.x};
    const double start = vec2_dot(vec2_sub(b->from, a->from), along), end = vec2_dot(vec2_sub(b->to, a->from), along);
    if (MAX(start, end) <= tolerance || MIN(start, end) >= vec2_distance(a->from, a->to) - tolerance) {
        return false;
    }
    const int sense = end > start ? 1 : -1;
    const double p = bearing(a->rank[0], a->side[0]), q = bearing(a->rank[1], a->side[1]);
    const double r = bearing(b->rank[0], b->side[0] * sense), s = bearing(b->rank[1], b->side[1] * sense);
    return (r - p) * (r - q) * (s - p) * (s - q) < 0;
}

static bool pierces_a_face(const Paper *paper, const Polygon *outlines, const PaperPlane *plane, const Joint *joint) {
    const double low = MIN(joint->rank[0], joint->rank[1]) + 1, high = MAX(joint->rank[0], joint->rank[1]);
    const size_t first = (size_t)MAX(low, (double)plane->first), end = (size_t)MIN(high, (double)plane->end);
    for (size_t rank = first; rank < end; rank++) {
        if (polygon_meets_segment(&outlines[paper->stack.items[rank]], joint->from, joint->to, paper->tolerance)) {
            return true;
        }
    }
    return false;
}

bool layers_cross(const Paper *paper, const Polygon *outlines, size_t plane, Vec2 *where) {
    const PaperPlane *const stack = &paper->planes.items[plane];
    ARRAY(Joint) joints = {0};
    bool crossed = false;
    for (size_t rank = stack->first; rank < stack->end && !crossed; rank++) {
        const PaperFace *const face = &paper->faces.items[paper->stack.items[rank]];
        for (size_t corner = face->first; corner < face->first + face->count && !crossed; corner++) {
            const PaperFace *const other = paper_neighbour(paper, corner);
            if (!other || (other->plane == plane && other->rank > rank)) {
                continue;
            }
            const Joint joint = joint_at(paper, corner);
            crossed = pierces_a_face(paper, outlines, stack, &joint);
            for (size_t i = 0; i < joints.count && !crossed; i++) {
                crossed = joints_cross(&joint, &joints.items[i], paper->tolerance);
            }
            *where = vec2_lerp(paper_start(paper, corner)->sheet, paper_end(paper, corner)->sheet, 0.5);
            ARRAY_PUSH(joints, joint);
        }
    }
    free(joints.items);
    return crossed;
}

void layers_space(Paper *paper, const Polygon *outlines, size_t rank, int direction) {
    const PaperPlane *const plane = &paper->planes.items[paper->faces.items[paper->stack.items[rank]].plane];
    const size_t count = plane->end - plane->first;
    // In the order of the walk. The highest level so far ends each search early, so that a plain pile takes linear
    // time.
    struct Passed {
        const Polygon *outline;
        double level, highest;
    } *const passed = NEW_ARRAY(struct Passed, count);
    bool begun = false;
    for (size_t i = 0; i < count; i++) {
        const size_t index = paper->stack.items[direction > 0 ? plane->first + i : plane->end - 1 - i];
        PaperFace *const face = &paper->faces.items[index];
        double level = layers_level(paper, face) * direction;
        begun = begun || face->rank == rank;
        for (size_t j = i; begun && j-- > 0 && passed[j].highest + 1 > level;) {
            if (passed[j].level + 1 > level &&
                polygon_overlaps(&outlines[index], passed[j].outline, paper->tolerance)) {
                level = passed[j].level + 1;
            }
        }
        layers_set_level(paper, face, level * direction);
        passed[i] = (struct Passed){&outlines[index], level, i ? MAX(level, passed[i - 1].highest) : level};
    }
    free(passed);
}
