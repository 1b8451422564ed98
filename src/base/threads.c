#include "base/threads.h"

#include "base/maths.h"
#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int thread_limit;

// Cores allowed by the cgroup (version 2, or else 1), rounded up; 0 without a quota.
static int quota_cores(void) {
    static const char *const FILES[] = {"/sys/fs/cgroup/cpu.max", "/sys/fs/cgroup/cpu/cpu.cfs_quota_us",
                                        "/sys/fs/cgroup/cpu/cpu.cfs_period_us"};
    char text[128] = "";
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        FILE *const file = fopen(FILES[i], "re");
        if (file) {
            length += fread(text + length, 1, sizeof text - 1 - length, file);
            fclose(file);
        }
    }
    char *rest = NULL;
    const double quota = strtod(text, &rest), period = strtod(rest, NULL);
    return quota > 0 && period > 0 ? (int)ceil(quota / period) : 0;
}

int threads_count(void) {
    if (thread_limit == 0) {
        cpu_set_t allowed;
        const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
        const int quota = quota_cores();
        thread_limit = quota > 0 ? MIN(quota, cores) : cores;
    }
    return thread_limit;
}

void threads_limit(int count) {
    thread_limit = count;
}

// Workers live as long as the process, asleep between calls.
static struct {
    pthread_mutex_t in_use, lock;
    pthread_cond_t posted, left;
    int workers, invited, busy;
    void (*work)(void *, size_t);
    void *context;
    size_t count;
    atomic_size_t next;
} pool = {.in_use = PTHREAD_MUTEX_INITIALIZER,
          .lock = PTHREAD_MUTEX_INITIALIZER,
          .posted = PTHREAD_COND_INITIALIZER,
          .left = PTHREAD_COND_INITIALIZER};

static void take_indices(void) {
    for (size_t index = pool.next++; index < pool.count; index = pool.next++) {
        pool.work(pool.context, index);
    }
}

static void *serve(void *unused) {
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        while (pool.invited == 0) {
            pthread_cond_wait(&pool.posted, &pool.lock);
        }
        pool.invited--;
        pool.busy++;
        pthread_mutex_unlock(&pool.lock);
        take_indices();
        pthread_mutex_lock(&pool.lock);
        pool.busy--;
        pthread_cond_signal(&pool.left);
    }
    return unused;
}

void threads_for_each(size_t count, void (*work)(void *context, size_t index), void *context) {
    const int helpers = (int)MIN(count, (size_t)threads_count()) - 1;
    if (helpers < 1 || pthread_mutex_trylock(&pool.in_use) != 0) {
        for (size_t index = 0; index < count; index++) {
            work(context, index);
        }
        return;
    }
    pthread_mutex_lock(&pool.lock);
    for (pthread_t thread; pool.workers < helpers && pthread_create(&thread, NULL, serve, NULL) == 0; pool.workers++) {
        pthread_detach(thread);
    }
    pool.work = work;
    pool.context = context;
    pool.count = count;
    pool.next = 0;
    pool.invited = helpers;
    pthread_cond_broadcast(&pool.posted);
    pthread_mutex_unlock(&pool.lock);
    take_indices();
    pthread_mutex_lock(&pool.lock);
    pool.invited = 0; // A worker that has not woken yet is not waited for.
    while (pool.busy > 0) {
        pthread_cond_wait(&pool.left, &pool.lock);
    }
    pthread_mutex_unlock(&pool.lock);
    pthread_mutex_unlock(&pool.in_use);
}

struct Queue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t first, count, capacity;
    bool closed;
    void *items[];
};

Queue *queue_create(size_t capacity) {
    Queue *const queue = memory_zeroed(1, sizeof(Queue) + capacity * sizeof(void *));
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    queue->capacity = capacity;
    return queue;
}

void queue_destroy(Queue *queue) {
    if (queue) {
        pthread_cond_destroy(&queue->changed);
        pthread_mutex_destroy(&queue->lock);
        free(queue);
    }
}

bool queue_push(Queue *queue, void *item) {
    pthread_mutex_lock(&queue->lock);
    while (queue->count == queue->capacity && !queue->closed) {
        pthread_cond_wait(&queue->changed, &queue->lock);
    }
    const bool open = !queue->closed;
    if (open) {
        queue->items[(queue->first + queue->count++) % queue->capacity] = item;
        pthread_cond_broadcast(&queue->changed);
    }
    pthread_mutex_unlock(&queue->lock);
    return open;
}

void *queue_pop(Queue *queue) {
    pthread_mutex_lock(&queue->lock);
    while (queue->count == 0 && !queue->closed) {
        pthread_cond_wait(&queue->changed, &queue->lock);
    }
    void *item = NULL;
    if (queue->count > 0) {
        item = queue->items[queue->first];
        queue->first = (queue->first + 1) % queue->capacity;
        queue->count--;
        pthread_cond_broadcast(&queue->changed);
    }
    pthread_mutex_unlock(&queue->lock);
    return item;
}

void queue_close(Queue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}
