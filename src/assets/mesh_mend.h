// Rids a mesh file of the harmless things that assimp refuses or, worse, misreads. Private to the mesh files.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// On the heap, and followed by a NUL.
typedef struct MeshBytes {
    char *bytes;
    size_t size;
} MeshBytes;

typedef enum MeshText {
    MESH_TEXT_KEPT = 0,
    MESH_TEXT_WORDS = 1,    // It is lines of words.
    MESH_TEXT_COMMENTS = 2, // A word that starts with # starts a comment.
    MESH_TEXT_ANY_CASE = 4,
} MeshText;

// Drops a byte-order mark. Lines of words lose their indents, comments and blank lines, and get plain ends and numbers.
// A last line without an end stays so. The file has no NUL in it.
void mesh_mend_text(MeshBytes *file, MeshText kind);

// For a file that has passed its check.
void mesh_mend_ply(MeshBytes *file);

// Replaces `length` bytes at `at` with `text`.
void mesh_splice(MeshBytes *file, size_t at, size_t length, const char *text);
