#include "check.h"

#include "assets/pattern.h"

#include <string.h>

TEST(patterns_are_opaque_varied_and_repeatable) {
    for (const char *const *name = PATTERN_NAMES; *name; name++) {
        Image *const image = pattern_create(*name, (Vec2){4, 1}), *const again =
                                                                      pattern_create(*name, (Vec2){0.4, 0.1});
        const int count = image->width * image->height;
        int changes = 0, black = 0;
        assert_int_equal(image->width, 4 * image->height);
        assert_memory_equal(image->pixels, again->pixels, (size_t)count * sizeof(Rgba));
        for (int i = 1; i < count; i++) {
            const Rgba pixel = image->pixels[i];
            changes += memcmp(&pixel, &image->pixels[i - 1], sizeof pixel) != 0;
            black += pixel.a != 255 || pixel.r + pixel.g + pixel.b < 60;
        }
        assert_true(changes > count / 50);
        assert_int_equal(black, 0);
        image_release(image);
        image_release(again);
    }
    assert_null(pattern_create("yuzen.png", (Vec2){1, 1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(patterns_are_opaque_varied_and_repeatable)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
