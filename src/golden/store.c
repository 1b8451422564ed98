#include "golden/store.h"

#include "assets/picture.h"
#include "base/hash.h"
#include "json/write.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_NAME = 180, LARGEST_POINTER = 1024 };

static const char LFS_POINTER[] = "version https://git-lfs";

// Also spares the characters that Windows refuses, since goldens are checked out everywhere.
static const char *safe_name(Arena *arena, const char *name) {
    char *const safe = ARENA_NEW(arena, char, 3 * strlen(name) + 2);
    char *end = safe;
    for (const char *letter = name; *letter; letter++) {
        const bool plain =
            (unsigned char)*letter >= ' ' && !strchr("/\\%:*?\"<>|", *letter) && (*letter != '.' || letter != name);
        end += plain ? sprintf(end, "%c", *letter) : sprintf(end, "%%%02X", (unsigned)*letter);
    }
    if (end > safe && end - safe <= LONGEST_NAME) {
        return safe;
    }
    int kept = end > safe ? LONGEST_NAME : 0;
    while ((safe[kept] & 0xc0) == 0x80 && kept) {
        kept--;
    }
    return arena_format(arena, "%.*s%%-%s", kept, safe, manifest_hash(arena, hash_bytes(0, name, strlen(name))));
}

const char *store_folder(Arena *arena, const char *folder, const char *scene) {
    return arena_format(arena, "%s/%s", folder, safe_name(arena, scene));
}

const char *store_picture(Arena *arena, const char *folder, const char *scene, const char *frame) {
    return arena_format(arena, "%s/%s.png", store_folder(arena, folder, scene), safe_name(arena, frame));
}

const char *store_manifest(Arena *arena, const char *folder, const char *scene) {
    return arena_format(arena, "%s/" MANIFEST_NAME, store_folder(arena, folder, scene));
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

List store_list(Arena *arena, const char *folder) {
    struct dirent **entries = NULL;
    const int found = scandir(folder, &entries, is_visible, alphasort);
    const size_t count = found > 0 ? (size_t)found : 0;
    const char **const paths = ARENA_RAW(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        paths[i] = arena_format(arena, "%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return (List){count, paths};
}

static bool is_pointer(const char *path) {
    Error ignored;
    size_t size = 0;
    char *const text = file_read(path, LARGEST_POINTER, &size, &ignored);
    const bool pointer = text && strncmp(text, LFS_POINTER, strlen(LFS_POINTER)) == 0;
    free(text);
    return pointer;
}

Image *store_load(Arena *arena, const char *path, Outcome *outcome) {
    Error error;
    Image *const image = picture_load(path, &error);
    if (image) {
        return image;
    }
    if (access(path, F_OK) != 0) {
        outcome->verdict = VERDICT_MISSING;
        outcome->message = arena_format(arena, "the golden \"%s\" is missing; --update writes it", path);
    } else if (is_pointer(path)) {
        outcome->verdict = VERDICT_POINTER;
        outcome->message =
            arena_format(arena, "\"%s\" is a Git LFS pointer, not a picture; run \"git lfs pull\"", path);
    } else {
        outcome->verdict = VERDICT_UNREADABLE;
        outcome->message = arena_format(arena, "the golden is unreadable: %s", error.message);
    }
    return NULL;
}

// Empty for a file that is no picture.
static const char *hash_of_file(Arena *arena, const char *path) {
    Error ignored;
    Image *const image = picture_load(path, &ignored);
    const char *const hash = image ? manifest_hash(arena, compare_hash(image)) : "";
    image_release(image);
    return hash;
}

bool store_holds(Arena *arena, const char *path, const char *pixels) {
    return pixels[0] && strcmp(hash_of_file(arena, path), pixels) == 0;
}

static JsonIndex index_pictures(Arena *arena, const Shelf *shelf, List frames) {
    Json *const paths = json_add(arena, NULL, NULL, JSON_OBJECT);
    for (size_t i = 0; i < frames.count; i++) {
        json_add(arena, paths,
                 store_picture(arena, shelf->folder, shelf->scene, ((const Record *)frames.items)[i].name), JSON_NULL);
    }
    return json_index(arena, paths);
}

static bool remove_file(const char *path, Error *error) {
    return unlink(path) == 0 || error_environment(error, "cannot remove \"%s\": %s", path, strerror(errno));
}

bool store_sweep_frames(Arena *arena, const Shelf *shelf, List frames, bool remove, Outcomes *outcomes, Error *error) {
    const JsonIndex wanted = index_pictures(arena, shelf, frames);
    const JsonIndex recorded = index_pictures(arena, shelf, shelf->manifest.frames);
    const List files = store_list(arena, store_folder(arena, shelf->folder, shelf->scene));
    for (size_t i = 0; i < files.count; i++) {
        const char *const path = ((const char *const *)files.items)[i];
        if (!file_has_extension(path, ".png") || json_index_find(wanted, path, strlen(path))) {
            continue;
        }
        const bool ours = json_index_find(recorded, path, strlen(path)) ||
                          manifest_has_picture(&shelf->manifest, hash_of_file(arena, path));
        if (ours && remove && !remove_file(path, error)) {
            return false;
        }
        const char *const advice = !ours    ? "foldreel did not write it, so move it or delete it yourself"
                                   : remove ? "removed"
                                            : "--update removes it";
        outcomes_add(outcomes,
                     (Outcome){.scene = shelf->scene,
                               .frame = file_name(path),
                               .seconds = -1,
                               .verdict = ours && remove ? VERDICT_REMOVED : VERDICT_ORPHAN,
                               .message = arena_format(
                                   arena, "\"%s\" is an orphan, which no frame of the scene has; %s", path, advice)});
    }
    return true;
}

bool store_remove_scene(Arena *arena, const Shelf *shelf, Outcomes *outcomes, Error *error) {
    if (!store_sweep_frames(arena, shelf, (List){0}, true, outcomes, error) ||
        (shelf->manifest.source && !remove_file(store_manifest(arena, shelf->folder, shelf->scene), error))) {
        return false;
    }
    rmdir(store_folder(arena, shelf->folder, shelf->scene));
    return true;
}

const char *store_scene_path(Arena *arena, const char *folder, const char *path) {
    char *const absolute_folder = g_canonicalize_filename(folder, NULL), *const to =
                                                                             g_canonicalize_filename(path, NULL);
    const char *const from = arena_format(arena, "%s/", absolute_folder);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    const char *relative = arena_format(arena, "%s", to + shared);
    for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/')) {
        relative = arena_format(arena, "../%s", relative);
    }
    g_free(absolute_folder);
    g_free(to);
    return relative;
}
