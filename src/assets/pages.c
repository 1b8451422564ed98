#include "assets/pages.h"

#include "assets/folder.h"
#include "assets/pdf.h"
#include "assets/picture.h"
#include "assets/sample_pages.h"
#include "base/interrupt.h"
#include "base/threads.h"
#include "draw/frame.h"

#include <string.h>
#include <sys/stat.h>

// Of images that were decoded to check them, this many pixels are kept so that they need not be decoded again.
enum { KEPT_PIXELS = 20 << 20 };

typedef enum PageKind { PAGE_IMAGE, PAGE_PDF, PAGE_TEXT, PAGE_SAMPLE } PageKind;

typedef struct TextPage {
    const char *text;
    TextStyle style;
    Color paper;
} TextPage;

typedef struct Page {
    PageKind kind;
    const char *path;
    int index, total; // Within a PDF or the samples.
    Vec2 size;        // Of an image.
    const TextPage *text;
    bool keep;
    Image *_Atomic decoded;
} Page;

struct Pages {
    ARRAY(Page) list;
    PdfReader *reader;
    Arena arena;
};

Pages *pages_create(void) {
    Pages *const pages = NEW(Pages);
    pages->reader = pdf_reader_create();
    return pages;
}

void pages_destroy(Pages *pages) {
    if (pages) {
        for (size_t i = 0; i < pages->list.count; i++) {
            image_release(pages->list.items[i].decoded);
        }
        free(pages->list.items);
        pdf_reader_destroy(pages->reader);
        arena_free(&pages->arena);
        free(pages);
    }
}

int pages_count(const Pages *pages) {
    return (int)pages->list.count;
}

// Adds `count` pages that differ only in their index.
static bool add_pages(Pages *pages, Page page, int count, Error *error) {
    if (count > PAGES_MOST - pages_count(pages)) {
        return error_input(error, "a book can have at most %d pages", PAGES_MOST);
    }
    for (int i = 0; i < count; i++, page.index++) {
        ARRAY_PUSH(pages->list, page);
    }
    return true;
}

static bool add_file(Pages *pages, const char *path, Inputs *inputs, Error *error) {
    inputs_add(inputs, path);
    Page page = {.kind = file_has_extension(path, ".pdf") ? PAGE_PDF : PAGE_IMAGE, .path = path, .total = 1};
    int width = 0, height = 0;
    const bool read = page.kind == PAGE_PDF ? pdf_count(pages->reader, path, &page.total, error)
                                            : picture_measure(path, &width, &height, error);
    page.size = (Vec2){width, height};
    return read && interrupt_check(error) && add_pages(pages, page, page.total, error);
}

bool pages_add_path(Pages *pages, const char *path, Inputs *inputs, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return add_file(pages, arena_format(&pages->arena, "%s", path), inputs, error);
    }
    inputs_add(inputs, path);
    FolderFiles files = {0};
    bool added = folder_list_pages(&pages->arena, path, &files, error);
    for (size_t i = 0; added && i < files.count; i++) {
        added = add_file(pages, files.paths[i], inputs, error);
    }
    return added;
}

bool pages_add_text(Pages *pages, const char *text, TextStyle style, Color paper, Error *error) {
    const TextPage page = {text, style, paper};
    double width = 0, height = 0;
    return text_measure(text, &style, &width, &height, error) &&
           add_pages(pages, (Page){.kind = PAGE_TEXT, .text = arena_copy(&pages->arena, &page, 1, sizeof page)}, 1,
                     error);
}

bool pages_add_samples(Pages *pages, int count, Error *error) {
    return add_pages(pages, (Page){.kind = PAGE_SAMPLE, .total = count}, count, error);
}

// Reads a page number and the spaces round it. `otherwise` stands for a missing one.
static long read_number(const char **text, long otherwise) {
    *text += strspn(*text, " ");
    const size_t digits = strspn(*text, "0123456789");
    const long number = digits > 0 ? strtol(*text, NULL, 10) : otherwise;
    *text += digits + strspn(*text + digits, " ");
    return number;
}

// Reads "4", "4-7", "4-" or "-7", up to a comma or the end.
static bool read_span(const char **text, long total, long *first, long *last, Error *error) {
    *first = *last = read_number(text, -1);
    const size_t dash = **text == '-' ? 1 : strncmp(*text, "\u2013", 3) == 0 ? 3 : 0;
    if (dash > 0) {
        *text += dash;
        *first = *first < 0 ? 1 : *first;
        *last = read_number(text, total);
    }
    if (*first < 0 || (**text != ',' && **text != 0)) {
        return error_input(error, "expected page numbers such as \"3-10\" or \"1,4-7,10-\"");
    }
    const long wrong = *first < 1 || *first > total ? *first : *last;
    if (wrong < 1 || wrong > total) {
        return error_input(error, "there is no page %ld; the pages are 1 to %ld", wrong, total);
    }
    return *first <= *last || error_input(error, "the range %ld-%ld runs backward", *first, *last);
}

bool pages_select(Pages *pages, const char *range, Error *error) {
    const long total = pages_count(pages);
    const Page *const all = arena_copy(&pages->arena, pages->list.items, pages->list.count, sizeof(Page));
    pages->list.count = 0;
    bool valid = true;
    do {
        long first = 0, last = 0;
        valid = read_span(&range, total, &first, &last, error);
        for (long number = first; valid && number <= last; number++) {
            valid = add_pages(pages, all[number - 1], 1, error);
        }
    } while (valid && *range++ == ',');
    return valid;
}

// Zero for a page that takes its leaf's shape.
static bool own_size(Pages *pages, const Page *page, Vec2 *size, Error *error) {
    *size = page->size;
    return page->kind != PAGE_PDF || pdf_measure(pages->reader, page->path, page->index, size, error);
}

bool pages_shape(Pages *pages, double *shape, Error *error) {
    Vec2 size = {0};
    for (size_t i = 0; i < pages->list.count && size.x == 0; i++) {
        if (!own_size(pages, &pages->list.items[i], &size, error)) {
            return false;
        }
    }
    *shape = size.x > 0 ? size.x / size.y : 0.75;
    return true;
}

static bool check_page(Pages *pages, Page *page, Error *error) {
    if (page->kind != PAGE_IMAGE) {
        Vec2 size;
        return own_size(pages, page, &size, error);
    }
    Image *const image = picture_load(page->path, error);
    image_release(page->keep ? atomic_exchange(&page->decoded, image) : image);
    return image != NULL;
}

typedef struct Checking {
    Pages *pages;
    Page *first;
    bool *sound;
} Checking;

static void check_one(void *context, size_t index) {
    const Checking *const checking = context;
    Error ignored;
    checking->sound[index] = !interrupt_signal() && check_page(checking->pages, &checking->first[index], &ignored);
}

bool pages_check(Pages *pages, int first, int last, Error *error) {
    const size_t count = (size_t)MAX(last - first + 1, 0);
    Checking checking = {pages, &pages->list.items[first], ARENA_NEW(&pages->arena, bool, count)};
    double pixels = 0;
    for (size_t i = 0; i < count; i++) {
        pixels += checking.first[i].size.x * checking.first[i].size.y;
        checking.first[i].keep = pixels <= KEPT_PIXELS;
    }
    threads_for_each(count, check_one, &checking);
    // Asking again for the message names the first broken page, whichever thread found it.
    for (size_t i = 0; i < count; i++) {
        if (!checking.sound[i] && !(interrupt_check(error) && check_page(pages, &checking.first[i], error))) {
            return false;
        }
    }
    return true;
}

int pages_fitted_height(const Pages *pages, int page, double shape, double pixels) {
    const Page *const source = &pages->list.items[page];
    const double tallest = PAGES_LONGEST_SIDE / MAX(shape, 1);
    // An image of another shape needs texels to spare, or its margins would blur into it.
    const double own = MAX(source->size.y, source->size.x / shape);
    const bool same_shape = fabs(source->size.x - shape * source->size.y) < 1;
    const double texels = source->kind == PAGE_IMAGE && (same_shape || own >= 256) ? own : tallest;
    return picture_fitted_side((int)MAX(round(MIN(texels, tallest)), 1), pixels);
}

static Image *draw_image(Page *page, int width, int height, Error *error) {
    Image *const kept = atomic_exchange(&page->decoded, NULL);
    Image *const image = kept ? kept : picture_load(page->path, error);
    if (!image || (image->width == width && image->height == height)) {
        return image;
    }
    Image *const resized = picture_resize(image, width, height);
    image_release(image);
    return resized;
}

static Image *draw_content(Pages *pages, Page *page, int width, int height, Error *error) {
    if (page->kind == PAGE_TEXT) {
        TextStyle style = page->text->style;
        style.size *= height;
        return text_card(width, height, page->text->paper, page->text->text, &style, error);
    }
    if (page->kind == PAGE_SAMPLE) {
        return sample_page_draw(page->index, page->total, width, height, error);
    }
    return page->kind == PAGE_PDF ? pdf_draw(pages->reader, page->path, page->index, width, height, error)
                                  : draw_image(page, width, height, error);
}

// A margin of under a pixel on each side would only show as a line along one edge.
static int fitted_side(double wanted, int room) {
    return wanted > room - 2 ? room : (int)MAX(round(wanted), 1);
}

Image *pages_draw(Pages *pages, int page, int width, int height, Error *error) {
    Page *const source = &pages->list.items[page];
    Vec2 size;
    if (!own_size(pages, source, &size, error)) {
        return NULL;
    }
    const Vec2 fitted = size.x > 0 ? vec2_scale(size, MIN(width / size.x, height / size.y)) : (Vec2){width, height};
    Image *const content =
        draw_content(pages, source, fitted_side(fitted.x, width), fitted_side(fitted.y, height), error);
    if (!content || (content->opaque && content->width == width && content->height == height)) {
        return content;
    }
    Image *const paper = image_create(width, height);
    memset(paper->pixels, 255, (size_t)width * (size_t)height * sizeof(Rgba));
    paper->opaque = true;
    const int left = (width - content->width) / 2, top = (height - content->height) / 2;
    for (int y = 0; y < content->height; y++) {
        Rgba *const row = paper->pixels + (top + y) * width + left;
        pixels_over(row, content->pixels + y * content->width, row, (size_t)content->width);
    }
    image_release(content);
    return paper;
}
