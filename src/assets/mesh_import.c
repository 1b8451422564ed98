#include "assets/mesh_import.h"

#include "assets/mesh_check.h"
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
} Format;

static const Format FORMATS[] = {
    {".obj", mesh_check_obj, MESH_COLORS_MTL},      {".stl", mesh_check_stl, MESH_COLORS_VERTICES},
    {".ply", mesh_check_ply, MESH_COLORS_VERTICES}, {".off", mesh_check_off, MESH_COLORS_VERTICES},
    {".gltf", mesh_check_gltf, MESH_COLORS_GLTF},   {".glb", mesh_check_glb, MESH_COLORS_GLTF},
};

typedef struct Contents {
    char *bytes;
    size_t size;
} Contents;

typedef struct Import {
    const char *path;
    const char *alias; // What assimp calls the file. It would misread some of the characters that a path can have.
    Contents contents;
    Inputs *inputs;
    Arena arena;
} Import;

typedef struct OpenFile {
    struct aiFile file;
    Contents contents;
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
    Contents contents = import->contents;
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

// Replaces `length` bytes at `at` with `text`.
static void splice(Contents *contents, size_t at, size_t length, const char *text) {
    const size_t added = strlen(text);
    contents->bytes = memory_resize(contents->bytes, contents->size + added + 1, 1);
    memmove(contents->bytes + at + added, contents->bytes + at + length, contents->size - at - length + 1);
    memcpy(contents->bytes + at, text, added); // NOLINT(bugprone-not-null-terminated-result): the NUL was moved.
    contents->size += added - length;
}

// assimp is a byte out in a binary PLY body if the header ends in CR LF or, in some versions, if the body starts with
// LF. So the header gets plain line ends, and the body a first element of one harmless byte. It also loses its place
// at an element whose name it does not know, so those are all called edges, which it reads and ignores.
static void mend_ply(Contents *contents) {
    const size_t body = (size_t)(mesh_ply_body(contents->bytes, contents->size) - contents->bytes);
    char *const header = g_strndup(contents->bytes, body);
    GRegex *const unknown =
        g_regex_new("^element\\s++(?!(vertex|face|tristrips)\\s)\\S+", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    char *const renamed = g_regex_replace_literal(unknown, header, -1, 0, "element edge", 0, NULL);
    GString *const mended = g_string_new(renamed ? renamed : header);
    g_string_replace(mended, "\r", "", 0);
    if (strstr(header, "format binary")) {
        g_string_replace(mended, "\nelement ", "\nelement edge 1\nproperty uchar padding\nelement ", 1);
        g_string_append_c(mended, 'x');
    }
    splice(contents, 0, body, mended->str);
    g_string_free(mended, true);
    g_free(renamed);
    g_regex_unref(unknown);
    g_free(header);
}

// Checks the bytes, and rids them of the harmless things that assimp stumbles on.
static bool prepare(const Format *format, Contents *contents, Error *error) {
    const bool is_text = strlen(contents->bytes) == contents->size;
    if (is_text && strncmp(contents->bytes, "\xef\xbb\xbf", 3) == 0) {
        splice(contents, 0, 3, "");
    }
    if (contents->size == 0) {
        return error_input(error, "the file is empty");
    }
    if (g_str_has_prefix(contents->bytes, "version https://git-lfs")) {
        return error_input(error, "it is a Git LFS pointer, not the mesh; run \"git lfs pull\"");
    }
    if (g_str_has_prefix(contents->bytes, "\xff\xfe") || g_str_has_prefix(contents->bytes, "\xfe\xff")) {
        return error_input(error, "it is saved as UTF-16; save it as UTF-8");
    }
    if (!format->check(contents->bytes, contents->size, error)) {
        return false;
    }
    if (format->check == mesh_check_ply) {
        mend_ply(contents);
    }
    if (is_text) {
        splice(contents, contents->size, 0, "\n");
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
