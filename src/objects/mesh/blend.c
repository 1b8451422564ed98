#include "objects/mesh/blend.h"

#include "base/hash.h"
#include "base/numbering.h"

// How much one solid has to say about the normal at a corner of the sum. The two touch there with the same normal, so
// the more definite one decides.
typedef enum Definition {
    DEFINITION_CORNER, // Nothing.
    DEFINITION_CREASE, // It is square to `direction`.
    DEFINITION_SMOOTH, // It is about `direction`.
    DEFINITION_FLAT,   // It is `direction`.
} Definition;

typedef struct Contact {
    uint32_t vertex;
    Definition definition;
    Vec3 direction;
} Contact;

// What each feature of a solid gives to the corners that it makes.
typedef struct Contacts {
    Contact *corners; // For faces.
    Contact *ends;    // Two for each edge.
    Contact *points;
} Contacts;

static Vec3 normal_at(const Solid *solid, uint32_t corner) {
    return vec3_widen(solid->mesh.normals[solid_vertex(solid, corner)]);
}

static bool alike(Vec3 a, Vec3 b) {
    return vec3_dot(a, b) > 1 - 1e-6;
}

static uint32_t corner_on_side(const Polyhedron *polyhedron, uint32_t side, uint32_t point) {
    return polyhedron->corners[side] == point ? side : corner_next(side);
}

static Contact end_contact(const Solid *solid, size_t edge, uint32_t point) {
    const Polyhedron *const polyhedron = &solid->polyhedron;
    const uint32_t *const sides = groups_items(polyhedron->sides, edge);
    const uint32_t corner = corner_on_side(polyhedron, sides[0], point);
    Contact contact = {solid_vertex(solid, corner), DEFINITION_CREASE,
                       lattice_direction(polyhedron_edge_step(polyhedron, edge))};
    if (groups_size(polyhedron->sides, edge) != 2) {
        return contact;
    }
    const Vec3 near = normal_at(solid, corner), far = normal_at(solid, corner_on_side(polyhedron, sides[1], point));
    if (alike(near, far)) {
        return (Contact){contact.vertex, DEFINITION_SMOOTH, near};
    }
    // A curved crease, such as a cylinder's rim, has one tangent where two of its edges meet.
    const Vec3 tangent = vec3_unit(vec3_cross(near, far));
    contact.direction = fabs(vec3_dot(tangent, contact.direction)) > 0.9 ? tangent : contact.direction;
    return contact;
}

static Contacts find_contacts(Arena *arena, const Solid *solid) {
    const Polyhedron *const polyhedron = &solid->polyhedron;
    const Contacts contacts = {ARENA_RAW(arena, Contact, 3 * polyhedron->face_count),
                               ARENA_RAW(arena, Contact, 2 * polyhedron->edge_count),
                               ARENA_RAW(arena, Contact, polyhedron->point_count)};
    for (size_t point = 0; point < polyhedron->point_count; point++) {
        const uint32_t corner = groups_items(polyhedron->around, point)[0];
        contacts.points[point] = (Contact){solid_vertex(solid, corner), DEFINITION_SMOOTH, normal_at(solid, corner)};
    }
    for (uint32_t corner = 0; corner < 3 * polyhedron->face_count; corner++) {
        const Vec3 normal = normal_at(solid, corner);
        const bool flat = alike(normal, normal_at(solid, corner_next(corner))) &&
                          alike(normal, normal_at(solid, corner_previous(corner)));
        contacts.corners[corner] =
            (Contact){solid_vertex(solid, corner), flat ? DEFINITION_FLAT : DEFINITION_SMOOTH, normal};
    }
    for (size_t end = 0; end < 2 * polyhedron->edge_count; end++) {
        const uint32_t point = end % 2 ? polyhedron->edges[end / 2].to : polyhedron->edges[end / 2].from;
        contacts.ends[end] = end_contact(solid, end / 2, point);
        if (contacts.ends[end].definition == DEFINITION_CREASE) {
            contacts.points[point].definition = DEFINITION_CORNER;
        }
    }
    return contacts;
}

static const Contact *contact_of(const Solid *solid, const Contacts *contacts, MinkowskiKind own_kind,
                                 MinkowskiKind kind, size_t feature, uint32_t point) {
    if (kind == MINKOWSKI_EDGES) {
        return &contacts->ends[2 * feature + (solid->polyhedron.edges[feature].to == point)];
    }
    if (kind != own_kind) {
        return &contacts->points[point];
    }
    const uint32_t *const corners = solid->polyhedron.corners + 3 * feature;
    return &contacts->corners[3 * feature + (corners[0] == point ? 0 : corners[1] == point ? 1 : 2)];
}

// An open solid's normals serve both of its sides.
static Vec3f turned_toward(Vec3 direction, Vec3 facing) {
    return vec3_narrow(vec3_scale(direction, vec3_dot(direction, facing) < 0 ? -1 : 1));
}

static Vec3f agreed_normal(const Contact *strong, const Contact *weak, Vec3 facing) {
    if (weak->definition != DEFINITION_CREASE) {
        return turned_toward(strong->direction, facing);
    }
    const Vec3 normal = vec3_unit(
        strong->definition == DEFINITION_CREASE
            ? vec3_cross(strong->direction, weak->direction)
            : vec3_add_scaled(strong->direction, weak->direction, -vec3_dot(strong->direction, weak->direction)));
    return turned_toward(fabs(vec3_dot(normal, facing)) > 0.8 ? normal : facing, facing);
}

static BlendVertex vertex_between(const Contact *first, const Contact *second, Vec3 facing) {
    BlendVertex vertex = {.sources = {first->vertex, second->vertex}};
    if (first->definition == DEFINITION_SMOOTH && second->definition == DEFINITION_SMOOTH) {
        vertex.normals[0] = turned_toward(first->direction, facing);
        vertex.normals[1] = turned_toward(second->direction, facing);
    } else {
        vertex.normals[0] = vertex.normals[1] = first->definition > second->definition
                                                    ? agreed_normal(first, second, facing)
                                                    : agreed_normal(second, first, facing);
    }
    return vertex;
}

// Zero for a face with no area.
static Vec3 facing_of(const Polyhedron *first, const Polyhedron *second, const PointPair *corners) {
    Lattice steps[2];
    for (int i = 0; i < 2; i++) {
        const Lattice a = lattice_sub(first->lattice[corners[i + 1].first], first->lattice[corners[i].first]);
        const Lattice b = lattice_sub(second->lattice[corners[i].second], second->lattice[corners[i + 1].second]);
        steps[i] = lattice_sub(a, b);
    }
    return vec3_unit(vec3_cross(lattice_direction(steps[0]), lattice_direction(steps[1])));
}

static Radii *radii_of(const Solid *solid) {
    Radii *const radii = NEW_ARRAY(Radii, solid->mesh.vertex_count);
    radii_measure(&solid->mesh, vec3_length(box_size(solid->bounds)), radii);
    return radii;
}

Blend blend_create(const Solid *first, const Solid *second, const Minkowski *sum, bool by_kind) {
    Arena scratch = {0};
    const Contacts contacts[2] = {find_contacts(&scratch, first), find_contacts(&scratch, second)};
    Numbering numbering = {0};
    Blend blend = {.radii = {radii_of(first), radii_of(second)}};
    ARRAY_RESERVE(blend.facets, sum->faces.count);
    for (const MinkowskiFace *face = sum->faces.items; face < sum->faces.items + sum->faces.count; face++) {
        PointPair corners[4];
        uint32_t numbers[4] = {0};
        const int count = minkowski_corners(&first->polyhedron, &second->polyhedron, *face, corners);
        const Vec3 facing = facing_of(&first->polyhedron, &second->polyhedron, corners);
        if (vec3_dot(facing, facing) == 0) {
            continue;
        }
        for (int i = 0; i < count; i++) {
            BlendVertex vertex = vertex_between(
                contact_of(first, &contacts[0], MINKOWSKI_FIRST, face->kind, face->first, corners[i].first),
                contact_of(second, &contacts[1], MINKOWSKI_SECOND, face->kind, face->second, corners[i].second),
                facing);
            vertex.kind = by_kind ? face->kind : MINKOWSKI_FIRST;
            const NumberKey key = {(uint64_t)vertex.sources[0] << 32 | vertex.sources[1], HASH_VALUE(0, vertex)};
            numbers[i] = numbering_add(&numbering, key);
            if (numbers[i] == blend.vertices.count) {
                ARRAY_PUSH(blend.vertices, vertex);
            }
        }
        ARRAY_PUSH(blend.facets, (Facet){{numbers[0], numbers[1], numbers[2], numbers[count - 1]}});
    }
    numbering_free(&numbering);
    arena_free(&scratch);
    return blend;
}

Vec3f blend_normal(const Blend *blend, const BlendVertex *vertex, double t) {
    return vec3_narrow(radii_blend(&blend->radii[0][vertex->sources[0]], vec3_widen(vertex->normals[0]),
                                   &blend->radii[1][vertex->sources[1]], vec3_widen(vertex->normals[1]), t));
}

void blend_free(Blend *blend) {
    free(blend->radii[0]);
    free(blend->radii[1]);
    free(blend->vertices.items);
    free(blend->facets.items);
    *blend = (Blend){0};
}
