#include "check.h"

#include "base/hash.h"
#include "draw/neighbours.h"
#include "render/renderer.h"

#include <string.h>

enum { WIDTH = 157, HEIGHT = 93, SHEETS = 5, SIDE = 6 };

static Renderer *renderer;
static Image *textures[2];

static Image *noise_image(int side, bool opaque) {
    Image *const image = image_create(side, side);
    for (int i = 0; i < side * side; i++) {
        const double alpha = opaque ? 1 : i / side / 4 % 3 / 2.0;
        image->pixels[i] = color_premultiplied((Color){hash_noise(1, i), hash_noise(2, i), hash_noise(3, i), alpha});
    }
    image->opaque = opaque;
    return image;
}

static double signed_noise(uint64_t seed, uint64_t index) {
    return 2 * hash_noise(seed, index) - 1;
}

static void add_sheet(DrawList *list, uint64_t seed, double scale) {
    Mesh mesh = mesh_grid(&list->arena, SIDE, SIDE);
    Vec3f *const positions = ARENA_RAW(&list->arena, Vec3f, SIDE * SIDE);
    Vec3f *const normals = ARENA_RAW(&list->arena, Vec3f, SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        positions[i] = (Vec3f){mesh.uvs[i].x - 0.5F, mesh.uvs[i].y - 0.5F, 0.1F * (float)signed_noise(seed, 20 + i)};
    }
    mesh.positions = positions;
    mesh_normals(&mesh, normals);
    mesh.normals = normals;
    const int look = (int)(4 * hash_noise(seed, 0));
    const Surface surface = {.color = {1, hash_noise(seed, 1), 0.5, look == 3 ? 0.6 : 1},
                             .texture = look < 2 ? textures[look] : NULL};
    const Quat rotation = quat_unit((Quat){1, signed_noise(seed, 2), signed_noise(seed, 3), signed_noise(seed, 4)});
    const Vec3 position = {2 * signed_noise(seed, 5), signed_noise(seed, 6), signed_noise(seed, 7)};
    draw_list_add(list, &(DrawItem){mesh, {position, rotation, {scale, scale, scale}}, surface, surface});
}

// Each part of the picture changes at its own seeded moments, so that most frames differ from the last in a little.
static uint64_t version(uint64_t part, int frame, double chance) {
    while (frame > 0 && hash_noise(part, frame) > chance) {
        frame--;
    }
    return 1000 * part + frame;
}

static void fill(DrawList *list, int frame) {
    draw_list_clear(list);
    list->camera = (Camera){{0.3 * signed_noise(version(20, frame, 0.05), 0), 0, 4}, QUAT_IDENTITY, 0.7};
    list->light = (Light){vec3_unit((Vec3){signed_noise(version(21, frame, 0.05), 0), 0.5, 1}),
                          COLOR_WHITE,
                          1,
                          0.3,
                          hash_noise(version(22, frame, 0.05), 0),
                          hash_noise(version(23, frame, 0.1), 0) < 0.8};
    list->stage = (Box){{-2.5, -1.5, -2}, {2.5, 1.5, 1.5}};
    add_sheet(list, 7, 5);
    list->items.items[0].pose = (Pose){{0, 0, -1.5}, QUAT_IDENTITY, {5, 3, 1}};
    list->items.items[0].floor = true;
    for (uint64_t sheet = 1; sheet <= SHEETS; sheet++) {
        if (hash_noise(version(sheet, frame, 0.15), 9) < 0.85) {
            add_sheet(list, version(sheet, frame, 0.15), 0.8);
        }
    }
    list->items.items[0].intricate = hash_noise(version(24, frame, 0.1), 0) < 0.25;
    const double x = signed_noise(version(25, frame, 0.1), 0);
    draw_list_add_line(list, (DrawLine){{x, 0, 0}, {x + 0.3, 0.5, 0.5}, COLOR_WHITE, 0.02, false});
}

static void compare_with_fresh_canvases(Quality quality, int frames) {
    static Rgba before[WIDTH * HEIGHT];
    Error error;
    DrawList list = {0};
    Canvas *const kept = canvas_create(renderer, WIDTH, HEIGHT, quality, NULL, &error);
    int partial = 0;
    for (int number = 0; number < frames; number++) {
        fill(&list, number);
        Canvas *const fresh = canvas_create(renderer, WIDTH, HEIGHT, quality, NULL, &error);
        const Frame *const expected = canvas_draw(fresh, &list, &error);
        const Frame *const frame = canvas_draw(kept, &list, &error);
        if (!expected || !frame) {
            fail_msg("%s", error.message);
            return;
        }
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const Rect pixel = {i % WIDTH, i / WIDTH, i % WIDTH + 1, i / WIDTH + 1};
            const bool promised = rect_is_empty(rect_intersect(pixel, frame->changed));
            if (memcmp(&frame->pixels[i], &expected->pixels[i], sizeof(Rgba)) != 0 ||
                (promised && memcmp(&frame->pixels[i], &before[i], sizeof(Rgba)) != 0)) {
                fail_msg("frame %d differs at %d, %d", number, pixel.x0, pixel.y0);
            }
        }
        partial += rect_area(frame->changed) < WIDTH * HEIGHT / 2;
        memcpy(before, frame->pixels, sizeof before);
        canvas_destroy(fresh);
    }
    assert_true(partial > frames / 4);
    canvas_destroy(kept);
    draw_list_free(&list);
}

TEST(redrawing_what_changed_equals_drawing_everything) {
    compare_with_fresh_canvases(QUALITY_NORMAL, 150);
}

TEST(and_so_it_does_when_supersampled) {
    compare_with_fresh_canvases(QUALITY_BEST, 30);
}

TEST(neighbours_match_a_search_of_all_pairs) {
    Arena arena = {0};
    const Mesh mesh = mesh_grid(&arena, 5, 4);
    uint32_t neighbours[3 * 24];
    mesh_neighbours(&mesh, &arena, neighbours);
    for (uint32_t edge = 0; edge < 3 * 24; edge++) {
        uint32_t expected = NO_NEIGHBOUR;
        for (uint32_t other = 0; other < 3 * 24; other++) {
            const uint32_t *const a = mesh.triangles[edge / 3].corner, *const b = mesh.triangles[other / 3].corner;
            expected = a[edge % 3] == b[(other + 1) % 3] && a[(edge + 1) % 3] == b[other % 3] ? other / 3 : expected;
        }
        assert_int_equal(neighbours[edge], expected);
    }
    arena_free(&arena);
}

int main(void) {
    Error error;
    renderer_prepare_process();
    renderer = renderer_create(GL_CHOICE_AUTO, &error);
    if (!renderer) {
        error_print(&error);
        return 1;
    }
    textures[0] = noise_image(48, true);
    textures[1] = noise_image(24, false);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(redrawing_what_changed_equals_drawing_everything),
        cmocka_unit_test(and_so_it_does_when_supersampled),
        cmocka_unit_test(neighbours_match_a_search_of_all_pairs),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    image_release(textures[0]);
    image_release(textures[1]);
    renderer_destroy(renderer);
    return failed;
}
