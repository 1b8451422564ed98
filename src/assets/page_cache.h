// The pictures of the pages that are in sight, with the next ones drawn ahead on another thread.
#pragma once

#include "assets/pages.h"

typedef struct PageRequest {
    int page, width, height;
    bool upside_down;
} PageRequest;

// Used by one thread. Beyond the present and coming pages it holds a fixed number of bytes, however long the book.
typedef struct PageCache PageCache;

// `pages` must outlive it.
PageCache *page_cache_create(Pages *pages);
void page_cache_destroy(PageCache *cache);

// Makes one frame's pages ready, each of which is named once.
bool page_cache_fetch(PageCache *cache, const PageRequest *requests, size_t count, Error *error);

// A page of the last fetch. Borrowed until the next one.
Image *page_cache_image(const PageCache *cache, int page);

// Starts on pages that later frames will need, soonest first. False once enough is on its way. The next fetch cancels
// what has not been started.
bool page_cache_expect(PageCache *cache, PageRequest request);
