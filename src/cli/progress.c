#include "cli/progress.h"

#include "base/maths.h"

#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

// A log gets a line only when a fifth more is done and this many seconds have passed, or after a long silence, which
// some CI services take for a hang.
static const double BAR_SECONDS = 0.1, LINE_SECONDS = 5, SILENCE_SECONDS = 300;
enum { MOST_LINES = 5, WIDEST_BAR = 30 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

Progress progress_begin(const Arguments *arguments, const char *name, int64_t total_frames) {
    const char *const terminal = getenv("TERM");
    const double began = now();
    return (Progress){.name = arguments_value(arguments, "quiet") ? NULL : name,
                      .bar = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
                      .total = total_frames,
                      .began = began,
                      .shown_at = began - BAR_SECONDS};
}

// The pace is measured from the first frame, which alone pays for starting Mesa and for simulating up to it.
static void describe(const Progress *progress, char *text, size_t size) {
    const int64_t done = progress->shown_done, timed = done - progress->first_done;
    const int used = snprintf(text, size, "%3lld%% %lld/%lld", (long long)(100 * done / progress->total),
                              (long long)done, (long long)progress->total);
    if (timed > 0) {
        const double pace = (progress->shown_at - progress->first_at) / (double)timed;
        const long left = lround(ceil(pace * (double)(progress->total - done)));
        snprintf(text + used, size - (size_t)used, ", %ld:%02ld left", left / 60, left % 60);
    }
}

// The line never wraps, and the cursor is left at its start so that a note replaces it.
static void draw_bar(const Progress *progress, const char *figures) {
    struct winsize window = {0};
    const int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    const int spare = columns - (int)strlen(figures) - 5;
    const bool named = (int)strlen(progress->name) <= spare - WIDEST_BAR / 2;
    const int width = MAX(MIN(spare - (named ? (int)strlen(progress->name) : 0), WIDEST_BAR), 0);
    char bar[WIDEST_BAR + 1] = "";
    memset(bar, '.', (size_t)width);
    memset(bar, '#', (size_t)(width * progress->shown_done / progress->total));
    fprintf(stderr, "%s [%s] %s\033[K\r", named ? progress->name : "", bar, figures);
}

void progress_update(Progress *progress, int64_t frames_done) {
    if (!progress->name || frames_done < 1) {
        return;
    }
    const double time = now(), waited = time - progress->shown_at;
    if (progress->first_done == 0) {
        progress->first_done = frames_done;
        progress->first_at = time;
    }
    if (frames_done >= progress->total) {
        fputs(progress->bar ? "finishing\033[K\r" : "", stderr);
        return;
    }
    const bool advanced = (frames_done - progress->shown_done) * MOST_LINES >= progress->total;
    if (waited < (progress->bar ? BAR_SECONDS : advanced ? LINE_SECONDS : SILENCE_SECONDS)) {
        return;
    }
    progress->shown_at = time;
    progress->shown_done = frames_done;
    char figures[128];
    describe(progress, figures, sizeof figures);
    if (progress->bar) {
        draw_bar(progress, figures);
    } else {
        fprintf(stderr, "%s: %s\n", progress->name, figures);
    }
}

void progress_end(const Progress *progress, const char *written) {
    if (progress->name && progress->bar) {
        fputs("\r\033[K", stderr);
    }
    if (progress->name && written) {
        fprintf(stderr, "%s: %lld frame%s in %.1f s; wrote %s\n", progress->name, (long long)progress->total,
                progress->total == 1 ? "" : "s", now() - progress->began, written);
    }
}
