/**
 * @file
 * The part of cuBLAS's interface that the simulator has, for toolkits that were installed without
 * it. NVIDIA's manual describes each function, and docs/cublas.md says how these differ.
 */
#ifndef WORKBOOK_CUBLAS_V2_H
#define WORKBOOK_CUBLAS_V2_H

#include <cuComplex.h>
#include <driver_types.h>
#include <library_types.h>
#include <stdint.h>

#ifdef __cplusplus
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#else
struct __half; // NOLINT: CUDA's name
#endif

// Programs test for NVIDIA's guards, to tell whether cuBLAS's types are known.
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 120000

typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;

typedef enum {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR = 14,
    CUBLAS_STATUS_NOT_SUPPORTED = 15,
    CUBLAS_STATUS_LICENSE_ERROR = 16
} cublasStatus_t;

typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;

typedef enum {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F,
    CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F,
    CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

// Programs loop from the first algorithm to the last, and seldom name those between.
typedef enum {
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_ALGO0 = 0,
    CUBLAS_GEMM_ALGO23 = 23,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_ALGO0_TENSOR_OP = 100,
    CUBLAS_GEMM_ALGO15_TENSOR_OP = 115
} cublasGemmAlgo_t;

#ifdef __cplusplus
/** Code from before CUDA 11 gives a data type in its place. It is passed as the enumeration is. */
struct WorkbookComputeType {
    cublasComputeType_t type;
    WorkbookComputeType(cublasComputeType_t given) : type(given) {}
    WorkbookComputeType(cudaDataType given)
        : type(given == CUDA_R_16F   ? CUBLAS_COMPUTE_16F
               : given == CUDA_R_64F ? CUBLAS_COMPUTE_64F
               : given == CUDA_R_32I ? CUBLAS_COMPUTE_32I
                                     : CUBLAS_COMPUTE_32F) {}
};
extern "C" {
#else
typedef cublasComputeType_t WorkbookComputeType;
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their arguments
/** The library's symbol for each of these functions ends in `_v2`, and either name calls it. */
#define WORKBOOK_V2(name, ...) \
    cublasStatus_t name(__VA_ARGS__) __asm__(#name "_v2"), name##_v2(__VA_ARGS__)

WORKBOOK_V2(cublasCreate, cublasHandle_t *handle);
WORKBOOK_V2(cublasDestroy, cublasHandle_t handle);
WORKBOOK_V2(cublasGetVersion, cublasHandle_t handle, int *version);
WORKBOOK_V2(cublasSetWorkspace, cublasHandle_t handle, void *workspace, size_t bytes);
WORKBOOK_V2(cublasSetStream, cublasHandle_t handle, cudaStream_t stream);
WORKBOOK_V2(cublasGetStream, cublasHandle_t handle, cudaStream_t *stream);
WORKBOOK_V2(cublasSetPointerMode, cublasHandle_t handle, cublasPointerMode_t mode);
WORKBOOK_V2(cublasGetPointerMode, cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode);
cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value);
size_t cublasGetCudartVersion(void);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

#define WORKBOOK_TRANSFER(name, ...)                                                             \
    cublasStatus_t name(__VA_ARGS__, int size, const void *from, int from_step, void *to,        \
                        int to_step);                                                            \
    cublasStatus_t name##Async(__VA_ARGS__, int size, const void *from, int from_step, void *to, \
                               int to_step, cudaStream_t stream)
WORKBOOK_TRANSFER(cublasSetVector, int n);
WORKBOOK_TRANSFER(cublasGetVector, int n);
WORKBOOK_TRANSFER(cublasSetMatrix, int rows, int columns);
WORKBOOK_TRANSFER(cublasGetMatrix, int rows, int columns);

#define WORKBOOK_PRODUCT \
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k

#define WORKBOOK_BATCHED(S, T)                                                                  \
    cublasStatus_t cublas##S##gemmBatched(WORKBOOK_PRODUCT, const T *alpha, const T *const A[], \
                                          int lda, const T *const B[], int ldb, const T *beta,  \
                                          T *const C[], int ldc, int batch);                    \
    cublasStatus_t cublas##S##gemmStridedBatched(                                               \
        WORKBOOK_PRODUCT, const T *alpha, const T *A, int lda, long long stride_a, const T *B,  \
        int ldb, long long stride_b, const T *beta, T *C, int ldc, long long stride_c, int batch)

#define WORKBOOK_ROUTINES(S, s, T)                                                               \
    WORKBOOK_V2(cublas##S##axpy, cublasHandle_t handle, int n, const T *alpha, const T *x,       \
                int incx, T *y, int incy);                                                       \
    WORKBOOK_V2(cublas##S##scal, cublasHandle_t handle, int n, const T *alpha, T *x, int incx);  \
    WORKBOOK_V2(cublas##S##copy, cublasHandle_t handle, int n, const T *x, int incx, T *y,       \
                int incy);                                                                       \
    WORKBOOK_V2(cublas##S##swap, cublasHandle_t handle, int n, T *x, int incx, T *y, int incy);  \
    WORKBOOK_V2(cublas##S##rot, cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,    \
                const T *cosine, const T *sine);                                                 \
    WORKBOOK_V2(cublas##S##dot, cublasHandle_t handle, int n, const T *x, int incx, const T *y,  \
                int incy, T *result);                                                            \
    WORKBOOK_V2(cublas##S##nrm2, cublasHandle_t handle, int n, const T *x, int incx, T *result); \
    WORKBOOK_V2(cublas##S##asum, cublasHandle_t handle, int n, const T *x, int incx, T *result); \
    WORKBOOK_V2(cublasI##s##amax, cublasHandle_t handle, int n, const T *x, int incx,            \
                int *result);                                                                    \
    WORKBOOK_V2(cublasI##s##amin, cublasHandle_t handle, int n, const T *x, int incx,            \
                int *result);                                                                    \
    WORKBOOK_V2(cublas##S##gemv, cublasHandle_t handle, cublasOperation_t trans, int m, int n,   \
                const T *alpha, const T *A, int lda, const T *x, int incx, const T *beta, T *y,  \
                int incy);                                                                       \
    WORKBOOK_V2(cublas##S##ger, cublasHandle_t handle, int m, int n, const T *alpha, const T *x, \
                int incx, const T *y, int incy, T *A, int lda);                                  \
    cublasStatus_t cublas##S##geam(                                                              \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, \
        const T *alpha, const T *A, int lda, const T *beta, const T *B, int ldb, T *C, int ldc); \
    WORKBOOK_V2(cublas##S##gemm, WORKBOOK_PRODUCT, const T *alpha, const T *A, int lda,          \
                const T *B, int ldb, const T *beta, T *C, int ldc);                              \
    WORKBOOK_BATCHED(S, T)

WORKBOOK_ROUTINES(S, s, float);
WORKBOOK_ROUTINES(D, d, double);
WORKBOOK_BATCHED(H, struct __half);
cublasStatus_t cublasHgemm(WORKBOOK_PRODUCT, const struct __half *alpha, const struct __half *A,
                           int lda, const struct __half *B, int ldb, const struct __half *beta,
                           struct __half *C, int ldc);
cublasStatus_t cublasSgemmEx(WORKBOOK_PRODUCT, const float *alpha, const void *A,
                             cudaDataType type_a, int lda, const void *B, cudaDataType type_b,
                             int ldb, const float *beta, void *C, cudaDataType type_c, int ldc);
cublasStatus_t cublasGemmEx(WORKBOOK_PRODUCT, const void *alpha, const void *A, cudaDataType type_a,
                            int lda, const void *B, cudaDataType type_b, int ldb, const void *beta,
                            void *C, cudaDataType type_c, int ldc, WorkbookComputeType compute,
                            cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmBatchedEx(WORKBOOK_PRODUCT, const void *alpha, const void *const A[],
                                   cudaDataType type_a, int lda, const void *const B[],
                                   cudaDataType type_b, int ldb, const void *beta, void *const C[],
                                   cudaDataType type_c, int ldc, int batch,
                                   WorkbookComputeType compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(WORKBOOK_PRODUCT, const void *alpha, const void *A,
                                          cudaDataType type_a, int lda, long long stride_a,
                                          const void *B, cudaDataType type_b, int ldb,
                                          long long stride_b, const void *beta, void *C,
                                          cudaDataType type_c, int ldc, long long stride_c,
                                          int batch, WorkbookComputeType compute,
                                          cublasGemmAlgo_t algorithm);

// The simulator lacks these. They are declared so that a program gets as far as being told so.
#define WORKBOOK_LACKS(name) cublasStatus_t cublas##name(cublasHandle_t handle, ...);
#define WORKBOOK_LACKS_COMPLEX(name) WORKBOOK_LACKS(C##name) WORKBOOK_LACKS(Z##name)
#define WORKBOOK_LACKS_ALL(name) \
    WORKBOOK_LACKS(S##name) WORKBOOK_LACKS(D##name) WORKBOOK_LACKS_COMPLEX(name)
// clang-format off
#define WORKBOOK_LACKED(ONE, COMPLEX, ALL) \
    ONE(AsumEx) ONE(AxpyEx) ONE(CopyEx) ONE(DotEx) ONE(Nrm2Ex) ONE(ScalEx) ONE(SwapEx) \
    ONE(Scnrm2) ONE(Dznrm2) ONE(Scasum) ONE(Dzasum) ONE(Icamax) ONE(Izamax) ONE(Srotm) ONE(Drotm) \
    COMPLEX(axpy) COMPLEX(scal) COMPLEX(copy) COMPLEX(swap) COMPLEX(dotu) COMPLEX(dotc) \
    COMPLEX(gemv) COMPLEX(geru) COMPLEX(gerc) COMPLEX(hemv) COMPLEX(geam) COMPLEX(gemm) \
    COMPLEX(gemm3m) COMPLEX(gemmBatched) COMPLEX(gemmStridedBatched) COMPLEX(hemm) COMPLEX(herk) \
    ALL(rotg) ALL(gbmv) ALL(symv) ALL(syr) ALL(syr2) ALL(trmv) ALL(trsv) ALL(tbsv) ALL(tpsv) \
    ALL(gemvBatched) ALL(gemvStridedBatched) ALL(symm) ALL(syrk) ALL(syr2k) ALL(trmm) ALL(trsm) \
    ALL(trsmBatched) ALL(dgmm) ALL(getrfBatched) ALL(getriBatched) ALL(getrsBatched) \
    ALL(geqrfBatched) ALL(gelsBatched) ALL(matinvBatched)
// clang-format on
WORKBOOK_LACKED(WORKBOOK_LACKS, WORKBOOK_LACKS_COMPLEX, WORKBOOK_LACKS_ALL)
// NOLINTEND(bugprone-macro-parentheses)

#ifdef __cplusplus
}
#endif

#endif
