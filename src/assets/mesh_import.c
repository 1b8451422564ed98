#include "assets/mesh_import.h"

#include "assets/mesh_check.h"
#include "assets/mesh_mend.h"
#include "assets/shape.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <glib.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 30 };

typedef struct Format {
    const char *extension;
    MeshCheck *check;
    MeshColors colors;
    MeshText text;
} Format;

static const Format FORMATS[] = {
    {".obj", mesh_check_obj, MESH_COLORS_MTL, MESH_TEXT_WORDS | MESH_TEXT_COMMENTS},
    {".stl", mesh_check_stl, MESH_COLORS_VERTICES, MESH_TEXT_WORDS | MESH_TEXT_ANY_CASE},
    {".ply", mesh_check_ply, MESH_COLORS_VERTICES, MESH_TEXT_WORDS},
    {".off", mesh_check_off, MESH_COLORS_VERTICES, MESH_TEXT_WORDS | MESH_TEXT_COMMENTS},
    {".gltf", mesh_check_gltf, MESH_COLORS_GLTF, MESH_TEXT_KEPT},
    {".glb", mesh_check_glb, MESH_COLORS_GLTF, MESH_TEXT_KEPT},
};

typedef struct Import {
    const char *path;
    const char *alias; // What assimp calls the file. It would misread some of the characters that a path can have.
    MeshBytes contents;
    Inputs *inputs;
    Arena arena;
} Import;

typedef struct OpenFile {
    struct aiFile file;
    MeshBytes contents;
    size_t at;
    bool owned;
} OpenFile;

static const Format *format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (file_has_extension(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

bool shape_is_file(const char *path) {
    return format_of(path) != NULL;
}

const char *mesh_companion(Arena *arena, const char *mesh_path, const char *name) {
    char *const slashed = g_strdelimit(g_strstrip(arena_format(arena, "%s", name)), "\\", '/');
    char *const unescaped = g_uri_unescape_string(slashed, NULL);
    // An exporter may write the absolute path that the file had on its author's machine.
    const char *const candidates[] = {file_beside(arena, mesh_path, slashed),
                                      file_beside(arena, mesh_path, unescaped ? unescaped : slashed),
                                      file_beside(arena, mesh_path, file_name(slashed))};
    g_free(unescaped);
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (access(candidates[i], F_OK) == 0) {
            return candidates[i];
        }
    }
    return candidates[0];
}

static size_t read_bytes(struct aiFile *file, char *to, size_t size, size_t count) {
    OpenFile *const open = (OpenFile *)file;
    const size_t taken = size > 0 ? MIN(count, (open->contents.size - open->at) / size) : 0;
    memcpy(to, open->contents.bytes + open->at, taken * size);
    open->at += taken * size;
    return taken;
}

static size_t tell(struct aiFile *file) {
    return ((OpenFile *)file)->at;
}

static size_t measure(struct aiFile *file) {
    return ((OpenFile *)file)->contents.size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *const open = (OpenFile *)file;
    const size_t at = offset + (origin == aiOrigin_CUR ? open->at : origin == aiOrigin_END ? open->contents.size : 0);
    open->at = MIN(at, open->contents.size);
    return at == open->at ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    Import *const import = (Import *)io->UserData;
    MeshBytes contents = import->contents;
    if (strcmp(file_name(name), import->alias) != 0) {
        const char *const path = mesh_companion(&import->arena, import->path, name);
        Error ignored; // assimp reports a companion that it cannot do without.
        contents.bytes = file_read(path, LARGEST_FILE, &contents.size, &ignored);
        if (!contents.bytes) {
            return NULL;
        }
        inputs_add(import->inputs, path);
    }
    OpenFile *const open = NEW(OpenFile);
    open->file = (struct aiFile){.ReadProc = read_bytes, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek};
    open->contents = contents;
    open->owned = contents.bytes != import->contents.bytes;
    return &open->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    OpenFile *const open = (OpenFile *)file;
    free(open->owned ? open->contents.bytes : NULL);
    free(open);
}

static bool prepare(const Format *format, MeshBytes *contents, Error *error) {
    const bool is_text = strlen(contents->bytes) == contents->size && !strstr(contents->bytes, "\nformat binary");
    if (contents->size == 0) {
        return error_input(error, "the file is empty");
    }
    if (g_str_has_prefix(contents->bytes, "version https://git-lfs")) {
        return error_input(error, "it is a Git LFS pointer, not the mesh; run \"git lfs pull\"");
    }
    if (g_str_has_prefix(contents->bytes, "\xff\xfe") || g_str_has_prefix(contents->bytes, "\xfe\xff")) {
        return error_input(error, "it is saved as UTF-16; save it as UTF-8");
    }
    if (is_text) {
        mesh_mend_text(contents, format->text);
    }
    if (!format->check(contents->bytes, contents->size, error)) {
        return false;
    }
    if (format->check == mesh_check_ply) {
        mesh_mend_ply(contents);
    }
    if (is_text) {
        mesh_splice(contents, contents->size, 0, "\n");
    }
    return true;
}

static const struct aiScene *run_assimp(Import *import, Error *error) {
    // assimp keeps its last message in one global.
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct aiFileIO io = {open_file, close_file, (char *)import};
    pthread_mutex_lock(&lock);
    const struct aiScene *const scene =
        aiImportFileEx(import->alias, aiProcess_ValidateDataStructure | aiProcess_Triangulate, &io);
    if (!scene) {
        GString *const message = g_string_new(aiGetErrorString());
        g_string_replace(message, import->alias, file_name(import->path), 0);
        error_set(error, STATUS_INPUT, "it is damaged or incomplete (%s)", g_strstrip(message->str));
        g_string_free(message, true);
    }
    pthread_mutex_unlock(&lock);
    return scene;
}

const struct aiScene *mesh_import(const char *path, Inputs *inputs, MeshColors *colors, Error *error) {
    const Format *const format = format_of(path);
    Import import = {.path = path, .inputs = inputs};
    inputs_add(inputs, path);
    import.contents.bytes = file_read(path, LARGEST_FILE, &import.contents.size, error);
    if (!import.contents.bytes) {
        return NULL;
    }
    import.alias = arena_format(&import.arena, "foldreel-input%s", format->extension);
    *colors = format->colors;
    const struct aiScene *const scene = prepare(format, &import.contents, error) ? run_assimp(&import, error) : NULL;
    if (!scene) {
        error_prefix(error, "cannot use \"%s\"", path);
    }
    free(import.contents.bytes);
    arena_free(&import.arena);
    return scene;
}
