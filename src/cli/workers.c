#include "cli/workers.h"

#include "base/interrupt.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/threads.h"
#include "render/renderer.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WORKER_BYTES = 512 << 20 };
enum { PATIENCE_MS = 100 }; // A signal may go to another thread, and then wakes nothing here.

int workers_room(void) {
    static const char *const LIMITS[] = {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"};
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++) {
        char text[32];
        FILE *const file = fopen(LIMITS[i], "re");
        if (file) {
            const double limit = fgets(text, sizeof text, file) ? strtod(text, NULL) : 0;
            bytes = limit > 0 ? MIN(bytes, limit) : bytes;
            fclose(file);
        }
    }
    return MAX((int)(bytes / WORKER_BYTES), 1);
}

bool workers_start(Worker *workers, size_t count, size_t index, int threads, WorkerMain *serve, void *context) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    fflush(NULL);
    const pid_t id = fork();
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        close(ends[0]);
        for (size_t i = 0; i < count; i++) {
            if (workers[i].id) {
                close(workers[i].channel);
            }
        }
        threads_limit(threads);
        renderer_prepare_process();
        serve(context, ends[1]);
        _exit(STATUS_DONE);
    }
    close(ends[1]);
    if (id < 0) {
        close(ends[0]);
        return false;
    }
    workers[index] = (Worker){id, ends[0]};
    return true;
}

// Gives the status of waitpid.
static int reap(Worker *worker) {
    int status = 0;
    while (waitpid(worker->id, &status, 0) < 0 && errno == EINTR) {
    }
    close(worker->channel);
    *worker = (Worker){0};
    return status;
}

void workers_stop(Worker *workers, size_t count, int signal_number) {
    for (size_t i = 0; i < count; i++) {
        if (workers[i].id) {
            kill(workers[i].id, signal_number);
            shutdown(workers[i].channel, SHUT_RDWR);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (workers[i].id) {
            reap(&workers[i]);
        }
    }
}

bool worker_lost(Worker *worker, Error *error) {
    if (!interrupt_check(error)) {
        return false; // The worker may be well, and is stopped with the others.
    }
    const int status = reap(worker);
    if (!WIFSIGNALED(status)) {
        return error_environment(error, "a worker process stopped before its work was done");
    }
    return error_environment(error, "a worker process was ended by a signal (%s)%s", strsignal(WTERMSIG(status)),
                             WTERMSIG(status) == SIGKILL ? "; if memory ran out, ask for fewer with --workers" : "");
}

static bool wait_for(struct pollfd *channels, size_t count) {
    while (!interrupt_signal()) {
        const int ready = poll(channels, count, PATIENCE_MS);
        if (ready > 0 || (ready < 0 && errno != EINTR)) {
            return ready > 0;
        }
    }
    return false;
}

static bool transfer(int channel, short direction, char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        if (!wait_for(&(struct pollfd){channel, direction, 0}, 1)) {
            return false;
        }
        const ssize_t count = direction == POLLOUT ? send(channel, bytes + done, size - done, MSG_DONTWAIT)
                                                   : recv(channel, bytes + done, size - done, MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN)) {
            return false;
        }
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool channel_send(int channel, const void *bytes, size_t size) {
    return transfer(channel, POLLOUT, (char *)bytes, size);
}

bool channel_receive(int channel, void *bytes, size_t size) {
    return transfer(channel, POLLIN, bytes, size);
}

Worker *workers_wait(Worker *workers, size_t count) {
    struct pollfd *const channels = NEW_ARRAY(struct pollfd, count);
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        channels[i] = (struct pollfd){workers[i].id ? workers[i].channel : -1, POLLIN, 0};
        any = any || workers[i].id;
    }
    Worker *ready = NULL;
    if (any && wait_for(channels, count)) {
        for (size_t i = 0; !ready && i < count; i++) {
            ready = channels[i].revents ? &workers[i] : NULL;
        }
    }
    free(channels);
    return ready;
}
