// Measures the times that the simulator predicts cuBLAS's from, and prints them as C.
//
//   nvcc -o rates benchmarks/cublas/rates.cu -lcublas && ./rates
//   >simulator/libraries/cublas/times.inc
//
// Each table is a grid of sizes. Powers of two suit cuBLAS's tiles, so the tables for other sizes
// give, at each point, the mean time of random shapes round it.
#include "calls.cuh"

#include <algorithm>
#include <chrono>
#include <vector>

typedef std::vector<int> Sides;

enum { PAIRS = 3, HOST_CALLS = 20 };

static double now(void) {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::micro>(time).count();
}

__global__ void hold(long long cycles) {
    for (const long long start = clock64(); clock64() - start < cycles;) {
    }
}

// The calls are all queued before the first can start, and the events' own cost cancels out.
static double device_microseconds(const Shape &shape) {
    const int more = (double)shape.m * shape.n * shape.k > 1e9 ? 1 : 4;
    call(shape);
    hold<<<1, 1>>>(100000);
    const double one = time_calls(shape, 1);
    hold<<<1, 1>>>(200000);
    return fmax(((1 + more) * time_calls(shape, 1 + more) - one) / more, 1);
}

static double host_microseconds(const Shape &shape) {
    double least = INFINITY;
    for (int round = 0; round < 5; round++) {
        CHECK(cudaDeviceSynchronize());
        const double start = now();
        for (int i = 0; i < HOST_CALLS; i++) call(shape);
        least = fmin(least, (now() - start) / HOST_CALLS);
    }
    return least;
}

// A multiple of `step`, and if that is below 16, an odd one.
static int near(int side, double shift, int step) {
    const int size = std::max((int)lround(side * (1 + shift) / step), 1) * step;
    return step < 16 && size % (2 * step) == 0 ? size + step : size;
}

// Shapes come in opposite pairs, so that their mean size is the point's.
static double time_near(const Shape &point, int step) {
    double sum = 0;
    for (int pair = 0; pair < PAIRS; pair++) {
        const double shifts[] = {0.4 * uniform() - 0.2, 0.4 * uniform() - 0.2,
                                 0.4 * uniform() - 0.2};
        for (int sign : {-1, 1}) {
            Shape s = point;
            s.m = near(s.m, sign * shifts[0], step);
            s.n = near(s.n, sign * shifts[1], step);
            if (is(s, "gemm")) s.k = near(s.k, sign * shifts[2], step);
            sum += device_microseconds(s);
        }
    }
    return sum / (2 * PAIRS);
}

// With a `step` of 0, it times the points themselves.
static void print_table(const char *name, bool transposes, size_t dimensions, const Sides &sides,
                        int step) {
    const Sides one = {1};
    printf("TABLE(\"%s\", %.3g, %zu, SIDES(", name,
           host_microseconds({name, 256, 256, 256, 1, transposes}), dimensions);
    for (int side : sides) printf("%d%s", side, side == sides.back() ? ")" : ", ");
    for (int k : dimensions > 2 ? sides : one)
        for (int n : dimensions > 1 ? sides : one)
            for (int m : sides) {
                const Shape point = {name, m, n, k, 1, transposes};
                printf(",%s%.4g", m == sides[0] ? "\n    " : " ",
                       step ? time_near(point, step) : device_microseconds(point));
            }
    printf(")\n");
}

static void print_host_figures(void) {
    cublasHandle_t second;
    const double start = now();
    CHECK(cublasCreate(&handle));
    const double created = now();
    CHECK(cublasCreate(&second));
    const double created_again = now();
    call({"gemm_fp32", 512, 512, 512, 1});
    printf("FIGURE(first_handle, %.0f)\nFIGURE(next_handle, %.0f)\nFIGURE(first_product, %.0f)\n",
           created - start, created_again - created, now() - created_again);
    const Shape dot = {"dot", 1 << 20, 1, 1, 1};
    const double with_result = host_microseconds(dot);
    CHECK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    printf("FIGURE(result_on_host, %.3g)\n", with_result - device_microseconds(dot));
    CHECK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
}

int main(void) {
    cudaDeviceProp card;
    int version;
    start();
    CHECK(cudaGetDeviceProperties(&card, 0));
    CHECK(cublasGetVersion(NULL, &version));
    printf(
        "// Microseconds that benchmarks/cublas/rates.cu measured on an %s, with cuBLAS %d.%d.\n",
        card.name, version / 10000, version / 100 % 100);
    print_host_figures();

    const Sides lengths = {1 << 10, 1 << 16, 1 << 20, 1 << 22, 1 << 24, 1 << 27};
    for (const char *name : {"axpy", "scal", "copy", "swap"})
        print_table(name, false, 1, lengths, 0);
    CHECK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    for (const char *name : {"dot", "asum", "nrm2", "amax"})
        print_table(name, false, 1, lengths, 0);
    CHECK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));

    const Sides flat = {64, 256, 1024, 2048, 4096, 8192};
    for (const char *name : {"gemv", "gemv_transposed", "geam", "geam_transposed", "ger"})
        print_table(name, strstr(name, "transposed"), 2, flat, 1);

    const Sides round = {16, 128, 256, 512, 1024, 2048, 4096}, others = {32, 128, 448, 1408, 4096};
    for (const char *name : {"gemm_fp32_round", "gemm_fp64_round", "gemm_tf32_round",
                             "gemm_fp16_round", "gemm_int8_round"})
        print_table(name, strstr(name, "int8"), 3, round, 0);
    for (const char *name : {"gemm_fp32", "gemm_fp64", "gemm_tf32", "gemm_fp16", "gemm_int8"})
        print_table(name, strstr(name, "int8"), 3, others, 16);
    for (const char *name : {"gemm_fp32_unaligned", "gemm_fp64_unaligned", "gemm_tf32_unaligned",
                             "gemm_fp16_unaligned"})
        print_table(name, false, 3, others, 1);
    print_table("gemm_int8_unaligned", true, 3, others, 4);
    printf("FIGURE(untransposed_int8, %.4g)\n",
           device_microseconds({"gemm_int8", 4096, 4096, 4096, 1}));
}
