#include "objects/origami/sight.h"

// Bounds the work for one face. Forgetting a cover only leaves more in view.
enum { MOST_COVERS = 96 };

// A pile that is seen more nearly edge on than this sine shows the gaps between its layers.
static const double GRAZING = 0.08;

// A face, or a fold down from one: that hides only what is behind its part above them.
typedef struct Cover {
    Polygon shape;
    Vec2 edge[2]; // A fold's.
    double top, bottom;
} Cover;

// One pile, as it is projected from the eye onto its plane.
typedef struct Projection {
    Arena *arena;
    const Posture *posture;
    const PaperPlane *plane;
    const SeenFace *by_face;
    Vec2 foot;     // Under the eye.
    double height; // Of the eye.
    double tolerance;
    Cover covers[MOST_COVERS]; // The latest, in a ring.
    size_t cover_count;
} Projection;

static Vec3 corner_place(const Posture *posture, size_t corner) {
    return posture->places[posture->paper->corners.items[corner].vertex];
}

// Piles are found from where faces are now, since a step parts and joins the paper's own planes.
static size_t find_pile(const Posture *posture, size_t face, Vec3 eye, PaperPlane *piles, size_t *count) {
    const Vec3 normal = posture->normals[face], place = corner_place(posture, posture->paper->faces.items[face].first);
    for (size_t i = *count; i-- > 0;) {
        if (fabs(vec3_dot(normal, piles[i].up)) > 1 - 1e-12 &&
            fabs(plane_height(&piles[i], place)) < 100 * posture->paper->tolerance) {
            return i;
        }
    }
    const Vec3 up = vec3_scale(normal, vec3_dot(vec3_sub(eye, place), normal) < 0 ? -1 : 1);
    const Vec3 x = vec3_perpendicular(up);
    piles[*count] = (PaperPlane){.origin = place, .x = x, .y = vec3_cross(up, x), .up = up};
    return (*count)++;
}

static int compare_nearness(const void *left, const void *right) {
    const SeenFace *const a = left, *const b = right;
    if (a->pile != b->pile) {
        return a->pile < b->pile ? -1 : 1;
    }
    return a->level != b->level ? (a->level < b->level) - (a->level > b->level)
                                : (a->face > b->face) - (a->face < b->face);
}

static double magnification(const Projection *projection, double level) {
    return projection->height / (projection->height - level);
}

static Polygon magnified(const Projection *projection, const Polygon *polygon, double factor) {
    Vec2 *const points = ARENA_RAW(projection->arena, Vec2, polygon->count);
    for (size_t i = 0; i < polygon->count; i++) {
        points[i] = vec2_lerp(projection->foot, polygon->points[i], factor);
    }
    return polygon_of(points, polygon->count);
}

static void add_cover(Projection *projection, Cover cover) {
    if (polygon_is_wider(&cover.shape, projection->tolerance)) {
        projection->covers[projection->cover_count++ % MOST_COVERS] = cover;
    }
}

static Polygon fold_shape(const Projection *projection, const Cover *fold, double bottom) {
    Vec2 *const points = ARENA_RAW(projection->arena, Vec2, 4);
    for (size_t i = 0; i < 4; i++) {
        points[i] = vec2_lerp(projection->foot, fold->edge[i == 1 || i == 2],
                              magnification(projection, i < 2 ? fold->top : bottom));
    }
    return polygon_of(points, 4);
}

// A fold down to a lower face hides the edges of the layers inside it.
static void cover_folds(Projection *projection, const SeenFace *seen) {
    const Paper *const paper = projection->posture->paper;
    const PaperFace *const face = &paper->faces.items[seen->face];
    for (size_t corner = face->first; corner < face->first + face->count; corner++) {
        const size_t twin = paper->corners.items[corner].twin;
        const SeenFace *const other = twin == PAPER_NONE ? seen : &projection->by_face[paper->corners.items[twin].face];
        if (other->pile == seen->pile && other->level < seen->level) {
            Cover fold = {.edge = {plane_project(projection->plane, corner_place(projection->posture, corner)),
                                   plane_project(projection->plane, corner_place(projection->posture, twin))},
                          .top = seen->level,
                          .bottom = other->level};
            fold.shape = fold_shape(projection, &fold, fold.bottom);
            add_cover(projection, fold);
        }
    }
}

static void hide_covered(Projection *projection, SeenFace *seen) {
    const double factor = magnification(projection, seen->level);
    const Polygon whole = magnified(projection, &seen->outline, factor);
    Pieces pieces = {{whole}, 1};
    for (size_t i = 1; i <= MIN(projection->cover_count, (size_t)MOST_COVERS) && pieces.count; i++) {
        const Cover *const cover = &projection->covers[(projection->cover_count - i) % MOST_COVERS];
        const Polygon shape = seen->level > cover->bottom ? fold_shape(projection, cover, seen->level) : cover->shape;
        if (seen->level < cover->top && polygon_is_wider(&shape, projection->tolerance)) {
            pieces_subtract(projection->arena, &pieces, &shape, projection->tolerance);
        }
    }
    for (size_t i = 0; i < pieces.count; i++) {
        pieces.items[i] = magnified(projection, &pieces.items[i], 1 / factor);
    }
    seen->pieces = arena_copy(projection->arena, pieces.items, pieces.count, sizeof(Polygon));
    seen->piece_count = pieces.count;
    if (pieces.count) {
        cover_folds(projection, seen);
        add_cover(projection, (Cover){whole, .top = seen->level, .bottom = seen->level});
    }
}

static SeenFace *sort_into_piles(Arena *arena, const Posture *posture, Vec3 eye, double thickness, PaperPlane *piles) {
    const Paper *const paper = posture->paper;
    SeenFace *const faces = ARENA_RAW(arena, SeenFace, paper->faces.count);
    size_t pile_count = 0;
    for (size_t i = 0; i < paper->faces.count; i++) {
        const PaperFace *const face = &paper->faces.items[i];
        const size_t pile = find_pile(posture, i, eye, piles, &pile_count);
        Vec2 *const points = ARENA_RAW(arena, Vec2, face->count);
        for (size_t j = 0; j < face->count; j++) {
            points[j] = plane_project(&piles[pile], corner_place(posture, face->first + j));
        }
        const double level = posture->offsets[i] * (vec3_dot(posture->normals[i], piles[pile].up) > 0 ? 1 : -1);
        faces[i] = (SeenFace){i, pile, level * thickness, polygon_of(points, face->count), &faces[i].outline, 1};
    }
    return faces;
}

Sight sight_find(Arena *arena, const Posture *posture, Vec3 eye, double thickness, bool opaque) {
    const size_t total = posture->paper->faces.count;
    PaperPlane *const piles = ARENA_RAW(arena, PaperPlane, total);
    const SeenFace *const by_face = sort_into_piles(arena, posture, eye, thickness, piles);
    SeenFace *const faces = arena_copy(arena, by_face, total, sizeof *faces);
    qsort(faces, total, sizeof *faces, compare_nearness);
    Projection projection = {.arena = arena, .posture = posture, .by_face = by_face, .tolerance = thickness / 1000};
    size_t count = 0;
    bool hides = false;
    for (size_t i = 0; i < total; i++) {
        SeenFace seen = faces[i];
        if (projection.plane != &piles[seen.pile]) {
            projection.plane = &piles[seen.pile];
            projection.foot = plane_project(projection.plane, eye);
            projection.height = plane_height(projection.plane, eye);
            projection.cover_count = 0;
            hides = opaque &&
                    projection.height - MAX(seen.level, 0) > GRAZING * vec3_distance(eye, projection.plane->origin);
        }
        if (hides) {
            hide_covered(&projection, &seen);
        }
        faces[count] = seen;
        count += seen.piece_count > 0;
    }
    return (Sight){posture, piles, faces, count};
}

bool sight_shows_edge(const Sight *sight, const SeenFace *seen, size_t corner, double width) {
    const PaperPlane *const pile = &sight->piles[seen->pile];
    const size_t next = sight->posture->paper->corners.items[corner].next;
    const Line edge = line_through(plane_project(pile, corner_place(sight->posture, corner)),
                                   plane_project(pile, corner_place(sight->posture, next)));
    for (const Polygon *piece = seen->pieces; piece < seen->pieces + seen->piece_count; piece++) {
        for (size_t i = 0; i < piece->count; i++) {
            if (!(fabs(line_distance(edge, piece->points[i])) > width)) {
                return true;
            }
        }
    }
    return false;
}

bool sight_shows_core(Arena *scratch, const SeenFace *seen, double width) {
    for (size_t i = 0; i < seen->piece_count; i++) {
        Polygon inner = seen->pieces[i];
        for (size_t side = 0; side < seen->outline.count && inner.count; side++) {
            const Line line = polygon_side(&seen->outline, side);
            inner = polygon_clip(scratch, &inner, (Line){line.normal, line.offset + width}, 0);
        }
        if (inner.count) {
            return true;
        }
    }
    return false;
}
