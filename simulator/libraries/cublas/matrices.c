// gemv and ger, which are products with a side of 1, and geam, the sum of two matrices.
#include "libraries/cublas/call.h"
#include "libraries/cublas/parameters.h"

#define AT(number) ((Parameter){routine, number})

// Times were recorded for floats, so a column of doubles counts as twice as long.
static Workload matrix_workload(const char *routine, cudaDataType type, int m, int n,
                                int matrices) {
    const double elements = (double)m * n, floats = type_size(type) / (double)sizeof(float);
    return (Workload){
        routine, {m * floats, n}, 2 * elements, .bytes = matrices * elements * type_size(type)};
}

static Call product_call(cudaDataType type, const void *alpha) {
    return (Call){compute_product,
                  {blas_scalar("alpha", alpha, type)},
                  .beta = 1,
                  .arithmetic = type == CUDA_R_64F ? IN_FP64 : IN_FP32};
}

static cublasStatus_t gemv(cudaDataType type, cublasHandle_t handle, cublasOperation_t trans, int m,
                           int n, const void *alpha, const void *A, int lda, const void *x,
                           int incx, const void *beta, void *y, int incy) {
    Call call = product_call(type, alpha);
    const char *routine = NULL;
    const int rows = trans ? n : m, columns = trans ? m : n;
    call.scalars[1] = blas_scalar("beta", beta, type);
    call.a = blas_matrix("A", A, type, trans, rows, columns, lda);
    call.b = blas_vector("x", x, type, columns, incx);
    call.c = blas_vector("y", y, type, rows, incy);
    call.workload = matrix_workload(trans ? "gemv_transposed" : "gemv", type, m, n, 1);
    TRY_BLAS(require_operation(AT(1), trans));
    TRY_BLAS(require_count(AT(2), "m", m));
    TRY_BLAS(require_count(AT(3), "n", n));
    TRY_BLAS(require_lead(AT(6), &call.a));
    TRY_BLAS(require_lead(AT(8), &call.b));
    TRY_BLAS(require_lead(AT(11), &call.c));
    return m && n ? call_submit(handle, call) : CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t ger(const char *routine, cudaDataType type, cublasHandle_t handle, int m,
                          int n, const void *alpha, const void *x, int incx, const void *y,
                          int incy, void *A, int lda) {
    Call call = product_call(type, alpha);
    call.a = blas_vector("x", x, type, m, incx);
    call.b = blas_vector("y", y, type, n, incy);
    call.b.is_transposed = false; // a row
    call.c = blas_matrix("A", A, type, CUBLAS_OP_N, m, n, lda);
    call.workload = matrix_workload("ger", type, m, n, 2);
    TRY_BLAS(require_count(AT(1), "m", m));
    TRY_BLAS(require_count(AT(2), "n", n));
    TRY_BLAS(require_lead(AT(5), &call.a));
    TRY_BLAS(require_lead(AT(7), &call.b));
    TRY_BLAS(require_lead(AT(9), &call.c));
    return m && n ? call_submit(handle, call) : CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t require_apart_or_alike(const BlasArray *term, const BlasArray *sum) {
    if (term->pointer != sum->pointer || (!term->is_transposed && term->lead == sum->lead))
        return CUBLAS_STATUS_SUCCESS;
    return refuse_blas(CUBLAS_STATUS_INVALID_VALUE, "Write the result to an array of its own.",
                       "is to write C over %s, which %s", term->name,
                       term->is_transposed ? "it transposes" : "has another leading dimension");
}

static cublasStatus_t geam(const char *routine, cudaDataType type, cublasHandle_t handle,
                           cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                           const void *alpha, const void *A, int lda, const void *beta,
                           const void *B, int ldb, void *C, int ldc) {
    const bool transposes = transa || transb;
    const Call call = {compute_sum,
                       {blas_scalar("alpha", alpha, type), blas_scalar("beta", beta, type)},
                       blas_matrix("A", A, type, transa, m, n, lda),
                       blas_matrix("B", B, type, transb, m, n, ldb),
                       blas_matrix("C", C, type, CUBLAS_OP_N, m, n, ldc),
                       .workload =
                           matrix_workload(transposes ? "geam_transposed" : "geam", type, m, n, 2)};
    TRY_BLAS(require_operation(AT(1), transa));
    TRY_BLAS(require_operation(AT(2), transb));
    TRY_BLAS(require_count(AT(3), "m", m));
    TRY_BLAS(require_count(AT(4), "n", n));
    TRY_BLAS(require_lead(AT(7), &call.a));
    TRY_BLAS(require_lead(AT(10), &call.b));
    TRY_BLAS(require_lead(AT(12), &call.c));
    if (!m || !n) return CUBLAS_STATUS_SUCCESS;
    TRY_BLAS(require_apart_or_alike(&call.a, &call.c));
    TRY_BLAS(require_apart_or_alike(&call.b, &call.c));
    return call_submit(handle, call);
}

// NOLINTBEGIN(bugprone-macro-parentheses): one argument is a type
#define ROUTINES(S, T, type)                                                                       \
    cublasStatus_t cublas##S##gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n,   \
                                   const T *alpha, const T *A, int lda, const T *x, int incx,      \
                                   const T *beta, T *y, int incy) {                                \
        NEEDS_HANDLE;                                                                              \
        return gemv(type, handle, trans, m, n, alpha, A, lda, x, incx, beta, y, incy);             \
    }                                                                                              \
    cublasStatus_t cublas##S##ger(cublasHandle_t handle, int m, int n, const T *alpha, const T *x, \
                                  int incx, const T *y, int incy, T *A, int lda) {                 \
        NEEDS_HANDLE;                                                                              \
        return ger(#S "GER  ", type, handle, m, n, alpha, x, incx, y, incy, A, lda);               \
    }                                                                                              \
    cublasStatus_t cublas##S##geam(                                                                \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        const T *alpha, const T *A, int lda, const T *beta, const T *B, int ldb, T *C, int ldc) {  \
        NEEDS_HANDLE;                                                                              \
        return geam(#S "GEAM ", type, handle, transa, transb, m, n, alpha, A, lda, beta, B, ldb,   \
                    C, ldc);                                                                       \
    }
// NOLINTEND(bugprone-macro-parentheses)
ROUTINES(S, float, CUDA_R_32F)
ROUTINES(D, double, CUDA_R_64F)
