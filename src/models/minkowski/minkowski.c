// On the sphere of normals a face is a point, an edge an arc and a point a patch, and two features can pair only where
// theirs meet. So only those that share a cell of a cube map are tested.
#include "models/minkowski/minkowski.h"

#include "base/interrupt.h"
#include "base/threads.h"
#include "models/minkowski/cube_map.h"

// The search for one kind of face.
typedef struct Search {
    const Summand *first, *second;
    MinkowskiKind kind;
    int side;
    size_t limit;
    Minkowski found;
    ARRAY(Vec3) walls;
    CellRuns runs;
    Arena arena;
} Search;

static double sides_of(const Summand *summand) {
    return (double)summand->polyhedron->face_count * (summand->polyhedron->closed ? 1 : 2);
}

// Arcs of lengths a and b, placed at random on a sphere, cross a b / (2 pi^2) times on average.
double minkowski_predict(const Summand *first, const Summand *second) {
    return sides_of(first) * second->summits + sides_of(second) * first->summits +
           first->turning * second->turning / (PI * PI);
}

// About a cell for each face, unless the arcs and patches would then cover more cells than the job has faces.
static int choose_side(const Summand *first, const Summand *second) {
    const double faces = sides_of(first) + sides_of(second), budget = 4 * (faces + minkowski_predict(first, second));
    const double for_arcs = budget / (first->turning + second->turning + 1);
    const double for_patches = sqrt(budget / (first->summits + second->summits + 1));
    return (int)maths_clamp(MIN(sqrt(faces) / 2, MIN(for_arcs, for_patches)), 1, 1024);
}

static bool may_go_on(const Search *search) {
    return search->found.triangle_count <= search->limit && !interrupt_signal();
}

static void add_face(Search *search, uint32_t first, uint32_t second, bool reversed) {
    ARRAY_PUSH(search->found.faces, (MinkowskiFace){first, second, (uint8_t)search->kind, reversed});
    search->found.triangle_count += search->kind == MINKOWSKI_EDGES ? 2 : 1;
}

static void add_wall(Search *search, const Polyhedron *polyhedron, uint32_t from, uint32_t to) {
    ARRAY_PUSH(search->walls, lattice_direction(polyhedron_step(polyhedron, from, to)));
}

static void cover_patch(Search *search, const Polyhedron *polyhedron, uint32_t point) {
    const uint32_t *const corners = groups_items(polyhedron->around, point);
    search->walls.count = 0;
    for (uint32_t i = 0; i < groups_size(polyhedron->around, point); i++) {
        add_wall(search, polyhedron, corners[i], corner_next(corners[i]));
        if (!polyhedron->closed) {
            add_wall(search, polyhedron, corners[i], corner_previous(corners[i]));
        }
    }
    cube_map_cover(search->side, search->walls.items, search->walls.count, &search->runs);
}

static void cover_arc(Search *search, const Polyhedron *polyhedron, uint32_t edge) {
    const uint32_t *const sides = groups_items(polyhedron->sides, edge);
    search->walls.count = 0;
    for (uint32_t i = 0; i < groups_size(polyhedron->sides, edge); i++) {
        add_wall(search, polyhedron, sides[i], corner_previous(sides[i]));
    }
    add_wall(search, polyhedron, sides[0], corner_next(sides[0]));
    add_wall(search, polyhedron, corner_next(sides[0]), sides[0]);
    cube_map_cover(search->side, search->walls.items, search->walls.count, &search->runs);
}

// Item i is face i, or the reverse of face i - face_count.
static Groups bin_faces(Search *search, const Summand *owner) {
    const size_t face_count = owner->polyhedron->face_count, count = (size_t)sides_of(owner);
    uint32_t *const cells = ARENA_RAW(&search->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        const Vec3 normal = summand_normal(owner, i % face_count);
        cells[i] = cube_map_cell(search->side, vec3_scale(normal, i < face_count ? 1 : -1));
    }
    return groups_create(&search->arena, cells, count, cube_map_size(search->side));
}

static void pair_faces(Search *search) {
    const bool is_first = search->kind == MINKOWSKI_FIRST;
    const Summand *const owner = is_first ? search->first : search->second;
    const Summand *const other = is_first ? search->second : search->first;
    const uint32_t face_count = (uint32_t)owner->polyhedron->face_count;
    const Groups bins = bin_faces(search, owner);
    for (uint32_t point = 0; point < other->polyhedron->point_count && may_go_on(search); point++) {
        if (!other->peaks[point]) {
            continue;
        }
        cover_patch(search, other->polyhedron, point);
        for (const CellRun *run = search->runs.items; run < search->runs.items + search->runs.count; run++) {
            for (uint32_t i = bins.starts[run->first]; i < bins.starts[run->end]; i++) {
                const bool reversed = bins.items[i] >= face_count;
                const uint32_t face = bins.items[i] - (reversed ? face_count : 0);
                search->found.tests++;
                if (summand_face_meets(owner, is_first ? SUMMAND_FIRST : SUMMAND_SECOND, face, reversed, other,
                                       point)) {
                    add_face(search, is_first ? face : point, is_first ? point : face, reversed);
                }
            }
        }
    }
}

// The items are edges, each in every cell that its arc touches.
static Groups bin_ridges(Search *search, const Summand *owner) {
    ARRAY(uint32_t) cells = {0}, edges = {0};
    for (uint32_t edge = 0; edge < owner->polyhedron->edge_count; edge++) {
        if (!owner->ridges[edge]) {
            continue;
        }
        cover_arc(search, owner->polyhedron, edge);
        for (const CellRun *run = search->runs.items; run < search->runs.items + search->runs.count; run++) {
            for (uint32_t cell = run->first; cell < run->end; cell++) {
                ARRAY_PUSH(cells, cell);
                ARRAY_PUSH(edges, edge);
            }
        }
    }
    const Groups bins = groups_create(&search->arena, cells.items, cells.count, cube_map_size(search->side));
    for (size_t i = 0; i < edges.count; i++) {
        bins.items[i] = edges.items[bins.items[i]];
    }
    free(cells.items);
    free(edges.items);
    return bins;
}

static void pair_edges(Search *search) {
    const Groups bins = bin_ridges(search, search->second);
    // For each edge of the second summand, 1 more than the last edge that it was tried with.
    uint32_t *const tried = ARENA_NEW(&search->arena, uint32_t, search->second->polyhedron->edge_count);
    for (uint32_t edge = 0; edge < search->first->polyhedron->edge_count && may_go_on(search); edge++) {
        if (!search->first->ridges[edge]) {
            continue;
        }
        cover_arc(search, search->first->polyhedron, edge);
        for (const CellRun *run = search->runs.items; run < search->runs.items + search->runs.count; run++) {
            for (uint32_t i = bins.starts[run->first]; i < bins.starts[run->end]; i++) {
                const uint32_t other = bins.items[i];
                if (tried[other] > edge) {
                    continue;
                }
                tried[other] = edge + 1;
                search->found.tests++;
                const int sign = summand_edges_meet(search->first, edge, search->second, other);
                if (sign != 0) {
                    add_face(search, edge, other, sign < 0);
                }
            }
        }
    }
}

static void run_search(void *searches, size_t index) {
    Search search = ((Search *)searches)[index];
    (search.kind == MINKOWSKI_EDGES ? pair_edges : pair_faces)(&search);
    ((Search *)searches)[index].found = search.found;
    free(search.walls.items);
    free(search.runs.items);
    arena_free(&search.arena);
}

bool minkowski_pair(const Summand *first, const Summand *second, size_t limit, Minkowski *sum, Error *error) {
    Search searches[MINKOWSKI_KINDS];
    for (MinkowskiKind kind = 0; kind < MINKOWSKI_KINDS; kind++) {
        searches[kind] = (Search){first, second, kind, choose_side(first, second), .limit = limit};
    }
    threads_for_each(MINKOWSKI_KINDS, run_search, searches);
    for (MinkowskiKind kind = 0; kind < MINKOWSKI_KINDS; kind++) {
        Minkowski *const found = &searches[kind].found;
        for (size_t i = 0; i < found->faces.count; i++) {
            ARRAY_PUSH(sum->faces, found->faces.items[i]);
        }
        sum->triangle_count += found->triangle_count;
        sum->tests += found->tests;
        minkowski_free(found);
    }
    return interrupt_check(error) &&
           (sum->triangle_count <= limit || error_input(error, "the morph has more than %zu triangles", limit));
}

void minkowski_free(Minkowski *sum) {
    free(sum->faces.items);
    *sum = (Minkowski){0};
}

int minkowski_corners(const Polyhedron *first, const Polyhedron *second, MinkowskiFace face, PointPair corners[4]) {
    if (face.kind == MINKOWSKI_EDGES) {
        const PolyhedronEdge a = first->edges[face.first], b = second->edges[face.second];
        corners[0] = (PointPair){a.from, b.from};
        corners[face.reversed ? 3 : 1] = (PointPair){a.to, b.from};
        corners[2] = (PointPair){a.to, b.to};
        corners[face.reversed ? 1 : 3] = (PointPair){a.from, b.to};
        return 4;
    }
    for (uint32_t i = 0; i < 3; i++) {
        corners[face.reversed ? 2 - i : i] = face.kind == MINKOWSKI_FIRST
                                                 ? (PointPair){first->corners[3 * face.first + i], face.second}
                                                 : (PointPair){face.first, second->corners[3 * face.second + i]};
    }
    return 3;
}
