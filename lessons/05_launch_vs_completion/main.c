// Lesson 05: a launch returns long before its kernel is done. Time both, and read too early.
#include "common/lesson.h"
#include "early_read.h"
#include "kernels/mix.h"
#include "queue.h"

enum { SHORT = 100, LONG = 10000 }; // rounds of mixing

typedef struct {
    double returned, done, on_device; // seconds
} Times;

// One launch, timed three ways.
static Times time_by_hand(unsigned *d_values, int n, int rounds) {
    cudaEvent_t start = NULL, stop = NULL;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    CUDA_CHECK(cudaDeviceSynchronize()); // or earlier work would be timed too

    CUDA_CHECK(cudaEventRecord(start, 0)); // 0 is the default queue
    double began = host_seconds();
    launch_mix(d_values, n, rounds);
    double returned = host_seconds(); // 1. the work is queued
    CUDA_CHECK(cudaEventRecord(stop, 0));
    CUDA_CHECK(cudaDeviceSynchronize());
    double done = host_seconds(); // 2. the host knows that it is done

    float milliseconds = 0; // 3. the device's own account
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return (Times){returned - began, done - began, milliseconds / 1e3};
}

// The median of many launches by one clock. Zero rounds stands for the empty kernel.
static double median_time(Clock clock, unsigned *d_values, int n, int rounds) {
    Timer timer = {.clock = clock};
    while (timing(&timer)) {
        if (rounds == 0) launch_nothing();
        if (rounds > 0) launch_mix(d_values, n, rounds);
    }
    return timer.seconds;
}

static Table *times_table(const char *id, const char *title) {
    Table *table = table_new(id, title, "");
    table_column(table, "until return", "s", FROM_GPU);
    table_column(table, "until done", "s", FROM_GPU);
    table_column(table, "by events", "s", FROM_GPU);
    return table;
}

static Times add_times(Table *table, const char *label, Times times) {
    table_row(table, label, times.returned, times.done, times.on_device);
    return times;
}

static Times median_times(unsigned *d_values, int n, int rounds) {
    return (Times){median_time(UNTIL_RETURN, d_values, n, rounds),
                   median_time(UNTIL_DONE, d_values, n, rounds),
                   median_time(GPU_EVENTS, d_values, n, rounds)};
}

static const Lesson lesson = {
    .size_means = "values",
    .gpu_size = 1 << 20,
    .sim_size = 1 << 10,
    .max_size = 1 << 24,
    .bytes_per_element = sizeof(unsigned),
    .children = {{"read_early", read_early}},
};

int main(int argc, char **argv) {
    int n = lesson_begin(argc, argv, &lesson);
    size_t bytes = n * sizeof(unsigned);
    unsigned *expected = random_unsigned(n, 1U << 31, 1);
    unsigned *h_values = poisoned_memory(bytes), *d_values = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_values, bytes));
    CUDA_CHECK(cudaMemcpy(d_values, expected, bytes, cudaMemcpyHostToDevice));

    Table *cold = times_table("cold", "The first launches of the program, 100 rounds each");
    add_times(cold, "first", time_by_hand(d_values, n, SHORT));
    add_times(cold, "second", time_by_hand(d_values, n, SHORT));
    add_times(cold, "third", time_by_hand(d_values, n, SHORT));
    CUDA_CHECK(cudaMemcpy(h_values, d_values, bytes, cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; i++) expected[i] = mixed(expected[i], 3 * SHORT);
    verify_unsigned("the values after three launches", h_values, expected, n);

    Table *warm = times_table("clocks", "One launch by three clocks, median of many");
    add_times(warm, "empty kernel", median_times(d_values, n, 0));
    Times shortest = add_times(warm, "100 rounds", median_times(d_values, n, SHORT));
    add_times(warm, "1,000 rounds", median_times(d_values, n, 10 * SHORT));
    Times longest = add_times(warm, "10,000 rounds", median_times(d_values, n, LONG));
    show_bars(warm, "by events");
    show_queue(d_values, n);
    show_misplaced_blame(d_values, n, LONG);
    show_table(cold);
    show_early_read();

    claim_at_least(FROM_GPU, "a long kernel takes many times as long as its launch",
                   longest.done / longest.returned, 10);
    claim_at_most(FROM_GPU, "100 times the work takes nothing like 100 times as long to launch",
                  longest.returned / shortest.returned, 10);
    claim_at_most(FROM_GPU, "for a long kernel, waiting and events differ by this fraction",
                  fabs(longest.done / longest.on_device - 1), 0.3);

    CUDA_CHECK(cudaFree(d_values));
    free(h_values);
    free(expected);
    return lesson_end();
}
