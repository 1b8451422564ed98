#include "models/fold/halves.h"

typedef struct Halves {
    Paper *paper;
    const PaperPlane *plane;
    const Polygon *outlines;
    bool *settled;
    size_t *queue, count, followed;
} Halves;

static void settle(Halves *halves, size_t face, int half) {
    if (!halves->settled[face]) {
        halves->settled[face] = true;
        halves->paper->faces.items[face].half = half;
        halves->queue[halves->count++] = face;
    }
}

// What lies on an upper face is upper too, and likewise below.
static void follow_overlaps(Halves *halves) {
    const Paper *const paper = halves->paper;
    while (halves->followed < halves->count) {
        const size_t index = halves->queue[halves->followed++];
        const PaperFace *const face = &paper->faces.items[index];
        const size_t end = face->half > 0 ? halves->plane->end : face->rank;
        for (size_t rank = face->half > 0 ? face->rank : halves->plane->first; rank < end; rank++) {
            const size_t other = paper->stack.items[rank];
            if (!halves->settled[other] &&
                polygon_overlaps(&halves->outlines[index], &halves->outlines[other], paper->tolerance)) {
                settle(halves, other, face->half);
            }
        }
    }
}

static void settle_round_flap(Halves *halves, size_t index, const Polygon *landed) {
    const Paper *const paper = halves->paper;
    const PaperFace *const face = &paper->faces.items[index];
    settle(halves, index, face->half);
    for (size_t corner = face->first; corner < face->first + face->count; corner++) {
        const PaperFace *const other = paper_neighbour(paper, corner);
        if (other && other->half) {
            settle(halves, (size_t)(other - paper->faces.items), other->half);
        }
    }
    for (size_t rank = halves->plane->first; rank < halves->plane->end; rank++) {
        const size_t other = paper->stack.items[rank];
        if (!halves->settled[other] && polygon_overlaps(landed, &halves->outlines[other], paper->tolerance)) {
            settle(halves, other, paper->faces.items[other].half);
        }
    }
}

// The edge nearest to the mouth that leads from a settled face to one that is not, or PAPER_NONE.
static size_t nearest_frontier(const Halves *halves, const double *distances) {
    const Paper *const paper = halves->paper;
    size_t nearest = PAPER_NONE;
    for (size_t i = 0; i < paper->corners.count; i++) {
        const PaperCorner *const corner = &paper->corners.items[i];
        if (halves->settled[corner->face] && corner->twin != PAPER_NONE && paper_neighbour(paper, i)->half &&
            !halves->settled[paper->corners.items[corner->twin].face] &&
            (nearest == PAPER_NONE || distances[i] < distances[nearest])) {
            nearest = i;
        }
    }
    return nearest;
}

void halves_loosen(Paper *paper, const Aim *aim, bool outside, Vec3 mouth) {
    Arena arena = {0};
    const PaperPlane *const plane = &paper->planes.items[aim->plane];
    Halves halves = {.paper = paper,
                     .plane = plane,
                     .outlines = paper_outlines(&arena, paper),
                     .settled = ARENA_NEW(&arena, bool, paper->faces.count),
                     .queue = ARENA_RAW(&arena, size_t, paper->faces.count)};
    const Line crease = plane_line(plane, aim->crease);
    for (size_t i = 0; i < paper->faces.count; i++) {
        if (paper->faces.items[i].part) {
            const size_t count = outside ? 0 : halves.outlines[i].count;
            Vec2 *const points = ARENA_RAW(&arena, Vec2, count);
            for (size_t j = 0; j < count; j++) {
                points[j] = line_mirror(crease, halves.outlines[i].points[j]);
            }
            const Polygon landed = polygon_of(points, count);
            settle_round_flap(&halves, i, &landed);
        }
    }
    double *const distances = ARENA_RAW(&arena, double, paper->corners.count);
    const Vec2 point = plane_project(plane, mouth);
    for (size_t i = 0; i < paper->corners.count; i++) {
        const Vec2 from = plane_project(plane, paper_start(paper, i)->place);
        distances[i] =
            vec2_distance(point, segment_nearest(from, plane_project(plane, paper_end(paper, i)->place), point));
    }
    follow_overlaps(&halves);
    for (size_t edge = 0; (edge = nearest_frontier(&halves, distances)) != PAPER_NONE; follow_overlaps(&halves)) {
        settle(&halves, paper->corners.items[paper->corners.items[edge].twin].face, paper_owner(paper, edge)->half);
    }
    // What is left is joined on only through other planes.
    for (size_t rank = plane->first; rank < plane->end; rank++) {
        settle(&halves, paper->stack.items[rank], paper->faces.items[paper->stack.items[rank]].half);
        follow_overlaps(&halves);
    }
    paper_mark_vertices(paper);
    arena_free(&arena);
}
