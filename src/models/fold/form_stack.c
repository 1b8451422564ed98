// From pairwise layer orders to one stack in each plane.
#include "base/interrupt.h"
#include "models/fold/form.h"
#include "models/fold/layers.h"

enum { MOST_CUTS = 200 };

// One face lies under another. The links chain a lower face's relations, and count from 1.
typedef struct Relation {
    size_t lower, upper, older;
} Relation;

typedef struct Graph {
    const Paper *paper;
    const Polygon *outlines;
    ARRAY(Relation) relations;
    size_t *newest;
    size_t *waiting; // How many faces under each have not been stacked yet.
} Graph;

static void relate(Graph *graph, size_t face, size_t other, int side) {
    const Paper *const paper = graph->paper;
    const PaperFace *const faces = paper->faces.items;
    if (face != other && faces[face].plane == faces[other].plane &&
        polygon_overlaps(&graph->outlines[face], &graph->outlines[other], paper->tolerance)) {
        const bool above = side * paper_facing(paper, &faces[other]) > 0;
        const size_t lower = above ? other : face, upper = above ? face : other;
        ARRAY_PUSH(graph->relations, (Relation){lower, upper, graph->newest[lower]});
        graph->newest[lower] = graph->relations.count;
        graph->waiting[upper]++;
    }
}

static void relate_all(Arena *arena, const Form *form, Graph *graph) {
    const Paper *const paper = graph->paper;
    ARRAY_RESERVE(graph->relations, form->order_count);
    // Chains each of the form's faces to its other pieces; 0 ends a chain.
    size_t *const next = ARENA_NEW(arena, size_t, paper->faces.count);
    for (size_t i = form->face_count; i < paper->faces.count; i++) {
        const size_t whole = paper_ancestor(paper, i, form->face_count);
        next[i] = next[whole];
        next[whole] = i;
    }
    for (size_t i = 0; i < form->order_count; i++) {
        const FormOrder order = form->orders[i];
        for (size_t a = order.face; a != PAPER_NONE; a = next[a] ? next[a] : PAPER_NONE) {
            for (size_t b = order.other; b != PAPER_NONE; b = next[b] ? next[b] : PAPER_NONE) {
                relate(graph, a, b, order.side);
            }
        }
    }
    for (size_t i = 0; i < paper->corners.count && form->order_count == 0; i++) {
        const PaperCorner *const corner = &paper->corners.items[i];
        if (corner->twin != PAPER_NONE && (corner->kind == EDGE_VALLEY || corner->kind == EDGE_MOUNTAIN)) {
            relate(graph, paper->corners.items[corner->twin].face, corner->face, corner->kind == EDGE_VALLEY ? 1 : -1);
        }
    }
}

// Sets the heights from the bottom up. False when a cycle leaves some faces waiting.
static bool stack_in_order(Arena *arena, Graph *graph, Paper *paper) {
    size_t *const queue = ARENA_RAW(arena, size_t, paper->faces.count);
    size_t count = 0;
    for (size_t i = 0; i < paper->faces.count; i++) {
        if (!graph->waiting[i]) {
            queue[count++] = i;
        }
    }
    for (size_t i = 0; i < count; i++) {
        PaperFace *const face = &paper->faces.items[queue[i]];
        face->height = (double)i * paper_facing(paper, face);
        for (size_t link = graph->newest[queue[i]]; link; link = graph->relations.items[link - 1].older) {
            const size_t upper = graph->relations.items[link - 1].upper;
            if (--graph->waiting[upper] == 0) {
                queue[count++] = upper;
            }
        }
    }
    return count == paper->faces.count;
}

// Cuts a face along a side of one neighbour, if that parts what it shares with that one from what it shares with the
// other.
static bool cut_between(Arena *arena, const Graph *graph, Paper *paper, size_t face, size_t one, size_t other) {
    const Polygon shared = polygon_common(arena, &graph->outlines[face], &graph->outlines[other], paper->tolerance);
    for (size_t i = 0; i < graph->outlines[one].count; i++) {
        const Line side = polygon_side(&graph->outlines[one], i);
        if (polygon_clip(arena, &shared, side, paper->tolerance).count == 0) {
            for (size_t j = 0; j < paper->faces.count; j++) {
                paper->faces.items[j].chosen = j == face;
            }
            paper_cut(paper, plane_half_space(&paper->planes.items[paper->faces.items[face].plane], side), EDGE_SEAM);
            return true;
        }
    }
    return false;
}

static bool cut_a_cycle(Arena *arena, const Graph *graph, Paper *paper) {
    size_t *const under = ARENA_NEW(arena, size_t, paper->faces.count);
    size_t face = 0;
    for (size_t i = 0; i < graph->relations.count; i++) {
        const Relation relation = graph->relations.items[i];
        if (graph->waiting[relation.lower]) {
            face = relation.upper;
            under[face] = relation.lower;
        }
    }
    // A walk of this length down through waiting faces ends on a cycle.
    for (size_t i = 0; i < paper->faces.count; i++) {
        face = under[face];
    }
    size_t top = face;
    do {
        const size_t middle = under[top], bottom = under[middle];
        if (cut_between(arena, graph, paper, middle, top, bottom) ||
            cut_between(arena, graph, paper, middle, bottom, top)) {
            return true;
        }
        top = middle;
    } while (top != face);
    return false;
}

static bool untangle(const Form *form, Paper *paper, Error *error) {
    bool stacked = false, cut = true;
    for (int cuts = 0; cuts <= MOST_CUTS && !stacked && cut && !interrupt_signal(); cuts++) {
        Arena arena = {0};
        Graph graph = {.paper = paper,
                       .outlines = paper_outlines(&arena, paper),
                       .newest = ARENA_NEW(&arena, size_t, paper->faces.count),
                       .waiting = ARENA_NEW(&arena, size_t, paper->faces.count)};
        relate_all(&arena, form, &graph);
        stacked = stack_in_order(&arena, &graph, paper);
        cut = stacked || cut_a_cycle(&arena, &graph, paper);
        paper_restack(paper);
        free(graph.relations.items);
        arena_free(&arena);
    }
    if (!cut) {
        return error_input(error, "its layer orders contradict each other: some face is both over and under another");
    }
    return interrupt_check(error) && paper_check_size(paper, error) &&
           (stacked || error_input(error, "its faceOrders have more than %d cycles, which is the limit", MOST_CUTS));
}

bool form_stack(const Form *form, Paper *paper, Error *error) {
    paper_restack(paper);
    if (!untangle(form, paper, error)) {
        return false;
    }
    Arena arena = {0};
    const Polygon *const outlines = paper_outlines(&arena, paper);
    Vec2 where = {0, 0};
    bool crossed = false;
    for (size_t i = 0; i < paper->planes.count && !crossed; i++) {
        crossed = layers_cross(paper, outlines, i, &where);
        layers_space(paper, outlines, paper->planes.items[i].first, 1);
    }
    arena_free(&arena);
    return !crossed || error_input(error, "its faceOrders are %s: paper passes through paper near [%.4g, %.4g]",
                                   form->order_count ? "incomplete or wrong" : "missing", where.x, where.y);
}
