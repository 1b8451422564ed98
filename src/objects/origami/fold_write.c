#include "base/interrupt.h"
#include "objects/origami/fold_file.h"

// A pile has an order for each pair of its faces, so a file grows as the square of the layers.
enum { MOST_ORDERS = 20000000 };

// Writes one member of a frame after another.
typedef struct Writer {
    FILE *stream;
    const Paper *paper;
    size_t items; // In the open list.
} Writer;

static void open_list(Writer *writer, const char *key) {
    fprintf(writer->stream, ",\n  \"%s\": [", key);
    writer->items = 0;
}

static FILE *next_item(Writer *writer) {
    fputs(writer->items++ ? "," : "", writer->stream);
    return writer->stream;
}

static void close_list(Writer *writer) {
    fputc(']', writer->stream);
}

static void write_sheet(Writer *writer, const char *key) {
    open_list(writer, key);
    for (size_t i = 0; i < writer->paper->vertices.count; i++) {
        const Vec2 point = writer->paper->vertices.items[i].sheet;
        fprintf(next_item(writer), "[%s,%s]", json_digits(point.x).text, json_digits(point.y).text);
    }
    close_list(writer);
}

static void write_places(Writer *writer) {
    const Box bounds = paper_bounds(writer->paper);
    const bool flat = fmax(-bounds.low.z, bounds.high.z) <= writer->paper->tolerance;
    fprintf(writer->stream, ",\n  \"frame_attributes\": [\"%s\"]", flat ? "2D" : "3D");
    open_list(writer, "vertices_coords");
    for (size_t i = 0; i < writer->paper->vertices.count; i++) {
        const Vec3 point = writer->paper->vertices.items[i].place;
        fprintf(next_item(writer), "[%s,%s%s%s]", json_digits(point.x).text, json_digits(point.y).text, flat ? "" : ",",
                flat ? "" : json_digits(point.z).text);
    }
    close_list(writer);
}

static char assignment(const Paper *paper, size_t corner) {
    static const char WHEN_FLAT[] = {
        [EDGE_CREASE] = 'F', [EDGE_SEAM] = 'J', [EDGE_MOUNTAIN] = 'M', [EDGE_VALLEY] = 'V'};
    const double angle = paper_fold_angle(paper, corner);
    if (!paper_neighbour(paper, corner)) {
        return 'B';
    }
    return (char)(angle > 0 ? 'V' : angle < 0 ? 'M' : WHEN_FLAT[paper->corners.items[corner].kind]);
}

static void write_edges(Writer *writer) {
    enum { VERTICES, ASSIGNMENT, ANGLE, STEP };
    static const char *const KEYS[] = {"edges_vertices", "edges_assignment", "edges_foldAngle", FOLD_STEP_KEY};
    const Paper *const paper = writer->paper;
    const PaperCorner *const corners = paper->corners.items;
    for (size_t key = 0; key < COUNT_OF(KEYS); key++) {
        open_list(writer, KEYS[key]);
        for (size_t i = 0; i < paper->corners.count; i++) {
            if (corners[i].twin < i) {
                continue;
            }
            FILE *const stream = next_item(writer);
            if (key == VERTICES) {
                fprintf(stream, "[%zu,%zu]", corners[i].vertex, corners[corners[i].next].vertex);
            } else if (key == ASSIGNMENT) {
                fprintf(stream, "\"%c\"", assignment(paper, i));
            } else if (key == ANGLE) {
                fputs(json_digits(maths_nearest(maths_degrees(paper_fold_angle(paper, i)) * 1e10) / 1e10).text, stream);
            } else {
                fprintf(stream, "%zu", corners[i].step);
            }
        }
        close_list(writer);
    }
}

static void write_mesh(Writer *writer) {
    const Paper *const paper = writer->paper;
    write_edges(writer);
    open_list(writer, "faces_vertices");
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        next_item(writer);
        for (size_t j = 0; j < face->count; j++) {
            fprintf(writer->stream, "%c%zu", j ? ',' : '[', paper->corners.items[face->first + j].vertex);
        }
        fputc(']', writer->stream);
    }
    close_list(writer);
}

// Takes one from `room` for each pair, and stops soon after it is used up.
static void write_orders(Writer *writer, long *room) {
    const Paper *const paper = writer->paper;
    const size_t *const stack = paper->stack.items;
    Arena arena = {0};
    const Polygon *const outlines = paper_outlines(&arena, paper);
    open_list(writer, "faceOrders");
    for (size_t lower = 0; lower < paper->stack.count && *room >= 0 && !interrupt_signal(); lower++) {
        const PaperFace *const face = &paper->faces.items[stack[lower]];
        const int side = (int)paper_facing(paper, face);
        for (size_t upper = lower + 1; upper < paper->planes.items[face->plane].end; upper++) {
            if (polygon_overlaps(&outlines[stack[lower]], &outlines[stack[upper]], paper->tolerance)) {
                fprintf(next_item(writer), "[%zu,%zu,%d]", stack[upper], stack[lower], side);
                --*room;
            }
        }
    }
    close_list(writer);
    arena_free(&arena);
}

static void write_state(FILE *stream, const Paper *paper, const Paper *before, long *room) {
    Writer writer = {stream, paper, 0};
    fputs("{\n  \"frame_classes\": [\"foldedForm\"],\n  \"frame_unit\": \"m\"", stream);
    write_places(&writer);
    write_sheet(&writer, FOLD_SHEET_KEY);
    write_mesh(&writer);
    if (before) {
        open_list(&writer, FOLD_PARENT_KEY);
        for (size_t i = 0; i < paper->faces.count; i++) {
            fprintf(next_item(&writer), "%zu", paper_ancestor(paper, i, before->faces.count));
        }
        close_list(&writer);
    }
    write_orders(&writer, room);
    fputs("\n  }", stream);
}

bool fold_file_write(FILE *stream, const Paper *last, const Paper *const *states, size_t count, Error *error) {
    Writer writer = {stream, last, 0};
    fputs("{\n  \"file_spec\": 1.2,\n  \"file_creator\": \"foldreel\",\n  \"file_classes\": [\"diagrams\"],\n"
          "  \"frame_classes\": [\"creasePattern\"],\n  \"frame_attributes\": [\"2D\"],\n  \"frame_unit\": \"m\"",
          stream);
    write_sheet(&writer, "vertices_coords");
    write_mesh(&writer);
    open_list(&writer, "file_frames");
    long room = MOST_ORDERS;
    for (size_t i = 0; i < count && room >= 0; i++) {
        write_state(next_item(&writer), states[i], i ? states[i - 1] : NULL, &room);
    }
    fputs("]\n}\n", stream);
    return interrupt_check(error) &&
           (room >= 0 ||
            error_input(error,
                        "the file would order more than %d pairs of faces, which is the limit; export an earlier step",
                        MOST_ORDERS));
}
