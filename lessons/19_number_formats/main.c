// Lesson 19: why two correct programs give different numbers, and how different they may be.
#include "common/lesson.h"
#include "kernels/rounding.h"
#include "lessons/19_number_formats/four_formats.h"

#include <float.h>
#include <string.h>

enum { SAMPLE = 1 << 16, ATOMIC_RUNS = 20, GPU_PAIRS = 1 << 20, SIMULATED_PAIRS = 1 << 10 };

// The most that one FP32 rounding changes a result, as a share of it: 2^-24.
static const double u = FLT_EPSILON / 2;

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static void show_multiply_add(int n) {
    size_t bytes = n * sizeof(MultiplyAdd);
    MultiplyAdd *h_cases = poisoned_memory(bytes), *d_cases = NULL;
    float *inputs = random_floats(3 * n, 1);
    for (int i = 0; i < n; i++)
        h_cases[i] = (MultiplyAdd){inputs[i], inputs[n + i], inputs[2 * n + i], NAN, NAN, NAN};
    CUDA_CHECK(cudaMalloc((void **)&d_cases, bytes));
    CUDA_CHECK(cudaMemcpy(d_cases, h_cases, bytes, cudaMemcpyHostToDevice));
    launch_multiply_add(d_cases, n);
    CUDA_CHECK(cudaMemcpy(h_cases, d_cases, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_cases));

    double changed = 0, worst_of_result = 0, worst_of_terms = 0;
    bool are_right = true;
    for (int i = 0; i < n; i++) {
        MultiplyAdd got = h_cases[i];
        volatile float product = got.a * got.b; // volatile, or the C compiler might fuse it too
        float separate = product + got.c, fused = fmaf(got.a, got.b, got.c);
        are_right &= got.fused == fused && got.separate == separate &&
                     (got.as_written == fused || got.as_written == separate);
        double difference = fabs((double)got.as_written - separate);
        changed += difference > 0;
        worst_of_result = fmax(worst_of_result, difference / fabsf(fused));
        worst_of_terms = fmax(worst_of_terms, difference / (fabsf(product) + fabsf(got.c)));
    }
    verify_that("each way of working out a * b + c matches the same way on the CPU", are_right);
    show_figure("changed", "Results of a * b + c that differ from two roundings", changed / n, "%",
                FROM_HOST);
    show_figure("of_result", "Largest difference, as a share of the result", worst_of_result / u,
                "u", FROM_HOST);
    show_figure("of_terms", "Largest difference, as a share of |a * b| + |c|", worst_of_terms / u,
                "u", FROM_HOST);
    claim_at_least(FROM_HOST, "nvcc fuses a * b + c, which changes results", changed / n, 0.1);
    free(h_cases);
    free(inputs);
}

//! [loops]
static float sum_in_order(const float *values, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += values[i];
    return sum;
}

// The reference: each of its roundings is 2^29 times smaller than a float's.
static double sum_in_double(const float *values, int n) {
    double sum = 0;
    for (int i = 0; i < n; i++) sum += values[i];
    return sum;
}
//! [loops]

// The GPU's order of additions, on the CPU.
static float sum_in_pairs_on_cpu(const float *values, int n) {
    float *sums = memcpy(poisoned_memory(n * sizeof(float)), values, n * sizeof(float));
    for (; n > 1; n = (n + 1) / 2)
        for (int i = 0; i < n / 2; i++) sums[i] += sums[(n + 1) / 2 + i];
    float sum = sums[0];
    free(sums);
    return sum;
}

static float sum_in_pairs(const float *h_values, float *d_values, int n) {
    float sum = NAN;
    CUDA_CHECK(cudaMemcpy(d_values, h_values, n * sizeof(float), cudaMemcpyHostToDevice));
    launch_sum_in_pairs(d_values, n);
    CUDA_CHECK(cudaMemcpy(&sum, d_values, sizeof sum, cudaMemcpyDeviceToHost));
    return sum;
}

static void show_sums(const float *h_values, float *d_values, int largest) {
    Table *table = table_new("sums", "Error of an FP32 sum of values between 0 and 1", "values");
    table_column(table, "CPU, in order", "u", FROM_HOST);
    table_column(table, "GPU, in pairs", "u", FROM_HOST);
    table_column(table, "tolerance", "u", FROM_HOST);
    table_column(table, "one value lost", "u", FROM_HOST);
    double in_order = NAN, allowed = NAN;
    for (int n = 0; n < largest;) {
        n = n == 0 ? smaller(1024, largest) : (int)fmin(16.0 * n, largest);
        float sum = sum_in_pairs(h_values, d_values, n);
        double truth = sum_in_double(h_values, n);
        //! [tolerance]
        double depth = ceil(log2(n)); // additions that any one value passes through
        verify_number("the sum", sum, truth, (Tolerance){.relative = depth * u});
        verify_number("the sum, in the same order", sum, sum_in_pairs_on_cpu(h_values, n), EXACTLY);
        //! [tolerance]
        in_order = fabs(sum_in_order(h_values, n) / truth - 1) / u;
        allowed = depth;
        table_row(table, labelled("%d", n), in_order, fabs(sum / truth - 1) / u, allowed,
                  1.0 / n / u);
    }
    show_table(table);
    claim_at_least(FROM_HOST, "the plain loop fails the tolerance that the GPU's sum passes",
                   in_order / allowed, 1.5);
}

static void show_atomic_sums(const float *h_values, float *d_values, int n) {
    float sums[ATOMIC_RUNS], *d_sum = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_sum, sizeof(float)));
    CUDA_CHECK(cudaMemcpy(d_values, h_values, n * sizeof(float), cudaMemcpyHostToDevice));
    int distinct = 0;
    for (int run = 0; run < ATOMIC_RUNS; run++) {
        launch_sum_by_atomics(d_values, d_sum, n);
        CUDA_CHECK(cudaMemcpy(&sums[run], d_sum, sizeof(float), cudaMemcpyDeviceToHost));
        verify_number("the sum by atomics", sums[run], sum_in_double(h_values, n),
                      (Tolerance){.relative = n * u}); // the first value passes through them all
        int first = 0;
        while (first < run && sums[first] != sums[run]) first++;
        distinct += first == run;
    }
    CUDA_CHECK(cudaFree(d_sum));
    show_figure("distinct", "Different answers from 20 sums of the same values by atomicAdd",
                distinct, "", FROM_GPU);
    claim_at_least(FROM_GPU, "a sum by atomics changes from run to run", distinct, 2);
}

static const Lesson lesson = {
    .size_means = "floats in the longest sum",
    .gpu_size = 1 << 26,
    .sim_size = 1 << 22,
    .bytes_per_element = sizeof(float),
};

int main(int argc, char **argv) {
    int n = lesson_begin(argc, argv, &lesson);
    show_limits();
    show_speeds(smaller(n, on_simulator() ? SIMULATED_PAIRS : GPU_PAIRS));
    show_multiply_add(smaller(n, SAMPLE));

    float *h_values = random_floats(n, 2), *d_values = NULL;
    for (int i = 0; i < n; i++) h_values[i] = fabsf(h_values[i]);
    CUDA_CHECK(cudaMalloc((void **)&d_values, n * sizeof(float)));
    show_sums(h_values, d_values, n);
    show_atomic_sums(h_values, d_values, smaller(n, SAMPLE));

    CUDA_CHECK(cudaFree(d_values));
    free(h_values);
    return lesson_end();
}
