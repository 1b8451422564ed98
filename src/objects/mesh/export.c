#include "objects/mesh/export.h"

#include "base/numbering.h"

static SnapshotPart export_solid(const Link *link, Pose pose, Arena *arena) {
    const Solid *const solid = link->solid;
    const Polyhedron *const polyhedron = &solid->polyhedron;
    Vec3 *const positions = ARENA_RAW(arena, Vec3, polyhedron->point_count);
    Triangle *const triangles = ARENA_RAW(arena, Triangle, polyhedron->face_count);
    Vec2 *const uvs = link_is(link, "plane") ? ARENA_RAW(arena, Vec2, polyhedron->point_count) : NULL;
    for (size_t point = 0; point < polyhedron->point_count; point++) {
        positions[point] = pose_apply(pose, polyhedron->points[point]);
    }
    for (uint32_t corner = 0; corner < 3 * polyhedron->face_count; corner++) {
        triangles[corner / 3].corner[corner % 3] = polyhedron->corners[corner];
        if (uvs) {
            const Vec2f uv = solid->mesh.uvs[solid_vertex(solid, corner)];
            uvs[polyhedron->corners[corner]] = (Vec2){uv.x, uv.y};
        }
    }
    return (SnapshotPart){NULL, polyhedron->point_count, polyhedron->face_count, positions, uvs, triangles};
}

static SnapshotPart export_sum(Phase phase, const Minkowski *sum, Pose pose, Arena *arena) {
    const Polyhedron *const from = &phase.from->solid->polyhedron, *const to = &phase.to->solid->polyhedron;
    Triangle *const triangles = ARENA_RAW(arena, Triangle, sum->triangle_count);
    Numbering pairs = {0};
    size_t count = 0;
    for (size_t face = 0; face < sum->faces.count; face++) {
        PointPair corners[4];
        uint32_t numbers[4];
        const int corner_count = minkowski_corners(from, to, sum->faces.items[face], corners);
        for (int i = 0; i < corner_count; i++) {
            numbers[i] = numbering_add(&pairs, (NumberKey){corners[i].first, corners[i].second});
            if (i >= 2) {
                triangles[count++] = (Triangle){{numbers[0], numbers[i - 1], numbers[i]}};
            }
        }
    }
    Vec3 *const positions = ARENA_RAW(arena, Vec3, pairs.keys.count);
    for (size_t i = 0; i < pairs.keys.count; i++) {
        const NumberKey pair = pairs.keys.items[i];
        positions[i] = pose_apply(pose, vec3_lerp(from->points[pair.high], to->points[pair.low], phase.t));
    }
    const SnapshotPart part = {NULL, pairs.keys.count, count, positions, NULL, triangles};
    numbering_free(&pairs);
    return part;
}

bool mesh_export(Phase phase, Pose pose, Snapshot *snapshot, Error *error) {
    if (phase.from == phase.to) {
        ARRAY_PUSH(snapshot->parts, export_solid(phase.to, pose, &snapshot->arena));
        return true;
    }
    const Minkowski *const sum = chain_sum(phase, error);
    if (sum) {
        ARRAY_PUSH(snapshot->parts, export_sum(phase, sum, pose, &snapshot->arena));
    }
    return sum != NULL;
}
