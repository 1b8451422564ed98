#include "assets/page_cache.h"

#include "base/interrupt.h"
#include "base/threads.h"

#include <malloc.h>
#include <pthread.h>

enum { MOST_EXPECTED = 16, EXPECTED_PIXELS = 8 << 20, SPARE_PIXELS = 4 << 20 };

// Several threads' heaps each keep the most that they ever held, which creeps up over a long book. They are trimmed
// each time that this many pixels have been drawn.
enum { PIXELS_PER_TRIM = 8 << 20 };

// A page is held at one size at a time.
typedef struct Slot {
    PageRequest request;
    Image *image;
    bool drawing;
    uint64_t wanted; // The number of the last fetch that it was needed or expected in.
} Slot;

struct PageCache {
    Pages *pages;
    Slot *slots;
    uint64_t fetches;
    ARRAY(PageRequest) missing;

    pthread_mutex_t lock; // Of the slots and all below.
    pthread_cond_t changed;
    PageRequest expected[MOST_EXPECTED];
    size_t expected_count, started_count, expected_pixels;
    size_t drawn_pixels; // Since the last trim.
    pthread_t worker;
    bool has_worker, closing;
};

PageCache *page_cache_create(Pages *pages) {
    PageCache *const cache = NEW(PageCache);
    cache->pages = pages;
    cache->slots = NEW_ARRAY(Slot, (size_t)pages_count(pages));
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->changed, NULL);
    return cache;
}

void page_cache_destroy(PageCache *cache) {
    if (!cache) {
        return;
    }
    pthread_mutex_lock(&cache->lock);
    cache->closing = true;
    pthread_cond_broadcast(&cache->changed);
    pthread_mutex_unlock(&cache->lock);
    if (cache->has_worker) {
        pthread_join(cache->worker, NULL);
    }
    for (int page = 0; page < pages_count(cache->pages); page++) {
        image_release(cache->slots[page].image);
    }
    pthread_cond_destroy(&cache->changed);
    pthread_mutex_destroy(&cache->lock);
    free(cache->missing.items);
    free(cache->slots);
    free(cache);
}

static size_t pixel_count(PageRequest request) {
    return (size_t)request.width * (size_t)request.height;
}

static bool holds(const Slot *slot, PageRequest request) {
    return slot->image && slot->request.width == request.width && slot->request.height == request.height &&
           slot->request.upside_down == request.upside_down;
}

static Image *draw_page(Pages *pages, PageRequest request, Error *error) {
    Image *const image = pages_draw(pages, request.page, request.width, request.height, error);
    for (size_t i = 0, last = pixel_count(request) - 1; image && request.upside_down && i < last - i; i++) {
        const Rgba swapped = image->pixels[i];
        image->pixels[i] = image->pixels[last - i];
        image->pixels[last - i] = swapped;
    }
    return image;
}

// Called with the lock, which it gives up while it draws.
static bool fill_slot(PageCache *cache, PageRequest request, Error *error) {
    Slot *const slot = &cache->slots[request.page];
    while (slot->drawing) {
        pthread_cond_wait(&cache->changed, &cache->lock);
    }
    if (!holds(slot, request)) {
        image_release(slot->image);
        *slot = (Slot){.request = request, .drawing = true, .wanted = slot->wanted};
        pthread_mutex_unlock(&cache->lock);
        Image *const image = interrupt_check(error) ? draw_page(cache->pages, request, error) : NULL;
        pthread_mutex_lock(&cache->lock);
        slot->image = image;
        slot->drawing = false;
        cache->drawn_pixels += pixel_count(request);
        pthread_cond_broadcast(&cache->changed);
    }
    return slot->image != NULL;
}

// A page that fails on another thread is left empty; the fetch that needs it tries again, and reports why.
static void *draw_ahead(void *context) {
    PageCache *const cache = context;
    Error ignored;
    pthread_mutex_lock(&cache->lock);
    while (!cache->closing) {
        if (cache->started_count < cache->expected_count) {
            fill_slot(cache, cache->expected[cache->started_count++], &ignored);
        } else {
            pthread_cond_wait(&cache->changed, &cache->lock);
        }
    }
    pthread_mutex_unlock(&cache->lock);
    return NULL;
}

static void draw_missing(void *context, size_t index) {
    PageCache *const cache = context;
    Error ignored;
    pthread_mutex_lock(&cache->lock);
    fill_slot(cache, cache->missing.items[index], &ignored);
    pthread_mutex_unlock(&cache->lock);
}

// Of the pages that neither this frame nor the last one wanted.
static void forget_surplus(PageCache *cache) {
    size_t spare = 0;
    for (int page = pages_count(cache->pages) - 1; page >= 0; page--) {
        Slot *const slot = &cache->slots[page];
        spare += slot->image && slot->wanted + 1 < cache->fetches ? pixel_count(slot->request) : 0;
        if (spare > SPARE_PIXELS) {
            spare -= pixel_count(slot->request);
            image_release(slot->image);
            slot->image = NULL;
        }
    }
}

bool page_cache_fetch(PageCache *cache, const PageRequest *requests, size_t count, Error *error) {
    pthread_mutex_lock(&cache->lock);
    cache->fetches++;
    cache->expected_count = cache->started_count = cache->expected_pixels = cache->missing.count = 0;
    for (size_t i = 0; i < count; i++) {
        Slot *const slot = &cache->slots[requests[i].page];
        slot->wanted = cache->fetches;
        if (!holds(slot, requests[i])) {
            ARRAY_PUSH(cache->missing, requests[i]);
        }
    }
    forget_surplus(cache);
    if (cache->drawn_pixels > PIXELS_PER_TRIM) {
        cache->drawn_pixels = 0;
        malloc_trim(0);
    }
    pthread_mutex_unlock(&cache->lock);

    threads_for_each(cache->missing.count, draw_missing, cache);

    bool ready = true;
    pthread_mutex_lock(&cache->lock);
    for (size_t i = 0; ready && i < cache->missing.count; i++) {
        ready = fill_slot(cache, cache->missing.items[i], error);
    }
    pthread_mutex_unlock(&cache->lock);
    return ready;
}

// No lock is needed, because the other thread is never given a page of the present frame.
Image *page_cache_image(const PageCache *cache, int page) {
    return cache->slots[page].image;
}

bool page_cache_expect(PageCache *cache, PageRequest request) {
    pthread_mutex_lock(&cache->lock);
    Slot *const slot = &cache->slots[request.page];
    const bool room = cache->expected_count < MOST_EXPECTED && cache->expected_pixels < EXPECTED_PIXELS;
    if (room && slot->wanted != cache->fetches) {
        slot->wanted = cache->fetches;
        cache->expected[cache->expected_count++] = request;
        cache->expected_pixels += pixel_count(request);
        if (!holds(slot, request)) {
            cache->has_worker = cache->has_worker || pthread_create(&cache->worker, NULL, draw_ahead, cache) == 0;
            pthread_cond_broadcast(&cache->changed);
        }
    }
    pthread_mutex_unlock(&cache->lock);
    return room;
}
