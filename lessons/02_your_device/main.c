// Lesson 02: ask the device what it is, then check its answer with a stopwatch.
#include "common/lesson.h"
#include "environment.h"
#include "kernels/device_probe.h"

static void show_limits(const struct cudaDeviceProp *device) {
    int sms = device->multiProcessorCount;
    Table *limits = table_new("limits", "What the device says of itself", "");
    table_column(limits, "value", "", FROM_HOST);
    table_row(limits, "SMs", sms);
    table_row(limits, "threads that one SM can hold", device->maxThreadsPerMultiProcessor);
    table_row(limits, "threads that the device can hold",
              sms * device->maxThreadsPerMultiProcessor);
    table_row(limits, "most threads in a block", device->maxThreadsPerBlock);
    table_row(limits, "most blocks in a grid, in x", device->maxGridSize[0]);
    table_row(limits, "most blocks in a grid, in y", device->maxGridSize[1]);
    show_table(limits);

    size_t free_bytes = 0, total_bytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    show_figure("memory", "Memory", total_bytes, "B", FROM_HOST);
    show_figure("free", "Free now", free_bytes, "B", FROM_HOST);
}

static Versions find_versions(const struct cudaDeviceProp *device) {
    Versions versions = {.capability = 10 * device->major + device->minor};
    CUDA_CHECK(cudaDriverGetVersion(&versions.driver));
    CUDA_CHECK(cudaRuntimeGetVersion(&versions.runtime));

    // Only a kernel that really runs proves that all the pieces fit.
    int *d_answer = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_answer, sizeof(int)));
    poison_device(d_answer, sizeof(int));
    launch_report_architecture(d_answer);
    CUDA_CHECK(cudaMemcpy(&versions.compiled_for, d_answer, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_answer));
    return versions;
}

static void show_fit(Versions versions) {
    say("Card: compute capability %d.%d. The kernel that ran was compiled for %d.%d.",
        versions.capability / 10, versions.capability % 10, versions.compiled_for / 10,
        versions.compiled_for % 10);
    say("Driver: knows CUDA up to %d.%d. This program's runtime is CUDA %d.%d.",
        versions.driver / 1000, versions.driver % 1000 / 10, versions.runtime / 1000,
        versions.runtime % 1000 / 10);
    if (versions.compiled_for < versions.capability)
        say("That works, but code compiled for this very card may be faster.");
    if (versions.driver < versions.runtime)
        say("That worked here, but newer features need a newer driver.");
    verify_that("the kernel was compiled for this card or an older one",
                versions.compiled_for > 0 && versions.compiled_for <= versions.capability);
}

static double time_blocks(int blocks, int steps) {
    int n = blocks * COUNT_UP_THREADS;
    float *h_counts = poisoned_memory(n * sizeof(float)), *d_counts = NULL;
    float *expected = poisoned_memory(n * sizeof(float));
    for (int i = 0; i < n; i++) expected[i] = steps;
    CUDA_CHECK(cudaMalloc((void **)&d_counts, n * sizeof(float)));
    poison_device(d_counts, n * sizeof(float));

    Timer kernel = {.clock = GPU_EVENTS};
    while (timing(&kernel)) launch_count_up(d_counts, blocks, steps);

    CUDA_CHECK(cudaMemcpy(h_counts, d_counts, n * sizeof(float), cudaMemcpyDeviceToHost));
    verify_floats("each thread's count", h_counts, expected, n, EXACTLY);
    CUDA_CHECK(cudaFree(d_counts));
    free(h_counts);
    free(expected);
    return kernel.seconds;
}

static void climb_staircase(int sms, int steps) {
    enum { ONE, HALF, ALL, ONE_MORE, TWICE, TWICE_AND_ONE, GRIDS };
    const char *labels[GRIDS] = {"one block",    "half the SMs",    "one for each SM",
                                 "and one more", "two for each SM", "and one more again"};
    int blocks[GRIDS] = {1, (sms + 1) / 2, sms, sms + 1, 2 * sms, 2 * sms + 1};
    double seconds[GRIDS], additions = 0;
    Table *stairs = table_new("stairs", "Time as blocks are added", "");
    table_column(stairs, "blocks", "", FROM_GPU);
    table_column(stairs, "time", "s", FROM_GPU);
    for (int g = 0; g < GRIDS; g++) {
        counts_start();
        seconds[g] = time_blocks(blocks[g], steps);
        if (g == ALL) additions = counted("fp32_operations");
        table_row(stairs, labels[g], blocks[g], seconds[g]);
    }
    show_bars(stairs, "time");

    int kilohertz = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, 0));
    double each_block = (double)COUNT_UP_THREADS * steps;
    show_figure("clock", "Peak clock", kilohertz / 1e6, "GHz", FROM_GPU);
    show_figure("per_tick", "Additions by one SM in each tick of it",
                each_block / (seconds[ONE] * kilohertz * 1e3), "", FROM_GPU);

    claim_exactly(FROM_COUNTS, "no addition is optimised away", additions, sms * each_block);
    claim_at_most(FROM_GPU, "a block on every SM takes about as long as one block",
                  seconds[ALL] / seconds[ONE], 1.4);
    claim_at_least(FROM_GPU, "one block more takes much longer", seconds[ONE_MORE] / seconds[ALL],
                   1.4);
}

static const Lesson lesson = {
    .size_means = "additions by each thread",
    .gpu_size = 1 << 18,
    .sim_size = 1 << 10,
    .max_size = 1 << 20,
};

int main(int argc, char **argv) {
    int steps = lesson_begin(argc, argv, &lesson);
    //! [ask]
    struct cudaDeviceProp device;
    CUDA_CHECK(cudaGetDeviceProperties(&device, 0)); // 0 is the first GPU
    //! [ask]
    show_limits(&device);
    Versions versions = find_versions(&device);
    show_fit(versions);
    climb_staircase(device.multiProcessorCount, steps);
    if (write_environment("environment.txt", &device, versions)) say("Wrote environment.txt.");
    return lesson_end();
}
