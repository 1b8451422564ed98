// An output that must fit a size. It is written as usual while the frames are spooled; if it is too large, it is
// written again from the spool, in a search for the least squeeze that fits.
#include "output/budget.h"
#include "output/spool.h"

#include <errno.h>
#include <sys/stat.h>

static const double USUAL_SAVING = 0.08; // Of one step of squeeze, in the size's logarithm.
static const double NEAR_ENOUGH = 0.92;  // A file that fills this much of the budget ends the search.

typedef struct Attempt {
    SinkDef def;
    void *writer;
} Attempt;

typedef struct Sample {
    int squeeze;
    int64_t size; // 0 if it was not tried.
} Sample;

typedef struct Fitted {
    Aside place; // Never committed: it holds the folders, and shows the spool the disk.
    const SinkDef *def;
    const Format *format;
    Spool *spool;
    Attempt *current, *fitting;
} Fitted;

static void drop_attempt(const Fitted *fitted, Attempt **attempt) {
    if (*attempt) {
        fitted->format->close((*attempt)->writer);
        free((*attempt)->writer);
        free(*attempt);
        *attempt = NULL;
    }
}

static bool begin_attempt(Fitted *fitted, int squeeze, Error *error) {
    drop_attempt(fitted, &fitted->current);
    Attempt *const attempt = fitted->current = NEW(Attempt);
    *attempt = (Attempt){.def = *fitted->def, .writer = memory_zeroed(1, fitted->format->size)};
    attempt->def.squeeze = squeeze;
    return fitted->format->open(attempt->writer, &attempt->def, error);
}

// Measures the current attempt, and keeps it if it fits.
static bool end_attempt(Fitted *fitted, Sample *sample, Error *error) {
    const Aside *const file = fitted->current->writer;
    struct stat status;
    if (!fitted->format->complete(fitted->current->writer, error)) {
        return false;
    }
    if (fstat(fileno(file->stream), &status) != 0) {
        return aside_failed(file, errno, error);
    }
    *sample = (Sample){fitted->current->def.squeeze, status.st_size};
    if (sample->size <= fitted->def->max_bytes) {
        drop_attempt(fitted, &fitted->fitting);
        fitted->fitting = fitted->current;
        fitted->current = NULL;
    }
    return true;
}

// Sizes fall about geometrically. `fits` lies past the last step until one is found.
static int next_squeeze(Sample first, Sample over, Sample fits, int64_t budget) {
    const Sample other = fits.size ? fits : first;
    const double saving = other.squeeze == over.squeeze
                              ? USUAL_SAVING
                              : log((double)over.size / (double)other.size) / (other.squeeze - over.squeeze);
    const double steps = ceil(log((double)over.size / (double)budget) / fmax(saving, 1e-6));
    return (int)maths_clamp(over.squeeze + steps, over.squeeze + 1, fits.squeeze - 1);
}

static bool fitted_open(void *writer, const SinkDef *def, Error *error) {
    Fitted *const fitted = writer;
    fitted->def = def;
    fitted->format = format_choose(def->path, error);
    fitted->spool = aside_open(&fitted->place, def->path, error) ? spool_create(&fitted->place, error) : NULL;
    return fitted->spool && begin_attempt(fitted, 0, error);
}

static bool fitted_write(void *writer, const Delivery *frame, Error *error) {
    const Fitted *const fitted = writer;
    return spool_add(fitted->spool, frame, error) && fitted->format->write(fitted->current->writer, frame, error);
}

static bool refuse(const SinkDef *def, Sample least, Error *error) {
    enum { NARROWEST = 64 };
    const double scale = 0.9 * pow((double)def->max_bytes / (double)least.size, 0.75); // Detail shrinks less than area.
    const int width = (int)(def->width * scale) & ~1, height = (int)(def->height * scale) & ~1;
    char smaller[64] = "";
    if (MIN(width, height) >= NARROWEST) {
        snprintf(smaller, sizeof smaller, ", such as %dx%d", width, height);
    }
    return error_input(error,
                       "\"%s\" cannot fit in %s: at the lowest quality it takes %s; raise --max-size, shorten the "
                       "clip, or give a smaller --size%s",
                       def->path, budget_text(def->max_bytes).text, budget_text(least.size).text, smaller);
}

static bool fitted_complete(void *writer, Error *error) {
    Fitted *const fitted = writer;
    const int64_t budget = fitted->def->max_bytes;
    Sample first = {0}, fits = {.squeeze = SQUEEZE_MOST + 1};
    if (!end_attempt(fitted, &first, error)) {
        return false;
    }
    if (fitted->fitting) {
        return true;
    }
    Sample over = first;
    while (over.squeeze + 1 < fits.squeeze && (double)fits.size < NEAR_ENOUGH * (double)budget) {
        Sample sample = {0};
        if (!begin_attempt(fitted, next_squeeze(first, over, fits, budget), error) ||
            !spool_replay(fitted->spool, fitted->format->write, fitted->current->writer, error) ||
            !end_attempt(fitted, &sample, error)) {
            return false;
        }
        *(sample.size <= budget ? &fits : &over) = sample;
    }
    if (!fitted->fitting) {
        return refuse(fitted->def, over, error);
    }
    error_note("\"%s\" would be %s, so its quality was lowered by %d of %d steps, to %s", fitted->def->path,
               budget_text(first.size).text, fits.squeeze, SQUEEZE_MOST, budget_text(fits.size).text);
    return true;
}

static bool fitted_commit(void *writer, Error *error) {
    const Fitted *const fitted = writer;
    return fitted->format->commit(fitted->fitting->writer, error);
}

static void fitted_close(void *writer) {
    Fitted *const fitted = writer;
    drop_attempt(fitted, &fitted->current);
    drop_attempt(fitted, &fitted->fitting);
    spool_destroy(fitted->spool);
    aside_discard(&fitted->place);
}

const Format FITTED_FORMAT = {.size = sizeof(Fitted),
                              .open = fitted_open,
                              .write = fitted_write,
                              .complete = fitted_complete,
                              .commit = fitted_commit,
                              .close = fitted_close};
