// Each worker opens the scene for itself and draws every Nth frame, into slots of shared memory that it uses in turn.
// It sends a Report when a slot is filled, and is sent a byte when the slot is free again.
#include "cli/crew.h"

#include "base/threads.h"
#include "cli/workers.h"
#include "output/raster.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

enum {
    SLOTS = 2,
    MOST_WORKERS = 32,      // The one process that writes the files could not keep up with more.
    LEAST_FRAMES = 12,      // For each worker, to repay its start.
    SHARED_BYTES = 1 << 26, // For each worker: two 4K frames. Larger frames get fewer workers, which bounds the memory.
};

struct Crew {
    CrewDef def;
    Renderer *renderer; // Made when it is first needed.
    size_t scene;
    size_t count;
    Worker workers[MOST_WORKERS];
    Rgba *shared;
    size_t shared_size;
};

// Followed by the times.
typedef struct Order {
    size_t scene, place, count;
    int width, height;
} Order;

typedef struct Report {
    bool drawn;
    Error error;
} Report;

static Rgba *slot_pixels(const Crew *crew, const Order *order, size_t turn) {
    return crew->shared + (order->place * SLOTS + turn % SLOTS) * (size_t)order->width * (size_t)order->height;
}

static bool play_here(Crew *crew, Clip *clip, const Ticks *times, size_t count, FrameTaker *take, void *context,
                      Error *error) {
    if (!crew->renderer) {
        crew->renderer = renderer_create(crew->def.gl, error);
    }
    return crew->renderer && clip_play(clip, crew->renderer, times, count, take, context, error);
}

// A worker's side of an order.
typedef struct Shift {
    Crew *crew;
    int channel;
    Order order;
    Rect stale[SLOTS];
} Shift;

static bool hand_over(void *context, size_t turn, const Frame *frame, Error *error) {
    Shift *const shift = context;
    for (size_t i = 0; i < SLOTS; i++) {
        shift->stale[i] = rect_union(shift->stale[i], frame->changed);
    }
    char freed = 0;
    if (turn < SLOTS || channel_receive(shift->channel, &freed, 1)) {
        const Rect whole = {0, 0, frame->width, frame->height};
        Raster slot = raster_borrow(slot_pixels(shift->crew, &shift->order, turn), frame->width, frame->height);
        raster_update(&slot, frame, turn < SLOTS ? whole : rect_intersect(shift->stale[turn % SLOTS], whole));
        shift->stale[turn % SLOTS] = (Rect){0};
        if (channel_send(shift->channel, &(Report){.drawn = true}, sizeof(Report))) {
            return true;
        }
    }
    return error_environment(error, "a worker process was told to stop");
}

static bool fill_order(Shift *shift, const Ticks *times, Error *error) {
    const CrewDef *const def = &shift->crew->def;
    const Order *const order = &shift->order;
    OpenClip opened = {0};
    error_mute_notes(true); // The parent has opened it too.
    bool done = open_clip(&opened, &def->sources[order->scene], def->options, error);
    error_mute_notes(order->place > 0);
    if (done && (clip_info(opened.clip)->width != order->width || clip_info(opened.clip)->height != order->height)) {
        done = error_input(error, "the scene changed while it was being rendered");
    }
    done = done && play_here(shift->crew, opened.clip, times, order->count, hand_over, shift, error);
    open_clip_free(&opened);
    return done;
}

static void serve(void *crew, int channel) {
    Shift shift = {.crew = crew, .channel = channel};
    Report failure = {0};
    for (bool done = true; done && channel_receive(channel, &shift.order, sizeof shift.order);) {
        Ticks *const times = NEW_ARRAY(Ticks, shift.order.count);
        done = channel_receive(channel, times, shift.order.count * sizeof(Ticks)) &&
               fill_order(&shift, times, &failure.error);
        free(times);
    }
    // It stays until it is dismissed, so that the parent can still free the slots of the frames before the failure.
    if (failure.error.status && channel_send(channel, &failure, sizeof failure)) {
        for (char freed = 0; channel_receive(channel, &freed, 1);) {
        }
    }
}

Crew *crew_create(CrewDef def) {
    Crew *const crew = NEW(Crew);
    crew->def = def;
    const int wanted = MIN(def.workers, MOST_WORKERS);
    const size_t size = (size_t)wanted * SHARED_BYTES;
    void *const shared =
        wanted < 2 ? MAP_FAILED
                   : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (shared != MAP_FAILED) {
        crew->shared = shared;
        crew->shared_size = size;
        const int threads = (threads_count() + wanted - 1) / wanted;
        while (crew->count < (size_t)wanted &&
               workers_start(crew->workers, crew->count, crew->count, threads, serve, crew)) {
            crew->count++;
        }
    }
    return crew;
}

// They write no files, so there is nothing for them to clean up.
static void dismiss(Crew *crew) {
    workers_stop(crew->workers, crew->count, SIGKILL);
    crew->count = 0;
}

void crew_destroy(Crew *crew) {
    if (!crew) {
        return;
    }
    dismiss(crew);
    if (crew->shared) {
        munmap(crew->shared, crew->shared_size);
    }
    if (crew->renderer) {
        renderer_destroy(crew->renderer);
    }
    free(crew);
}

typedef struct Opening {
    const Crew *crew;
    OpenClip *opened;
    Error *error;
} Opening;

static void *open_scene(void *context) {
    const Opening *const opening = context;
    const CrewDef *const def = &opening->crew->def;
    open_clip(opening->opened, &def->sources[opening->crew->scene], def->options, opening->error);
    return NULL;
}

bool crew_open_clip(Crew *crew, size_t scene, OpenClip *opened, Error *error) {
    crew->scene = scene;
    Opening opening = {crew, opened, error};
    pthread_t thread;
    if (crew->renderer || crew->count > 0 || threads_count() < 2 ||
        pthread_create(&thread, NULL, open_scene, &opening) != 0) {
        open_scene(&opening);
    } else {
        Error ignored; // It is met again when there is something to draw.
        crew->renderer = renderer_create(crew->def.gl, &ignored);
        pthread_join(thread, NULL);
    }
    return opened->clip != NULL;
}

static bool send_orders(Crew *crew, Order *orders, size_t used, const Ticks *times, size_t count, Error *error) {
    Ticks *const own = NEW_ARRAY(Ticks, count / used + 1);
    bool sent = true;
    for (size_t place = 0; sent && place < used; place++) {
        Order *const order = &orders[place];
        for (size_t i = place; i < count; i += used) {
            own[order->count++] = times[i];
        }
        Worker *const worker = &crew->workers[place];
        sent = (channel_send(worker->channel, order, sizeof *order) &&
                channel_send(worker->channel, own, order->count * sizeof(Ticks))) ||
               worker_lost(worker, error);
    }
    free(own);
    return sent;
}

static bool await_frame(Worker *worker, Error *error) {
    Report report;
    if (!channel_receive(worker->channel, &report, sizeof report)) {
        return worker_lost(worker, error);
    }
    if (!report.drawn) {
        *error = report.error;
    }
    return report.drawn;
}

static bool gather(Crew *crew, const Order *orders, size_t used, size_t count, FrameTaker *take, void *context,
                   Error *error) {
    const Rect whole = {0, 0, orders->width, orders->height};
    Raster previous = {0};
    for (size_t i = 0; i < count; i++) {
        if (!await_frame(&crew->workers[i % used], error)) {
            return false;
        }
        Rgba *const pixels = slot_pixels(crew, &orders[i % used], i / used);
        const Raster current = raster_borrow(pixels, whole.x1, whole.y1);
        const Frame frame = {whole.x1, whole.y1, pixels, i ? raster_difference(&previous, &current, whole) : whole};
        previous = current;
        if (i > 0 && i - 1 + used * SLOTS < count) {
            channel_send(crew->workers[(i - 1) % used].channel, "", 1); // A loss shows when its turn comes.
        }
        if (!take(context, i, &frame, error)) {
            return false;
        }
    }
    return true;
}

bool crew_play(Crew *crew, Clip *clip, const Ticks *times, size_t count, FrameTaker *take, void *context,
               Error *error) {
    const ClipInfo *const info = clip_info(clip);
    const size_t room = crew->shared_size / (SLOTS * sizeof(Rgba) * (size_t)info->width * (size_t)info->height);
    const size_t used = MIN(crew->count, MIN(room, count / LEAST_FRAMES));
    if (used < 2) {
        return count == 0 || play_here(crew, clip, times, count, take, context, error);
    }
    Order orders[MOST_WORKERS];
    for (size_t place = 0; place < used; place++) {
        orders[place] = (Order){.scene = crew->scene, .place = place, .width = info->width, .height = info->height};
    }
    if (send_orders(crew, orders, used, times, count, error) &&
        gather(crew, orders, used, count, take, context, error)) {
        return true;
    }
    dismiss(crew); // They are part of the way through their orders. Later scenes are drawn in this process.
    return false;
}
