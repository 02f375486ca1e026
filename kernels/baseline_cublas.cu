#include "kernels/baseline_cublas.h"

#include "common/check.h"

#include <cublas_v2.h>
#include <stdlib.h>

static const float one = 1, zero = 0;
static cublasHandle_t handle;

static void stop_cublas(void) {
    cublasDestroy(handle);
}

static cublasHandle_t cublas(void) {
    if (!handle) {
        LIBRARY_CHECK(cublasCreate(&handle));
        atexit(stop_cublas);
    }
    return handle;
}

// cuBLAS stores a matrix column by column, so it sees each of ours transposed.

void launch_transpose_cublas(const float *d_in, float *d_out, int rows, int cols) {
    // out = 1 * transpose(in) + 0 * out
    LIBRARY_CHECK(cublasSgeam(cublas(), CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one, d_in, cols,
                              &zero, d_out, rows, d_out, rows));
}

void launch_matmul_cublas(const float *d_a, const float *d_b, float *d_c, int m, int n, int k) {
    // The transpose of A * B is transpose(B) * transpose(A), so B goes first.
    LIBRARY_CHECK(cublasSgemm(cublas(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, d_b, n, d_a, k,
                              &zero, d_c, n));
}
