// Child processes, each with a two-way channel to its parent. llvmpipe has one rasteriser pool per process and does its
// vertex work on the calling thread, so threads alone cannot fill a large machine.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <sys/types.h>

// Absent when zeroed.
typedef struct Worker {
    pid_t id;
    int channel;
} Worker;

// All that a worker does. It should return when its channel fails.
typedef void WorkerMain(void *context, int channel);

// How many workers this machine's memory, or its container's share, can be expected to hold.
int workers_room(void);

// Forks workers[index], whose threads_count() will be `threads`. Call it before any thread is started. The worker gets
// SIGTERM if its parent dies. False if the system refuses.
bool workers_start(Worker *workers, size_t count, size_t index, int threads, WorkerMain *serve, void *context);

// Sends them the signal unless it is 0, closes their channels and waits for them to end.
void workers_stop(Worker *workers, size_t count, int signal_number);

// For a worker whose channel failed: stops it, says why in the error, and is false.
bool worker_lost(Worker *worker, Error *error);

// These wait, and are false once the other end has gone or a signal has told this process to stop.
bool channel_send(int channel, const void *bytes, size_t size);
bool channel_receive(int channel, void *bytes, size_t size);

// Waits until one of the workers has something to say or has gone, and gives it. NULL if there is none, or on a signal.
Worker *workers_wait(Worker *workers, size_t count);
