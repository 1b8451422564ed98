#include "objects/mesh/solid.h"

#include "base/hash.h"
#include "base/numbering.h"

static uint32_t root_of(uint32_t *parents, uint32_t corner) {
    while (parents[corner] != corner) {
        parents[corner] = parents[parents[corner]];
        corner = parents[corner];
    }
    return corner;
}

static void unite(uint32_t *parents, uint32_t a, uint32_t b) {
    const uint32_t root = root_of(parents, a);
    parents[root] = root_of(parents, b);
}

// Each corner's normal: the mean over the corners at its point that no crease parts it from. Weighting by area as
// well as angle keeps a large flat face flat beside a narrow bevel.
static Vec3f *shade_corners(Arena *scratch, const Polyhedron *polyhedron, double crease) {
    const size_t count = 3 * polyhedron->face_count;
    const double least_cosine = maths_cos(crease);
    Vec3 *const facing = ARENA_RAW(scratch, Vec3, polyhedron->face_count), *const sums =
                                                                               ARENA_NEW(scratch, Vec3, count);
    uint32_t *const parents = ARENA_RAW(scratch, uint32_t, count);
    for (uint32_t corner = 0; corner < count; corner++) {
        parents[corner] = corner;
    }
    for (size_t face = 0; face < polyhedron->face_count; face++) {
        facing[face] = vec3_unit(polyhedron_face_normal(polyhedron, face));
    }
    for (size_t edge = 0; edge < polyhedron->edge_count; edge++) {
        const uint32_t *const sides = groups_items(polyhedron->sides, edge);
        if (groups_size(polyhedron->sides, edge) == 2 &&
            polyhedron->corners[sides[0]] != polyhedron->corners[sides[1]] &&
            vec3_dot(facing[sides[0] / 3], facing[sides[1] / 3]) > least_cosine) {
            unite(parents, sides[0], corner_next(sides[1]));
            unite(parents, sides[1], corner_next(sides[0]));
        }
    }
    for (uint32_t corner = 0; corner < count; corner++) {
        Vec3 *const sum = &sums[root_of(parents, corner)];
        *sum = vec3_add_scaled(*sum, polyhedron_face_normal(polyhedron, corner / 3),
                               polyhedron_corner_angle(polyhedron, corner));
    }
    Vec3f *const normals = ARENA_RAW(scratch, Vec3f, count);
    for (uint32_t corner = 0; corner < count; corner++) {
        // At the tip of a cone no edge is a crease, yet the mean suits none of the faces.
        const Vec3 mean = vec3_unit(sums[root_of(parents, corner)]), own = facing[corner / 3];
        normals[corner] = vec3_narrow(vec3_dot(mean, own) > MIN(least_cosine, 0.5) ? mean : own);
    }
    return normals;
}

// Projects along the axis that the face is most nearly square to.
static Vec2f boxed_uv(const Solid *solid, uint32_t corner) {
    const Vec3 normal = polyhedron_face_normal(&solid->polyhedron, corner / 3), size = box_size(solid->bounds);
    const Vec3 offset =
        vec3_sub(solid->polyhedron.points[solid->polyhedron.corners[corner]], box_centre(solid->bounds));
    const Vec3 at = vec3_scale(offset, 1 / MAX(MAX(size.x, size.y), size.z));
    Vec2 flat = {normal.z < 0 ? -at.x : at.x, at.y};
    if (fabs(normal.y) > MAX(fabs(normal.x), fabs(normal.z))) {
        flat = (Vec2){at.x, normal.y < 0 ? at.z : -at.z};
    } else if (fabs(normal.x) > fabs(normal.z)) {
        flat.x = normal.x < 0 ? at.z : -at.z;
    }
    return (Vec2f){(float)(flat.x + 0.5), (float)(flat.y + 0.5)};
}

// What makes two corners the same vertex. It has no padding.
typedef struct Vertex {
    Vec3f normal;
    Vec2f uv;
    Rgba paint;
    uint32_t point, part;
} Vertex;

typedef ARRAY(Vertex) Vertices;

static void split_vertices(Solid *solid, const Shape *shape, SolidOptions options, Vertices *vertices) {
    const Polyhedron *const polyhedron = &solid->polyhedron;
    Triangle *const triangles = ARENA_RAW(&solid->arena, Triangle, polyhedron->face_count);
    Arena scratch = {0};
    const Vec3f *const normals = shade_corners(&scratch, polyhedron, options.crease);
    Numbering numbering = {0};
    uint32_t part = 0;
    for (uint32_t corner = 0; corner < 3 * polyhedron->face_count; corner++) {
        const uint32_t source = shape->indices.items[polyhedron->sources[corner]];
        while (polyhedron->sources[corner] / 3 >= shape->parts.items[part].end) {
            part++;
        }
        Vertex vertex = {.normal = normals[corner], .point = polyhedron->corners[corner], .part = part};
        if (options.textured || shape->parts.items[part].texture) {
            vertex.uv = shape->uvs.count ? shape->uvs.items[source] : boxed_uv(solid, corner);
        }
        if (shape->colors.count) {
            vertex.paint = shape->colors.items[source];
        }
        const uint32_t number = numbering_add(&numbering, (NumberKey){vertex.point, HASH_VALUE(0, vertex)});
        if (number == vertices->count) {
            ARRAY_PUSH(*vertices, vertex);
        }
        triangles[corner / 3].corner[corner % 3] = number;
        solid->parts[part].mesh.triangle_count += corner % 3 == 0;
    }
    solid->mesh =
        (Mesh){.vertex_count = vertices->count, .triangle_count = polyhedron->face_count, .triangles = triangles};
    numbering_free(&numbering);
    arena_free(&scratch);
}

static void store_vertices(Solid *solid, const Vertices *vertices) {
    Vec3f *const positions = ARENA_RAW(&solid->arena, Vec3f, vertices->count);
    Vec3f *const normals = ARENA_RAW(&solid->arena, Vec3f, vertices->count);
    Vec2f *const uvs = ARENA_RAW(&solid->arena, Vec2f, vertices->count);
    Rgba *const paint = ARENA_RAW(&solid->arena, Rgba, vertices->count);
    for (size_t i = 0; i < vertices->count; i++) {
        const Vertex *const vertex = &vertices->items[i];
        positions[i] = vec3_narrow(solid->polyhedron.points[vertex->point]);
        normals[i] = vertex->normal;
        uvs[i] = vertex->uv;
        paint[i] = vertex->paint;
        solid->mesh.paint = vertex->paint.a ? paint : solid->mesh.paint;
        solid->parts[vertex->part].mesh.vertex_count++;
    }
    solid->mesh.positions = positions;
    solid->mesh.normals = normals;
    solid->mesh.uvs = uvs;
}

// The parts' vertices and triangles are already counted, and lie in order.
static void view_parts(Solid *solid, const Shape *shape) {
    const Mesh *const whole = &solid->mesh;
    const Triangle *triangles = whole->triangles;
    uint32_t first = 0;
    for (size_t i = 0; i < solid->part_count; i++) {
        SolidPart *const part = &solid->parts[i];
        part->first_vertex = first;
        part->texture.original = image_retain(shape->parts.items[i].texture);
        part->tint = shape->parts.items[i].tint;
        part->mesh.positions = whole->positions + first;
        part->mesh.normals = whole->normals + first;
        part->mesh.uvs = whole->uvs + first;
        part->mesh.paint = whole->paint && !part->texture.original ? whole->paint + first : NULL;
        part->mesh.triangles = triangles;
        if (first > 0) {
            Triangle *const own = ARENA_RAW(&solid->arena, Triangle, part->mesh.triangle_count);
            for (size_t corner = 0; corner < 3 * part->mesh.triangle_count; corner++) {
                own[corner / 3].corner[corner % 3] = triangles[corner / 3].corner[corner % 3] - first;
            }
            part->mesh.triangles = own;
        }
        first += (uint32_t)part->mesh.vertex_count;
        triangles += part->mesh.triangle_count;
    }
}

// The directions are those of the points on the surface of a 5 x 5 x 5 grid.
static void find_summits(Solid *solid) {
    size_t count = 0;
    solid->bounds = box_empty();
    for (int cell = 0; cell < 125; cell++) {
        const int x = cell % 5 - 2, y = cell / 5 % 5 - 2, z = cell / 25 - 2;
        if (abs(x) < 2 && abs(y) < 2 && abs(z) < 2) {
            continue;
        }
        double farthest = -INFINITY;
        for (size_t i = 0; i < solid->polyhedron.point_count; i++) {
            const double reach = vec3_dot(solid->polyhedron.points[i], (Vec3){x, y, z});
            if (reach > farthest) {
                farthest = reach;
                solid->summits[count] = solid->polyhedron.points[i];
            }
        }
        solid->bounds = box_add(solid->bounds, solid->summits[count++]);
    }
}

Solid *solid_create(const Shape *shape, SolidOptions options) {
    Solid *const solid = NEW(Solid);
    solid->polyhedron =
        polyhedron_create(&solid->arena, shape->positions.items, shape->indices.items, shape->indices.count / 3);
    if (solid->polyhedron.face_count == 0) {
        solid_destroy(solid);
        return NULL;
    }
    if (options.fit) {
        points_fit(solid->polyhedron.points, solid->polyhedron.point_count);
    }
    find_summits(solid);
    solid->part_count = shape->parts.count;
    solid->parts = ARENA_NEW(&solid->arena, SolidPart, solid->part_count);
    Vertices vertices = {0};
    split_vertices(solid, shape, options, &vertices);
    store_vertices(solid, &vertices);
    view_parts(solid, shape);
    free(vertices.items);
    return solid;
}

void solid_destroy(Solid *solid) {
    if (!solid) {
        return;
    }
    for (size_t i = 0; i < solid->part_count; i++) {
        picture_free(&solid->parts[i].texture);
    }
    arena_free(&solid->arena);
    free(solid);
}
