#include "assets/pdf.h"

#include "assets/easel.h"
#include "assets/picture.h"
#include "base/memory.h"

#include <errno.h>
#include <poppler.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

// A document keeps every font and image that it has used, so it is opened afresh after drawing this many pages.
enum { PAGES_PER_OPENING = 48 };

// Cairo moves each glyph to a whole pixel, which spaces small text unevenly. Pages up to this many pixels are drawn
// twice as large and reduced.
enum { LARGEST_DOUBLED = 2 << 20 };

struct PdfReader {
    pthread_mutex_t lock;
    char *path;
    PopplerDocument *document;
    int drawn;
};

PdfReader *pdf_reader_create(void) {
    PdfReader *const reader = NEW(PdfReader);
    pthread_mutex_init(&reader->lock, NULL);
    return reader;
}

char *pdf_libraries(void) {
    return memory_format("Poppler %s, Cairo %s", poppler_get_version(), cairo_version_string());
}

static void close_document(PdfReader *reader) {
    if (reader->document) {
        g_object_unref(reader->document);
    }
    free(reader->path);
    reader->document = NULL;
    reader->path = NULL;
    reader->drawn = 0;
}

void pdf_reader_destroy(PdfReader *reader) {
    if (reader) {
        close_document(reader);
        pthread_mutex_destroy(&reader->lock);
        free(reader);
    }
}

static PopplerDocument *load_document(const char *path, Error *error) {
    struct stat status;
    const bool found = stat(path, &status) == 0;
    if (!found || !S_ISREG(status.st_mode)) {
        error_set(error, STATUS_INPUT, "cannot read \"%s\": %s", path, found ? "not a regular file" : strerror(errno));
        return NULL;
    }
    char *const absolute = realpath(path, NULL);
    char *const uri = g_filename_to_uri(absolute, NULL, NULL);
    GError *failure = NULL;
    PopplerDocument *const document = poppler_document_new_from_file(uri, NULL, &failure);
    if (g_error_matches(failure, POPPLER_ERROR, POPPLER_ERROR_ENCRYPTED)) {
        error_set(error, STATUS_INPUT, "\"%s\" needs a password; save a copy that has none", path);
    } else if (!document) {
        error_set(error, STATUS_INPUT, "cannot read \"%s\" as a PDF: %s", path,
                  failure ? failure->message : "no reason given");
    }
    g_clear_error(&failure);
    g_free(uri);
    free(absolute);
    return document;
}

// The caller holds the lock, here and in open_page.
static bool open_document(PdfReader *reader, const char *path, Error *error) {
    if (!reader->document || strcmp(reader->path, path) != 0 || reader->drawn >= PAGES_PER_OPENING) {
        close_document(reader);
        reader->path = memory_format("%s", path);
        reader->document = load_document(path, error);
    }
    return reader->document != NULL;
}

static PopplerPage *open_page(PdfReader *reader, const char *path, int index, Vec2 *size, Error *error) {
    if (!open_document(reader, path, error)) {
        return NULL;
    }
    const bool exists = index < poppler_document_get_n_pages(reader->document);
    PopplerPage *const page = exists ? poppler_document_get_page(reader->document, index) : NULL;
    if (page) {
        poppler_page_get_size(page, &size->x, &size->y);
        if (size->x > 0 && size->y > 0 && isfinite(size->x * size->y)) {
            return page;
        }
        g_object_unref(page);
    }
    error_set(error, STATUS_INPUT, "page %d of \"%s\" is damaged", index + 1, path);
    return NULL;
}

bool pdf_count(PdfReader *reader, const char *path, int *pages, Error *error) {
    pthread_mutex_lock(&reader->lock);
    const bool opened = open_document(reader, path, error);
    *pages = opened ? poppler_document_get_n_pages(reader->document) : 0;
    pthread_mutex_unlock(&reader->lock);
    return opened && (*pages > 0 || error_input(error, "\"%s\" has no pages", path));
}

bool pdf_measure(PdfReader *reader, const char *path, int page, Vec2 *size, Error *error) {
    pthread_mutex_lock(&reader->lock);
    PopplerPage *const opened = open_page(reader, path, page, size, error);
    if (opened) {
        g_object_unref(opened);
    }
    pthread_mutex_unlock(&reader->lock);
    return opened != NULL;
}

// Leaves Cairo's byte order, and no alpha.
static Image *rasterise(PopplerPage *page, Vec2 size, int width, int height) {
    Image *const image = image_create(width, height);
    memset(image->pixels, 255, (size_t)width * (size_t)height * sizeof(Rgba));
    image->opaque = true;
    cairo_t *const cairo = easel_open(image);
    cairo_scale(cairo, width / size.x, height / size.y);
    poppler_page_render(page, cairo);
    cairo_destroy(cairo);
    return image;
}

Image *pdf_draw(PdfReader *reader, const char *path, int page, int width, int height, Error *error) {
    const int factor = width * height <= LARGEST_DOUBLED ? 2 : 1;
    Vec2 size;
    Image *drawn = NULL;
    pthread_mutex_lock(&reader->lock);
    PopplerPage *const opened = open_page(reader, path, page, &size, error);
    if (opened) {
        drawn = rasterise(opened, size, factor * width, factor * height);
        reader->drawn++;
        g_object_unref(opened);
    }
    pthread_mutex_unlock(&reader->lock);
    if (!drawn) {
        return NULL;
    }
    Image *const image = factor == 1 ? image_retain(drawn) : picture_resize(drawn, width, height);
    image_release(drawn);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        const Rgba stored = image->pixels[i];
        image->pixels[i] = (Rgba){stored.b, stored.g, stored.r, 255};
    }
    return image;
}
