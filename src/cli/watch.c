// Files are polled, since inotify misses changes made across a network share or from outside a container.
#include "cli/watch.h"

#include "base/hash.h"
#include "base/interrupt.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 100000 };

typedef struct Watch {
    Arguments *arguments;
    const SceneSource *sources;
    size_t count;
    RenderOnce *render;
    ClipOptions options;
    Inputs files;
} Watch;

// By its visible names and not its time, which writing an output there would change.
static uint64_t stamp_folder(const char *path) {
    uint64_t sum = 0;
    DIR *const folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        sum += entry->d_name[0] == '.' ? 0 : hash_bytes(0, entry->d_name, strlen(entry->d_name));
    }
    if (folder) {
        closedir(folder);
    }
    return sum;
}

static uint64_t stamp(const Inputs *files) {
    uint64_t hash = 0;
    for (size_t i = 0; i < files->paths.count; i++) {
        struct stat status;
        if (stat(files->paths.items[i], &status) != 0) {
            status = (struct stat){0};
        }
        const int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
        hash += S_ISDIR(status.st_mode) ? stamp_folder(files->paths.items[i]) : HASH_VALUE(i, facts);
    }
    return hash;
}

static bool start_process(pid_t *child, Error *error) {
    fflush(NULL);
    *child = fork();
    return *child >= 0 || error_environment(error, "cannot start a process: %s", strerror(errno));
}

static void await(pid_t child) {
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
        kill(child, SIGTERM);
    }
}

// With a NUL after each. Whatever there is to say about a scene, its render will say.
static void write_inputs(const Watch *watch, FILE *list) {
    if (!freopen("/dev/null", "w", stderr)) {
        return;
    }
    for (size_t i = 0; i < watch->count; i++) {
        OpenClip opened = {0};
        Error unused;
        open_clip(&opened, &watch->sources[i], &watch->options, &unused);
        for (size_t j = 0; j < opened.inputs.paths.count; j++) {
            fwrite(opened.inputs.paths.items[j], strlen(opened.inputs.paths.items[j]) + 1, 1, list);
        }
        open_clip_free(&opened);
    }
    fflush(list);
}

// Opening a scene may start threads, after which this process could not fork; so another does it.
static bool list_inputs(const Watch *watch, Inputs *files, Error *error) {
    FILE *const list = tmpfile();
    if (!list) {
        return error_environment(error, "cannot make a temporary file: %s", strerror(errno));
    }
    pid_t child = 0;
    const bool started = start_process(&child, error);
    if (child == 0) {
        write_inputs(watch, list);
        _exit(STATUS_DONE);
    }
    if (started) {
        await(child);
    }
    char *path = NULL;
    size_t room = 0;
    for (rewind(list); getdelim(&path, &room, 0, list) > 0;) {
        inputs_add(files, path);
    }
    free(path);
    fclose(list);
    return started;
}

static Inputs scene_files(const Watch *watch) {
    Inputs files = {0};
    for (size_t i = 0; i < watch->count; i++) {
        if (watch->sources[i].path) {
            inputs_add(&files, watch->sources[i].path);
        }
    }
    return files;
}

// The list is made again if a file changes meanwhile, since it may now name others.
static bool find_files(Watch *watch, uint64_t *seen, Error *error) {
    for (bool steady = false; !steady;) {
        const uint64_t before = stamp(&watch->files);
        Inputs found = scene_files(watch);
        if (!interrupt_check(error) || !list_inputs(watch, &found, error)) {
            inputs_free(&found);
            return false;
        }
        *seen = stamp(&found);
        steady = stamp(&watch->files) == before;
        inputs_free(&watch->files);
        watch->files = found;
    }
    return true;
}

static bool render_until_changed(const Watch *watch, uint64_t seen, Error *error) {
    pid_t child = 0;
    if (!start_process(&child, error)) {
        return false;
    }
    if (child == 0) {
        Error failure = {0};
        if (!watch->render(watch->arguments, watch->sources, watch->count, &failure)) {
            command_report(&failure, error);
        }
        fflush(NULL);
        _exit((int)failure.status);
    }
    while (!interrupt_signal() && stamp(&watch->files) == seen) {
        if (child && waitpid(child, NULL, WNOHANG) == child) {
            child = 0;
            const size_t count = watch->files.paths.count;
            error_note("watching %zu file%s; Ctrl-C stops", count, count == 1 ? "" : "s");
        }
        usleep(POLL_MICROSECONDS);
    }
    if (child) {
        kill(child, SIGTERM);
        await(child);
    }
    // An editor may take several steps to save.
    for (uint64_t last = seen, next; !interrupt_signal() && (next = stamp(&watch->files)) != last; last = next) {
        usleep(POLL_MICROSECONDS);
    }
    return interrupt_check(error);
}

bool watch_scenes(Arguments *arguments, const SceneSource *sources, size_t count, RenderOnce *render, Error *error) {
    Watch watch = {.arguments = arguments, .sources = sources, .count = count, .render = render};
    watch.files = scene_files(&watch);
    uint64_t seen = 0;
    for (bool going = clip_options_read(arguments, &watch.options, NULL, error); going;) {
        going = find_files(&watch, &seen, error) && render_until_changed(&watch, seen, error);
    }
    inputs_free(&watch.files);
    return false;
}
