#include "assets/folder.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

static const char *const IMAGES[] = {".png", ".jpg", ".jpeg", ".webp", NULL};
static const char *const DOCUMENTS[] = {".pdf", NULL};
static const char *const UNREADABLE_IMAGES[] = {".tif", ".tiff", ".bmp", ".gif", ".heic", ".avif", ".svg", NULL};

// Also moves both past their numbers.
static int compare_numbers(const char **a, const char **b) {
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    const size_t a_digits = strspn(*a, DIGITS), b_digits = strspn(*b, DIGITS);
    const int order = a_digits == b_digits ? strncmp(*a, *b, a_digits) : a_digits < b_digits ? -1 : 1;
    *a += a_digits;
    *b += b_digits;
    return order;
}

// A dot comes first, so that "scan.png" is before "scan (2).png" and "scan-2.png".
static int rank(char letter) {
    return letter == '.' ? 1 : (unsigned char)g_ascii_tolower(letter);
}

int folder_natural_order(const char *a, const char *b) {
    int order = 0;
    for (const char *left = a, *right = b; order == 0 && (*left || *right);) {
        const bool numbers = g_ascii_isdigit(*left) && g_ascii_isdigit(*right);
        order = numbers ? compare_numbers(&left, &right) : rank(*left++) - rank(*right++);
    }
    return order ? order : strcmp(a, b);
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return folder_natural_order((*a)->d_name, (*b)->d_name);
}

static int is_visible_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && entry->d_type != DT_DIR;
}

static FolderFiles select_files(Arena *arena, FolderFiles all, const char *const *extensions) {
    FolderFiles chosen = {0, ARENA_RAW(arena, const char *, all.count)};
    for (size_t i = 0; i < all.count; i++) {
        for (const char *const *extension = extensions; *extension; extension++) {
            if (file_has_extension(all.paths[i], *extension)) {
                chosen.paths[chosen.count++] = all.paths[i];
            }
        }
    }
    return chosen;
}

bool folder_list_pages(Arena *arena, const char *folder, FolderFiles *files, Error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible_file, compare_entries);
    if (count < 0) {
        return error_input(error, "cannot read the folder \"%s\": %s", folder, strerror(errno));
    }
    const FolderFiles all = {(size_t)count, ARENA_RAW(arena, const char *, (size_t)count)};
    for (int i = 0; i < count; i++) {
        all.paths[i] =
            arena_format(arena, "%s%s%s", folder, g_str_has_suffix(folder, "/") ? "" : "/", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    const FolderFiles unreadable = select_files(arena, all, UNREADABLE_IMAGES),
                      images = select_files(arena, all, IMAGES);
    if (unreadable.count > 0) {
        error_note("left out %zu in formats that cannot be pages, such as \"%s\"", unreadable.count,
                   unreadable.paths[0]);
    }
    *files = images.count > 0 ? images : select_files(arena, all, DOCUMENTS);
    return files->count > 0 ||
           error_input(error, "the folder \"%s\" has no pages: no PNG, JPEG, WebP or PDF files", folder);
}
