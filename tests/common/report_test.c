#include "common/report/report.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#define FACTS                                                                                      \
    "format\t1\nlesson\tx\ntitle\tX\ndevice\tgpu\ncard\tC\ndriver\t1\ntoolkit\t2\ndate\t3\nsize\t" \
    "4\n"
#define TABLE_HEAD "table\tt\tTab\\tand\\\\\t\ttime\tshown\ncolumn\ttime\ts\tgpu\n"

static void numbers_read_well(void **state) {
    (void)state;
    assert_string_equal(with_unit(0.00123456, "s"), "1.23 ms");
    assert_string_equal(with_unit(5e-6, "s"), "5 us");
    assert_string_equal(with_unit(1.81e-10, "s"), "0.181 ns");
    assert_string_equal(with_unit(0, "s"), "0 s");
    assert_string_equal(with_unit(4.3594e12, "B/s"), "4,359 GB/s");
    assert_string_equal(with_unit(1 << 20, "B"), "1 MiB");
    assert_string_equal(with_unit(-1048576, ""), "-1,048,576");
    assert_string_equal(with_unit(0.9, "%"), "90%");
    assert_string_equal(with_unit(5.263, "x"), "5.26x");
    assert_string_equal(with_unit(99.96, ""), "100");
    assert_string_equal(with_unit(NAN, "s"), "-");
}

static void a_recording_survives_a_round_trip(void **state) {
    (void)state;
    const char *original = FACTS TABLE_HEAD "row\ta/b\t\t0.25\nrow\tnone\t\tnan\n";
    const char *problem = NULL;
    Report *report = report_parse_tsv(text_of("%s", original), &problem);
    assert_non_null(report);
    assert_string_equal(report_find(report, "t")->title, "Tab\tand\\");
    double value = 0;
    const char *unit = NULL;
    assert_true(report_number(report, "t/a/b/time", &value, &unit));
    assert_true(value == 0.25);
    assert_false(report_number(report, "t/a/time", &value, &unit));

    char *written = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&written, &bytes);
    report_write_tsv(out, report);
    fclose(out);
    assert_string_equal(written, original);
    free(written);
}

static void damaged_recordings_are_refused(void **state) {
    (void)state;
    static const char *const damaged[] = {"",
                                          "format\t2\n",
                                          "format\t1\nlesson\tx\n",
                                          FACTS "row\ta\t\t1\n",
                                          FACTS TABLE_HEAD "row\ta\t\t1\t2\n",
                                          FACTS TABLE_HEAD "row\ta\t\tfast\n",
                                          FACTS TABLE_HEAD TABLE_HEAD,
                                          FACTS "figure\tf\tF\t\t\tshown\n"};
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++) {
        const char *problem = NULL;
        assert_null(report_parse_tsv(text_of("%s", damaged[i]), &problem));
        assert_non_null(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_read_well),
                                       cmocka_unit_test(a_recording_survives_a_round_trip),
                                       cmocka_unit_test(damaged_recordings_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
