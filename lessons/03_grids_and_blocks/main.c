// Lesson 03: which thread gets which element, and how many threads it takes to fill a GPU.
#include "common/lesson.h"
#include "kernels/grid_shapes.h"
#include "places.h"

#include <stdio.h>

enum { FEW = 10, FEW_THREADS = 4 }; // an example small enough to read

// Fills in who took each of FEW elements, and checks it against the formula.
static void find_owners(int blocks, unsigned *h_blocks, unsigned *h_threads) {
    size_t bytes = FEW * sizeof(unsigned);
    unsigned *d_blocks = NULL, *d_threads = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_blocks, bytes));
    CUDA_CHECK(cudaMalloc((void **)&d_threads, bytes));
    poison_device(d_blocks, bytes);
    poison_device(d_threads, bytes);
    launch_record_owners(d_blocks, d_threads, FEW, blocks, FEW_THREADS);
    CUDA_CHECK(cudaMemcpy(h_blocks, d_blocks, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(h_threads, d_threads, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_blocks));
    CUDA_CHECK(cudaFree(d_threads));
    for (int i = 0; i < FEW; i++) {
        verify_number("an element's block", h_blocks[i], i / FEW_THREADS % blocks, EXACTLY);
        verify_number("an element's thread", h_threads[i], i % FEW_THREADS, EXACTLY);
    }
}

static void show_owners(const char *id, int blocks) {
    unsigned h_blocks[FEW], h_threads[FEW];
    find_owners(blocks, h_blocks, h_threads);
    Table *owners = table_new(id, labelled("Ten elements, <<<%d, 4>>>", blocks), "element");
    table_column(owners, "block", "", FROM_HOST);
    table_column(owners, "thread", "", FROM_HOST);
    for (int i = 0; i < FEW; i++) table_row(owners, labelled("%d", i), h_blocks[i], h_threads[i]);
    show_table(owners);
}

typedef struct {
    int n;
    float *d_a, *d_b, *d_sum;
    float *h_sum, *expected;
} Vectors;

// Adds the vectors with one shape of grid, checks the sum, and adds a row. Returns the time.
static double try_grid(Table *table, const char *label, Vectors v, int blocks, int threads) {
    size_t bytes = v.n * sizeof(float);
    poison_device(v.d_sum, bytes);
    Timer kernel = {.clock = GPU_EVENTS, .once = blocks == 1}; // one block is too slow to repeat
    while (timing(&kernel)) launch_add_grid_stride(v.d_a, v.d_b, v.d_sum, v.n, blocks, threads);
    CUDA_CHECK(cudaMemcpy(v.h_sum, v.d_sum, bytes, cudaMemcpyDeviceToHost));
    verify_floats(label, v.h_sum, v.expected, v.n, EXACTLY);
    table_row(table, label, blocks, ceil((double)v.n / blocks / threads), kernel.seconds);
    return kernel.seconds;
}

static Table *grid_table(const char *id, const char *title, const char *label_heading) {
    Table *table = table_new(id, title, label_heading);
    table_column(table, "blocks", "", FROM_GPU);
    table_column(table, "trips round the loop", "", FROM_GPU);
    table_column(table, "time", "s", FROM_GPU);
    return table;
}

static void compare_grids(Vectors v, const struct cudaDeviceProp *device) {
    enum { THREADS = 256, GRIDS = 5, SIZES = 5 };
    int sms = device->multiProcessorCount;
    int resident = sms * (device->maxThreadsPerMultiProcessor / THREADS);
    Table *grids = grid_table("grids", "Blocks of 256 threads: how many?", "");
    counts_start();
    try_grid(grids, "a thread for each element", v, (v.n + THREADS - 1) / THREADS, THREADS);
    double full = try_grid(grids, "all that the SMs can hold", v, resident, THREADS);
    try_grid(grids, "one for each SM", v, sms, THREADS);
    try_grid(grids, "eight", v, 8, THREADS);
    double alone = try_grid(grids, "one", v, 1, THREADS);
    show_bars(grids, "time");

    Table *sizes = grid_table("sizes", "A thread for each element: what size of block?", "threads");
    const int threads[SIZES] = {32, 64, 128, 256, 1024};
    for (int s = 0; s < SIZES; s++)
        try_grid(sizes, labelled("%d", threads[s]), v, (v.n + threads[s] - 1) / threads[s],
                 threads[s]);
    show_bars(sizes, "time");

    claim_exactly(FROM_COUNTS, "every shape of grid makes one addition for each element",
                  counted("fp32_operations") / (GRIDS + SIZES), v.n);
    claim_at_least(FROM_GPU, "one block is many times slower than a full device", alone / full, 5);
}

// A deliberate mistake, run only with `--child no_guard`: 1,024 threads write to 1,000 floats.
static int write_past_the_end(const char *argument) {
    (void)argument;
    enum { N = 1000 };
    float h_values[N], *d_values = NULL;
    CUDA_CHECK(cudaMalloc((void **)&d_values, sizeof h_values));
    launch_fill_unguarded(d_values, N);
    CUDA_CHECK(cudaMemcpy(h_values, d_values, sizeof h_values, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_values));
    int right = 0;
    for (int i = 0; i < N; i++) right += h_values[i] == 1;
    printf("Every call succeeded, and %d of %d values are right.\n", right, N);
    return 0;
}

static const Lesson lesson = {
    .size_means = "floats in each vector",
    .gpu_size = 25000000,
    .sim_size = 100000,
    .bytes_per_element = 3 * sizeof(float),
    .max_size = 1 << 29, // so that i + stride fits in an int
    .children = {{"no_guard", write_past_the_end}},
};

int main(int argc, char **argv) {
    int n = lesson_begin(argc, argv, &lesson);
    show_owners("three_blocks", 3);
    show_owners("two_blocks", 2);

    size_t bytes = n * sizeof(float);
    float *h_a = random_floats(n, 1), *h_b = random_floats(n, 2);
    Vectors v = {.n = n, .h_sum = poisoned_memory(bytes), .expected = poisoned_memory(bytes)};
    for (int i = 0; i < n; i++) v.expected[i] = h_a[i] + h_b[i];
    CUDA_CHECK(cudaMalloc((void **)&v.d_a, bytes));
    CUDA_CHECK(cudaMalloc((void **)&v.d_b, bytes));
    CUDA_CHECK(cudaMalloc((void **)&v.d_sum, bytes));
    CUDA_CHECK(cudaMemcpy(v.d_a, h_a, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(v.d_b, h_b, bytes, cudaMemcpyHostToDevice));

    struct cudaDeviceProp device;
    CUDA_CHECK(cudaGetDeviceProperties(&device, 0));
    compare_grids(v, &device);
    show_places(device.multiProcessorCount);

    CUDA_CHECK(cudaFree(v.d_a));
    CUDA_CHECK(cudaFree(v.d_b));
    CUDA_CHECK(cudaFree(v.d_sum));
    free(h_a);
    free(h_b);
    free(v.h_sum);
    free(v.expected);
    return lesson_end();
}
