#include "clip/export.h"

#include <inttypes.h>

// How many of each an OBJ file holds so far. Its indices run through the whole file.
typedef struct ObjCounts {
    size_t positions, uvs;
} ObjCounts;

static void write_part(const char *id, const SnapshotPart *part, ObjCounts *before, FILE *stream) {
    fprintf(stream, "o %s%s%s\n", id, part->name ? "/" : "", part->name ? part->name : "");
    for (size_t i = 0; i < part->vertex_count; i++) {
        fprintf(stream, "v %.17g %.17g %.17g\n", part->positions[i].x, part->positions[i].y, part->positions[i].z);
    }
    for (size_t i = 0; part->uvs && i < part->vertex_count; i++) {
        fprintf(stream, "vt %.17g %.17g\n", part->uvs[i].x, part->uvs[i].y);
    }
    for (size_t i = 0; i < part->triangle_count; i++) {
        fputc('f', stream);
        for (int corner = 0; corner < 3; corner++) {
            const size_t number = (size_t)part->triangles[i].corner[corner] + 1;
            fprintf(stream, " %zu", before->positions + number);
            if (part->uvs) {
                fprintf(stream, "/%zu", before->uvs + number);
            }
        }
        fputc('\n', stream);
    }
    before->positions += part->vertex_count;
    before->uvs += part->uvs ? part->vertex_count : 0;
}

static void write_state(const char *id, const Snapshot *snapshot, FILE *stream) {
    const Vec3 position = snapshot->pose.position, scale = snapshot->pose.scale;
    const Quat rotation = snapshot->pose.rotation;
    json_write_string(stream, id);
    fprintf(stream, ": {\n    \"position\": [%.17g, %.17g, %.17g],\n", position.x, position.y, position.z);
    fprintf(stream, "    \"quaternion\": [%.17g, %.17g, %.17g, %.17g],\n", rotation.w, rotation.x, rotation.y,
            rotation.z);
    fprintf(stream, "    \"scale\": [%.17g, %.17g, %.17g],\n", scale.x, scale.y, scale.z);
    for (size_t i = 0; i < snapshot->figures.count; i++) {
        const SnapshotFigure figure = snapshot->figures.items[i];
        fprintf(stream, isfinite(figure.value) ? "    \"%s\": %.17g,\n" : "    \"%s\": null,\n", figure.name,
                figure.value);
    }
    fprintf(stream, "    \"hash\": \"%016" PRIx64 "\"\n  }", snapshot_hash(snapshot));
}

bool export_world(World *world, const Scene *scene, const char *path, FILE *stream, Error *error) {
    const bool as_json = file_has_extension(path, ".json");
    if (!as_json && !file_has_extension(path, ".obj")) {
        return world_write(world, path, stream, error);
    }
    fputs(as_json ? "{\"objects\": {" : "# foldreel: metres, +Y up\n", stream);
    ObjCounts counts = {0};
    bool done = true;
    for (size_t i = 0; done && i < scene->object_count; i++) {
        Snapshot snapshot = {0};
        done = world_snapshot(world, i, &snapshot, error);
        if (done && as_json) {
            fputs(i ? ",\n  " : "\n  ", stream);
            write_state(scene->objects[i].id, &snapshot, stream);
        }
        for (size_t part = 0; done && !as_json && part < snapshot.parts.count; part++) {
            write_part(scene->objects[i].id, &snapshot.parts.items[part], &counts, stream);
        }
        snapshot_free(&snapshot);
    }
    fputs(as_json ? "\n}}\n" : "", stream);
    return done;
}
