#include "models/fold/form.h"
#include "objects/origami/fold_file.h"

#include <string.h>

static const double LARGEST_COORDINATE = 1e9;

// A crease that turns less than this is taken to lie between the strips of a curved face.
static const double GENTLEST_CREASE_DEGREES = 4.5;

typedef struct Reader {
    const Json *root;
    const Json *lineage[JSON_DEEPEST]; // The frame, and those that it inherits from.
    size_t depth;
    Arena arena;
    Form form;
} Reader;

static const Json *member(const Reader *reader, const char *key) {
    for (size_t i = 0; i < reader->depth; i++) {
        const Json *const value = json_get(reader->lineage[i], key);
        if (value) {
            return value->type == JSON_NULL ? NULL : value;
        }
    }
    return NULL;
}

static bool is_text(const Json *value, const char *text) {
    return value && value->type == JSON_STRING && strcmp(value->string, text) == 0;
}

static bool check_list(const Json *value, size_t fewest, size_t most, Error *error) {
    if (value->type != JSON_ARRAY) {
        return json_fail(value, error, "expected a list, not %s", json_type_name(value->type));
    }
    return (value->count >= fewest && value->count <= most) ||
           json_fail(value, error, "expected at %s %zu items, not %zu", value->count < fewest ? "least" : "most",
                     value->count < fewest ? fewest : most, value->count);
}

// A list that may be absent, and is then empty.
static bool find_list(const Reader *reader, const char *key, size_t fewest, size_t most, const Json **list,
                      Error *error) {
    static const Json EMPTY = {.type = JSON_ARRAY};
    const Json *const value = member(reader, key);
    *list = value ? value : &EMPTY;
    return !value || check_list(value, fewest, most, error);
}

static bool read_index(const Json *value, size_t count, const char *what, size_t *index, Error *error) {
    if (value->type != JSON_NUMBER || value->number < 0 || value->number >= (double)count ||
        value->number != floor(value->number)) {
        return json_fail(value, error, "expected the number of one of the %zu %s, counting from 0", count, what);
    }
    *index = (size_t)value->number;
    return true;
}

static bool read_point(const Json *value, Vec3 *point, Error *error) {
    double coordinates[3] = {0, 0, 0};
    if (!check_list(value, 2, 3, error)) {
        return false;
    }
    for (size_t i = 0; i < value->count; i++) {
        coordinates[i] = value->children[i]->number;
        if (value->children[i]->type != JSON_NUMBER) {
            return json_fail(value->children[i], error, "expected a number, not %s",
                             json_type_name(value->children[i]->type));
        }
        if (fabs(coordinates[i]) > LARGEST_COORDINATE) {
            return json_fail(value->children[i], error, "expected a number within %g of 0", LARGEST_COORDINATE);
        }
    }
    *point = (Vec3){coordinates[0], coordinates[1], coordinates[2]};
    return true;
}

static bool find_frame(Reader *reader, int wanted, Error *error) {
    const Json *const frames = json_get(reader->root, "file_frames");
    if (frames && !check_list(frames, 0, JSON_MOST_VALUES, error)) {
        return false;
    }
    const long count = 1 + (frames ? (long)frames->count : 0);
    if (wanted >= count || wanted < -count) {
        return json_fail(reader->root, error, "there is no frame %d: the file's frames are 0 to %ld", wanted,
                         count - 1);
    }
    size_t number = (size_t)(wanted < 0 ? count + wanted : wanted);
    // Some files keep only their titles in the key frame.
    number = number == 0 && count > 1 && !json_get(reader->root, "vertices_coords") ? 1 : number;
    for (;;) {
        const Json *const frame = number && frames ? frames->children[number - 1] : reader->root;
        const Json *const inherit = json_get(frame, "frame_inherit"), *const parent = json_get(frame, "frame_parent");
        if (reader->depth == COUNT_OF(reader->lineage)) {
            return json_fail(frame, error, "frames inherit in a loop, or more than %d deep", JSON_DEEPEST);
        }
        reader->lineage[reader->depth++] = frame;
        if (!inherit || inherit->type != JSON_BOOL || !inherit->boolean || !parent) {
            return true;
        }
        if (!read_index(parent, (size_t)count, "frames", &number, error)) {
            return false;
        }
    }
}

static bool read_vertices(Reader *reader, Error *error) {
    Form *const form = &reader->form;
    const Json *places = NULL, *sheet = NULL;
    if (!find_list(reader, "vertices_coords", 3, FORM_MOST_EDGES, &places, error) ||
        !find_list(reader, FOLD_SHEET_KEY, places->count, places->count, &sheet, error)) {
        return false;
    }
    if (places->count == 0) {
        return json_fail(reader->lineage[0], error, "it has no vertices_coords, so there is nothing to show");
    }
    form->vertex_count = places->count;
    form->places = ARENA_RAW(&reader->arena, Vec3, places->count);
    form->sheet = sheet->count ? ARENA_RAW(&reader->arena, Vec2, places->count) : NULL;
    for (size_t i = 0; i < places->count; i++) {
        Vec3 flat = {0, 0, 0};
        if (!read_point(places->children[i], &form->places[i], error) ||
            (form->sheet && !read_point(sheet->children[i], &flat, error))) {
            return false;
        }
        if (form->sheet) {
            form->sheet[i] = (Vec2){flat.x, flat.y};
        }
    }
    return true;
}

static EdgeKind edge_kind(const Json *assignment, const Json *angle) {
    const double degrees = angle && angle->type == JSON_NUMBER ? angle->number : 0;
    if (is_text(assignment, "J") || (degrees != 0 && fabs(degrees) < GENTLEST_CREASE_DEGREES)) {
        return EDGE_SEAM;
    }
    if (is_text(assignment, "M") || is_text(assignment, "m") || degrees < 0) {
        return EDGE_MOUNTAIN;
    }
    return is_text(assignment, "V") || is_text(assignment, "v") || degrees > 0 ? EDGE_VALLEY : EDGE_CREASE;
}

static bool read_edges(Reader *reader, Error *error) {
    Form *const form = &reader->form;
    const Json *edges = NULL, *assignments = NULL, *angles = NULL;
    if (!find_list(reader, "edges_vertices", 0, FORM_MOST_EDGES, &edges, error) ||
        !find_list(reader, "edges_assignment", 0, FORM_MOST_EDGES, &assignments, error) ||
        !find_list(reader, "edges_foldAngle", 0, FORM_MOST_EDGES, &angles, error)) {
        return false;
    }
    form->edge_count = edges->count;
    form->edges = ARENA_NEW(&reader->arena, FormEdge, edges->count);
    for (size_t i = 0; i < edges->count; i++) {
        const Json *const ends = edges->children[i];
        if (!check_list(ends, 2, 2, error) ||
            !read_index(ends->children[0], form->vertex_count, "vertices", &form->edges[i].from, error) ||
            !read_index(ends->children[1], form->vertex_count, "vertices", &form->edges[i].to, error)) {
            return false;
        }
        form->edges[i].kind = edge_kind(i < assignments->count ? assignments->children[i] : NULL,
                                        i < angles->count ? angles->children[i] : NULL);
    }
    return true;
}

static bool read_faces(Reader *reader, Error *error) {
    Form *const form = &reader->form;
    const Json *faces = NULL;
    if (!find_list(reader, "faces_vertices", 0, PAPER_MOST_FACES, &faces, error)) {
        return false;
    }
    form->face_count = faces->count;
    form->faces = ARENA_RAW(&reader->arena, FormFace, faces->count);
    for (size_t i = 0, total = 0; i < faces->count; i++) {
        const Json *const ring = faces->children[i];
        if (!check_list(ring, 3, FORM_MOST_CORNERS, error)) {
            return false;
        }
        total += ring->count;
        if (total > 2 * (size_t)FORM_MOST_EDGES) {
            return json_fail(faces, error, "the faces have more than %d corners in all", 2 * FORM_MOST_EDGES);
        }
        form->faces[i] = (FormFace){ring->count, ARENA_NEW(&reader->arena, size_t, ring->count)};
        for (size_t j = 0; j < ring->count; j++) {
            if (!read_index(ring->children[j], form->vertex_count, "vertices", &form->faces[i].vertices[j], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_orders(Reader *reader, Error *error) {
    Form *const form = &reader->form;
    const Json *orders = NULL;
    if (!find_list(reader, "faceOrders", 0, JSON_MOST_VALUES, &orders, error)) {
        return false;
    }
    form->orders = ARENA_NEW(&reader->arena, FormOrder, orders->count);
    for (size_t i = 0; i < orders->count; i++) {
        const Json *const triple = orders->children[i];
        FormOrder *const order = &form->orders[form->order_count];
        if (!check_list(triple, 3, 3, error) ||
            !read_index(triple->children[0], form->face_count, "faces", &order->face, error) ||
            !read_index(triple->children[1], form->face_count, "faces", &order->other, error)) {
            return false;
        }
        const Json *const side = triple->children[2];
        if (side->type != JSON_NUMBER || (side->number != 0 && fabs(side->number) != 1)) {
            return json_fail(side, error, "expected 1, -1 or 0");
        }
        order->side = (int)side->number;
        form->order_count += order->side != 0;
    }
    return true;
}

static bool build_paper(Reader *reader, double span, Paper *paper, Error *error) {
    const Json *classes = NULL;
    if (!find_list(reader, "frame_classes", 0, JSON_MOST_VALUES, &classes, error)) {
        return false;
    }
    for (size_t i = 0; i < classes->count; i++) {
        const Json *const name = classes->children[i];
        reader->form.stated = is_text(name, "foldedForm")      ? FORM_FOLDED
                              : is_text(name, "creasePattern") ? FORM_PATTERN
                                                               : reader->form.stated;
    }
    const double scaled_to = span > 0 || is_text(member(reader, "frame_unit"), "m") ? span : 1;
    return form_build(&reader->arena, &reader->form, scaled_to, paper, error) || json_blame(reader->lineage[0], error);
}

bool fold_file_read(const Json *root, int frame, double span, Paper *paper, Error *error) {
    if (root->type != JSON_OBJECT) {
        return json_fail(root, error, "a FOLD file holds an object, not %s", json_type_name(root->type));
    }
    Reader reader = {.root = root};
    const bool read = find_frame(&reader, frame, error) && read_vertices(&reader, error) &&
                      read_edges(&reader, error) && read_faces(&reader, error) && read_orders(&reader, error) &&
                      build_paper(&reader, span, paper, error);
    arena_free(&reader.arena);
    return read;
}
