// A lesson that goes wrong in whichever way the variable PROBE names, for lesson_test.sh.
#include "common/lesson.h"

#include <stdio.h>
#include <string.h>

static bool probing(const char *name) {
    const char *asked = getenv("PROBE");
    return asked && strcmp(asked, name) == 0;
}

static int echo(const char *argument) {
    fputs(argument, stderr);
    return 3;
}

static void use_the_device(void) {
    void *d_bytes = NULL;
    CUDA_CHECK(cudaMalloc(&d_bytes, probing("cuda") ? (size_t)1 << 60 : 8));
    counts_start();
    Timer copy = {.clock = GPU_EVENTS};
    while (timing(&copy)) CUDA_CHECK(cudaMemcpy(d_bytes, "1234567", 8, cudaMemcpyHostToDevice));
    show_figure("copied", "Copied", counted("bytes_host_to_device"), "B", FROM_COUNTS);
    Timer cheat = {.clock = CPU_ONLY};
    while (timing(&cheat)) CUDA_CHECK(cudaMemcpy(d_bytes, "1234567", 8, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaFree(d_bytes));
    verify_that("only a GPU gives times",
                on_simulator() ? isnan(copy.seconds) && isnan(cheat.seconds) && copy.runs == 1
                               : copy.seconds > 0 && copy.runs >= 3);
}

int main(int argc, char **argv) {
    static const Lesson lesson = {.size_means = "things",
                                  .gpu_size = 10,
                                  .sim_size = 10,
                                  .bytes_per_element = 1 << 20,
                                  .children = {{"echo", echo}}};
    lesson_begin(argc, argv, &lesson);
    if (probing("nothing")) return lesson_end();
    puts("a stray line");
    use_the_device();
    show_figure("time", "A \"time\"\\", 0.125, "s", FROM_GPU);
    if (probing("child")) {
        ChildResult child = run_child("echo", "two words");
        verify_that("the child echoes", child.status == 3 && !strcmp(child.output, "two words"));
    }
    verify_number("the answer", probing("wrong") ? NAN : 1, 1, EXACTLY);
    claim_at_least(FROM_HOST, "a claim", probing("claim") ? NAN : 2, 2);
    if (probing("skip")) claim_skip("another claim", "a reason");
    return lesson_end();
}
