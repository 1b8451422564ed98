#include "objects/snapshot.h"

#include "base/hash.h"

void snapshot_add_mesh(Snapshot *snapshot, const char *name, const Mesh *mesh, Pose pose) {
    Arena *const arena = &snapshot->arena;
    Vec3 *const positions = ARENA_RAW(arena, Vec3, mesh->vertex_count);
    Vec2 *const uvs = mesh->uvs ? ARENA_RAW(arena, Vec2, mesh->vertex_count) : NULL;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        positions[i] = pose_apply(pose, vec3_widen(mesh->positions[i]));
        if (uvs) {
            uvs[i] = (Vec2){mesh->uvs[i].x, mesh->uvs[i].y};
        }
    }
    const SnapshotPart part = {
        .name = name ? arena_format(arena, "%s", name) : NULL,
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .positions = positions,
        .uvs = uvs,
        .triangles = arena_copy(arena, mesh->triangles, mesh->triangle_count, sizeof(Triangle)),
    };
    ARRAY_PUSH(snapshot->parts, part);
}

uint64_t snapshot_hash(const Snapshot *snapshot) {
    uint64_t hash = 0;
    for (size_t i = 0; i < snapshot->parts.count; i++) {
        const SnapshotPart *const part = &snapshot->parts.items[i];
        hash = hash_bytes(hash, part->positions, part->vertex_count * sizeof *part->positions);
        hash = hash_bytes(hash, part->triangles, part->triangle_count * sizeof *part->triangles);
    }
    return hash;
}

void snapshot_free(Snapshot *snapshot) {
    free(snapshot->parts.items);
    free(snapshot->figures.items);
    arena_free(&snapshot->arena);
    *snapshot = (Snapshot){0};
}
