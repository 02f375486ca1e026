#include "common/amdahl.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_near(got, expected) assert_true(fabs((got) - (expected)) < 1e-9)

static void ideal_speedup_and_cap(void **state) {
    (void)state;
    assert_near(amdahl_speedup(0.9, 10), 100.0 / 19);
    assert_near(amdahl_speedup(0, 10), 1);
    assert_near(amdahl_speedup(1, 10), 10);
    assert_near(amdahl_cap(0.9), 10);
    assert_true(isinf(amdahl_cap(1)));
}

static void overheads_count(void **state) {
    (void)state;
    AmdahlCosts costs = {2, 1e9, 1e10, 1000, 2e-5};
    assert_near(amdahl_overhead_seconds(&costs), 0.12);
    assert_near(amdahl_real_speedup(0.9, 10, &costs), 4);
    assert_near(amdahl_factor_needed(0.9, 4, &costs), 10);
    assert_near(amdahl_real_speedup(0.5, 2, &(AmdahlCosts){0}), 4.0 / 3);
}

static void no_factor_reaches_the_cap(void **state) {
    (void)state;
    assert_near(amdahl_factor_needed(0.9, 5, NULL), 9);
    assert_true(isinf(amdahl_factor_needed(0.9, 10, NULL)));
    assert_true(isinf(amdahl_factor_needed(0.9, 11, NULL)));
    assert_true(isinf(amdahl_factor_needed(0, 2, NULL)));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(ideal_speedup_and_cap),
                                       cmocka_unit_test(overheads_count),
                                       cmocka_unit_test(no_factor_reaches_the_cap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
