// Lesson 24: do the runtime's work by hand, then write and compile a kernel while running.
#include "common/lesson.h"
#include "common/predict.h"
#include "kernels/polynomial.h"
#include "parts.h"
#include "report.h"

#include <stdio.h>

// Writes a kernel for this one polynomial. The text lives until the lesson ends.
static const char *generate_source(const float *coefficients, int terms) {
    const char *source =
        "extern \"C\" __global__ void generated(const float *xs, float *ys, int n) {\n"
        "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "    if (i >= n) return;\n"
        "    float x = xs[i], y = 0;\n";
    for (int t = 0; t < terms; t++) // nine digits bring back any float exactly
        source = labelled("%s    y = fmaf(y, x, %.8ef);\n", source, coefficients[t]);
    return labelled("%s    ys[i] = y;\n}\n", source);
}

typedef struct {
    int n;
    float *h_x, *h_y, *h_coefficients;
    float *d_x, *d_y, *d_coefficients;
} Problem;

// fmaf rounds alike everywhere, so the match is exact. At large sizes, the CPU checks a sample.
static void check_polynomial(const char *what, const Problem *p) {
    CUDA_CHECK(cudaMemcpy(p->h_y, p->d_y, p->n * sizeof(float), cudaMemcpyDeviceToHost));
    int wrong = 0;
    for (int i = to_check(p->n) - 1; i >= 0; i -= p->n > 1 << 17 ? 251 : 1) {
        float y = 0;
        for (int t = 0; t < TERMS; t++) y = fmaf(y, p->h_x[i], p->h_coefficients[t]);
        wrong += p->h_y[i] != y;
    }
    verify_number(labelled("wrong values from %s", what), wrong, 0, EXACTLY);
}

static double run_general(const Problem *p) {
    poison_device(p->d_y, p->n * sizeof(float));
    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) launch_polynomial(p->d_x, p->d_y, p->n, p->d_coefficients, TERMS);
    check_polynomial("the general kernel", p);
    report_work(p->n);
    return timer.seconds;
}

#if defined(HAVE_DRIVER) && defined(HAVE_NVRTC)
static void use_the_driver(const Problem *p, double general) {
    if (obstacle()) {
        report_skipped(obstacle());
        return;
    }
    check_sum_by_hand(p->h_x, p->h_y, p->n < 1 << 20 ? p->n : 1 << 20);
    report_launches(time_launches());

    const char *source = generate_source(p->h_coefficients, TERMS);
    poison_device(p->d_y, p->n * sizeof(float));
    double generated = run_generated(source, p->d_x, p->d_y, p->n);
    check_polynomial("the generated kernel", p);
    report_kernels(general, generated, p->n);
    report_compiling(time_compiling(source), general - generated);
    // compute-sanitizer runs with --quick, and would report the refusals as errors.
    if (!lesson_is_quick()) report_targets(generate_source(p->h_coefficients, 1));
}
#else
static void use_the_driver(const Problem *p, double general) {
    (void)p, (void)general;
    report_skipped("NVRTC is not installed");
}
#endif

static int print_ptx(const char *argument) {
    (void)argument;
    return fputs(vector_add_ptx, stdout) < 0;
}

static int print_source(const char *argument) {
    (void)argument;
    float coefficients[TERMS];
    fill_random_floats(coefficients, TERMS, 2);
    return fputs(generate_source(coefficients, TERMS), stdout) < 0;
}

static const Lesson lesson = {
    .size_means = "values of x",
    .gpu_size = 1 << 25,
    .sim_size = 1 << 16,
    .bytes_per_element = 2 * sizeof(float),
    .children = {{"ptx", print_ptx}, {"source", print_source}},
    .is_predicted = true,
};

int main(int argc, char **argv) {
    setenv("CUDA_CACHE_DISABLE", "1", 1); // or we would time the driver's cache, not its compiler
    Problem p = {.n = lesson_begin(argc, argv, &lesson)};
    size_t bytes = p.n * sizeof(float), coefficient_bytes = TERMS * sizeof(float);
    p.h_x = random_floats(p.n, 1);
    p.h_coefficients = random_floats(TERMS, 2);
    p.h_y = poisoned_memory(bytes);
    CUDA_CHECK(cudaMalloc((void **)&p.d_x, bytes));
    CUDA_CHECK(cudaMalloc((void **)&p.d_y, bytes));
    CUDA_CHECK(cudaMalloc((void **)&p.d_coefficients, coefficient_bytes));
    CUDA_CHECK(cudaMemcpy(p.d_x, p.h_x, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(
        cudaMemcpy(p.d_coefficients, p.h_coefficients, coefficient_bytes, cudaMemcpyHostToDevice));

    use_the_driver(&p, run_general(&p));

    CUDA_CHECK(cudaFree(p.d_x));
    CUDA_CHECK(cudaFree(p.d_y));
    CUDA_CHECK(cudaFree(p.d_coefficients));
    free(p.h_x);
    free(p.h_y);
    free(p.h_coefficients);
    return lesson_end();
}
