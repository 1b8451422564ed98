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

// Just above both pictures, which are unlit and so take no shadows themselves.
static DrawItem shadow_catcher(Arena *arena, Vec2 half, double darkness) {
    DrawItem item = {
        .mesh = mesh_grid(arena, 2, 2), .pose = POSE_IDENTITY, .shadow_only = true, .casts_no_shadow = true};
    Vec3f *const positions = ARENA_RAW(arena, Vec3f, 4), *const normals = ARENA_RAW(arena, Vec3f, 4);
    for (int i = 0; i < 4; i++) {
        positions[i] =
            vec3_narrow((Vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, 0.002 * MIN(half.x, half.y)});
        normals[i] = (Vec3f){0, 0, 1};
    }
    item.mesh.positions = positions;
    item.mesh.normals = normals;
    item.front.color = item.back.color = (Color){0, 0, 0, darkness};
    return item;
}

void page_turn_draw(DrawList *list, Image *page, double progress) {
    const Vec2 half = {0.5 * page->width / page->height, 0.5};
    const double distance = 7 * MAX(half.x, half.y);
    list->camera = (Camera){{0, 0, distance}, QUAT_IDENTITY, 2 * maths_atan2(half.y, distance)};
    list->light = (Light){.toward = vec3_unit((Vec3){-0.5, 0.75, 1}),
                          .color = COLOR_WHITE,
                          .intensity = 1,
                          .ambient = 0.5,
                          .softness = 1,
                          .shadows = true};
    list->stage = (Box){{-half.x, -half.y, 0}, {half.x, half.y, MIN(half.x, half.y)}};
    const Roll roll = roll_at(half, maths_lerp(progress, maths_smoothstep(progress), 0.5));
    draw_list_add(list, &(DrawItem){.mesh = page_mesh(&list->arena, &roll),
                                    .pose = POSE_IDENTITY,
                                    .front = {.color = COLOR_WHITE, .texture = page, .unlit = true},
                                    .back = {.color = COLOR_HEX(0xf6f3ec), .specular = 0.1}});
    const DrawItem catcher = shadow_catcher(&list->arena, half, 0.5 * maths_smoothstep(6 * (1 - progress)));
    draw_list_add(list, &catcher);
}
