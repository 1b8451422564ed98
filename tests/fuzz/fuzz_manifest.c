// A manifest is refused, or each of its frames can be found and names a file inside its scene's folder.
#include "fuzz.h"

#include "golden/store.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Error error = {0};
    Manifest manifest;
    const Json *const root = fuzz_parse(&arena, data, size);
    if (root && manifest_parse(&arena, root, &manifest, &error)) {
        for (size_t i = 0; i < manifest.frames.count; i++) {
            const Record *const record = (const Record *)manifest.frames.items + i;
            assert(manifest_find(&manifest, record->name) && manifest_has_picture(&manifest, record->pixels));
            const char *const path = store_picture(&arena, "g", manifest.scene, record->name);
            assert(strchr(path + 2, '/') == strrchr(path, '/') && !strstr(path, "/.") && !strstr(path, "//"));
            assert(strlen(file_name(path)) < 240);
        }
    } else if (root) {
        fuzz_expect_refusal(&error);
    }
    arena_free(&arena);
    return 0;
}
