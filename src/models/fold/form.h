// Paper from a mesh that was made elsewhere: a crease pattern, or a folded state with pairwise layer orders.
#pragma once

#include "models/fold/paper.h"

enum { FORM_MOST_CORNERS = 256, FORM_MOST_EDGES = 4 * PAPER_MOST_FACES };

typedef enum FormClass { FORM_UNSTATED, FORM_PATTERN, FORM_FOLDED } FormClass;

typedef struct FormEdge {
    size_t from, to;
    EdgeKind kind;
} FormEdge;

// From 3 to FORM_MOST_CORNERS vertices, in the order that gives its normal. It need not be convex.
typedef struct FormFace {
    size_t count;
    size_t *vertices;
} FormFace;

typedef struct FormOrder {
    size_t face, other;
    int side; // 1 when `face` is on the side that the normal of `other` points to, or else -1.
} FormOrder;

// Every index is in range. The arrays are in the arena that is passed with it.
typedef struct Form {
    FormClass stated;
    size_t vertex_count, edge_count, face_count, order_count;
    Vec3 *places;
    Vec2 *sheet; // May be NULL: it is then found by unfolding.
    FormEdge *edges;
    FormFace *faces; // May be empty for a crease pattern.
    FormOrder *orders;
} Form;

// Centres it and scales the sheet's longer side to `span`; a `span` of 0 keeps a folded state's size and place.
// It may change the form. `paper` starts zeroed, and the caller frees it whatever the result.
bool form_build(Arena *arena, Form *form, double span, Paper *paper, Error *error);

// Its stages that have files of their own. The first fills a flat form's faces from its edges. The second stacks
// paper whose first faces are the form's; no one stack can hold a cycle of orders, so it cuts faces until none is left.
bool form_trace_faces(Arena *arena, Form *form, Error *error);
bool form_stack(const Form *form, Paper *paper, Error *error);
