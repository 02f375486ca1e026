// Lesson 23: multiply matrices in six ways, each using what it loads better than the last.
#include "common/lesson.h"
#include "kernels/baseline_cublas.h"
#include "kernels/matmul.h"

// The reference, for one row of C = A * B.
static void multiply_row_on_cpu(const float *a, const float *b, float *c, size_t row, size_t n) {
    for (size_t col = 0; col < n; col++) {
        double sum = 0;
        for (size_t i = 0; i < n; i++) sum += (double)a[row * n + i] * b[i * n + col];
        c[row * n + col] = (float)sum;
    }
}

typedef void Matmul(const float *d_a, const float *d_b, float *d_c, int m, int n, int k);

enum { NAIVE, COALESCED, TILED, REGISTERS, VECTORISED, PIPELINED, RUNGS };
static const struct {
    const char *name;
    Matmul *launch;
} rungs[RUNGS] = {{"naive", launch_matmul_naive},           {"coalesced", launch_matmul_coalesced},
                  {"tiled", launch_matmul_tiled},           {"registers", launch_matmul_registers},
                  {"vectorised", launch_matmul_vectorised}, {"pipelined", launch_matmul_pipelined}};

typedef struct {
    int n;
    size_t bytes;
    float *d_a, *d_b, *d_c, *h_c, *expected;
} Problem;

// The CPU would take minutes over a large product. There it works out eight rows, and the rest
// are those of the plainest coalesced kernel, which must itself match those eight.
static void work_out_expected(const Problem *p, const float *h_a, const float *h_b) {
    int step = p->n <= 512 ? 1 : (p->n - 1) / 7;
    if (step > 1) {
        launch_matmul_coalesced(p->d_a, p->d_b, p->d_c, p->n, p->n, p->n);
        CUDA_CHECK(cudaMemcpy(p->expected, p->d_c, p->bytes, cudaMemcpyDeviceToHost));
    }
    for (int row = p->n - 1; row >= 0; row -= step)
        multiply_row_on_cpu(h_a, h_b, p->expected, row, p->n);
}

// Checks one way to multiply, and returns its FLOP/s. Counts start with its launch.
static double run(const char *name, Matmul *launch, const Problem *p) {
    poison_device(p->d_c, p->bytes);
    counts_start();
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer)) launch(p->d_a, p->d_b, p->d_c, p->n, p->n, p->n);
    CUDA_CHECK(cudaMemcpy(p->h_c, p->d_c, p->bytes, cudaMemcpyDeviceToHost));
    // Each element is n roundings away from the truth, so the allowance grows with n.
    verify_floats(name, p->h_c, p->expected, (size_t)p->n * p->n, (Tolerance){5e-7 * p->n, 0});
    return 2 * pow(p->n, 3) / timer.seconds;
}

static void climb_ladder(const Problem *p) {
    Table *work = table_new("work", "Loads for each 1,024 multiply-adds", "rung");
    table_column(work, "global requests", "", FROM_COUNTS);
    table_column(work, "global sectors", "", FROM_COUNTS);
    table_column(work, "shared requests", "", FROM_COUNTS);
    Table *speed = table_new("speed", "Multiplying the matrices", "rung");
    table_column(speed, "time", "s", FROM_GPU);
    table_column(speed, "rate", "FLOP/s", FROM_GPU);

    double operations = 2 * pow(p->n, 3), share = 2 * 1024 / operations;
    double rate[RUNGS], sectors[RUNGS], shared[RUNGS];
    for (int r = 0; r < RUNGS; r++) {
        rate[r] = run(rungs[r].name, rungs[r].launch, p);
        sectors[r] = share * counted("global_load_sectors");
        shared[r] = share * counted("shared_load_requests");
        table_row(work, rungs[r].name, share * counted("global_load_requests"), sectors[r],
                  shared[r]);
        table_row(speed, rungs[r].name, operations / rate[r], rate[r]);
    }
    double cublas = NAN;
#ifdef HAVE_CUBLAS
    cublas = run("cuBLAS", launch_matmul_cublas, p);
    table_row(speed, "cuBLAS", operations / cublas, cublas);
    claim_at_least(FROM_GPU, "the last rung is near cuBLAS's speed", rate[PIPELINED] / cublas, 0.6);
#endif
    show_table(work);
    show_bars(speed, "rate");
    show_headline((Headline){"matmul", labelled("FP32 matrix product, side %d", p->n), "FLOP/s",
                             rate[PIPELINED], "cublasSgemm", cublas, 0.9, 0});

    claim_at_least(FROM_COUNTS, "coalescing cuts the sectors more than sixfold",
                   sectors[NAIVE] / sectors[COALESCED], 6);
    claim_exactly(FROM_COUNTS, "tiles cut them twentyfold again",
                  sectors[COALESCED] / sectors[TILED], 20);
    claim_at_least(FROM_COUNTS, "a patch in registers cuts shared loads eightfold",
                   shared[TILED] / shared[REGISTERS], 8);
    claim_at_least(FROM_GPU, "registers gain far more than shared memory alone",
                   rate[REGISTERS] / rate[TILED], 1.5);
}

static const Lesson lesson = {
    .size_means = "rows and columns in each matrix",
    .gpu_size = 4096,
    .sim_size = 256,
    .max_size = 16384,
    .square = true,
    .bytes_per_element = 3 * sizeof(float),
};

int main(int argc, char **argv) {
    Problem p = {.n = lesson_begin(argc, argv, &lesson)};
    size_t count = (size_t)p.n * p.n;
    p.bytes = count * sizeof(float);
    float *h_a = random_floats(count, 1), *h_b = random_floats(count, 2);
    p.h_c = poisoned_memory(p.bytes);
    p.expected = poisoned_memory(p.bytes);

    CUDA_CHECK(cudaMalloc((void **)&p.d_a, p.bytes));
    CUDA_CHECK(cudaMalloc((void **)&p.d_b, p.bytes));
    CUDA_CHECK(cudaMalloc((void **)&p.d_c, p.bytes));
    CUDA_CHECK(cudaMemcpy(p.d_a, h_a, p.bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(p.d_b, h_b, p.bytes, cudaMemcpyHostToDevice));

    work_out_expected(&p, h_a, h_b);
    climb_ladder(&p);

    CUDA_CHECK(cudaFree(p.d_a));
    CUDA_CHECK(cudaFree(p.d_b));
    CUDA_CHECK(cudaFree(p.d_c));
    free(h_a);
    free(h_b);
    free(p.h_c);
    free(p.expected);
    return lesson_end();
}
