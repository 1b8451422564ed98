// Allocation that never returns NULL, growing arrays, and arenas.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Called when memory runs out, and must not return. Without one, the process aborts.
void memory_on_exhaustion(void (*handler)(void));

// Zeroed. Release with free().
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
#define NEW(Type) ((Type *)memory_zeroed(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_zeroed((count), sizeof(Type)))

// Like realloc: added bytes are not set.
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

// A formatted string. Release with free().
char *memory_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));

// A growing array, empty when zeroed. Set `count` to 0 to reuse it, and free(items) to release it.
// The macros evaluate `array` more than once.
#define ARRAY(Type)                                                                                                    \
    struct {                                                                                                           \
        __typeof__(Type) *items;                                                                                       \
        size_t count, capacity;                                                                                        \
    }
#define ARRAY_RESERVE(array, wanted)                                                                                   \
    ((array).items = memory_reserve((array).items, &(array).capacity, (wanted), sizeof *(array).items))
#define ARRAY_RESIZE(array, wanted) (ARRAY_RESERVE(array, wanted), (array).count = (wanted))
#define ARRAY_PUSH(array, ...) (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count++] = (__VA_ARGS__))

static inline void *memory_reserve(void *items, size_t *capacity, size_t wanted, size_t size) {
    if (items && wanted <= *capacity) {
        return items;
    }
    *capacity = wanted + wanted / 2 + 8;
    return memory_resize(items, *capacity, size);
}

// Many allocations with one owner, empty when zeroed. Not thread-safe.
typedef struct Arena {
    struct ArenaBlock *newest;
} Arena;

// Not set to anything; aligned to 16 bytes.
void *arena_raw(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_zeroed(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *from, size_t count, size_t size) __attribute__((returns_nonnull));
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2) __attribute__((returns_nonnull));
#define ARENA_RAW(arena, Type, count) ((Type *)arena_raw((arena), (count), sizeof(Type)))
#define ARENA_NEW(arena, Type, count) ((Type *)arena_zeroed((arena), (count), sizeof(Type)))

// Forgets the allocations and keeps the room, so that repeating them allocates nothing.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
