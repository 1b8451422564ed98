// The cluster with the most error is cut in two until there are enough (Wan, Prusinkiewicz and Wong), Lloyd's
// iteration settles them, and the places left over go to the colours that are served worst.
#include "output/palette.h"

#include "base/threads.h"
#include "base/wide.h"

#include <string.h>

enum { LLOYD_ROUNDS = 2, MOST_POINTS = 1 << 16, POINTS_PER_TASK = 4096, SPARE_SHARE = 12 };

// Colours that are alike are merged into one point, which has their commonest's colour.
typedef struct Point {
    Shade color;
    float weight;
    uint32_t count; // Of that one colour.
    int owner;
} Point;

typedef struct Cluster {
    Point *points;
    size_t count;
    Shade mean;
    int axis;     // Along which it is widest.
    double error; // Along that axis.
} Cluster;

typedef struct Choice {
    ARRAY(Point) points;
    Palette palette;
    Swatches swatches;
} Choice;

void census_add(Census *census, const Rgba *pixels, size_t count) {
    census->counts = census->counts ? census->counts : NEW_ARRAY(uint32_t, 1 << 24);
    for (size_t i = 0; i < count; i++) {
        if (!palette_is_clear(pixels[i])) {
            const uint32_t key = palette_key(pixels[i]), before = census->counts[key];
            census->counts[key] = before + (before < UINT32_MAX);
            if (before == 0) {
                ARRAY_PUSH(census->colors, key);
            }
        }
    }
}

void census_free(Census *census) {
    free(census->counts);
    free(census->colors.items);
    *census = (Census){0};
}

Swatches swatches_create(const Palette *palette) {
    Swatches swatches;
    for (int i = 0; i <= PALETTE_MOST; i++) {
        const bool used = i < palette->count;
        swatches.channels[0][i] = used ? (float)palette->colors[i].r : 800;
        swatches.channels[1][i] = used ? (float)palette->colors[i].g : 800;
        swatches.channels[2][i] = used ? (float)palette->colors[i].b : 800;
    }
    return swatches;
}

WIDE_KERNEL(find_nearest, (const Swatches *swatches, float r, float g, float b, int *index),
            (swatches, r, g, b, index)) {
    int best = INT32_MAX;
#pragma omp simd reduction(min : best)
    for (int i = 0; i <= PALETTE_MOST; i++) {
        const Shade gap = shade_minus(swatches_get(swatches, i), (Shade){r, g, b});
        const int rank = (int)(shade_dot(gap, gap) * 8) << 8 | i;
        best = MIN(best, rank);
    }
    *index = best & 255;
}

int swatches_nearest(const Swatches *swatches, Shade shade) {
    int index = 0;
    find_nearest(swatches, shade.r, shade.g, shade.b, &index);
    return index;
}

static float shade_level(Shade shade, int axis) {
    return axis == 0 ? shade.r : axis == 1 ? shade.g : shade.b;
}

// Merges within cubes of 2^shift levels, and is false if that leaves too many points. A count's square root is the
// weight, or else a backdrop would take the colours that the subject needs.
static bool gather_points(Choice *choice, const Census *census, int shift) {
    const int bits = 8 - shift;
    uint32_t *const places = NEW_ARRAY(uint32_t, (size_t)1 << 3 * bits); // From 1.
    choice->points.count = 0;
    for (size_t i = 0; i < census->colors.count && choice->points.count <= MOST_POINTS; i++) {
        const uint32_t key = census->colors.items[i], r = key & 255, g = key >> 8 & 255, b = key >> 16;
        uint32_t *const place = &places[r >> shift | g >> shift << bits | b >> shift << 2 * bits];
        if (!*place) {
            ARRAY_PUSH(choice->points, (Point){0});
            *place = (uint32_t)choice->points.count;
        }
        Point *const point = &choice->points.items[*place - 1];
        const uint32_t count = census->counts[key];
        point->weight += sqrtf((float)count);
        if (count > point->count) {
            *point = (Point){.color = {(float)r, (float)g, (float)b}, .weight = point->weight, .count = count};
        }
    }
    free(places);
    return choice->points.count <= MOST_POINTS;
}

static Cluster cluster_of(Point *points, size_t count) {
    double weight = 0, sums[3] = {0}, squares[3] = {0};
    for (size_t i = 0; i < count; i++) {
        weight += points[i].weight;
        for (int axis = 0; axis < 3; axis++) {
            const double level = shade_level(points[i].color, axis);
            sums[axis] += points[i].weight * level;
            squares[axis] += points[i].weight * level * level;
        }
    }
    Cluster cluster = {.points = points,
                       .count = count,
                       .mean = {(float)(sums[0] / weight), (float)(sums[1] / weight), (float)(sums[2] / weight)}};
    for (int axis = 0; count > 1 && axis < 3; axis++) {
        const double error = (squares[axis] - sums[axis] * sums[axis] / weight) * shade_level(SHADE_WEIGHTS, axis);
        if (error > cluster.error) {
            cluster.error = error;
            cluster.axis = axis;
        }
    }
    return cluster;
}

// Moves the points below the mean to the front, and counts them.
static size_t partition(const Cluster *cluster) {
    size_t below = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        const Point point = cluster->points[i];
        if (shade_level(point.color, cluster->axis) < shade_level(cluster->mean, cluster->axis)) {
            cluster->points[i] = cluster->points[below];
            cluster->points[below++] = point;
        }
    }
    return below;
}

static Rgba nearest_levels(Shade shade) {
    return (Rgba){(uint8_t)lrintf(shade.r), (uint8_t)lrintf(shade.g), (uint8_t)lrintf(shade.b), 255};
}

static void cut_clusters(Choice *choice, int wanted) {
    Cluster clusters[PALETTE_MOST] = {cluster_of(choice->points.items, choice->points.count)};
    int count = 1;
    while (count < wanted) {
        Cluster *worst = clusters;
        for (int i = 1; i < count; i++) {
            worst = clusters[i].error > worst->error ? &clusters[i] : worst;
        }
        if (worst->error == 0) {
            break;
        }
        const size_t below = partition(worst);
        if (below == 0 || below == worst->count) {
            worst->error = 0;
        } else {
            clusters[count++] = cluster_of(worst->points + below, worst->count - below);
            *worst = cluster_of(worst->points, below);
        }
    }
    choice->palette.count = count;
    for (int i = 0; i < count; i++) {
        choice->palette.colors[i] = nearest_levels(clusters[i].mean);
    }
}

static void assign_some(void *context, size_t task) {
    Choice *const choice = context;
    for (size_t i = task * POINTS_PER_TASK; i < MIN((task + 1) * POINTS_PER_TASK, choice->points.count); i++) {
        choice->points.items[i].owner = swatches_nearest(&choice->swatches, choice->points.items[i].color);
    }
}

static void assign_points(Choice *choice) {
    choice->swatches = swatches_create(&choice->palette);
    threads_for_each(choice->points.count / POINTS_PER_TASK + 1, assign_some, choice);
}

// Moves each colour to the mean of its points, or onto one that is much of their area, since that would be dithered.
static void settle(Choice *choice) {
    struct {
        double weight, area, r, g, b;
        Point commonest;
    } sums[PALETTE_MOST] = {0};
    for (size_t i = 0; i < choice->points.count; i++) {
        const Point point = choice->points.items[i];
        __typeof__(sums[0]) *const sum = &sums[point.owner];
        sum->weight += point.weight;
        sum->area += point.count;
        sum->r += point.weight * point.color.r;
        sum->g += point.weight * point.color.g;
        sum->b += point.weight * point.color.b;
        sum->commonest = point.count > sum->commonest.count ? point : sum->commonest;
    }
    for (int i = 0; i < choice->palette.count; i++) {
        const double weight = sums[i].weight;
        if (weight > 0) {
            const Shade mean = {(float)(sums[i].r / weight), (float)(sums[i].g / weight), (float)(sums[i].b / weight)};
            choice->palette.colors[i] =
                nearest_levels(sums[i].commonest.count > sums[i].area / 3 ? sums[i].commonest.color : mean);
        }
    }
}

static float squared_gap(Shade a, Rgba b) {
    const Shade gap = shade_minus(a, shade_of(b));
    return shade_dot(gap, gap);
}

// Gives each place that is left to one colour as it is: distance counts for much here, and area for little.
static void add_outliers(Choice *choice, int most) {
    Palette *const palette = &choice->palette;
    while (palette->count < most) {
        const int newest = palette->count - 1;
        const Point *worst = NULL;
        float worst_need = 0;
        for (size_t i = 0; i < choice->points.count; i++) {
            Point *const point = &choice->points.items[i];
            const float old = squared_gap(point->color, palette->colors[point->owner]);
            const float gap = MIN(old, squared_gap(point->color, palette->colors[newest]));
            const float need = gap * sqrtf((float)point->count);
            point->owner = gap < old ? newest : point->owner;
            worst = need > worst_need ? point : worst;
            worst_need = MAX(need, worst_need);
        }
        if (!worst) {
            return;
        }
        palette->colors[palette->count++] = nearest_levels(worst->color);
    }
}

Palette palette_choose(const Census *census, int most) {
    if (census->colors.count == 0) {
        return (Palette){.count = 1, .colors = {{.a = 255}}};
    }
    Choice choice = {0};
    for (int shift = 0; !gather_points(&choice, census, shift);) {
        shift++;
    }
    cut_clusters(&choice, most - most / SPARE_SHARE);
    assign_points(&choice);
    for (int round = 0; round < LLOYD_ROUNDS; round++) {
        settle(&choice);
        assign_points(&choice);
    }
    add_outliers(&choice, most);
    free(choice.points.items);
    return choice.palette;
}
