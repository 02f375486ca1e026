// Lesson 20: race kernels of our own against NVIDIA's libraries, and find the race that we win.
#include "common/lesson.h"
#include "jobs.h"
#include "kernels/first_attempts.h"
#include "kernels/matmul.h"

static void own_sum(const Inputs *in, float *d_out) {
    launch_plain_sum(in->d_a, d_out, in->count);
}

static void own_product(const Inputs *in, float *d_out) {
    launch_matmul_tiled(in->d_a, in->d_b, d_out, in->side, in->side, in->side);
}

static void own_fourier(const Inputs *in, float *d_out) {
    launch_plain_fourier(in->d_a, d_out, in->points, in->signals);
}

static void own_distance(const Inputs *in, float *d_out) {
    launch_distance_fused(in->d_a, in->d_b, d_out, in->count);
}

static void own_distance_in_steps(const Inputs *in, float *d_out) {
    launch_distance_in_steps(in->d_a, in->d_b, in->d_between, d_out, in->count);
}

typedef struct {
    const char *name;
    Reference *reference;
    int rows, cols; // of the result
    Tolerance tolerance;
} Job;

// The CPU would take minutes over a large result, so there it checks the ends and a few between.
static void check(const Job *job, const Inputs *in, const float *d_out) {
    float *h_row = poisoned_memory(job->cols * sizeof(float));
    float *expected = poisoned_memory(job->cols * sizeof(float));
    double *exact = poisoned_memory(job->cols * sizeof(double));
    int checked = job->rows <= 256 ? job->rows : 4;
    for (int i = 0; i < checked; i++) {
        int row = i == 0 ? 0 : i * (job->rows - 1) / (checked - 1);
        CUDA_CHECK(cudaMemcpy(h_row, d_out + (size_t)row * job->cols, job->cols * sizeof(float),
                              cudaMemcpyDeviceToHost));
        job->reference(in, row, exact);
        for (int col = 0; col < job->cols; col++) expected[col] = (float)exact[col];
        if (!verify_floats(job->name, h_row, expected, job->cols, job->tolerance)) break;
    }
    free(h_row);
    free(expected);
    free(exact);
}

// Checks one way to do a job, and returns its time. Counts start with its launch.
static double run(const Job *job, Way *way, const Inputs *in) {
    if (!way) return NAN;
    size_t bytes = (size_t)job->rows * job->cols * sizeof(float);
    float *d_out = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_out, bytes));
    poison_device(d_out, bytes);
    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) way(in, d_out);
    check(job, in, d_out);
    CUDA_CHECK(cudaFree(d_out));
    return timer.seconds;
}

// Returns how many times as fast the library is.
static double race(Table *races, const Job *job, Way *own, Way *library, const Inputs *in) {
    double theirs = run(job, library, in), ours = run(job, own, in);
    table_row(races, job->name, ours, theirs, ours / theirs);
    return ours / theirs;
}

static void race_libraries(const Inputs *in, const Libraries *libraries) {
    Table *races = table_new("races", "Our first attempt against a library", "job");
    table_column(races, "ours", "s", FROM_GPU);
    table_column(races, "library", "s", FROM_GPU);
    table_column(races, "library's lead", "x", FROM_GPU);

    // Rounding errors grow with the number of terms, and so must the tolerances (lesson 19).
    int side = in->side, spectrum = 2 * (in->points / 2 + 1);
    Job sum = {"sum", sum_on_cpu, 1, 1, {3e-5 * side, 0}};
    Job product = {"matrix product", product_on_cpu, side, side, {5e-7 * side, 0}};
    Job fourier = {"Fourier transform", fourier_on_cpu, in->signals, spectrum, {2e-3, 0}};
    race(races, &sum, own_sum, libraries->sum, in);
    double cublas = race(races, &product, own_product, libraries->product, in);
    double cufft = race(races, &fourier, own_fourier, libraries->fourier, in);
    show_table(races);
    if (libraries->product) claim_at_least(FROM_GPU, "cuBLAS is far ahead", cublas, 2);
    if (libraries->fourier) claim_at_least(FROM_GPU, "cuFFT is further ahead still", cufft, 10);
}

static double bytes_moved(void) {
    return 32 * (counted("global_load_sectors") + counted("global_store_sectors"));
}

static void fuse(const Inputs *in, const Libraries *libraries) {
    Job distance = {"distance", distance_on_cpu, 1, 1, {0, 2e-5}};
    double library = run(&distance, libraries->distance, in);
    double in_steps = run(&distance, own_distance_in_steps, in), steps_bytes = bytes_moved();
    double fused = run(&distance, own_distance, in), fused_bytes = bytes_moved();

    Table *traffic = table_new("traffic", "Global memory traffic for the distance", "");
    table_column(traffic, "bytes an element", "", FROM_COUNTS);
    table_row(traffic, "ours, two kernels", steps_bytes / in->count);
    table_row(traffic, "ours, fused", fused_bytes / in->count);
    show_table(traffic);

    Table *times = table_new("distance", "Time for the distance", "");
    table_column(times, "time", "s", FROM_GPU);
    table_row(times, "cuBLAS, two calls", library);
    table_row(times, "ours, two kernels", in_steps);
    table_row(times, "ours, fused", fused);
    show_bars(times, "time");

    claim_exactly(FROM_COUNTS, "fusing halves the traffic", steps_bytes / fused_bytes, 2);
    if (libraries->distance)
        claim_at_least(FROM_GPU, "one fused kernel beats two library calls", library / fused, 1.3);
    else if (!on_simulator())
        claim_skip("one fused kernel beats two library calls", "cuBLAS is not installed");
}

static const Lesson lesson = {
    .size_means = "rows and columns in each array",
    .gpu_size = 8192,
    .sim_size = 256,
    .max_size = 16384,
    .square = true,
    .bytes_per_element = 5 * sizeof(float), // a, b, between, the result and cuFFT's own space
};

int main(int argc, char **argv) {
    Inputs in = {.side = lesson_begin(argc, argv, &lesson)};
    in.count = in.side * in.side;
    in.points = in.side < 256 ? in.side : 256;
    in.signals = in.count / in.points;
    in.h_a = random_floats(in.count, 1);
    in.h_b = random_floats(in.count, 2);

    size_t bytes = in.count * sizeof(float);
    CUDA_CHECK(cudaMalloc((void **)&in.d_a, bytes));
    CUDA_CHECK(cudaMalloc((void **)&in.d_b, bytes));
    CUDA_CHECK(cudaMalloc((void **)&in.d_between, bytes));
    CUDA_CHECK(cudaMemcpy(in.d_a, in.h_a, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(in.d_b, in.h_b, bytes, cudaMemcpyHostToDevice));

    double began = host_seconds();
    Libraries libraries = start_libraries(&in);
    show_figure("set_up", "Setting up cuBLAS and cuFFT", host_seconds() - began, "s", FROM_GPU);
    race_libraries(&in, &libraries);
    fuse(&in, &libraries);
    stop_libraries();

    CUDA_CHECK(cudaFree(in.d_a));
    CUDA_CHECK(cudaFree(in.d_b));
    CUDA_CHECK(cudaFree(in.d_between));
    free(in.h_a);
    free(in.h_b);
    return lesson_end();
}
