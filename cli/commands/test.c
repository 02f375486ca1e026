#include "cli/commands/command.h"
#include "cli/project/test_results.h"
#include "cli/project/tree.h"
#include "cli/support/files.h"
#include "cli/support/process.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { DEVICE };

static Status run_ctest(const Tree *tree, const Words *extra_arguments) {
    const char *junit_path = text("%s/results-%d.xml", tree_path(tree), (int)getpid());
    // Tests that share a GPU would spoil each other's timings.
    int jobs = tree->device->kind == DEVICE_GPU ? 1 : core_count();
    Words command = {0};
    WORDS_ADD(&command, "ctest", "--test-dir", tree_path(tree), "--output-on-failure",
              "--label-exclude", "^slow$", "--output-junit", junit_path, "--parallel",
              environment_or("CTEST_PARALLEL_LEVEL", text("%d", jobs)));
    words_add_until_null(&command, extra_arguments->items);
    Outcome outcome = process_run(&command);
    const char *junit = file_read(junit_path);
    remove(junit_path);
    if (process_interrupted()) return STATUS_WRONG;

    TestResults results = test_results_count(junit ? junit : "");
    printf("\n%d passed, %d failed, %d skipped\n", results.passed, results.failed, results.skipped);
    if (outcome.status != 0 || results.failed) return STATUS_WRONG;
    if (results.passed) return STATUS_FINE;
    return fail(STATUS_WRONG, "%s, so nothing was tested",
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
    const char *cache = file_read(text("%s/CMakeCache.txt", tree_path(&tree)));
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
