#include "models/minkowski/summand.h"

enum { SAMPLE_DIRECTIONS = 64 };

INLINE __int128 exact_dot(const LatticeNormal *normal, Lattice step) {
    return normal->x * step.x + normal->y * step.y + normal->z * step.z;
}

INLINE int leading_sign(__int128 x, __int128 y, __int128 z) {
    return (x != 0 ? x : y != 0 ? y : z) > 0 ? 1 : -1;
}

// The sign of (a normal of one summand) . (an edge of the other), which is never 0. A tie goes as it would if the
// second summand were sheared by one fixed, infinitesimal linear map, so all decisions describe one real pair of
// solids.
INLINE int side_of(const LatticeNormal *normal, SummandRole role, Lattice step) {
    const __int128 dot = exact_dot(normal, step);
    if (dot != 0) {
        return dot > 0 ? 1 : -1;
    }
    return role * leading_sign(normal->x, normal->y, normal->z) * leading_sign(step.x, step.y, step.z);
}

bool summand_face_meets(const Summand *owner, SummandRole role, uint32_t face, bool reversed, const Summand *other,
                        uint32_t point) {
    const Polyhedron *const polyhedron = other->polyhedron;
    const uint32_t *const corners = groups_items(polyhedron->around, point);
    const int uphill = reversed ? -1 : 1;
    for (uint32_t i = 0; i < groups_size(polyhedron->around, point); i++) {
        // Round a closed polyhedron's point, each edge leaves one corner. At a border, one only arrives.
        if (side_of(&owner->normals[face], role, polyhedron_step(polyhedron, corners[i], corner_next(corners[i]))) ==
                uphill ||
            (!polyhedron->closed &&
             side_of(&owner->normals[face], role,
                     polyhedron_step(polyhedron, corners[i], corner_previous(corners[i]))) == uphill)) {
            return false;
        }
    }
    return !polyhedron->closed || uphill * vec3_dot(summand_normal(owner, face), other->outward[point]) > 0;
}

// The sign s for which all of the edge's faces fall away from s (edge x step), or 0 when they lie on both sides.
INLINE int falling_side(const Summand *owner, SummandRole role, uint32_t edge, Lattice step) {
    const Polyhedron *const polyhedron = owner->polyhedron;
    const uint32_t *const sides = groups_items(polyhedron->sides, edge);
    int agreed = 0;
    for (uint32_t i = 0; i < groups_size(polyhedron->sides, edge); i++) {
        const int along = polyhedron->corners[sides[i]] == polyhedron->edges[edge].from ? 1 : -1;
        const int sign = along * side_of(&owner->normals[sides[i] / 3], role, step);
        if (sign == -agreed) {
            return 0;
        }
        agreed = sign;
    }
    return agreed;
}

int summand_edges_meet(const Summand *first, uint32_t first_edge, const Summand *second, uint32_t second_edge) {
    const int sign =
        falling_side(first, SUMMAND_FIRST, first_edge, polyhedron_edge_step(second->polyhedron, second_edge));
    if (sign == 0) {
        return 0;
    }
    const Lattice step = polyhedron_edge_step(first->polyhedron, first_edge);
    return falling_side(second, SUMMAND_SECOND, second_edge, step) == -sign ? sign : 0;
}

// The length of the arc of directions in which the edge is a crest, or -1 when it is one in none.
static double exterior_angle(const Summand *summand, size_t edge) {
    const Polyhedron *const polyhedron = summand->polyhedron;
    const uint32_t *const sides = groups_items(polyhedron->sides, edge);
    if (groups_size(polyhedron->sides, edge) != 2) {
        return PI / groups_size(polyhedron->sides, edge);
    }
    const bool alike = polyhedron->corners[sides[0]] != polyhedron->corners[sides[1]];
    const Vec3 first = vec3_unit(summand_normal(summand, sides[0] / 3));
    const double cosine = vec3_dot(first, vec3_unit(summand_normal(summand, sides[1] / 3))) * (alike ? 1 : -1);
    const __int128 rise =
        exact_dot(&summand->normals[sides[0] / 3], polyhedron_step(polyhedron, sides[1], corner_previous(sides[1])));
    return (rise == 0 && cosine > 0) || (rise > 0 && polyhedron->closed) ? -1 : maths_acos(cosine);
}

static void find_ridges(Arena *arena, Summand *summand) {
    const Polyhedron *const polyhedron = summand->polyhedron;
    bool *const ridges = ARENA_NEW(arena, bool, polyhedron->edge_count);
    bool *const peaks = ARENA_NEW(arena, bool, polyhedron->point_count);
    for (size_t edge = 0; edge < polyhedron->edge_count; edge++) {
        const double angle = exterior_angle(summand, edge);
        if (angle >= 0) {
            ridges[edge] = peaks[polyhedron->edges[edge].from] = peaks[polyhedron->edges[edge].to] = true;
            summand->turning += angle;
        }
    }
    summand->ridges = ridges;
    summand->peaks = peaks;
}

// Weighted by angle, the mean normal is on the outer side of every direction in which a point is a summit
// (Baerentzen and Aanaes).
static const Vec3 *find_outward(Arena *arena, const Summand *summand) {
    const Polyhedron *const polyhedron = summand->polyhedron;
    Vec3 *const outward = ARENA_NEW(arena, Vec3, polyhedron->point_count);
    for (uint32_t face = 0; face < polyhedron->face_count; face++) {
        const Vec3 normal = vec3_unit(summand_normal(summand, face));
        for (uint32_t corner = 3 * face; corner < 3 * face + 3; corner++) {
            Vec3 *const sum = &outward[polyhedron->corners[corner]];
            *sum = vec3_add_scaled(*sum, normal, polyhedron_corner_angle(polyhedron, corner));
        }
    }
    return outward;
}

static bool is_summit(const Summand *summand, size_t point, Vec3 direction) {
    const Polyhedron *const polyhedron = summand->polyhedron;
    const uint32_t *const corners = groups_items(polyhedron->around, point);
    const double height = vec3_dot(polyhedron->points[point], direction);
    if (polyhedron->closed && vec3_dot(summand->outward[point], direction) <= 0) {
        return false;
    }
    for (uint32_t i = 0; i < groups_size(polyhedron->around, point); i++) {
        if (vec3_dot(polyhedron->points[polyhedron->corners[corner_next(corners[i])]], direction) > height ||
            vec3_dot(polyhedron->points[polyhedron->corners[corner_previous(corners[i])]], direction) > height) {
            return false;
        }
    }
    return true;
}

// The directions lie on a Fibonacci spiral, which covers the sphere evenly.
static double count_summits(const Summand *summand) {
    Vec3 directions[SAMPLE_DIRECTIONS];
    for (int i = 0; i < SAMPLE_DIRECTIONS; i++) {
        const double y = 1 - (2 * i + 1.0) / SAMPLE_DIRECTIONS, angle = (i + 0.5) * PI * (3 - sqrt(5));
        directions[i] = (Vec3){sqrt(1 - y * y) * maths_cos(angle), y, sqrt(1 - y * y) * maths_sin(angle)};
    }
    double count = 0;
    for (size_t point = 0; point < summand->polyhedron->point_count; point++) {
        for (int i = 0; i < SAMPLE_DIRECTIONS && summand->peaks[point]; i++) {
            count += is_summit(summand, point, directions[i]);
        }
    }
    return count / SAMPLE_DIRECTIONS;
}

Summand summand_create(Arena *arena, const Polyhedron *polyhedron) {
    LatticeNormal *const normals = ARENA_RAW(arena, LatticeNormal, polyhedron->face_count);
    for (uint32_t face = 0; face < polyhedron->face_count; face++) {
        normals[face] = lattice_cross(polyhedron_step(polyhedron, 3 * face, 3 * face + 1),
                                      polyhedron_step(polyhedron, 3 * face, 3 * face + 2));
    }
    Summand summand = {.polyhedron = polyhedron, .normals = normals};
    find_ridges(arena, &summand);
    summand.outward = polyhedron->closed ? find_outward(arena, &summand) : NULL;
    summand.summits = count_summits(&summand);
    return summand;
}
