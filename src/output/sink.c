// The table of formats, and the thread that takes frames to one.
#include "base/interrupt.h"
#include "base/threads.h"
#include "output/format.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

// One being filled, one being encoded, the one before that, and one waiting.
enum { SLOTS = 4 };

static const Format *const FORMATS[] = {&MP4_FORMAT,  &WEBP_FORMAT, &GIF_FORMAT,
                                        &WEBM_FORMAT, &Y4M_FORMAT,  &STILL_FORMAT};

typedef struct Slot {
    Raster raster;
    Rect stale; // What has changed since it was last filled.
    Rect changed;
    int64_t number;
} Slot;

struct Sink {
    SinkDef def;
    const Format *format;
    void *writer;
    Slot slots[SLOTS];
    Queue *empty, *full;
    pthread_t thread;
    bool running, started, completed;
    atomic_bool stopped; // The thread failed, with `failure` filled, or its work is not wanted.
    Error failure;
};

const Format *format_choose(const char *path, Error *error) {
    if (strcmp(path, "-") == 0) {
        return &Y4M_FORMAT;
    }
    const bool numbered = strstr(path, "{frame");
    if (file_has_extension(path, "/") || (numbered && file_has_extension(path, ".png"))) {
        return &SEQUENCE_FORMAT;
    }
    if (numbered) {
        error_set(error, STATUS_INPUT, "\"%s\": only a .png output can hold {frame}", path);
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (file_has_extension(path, FORMATS[i]->extension)) {
            return FORMATS[i];
        }
    }
    error_set(error, STATUS_INPUT,
              "cannot tell the format of \"%s\": end it in .mp4, .gif, .webp, .webm, .y4m or .png, or in / for a "
              "folder of PNG frames",
              path);
    return NULL;
}

bool format_commit_file(void *writer, Error *error) {
    return aside_commit(writer, error);
}

bool format_spare_inputs(const Inputs *inputs, const char *path, Error *error) {
    return !inputs || !inputs_include(inputs, path) ||
           error_input(error, "the output \"%s\" would replace one of the inputs", path);
}

static bool check_format(const Format *format, const SinkDef *def, Error *error) {
    if (def->transparent && !format->alpha) {
        return error_input(error,
                           "\"%s\": %s cannot be transparent; write PNG, WebP, WebM or GIF, or give a background",
                           def->path, format->name);
    }
    if (def->max_bytes > 0 && !format->squeezes) {
        return error_input(error, "\"%s\": %s cannot be fitted to a size; write GIF, WebP, WebM or MP4", def->path,
                           format->name);
    }
    if (def->max_bytes > 0 && def->shards > 1) {
        return error_input(error,
                           "--max-size cannot go with --shard, because parts of different quality cannot be joined");
    }
    if (MAX(def->width, def->height) > format->longest_side) {
        return error_input(error, "\"%s\": %s holds at most %d pixels a side", def->path, format->name,
                           format->longest_side);
    }
    if (def->frame_count < 1) {
        return error_input(error, "\"%s\" would hold no frames", def->path);
    }
    if (strcmp(def->path, "-") == 0) {
        return !isatty(STDOUT_FILENO) || error_input(error, "\"-\" is raw video: send it to a pipe or a file");
    }
    return format_spare_inputs(def->inputs, def->path, error);
}

static void *deliver(void *context) {
    Sink *const sink = context;
    Slot *previous = NULL;
    int64_t index = 0;
    for (Slot *slot; (slot = queue_pop(sink->full)) && !sink->stopped; previous = slot) {
        const Delivery delivery = {&slot->raster, previous ? &previous->raster : NULL, slot->changed, slot->number,
                                   index++};
        if (!interrupt_check(&sink->failure) || !sink->format->write(sink->writer, &delivery, &sink->failure)) {
            sink->stopped = true;
            break;
        }
        if (previous) {
            queue_push(sink->empty, previous);
        }
    }
    queue_close(sink->empty);
    return NULL;
}

static bool start(Sink *sink, const Format *format, Error *error) {
    const SinkDef *const def = &sink->def;
    const Layout layout = !format->yuv ? LAYOUT_RGBA : def->transparent ? LAYOUT_YUVA : LAYOUT_YUV;
    sink->empty = queue_create(SLOTS);
    sink->full = queue_create(SLOTS);
    for (int i = 0; i < SLOTS && i <= def->frame_count; i++) {
        sink->slots[i].raster = raster_create(layout, def->width, def->height);
        queue_push(sink->empty, &sink->slots[i]);
    }
    const Raster *const raster = &sink->slots[0].raster;
    if (raster->width != def->width || raster->height != def->height) {
        error_note("\"%s\" is padded from %dx%d to %dx%d, because %s needs even sizes", def->path, def->width,
                   def->height, raster->width, raster->height, format->name);
    }
    const int cause = pthread_create(&sink->thread, NULL, deliver, sink);
    sink->running = cause == 0;
    return sink->running || error_environment(error, "cannot start a thread: %s", strerror(cause));
}

Sink *sink_open(const SinkDef *def, Error *error) {
    const Format *const format = format_choose(def->path, error);
    if (!format || !check_format(format, def, error)) {
        return NULL;
    }
    Sink *const sink = NEW(Sink);
    sink->def = *def;
    sink->format = def->max_bytes > 0 ? &FITTED_FORMAT : format;
    sink->writer = memory_zeroed(1, sink->format->size);
    if (!sink->format->open(sink->writer, &sink->def, error) || !start(sink, format, error)) {
        sink_destroy(sink);
        return NULL;
    }
    return sink;
}

bool sink_holds(const Sink *sink, int64_t number) {
    return sink->def.resume && sink->format->holds && sink->format->holds(sink->writer, number);
}

static bool check_thread(const Sink *sink, Error *error) {
    if (!sink->stopped) {
        return true;
    }
    *error = sink->failure;
    return false;
}

bool sink_write(Sink *sink, const Frame *frame, int64_t number, Error *error) {
    Slot *const slot = queue_pop(sink->empty);
    if (!check_thread(sink, error)) {
        return false;
    }
    const Rect whole = {0, 0, frame->width, frame->height};
    slot->changed = sink->started ? rect_intersect(frame->changed, whole) : whole;
    slot->number = number;
    sink->started = true;
    for (int i = 0; i < SLOTS; i++) {
        sink->slots[i].stale = rect_union(sink->slots[i].stale, slot->changed);
    }
    raster_update(&slot->raster, frame, slot->stale);
    slot->stale = (Rect){0};
    queue_push(sink->full, slot);
    return true;
}

static void join_thread(Sink *sink) {
    if (sink->running) {
        queue_close(sink->full);
        pthread_join(sink->thread, NULL);
        sink->running = false;
    }
}

bool sink_complete(Sink *sink, Error *error) {
    join_thread(sink);
    sink->completed = sink->completed || (check_thread(sink, error) &&
                                          (!sink->format->complete || sink->format->complete(sink->writer, error)) &&
                                          interrupt_check(error));
    return sink->completed;
}

bool sink_finish(Sink *sink, Error *error) {
    return sink_complete(sink, error) && sink->format->commit(sink->writer, error);
}

void sink_destroy(Sink *sink) {
    if (!sink) {
        return;
    }
    sink->stopped = true;
    join_thread(sink);
    sink->format->close(sink->writer);
    for (int i = 0; i < SLOTS; i++) {
        raster_free(&sink->slots[i].raster);
    }
    queue_destroy(sink->empty);
    queue_destroy(sink->full);
    free(sink->writer);
    free(sink);
}
