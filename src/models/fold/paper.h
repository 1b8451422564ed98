// A folded sheet of no thickness: flat, convex faces joined edge to edge, and the order of those that share a plane.
// After Miyazaki, Yasuda, Yokoi and Toriwaki, "An origami playing simulator in the virtual space" (1996).
#pragma once

#include "models/fold/polygon.h"

#include <stdint.h>

#define PAPER_NONE SIZE_MAX
enum { PAPER_MOST_FACES = 16384 };

typedef enum EdgeKind {
    EDGE_CREASE,
    EDGE_SEAM,     // No crease: it parts the strips of a round face, or the pieces of one that had to be cut up.
    EDGE_MOUNTAIN, // Marked so on a crease pattern.
    EDGE_VALLEY,
} EdgeKind;

typedef struct PaperVertex {
    Vec2 sheet; // On the unfolded sheet, from its bottom left corner.
    Vec3 place;
    int part, half; // The least part of its faces; their half if they agree, or else 0.
} PaperVertex;

// A face's corner, and its edge from there to the next corner.
typedef struct PaperCorner {
    size_t vertex, face, next;
    size_t twin; // The same edge in the face beyond it, or PAPER_NONE on the sheet's border.
    EdgeKind kind;
    size_t step; // The step that made the edge, from 1; 0 for one that was there at the start.
} PaperCorner;

// A face keeps its number when it is cut, and the other piece is added after all the rest.
typedef struct PaperFace {
    size_t first, count; // Its corners, counter-clockwise on the sheet.
    size_t parent;       // The face that it was cut from.
    Vec3 normal, across; // Where the sheet's +Z and +X point now.
    bool inverted;       // Its back is toward +Z or, if it stands upright, was last.
    double height;       // Orders it along its own normal among the faces of its plane. Change it, then restack.
    size_t plane, rank;  // Found by paper_restack. The rank is its place in Paper.stack.
    double offset;       // Where to draw it, in layers along its own normal.

    // What the step in hand does with it.
    bool chosen; // For paper_cut.
    int part;    // How many of the step's hinges carry it: 0 when it stays.
    int half;    // In a tuck, 1 above the gap and -1 below.
    double rise; // The change in its offset, beyond that which turning about the step's pivot brings.
} PaperFace;

typedef struct PaperPlane {
    Vec3 origin, x, y, up;
    size_t first, end; // Its ranks, rising along `up`.
} PaperPlane;

// Empty when zeroed.
typedef struct Paper {
    Vec2 size;
    double tolerance; // Points that are nearer than this are the same.
    size_t step;      // How many steps have been begun on it.
    ARRAY(PaperVertex) vertices;
    ARRAY(PaperCorner) corners;
    ARRAY(PaperFace) faces;
    ARRAY(PaperPlane) planes;
    ARRAY(size_t) stack; // The faces, plane by plane.
} Paper;

// The side of a plane that its unit normal points to.
typedef struct HalfSpace {
    Vec3 point, normal;
} HalfSpace;

INLINE double half_space_distance(HalfSpace half, Vec3 point) {
    return vec3_dot(vec3_sub(point, half.point), half.normal);
}

INLINE double plane_height(const PaperPlane *plane, Vec3 point) {
    return vec3_dot(vec3_sub(point, plane->origin), plane->up);
}

INLINE Vec2 plane_project(const PaperPlane *plane, Vec3 point) {
    const Vec3 from_origin = vec3_sub(point, plane->origin);
    return (Vec2){vec3_dot(from_origin, plane->x), vec3_dot(from_origin, plane->y)};
}

INLINE Vec3 plane_direction(const PaperPlane *plane, Vec2 direction) {
    return vec3_add_scaled(vec3_scale(plane->x, direction.x), plane->y, direction.y);
}

INLINE Vec3 plane_place(const PaperPlane *plane, Vec2 point) {
    return vec3_add(plane->origin, plane_direction(plane, point));
}

// The half-space that stands on a line of the plane, and the reverse.
HalfSpace plane_half_space(const PaperPlane *plane, Line line);
Line plane_line(const PaperPlane *plane, HalfSpace half);

INLINE const PaperVertex *paper_start(const Paper *paper, size_t corner) {
    return &paper->vertices.items[paper->corners.items[corner].vertex];
}

INLINE const PaperVertex *paper_end(const Paper *paper, size_t corner) {
    return paper_start(paper, paper->corners.items[corner].next);
}

INLINE const PaperFace *paper_owner(const Paper *paper, size_t corner) {
    return &paper->faces.items[paper->corners.items[corner].face];
}

// The face beyond a corner's edge, or NULL.
INLINE const PaperFace *paper_neighbour(const Paper *paper, size_t corner) {
    const size_t twin = paper->corners.items[corner].twin;
    return twin == PAPER_NONE ? NULL : paper_owner(paper, twin);
}

// 1 when the face's normal is its plane's `up`, or else -1.
INLINE double paper_facing(const Paper *paper, const PaperFace *face) {
    return vec3_dot(face->normal, paper->planes.items[face->plane].up) > 0 ? 1 : -1;
}

INLINE double paper_span(const Paper *paper) {
    return MAX(paper->size.x, paper->size.y);
}

// A flat rectangle, centred on the origin and facing +Z.
Paper paper_sheet(Vec2 size);
Paper paper_copy(const Paper *paper);
void paper_free(Paper *paper);

// Adds a face with `like`'s fields and these corners, of which `vertex`, `kind` and `step` are read. Link afterwards.
void paper_add_face(Paper *paper, PaperFace like, const PaperCorner *corners, size_t count);

// Finds the corners' twins. False when two faces run along an edge in the same direction.
bool paper_link(Paper *paper);

// Groups the faces by plane and ranks them by their heights.
void paper_restack(Paper *paper);

// Splits the chosen faces that reach both sides of the boundary, and the edges that it crosses. Both pieces inherit
// every field. Restack afterwards.
void paper_cut(Paper *paper, HalfSpace half, EdgeKind kind);

// Sets the vertices' parts and halves from the faces'.
void paper_mark_vertices(Paper *paper);

// False, with the error filled, when there are more than PAPER_MOST_FACES.
bool paper_check_size(const Paper *paper, Error *error);

// The face that held this one when there were only `face_count`.
size_t paper_ancestor(const Paper *paper, size_t face, size_t face_count);

// The mean of a face's corners.
Vec3 paper_centre(const Paper *paper, const PaperFace *face);
Box paper_bounds(const Paper *paper);

// How far a point of the sheet is inside a face; negative outside.
double paper_depth(const Paper *paper, const PaperFace *face, Vec2 sheet);

// The face that a point of the sheet is deepest in.
const PaperFace *paper_face_at(const Paper *paper, Vec2 sheet);

// Where a point of the sheet is, taking it to lie on this face.
Vec3 paper_place(const Paper *paper, const PaperFace *face, Vec2 sheet);

// The fold at a corner's edge, from -pi to pi: positive for a valley seen from the front, 0 when flat or a border.
double paper_fold_angle(const Paper *paper, size_t corner);

// A face's outline in a plane's coordinates.
Polygon paper_outline(Arena *arena, const Paper *paper, const PaperFace *face, const PaperPlane *plane);

// Every face's outline in its own plane's coordinates.
Polygon *paper_outlines(Arena *arena, const Paper *paper);
