// Lesson 12: a block loads a tile once and shares it, with a barrier on each side of the reading.
#include "common/lesson.h"
#include "kernels/stencil.h"

#include <stdio.h>
#include <string.h>

// The GPU rounds a multiply and add once where C rounds twice, so the last digits may differ.
static const Tolerance tolerance = {.absolute = 1e-5};

typedef struct {
    int n;
    float *h_out, *expected, *d_in, *d_weights, *d_out;
} Problem;

static void stencil_on_cpu(const float *in, const float *weights, float *out, int n) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int k = 0; k < TAPS; k++) sum += weights[k] * in[i + k];
        out[i] = sum;
    }
}

static Problem new_problem(int n) {
    size_t in_bytes = (n + HALO) * sizeof(float), out_bytes = n * sizeof(float);
    Problem p = {
        .n = n, .h_out = poisoned_memory(out_bytes), .expected = poisoned_memory(out_bytes)};
    float *h_in = random_floats(n + HALO, 1), weights[TAPS];
    for (int k = 0; k < TAPS; k++) weights[k] = 2.0f * (k + 1) / (TAPS * (TAPS + 1)); // sum to 1
    stencil_on_cpu(h_in, weights, p.expected, n);

    CUDA_CHECK(cudaMalloc((void **)&p.d_in, in_bytes));
    CUDA_CHECK(cudaMalloc((void **)&p.d_weights, sizeof weights));
    CUDA_CHECK(cudaMalloc((void **)&p.d_out, out_bytes));
    CUDA_CHECK(cudaMemcpy(p.d_in, h_in, in_bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(p.d_weights, weights, sizeof weights, cudaMemcpyHostToDevice));
    set_stencil_weights(weights);
    free(h_in);
    return p;
}

static void free_problem(const Problem *p) {
    CUDA_CHECK(cudaFree(p->d_in));
    CUDA_CHECK(cudaFree(p->d_weights));
    CUDA_CHECK(cudaFree(p->d_out));
    free(p->h_out);
    free(p->expected);
}

enum { GLOBAL, CONSTANT, TILED, STAGGERED, VERSIONS };
static const char *const names[VERSIONS] = {"global", "constant", "tiled", "staggered"};

// Checks one version, and returns its time. Counts start with its launch.
static double run(int version, const Problem *p) {
    poison_device(p->d_out, p->n * sizeof(float));
    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) {
        if (version == GLOBAL) launch_stencil_global(p->d_in, p->d_weights, p->d_out, p->n);
        if (version == CONSTANT) launch_stencil_constant(p->d_in, p->d_out, p->n);
        if (version == TILED) launch_stencil_tiled(p->d_in, p->d_out, p->n);
        if (version == STAGGERED) launch_stencil_staggered(p->d_in, p->d_out, p->n);
    }
    CUDA_CHECK(cudaMemcpy(p->h_out, p->d_out, p->n * sizeof(float), cudaMemcpyDeviceToHost));
    verify_floats(names[version], p->h_out, p->expected, p->n, tolerance);
    return timer.seconds;
}

static void compare_versions(const Problem *p) {
    Table *work = table_new("work", "Requests for each 256 outputs", "version");
    table_column(work, "global loads", "", FROM_COUNTS);
    table_column(work, "shared loads", "", FROM_COUNTS);
    table_column(work, "barriers", "", FROM_COUNTS);
    Table *times = table_new("times", "Smoothing the array, beside copying it", "version");
    table_column(times, "time", "s", FROM_GPU);

    double seconds[VERSIONS], loads[VERSIONS], share = 256.0 / p->n;
    for (int v = GLOBAL; v <= TILED; v++) {
        seconds[v] = run(v, p);
        loads[v] = share * counted("global_load_requests");
        table_row(work, names[v], loads[v], share * counted("shared_load_requests"),
                  share * counted("barriers"));
        table_row(times, names[v], seconds[v]);
    }
    Timer copy = {.clock = GPU_EVENTS};
    while (timing(&copy))
        CUDA_CHECK(cudaMemcpy(p->d_out, p->d_in, p->n * sizeof(float), cudaMemcpyDeviceToDevice));
    table_row(times, "cudaMemcpy", copy.seconds);
    show_table(work);
    show_bars(times, "time");

    show_figure("shared_rate", "The tiled version reads shared memory at",
                TAPS * sizeof(float) * (double)p->n / seconds[TILED], "B/s", FROM_GPU);
    seconds[STAGGERED] = run(STAGGERED, p);
    show_figure("staggered", "Time with each lane at a different weight, against the same weight",
                seconds[STAGGERED] / seconds[CONSTANT], "x", FROM_GPU);

    claim_exactly(FROM_COUNTS, "constant weights halve the global loads",
                  loads[GLOBAL] / loads[CONSTANT], 2);
    claim_exactly(FROM_COUNTS, "a tile and its halo take 9 global loads", loads[TILED], 9);
    claim_at_least(FROM_GPU, "the tiled version beats the global one",
                   seconds[GLOBAL] / seconds[TILED], 1.2);
    claim_at_least(FROM_GPU, "constant memory is slow when lanes read different addresses",
                   seconds[STAGGERED] / seconds[CONSTANT], 2);
}

// A deliberate mistake, run only in a child. Given an argument, it works on a larger array.
static int leave_out(Barrier barrier, const char *argument) {
    Problem p = new_problem(argument ? 1 << 20 : 8 * STENCIL_TILE);
    launch_stencil_racy(p.d_in, p.d_out, p.n, barrier);
    CUDA_CHECK(cudaMemcpy(p.h_out, p.d_out, p.n * sizeof(float), cudaMemcpyDeviceToHost));
    int wrong = 0;
    for (int i = 0; i < p.n; i++)
        wrong += !(fabsf(p.h_out[i] - p.expected[i]) <= tolerance.absolute);
    printf("Wrong outputs: %d of %d\n", wrong, p.n);
    free_problem(&p);
    return 0;
}

static int no_first_barrier(const char *argument) {
    return leave_out(AFTER_LOADING, argument);
}

static int no_second_barrier(const char *argument) {
    return leave_out(AFTER_READING, argument);
}

// What a race does to the answer is a matter of timing, so only a real GPU can say.
static double wrong_outputs(const char *child) {
    if (on_simulator() || lesson_is_quick()) return NAN;
    const char *line = strstr(run_child(child, "large").output, "Wrong outputs:");
    verify_that("the child counts its wrong outputs", line != NULL);
    return line ? strtod(strchr(line, ':') + 1, NULL) : NAN;
}

static const Lesson lesson = {
    .size_means = "outputs",
    .gpu_size = 1 << 25,
    .sim_size = 1 << 17,
    .bytes_per_element = 2 * sizeof(float),
    .children = {{"no_first_barrier", no_first_barrier}, {"no_second_barrier", no_second_barrier}},
};

int main(int argc, char **argv) {
    Problem p = new_problem(lesson_begin(argc, argv, &lesson));
    compare_versions(&p);
    free_problem(&p);

    Table *races = table_new("races", "1,048,576 outputs, with a barrier left out", "left out");
    table_column(races, "wrong outputs", "", FROM_GPU);
    table_row(races, "the first", wrong_outputs("no_first_barrier"));
    table_row(races, "the second", wrong_outputs("no_second_barrier"));
    show_table(races);
    return lesson_end();
}
