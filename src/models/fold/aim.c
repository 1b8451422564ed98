#include "models/fold/aim.h"

enum { MOST_NEAR = 16 };

// Special angles are the multiples of these, in half turns.
static const int DIVISIONS[] = {16, 12};

typedef struct Spot {
    Vec2 sheet;
    Vec3 place;
    bool on_vertex;
} Spot;

// How much a candidate crease owes to the model rather than to the typed digits.
typedef enum Merit { MERIT_NONE, MERIT_ANGLE, MERIT_FIXED, MERIT_PER_VERTEX } Merit;

// The search for the best crease, in the picked plane's coordinates.
typedef struct Search {
    const Paper *paper;
    const PaperPlane *plane;
    Vec2 a, b; // Two points of the crease or, if `mirrored`, a point and its image.
    bool mirrored;
    double radius;
    Vec2 near[MOST_NEAR]; // Vertices close to the typed crease.
    size_t near_count;
    Line landing;        // The edge at one of a and b, when the other is a vertex.
    const Vec2 *dropped; // That vertex, or NULL.
    Line best;
    int merit;
    double miss;
} Search;

// Covers four decimals of a metre, unless the sheet is too small for that to be a small error.
static double snap_radius(const Paper *paper) {
    const double span = paper_span(paper);
    return MAX(MIN(2e-4 * MAX(span, 1), 2e-3 * span), paper->tolerance);
}

// A vertex within reach wins over a nearer edge.
static Vec2 snap_on_sheet(const Paper *paper, Vec2 point) {
    Vec2 vertex = point, edge = point;
    double to_vertex = snap_radius(paper), to_edge = to_vertex;
    for (size_t corner = 0; corner < paper->corners.count; corner++) {
        const Vec2 start = paper_start(paper, corner)->sheet;
        const Vec2 nearest = segment_nearest(start, paper_end(paper, corner)->sheet, point);
        if (vec2_distance(start, point) < to_vertex) {
            vertex = start;
            to_vertex = vec2_distance(start, point);
        }
        if (vec2_distance(nearest, point) < to_edge && paper->corners.items[corner].kind != EDGE_SEAM) {
            edge = nearest;
            to_edge = vec2_distance(nearest, point);
        }
    }
    return to_vertex < snap_radius(paper) ? vertex : edge;
}

static bool find_spot(const Paper *paper, const char *name, Vec2 typed, Spot *spot, Error *error) {
    const Vec2 sheet = snap_on_sheet(paper, typed);
    const PaperFace *const face = paper_face_at(paper, sheet);
    if (paper_depth(paper, face, sheet) < -paper->tolerance) {
        return error_input(error, "%s [%g, %g] is off the sheet, which runs from [0, 0] to [%g, %g]", name, typed.x,
                           typed.y, paper->size.x, paper->size.y);
    }
    const Vec3 place = paper_place(paper, face, sheet);
    *spot = (Spot){sheet, place, false};
    double nearest = snap_radius(paper);
    for (size_t i = 0; i < paper->vertices.count; i++) {
        const double distance = vec3_distance(paper->vertices.items[i].place, place);
        if (distance < nearest) {
            *spot = (Spot){sheet, paper->vertices.items[i].place, true};
            nearest = distance;
        }
    }
    return true;
}

static void consider(Search *search, Line line, Merit merit) {
    const double miss = search->mirrored
                            ? vec2_distance(line_mirror(line, search->a), search->b) / 2
                            : fmax(fabs(line_distance(line, search->a)), fabs(line_distance(line, search->b)));
    // Written so that a line made from two equal points, which is not a number, fails.
    if (!(miss <= search->radius && fabs(line.offset) < INFINITY)) {
        return;
    }
    int hits = 0;
    for (size_t i = 0; i < search->near_count; i++) {
        hits += fabs(line_distance(line, search->near[i])) <= search->paper->tolerance;
    }
    const int total = (int)merit + hits * MERIT_PER_VERTEX;
    if (total > search->merit || (total == search->merit && miss < search->miss - 1e-3 * search->paper->tolerance)) {
        search->best = line;
        search->merit = total;
        search->miss = miss;
    }
}

static void gather_near(Search *search) {
    const Paper *const paper = search->paper;
    for (size_t i = 0; i < paper->vertices.count && search->near_count < MOST_NEAR; i++) {
        const Vec3 place = paper->vertices.items[i].place;
        const Vec2 point = plane_project(search->plane, place);
        bool wanted = fabs(plane_height(search->plane, place)) <= paper->tolerance &&
                      fabs(line_distance(search->best, point)) <= 3 * search->radius;
        for (size_t j = 0; j < search->near_count && wanted; j++) {
            wanted = vec2_distance(search->near[j], point) > paper->tolerance;
        }
        if (wanted) {
            search->near[search->near_count++] = point;
        }
    }
}

static void try_vertices(Search *search) {
    for (size_t i = 0; i < search->near_count; i++) {
        const Vec2 vertex = search->near[i];
        const double to_a = vec2_distance(vertex, search->a), to_b = vec2_distance(vertex, search->b);
        if (search->mirrored) {
            consider(search, line_between(search->a, vec2_lerp(vertex, search->b, to_a / to_b)), MERIT_NONE);
        } else {
            consider(search, line_through(vertex, to_a > to_b ? search->a : search->b), MERIT_NONE);
        }
        for (size_t j = 0; j < i; j++) {
            consider(search, line_through(vertex, search->near[j]), MERIT_FIXED);
        }
    }
}

static void try_normal(Search *search, Vec2 normal) {
    consider(search, line_across(vec2_lerp(search->a, search->b, 0.5), normal), MERIT_ANGLE);
    for (size_t i = 0; i < search->near_count; i++) {
        consider(search, line_across(search->near[i], normal), MERIT_FIXED);
    }
    const double approach = vec2_dot(normal, search->landing.normal);
    if (search->dropped && fabs(approach) > 1e-3 * vec2_length(normal)) {
        const double halfway = line_distance(search->landing, *search->dropped) / (2 * approach);
        consider(search, line_across(vec2_sub(*search->dropped, vec2_scale(normal, halfway)), normal), MERIT_FIXED);
    }
}

static void try_special_angles(Search *search, const PaperFace *face) {
    const Vec2 x = {vec3_dot(face->across, search->plane->x), vec3_dot(face->across, search->plane->y)};
    for (size_t i = 0; i < COUNT_OF(DIVISIONS); i++) {
        for (int multiple = 0; multiple < DIVISIONS[i]; multiple++) {
            const double angle = PI * multiple / DIVISIONS[i], cosine = maths_cos(angle), sine = maths_sin(angle);
            try_normal(search, (Vec2){x.x * cosine - x.y * sine, x.x * sine + x.y * cosine});
        }
    }
}

// The creases that lay the edge from `start` to `end` along another, or its start on another's.
static void try_matches(Search *search, Vec2 start, Vec2 end, const Polygon *other) {
    const Line edge = line_through(start, end);
    for (size_t i = 0; i < other->count; i++) {
        const Line side = polygon_side(other, i);
        consider(search, line_between(start, other->points[i]), MERIT_FIXED);
        for (int sign = -1; sign <= 1; sign += 2) {
            const Vec2 normal = vec2_add(edge.normal, vec2_scale(side.normal, sign));
            const double length = vec2_length(normal);
            if (length > 1e-3) {
                const Line bisector = {vec2_scale(normal, 1 / length), (edge.offset + sign * side.offset) / length};
                consider(search, bisector, MERIT_FIXED);
            }
        }
    }
}

static void try_edges(Search *search, const Polygon *outlines, const Polygon *picked) {
    for (size_t i = 0; i < picked->count; i++) {
        const Vec2 start = picked->points[i], end = picked->points[(i + 1) % picked->count];
        try_normal(search, vec2_sub(end, start));
        for (size_t rank = search->plane->first; rank < search->plane->end; rank++) {
            try_matches(search, start, end, &outlines[search->paper->stack.items[rank]]);
        }
    }
}

static void find_landing(Search *search, const Polygon *outlines, const Vec2 *vertex, Vec2 point) {
    double nearest = search->radius;
    for (size_t rank = search->plane->first; rank < search->plane->end; rank++) {
        const Polygon *const outline = &outlines[search->paper->stack.items[rank]];
        for (size_t i = 0; i < outline->count; i++) {
            const Vec2 on = segment_nearest(outline->points[i], outline->points[(i + 1) % outline->count], point);
            if (vec2_distance(on, point) < nearest) {
                nearest = vec2_distance(on, point);
                search->landing = polygon_side(outline, i);
                search->dropped = vertex;
            }
        }
    }
}

static Line correct_crease(const Paper *paper, const Aim *aim, const Spot *a, const Spot *b, bool mirrored) {
    const PaperPlane *const plane = &paper->planes.items[aim->plane];
    Search search = {.paper = paper,
                     .plane = plane,
                     .a = plane_project(plane, a->place),
                     .b = plane_project(plane, b->place),
                     .mirrored = mirrored};
    search.best = mirrored ? line_between(search.a, search.b) : line_through(search.a, search.b);
    // Between points that are very close, the usual radius would allow any direction.
    search.radius = fmin(snap_radius(paper), vec2_distance(search.a, search.b) / 100);
    if (a->on_vertex && b->on_vertex) {
        return search.best;
    }
    Arena arena = {0};
    const Polygon *const outlines = paper_outlines(&arena, paper);
    gather_near(&search);
    if (mirrored && a->on_vertex != b->on_vertex) {
        find_landing(&search, outlines, a->on_vertex ? &search.a : &search.b, a->on_vertex ? search.b : search.a);
    }
    consider(&search, search.best, MERIT_NONE);
    try_vertices(&search);
    for (size_t i = 0; i < paper->faces.count; i++) {
        if (aim_holds(aim, paper, &paper->faces.items[i])) {
            try_special_angles(&search, &paper->faces.items[i]);
            try_edges(&search, outlines, &outlines[i]);
        }
    }
    arena_free(&arena);
    return search.best;
}

static double correct_angle(double angle) {
    for (size_t i = 0; i < COUNT_OF(DIVISIONS); i++) {
        const double special = maths_nearest(angle / PI * DIVISIONS[i]) / DIVISIONS[i] * PI;
        if (special > 0 && fabs(angle - special) < maths_radians(0.05)) {
            return special;
        }
    }
    return angle;
}

// Of the faces that hold the pick, one whose plane holds both spots, if any does.
static const PaperFace *choose_face(const Paper *paper, Vec2 pick, const Spot spots[2], bool *coplanar) {
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        const PaperPlane *const plane = &paper->planes.items[face->plane];
        *coplanar = fabs(plane_height(plane, spots[0].place)) <= snap_radius(paper) &&
                    fabs(plane_height(plane, spots[1].place)) <= snap_radius(paper) &&
                    paper_depth(paper, face, pick) >= -paper->tolerance;
        if (*coplanar) {
            return face;
        }
    }
    return paper_face_at(paper, pick);
}

// The crease is where the plane midway between the pick and its target meets the picked one.
static bool aim_off_plane(const Paper *paper, const FoldRequest *request, Vec3 target, Aim *aim, Error *error) {
    if (request->by_line || request->action != FOLD_BEND) {
        return error_input(error, "%s is not in the plane of the picked face", request->by_line ? "line" : "to");
    }
    const Vec3 travel = vec3_sub(target, aim->pick);
    const double height = vec3_dot(travel, aim->toward);
    const Vec3 level = vec3_add_scaled(travel, aim->toward, -height);
    const double run = vec3_length(level);
    if (run <= snap_radius(paper)) {
        return error_input(error, "the paper would tear: no crease brings pick to a point straight above it");
    }
    const Vec3 normal = vec3_scale(level, -1 / run);
    aim->crease = (HalfSpace){vec3_add_scaled(aim->pick, normal, -vec3_dot(travel, travel) / (2 * run)), normal};
    aim->toward = vec3_scale(aim->toward, height < 0 ? -1 : 1);
    aim->angle = request->angle > 0 ? aim->angle : 2 * maths_atan2(run, fabs(height));
    return true;
}

static bool find_spots(const Paper *paper, const FoldRequest *request, Spot *pick, Spot spots[2], Error *error) {
    if (!find_spot(paper, "pick", request->pick, pick, error)) {
        return false;
    }
    spots[0] = *pick;
    const bool found = request->by_line ? find_spot(paper, "line point", request->line[0], &spots[0], error) &&
                                              find_spot(paper, "line point", request->line[1], &spots[1], error)
                                        : find_spot(paper, "to", request->to, &spots[1], error);
    if (found && vec3_distance(spots[0].place, spots[1].place) <= snap_radius(paper) / 2) {
        return error_input(error, "nothing moves: %s are at the same place now",
                           request->by_line ? "the two points of line" : "pick and to");
    }
    return found;
}

bool aim_find(const Paper *paper, const FoldRequest *request, Aim *aim, Error *error) {
    Spot pick, spots[2], apex = {0};
    if (!find_spots(paper, request, &pick, spots, error) ||
        (request->conical && !find_spot(paper, "apex", request->apex, &apex, error))) {
        return false;
    }
    bool coplanar = false;
    const PaperFace *const face = choose_face(paper, pick.sheet, spots, &coplanar);
    *aim = (Aim){.sheet = pick.sheet,
                 .pick = pick.place,
                 .apex = apex.place,
                 .toward = vec3_scale(face->normal, face->inverted == request->mountain ? 1 : -1),
                 .plane = face->plane,
                 .angle = request->angle > 0 ? correct_angle(request->angle) : PI};
    if (!coplanar) {
        return aim_off_plane(paper, request, spots[1].place, aim, error);
    }
    const Line line = correct_crease(paper, aim, &spots[0], &spots[1], !request->by_line);
    aim->crease = plane_half_space(&paper->planes.items[aim->plane], line);
    const double distance = half_space_distance(aim->crease, aim->pick);
    aim->crease.normal = vec3_scale(aim->crease.normal, distance < 0 ? -1 : 1);
    return fabs(distance) > snap_radius(paper) / 4 ||
           error_input(error, "nothing moves: pick is on the crease; pick a point on the side that should move");
}

bool aim_holds(const Aim *aim, const Paper *paper, const PaperFace *face) {
    return face->plane == aim->plane && paper_depth(paper, face, aim->sheet) >= -paper->tolerance;
}

bool aim_place(const Paper *paper, Vec2 sheet, Vec3 *place, Error *error) {
    Spot spot = {0};
    const bool found = find_spot(paper, "point", sheet, &spot, error);
    *place = spot.place;
    return found;
}

bool aim_locate(const Paper *paper, Vec3 place, bool any_height, bool behind, Vec2 *sheet) {
    const double radius = snap_radius(paper);
    double best = -INFINITY;
    for (const PaperFace *face = paper->faces.items; face < paper->faces.items + paper->faces.count; face++) {
        const PaperVertex *const anchor = paper_start(paper, face->first);
        Vec3 away = vec3_sub(place, anchor->place);
        away.z -= any_height && fabs(face->normal.z) > 1e-6 ? vec3_dot(away, face->normal) / face->normal.z : 0;
        const Vec2 point = {anchor->sheet.x + vec3_dot(away, face->across),
                            anchor->sheet.y + vec3_dot(away, vec3_cross(face->normal, face->across))};
        const double height =
            (anchor->place.z + away.z + face->offset * face->normal.z * paper->tolerance) * (behind ? -1 : 1);
        if (fabs(vec3_dot(away, face->normal)) <= radius && paper_depth(paper, face, point) >= -radius / 2 &&
            height > best) {
            best = height;
            *sheet = point;
        }
    }
    return best > -INFINITY;
}
