#include "check.h"

#include "assets/picture.h"
#include "base/hash.h"
#include "base/wide.h"

static Image *speckled(int width, int height, bool opaque) {
    Image *const image = image_create(width, height);
    for (int i = 0; i < width * height; i++) {
        const Color color = {hash_noise(1, i), hash_noise(2, i), hash_noise(3, i), opaque ? 1 : hash_noise(4, i)};
        image->pixels[i] = color_premultiplied(color);
    }
    image->opaque = opaque;
    return image;
}

static double lanczos(double x) {
    return x == 0 ? 1 : fabs(x) >= 3 ? 0 : 3 * sin(PI * x) * sin(PI * x / 3) / (PI * PI * x * x);
}

static double tap(int source, int from, int target, int to) {
    const double ratio = (double)from / to;
    return lanczos((source + 0.5 - (target + 0.5) * ratio) / fmax(ratio, 1));
}

static double filtered(const Image *from, const Image *to, int x, int y, int channel) {
    double sum = 0, total = 0;
    for (int i = 0; i < from->width * from->height; i++) {
        const double weight =
            tap(i % from->width, from->width, x, to->width) * tap(i / from->width, from->height, y, to->height);
        sum += weight * ((const uint8_t *)&from->pixels[i])[channel];
        total += weight;
    }
    return sum / total;
}

TEST(resizing_matches_a_direct_sum) {
    for (int trial = 0; trial < 40; trial++) {
        int sides[4];
        for (int i = 0; i < 4; i++) {
            sides[i] = 1 + (int)(pow(hash_noise(trial, i), 2) * 24);
        }
        Image *const from = speckled(sides[0], sides[1], trial % 2), *const to =
                                                                         picture_resize(from, sides[2], sides[3]);
        assert_int_equal(to->opaque, from->opaque);
        for (int i = 0; i < to->width * to->height; i++) {
            const double alpha = maths_clamp(filtered(from, to, i % to->width, i / to->width, 3), 0, 255);
            assert_near(to->pixels[i].a, alpha, 0.501);
            assert_near(to->pixels[i].g, maths_clamp(filtered(from, to, i % to->width, i / to->width, 1), 0, alpha),
                        0.501);
        }
        image_release(from);
        image_release(to);
    }
}

TEST(stripes_too_fine_to_show_become_grey) {
    Image *const from = image_create(600, 1);
    for (int x = 0; x < 600; x++) {
        from->pixels[x] = x % 2 ? (Rgba){255, 255, 255, 255} : (Rgba){0, 0, 0, 255};
    }
    Image *const to = picture_resize(from, 271, 1);
    for (int x = 3; x < 268; x++) {
        assert_near(to->pixels[x].r, 127.5, 2);
    }
    image_release(from);
    image_release(to);
}

TEST(every_vector_width_gives_the_same_pixels) {
    Image *const from = speckled(301, 403, false);
    uint64_t hashes[3];
    for (WideLevel level = WIDE_BASELINE; level <= WIDE_AVX512; level++) {
        wide_limit(level);
        Image *const to = picture_resize(from, 173, 150);
        hashes[level] = hash_bytes(0, to->pixels, 173 * 150 * sizeof(Rgba));
        image_release(to);
    }
    assert_true(hashes[0] == hashes[1] && hashes[0] == hashes[2]);
    image_release(from);
}

TEST(a_fitted_side_is_a_little_denser_than_the_screen) {
    assert_int_equal(picture_fitted_side(1000, 800), 1000);
    assert_int_equal(picture_fitted_side(1000, 799), 841);
    assert_int_equal(picture_fitted_side(1000, 0), 1000);
    assert_int_equal(picture_fitted_side(1000, 1e-9), 1);
    assert_true(picture_fitted_side(60000, 1e9) <= PICTURE_LONGEST_FITTED);
    for (int pixels = 20; pixels < 4000; pixels++) {
        assert_in_range(picture_fitted_side(4000, pixels), pixels, pixels * 5 / 4);
    }
}

TEST(the_last_four_fitted_copies_are_kept) {
    Picture picture = {.original = speckled(64, 64, true)};
    assert_ptr_equal(picture_fitted(&picture, 60, 60), picture.original);
    const uint64_t first = picture_fitted(&picture, 40, 40)->id, second = picture_fitted(&picture, 30, 30)->id;
    picture_fitted(&picture, 20, 20);
    picture_fitted(&picture, 10, 10);
    assert_int_equal(picture_fitted(&picture, 40, 40)->id, first);
    picture_fitted(&picture, 5, 5);
    assert_int_equal(picture_fitted(&picture, 40, 40)->id, first);
    assert_int_not_equal(picture_fitted(&picture, 30, 30)->id, second);
    picture_free(&picture);
    assert_null(picture_fitted(&picture, 5, 5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resizing_matches_a_direct_sum),
        cmocka_unit_test(stripes_too_fine_to_show_become_grey),
        cmocka_unit_test(every_vector_width_gives_the_same_pixels),
        cmocka_unit_test(a_fitted_side_is_a_little_denser_than_the_screen),
        cmocka_unit_test(the_last_four_fitted_copies_are_kept),
    };
    return cmocka_run_group_tests_name("picture", tests, NULL, NULL);
}
