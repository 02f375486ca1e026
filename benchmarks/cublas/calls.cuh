// Makes a cuBLAS call of any routine and shape, on arrays that are large enough for all of them.
#ifndef BENCHMARK_CALLS_CUH
#define BENCHMARK_CALLS_CUH

#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <initializer_list>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call)                                                  \
    do {                                                             \
        const int status = (call);                                   \
        if (!status) break;                                          \
        fprintf(stderr, "%s fails with status %d\n", #call, status); \
        exit(1);                                                     \
    } while (0)

struct Shape {
    const char *routine;
    int m, n, k, batch;
    bool transposes_a, transposes_b;
};

static const size_t ARRAY_BYTES = 600 << 20;
static cublasHandle_t handle;
static void *a, *b, *c;

// Random bits draw more power than zeros, and so run more slowly. These make a number in every
// type.
__global__ void randomise(unsigned *words) {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x, mixed = index * 2654435761U;
    words[index] = ((mixed ^ mixed >> 15) * 2246822519U & 0x83ff83ff) | 0x38003800;
}

static unsigned long long seed = 1;

static double uniform(void) {
    seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (double)(seed >> 11) * 0x1p-53;
}

static void start(void) {
    void **arrays[] = {&a, &b, &c};
    for (void **array : arrays) {
        CHECK(cudaMalloc(array, ARRAY_BYTES));
        randomise<<<ARRAY_BYTES / 1024, 256>>>((unsigned *)*array);
    }
    CHECK(cudaDeviceSynchronize());
    atexit([] { cudaFree(a), cudaFree(b), cudaFree(c); });
}

static bool is(const Shape &shape, const char *prefix) {
    return strncmp(shape.routine, prefix, strlen(prefix)) == 0;
}

static void multiply(const Shape &s) {
    union Scalar {
        double wide;
        float plain;
        int whole;
    } one = {0}, zero = {0};
    cudaDataType in = CUDA_R_32F, out = CUDA_R_32F;
    cublasComputeType_t how =
        is(s, "gemm_tf32") ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F;
    one.plain = 1;
    if (is(s, "gemm_fp64")) in = out = CUDA_R_64F, how = CUBLAS_COMPUTE_64F, one.wide = 1;
    if (is(s, "gemm_fp16")) in = out = CUDA_R_16F;
    if (is(s, "gemm_bf16")) in = CUDA_R_16BF;
    if (is(s, "gemm_int8"))
        in = CUDA_R_8I, out = CUDA_R_32I, how = CUBLAS_COMPUTE_32I, one.whole = 1;
    const cublasOperation_t ta = (cublasOperation_t)s.transposes_a;
    const cublasOperation_t tb = (cublasOperation_t)s.transposes_b;
    const int lda = ta ? s.k : s.m, ldb = tb ? s.n : s.k;
    if (s.batch > 1)
        CHECK(cublasGemmStridedBatchedEx(handle, ta, tb, s.m, s.n, s.k, &one, a, in, lda, s.m * s.k,
                                         b, in, ldb, s.k * s.n, &zero, c, out, s.m, s.m * s.n,
                                         s.batch, how, CUBLAS_GEMM_DEFAULT));
    else
        CHECK(cublasGemmEx(handle, ta, tb, s.m, s.n, s.k, &one, a, in, lda, b, in, ldb, &zero, c,
                           out, s.m, how, CUBLAS_GEMM_DEFAULT));
}

static void call(const Shape &s) {
    const float half = 0.5f, zero = 0;
    float *x = (float *)a, *y = (float *)b, *z = (float *)c, sum;
    int place;
    const cublasOperation_t op = (cublasOperation_t)s.transposes_a;
    if (is(s, "gemm")) multiply(s);
    if (is(s, "gemv")) CHECK(cublasSgemv(handle, op, s.m, s.n, &half, x, s.m, y, 1, &zero, z, 1));
    if (is(s, "ger")) CHECK(cublasSger(handle, s.m, s.n, &half, x, 1, y, 1, z, s.m));
    if (is(s, "geam"))
        CHECK(cublasSgeam(handle, op, CUBLAS_OP_N, s.m, s.n, &half, x, op ? s.n : s.m,
                          op ? &zero : &half, y, s.m, z, s.m));
    if (is(s, "axpy")) CHECK(cublasSaxpy(handle, s.m, &half, x, 1, z, 1));
    if (is(s, "scal")) CHECK(cublasSscal(handle, s.m, &half, z, 1));
    if (is(s, "copy")) CHECK(cublasScopy(handle, s.m, x, 1, z, 1));
    if (is(s, "swap")) CHECK(cublasSswap(handle, s.m, y, 1, z, 1));
    cublasPointerMode_t mode;
    CHECK(cublasGetPointerMode(handle, &mode));
    float *result = mode == CUBLAS_POINTER_MODE_HOST ? &sum : z;
    if (is(s, "dot")) CHECK(cublasSdot(handle, s.m, x, 1, y, 1, result));
    if (is(s, "asum")) CHECK(cublasSasum(handle, s.m, x, 1, result));
    if (is(s, "nrm2")) CHECK(cublasSnrm2(handle, s.m, x, 1, result));
    if (is(s, "amax")) CHECK(cublasIsamax(handle, s.m, x, 1, result == z ? (int *)z : &place));
}

/// The microseconds for each of some calls in a row, as a pair of events shows them.
static double time_calls(const Shape &shape, int count) {
    static cudaEvent_t before, after;
    if (!before) {
        CHECK(cudaEventCreate(&before));
        CHECK(cudaEventCreate(&after));
    }
    float milliseconds;
    CHECK(cudaEventRecord(before));
    for (int i = 0; i < count; i++) call(shape);
    CHECK(cudaEventRecord(after));
    CHECK(cudaEventSynchronize(after));
    CHECK(cudaEventElapsedTime(&milliseconds, before, after));
    return milliseconds * 1e3 / count;
}

#endif
