#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { ARENA_ALIGNMENT = 16, ARENA_SMALLEST_BLOCK = 16384 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, capacity;
    _Alignas(ARENA_ALIGNMENT) unsigned char bytes[];
} ArenaBlock;

static void (*exhaustion_handler)(void);

void memory_on_exhaustion(void (*handler)(void)) {
    exhaustion_handler = handler;
}

static _Noreturn void exhausted(void) {
    if (exhaustion_handler) {
        exhaustion_handler();
    }
    abort();
}

static void *checked(void *block) {
    if (!block) {
        exhausted();
    }
    return block;
}

// At least 1, so that an empty allocation still has an address.
static size_t byte_count(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > (size_t)-1 / 4) {
        exhausted();
    }
    return bytes ? bytes : 1;
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(byte_count(count, size), 1));
}

void *memory_resize(void *block, size_t count, size_t size) {
    return checked(realloc(block, byte_count(count, size)));
}

__attribute__((format(printf, 1, 0))) static char *format_list(const char *format, va_list arguments) {
    char *text = NULL;
    return checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *memory_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *const text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

static void add_block(Arena *arena, size_t capacity) {
    ArenaBlock *const block = memory_resize(NULL, sizeof(ArenaBlock) + capacity, 1);
    *block = (ArenaBlock){.older = arena->newest, .capacity = capacity};
    arena->newest = block;
}

void *arena_raw(Arena *arena, size_t count, size_t size) {
    const size_t bytes = (byte_count(count, size) + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    if (!arena->newest || arena->newest->capacity - arena->newest->used < bytes) {
        add_block(arena, bytes + (arena->newest ? arena->newest->capacity : ARENA_SMALLEST_BLOCK));
    }
    void *const start = arena->newest->bytes + arena->newest->used;
    arena->newest->used += bytes;
    return start;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    return memset(arena_raw(arena, count, size), 0, count * size);
}

void *arena_copy(Arena *arena, const void *from, size_t count, size_t size) {
    void *const copy = arena_raw(arena, count, size);
    return count ? memcpy(copy, from, count * size) : copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *const text = format_list(format, arguments);
    va_end(arguments);
    char *const copy = arena_copy(arena, text, strlen(text) + 1, 1);
    free(text);
    return copy;
}

void arena_reset(Arena *arena) {
    if (arena->newest && arena->newest->older) {
        size_t total = 0;
        for (const ArenaBlock *block = arena->newest; block; block = block->older) {
            total += block->capacity;
        }
        arena_free(arena);
        add_block(arena, total);
    } else if (arena->newest) {
        arena->newest->used = 0;
    }
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *const older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
