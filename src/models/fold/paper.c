#include "models/fold/paper.h"

#include <string.h>

#define COPY_ARRAY(to, from)                                                                                           \
    ((to).items = memory_resize(NULL, (from).count, sizeof *(from).items), (to).count = (to).capacity = (from).count,  \
     memcpy((to).items, (from).items, (from).count * sizeof *(from).items))

HalfSpace plane_half_space(const PaperPlane *plane, Line line) {
    return (HalfSpace){plane_place(plane, vec2_scale(line.normal, line.offset)), plane_direction(plane, line.normal)};
}

Line plane_line(const PaperPlane *plane, HalfSpace half) {
    const Vec2 normal = {vec3_dot(half.normal, plane->x), vec3_dot(half.normal, plane->y)};
    return line_across(plane_project(plane, half.point), normal);
}

Paper paper_sheet(Vec2 size) {
    Paper paper = {.size = size, .tolerance = 1e-9 * MAX(size.x, size.y)};
    PaperCorner corners[4];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const Vec2 sheet = {i == 1 || i == 2 ? size.x : 0, i >= 2 ? size.y : 0};
        ARRAY_PUSH(paper.vertices,
                   (PaperVertex){.sheet = sheet, .place = {sheet.x - size.x / 2, sheet.y - size.y / 2, 0}});
        corners[i] = (PaperCorner){.vertex = i};
    }
    paper_add_face(&paper, (PaperFace){.normal = {0, 0, 1}, .across = {1, 0, 0}}, corners, COUNT_OF(corners));
    paper_link(&paper);
    paper_restack(&paper);
    return paper;
}

Paper paper_copy(const Paper *paper) {
    Paper copy = *paper;
    COPY_ARRAY(copy.vertices, paper->vertices);
    COPY_ARRAY(copy.corners, paper->corners);
    COPY_ARRAY(copy.faces, paper->faces);
    COPY_ARRAY(copy.planes, paper->planes);
    COPY_ARRAY(copy.stack, paper->stack);
    return copy;
}

void paper_free(Paper *paper) {
    free(paper->vertices.items);
    free(paper->corners.items);
    free(paper->faces.items);
    free(paper->planes.items);
    free(paper->stack.items);
    *paper = (Paper){0};
}

static void set_corners(Paper *paper, size_t face, const PaperCorner *corners, size_t count) {
    const size_t first = paper->corners.count;
    paper->faces.items[face].first = first;
    paper->faces.items[face].count = count;
    for (size_t i = 0; i < count; i++) {
        PaperCorner corner = corners[i];
        corner.face = face;
        corner.next = first + (i + 1) % count;
        ARRAY_PUSH(paper->corners, corner);
    }
}

void paper_add_face(Paper *paper, PaperFace like, const PaperCorner *corners, size_t count) {
    ARRAY_PUSH(paper->faces, like);
    set_corners(paper, paper->faces.count - 1, corners, count);
}

bool paper_link(Paper *paper) {
    // The edges met so far, chained by their lower vertex. Links count from 1.
    size_t *const newest = NEW_ARRAY(size_t, paper->vertices.count);
    size_t *const older = NEW_ARRAY(size_t, paper->corners.count);
    PaperCorner *const corners = paper->corners.items;
    bool consistent = true;
    for (size_t i = 0; i < paper->corners.count; i++) {
        const size_t from = corners[i].vertex, to = corners[corners[i].next].vertex;
        corners[i].twin = PAPER_NONE;
        for (size_t link = newest[MIN(from, to)]; link; link = older[link - 1]) {
            PaperCorner *const other = &corners[link - 1];
            if (other->vertex == to && corners[other->next].vertex == from) {
                other->twin = i;
                corners[i].twin = link - 1;
            }
            consistent = consistent && !(other->vertex == from && corners[other->next].vertex == to);
        }
        older[i] = newest[MIN(from, to)];
        newest[MIN(from, to)] = i + 1;
    }
    free(newest);
    free(older);
    return consistent;
}

static bool lies_in(const Paper *paper, const PaperFace *face, const PaperPlane *plane) {
    const Vec3 tilt = vec3_cross(face->normal, plane->up);
    if (vec3_dot(tilt, tilt) > 1e-4) {
        return false;
    }
    for (size_t corner = face->first; corner < face->first + face->count; corner++) {
        if (fabs(plane_height(plane, paper_start(paper, corner)->place)) > paper->tolerance) {
            return false;
        }
    }
    return true;
}

static size_t find_plane(Paper *paper, const PaperFace *face) {
    for (size_t i = 0; i < paper->planes.count; i++) {
        if (lies_in(paper, face, &paper->planes.items[i])) {
            return i;
        }
    }
    const Vec3 up = vec3_scale(face->normal, face->inverted ? -1 : 1);
    const Vec3 origin = paper_start(paper, face->first)->place;
    ARRAY_PUSH(paper->planes, (PaperPlane){origin, face->across, vec3_cross(up, face->across), up, 0, 0});
    return paper->planes.count - 1;
}

static int compare_stacking(const void *left, const void *right, void *context) {
    const Paper *const paper = context;
    const PaperFace *const a = &paper->faces.items[*(const size_t *)left];
    const PaperFace *const b = &paper->faces.items[*(const size_t *)right];
    if (a->plane != b->plane) {
        return a->plane < b->plane ? -1 : 1;
    }
    const double above = a->height * paper_facing(paper, a) - b->height * paper_facing(paper, b);
    return above != 0 ? (above > 0) - (above < 0) : (a > b) - (a < b);
}

void paper_restack(Paper *paper) {
    paper->planes.count = 0;
    ARRAY_RESIZE(paper->stack, paper->faces.count);
    for (size_t i = 0; i < paper->faces.count; i++) {
        PaperFace *const face = &paper->faces.items[i];
        face->inverted = fabs(face->normal.z) > 1e-6 ? face->normal.z < 0 : face->inverted;
        face->plane = find_plane(paper, face);
        paper->stack.items[i] = i;
    }
    qsort_r(paper->stack.items, paper->stack.count, sizeof(size_t), compare_stacking, paper);
    for (size_t rank = 0; rank < paper->stack.count; rank++) {
        PaperFace *const face = &paper->faces.items[paper->stack.items[rank]];
        PaperPlane *const plane = &paper->planes.items[face->plane];
        face->rank = rank;
        face->height = (double)rank * paper_facing(paper, face);
        plane->first = plane->end ? plane->first : rank;
        plane->end = rank + 1;
    }
}

// The state of one cut. Sides belong to vertices, so that faces which share an edge cannot disagree about it.
typedef struct Cut {
    double *sides;     // Distances from the boundary, exactly 0 on it.
    size_t *crossings; // For each old corner, the new vertex on its edge, or 0.
    bool *splits;
    EdgeKind kind;
} Cut;

static void split_edges(Paper *paper, const PaperFace *face, Cut *cut) {
    for (size_t i = face->first; i < face->first + face->count; i++) {
        const PaperCorner *const corner = &paper->corners.items[i];
        const double from = cut->sides[corner->vertex], to = cut->sides[paper->corners.items[corner->next].vertex];
        if (from * to >= 0 || cut->crossings[i]) {
            continue;
        }
        const PaperVertex a = *paper_start(paper, i), b = *paper_end(paper, i);
        const double fraction = from / (from - to);
        cut->crossings[i] = cut->crossings[corner->twin == PAPER_NONE ? i : corner->twin] = paper->vertices.count;
        ARRAY_PUSH(paper->vertices, (PaperVertex){.sheet = vec2_lerp(a.sheet, b.sheet, fraction),
                                                  .place = vec3_lerp(a.place, b.place, fraction)});
    }
}

static bool straddles(const Paper *paper, const PaperFace *face, const double *sides) {
    bool negative = false, positive = false;
    for (size_t i = face->first; i < face->first + face->count; i++) {
        negative = negative || sides[paper->corners.items[i].vertex] < 0;
        positive = positive || sides[paper->corners.items[i].vertex] > 0;
    }
    return negative && positive;
}

// `ring` holds the face's corners and has room for three times as many.
static void split_face(Paper *paper, size_t face, PaperCorner *ring, size_t count, const Cut *cut) {
    memcpy(ring + count, ring, count * sizeof *ring);
    memcpy(ring + 2 * count, ring, count * sizeof *ring);
    size_t start = 0;
    while (cut->sides[ring[start].vertex] >= 0) {
        start++;
    }
    while (cut->sides[ring[start + 1].vertex] <= 0) {
        start++;
    }
    start %= count;
    size_t end = start + 1;
    while (cut->sides[ring[end].vertex] > 0) {
        end++;
    }
    ring[start + count].kind = cut->kind;
    ring[start + count].step = paper->step;
    set_corners(paper, face, ring + end, start + count - end + 1);
    ring[end].kind = cut->kind;
    ring[end].step = paper->step;
    PaperFace piece = paper->faces.items[face];
    piece.parent = face;
    paper_add_face(paper, piece, ring + start, end - start + 1);
}

static void rebuild_faces(Paper *paper, const Cut *cut, Arena *arena) {
    const PaperCorner *const old = arena_copy(arena, paper->corners.items, paper->corners.count, sizeof *old);
    const size_t face_count = paper->faces.count;
    ARRAY(PaperCorner) ring = {0};
    paper->corners.count = 0;
    for (size_t i = 0; i < face_count; i++) {
        const PaperFace face = paper->faces.items[i];
        size_t count = 0;
        ARRAY_RESERVE(ring, 6 * face.count);
        for (size_t corner = face.first; corner < face.first + face.count; corner++) {
            ring.items[count++] = old[corner];
            if (cut->crossings[corner]) {
                ring.items[count] = old[corner];
                ring.items[count++].vertex = cut->crossings[corner];
            }
        }
        if (cut->splits[i]) {
            split_face(paper, i, ring.items, count, cut);
        } else {
            set_corners(paper, i, ring.items, count);
        }
    }
    free(ring.items);
}

void paper_cut(Paper *paper, HalfSpace half, EdgeKind kind) {
    Arena arena = {0};
    Cut cut = {.sides = ARENA_NEW(&arena, double, paper->vertices.count + paper->corners.count),
               .crossings = ARENA_NEW(&arena, size_t, paper->corners.count),
               .splits = ARENA_NEW(&arena, bool, paper->faces.count),
               .kind = kind};
    for (size_t i = 0; i < paper->vertices.count; i++) {
        const double distance = half_space_distance(half, paper->vertices.items[i].place);
        cut.sides[i] = fabs(distance) > paper->tolerance ? distance : 0;
    }
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        cut.splits[i] = face->chosen && straddles(paper, face, cut.sides);
        if (cut.splits[i]) {
            split_edges(paper, face, &cut);
        }
    }
    rebuild_faces(paper, &cut, &arena);
    paper_link(paper);
    arena_free(&arena);
}

void paper_mark_vertices(Paper *paper) {
    for (size_t i = 0; i < paper->vertices.count; i++) {
        paper->vertices.items[i].part = -1;
    }
    for (size_t i = 0; i < paper->corners.count; i++) {
        PaperVertex *const vertex = &paper->vertices.items[paper->corners.items[i].vertex];
        const PaperFace *const face = paper_owner(paper, i);
        const bool first = vertex->part < 0;
        vertex->half = first || vertex->half == face->half ? face->half : 0;
        vertex->part = first ? face->part : MIN(vertex->part, face->part);
    }
}

bool paper_check_size(const Paper *paper, Error *error) {
    return paper->faces.count <= PAPER_MOST_FACES ||
           error_input(error, "the sheet would have more than %d faces, which is the limit", PAPER_MOST_FACES);
}

size_t paper_ancestor(const Paper *paper, size_t face, size_t face_count) {
    while (face >= face_count) {
        face = paper->faces.items[face].parent;
    }
    return face;
}

Vec3 paper_centre(const Paper *paper, const PaperFace *face) {
    Vec3 sum = {0, 0, 0};
    for (size_t corner = face->first; corner < face->first + face->count; corner++) {
        sum = vec3_add(sum, paper_start(paper, corner)->place);
    }
    return vec3_scale(sum, 1 / (double)face->count);
}

Box paper_bounds(const Paper *paper) {
    Box box = box_empty();
    for (size_t i = 0; i < paper->vertices.count; i++) {
        box = box_add(box, paper->vertices.items[i].place);
    }
    return box;
}

double paper_depth(const Paper *paper, const PaperFace *face, Vec2 sheet) {
    double depth = INFINITY;
    for (size_t corner = face->first; corner < face->first + face->count; corner++) {
        const Line side = line_through(paper_start(paper, corner)->sheet, paper_end(paper, corner)->sheet);
        depth = MIN(depth, line_distance(side, sheet));
    }
    return depth;
}

const PaperFace *paper_face_at(const Paper *paper, Vec2 sheet) {
    const PaperFace *best = paper->faces.items;
    double deepest = -INFINITY;
    for (size_t i = 0; i < paper->faces.count; i++) {
        const double depth = paper_depth(paper, &paper->faces.items[i], sheet);
        best = depth > deepest ? &paper->faces.items[i] : best;
        deepest = MAX(deepest, depth);
    }
    return best;
}

Vec3 paper_place(const Paper *paper, const PaperFace *face, Vec2 sheet) {
    const PaperVertex *const anchor = paper_start(paper, face->first);
    const Vec2 away = vec2_sub(sheet, anchor->sheet);
    const Vec3 along = vec3_add_scaled(anchor->place, face->across, away.x);
    return vec3_add_scaled(along, vec3_cross(face->normal, face->across), away.y);
}

double paper_fold_angle(const Paper *paper, size_t corner) {
    const PaperFace *const face = paper_owner(paper, corner), *const other = paper_neighbour(paper, corner);
    if (!other) {
        return 0;
    }
    const double cosine = vec3_dot(face->normal, other->normal);
    if (other->plane == face->plane) {
        return cosine > 0 ? 0 : PI * paper_facing(paper, face) * (other->rank > face->rank ? 1 : -1);
    }
    const Vec3 along = vec3_unit(vec3_sub(paper_end(paper, corner)->place, paper_start(paper, corner)->place));
    return maths_atan2(vec3_dot(vec3_cross(other->normal, face->normal), along), cosine);
}

Polygon paper_outline(Arena *arena, const Paper *paper, const PaperFace *face, const PaperPlane *plane) {
    Vec2 *const points = ARENA_RAW(arena, Vec2, face->count);
    for (size_t i = 0; i < face->count; i++) {
        points[i] = plane_project(plane, paper_start(paper, face->first + i)->place);
    }
    return polygon_of(points, face->count);
}

Polygon *paper_outlines(Arena *arena, const Paper *paper) {
    Polygon *const outlines = ARENA_RAW(arena, Polygon, paper->faces.count);
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        outlines[i] = paper_outline(arena, paper, face, &paper->planes.items[face->plane]);
    }
    return outlines;
}
