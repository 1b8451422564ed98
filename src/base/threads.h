// Sharing work between cores. Results never depend on how many there are.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// How many threads a stage should keep busy: the limit if one is set, or else the cores that this process may use,
// counting its affinity and its container's quota.
int threads_count(void);

// 0 removes the limit. Call before any work starts.
void threads_limit(int count);

// Calls work(context, index) for each index below `count`, on this thread and a shared pool, and waits for them all.
// Allocates nothing once warm. While the pool is serving another call, the caller does all the work itself.
void threads_for_each(size_t count, void (*work)(void *context, size_t index), void *context);

// A first-in, first-out queue of pointers between threads.
typedef struct Queue Queue;

Queue *queue_create(size_t capacity);
void queue_destroy(Queue *queue);

// Waits for room. False, with nothing added, once the queue is closed.
bool queue_push(Queue *queue, void *item);

// Waits for an item. NULL once the queue is closed and empty.
void *queue_pop(Queue *queue);

void queue_close(Queue *queue);
