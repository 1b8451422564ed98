// The faces of a drawing in the plane, found by walking along its edges and always taking the sharpest left turn.
#include "models/fold/form.h"

// One direction of an edge. Arc number 2e runs along edge e, and 2e + 1 runs back.
typedef struct Arc {
    size_t number, from;
    double angle;
} Arc;

static int compare_arcs(const void *left, const void *right) {
    const Arc *const a = left, *const b = right;
    if (a->from != b->from) {
        return a->from < b->from ? -1 : 1;
    }
    return a->angle != b->angle ? (a->angle > b->angle) - (a->angle < b->angle)
                                : (a->number > b->number) - (a->number < b->number);
}

static size_t arc_start(const Form *form, size_t number) {
    return number % 2 ? form->edges[number / 2].to : form->edges[number / 2].from;
}

// For each arc, the one that follows it round the face on its left.
static size_t *find_successors(Arena *arena, const Form *form) {
    const size_t count = 2 * form->edge_count;
    Arc *const arcs = ARENA_RAW(arena, Arc, count);
    size_t *const successors = ARENA_NEW(arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        const Vec3 along = vec3_sub(form->places[arc_start(form, i ^ 1)], form->places[arc_start(form, i)]);
        arcs[i] = (Arc){i, arc_start(form, i), maths_atan2(along.y, along.x)};
    }
    qsort(arcs, count, sizeof *arcs, compare_arcs);
    for (size_t i = 0, first = 0; i < count; i++) {
        first = arcs[i].from == arcs[first].from ? first : i;
        const size_t anticlockwise = i + 1 < count && arcs[i + 1].from == arcs[i].from ? i + 1 : first;
        successors[arcs[anticlockwise].number ^ 1] = arcs[i].number;
    }
    return successors;
}

bool form_trace_faces(Arena *arena, Form *form, Error *error) {
    const size_t count = 2 * form->edge_count;
    const size_t *const successors = find_successors(arena, form);
    bool *const walked = ARENA_NEW(arena, bool, count), *const used = ARENA_NEW(arena, bool, form->vertex_count);
    size_t *vertices = ARENA_RAW(arena, size_t, count);
    Vec2 *const points = ARENA_RAW(arena, Vec2, count);
    size_t outsides = 0, used_count = 0;
    form->faces = ARENA_RAW(arena, FormFace, count);
    for (size_t first = 0; first < count; first++) {
        FormFace face = {0, vertices};
        for (size_t arc = first; !walked[arc]; arc = successors[arc]) {
            const size_t vertex = arc_start(form, arc);
            used_count += !used[vertex];
            walked[arc] = used[vertex] = true;
            points[face.count] = (Vec2){form->places[vertex].x, form->places[vertex].y};
            face.vertices[face.count++] = vertex;
        }
        vertices += face.count;
        if (polygon_area(points, face.count) <= 0) {
            outsides += face.count > 0;
        } else if (face.count > FORM_MOST_CORNERS) {
            return error_input(error, "a face has %zu corners; the limit is %d", face.count, FORM_MOST_CORNERS);
        } else {
            form->faces[form->face_count++] = face;
        }
    }
    // Euler's formula fails for a drawing whose edges cross.
    if (outsides != 1 || form->face_count == 0 || used_count + form->face_count != form->edge_count + 1) {
        return error_input(error, "it has no faces_vertices, and its edges do not enclose faces: they must form one "
                                  "connected drawing, with a vertex wherever two meet");
    }
    return true;
}
