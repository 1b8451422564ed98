#include "models/minkowski/polyhedron.h"

#include "base/numbering.h"

static const double WELD_TOLERANCE = 1e-6;
static const double CELL_TOLERANCES = 64; // A cell's side. Most points are then far from its walls.

typedef struct Welder {
    Vec3 origin;
    double tolerance, lattice_scale;
    Numbering cells;
    ARRAY(uint32_t) newest; // The last point in each cell.
    ARRAY(uint32_t) older;  // For each point, the one before it in its cell.
    ARRAY(Vec3) points;
} Welder;

static Lattice cell_of(const Welder *welder, Vec3 position, double shift) {
    const Vec3 at = vec3_scale(vec3_sub(position, welder->origin), 1 / (CELL_TOLERANCES * welder->tolerance));
    const double offset = 1.37 + shift / CELL_TOLERANCES;
    return (Lattice){(int64_t)(at.x + offset), (int64_t)(at.y + offset), (int64_t)(at.z + offset)};
}

static NumberKey cell_key(Lattice cell) {
    return (NumberKey){(uint64_t)cell.x, (uint64_t)cell.y << 32 | (uint64_t)cell.z};
}

static uint32_t find_in_cell(const Welder *welder, Lattice cell, Vec3 position) {
    const uint32_t number = numbering_find(&welder->cells, cell_key(cell));
    uint32_t point = number < welder->newest.count ? welder->newest.items[number] : NUMBER_NONE;
    while (point != NUMBER_NONE && vec3_distance(welder->points.items[point], position) > welder->tolerance) {
        point = welder->older.items[point];
    }
    return point;
}

static uint32_t weld(Welder *welder, Vec3 position) {
    const Lattice low = cell_of(welder, position, -1), high = cell_of(welder, position, 1);
    for (int64_t x = low.x; x <= high.x; x++) {
        for (int64_t y = low.y; y <= high.y; y++) {
            for (int64_t z = low.z; z <= high.z; z++) {
                const uint32_t found = find_in_cell(welder, (Lattice){x, y, z}, position);
                if (found != NUMBER_NONE) {
                    return found;
                }
            }
        }
    }
    const uint32_t cell = numbering_add(&welder->cells, cell_key(cell_of(welder, position, 0)));
    if (cell >= welder->newest.count) {
        ARRAY_PUSH(welder->newest, NUMBER_NONE);
    }
    ARRAY_PUSH(welder->older, welder->newest.items[cell]);
    welder->newest.items[cell] = (uint32_t)welder->points.count;
    ARRAY_PUSH(welder->points, position);
    return welder->newest.items[cell];
}

// The scale is a power of two, so coordinates that tie exactly still tie.
static Lattice snap(const Welder *welder, uint32_t point) {
    const Vec3 at = vec3_scale(vec3_sub(welder->points.items[point], welder->origin), welder->lattice_scale);
    return (Lattice){(int64_t)maths_nearest(at.x), (int64_t)maths_nearest(at.y), (int64_t)maths_nearest(at.z)};
}

static Welder welder_for(const Vec3 *positions, const uint32_t *indices, size_t count) {
    Box box = box_empty();
    for (size_t i = 0; i < count; i++) {
        box = box_add(box, positions[indices[i]]);
    }
    const Vec3 size = box_size(box);
    const double longest = MAX(MAX(size.x, size.y), MAX(size.z, 1e-200));
    int exponent = 0;
    (void)frexp(longest, &exponent);
    return (Welder){.origin = box.low, .tolerance = WELD_TOLERANCE * longest, .lattice_scale = ldexp(1, 40 - exponent)};
}

static bool has_area(const Welder *welder, const uint32_t points[3]) {
    const Lattice first = snap(welder, points[0]);
    const LatticeNormal normal =
        lattice_cross(lattice_sub(snap(welder, points[1]), first), lattice_sub(snap(welder, points[2]), first));
    return normal.x != 0 || normal.y != 0 || normal.z != 0;
}

static bool is_new_face(Numbering *faces, const uint32_t points[3]) {
    const uint64_t least = MIN(MIN(points[0], points[1]), points[2]), most = MAX(MAX(points[0], points[1]), points[2]);
    const size_t count = faces->keys.count;
    return numbering_add(faces, (NumberKey){least << 32 | most, points[0] ^ points[1] ^ points[2]}) == count;
}

// Numbers the points that the faces use, and leaves out the rest.
static void keep_points(Arena *arena, const Welder *welder, uint32_t *corners, Polyhedron *polyhedron) {
    uint32_t *const successors = NEW_ARRAY(uint32_t, welder->points.count); // Each one's new number, plus 1.
    Lattice *const lattice = ARENA_RAW(arena, Lattice, welder->points.count);
    polyhedron->points = ARENA_RAW(arena, Vec3, welder->points.count);
    polyhedron->lattice = lattice;
    for (size_t corner = 0; corner < 3 * polyhedron->face_count; corner++) {
        const uint32_t point = corners[corner];
        if (successors[point] == 0) {
            polyhedron->points[polyhedron->point_count] = welder->points.items[point];
            lattice[polyhedron->point_count] = snap(welder, point);
            successors[point] = (uint32_t)++polyhedron->point_count;
        }
        corners[corner] = successors[point] - 1;
    }
    free(successors);
}

static void find_edges(Arena *arena, Polyhedron *polyhedron) {
    const size_t corner_count = 3 * polyhedron->face_count;
    uint32_t *const edge_of = NEW_ARRAY(uint32_t, corner_count);
    Numbering numbering = {0};
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        const uint32_t from = polyhedron->corners[corner], to = polyhedron->corners[corner_next(corner)];
        edge_of[corner] = numbering_add(&numbering, (NumberKey){MIN(from, to), MAX(from, to)});
    }
    PolyhedronEdge *const edges = ARENA_RAW(arena, PolyhedronEdge, numbering.keys.count);
    for (size_t i = 0; i < numbering.keys.count; i++) {
        edges[i] = (PolyhedronEdge){(uint32_t)numbering.keys.items[i].high, (uint32_t)numbering.keys.items[i].low};
    }
    polyhedron->edges = edges;
    polyhedron->edge_count = numbering.keys.count;
    polyhedron->sides = groups_create(arena, edge_of, corner_count, polyhedron->edge_count);
    numbering_free(&numbering);
    free(edge_of);
}

// A search through faces that share an edge with no third face.
typedef struct Winder {
    const Polyhedron *polyhedron;
    uint32_t *opposites; // For each corner, the other one along its side's edge, or NUMBER_NONE.
    uint32_t *queue;
    int8_t *signs; // -1 for a face to turn over, and 0 for one not yet reached.
} Winder;

static void wind_part(const Winder *winder, uint32_t seed) {
    const Polyhedron *const polyhedron = winder->polyhedron;
    const Vec3 origin = polyhedron->points[polyhedron->corners[3 * seed]];
    size_t count = 0;
    double volume = 0, agreement = 0;
    bool closed = true;
    winder->queue[count++] = seed;
    winder->signs[seed] = 1;
    for (size_t done = 0; done < count; done++) {
        const uint32_t face = winder->queue[done];
        const Vec3 offset = vec3_sub(polyhedron->points[polyhedron->corners[3 * face]], origin);
        volume += winder->signs[face] * vec3_dot(offset, polyhedron_face_normal(polyhedron, face));
        agreement += winder->signs[face];
        for (uint32_t corner = 3 * face; corner < 3 * face + 3; corner++) {
            const uint32_t other = winder->opposites[corner];
            closed = closed && other != NUMBER_NONE;
            if (other != NUMBER_NONE && winder->signs[other / 3] == 0) {
                const bool clashes = polyhedron->corners[other] == polyhedron->corners[corner];
                winder->signs[other / 3] = (int8_t)(clashes ? -winder->signs[face] : winder->signs[face]);
                winder->queue[count++] = other / 3;
            }
        }
    }
    for (size_t i = 0; i < count && (closed ? volume : agreement) < 0; i++) {
        winder->signs[winder->queue[i]] = (int8_t)-winder->signs[winder->queue[i]];
    }
}

// Swaps each face's last two corners, which also swaps its first and last sides.
static void turn_over(Polyhedron *polyhedron, const int8_t *signs, uint32_t *corners, uint32_t *sources) {
    for (uint32_t corner = 0; corner < 3 * polyhedron->face_count; corner++) {
        uint32_t *const side = &polyhedron->sides.items[corner];
        *side = signs[*side / 3] < 0 ? *side + 2 - 2 * (*side % 3) : *side;
        if (corner % 3 == 1 && signs[corner / 3] < 0) {
            const uint32_t point = corners[corner];
            corners[corner] = corners[corner + 1];
            corners[corner + 1] = point;
            sources[corner]++;
            sources[corner + 1]--;
            polyhedron->rewound = true;
        }
    }
}

static void wind(Polyhedron *polyhedron, uint32_t *corners, uint32_t *sources) {
    const Winder winder = {polyhedron, NEW_ARRAY(uint32_t, 3 * polyhedron->face_count),
                           NEW_ARRAY(uint32_t, polyhedron->face_count), NEW_ARRAY(int8_t, polyhedron->face_count)};
    for (size_t edge = 0; edge < polyhedron->edge_count; edge++) {
        const uint32_t *const sides = groups_items(polyhedron->sides, edge),
                              count = groups_size(polyhedron->sides, edge);
        for (uint32_t i = 0; i < count; i++) {
            winder.opposites[sides[i]] = count == 2 ? sides[1 - i] : NUMBER_NONE;
        }
    }
    for (uint32_t face = 0; face < polyhedron->face_count; face++) {
        if (winder.signs[face] == 0) {
            wind_part(&winder, face);
        }
    }
    turn_over(polyhedron, winder.signs, corners, sources);
    free(winder.opposites);
    free(winder.queue);
    free(winder.signs);
}

static bool is_closed(const Polyhedron *polyhedron) {
    for (size_t edge = 0; edge < polyhedron->edge_count; edge++) {
        const uint32_t *const sides = groups_items(polyhedron->sides, edge);
        if (groups_size(polyhedron->sides, edge) != 2 ||
            polyhedron->corners[sides[0]] == polyhedron->corners[sides[1]]) {
            return false;
        }
    }
    return true;
}

Polyhedron polyhedron_create(Arena *arena, const Vec3 *positions, const uint32_t *indices, size_t triangle_count) {
    uint32_t *const corners = ARENA_RAW(arena, uint32_t, 3 * triangle_count);
    uint32_t *const sources = ARENA_RAW(arena, uint32_t, 3 * triangle_count);
    Polyhedron polyhedron = {.corners = corners, .sources = sources};
    Welder welder = welder_for(positions, indices, 3 * triangle_count);
    Numbering faces = {0};
    for (uint32_t triangle = 0; triangle < triangle_count; triangle++) {
        const size_t first = 3 * polyhedron.face_count;
        for (uint32_t i = 0; i < 3; i++) {
            sources[first + i] = 3 * triangle + i;
            corners[first + i] = weld(&welder, positions[indices[3 * triangle + i]]);
        }
        polyhedron.face_count += has_area(&welder, corners + first) && is_new_face(&faces, corners + first);
    }
    keep_points(arena, &welder, corners, &polyhedron);
    numbering_free(&faces);
    numbering_free(&welder.cells);
    free(welder.newest.items);
    free(welder.older.items);
    free(welder.points.items);

    find_edges(arena, &polyhedron);
    wind(&polyhedron, corners, sources);
    polyhedron.around = groups_create(arena, corners, 3 * polyhedron.face_count, polyhedron.point_count);
    polyhedron.closed = is_closed(&polyhedron);
    return polyhedron;
}

static Vec3 corner_step(const Polyhedron *polyhedron, uint32_t from, uint32_t to) {
    return vec3_sub(polyhedron->points[polyhedron->corners[to]], polyhedron->points[polyhedron->corners[from]]);
}

Vec3 polyhedron_face_normal(const Polyhedron *polyhedron, size_t face) {
    const uint32_t first = 3 * (uint32_t)face;
    return vec3_cross(corner_step(polyhedron, first, first + 1), corner_step(polyhedron, first, first + 2));
}

double polyhedron_corner_angle(const Polyhedron *polyhedron, uint32_t corner) {
    const Vec3 ahead = corner_step(polyhedron, corner, corner_next(corner));
    const Vec3 behind = corner_step(polyhedron, corner, corner_previous(corner));
    return maths_atan2(vec3_length(vec3_cross(ahead, behind)), vec3_dot(ahead, behind));
}
