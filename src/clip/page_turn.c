// Lengths are in frame heights, from the frame's middle.
#include "clip/page_turn.h"

#include "models/curl/curl.h"

enum { BENT_RULINGS = 40, CORNERS = 4, RULINGS = BENT_RULINGS + CORNERS };

// The roll is a cylinder whose rulings lie at a slant across the page.
typedef struct Roll {
    Vec2 half;          // Of the page's size.
    Vec2 across, along; // Unit vectors.
    double spine;       // The arc of the middle of the page.
    Curl curl;
} Roll;

// The slant eases as it goes, which gives the sweep of a cone with straight-edged strips.
static Roll roll_at(Vec2 half, double progress) {
    const double slant = maths_radians(maths_lerp(34, 12, progress));
    const Vec2 across = {maths_cos(slant), -maths_sin(slant)};
    const double reach = half.x * across.x - half.y * across.y;
    const double radius = maths_lerp(0.12, 0.3, progress) * MIN(half.x, half.y);

    // The model's paper starts at its spine, so that lies beyond wherever the roll ends.
    const double spine = reach + 2 * radius;
    const double from = (1 - progress) * (spine + reach);
    return (Roll){half,
                  across,
                  {-across.y, across.x},
                  spine,
                  {.curvature = 1 / radius, .from = from, .to = from + 0.97 * PI * radius}};
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The arcs of the page's corners and of the rulings in the bend, in order and once each.
static size_t choose_arcs(const Roll *roll, double *arcs) {
    for (int i = 0; i < CORNERS; i++) {
        arcs[i] = roll->spine + (i & 1 ? 1 : -1) * roll->half.x * roll->across.x +
                  (i & 2 ? 1 : -1) * roll->half.y * roll->across.y;
    }
    const double first = arcs[2], last = arcs[1];
    for (int i = 0; i < BENT_RULINGS; i++) {
        arcs[CORNERS + i] =
            maths_clamp(maths_lerp(roll->curl.from, roll->curl.to, i / (BENT_RULINGS - 1.0)), first, last);
    }
    qsort(arcs, RULINGS, sizeof *arcs, rising);
    size_t count = 1;
    for (size_t i = 1; i < RULINGS; i++) {
        if (arcs[i] > arcs[count - 1] + 1e-6) {
            arcs[count++] = arcs[i];
        }
    }
    return count;
}

static Vec3 to_frame(const Roll *roll, Vec3 v) {
    return (Vec3){v.x * roll->across.x + v.y * roll->along.x, v.x * roll->across.y + v.y * roll->along.y, v.z};
}

// A strip between each two rulings, cut off at the page's edges.
static Mesh page_mesh(Arena *arena, const Roll *roll) {
    double arcs[RULINGS];
    const size_t rulings = choose_arcs(roll, arcs), count = 2 * rulings;
    Vec2 flat[2 * RULINGS];
    for (size_t i = 0; i < rulings; i++) {
        const Vec2 middle = vec2_scale(roll->across, arcs[i] - roll->spine), half = roll->half, along = roll->along;
        flat[i] = (Vec2){arcs[i], MAX((-half.x - middle.x) / along.x, (-half.y - middle.y) / along.y)};
        flat[rulings + i] = (Vec2){arcs[i], MIN((half.x - middle.x) / along.x, (half.y - middle.y) / along.y)};
    }
    Vec3 bent[2 * RULINGS], fronts[2 * RULINGS];
    curl_points(&roll->curl, flat, count, bent, fronts);
    Vec3f *const positions = ARENA_RAW(arena, Vec3f, count), *const normals = ARENA_RAW(arena, Vec3f, count);
    Vec2f *const uvs = ARENA_RAW(arena, Vec2f, count);
    for (size_t i = 0; i < count; i++) {
        const Vec3 rest = to_frame(roll, (Vec3){flat[i].x - roll->spine, flat[i].y, 0});
        positions[i] = vec3_narrow(to_frame(roll, (Vec3){bent[i].x - roll->spine, bent[i].y, bent[i].z}));
        normals[i] = vec3_narrow(to_frame(roll, fronts[i]));
        uvs[i] = (Vec2f){(float)(0.5 + rest.x / roll->half.x / 2), (float)(0.5 + rest.y / roll->half.y / 2)};
    }
    Mesh mesh = mesh_grid(arena, (int)rulings, 2);
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.uvs = uvs;
    return mesh;
}

// How far a place is outside the turned-over part of the page as seen from above, which mirrors the page in the roll.
static double distance_to_flap(const Roll *roll, Vec2 place) {
    const double arc = roll->spine + vec2_dot(place, roll->across);
    const Vec2 source = vec2_add(place, vec2_scale(roll->across, roll->curl.from + roll->curl.to - 2 * arc));
    const Vec2 past = {fabs(source.x) - roll->half.x, fabs(source.y) - roll->half.y};
    const double off_page = past.x > 0 && past.y > 0 ? vec2_length(past) : MAX(past.x, past.y);
    return MAX(off_page, arc - roll->curl.from - 1 / roll->curl.curvature);
}

// A shadow map would show its texels in a shadow this wide and soft, and costs more.
static Image *paint_shadow(const Roll *roll, double darkness) {
    enum { TEXELS = 192 };
    const double radius = 1 / roll->curl.curvature;
    Image *const image = image_create(TEXELS, TEXELS);
    for (int y = 0; y < TEXELS; y++) {
        for (int x = 0; x < TEXELS; x++) {
            const Vec2 place = {((2.0 * x + 1) / TEXELS - 1) * roll->half.x - 0.2 * radius,
                                (1 - (2.0 * y + 1) / TEXELS) * roll->half.y + 0.3 * radius};
            const double cover = maths_smoothstep(0.55 - distance_to_flap(roll, place) / (2.2 * radius));
            image->pixels[y * TEXELS + x].a = color_byte(darkness * cover);
        }
    }
    return image;
}

// On a sheet just under the roll's axis, so that it darkens both pictures and the inside of the roll.
static void add_shadow(DrawList *list, const Roll *roll, double darkness) {
    const Vec2 half = roll->half;
    Vec3f *const positions = ARENA_RAW(&list->arena, Vec3f, CORNERS);
    for (int i = 0; i < CORNERS; i++) {
        positions[i] =
            vec3_narrow((Vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, 0.97 / roll->curl.curvature});
    }
    DrawItem item = {.mesh = mesh_grid(&list->arena, 2, 2),
                     .pose = POSE_IDENTITY,
                     .front = {.color = COLOR_WHITE, .texture = paint_shadow(roll, darkness), .unlit = true},
                     .back.hidden = true};
    item.mesh.positions = positions;
    draw_list_add(list, &item);
    image_release(item.front.texture);
}

void page_turn_draw(DrawList *list, Image *page, double progress) {
    const Vec2 half = {0.5 * page->width / page->height, 0.5};
    const double distance = 7 * MAX(half.x, half.y);
    list->camera = (Camera){{0, 0, distance}, QUAT_IDENTITY, 2 * maths_atan2(half.y, distance)};
    list->light =
        (Light){.toward = vec3_unit((Vec3){-0.5, 0.75, 1}), .color = COLOR_WHITE, .intensity = 1, .ambient = 0.32};
    list->stage = (Box){{-half.x, -half.y, 0}, {half.x, half.y, MIN(half.x, half.y)}};
    const Roll roll = roll_at(half, maths_lerp(progress, maths_smoothstep(progress), 0.5));
    draw_list_add(list, &(DrawItem){.mesh = page_mesh(&list->arena, &roll),
                                    .pose = POSE_IDENTITY,
                                    .front = {.color = COLOR_WHITE, .texture = page, .unlit = true},
                                    .back = {.color = COLOR_HEX(0xf6f3ec), .specular = 0.1}});
    add_shadow(list, &roll, 0.42 * maths_smoothstep(6 * MIN(progress, 1 - progress)));
}
