#include "golden/manifest.h"

#include "assets/pdf.h"
#include "base/aside.h"
#include "json/write.h"

#include <inttypes.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { MANIFEST_VERSION = 1 };

static const Field RECORD_FIELDS[] = {
    {FIELD(Record, name, FIELD_TEXT), .required = true},
    {FIELD(Record, seconds, FIELD_NUMBER), .required = true},
    {FIELD(Record, inputs, FIELD_TEXT), .required = true},
    {FIELD(Record, geometry, FIELD_TEXT), .required = true},
    {FIELD(Record, pixels, FIELD_TEXT), .required = true},
    {FIELD(Record, foldreel, FIELD_TEXT), .required = true},
    {FIELD(Record, environment, FIELD_TEXT), .required = true},
    {0},
};

static const FieldTable RECORD_TABLE = {.size = sizeof(Record), .fields = RECORD_FIELDS};

static const Field MANIFEST_FIELDS[] = {
    {FIELD(Manifest, version, FIELD_INTEGER), .required = true, .min = 1, .max = MANIFEST_VERSION},
    {FIELD(Manifest, scene, FIELD_TEXT), .required = true},
    {FIELD(Manifest, frames, FIELD_LIST), .required = true,
     .item = &(const Field){.type = FIELD_TABLE, .table = &RECORD_TABLE}},
    {0},
};

static const FieldTable MANIFEST_TABLE = {.size = sizeof(Manifest), .fields = MANIFEST_FIELDS};

bool manifest_parse(Arena *arena, const Json *root, Manifest *manifest, Error *error) {
    const Json *const version = json_get(root, "version");
    if (version && version->number > MANIFEST_VERSION) {
        return json_fail(version, error, "this manifest is of version %g, and this foldreel reads %d; use a newer one",
                         version->number, MANIFEST_VERSION);
    }
    if (!field_read_table(arena, &MANIFEST_TABLE, root, manifest, error)) {
        return false;
    }
    Json *const names = json_add(arena, NULL, NULL, JSON_OBJECT), *const pictures =
                                                                      json_add(arena, NULL, NULL, JSON_OBJECT);
    const Record *const records = manifest->frames.items;
    for (size_t i = 0; i < manifest->frames.count; i++) {
        json_add(arena, names, records[i].name, JSON_NULL);
        json_add(arena, pictures, records[i].pixels, JSON_NULL);
    }
    manifest->names = json_index(arena, names);
    manifest->pictures = json_index(arena, pictures);
    return true;
}

bool manifest_read(Arena *arena, const char *path, Manifest *manifest, Error *error) {
    *manifest = (Manifest){0};
    if (access(path, F_OK) != 0) {
        return true;
    }
    const Json *const root = json_read(arena, path, error);
    return root && manifest_parse(arena, root, manifest, error);
}

static Json *manifest_json(Arena *arena, const char *scene, List frames) {
    Json *const root = json_add(arena, NULL, NULL, JSON_OBJECT);
    json_add_number(arena, root, "version", MANIFEST_VERSION);
    json_add_text(arena, root, "scene", scene);
    Json *const list = json_add(arena, root, "frames", JSON_ARRAY);
    for (size_t i = 0; i < frames.count; i++) {
        Json *const frame = json_add(arena, list, NULL, JSON_OBJECT);
        for (const Field *field = RECORD_FIELDS; field->name; field++) {
            const void *const value = (const char *)frames.items + i * sizeof(Record) + field->offset;
            if (field->type == FIELD_NUMBER) {
                json_add_number(arena, frame, field->name, *(const double *)value);
            } else {
                json_add_text(arena, frame, field->name, *(const char *const *)value);
            }
        }
    }
    return root;
}

bool manifest_write(const char *path, const char *scene, List frames, Error *error) {
    Arena arena = {0};
    char *text = NULL;
    size_t size = 0, old_size = 0;
    FILE *const stream = open_memstream(&text, &size);
    if (!stream) {
        return error_environment(error, "out of memory");
    }
    json_write(stream, manifest_json(&arena, scene, frames));
    fclose(stream);
    Error ignored;
    char *const old = file_read(path, size, &old_size, &ignored);
    const bool written =
        (old && old_size == size && memcmp(old, text, size) == 0) || aside_write(path, text, size, error);
    free(old);
    free(text);
    arena_free(&arena);
    return written;
}

const Record *manifest_find(const Manifest *manifest, const char *name) {
    const Json *const found = json_index_find(manifest->names, name, strlen(name));
    return found ? (const Record *)manifest->frames.items + found->index : NULL;
}

bool manifest_has_picture(const Manifest *manifest, const char *pixels) {
    return json_index_find(manifest->pictures, pixels, strlen(pixels));
}

const char *manifest_hash(Arena *arena, uint64_t hash) {
    return arena_format(arena, "%016" PRIx64, hash);
}

// llvmpipe uses approximate reciprocals, which differ between makers, and fused multiplies where there are any.
static const char *processor_family(Arena *arena) {
#if defined(__x86_64__) || defined(__i386__)
    return arena_format(arena, "%s %s",
                        __builtin_cpu_is("amd")     ? " AMD"
                        : __builtin_cpu_is("intel") ? " Intel"
                                                    : "",
                        __builtin_cpu_supports("avx512f")  ? "avx512"
                        : __builtin_cpu_supports("avx2")   ? "avx2"
                        : __builtin_cpu_supports("avx")    ? "avx"
                        : __builtin_cpu_supports("sse4.1") ? "sse4.1"
                                                           : "sse2");
#else
    return arena_format(arena, "%s", "");
#endif
}

const char *manifest_environment(Arena *arena, const Renderer *renderer) {
    const RendererInfo info = renderer_info(renderer);
    const char *const mesa = strstr(info.version, "Mesa");
    const char *const limit = getenv("GALLIUM_OVERRIDE_CPU_CAPS");
    struct utsname system = {0};
    uname(&system);
    return arena_format(arena, "%s, %s, %s%s%s%s", mesa ? mesa : info.version, info.device, system.machine,
                        processor_family(arena), limit && *limit ? " limited to " : "", limit ? limit : "");
}

const char *manifest_scene_environment(Arena *arena, const char *environment, const Inputs *inputs) {
    for (size_t i = 0; i < inputs->paths.count; i++) {
        if (file_has_extension(inputs->paths.items[i], ".pdf")) {
            char *const libraries = pdf_libraries();
            const char *const whole = arena_format(arena, "%s, %s", environment, libraries);
            free(libraries);
            return whole;
        }
    }
    return environment;
}
