#include "assets/mesh_mend.h"

#include "assets/mesh_check.h"
#include "base/memory.h"

#include <glib.h>
#include <string.h>

void mesh_splice(MeshBytes *file, size_t at, size_t length, const char *text) {
    const size_t added = strlen(text);
    file->bytes = memory_resize(file->bytes, file->size + added + 1, 1);
    memmove(file->bytes + at + added, file->bytes + at + length, file->size - at - length + 1);
    memcpy(file->bytes + at, text, added); // NOLINT(bugprone-not-null-terminated-result): the NUL was moved.
    file->size += added - length;
}

// assimp is a byte out in a binary PLY body if the header ends in CR LF or, in some versions, if the body starts with
// LF. So the header gets plain line ends, and the body a first element of one harmless byte. It also loses its place
// at an element whose name it does not know, so those are all called edges, which it reads and ignores.
void mesh_mend_ply(MeshBytes *file) {
    const size_t body = (size_t)(mesh_ply_body(file->bytes, file->size) - file->bytes);
    char *const header = g_strndup(file->bytes, body);
    GRegex *const unknown =
        g_regex_new("^element\\s++(?!(vertex|face|tristrips)\\s)\\S+", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    char *const renamed = g_regex_replace_literal(unknown, header, -1, 0, "element edge", 0, NULL);
    GString *const mended = g_string_new(renamed ? renamed : header);
    g_string_replace(mended, "\r", "", 0);
    if (strstr(header, "format binary")) {
        g_string_replace(mended, "\nelement ", "\nelement edge 1\nproperty uchar padding\nelement ", 1);
        g_string_append_c(mended, 'x');
    }
    mesh_splice(file, 0, body, mended->str);
    g_string_free(mended, true);
    g_free(renamed);
    g_regex_unref(unknown);
    g_free(header);
}

// g_str_has_prefix may measure the whole text.
static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void append_number(GString *text, const char *word, size_t length) {
    if (memmem(word, length, ".#", 2)) {
        g_string_append(text, "nan"); // Windows' C library wrote -1.#IND and 1.#INF.
        return;
    }
    if (word[0] == '.' && g_ascii_isdigit(word[1])) {
        g_string_append_c(text, '0');
    }
    g_string_append_len(text, word, (gssize)length);
}

// The line starts with a word. assimp passes over an OBJ vertex with an alpha, and divides by a weight, so both go.
static void append_line(GString *text, const char *line, const char *end, MeshText kind) {
    if (starts_with(line, "mtllib") || starts_with(line, "usemtl") || starts_with(line, "comment")) {
        g_string_append_len(text, line, end - line); // These hold names.
        return;
    }
    const bool is_vertex = line[0] == 'v' && g_ascii_isspace(line[1]);
    size_t count = 0, kept = 0;
    for (const char *word = line; word < end && !(*word == '#' && kind & MESH_TEXT_COMMENTS);
         word += strspn(word, " \t")) {
        const size_t length = strcspn(word, " \t\r\n");
        if (count++ > 0) {
            g_string_append_c(text, ' ');
        }
        append_number(text, word, length);
        kept = !is_vertex || count <= 4 || count == 7 || *word == '\\' ? text->len : kept;
        word += length;
    }
    if (count > 0) {
        g_string_truncate(text, kept);
    }
    if (count == 6 && starts_with(text->str, "COFF")) {
        g_string_append(text, " 1"); // Here it insists on an alpha.
    }
}

void mesh_mend_text(MeshBytes *file, MeshText kind) {
    if (g_str_has_prefix(file->bytes, "\xef\xbb\xbf")) {
        mesh_splice(file, 0, 3, "");
    }
    if (kind == MESH_TEXT_KEPT) {
        return;
    }
    GString *const text = g_string_sized_new(file->size);
    for (const char *line = file->bytes; *(line += strspn(line, " \t\r\n"));) {
        const char *const end = line + strcspn(line, "\r\n");
        const size_t before = text->len;
        append_line(text, line, end, kind);
        if (*end && text->len > before) {
            g_string_append_c(text, '\n');
        }
        line = end;
    }
    mesh_splice(file, 0, file->size, (kind & MESH_TEXT_ANY_CASE ? g_string_ascii_down(text) : text)->str);
    g_string_free(text, true);
}
