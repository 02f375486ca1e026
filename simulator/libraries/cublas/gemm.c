// Every form of gemm. Each describes its three matrices, and all then take one path.
#include "libraries/cublas/call.h"
#include "libraries/cublas/parameters.h"

#include <math.h>

#define AT(number) ((Parameter){gemm.routine, number})

typedef struct {
    const char *routine; // as a refusal prints it
    const int *numbers;  // and those of lda, ldb, ldc, the batch and the algorithm, or 0
    cublasOperation_t transa, transb;
    int m, n, k;
    const void *alpha, *beta;
    BlasArray a, b, c;
    cublasComputeType_t compute;
    int batch;
    cublasGemmAlgo_t algorithm;
} Gemm;

// The type of alpha and beta, which is also that of the sums.
static cudaDataType scalar_type(cublasComputeType_t compute) {
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
        return CUDA_R_16F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
        return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
        return CUDA_R_32I;
    default:
        return CUDA_R_32F;
    }
}

static bool is_fast(cublasComputeType_t compute) {
    return compute == CUBLAS_COMPUTE_32F_FAST_16F || compute == CUBLAS_COMPUTE_32F_FAST_16BF ||
           compute == CUBLAS_COMPUTE_32F_FAST_TF32;
}

static bool types_go_together(const Gemm *gemm) {
    const cudaDataType in = gemm->a.type, out = gemm->c.type, sum = scalar_type(gemm->compute);
    if (in != gemm->b.type) return false;
    if (sum == CUDA_R_32I) return in == CUDA_R_8I && out == sum;
    if (sum != CUDA_R_32F) return in == sum && out == sum;
    if (in == CUDA_R_16F || in == CUDA_R_16BF) return out == in || out == sum;
    return (in == CUDA_R_8I || in == sum) && out == sum;
}

static bool is_aligned(const BlasArray *matrix, int bytes) {
    const int64_t size = type_size(matrix->type);
    return !((matrix->is_listed ? 0 : (uintptr_t)matrix->pointer) % (unsigned)bytes ||
             matrix->lead * size % bytes || matrix->stride % bytes * size % bytes);
}

static cublasStatus_t require_support(const Gemm *gemm) {
    if (!type_size(gemm->a.type) || !type_size(gemm->b.type) || !type_size(gemm->c.type))
        lack("products of complex numbers, or of types beyond FP16, BF16, FP32, FP64 and INT8");
    if (gemm->compute > CUBLAS_COMPUTE_32F_FAST_TF32) lack("cuBLAS's emulated arithmetic");
    if (gemm->compute < CUBLAS_COMPUTE_16F)
        return refuse_blas(CUBLAS_STATUS_NOT_SUPPORTED,
                           "Pass one whose name starts with CUBLAS_COMPUTE.",
                           "is given %d, which is not a compute type", (int)gemm->compute);
    if (!types_go_together(gemm))
        return refuse_blas(CUBLAS_STATUS_NOT_SUPPORTED,
                           "A and B have one type. C has the compute type's, or with FP16 or BF16 "
                           "factors, theirs.",
                           "is given types that do not go together");
    if (gemm->compute == CUBLAS_COMPUTE_32I &&
        !(is_aligned(&gemm->a, 4) && is_aligned(&gemm->b, 4)))
        return refuse_blas(CUBLAS_STATUS_NOT_SUPPORTED,
                           "Make lda, ldb and the addresses of A and B multiples of 4.",
                           "is given 8-bit matrices whose columns are not aligned to 4 bytes");
    if (gemm->compute == CUBLAS_COMPUTE_32I && gemm->transa && gemm->transb &&
        (gemm->m | gemm->n | gemm->k | gemm->c.lead) % 4)
        return refuse_blas(
            CUBLAS_STATUS_NOT_SUPPORTED,
            "Transpose only A, which is also the fastest, or make m, n, k and ldc multiples of 4.",
            "transposes two 8-bit matrices of odd sizes");
    return CUBLAS_STATUS_SUCCESS;
}

static Arithmetic arithmetic_of(const Gemm *gemm, cublasMath_t math) {
    const cudaDataType sum = scalar_type(gemm->compute);
    const unsigned mode = math & ~(unsigned)CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
    const bool allows_tf32 =
        is_fast(gemm->compute) ||
        (gemm->compute == CUBLAS_COMPUTE_32F &&
         (mode == CUBLAS_TF32_TENSOR_OP_MATH || mode == CUBLAS_TENSOR_OP_MATH));
    if (sum != CUDA_R_32F) return sum == CUDA_R_16F ? IN_FP16 : IN_FP64;
    const char *override = getenv("NVIDIA_TF32_OVERRIDE");
    return allows_tf32 && gemm->a.type == CUDA_R_32F && !(override && strcmp(override, "0") == 0)
               ? IN_FP32_OF_TF32
               : IN_FP32;
}

static const char *table_for(const Gemm *gemm, Arithmetic arithmetic) {
#define TABLES(name) {name "_unaligned", name, name "_round"}
    static const char *const tables[][3] = {TABLES("gemm_int8"), TABLES("gemm_fp16"),
                                            TABLES("gemm_tf32"), TABLES("gemm_fp32"),
                                            TABLES("gemm_fp64")};
    const int size = type_size(gemm->a.type);
    const int kind = size <= 2 ? size - 1 : size == 8 ? 4 : arithmetic == IN_FP32 ? 3 : 2;
    // Tensor cores are fed far more slowly from columns that are not aligned to 16 bytes.
    if (!is_aligned(&gemm->a, 16) || !is_aligned(&gemm->b, 16) || !is_aligned(&gemm->c, 16))
        return tables[kind][0];
    return tables[kind][1 + (powerof2(gemm->m) && powerof2(gemm->n) && powerof2(gemm->k))];
}

// A batch is timed as the one product that has as many tiles.
static Workload gemm_workload(const Gemm *gemm, Arithmetic arithmetic) {
    const int size = type_size(gemm->a.type);
    const double m = gemm->m, n = gemm->n, k = gemm->k, side = sqrt(gemm->batch);
    return (Workload){table_for(gemm, arithmetic),
                      {m * side, n * side, k},
                      2 * m * n * k * gemm->batch,
                      ((m + n) * k * size + m * n * type_size(gemm->c.type)) * gemm->batch,
                      size == 1 && (!gemm->transa || gemm->transb)};
}

// A GPU's blocks would overwrite what others have yet to read, or each other's results.
static void check_overlap(const Gemm *gemm) {
    const bool is_shared = gemm->batch > 1 && !gemm->c.is_listed && !gemm->c.stride;
    const BlasArray *factor = gemm->c.pointer == gemm->a.pointer ? &gemm->a : &gemm->b;
    if (!is_shared && (factor->pointer != gemm->c.pointer || !gemm->k)) return;
    HostSite *site = host_site_here();
    Finding *finding = finding_start("global-race", SEVERITY_ERROR, (uintptr_t)site);
    if (!finding) return;
    finding_title(finding, "race on global memory in %s", api_name());
    finding_at(finding, host_line(site), "%s",
               is_shared
                   ? "writes every product of the batch to one matrix"
                   : scratch_text("writes C over %s, which it is still reading", factor->name));
    finding_advise(finding, LESSON_ON_LIBRARIES, "Give each result an array of its own.");
    finding_publish(finding);
}

static cublasStatus_t multiply(cublasHandle_t handle, Gemm gemm) {
    TRY_BLAS(require_operation(AT(1), gemm.transa));
    TRY_BLAS(require_operation(AT(2), gemm.transb));
    TRY_BLAS(require_count(AT(3), "m", gemm.m));
    TRY_BLAS(require_count(AT(4), "n", gemm.n));
    TRY_BLAS(require_count(AT(5), "k", gemm.k));
    TRY_BLAS(require_lead(AT(gemm.numbers[0]), &gemm.a));
    TRY_BLAS(require_lead(AT(gemm.numbers[1]), &gemm.b));
    TRY_BLAS(require_lead(AT(gemm.numbers[2]), &gemm.c));
    if (gemm.batch < 0 && !gemm.numbers[3])
        return refuse_blas(CUBLAS_STATUS_EXECUTION_FAILED, NULL, "is given a batch of %d",
                           gemm.batch);
    TRY_BLAS(require_count(AT(gemm.numbers[3]), "the size of the batch", gemm.batch));
    TRY_BLAS(require_algorithm(AT(gemm.numbers[4]), gemm.algorithm));
    if (!gemm.m || !gemm.n || !gemm.batch) return CUBLAS_STATUS_SUCCESS;
    TRY_BLAS(require_support(&gemm));
    if (!gemm.alpha || !gemm.beta)
        return refuse_value("is given NULL for %s", gemm.alpha ? "beta" : "alpha");
    const cudaDataType type = scalar_type(gemm.compute);
    const Arithmetic arithmetic = arithmetic_of(&gemm, handle->math_mode);
    Call call = {compute_product,
                 {blas_scalar("alpha", gemm.alpha, type), blas_scalar("beta", gemm.beta, type)},
                 gemm.a,
                 gemm.b,
                 gemm.c,
                 gemm_workload(&gemm, arithmetic),
                 gemm.batch,
                 arithmetic,
                 .alpha = 1};
    call_take_scalars(handle, &call);
    if (!gemm.c.pointer || (gemm.k && call.alpha != 0 && !(gemm.a.pointer && gemm.b.pointer)))
        return refuse_value("is given NULL for %s", !gemm.c.pointer  ? "C"
                                                    : gemm.a.pointer ? "B"
                                                                     : "A");
    check_overlap(&gemm);
    return call_submit(handle, call);
}

static Gemm listed(Gemm gemm, int batch) {
    gemm.a.is_listed = gemm.b.is_listed = gemm.c.is_listed = true;
    gemm.batch = batch;
    return gemm;
}

static Gemm strided(Gemm gemm, int64_t a, int64_t b, int64_t c, int batch) {
    gemm.a.stride = a, gemm.b.stride = b, gemm.c.stride = c;
    gemm.batch = batch;
    return gemm;
}

static const int plain_numbers[5] = {8, 10, 13, 14}, mixed_numbers[5] = {9, 12, 16, 0, 18},
                 listed_numbers[5] = {9, 12, 16, 0, 19}, strided_numbers[5] = {9, 13, 18, 0, 22};

/** Describes the product, from parameters that have the names of the header's. */
#define GEMM(routine, numbers, type_a, type_b, type_c, compute, algorithm)                 \
    ((Gemm){routine, numbers, transa, transb, m, n, k, alpha, beta,                        \
            blas_matrix("A", (const void *)A, type_a, transa, m, k, lda),                  \
            blas_matrix("B", (const void *)B, type_b, transb, k, n, ldb),                  \
            blas_matrix("C", (const void *)C, type_c, CUBLAS_OP_N, m, n, ldc), compute, 1, \
            algorithm})

// NOLINTBEGIN(bugprone-macro-parentheses): one argument is a type
#define PLAIN(routine, type)                                                  \
    GEMM(routine, plain_numbers, CUDA_R_##type, CUDA_R_##type, CUDA_R_##type, \
         CUBLAS_COMPUTE_##type, CUBLAS_GEMM_DEFAULT)
#define FORMS(S, T, type)                                                                          \
    cublasStatus_t cublas##S##gemm(WORKBOOK_PRODUCT, const T *alpha, const T *A, int lda,          \
                                   const T *B, int ldb, const T *beta, T *C, int ldc) {            \
        NEEDS_HANDLE;                                                                              \
        return multiply(handle, PLAIN(#S "GEMM ", type));                                          \
    }                                                                                              \
    cublasStatus_t cublas##S##gemmBatched(WORKBOOK_PRODUCT, const T *alpha, const T *const A[],    \
                                          int lda, const T *const B[], int ldb, const T *beta,     \
                                          T *const C[], int ldc, int batch) {                      \
        NEEDS_HANDLE;                                                                              \
        return multiply(handle, listed(PLAIN(#S "gemmBatched", type), batch));                     \
    }                                                                                              \
    cublasStatus_t cublas##S##gemmStridedBatched(WORKBOOK_PRODUCT, const T *alpha, const T *A,     \
                                                 int lda, long long stride_a, const T *B, int ldb, \
                                                 long long stride_b, const T *beta, T *C, int ldc, \
                                                 long long stride_c, int batch) {                  \
        NEEDS_HANDLE;                                                                              \
        return multiply(handle, strided(PLAIN(#S "gemmStridedBatched", type), stride_a, stride_b,  \
                                        stride_c, batch));                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)
FORMS(S, float, 32F)
FORMS(D, double, 64F)
FORMS(H, struct __half, 16F)

cublasStatus_t cublasSgemmEx(WORKBOOK_PRODUCT, const float *alpha, const void *A,
                             cudaDataType type_a, int lda, const void *B, cudaDataType type_b,
                             int ldb, const float *beta, void *C, cudaDataType type_c, int ldc) {
    NEEDS_HANDLE;
    return multiply(handle, GEMM("SGEMM_EX ", plain_numbers, type_a, type_b, type_c,
                                 CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

#define MIXED(numbers) GEMM("GEMM_EX ", numbers, type_a, type_b, type_c, compute, algorithm)

cublasStatus_t cublasGemmEx(WORKBOOK_PRODUCT, const void *alpha, const void *A, cudaDataType type_a,
                            int lda, const void *B, cudaDataType type_b, int ldb, const void *beta,
                            void *C, cudaDataType type_c, int ldc, cublasComputeType_t compute,
                            cublasGemmAlgo_t algorithm) {
    NEEDS_HANDLE;
    return multiply(handle, MIXED(mixed_numbers));
}

cublasStatus_t cublasGemmBatchedEx(WORKBOOK_PRODUCT, const void *alpha, const void *const A[],
                                   cudaDataType type_a, int lda, const void *const B[],
                                   cudaDataType type_b, int ldb, const void *beta, void *const C[],
                                   cudaDataType type_c, int ldc, int batch,
                                   cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
    NEEDS_HANDLE;
    return multiply(handle, listed(MIXED(listed_numbers), batch));
}

cublasStatus_t cublasGemmStridedBatchedEx(WORKBOOK_PRODUCT, const void *alpha, const void *A,
                                          cudaDataType type_a, int lda, long long stride_a,
                                          const void *B, cudaDataType type_b, int ldb,
                                          long long stride_b, const void *beta, void *C,
                                          cudaDataType type_c, int ldc, long long stride_c,
                                          int batch, cublasComputeType_t compute,
                                          cublasGemmAlgo_t algorithm) {
    NEEDS_HANDLE;
    return multiply(handle, strided(MIXED(strided_numbers), stride_a, stride_b, stride_c, batch));
}
