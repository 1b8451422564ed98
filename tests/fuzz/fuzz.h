// What the libFuzzer targets share. scripts/fuzz builds and runs them.
#pragma once

#include "json/json.h"

#include <assert.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Whatever is wrong with an input, it is refused as input, and with a message.
static inline void fuzz_expect_refusal(const Error *error) {
    assert(error->status == STATUS_INPUT && error->message[0]);
}

// NULL for bytes that are not JSON.
static inline const Json *fuzz_parse(Arena *arena, const uint8_t *data, size_t size) {
    Error error = {0};
    const Json *const root = json_parse(arena, "fuzz.json", (const char *)data, size, &error);
    if (!root) {
        fuzz_expect_refusal(&error);
    }
    return root;
}
