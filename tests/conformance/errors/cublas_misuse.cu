// What cuBLAS answers to arguments that it refuses, and to odd ones that it takes.
#include "../support/blas.cuh"

static cublasHandle_t h;
static const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T, BAD = (cublasOperation_t)7;
static const float one = 1;
static float *a, *b, *c, host[64];

static void settings(void) {
    cublasMath_t math;
    int version;
    TRY_BLAS(cublasSetStream(NULL, NULL));
    TRY_BLAS(cublasGetMathMode(NULL, &math));
    TRY_BLAS(cublasGetMathMode(h, NULL));
    TRY_BLAS(cublasGetStream(h, NULL));
    TRY_BLAS(cublasGetVersion(NULL, &version));
    TRY_BLAS(cublasGetProperty((libraryPropertyType)9, &version));
    TRY_BLAS(cublasSetPointerMode(h, (cublasPointerMode_t)2));
    TRY_BLAS(cublasSetAtomicsMode(h, (cublasAtomicsMode_t)2));
    TRY_BLAS(cublasSetMathMode(h, (cublasMath_t)19));
    TRY_BLAS(cublasSetMathMode(h, CUBLAS_DEFAULT_MATH));
    TRY_BLAS(cublasSetWorkspace(h, a + 1, 1024));
    TRY_BLAS(cublasCreate(NULL));
    TRY_BLAS(cublasDestroy(NULL));
}

static void transfers(void) {
    TRY_BLAS(cublasSetVector(-1, 4, host, 1, a, 1));
    TRY_BLAS(cublasSetVector(0, 4, host, 1, a, 1));
    TRY_BLAS(cublasSetVector(4, 0, host, 1, a, 1));
    TRY_BLAS(cublasSetVector(4, 4, host, 0, a, 1));
    TRY_BLAS(cublasSetVector(4, 4, host, 1, a, -1));
    TRY_BLAS(cublasSetVector(4, 4, host, 1, host + 8, 1));
    TRY_BLAS(cublasSetVector(4, 4, host, 1, NULL, 1));
    TRY_BLAS(cublasGetVector(4, 4, host, 1, a, 1));
    TRY_BLAS(cublasGetVector(16, 4, a + 4090, 1, host, 1));
    TRY_BLAS(cublasSetMatrix(-1, 4, 4, host, 4, a, 4));
    TRY_BLAS(cublasSetMatrix(0, 4, 4, host, 4, a, 4));
    TRY_BLAS(cublasSetMatrix(4, 4, 4, host, 3, a, 4));
    TRY_BLAS(cublasSetMatrix(4, 4, 4, host, 4, a, 0));
    TRY_BLAS(cublasGetMatrix(4, 4, 4, a, 3, host, 4));
    BLAS(cublasGetMatrix(4, 1, 4, a, 3, host, 4));
    SHOW(cudaGetLastError());
}

static void vectors(void) {
    float result;
    TRY_BLAS(cublasSaxpy(NULL, 4, &one, a, 1, b, 1));
    TRY_BLAS(cublasSaxpy(h, -1, &one, a, 1, b, 1));
    TRY_BLAS(cublasSscal(h, -1, &one, a, 1));
    TRY_BLAS(cublasSdot(h, -1, a, 1, b, 1, &result));
    TRY_BLAS(cublasSdot(h, 4, a, 1, b, 1, c));
    TRY_BLAS(cublasSdot(h, 4, a, 1, b, 1, NULL));
    TRY_BLAS(cublasSgemv(h, T, 8, 4, &one, a, 4, b, 1, &one, c, 1));
    TRY_BLAS(cublasSger(h, -1, 4, &one, a, 1, b, 1, c, 4));
    TRY_BLAS(cublasSger(h, 4, -1, &one, a, 1, b, 1, c, 4));
    TRY_BLAS(cublasSger(h, 4, 4, &one, a, 0, b, 1, c, 4));
    TRY_BLAS(cublasSger(h, 4, 4, &one, a, 1, b, 0, c, 4));
    TRY_BLAS(cublasSger(h, 4, 4, &one, a, 1, b, 1, c, 3));
}

static void sums(void) {
    TRY_BLAS(cublasSgeam(h, BAD, N, 4, 8, &one, a, 4, &one, b, 4, c, 4));
    TRY_BLAS(cublasSgeam(h, N, BAD, 4, 8, &one, a, 4, &one, b, 4, c, 4));
    TRY_BLAS(cublasSgeam(h, N, N, -1, 8, &one, a, 4, &one, b, 4, c, 4));
    TRY_BLAS(cublasSgeam(h, N, N, 4, -1, &one, a, 4, &one, b, 4, c, 4));
    TRY_BLAS(cublasSgeam(h, T, N, 4, 8, &one, a, 4, &one, b, 4, c, 4));
    TRY_BLAS(cublasSgeam(h, N, T, 4, 8, &one, a, 4, &one, b, 4, c, 4));
    TRY_BLAS(cublasSgeam(h, N, N, 4, 8, &one, a, 4, &one, b, 4, c, 3));
    TRY_BLAS(cublasSgeam(h, T, N, 4, 4, &one, c, 4, &one, b, 4, c, 4));
    TRY_BLAS(cublasSgeam(h, N, N, 4, 4, &one, a, 4, &one, c, 8, c, 4));
    const float zero = 0;
    TRY_BLAS(cublasSgeam(h, T, N, 4, 8, &one, a, 8, &zero, b, 1, c, 4));
    TRY_BLAS(cublasSgeam(h, T, T, 4, 4, &one, a, 4, &zero, c, 4, c, 4));
}

static void products(void) {
    const cudaDataType F = CUDA_R_32F;
    const cublasComputeType_t AS_FLOAT = CUBLAS_COMPUTE_32F;
    const cublasGemmAlgo_t ANY = CUBLAS_GEMM_DEFAULT;
    TRY_BLAS(cublasSgemm(NULL, N, N, 4, 8, 6, &one, a, 4, b, 6, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, BAD, N, 4, 8, 6, &one, a, 8, b, 8, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, N, BAD, 4, 8, 6, &one, a, 8, b, 8, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, N, N, -1, 8, 6, &one, a, 4, b, 6, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, N, N, 4, -1, 6, &one, a, 4, b, 6, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, N, N, 4, 8, -1, &one, a, 4, b, 6, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, T, N, 4, 8, 6, &one, a, 4, b, 6, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, N, T, 4, 8, 6, &one, a, 4, b, 6, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, N, N, 4, 8, 6, &one, a, 4, b, 6, &one, c, 3));
    TRY_BLAS(cublasSgemm(h, N, N, 4, 8, 6, &one, a, 1, b, 1, &one, c, 1));
    TRY_BLAS(cublasSgemm(h, N, N, 0, 8, 6, &one, a, 0, b, 6, &one, c, 1));
    TRY_BLAS(cublasSgemm(h, N, N, 0, 8, 6, &one, NULL, 1, NULL, 6, &one, NULL, 1));
    TRY_BLAS(cublasSgemm(h, N, N, 4, 8, 6, NULL, a, 4, b, 6, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, N, N, 4, 8, 6, &one, NULL, 4, b, 6, &one, c, 4));
    TRY_BLAS(cublasSgemm(h, N, N, 4, 8, 6, &one, a, 4, b, 6, &one, NULL, 4));
    TRY_BLAS(cublasDgemm(h, N, N, 4, 8, 6, NULL, NULL, 3, NULL, 6, NULL, NULL, 4));
    TRY_BLAS(cublasHgemm(h, N, N, 4, 8, 6, NULL, NULL, 3, NULL, 6, NULL, NULL, 4));
    TRY_BLAS(cublasSgemmEx(h, N, N, 4, 8, 6, &one, a, F, 3, b, F, 6, &one, c, F, 4));
    TRY_BLAS(cublasGemmEx(h, N, N, 4, 8, 6, &one, a, F, 3, b, F, 6, &one, c, F, 4, AS_FLOAT, ANY));
    TRY_BLAS(cublasGemmEx(h, N, N, 4, 8, 6, &one, a, F, 4, b, F, 5, &one, c, F, 4, AS_FLOAT, ANY));
    TRY_BLAS(cublasGemmEx(h, N, N, 4, 8, 6, &one, a, F, 4, b, F, 6, &one, c, F, 3, AS_FLOAT, ANY));
    TRY_BLAS(cublasGemmEx(h, N, N, 4, 8, 6, &one, a, F, 4, b, F, 6, &one, c, F, 4, AS_FLOAT,
                          (cublasGemmAlgo_t)50));
    TRY_BLAS(cublasGemmEx(h, N, N, 4, 8, 6, &one, a, F, 4, b, CUDA_R_16F, 6, &one, c, F, 4,
                          AS_FLOAT, ANY));
    TRY_BLAS(cublasSgemmBatched(h, N, N, 4, 8, 6, &one, NULL, 3, NULL, 6, &one, NULL, 4, 1));
    TRY_BLAS(cublasSgemmBatched(h, N, N, 4, 8, 6, &one, NULL, 4, NULL, 6, &one, NULL, 4, -1));
    TRY_BLAS(cublasSgemmBatched(h, N, N, 4, 8, 6, &one, NULL, 4, NULL, 6, &one, NULL, 4, 0));
    TRY_BLAS(
        cublasSgemmStridedBatched(h, N, N, 4, 8, 6, &one, a, 4, 0, b, 5, 0, &one, c, 4, 32, 2));
    TRY_BLAS(
        cublasSgemmStridedBatched(h, N, N, 4, 8, 6, &one, a, 4, 0, b, 6, 0, &one, c, 4, 0, -1));
    TRY_BLAS(cublasHgemmBatched(h, N, N, 4, 8, 6, NULL, NULL, 3, NULL, 6, NULL, NULL, 4, 1));
    for (int fault = 0; fault < 5; fault++) {
        const int lda = 4 - (fault == 0), ldb = 6 - (fault == 1), ldc = 4 - (fault == 2);
        const int batch = fault == 3 ? -1 : 1;
        const cublasGemmAlgo_t algorithm = fault == 4 ? (cublasGemmAlgo_t)50 : ANY;
        printf("batched: %d\n", cublasGemmBatchedEx(h, N, N, 4, 8, 6, &one, (void **)a, F, lda,
                                                    (void **)b, F, ldb, &one, (void **)c, F, ldc,
                                                    fault == 4 ? 0 : batch, AS_FLOAT, algorithm));
        printf("strided: %d\n",
               cublasGemmStridedBatchedEx(h, N, N, 4, 8, 6, &one, a, F, lda, 0, b, F, ldb, 0, &one,
                                          c, F, ldc, 32, batch, AS_FLOAT, algorithm));
    }
}

static void types(void) {
    static const cudaDataType kinds[] = {CUDA_R_16F, CUDA_R_16BF, CUDA_R_32F,
                                         CUDA_R_64F, CUDA_R_8I,   CUDA_R_32I};
    static const int ways[] = {64, 65, 68, 69, 74, 75, 77, 70, 71, 72, 73};
    const double zero = 0; // in every type
    for (int way : ways) {
        printf("compute type %d takes", way);
        for (cudaDataType in : kinds)
            for (cudaDataType out : kinds) {
                int status =
                    cublasGemmEx(h, T, N, 16, 16, 16, &zero, a, in, 16, b, in, 16, &zero, c, out,
                                 16, (cublasComputeType_t)way, CUBLAS_GEMM_DEFAULT);
                if (!status) printf(" %d>%d", in, out);
                if (status && status != CUBLAS_STATUS_NOT_SUPPORTED) printf(" (%d)", status);
            }
        printf("\n");
    }
}

static int bytes_product(int form, int m, int n, int k, int shift, int lda, int ldb, int ldc) {
    const int whole_one = 1;
    return cublasGemmEx(h, form & 1 ? T : N, form & 2 ? T : N, m, n, k, &whole_one,
                        (char *)a + shift, CUDA_R_8I, lda, b, CUDA_R_8I, ldb, &whole_one, c,
                        CUDA_R_32I, ldc, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT);
}

static void alignment_of_bytes(void) {
    for (int form = 0; form < 4; form++) {
        printf("int8, form %d:", form);
        printf(" %d", bytes_product(form, 16, 16, 16, 0, 20, 20, 20));
        printf(", m %d", bytes_product(form, 15, 16, 16, 0, 16, 16, 16));
        printf(", n %d", bytes_product(form, 16, 15, 16, 0, 16, 16, 16));
        printf(", k %d", bytes_product(form, 16, 16, 15, 0, 16, 16, 16));
        printf(", A %d", bytes_product(form, 16, 16, 16, 2, 16, 16, 16));
        printf(", lda %d", bytes_product(form, 16, 16, 16, 0, 18, 16, 16));
        printf(", ldb %d", bytes_product(form, 16, 16, 16, 0, 16, 18, 16));
        printf(", ldc %d\n", bytes_product(form, 16, 16, 16, 0, 16, 16, 17));
    }
}

// A result on the host has to be waited for, which a capture cannot do.
static void in_capture(void) {
    cudaStream_t stream;
    cudaGraph_t graph;
    float result;
    CHECK(cudaStreamCreate(&stream));
    BLAS(cublasSetStream(h, stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY_BLAS(cublasSdot(h, 4, a, 1, b, 1, &result));
    TRY(cudaStreamEndCapture(stream, &graph));
    BLAS(cublasSetStream(h, NULL));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY_BLAS(cublasSaxpy(h, 4, &one, a, 1, b, 1));
    TRY(cudaStreamEndCapture(stream, &graph));
    cublasHandle_t another;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY_BLAS(cublasCreate(&another));
    TRY(cudaStreamEndCapture(stream, &graph));
}

// The call only queues the work, which then faults.
static void host_matrix(void) {
    TRY_BLAS(cublasSgemm(h, N, N, 4, 4, 4, &one, host, 4, b, 4, &one, c, 4));
    TRY(cudaDeviceSynchronize());
    TRY_BLAS(cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, b, 4, &one, c, 4));
    TRY_BLAS(cublasSaxpy(h, 4, &one, a, 1, b, 1));
    TRY_BLAS(cublasGetVector(4, 4, a, 1, host, 1));
    cublasHandle_t another;
    TRY_BLAS(cublasCreate(&another));
    TRY_BLAS(cublasDestroy(h));
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    Array<float> as(4096, 1), bs(4096, 2), cs(4096, 3);
    a = as, b = bs, c = cs;
    BLAS(cublasCreate(&h));
    settings();
    transfers();
    vectors();
    sums();
    products();
    types();
    alignment_of_bytes();
    CHECK(cudaDeviceSynchronize());
    in_capture();
    host_matrix();
    return 1; // as the simulator does, having found errors
}
