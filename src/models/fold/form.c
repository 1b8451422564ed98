#include "models/fold/form.h"

#include <string.h>

// As fractions of the form's size: how far from flat and rigid it may be, and the finest detail that is believed.
static const double WORST_FIT = 1e-3, FINEST = 1e-6;

// A convex part of one of the form's faces.
typedef struct Piece {
    size_t face;
    FormFace ring;
} Piece;

typedef struct Build {
    Arena *arena;
    Form *form;
    Paper *paper;
    double size, misfit;
    Vec3 *normals;
    size_t *numbers; // Of the form's vertices in the paper, from 1. Unused ones are left out.
    ARRAY(Piece) later;
} Build;

static int compare_edges(const void *left, const void *right) {
    const FormEdge *const a = left, *const b = right;
    const size_t p[2] = {MIN(a->from, a->to), MAX(a->from, a->to)}, q[2] = {MIN(b->from, b->to), MAX(b->from, b->to)};
    const int key = p[0] == q[0];
    return (p[key] > q[key]) - (p[key] < q[key]);
}

static bool is_side(const FormFace *face, size_t from, size_t to) {
    for (size_t i = 0; i < face->count; i++) {
        if (face->vertices[i] == from && face->vertices[(i + 1) % face->count] == to) {
            return true;
        }
    }
    return false;
}

static void add_piece(Build *build, Piece piece) {
    const Form *const form = build->form;
    PaperCorner corners[FORM_MOST_CORNERS];
    for (size_t i = 0; i < piece.ring.count; i++) {
        const FormEdge key = {piece.ring.vertices[i], piece.ring.vertices[(i + 1) % piece.ring.count], EDGE_CREASE};
        const FormEdge *const edge =
            form->edge_count ? bsearch(&key, form->edges, form->edge_count, sizeof key, compare_edges) : NULL;
        if (!build->numbers[key.from]) {
            ARRAY_PUSH(build->paper->vertices,
                       (PaperVertex){.sheet = form->sheet ? form->sheet[key.from] : (Vec2){0, 0},
                                     .place = form->places[key.from]});
            build->numbers[key.from] = build->paper->vertices.count;
        }
        const bool own = is_side(&form->faces[piece.face], key.from, key.to);
        corners[i] = (PaperCorner){.vertex = build->numbers[key.from] - 1,
                                   .kind = !own   ? EDGE_SEAM
                                           : edge ? edge->kind
                                                  : key.kind};
    }
    const PaperFace like = {.parent = piece.face, .normal = build->normals[piece.face]};
    paper_add_face(build->paper, like, corners, piece.ring.count);
}

// How far a point is to the left of the way from a to b, on a face.
static double leftward(const Build *build, size_t face, size_t a, size_t b, size_t point) {
    const Vec3 *const places = build->form->places;
    const Vec3 left = vec3_unit(vec3_cross(build->normals[face], vec3_sub(places[b], places[a])));
    return vec3_dot(left, vec3_sub(places[point], places[a]));
}

static bool is_convex(const Build *build, Piece piece) {
    const size_t *const ring = piece.ring.vertices, count = piece.ring.count;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            if (leftward(build, piece.face, ring[i], ring[(i + 1) % count], ring[j]) < -FINEST * build->size) {
                return false;
            }
        }
    }
    return true;
}

static bool is_ear(const Build *build, Piece piece, const size_t ear[3]) {
    const double margin = FINEST * build->size;
    bool clear = leftward(build, piece.face, ear[2], ear[0], ear[1]) > margin;
    for (size_t i = 0; i < piece.ring.count && clear; i++) {
        const size_t vertex = piece.ring.vertices[i];
        clear = false;
        for (size_t j = 0; j < 3; j++) {
            clear =
                clear || vertex == ear[j] || leftward(build, piece.face, ear[j], ear[(j + 1) % 3], vertex) < -margin;
        }
    }
    return clear;
}

// Takes triangles off a face until the rest is convex, and adds that rest under the face's own number.
static bool add_face(Build *build, size_t index, Error *error) {
    const FormFace *const face = &build->form->faces[index];
    Piece rest = {index, {face->count, arena_copy(build->arena, face->vertices, face->count, sizeof(size_t))}};
    size_t *const ring = rest.ring.vertices;
    for (size_t tip = 0, misses = 0; misses || !is_convex(build, rest); tip++) {
        const size_t count = rest.ring.count;
        if (count <= 3 || misses++ == count) {
            return error_input(error, "face %zu crosses itself", index);
        }
        tip %= count;
        const size_t ear[3] = {ring[(tip + count - 1) % count], ring[tip], ring[(tip + 1) % count]};
        if (is_ear(build, rest, ear)) {
            ARRAY_PUSH(build->later, (Piece){index, {3, arena_copy(build->arena, ear, 3, sizeof *ear)}});
            memmove(ring + tip, ring + tip + 1, (--rest.ring.count - tip) * sizeof *ring);
            misses = 0;
        }
    }
    add_piece(build, rest);
    return true;
}

static bool measure_face(Build *build, size_t index, Error *error) {
    const FormFace *const face = &build->form->faces[index];
    const Vec3 *const places = build->form->places, anchor = places[face->vertices[0]];
    Vec3 area = {0, 0, 0};
    double shortest = INFINITY, longest = 0;
    for (size_t i = 0; i < face->count; i++) {
        const Vec3 from = places[face->vertices[i]], to = places[face->vertices[(i + 1) % face->count]];
        area = vec3_add(area, vec3_cross(vec3_sub(from, anchor), vec3_sub(to, anchor)));
        shortest = fmin(shortest, vec3_distance(from, to));
        longest = fmax(longest, vec3_distance(from, to));
    }
    if (shortest <= 1e-10 * build->size || vec3_length(area) <= 1e-10 * build->size * longest) {
        return error_input(error, "face %zu has no area, or two corners in one place", index);
    }
    build->normals[index] = vec3_unit(area);
    for (size_t i = 0; i < face->count; i++) {
        const double warp = vec3_dot(vec3_sub(places[face->vertices[i]], anchor), build->normals[index]);
        build->misfit = fmax(build->misfit, fabs(warp));
    }
    return build->misfit <= WORST_FIT * build->size || error_input(error, "face %zu is not flat", index);
}

// A crease pattern is its own sheet, and its faces are seen from +Z whichever way they were listed.
static void lay_out_pattern(Build *build) {
    Form *const form = build->form;
    form->order_count = 0;
    form->sheet = ARENA_RAW(build->arena, Vec2, form->vertex_count);
    for (size_t i = 0; i < form->vertex_count; i++) {
        form->sheet[i] = (Vec2){form->places[i].x, form->places[i].y};
    }
    for (size_t i = 0; i < form->face_count; i++) {
        const FormFace face = form->faces[i];
        for (size_t j = 0; build->normals[i].z < 0 && j < face.count / 2; j++) {
            const size_t kept = face.vertices[j];
            face.vertices[j] = face.vertices[face.count - 1 - j];
            face.vertices[face.count - 1 - j] = kept;
        }
        build->normals[i] = (Vec3){0, 0, 1};
    }
}

// Lays a face on the sheet by one edge whose ends are already there.
static void develop_face(Build *build, size_t corner, bool *laid) {
    Paper *const paper = build->paper;
    PaperFace *const face = &paper->faces.items[paper->corners.items[corner].face];
    const PaperVertex from = *paper_start(paper, corner), to = *paper_end(paper, corner);
    const Vec3 left = vec3_unit(vec3_cross(face->normal, vec3_sub(to.place, from.place)));
    const Vec2 run = vec2_sub(to.sheet, from.sheet);
    face->across = vec3_unit(vec3_add_scaled(vec3_scale(vec3_cross(left, face->normal), run.x), left, -run.y));
    face->chosen = true;
    for (size_t i = face->first; i < face->first + face->count; i++) {
        const size_t index = paper->corners.items[i].vertex;
        PaperVertex *const vertex = &paper->vertices.items[index];
        const Vec3 away = vec3_sub(vertex->place, from.place);
        const Vec2 sheet = {from.sheet.x + vec3_dot(away, face->across),
                            from.sheet.y + vec3_dot(away, vec3_cross(face->normal, face->across))};
        vertex->sheet = laid[index] || build->form->sheet ? vertex->sheet : sheet;
        laid[index] = true;
        build->misfit = fmax(build->misfit, vec2_distance(vertex->sheet, sheet));
    }
}

// Unfolds the faces one from another, starting with the longest edge of the border along +X.
static bool develop(Build *build, Error *error) {
    Paper *const paper = build->paper;
    bool *const laid = ARENA_NEW(build->arena, bool, paper->vertices.count);
    size_t *const queue = ARENA_NEW(build->arena, size_t, paper->faces.count);
    size_t count = 1;
    double longest = 0;
    for (size_t i = 0; i < paper->corners.count; i++) {
        const double length = vec3_distance(paper_start(paper, i)->place, paper_end(paper, i)->place);
        if (!paper_neighbour(paper, i) && length > longest) {
            longest = length;
            queue[0] = i;
        }
    }
    if (!build->form->sheet) {
        paper->vertices.items[paper->corners.items[paper->corners.items[queue[0]].next].vertex].sheet.x = longest;
    }
    develop_face(build, queue[0], laid);
    for (size_t i = 0; i < count; i++) {
        const PaperFace *const face = paper_owner(paper, queue[i]);
        for (size_t corner = face->first; corner < face->first + face->count; corner++) {
            if (paper_neighbour(paper, corner) && !paper_neighbour(paper, corner)->chosen) {
                queue[count] = paper->corners.items[corner].twin;
                develop_face(build, queue[count++], laid);
            }
        }
    }
    if (count < paper->faces.count) {
        return error_input(error, "its faces are not one sheet: some share no edge with the rest");
    }
    return (longest > 0 && build->misfit <= WORST_FIT * build->size) ||
           error_input(error, "its faces do not unfold into a flat sheet without stretching or cutting");
}

static bool fit(Build *build, double span, bool pattern, Error *error) {
    Paper *const paper = build->paper;
    Box sheet = box_empty();
    for (size_t i = 0; i < paper->vertices.count; i++) {
        sheet = box_add(sheet, (Vec3){paper->vertices.items[i].sheet.x, paper->vertices.items[i].sheet.y, 0});
    }
    const Vec3 size = box_size(sheet), centre = span > 0 || pattern ? box_centre(paper_bounds(paper)) : (Vec3){0, 0, 0};
    const double scale = span > 0 ? span / MAX(size.x, size.y) : 1;
    paper->size = (Vec2){size.x * scale, size.y * scale};
    paper->tolerance = fmax(FINEST * build->size, 4 * build->misfit) * scale;
    for (size_t i = 0; i < paper->vertices.count; i++) {
        PaperVertex *const vertex = &paper->vertices.items[i];
        vertex->sheet = vec2_scale(vec2_sub(vertex->sheet, (Vec2){sheet.low.x, sheet.low.y}), scale);
        vertex->place = vec3_scale(vec3_sub(vertex->place, centre), scale);
    }
    return MIN(paper->size.x, paper->size.y) > paper->tolerance || error_input(error, "its sheet has no width");
}

static bool add_faces(Build *build, Error *error) {
    Form *const form = build->form;
    if (form->edge_count) {
        qsort(form->edges, form->edge_count, sizeof *form->edges, compare_edges);
    }
    bool added = true;
    for (size_t i = 0; i < form->face_count && added; i++) {
        added = add_face(build, i, error);
    }
    for (size_t i = 0; i < build->later.count && added; i++) {
        add_piece(build, build->later.items[i]);
    }
    free(build->later.items);
    return added && paper_check_size(build->paper, error) &&
           (paper_link(build->paper) ||
            error_input(error, "two faces run along an edge in the same direction: all must be listed the same way "
                               "round the sheet, and no edge may have more than two"));
}

bool form_build(Arena *arena, Form *form, double span, Paper *paper, Error *error) {
    Box bounds = box_empty();
    for (size_t i = 0; i < form->vertex_count; i++) {
        bounds = box_add(bounds, form->places[i]);
    }
    Build build = {.arena = arena, .form = form, .paper = paper, .size = vec3_length(box_size(bounds))};
    const bool drawing = box_size(bounds).z <= FINEST * build.size && form->stated != FORM_FOLDED;
    if (form->face_count == 0 && !drawing) {
        return error_input(error, "a folded state needs faces_vertices");
    }
    if (form->face_count == 0 && !form_trace_faces(arena, form, error)) {
        return false;
    }
    build.normals = ARENA_RAW(arena, Vec3, form->face_count);
    build.numbers = ARENA_NEW(arena, size_t, form->vertex_count);
    bool pattern = drawing;
    for (size_t i = 0; i < form->face_count; i++) {
        if (!measure_face(&build, i, error)) {
            return false;
        }
        pattern = pattern && (form->stated == FORM_PATTERN || build.normals[i].z * build.normals[0].z > 0);
    }
    if (pattern) {
        lay_out_pattern(&build);
    }
    if (!add_faces(&build, error) || !develop(&build, error) || !fit(&build, span, pattern, error) ||
        !form_stack(form, paper, error)) {
        return false;
    }
    for (size_t i = 0; i < paper->corners.count && !pattern; i++) {
        PaperCorner *const corner = &paper->corners.items[i];
        corner->kind = corner->kind == EDGE_SEAM ? EDGE_SEAM : EDGE_CREASE;
    }
    return true;
}
