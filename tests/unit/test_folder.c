#include "check.h"

#include "assets/folder.h"

TEST(names_are_in_natural_order) {
    static const char *const NAMES[] = {
        "2.png",
        "10.png",
        "99999999999999999999998.png",
        "99999999999999999999999.png",
        "a.png",
        "B.png",
        "c1-9.png",
        "c1-10.png",
        "c2-1.png",
        "p-0.png",
        "p-01.png",
        "p-1.png",
        "P-2.png",
        "p-009.png",
        "p-10.png",
        "scan.png",
        "scan (2).png",
        "scan (11).png",
        "страница 2.png",
        "страница 10.png",
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        for (size_t j = 0; j < COUNT_OF(NAMES); j++) {
            const int order = folder_natural_order(NAMES[i], NAMES[j]);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_are_in_natural_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
