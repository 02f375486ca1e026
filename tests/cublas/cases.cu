// Mistakes with cuBLAS, and programs that only look like them. ../findings/Cases.cmake describes
// the comments. It has the simulator's own header, whatever the toolkit has.
#include "../../simulator/libraries/include/cublas_v2.h"

#include <math.h>

#include "../../simulator/include/workbook_sim.h"
#include "../findings/cases.cuh"

static const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
static const float one = 1, zero = 0;

static cublasHandle_t blas(void) {
    static cublasHandle_t handle;
    if (!handle) REQUIRE(!cublasCreate(&handle));
    return handle;
}

static float *zeros(size_t count) {
    return zeroed<float>(count);
}

static cublasStatus_t gemm(int m, int n, int k, const float *a, int lda, const float *b, int ldb,
                           float beta, float *c, int ldc) {
    return cublasSgemm(blas(), N, N, m, n, k, &one, a, lda, b, ldb, &beta, c, ldc); // <- here
}

// expect: error out-of-bounds
// says: reads A .4 x 8 as stored, lda 8.
// says: a row-major matrix is its own transpose
// says: This follows from cublasSgemm, which never ran
CASE(row_major_overruns) {
    float *c = unwritten<float>(16);
    gemm(4, 4, 8, zeros(32), 8, zeros(32), 8, 0, c, 4);
    fetch(c);
}

// expect: warning api-error
// says: is given 4 for lda, but A is 8 x 4 as stored
// says: ask for B x A, with m and n swapped
CASE(row_major_is_refused) {
    REQUIRE(gemm(8, 8, 4, zeros(32), 4, zeros(32), 8, 0, zeros(64), 8) ==
            CUBLAS_STATUS_INVALID_VALUE);
}

// expect: error out-of-bounds
// says: writes y .64 elements, increment 1.
// says: cuBLAS counts elements, here of 8 bytes each
CASE(floats_taken_for_doubles) {
    cublasDcopy(blas(), 64, zeroed<double>(64), 1, (double *)zeros(64), 1); // <- here
}

// expect: error out-of-bounds
// says: reads matrix 1 of A
// says: the stride between them, which counts elements
CASE(a_stride_in_bytes) {
    cublasSgemmStridedBatched(blas(), N, N, 4, 4, 4, &one, zeros(32), 4, 64, zeros(16), 4, 0, &zero,
                              zeros(32), 4, 16, 2);
}

// expect: error host-pointer-in-kernel
// says: cuBLAS works on device memory
CASE(a_host_vector) {
    static float x[8];
    cublasSscal(blas(), 8, &one, x, 1); // <- here
}

// expect: error host-pointer-in-kernel
// says: array of pointers must itself be on the device
CASE(a_batch_listed_on_the_host) {
    static float *a[] = {zeros(16)}, *c[] = {zeros(16)};
    cublasSgemmBatched(blas(), N, N, 4, 4, 4, &one, a, 4, a, 4, &zero, c, 4, 1); // <- here
}

// expect: error host-pointer-in-kernel
// says: scalars must be on the device too
CASE(a_host_scalar_in_device_mode) {
    cublasSetPointerMode(blas(), CUBLAS_POINTER_MODE_DEVICE);
    cublasSscal(blas(), 8, &one, zeros(8), 1); // <- here
}

// expect: error device-pointer-on-host
// says: a device pointer for alpha
CASE(a_device_scalar_in_host_mode) {
    cublasSscal(blas(), 8, zeros(1), zeros(8), 1); // <- here
}

// expect: error use-after-free
CASE(a_freed_vector) {
    float *x;
    CHECK(cudaMalloc(&x, 32));
    CHECK(cudaFree(x));
    cublasSscal(blas(), 8, &one, x, 1); // <- here
}

// expect: error misaligned-access
CASE(a_misaligned_vector) {
    cublasSscal(blas(), 4, &one, (float *)((char *)zeros(8) + 2), 1); // <- here
}

// expect: error uninitialised-read
// says: reads C, which is unwritten
// says: unless it has a beta of 0
CASE(beta_reads_c) {
    gemm(4, 4, 4, zeros(16), 4, zeros(16), 4, 1, unwritten<float>(16), 4);
}

// expect: error uninitialised-copy
// says: cublasSgemm wrote only some of it
CASE(gaps_between_columns) {
    float *c = unwritten<float>(32), host[32];
    gemm(4, 4, 4, zeros(16), 4, zeros(16), 4, 0, c, 8);
    CHECK(cudaMemcpy(host, c, sizeof host, cudaMemcpyDeviceToHost)); // <- here
}

// expect: error global-race
// says: writes C over B
CASE(a_product_in_place) {
    float *b = zeros(16);
    gemm(4, 4, 4, zeros(16), 4, b, 4, 0, b, 4);
}

// expect: error stream-race
// says: cublasScopy, in the default stream of device 0, reads
// says: until cublasSetStream.. is called
CASE(the_stream_was_not_set) {
    float *x = zeros(8), *y = zeros(8);
    CHECK(cudaMemsetAsync(x, 0, 32, new_stream(cudaStreamNonBlocking))); // <- here
    cublasScopy(blas(), 8, x, 1, y, 1);                                  // <- here
}

// expect: error host-race
CASE(a_managed_result_read_early) {
    float *y;
    CHECK(cudaMallocManaged(&y, 32));
    cublasScopy(blas(), 8, zeros(8), 1, y, 1); // <- here
    printf("%g\n", y[0]);                      // <- here
    CHECK(cudaFree(y));
}

// expect: warning api-error
// says: a handle of device 0 while device 1 is current
CASE(another_devices_handle) {
    blas();
    CHECK(cudaSetDevice(1));
    REQUIRE(cublasSscal(blas(), 8, &one, zeros(8), 1) == CUBLAS_STATUS_EXECUTION_FAILED); // <- here
}

// expect: error invalid-pointer
// says: cublasSscal uses another device's memory
CASE(another_devices_vector) {
    float *x = zeros(8);
    CHECK(cudaSetDevice(1));
    cublasSscal(blas(), 8, &one, x, 1); // <- here
    CHECK(cudaDeviceSynchronize());
}

// expect: error unsupported
// status: 77
CASE(complex_numbers) {
    const cudaDataType C = CUDA_C_32F;
    cublasSgemmEx(blas(), N, N, 1, 1, 1, &one, zeros(2), C, 1, zeros(2), C, 1, &one, zeros(2), C,
                  1);
}

// expect: clean
CASE(only_what_is_needed_is_touched) {
    float *a, *c = unwritten<float>(32), sum = -1;
    cublasHandle_t other;
    CHECK(cudaMallocManaged(&a, 64));
    for (int i = 0; i < 16; i++) a[i] = 1;
    // Two streams write the upper and the lower rows of one matrix, and neither reads it.
    REQUIRE(!cublasCreate(&other) && !cublasSetStream(other, new_stream()));
    REQUIRE(!cublasSetStream(blas(), new_stream()));
    gemm(4, 4, 4, a, 4, a, 4, 0, c, 8);
    cublasSgeam(other, T, N, 4, 4, &one, a, 4, &zero, unwritten<float>(16), 4, c + 4, 8);
    REQUIRE(!cublasDestroy(other) && !cublasSasum(blas(), 32, c, 1, &sum) && sum == 80);
    CHECK(cudaFree(a));
    uint64_t calls, operations;
    REQUIRE(workbook_sim_counter("library_calls", &calls) && calls == 3);
    REQUIRE(workbook_sim_counter("library_operations", &operations) && operations == 128 + 32 + 32);
}

// The product is added four times, and one element of B changes before the last.
template <typename Real, typename Gemm> static void repeat_product(Gemm multiply) {
    enum { ROWS = 33, COLUMNS = 35, DEPTH = 40 };
    static Real a[ROWS * DEPTH], b[DEPTH * COLUMNS], c[ROWS * COLUMNS];
    const Real unit = 1;
    for (int i = 0; i < ROWS * DEPTH; i++) a[i] = (Real)(i % 7);
    for (int i = 0; i < DEPTH * COLUMNS; i++) b[i] = (Real)(i % 11);
    Real *d_a = unwritten<Real>(ROWS * DEPTH), *d_b = unwritten<Real>(DEPTH * COLUMNS);
    Real *d_c = zeroed<Real>(ROWS * COLUMNS);
    cublasSetMatrix(ROWS, DEPTH, sizeof(Real), a, ROWS, d_a, ROWS);
    for (int round = 0; round < 4; round++) {
        if (round == 3) b[DEPTH * COLUMNS - 1] = -5;
        cublasSetMatrix(DEPTH, COLUMNS, sizeof(Real), b, DEPTH, d_b, DEPTH);
        multiply(blas(), N, N, ROWS, COLUMNS, DEPTH, &unit, d_a, ROWS, d_b, DEPTH, &unit, d_c,
                 ROWS);
        for (int at = 0; at < ROWS * COLUMNS; at++)
            for (int k = 0; k < DEPTH; k++)
                c[at] += a[at % ROWS + k * ROWS] * b[k + at / ROWS * DEPTH];
    }
    static Real result[ROWS * COLUMNS];
    cublasGetVector(ROWS * COLUMNS, sizeof(Real), d_c, 1, result, 1);
    for (int at = 0; at < ROWS * COLUMNS; at++) REQUIRE(result[at] == c[at]);
}

// expect: clean
CASE(repeated_products) {
    repeat_product<float>(cublasSgemm);
    repeat_product<double>(cublasDgemm);
}

// The H100 that the times are from ran this product, which they leave out, at 38.4 TFLOP/s.
// expect: clean
CASE(a_products_predicted_time) {
    enum { SIDE = 1536, CALLS = 20 };
    float *a = zeros(SIDE * SIDE), *c = zeros(SIDE * SIDE), milliseconds;
    cudaEvent_t start = new_event(), end = new_event();
    for (int i = -CALLS; i < CALLS; i++) {
        if (!i) CHECK(cudaEventRecord(start));
        gemm(SIDE, SIDE, SIDE, a, SIDE, a, SIDE, 0, c, SIDE);
    }
    CHECK(cudaEventRecord(end));
    CHECK(cudaEventSynchronize(end));
    CHECK(cudaEventElapsedTime(&milliseconds, start, end));
    REQUIRE(fabs(2e-9 * CALLS * SIDE * SIDE * SIDE / milliseconds / 38.4 - 1) < 0.25);
}
