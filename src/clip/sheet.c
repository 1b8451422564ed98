#include "clip/sheet.h"

#include "assets/text.h"
#include "clip/compositor.h"

#include <string.h>

// In pixels.
typedef struct Grid {
    int width, height; // Of a picture.
    int columns, rows, gap, label_height;
} Grid;

typedef struct Cell {
    Ticks time;
    size_t index;
} Cell;

// The sheet nearest in shape to a slide, unless another leaves fewer cells empty.
static int choose_columns(int count, double aspect) {
    int best = 1;
    double least = INFINITY;
    for (int columns = 1; columns <= count; columns++) {
        const int rows = (count + columns - 1) / columns;
        const double shape = columns * aspect / rows / 2;
        const double cost = MAX(shape, 1 / shape) + 3.0 * (rows * columns - count) / columns;
        if (cost < least) {
            least = cost;
            best = columns;
        }
    }
    return best;
}

static Grid lay_out(const Sheet *sheet, const ClipInfo *info) {
    const int count = (int)sheet->count;
    const int columns =
        sheet->columns ? MIN(sheet->columns, count) : choose_columns(count, (double)info->width / info->height);
    const double side = sqrt((double)info->width * info->height);
    return (Grid){.width = info->width,
                  .height = info->height,
                  .columns = columns,
                  .rows = (count + columns - 1) / columns,
                  .gap = (int)ceil(0.02 * side),
                  .label_height = sheet->labels ? (int)MAX(lround(0.075 * side), 24) : 0};
}

static int left_of(const Grid *grid, int column) {
    return grid->gap + column * (grid->width + grid->gap);
}

static int top_of(const Grid *grid, int row) {
    return grid->gap + row * (grid->height + grid->label_height + grid->gap);
}

static bool draw_label(Image *image, const Grid *grid, int x, int y, Mark moment, Error *error) {
    char *const text = memory_format("%s%s%g s", moment.name ? moment.name : "", moment.name ? " · " : "",
                                     maths_nearest(ticks_seconds(moment.time) * 1000) / 1000);
    TextStyle style = {
        .size = 0.58 * grid->label_height, .color = COLOR_HEX(0x1c2230), .align = TEXT_CENTER, .wrap = grid->width};
    double width = 0, height = 0;
    const bool drawn =
        text_fit(text, &style, grid->label_height, &width, &height, error) &&
        text_draw(image, x + (grid->width - width) / 2, y + (grid->label_height - height) / 2, text, &style, error);
    free(text);
    return drawn;
}

static int by_time(const void *a, const void *b) {
    const Cell *const first = a, *const second = b;
    return (first->time > second->time) - (first->time < second->time);
}

// In order of time, so that the simulation runs once.
static bool fill(Image *image, const Grid *grid, const Sheet *sheet, Clip *clip, Renderer *renderer, Error *error) {
    Cell cells[SHEET_MOST_PICTURES];
    for (size_t i = 0; i < sheet->count; i++) {
        cells[i] = (Cell){sheet->moments[i].time, i};
    }
    qsort(cells, sheet->count, sizeof(Cell), by_time);
    Frame paper = {image->width, image->height, image->pixels, {0}};
    for (const Cell *cell = cells; cell < cells + sheet->count; cell++) {
        const int x = left_of(grid, (int)cell->index % grid->columns);
        const int y = top_of(grid, (int)cell->index / grid->columns);
        const Frame *const frame = clip_draw(clip, renderer, cell->time, error);
        if (!frame ||
            (sheet->labels && !draw_label(image, grid, x, y + grid->height, sheet->moments[cell->index], error))) {
            return false;
        }
        frame_copy(&paper, x, y, frame, (Rect){0, 0, frame->width, frame->height});
    }
    return true;
}

Image *sheet_draw(const Sheet *sheet, Clip *clip, Renderer *renderer, Error *error) {
    const Grid grid = lay_out(sheet, clip_info(clip));
    const int width = left_of(&grid, grid.columns), height = top_of(&grid, grid.rows);
    if (MAX(width, height) > SHEET_LONGEST_SIDE) {
        error_set(error, STATUS_INPUT, "the sheet would be %dx%d, and the limit is %d a side; give a smaller --size",
                  width, height, SHEET_LONGEST_SIDE);
        return NULL;
    }
    Image *const image = image_create(width, height);
    image->opaque = !clip_info(clip)->transparent;
    if (image->opaque) {
        memset(image->pixels, 255, (size_t)width * (size_t)height * sizeof(Rgba));
    }
    if (!fill(image, &grid, sheet, clip, renderer, error)) {
        image_release(image);
        return NULL;
    }
    return image;
}
