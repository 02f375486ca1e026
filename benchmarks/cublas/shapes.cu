// Times cuBLAS calls as a tutorial would, on seeded random shapes that rates.cu does not measure.
// Each line is a routine, m, n, k, the batch, whether A and B are transposed, and microseconds.
#include "calls.cuh"

// Even on a log scale, and a multiple of `step` but no power of two.
static int size_between(double least, double most, int step) {
    const int size = ((int)(least * pow(most / least, uniform())) + step - 1) / step * step;
    return size & (size - 1) ? size : size + (size > step ? step : 2 * step);
}

static void measure(const Shape &s) {
    call(s);
    CHECK(cudaDeviceSynchronize());
    const double time = fmin(time_calls(s, 5), time_calls(s, 5));
    printf("%s\t%d\t%d\t%d\t%d\t%d\t%d\t%.2f\n", s.routine, s.m, s.n, s.k, s.batch, s.transposes_a,
           s.transposes_b, time);
}

static void measure_product(const char *routine, int i) {
    const bool is_bytes = strcmp(routine, "gemm_int8") == 0, is_batched = i % 5 == 4;
    const int step = i % 4 == 3 ? (is_bytes ? 4 : 1) : i % 4 ? 16 : 128;
    const int most = is_batched ? 512 : 6000, least = is_batched ? 16 : 64;
    Shape s = {routine, size_between(least, most, step), size_between(least, most, step),
               size_between(least, most, step), is_batched ? size_between(4, 128, 1) : 1};
    if (i % 3 == 0) s.n = s.k = s.m;
    s.transposes_a = is_bytes || uniform() < 0.3;
    s.transposes_b = !is_bytes && uniform() < 0.3;
    measure(s);
}

int main(int argc, char **argv) {
    if (argc > 1) seed = strtoull(argv[1], NULL, 10);
    start();
    CHECK(cublasCreate(&handle));
    for (const char *routine :
         {"gemm_fp32", "gemm_fp64", "gemm_tf32", "gemm_fp16", "gemm_bf16", "gemm_int8"})
        for (int i = 0; i < 40; i++) measure_product(routine, i);
    for (const char *routine : {"gemm_fp32", "gemm_fp64", "gemm_tf32", "gemm_fp16"})
        for (int side : {384, 768, 1536, 3072, 8192}) measure({routine, side, side, side, 1});
    for (const char *routine : {"gemv", "ger", "geam"})
        for (int i = 0; i < 16; i++)
            measure({routine, size_between(64, 10000, 1), size_between(64, 10000, 1), 1, 1,
                     routine[2] != 'r' && i % 2});
    for (const char *routine : {"axpy", "scal", "copy", "swap", "dot", "asum", "nrm2", "amax"})
        for (int i = 0; i < 6; i++) measure({routine, size_between(1e3, 1e8, 1), 1, 1, 1});
}
