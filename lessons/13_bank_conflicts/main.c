// Lesson 13: shared memory has 32 banks. See what sharing one costs, then transpose a matrix.
#include "common/lesson.h"
#include "kernels/bank_stride.h"
#include "kernels/baseline_cublas.h"
#include "kernels/transpose.h"

static double wavefronts_per_load(void) {
    return counted("shared_load_wavefronts") / counted("shared_load_requests");
}

// Checks the reads at one stride, and returns their time. Counts start with their launch.
static double read_at_stride(int stride, int blocks) {
    int threads = blocks * BANK_THREADS;
    size_t bytes = threads * sizeof(unsigned);
    unsigned *h_sums = poisoned_memory(bytes), *expected = poisoned_memory(bytes), *d_sums = NULL;
    for (int i = 0; i < threads; i++)
        expected[i] = BANK_READS * (i % 32 * stride) + BANK_READS * (BANK_READS - 1) / 2;
    CUDA_CHECK(cudaMalloc((void **)&d_sums, bytes));
    poison_device(d_sums, bytes);

    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) launch_bank_stride(d_sums, blocks, stride);
    CUDA_CHECK(cudaMemcpy(h_sums, d_sums, bytes, cudaMemcpyDeviceToHost));
    verify_unsigned(labelled("stride %d", stride), h_sums, expected, threads);

    CUDA_CHECK(cudaFree(d_sums));
    free(h_sums);
    free(expected);
    return timer.seconds;
}

static void compare_strides(int blocks) {
    Table *table = table_new("strides", "Reading shared memory", "pattern");
    table_column(table, "wavefronts per load", "", FROM_COUNTS);
    table_column(table, "time", "s", FROM_GPU);
    table_column(table, "against stride 1", "x", FROM_GPU);
    const int strides[] = {1, 2, 3, 8, 12, 32, 33, 0};
    double seconds[34], wavefronts[34];
    for (size_t s = 0; s < sizeof strides / sizeof *strides; s++) {
        int stride = strides[s];
        seconds[stride] = read_at_stride(stride, blocks);
        wavefronts[stride] = wavefronts_per_load();
        table_row(table, labelled("stride %d", stride), wavefronts[stride], seconds[stride],
                  seconds[stride] / seconds[1]);
    }
    show_bars(table, "time");

    claim_exactly(FROM_COUNTS, "stride 32 puts every lane in one bank", wavefronts[32], 32);
    claim_exactly(FROM_COUNTS, "stride 33 gives each lane its own", wavefronts[33], 1);
    claim_exactly(FROM_COUNTS, "lanes that read one word do not conflict", wavefronts[0], 1);
    claim_at_least(FROM_GPU, "stride 32 takes many times as long as stride 33",
                   seconds[32] / seconds[33], 8);
}

typedef void Transpose(const float *d_in, float *d_out, int rows, int cols);

enum { NAIVE, TILED, PADDED, TUNED, RUNGS };
static const struct {
    const char *name;
    Transpose *launch;
} rungs[RUNGS] = {{"naive", launch_transpose_naive},
                  {"tiled", launch_transpose_tiled},
                  {"padded", launch_transpose_padded},
                  {"tuned", launch_transpose_tuned}};

typedef struct {
    int rows, cols;
    size_t bytes;
    float *h_matrix, *expected, *d_in, *d_out;
} Problem;

// An element is its own index, wrapped at a prime that is small enough for a float to be exact.
static float element(const Problem *p, int row, int col) {
    return (float)((unsigned)(row * p->cols + col) % 16777213);
}

static Problem new_problem(int rows, int cols) {
    Problem p = {.rows = rows, .cols = cols, .bytes = sizeof(float) * rows * cols};
    p.h_matrix = poisoned_memory(p.bytes);
    p.expected = poisoned_memory(p.bytes);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) p.h_matrix[r * cols + c] = element(&p, r, c);
    for (int c = 0; c < cols; c++)
        for (int r = 0; r < rows; r++) p.expected[c * rows + r] = element(&p, r, c);
    CUDA_CHECK(cudaMalloc((void **)&p.d_in, p.bytes));
    CUDA_CHECK(cudaMalloc((void **)&p.d_out, p.bytes));
    CUDA_CHECK(cudaMemcpy(p.d_in, p.h_matrix, p.bytes, cudaMemcpyHostToDevice));
    return p;
}

static void free_problem(const Problem *p) {
    CUDA_CHECK(cudaFree(p->d_in));
    CUDA_CHECK(cudaFree(p->d_out));
    free(p->h_matrix);
    free(p->expected);
}

// Checks one transpose, and returns its bandwidth. Counts start with its launch.
static double run(const char *name, Transpose *launch, const Problem *p) {
    poison_device(p->d_out, p->bytes);
    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) launch(p->d_in, p->d_out, p->rows, p->cols);
    CUDA_CHECK(cudaMemcpy(p->h_matrix, p->d_out, p->bytes, cudaMemcpyDeviceToHost));
    verify_floats(name, p->h_matrix, p->expected, p->bytes / sizeof(float), EXACTLY);
    return 2.0 * p->bytes / timer.seconds;
}

static void climb_ladder(const Problem *p) {
    Table *work = table_new("work", "What one request of a transpose costs", "version");
    table_column(work, "sectors per load", "", FROM_COUNTS);
    table_column(work, "sectors per store", "", FROM_COUNTS);
    table_column(work, "wavefronts per shared load", "", FROM_COUNTS);
    Table *speed = table_new("speed", "Transposing the matrix, beside copying it", "version");
    table_column(speed, "bandwidth", "B/s", FROM_GPU);

    double rate[RUNGS], sectors[RUNGS], wavefronts[RUNGS], cublas = NAN;
    for (int r = 0; r < RUNGS; r++) {
        rate[r] = run(rungs[r].name, rungs[r].launch, p);
        sectors[r] = counted("global_store_sectors") / counted("global_store_requests");
        wavefronts[r] = wavefronts_per_load();
        table_row(work, rungs[r].name,
                  counted("global_load_sectors") / counted("global_load_requests"), sectors[r],
                  wavefronts[r]);
        table_row(speed, rungs[r].name, rate[r]);
    }
#ifdef HAVE_CUBLAS
    cublas = run("cuBLAS", launch_transpose_cublas, p);
    table_row(speed, "cuBLAS", cublas);
#endif
    Timer copy = {.clock = GPU_EVENTS};
    while (timing(&copy))
        CUDA_CHECK(cudaMemcpy(p->d_out, p->d_in, p->bytes, cudaMemcpyDeviceToDevice));
    table_row(speed, "cudaMemcpy", 2.0 * p->bytes / copy.seconds);
    show_table(work);
    show_bars(speed, "bandwidth");
    show_headline((Headline){"transpose", labelled("Transpose of %d x %d floats", p->rows, p->cols),
                             "B/s", rate[TUNED], "cublasSgeam", cublas, 1, 0});

    claim_exactly(FROM_COUNTS, "a tile cuts the sectors stored to an eighth",
                  sectors[NAIVE] / sectors[TILED], 8);
    claim_exactly(FROM_COUNTS, "a tile's column is a 32-way conflict", wavefronts[TILED], 32);
    claim_exactly(FROM_COUNTS, "padding ends the conflict", wavefronts[PADDED], 1);
    claim_at_least(FROM_GPU, "the tuned transpose is much faster than the naive one",
                   rate[TUNED] / rate[NAIVE], 1.5);
}

static const Lesson lesson = {
    .size_means = "rows and columns in the matrix",
    .gpu_size = 16384,
    .sim_size = 512,
    .square = true,
    .bytes_per_element = 2 * sizeof(float),
};

int main(int argc, char **argv) {
    int n = lesson_begin(argc, argv, &lesson);
    compare_strides(n * n / 65536 + 1);

    // A square hides a mix-up of rows and columns, so first check a shape that cannot.
    Problem oblong = new_problem(67, 131);
    for (int r = 0; r < RUNGS; r++) run(rungs[r].name, rungs[r].launch, &oblong);
    free_problem(&oblong);

    Problem square = new_problem(n, n);
    climb_ladder(&square);
    free_problem(&square);
    return lesson_end();
}
