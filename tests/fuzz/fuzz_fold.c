// A FOLD file is refused, or gives paper that can be written again.
#include "fuzz.h"

#include "objects/origami/fold_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    const Json *const root = fuzz_parse(&arena, data, size);
    for (int frame = -1; root && frame <= 0; frame++) {
        Error error = {0};
        Paper paper = {0};
        if (fold_file_read(root, frame, 0, &paper, &error)) {
            FILE *const stream = fopen("/dev/null", "w");
            fold_file_write(stream, &paper, (const Paper *[]){&paper}, 1, &error);
            fclose(stream);
        } else {
            fuzz_expect_refusal(&error);
        }
        paper_free(&paper);
    }
    arena_free(&arena);
    return 0;
}
