#include "cli/commands/commands.h"
#include "cli/commands/test_results.h"
#include "toolchain/tree.h"

#include <unistd.h>

enum { DEVICE };

static Status run_ctest(const Tree *tree, const Words *extra_arguments) {
    const char *junit_path = text_of("%s/results-%d.xml", tree_path(tree), (int)getpid());
    // Tests that share a GPU would spoil each other's timings.
    int jobs = tree->device->kind == DEVICE_GPU ? 1 : core_count();
    Words command = WORDS("ctest", "--test-dir", tree_path(tree), "--output-on-failure",
                          "--label-exclude", "^slow$", "--output-junit", junit_path, "--parallel",
                          environment_or("CTEST_PARALLEL_LEVEL", text_of("%d", jobs)));
    words_add_until_null(&command, extra_arguments->items);
    unsetenv("WORKBOOK_SIM_CARD"); // each test chooses its own
    unsetenv("WORKBOOK_SIM_SAMPLE");
    unsetenv("WORKBOOK_SIM_DEVICES");
    Outcome outcome = process_run(&command);
    const char *junit = read_file(junit_path);
    remove(junit_path);
    if (process_interrupted()) return STATUS_FAILED;

    TestResults results = test_results_count(junit ? junit : "");
    printf("\n%d passed, %d failed, %d skipped\n", results.passed, results.failed, results.skipped);
    if (outcome.status != 0 || results.failed) return STATUS_FAILED;
    if (results.passed) return STATUS_FINE;
    return fail(STATUS_FAILED, "%s, so nothing was tested",
                results.skipped ? "every test was skipped" : "no test ran");
}

static Status test(const Arguments *arguments) {
    DeviceKind wanted;
    Device device;
    Tree tree = {.device = &device, .reconfigure = true};
    Status status = device_kind_parse(option_value(arguments, DEVICE, "auto"), &wanted);
    if (status == STATUS_FINE) status = device_choose(wanted, &device);
    if (status == STATUS_FINE) status = tree_build(&tree, "all");
    if (status != STATUS_FINE) return status;
    const char *cache = read_file(text_of("%s/CMakeCache.txt", tree_path(&tree)));
    if (cache && strstr(cache, "CMOCKA_LIBRARY-NOTFOUND"))
        note("cmocka is not installed, so the unit tests are left out");
    return run_ctest(&tree, &arguments->passed_on);
}

const Command test_command = {
    .name = "test",
    .summary = "Build everything and run the tests",
    .passed_on = "CTEST_ARGUMENTS",
    .options = {[DEVICE] = DEVICE_OPTION},
    .examples = "  ./workbook test\n"
                "  ./workbook test -- -R coalescing\n",
    .run = test,
};
