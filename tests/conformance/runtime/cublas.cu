// cuBLAS's answers. Inputs are small whole numbers, so that no order of summing changes a result.
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math.h>

#include "../support/blas.cuh"

static cublasHandle_t handle;
static const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

static void settings(void) {
    cudaStream_t stream;
    cublasPointerMode_t pointers;
    cublasMath_t math;
    cublasAtomicsMode_t atomics;
    int version = 0, major = 0;
    BLAS(cublasGetStream(handle, &stream));
    BLAS(cublasGetPointerMode(handle, &pointers));
    BLAS(cublasGetMathMode(handle, &math));
    BLAS(cublasGetAtomicsMode(handle, &atomics));
    printf("stream %d, modes %d %d %d\n", stream != NULL, pointers, math, atomics);
    BLAS(cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH));
    BLAS(cublasSetAtomicsMode(handle, CUBLAS_ATOMICS_ALLOWED));
    BLAS(cublasGetMathMode(handle, &math));
    BLAS(cublasGetAtomicsMode(handle, &atomics));
    printf("modes %d %d\n", math, atomics);
    BLAS(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH));
    BLAS(cublasGetVersion(handle, &version));
    BLAS(cublasGetProperty(MAJOR_VERSION, &major));
    VALUE(version / 10000 == major);
    for (int status = 0; status < 18; status++)
        printf("%d %s: %s\n", status, cublasGetStatusName((cublasStatus_t)status),
               cublasGetStatusString((cublasStatus_t)status));
}

static void transfers(void) {
    float host[40], back[40] = {0};
    for (int i = 0; i < 40; i++) host[i] = (float)i;
    Array<float> d(40, 1);
    BLAS(cublasSetVector(5, sizeof(float), host, 2, d, 3));
    d.show("SetVector");
    BLAS(cublasSetMatrix(3, 4, sizeof(float), host, 5, d, 7));
    d.show("SetMatrix");
    BLAS(cublasGetVector(6, sizeof(float), d, 1, back, 2));
    BLAS(cublasGetMatrix(2, 3, sizeof(float), d, 7, back + 20, 4));
    BLAS(cublasSetVectorAsync(3, sizeof(float), host + 30, 1, d, 1, NULL));
    BLAS(cublasSetMatrixAsync(2, 2, sizeof(float), host + 35, 2, d + 3, 2, NULL));
    BLAS(cublasGetVectorAsync(3, sizeof(float), d, 2, back + 32, 1, NULL));
    BLAS(cublasGetMatrixAsync(2, 2, sizeof(float), d + 3, 2, back + 36, 2, NULL));
    CHECK(cudaDeviceSynchronize());
    for (int i = 0; i < 40; i++) printf("%g%c", back[i], i < 39 ? ' ' : '\n');
}

// Tries a routine's float or double form, as `S` is S or D.
#define LEVELS_1_AND_2(name, Real, S, s)                                                           \
    static void name(void) {                                                                       \
        const Real two = 2, three = 3, zero = 0;                                                   \
        static const int steps[][2] = {{1, 1}, {2, 3}, {-1, 1}, {2, -3}, {0, 1}};                  \
        for (const int *step : steps) {                                                            \
            const int n = 300, i = step[0], j = step[1];                                           \
            Array<Real> x(3 * n, 1), y(3 * n, 2);                                                  \
            Real dot = -1, sum = -1, norm = -1;                                                    \
            int most = -1, least = -1;                                                             \
            printf(#S " with steps %d and %d\n", i, j);                                            \
            BLAS(cublas##S##dot(handle, n, x, i, y, j, &dot));                                     \
            BLAS(cublas##S##asum(handle, n, x, i, &sum));                                          \
            BLAS(cublas##S##nrm2(handle, n, x, i, &norm));                                         \
            BLAS(cublasI##s##amax(handle, n, x, i, &most));                                        \
            BLAS(cublasI##s##amin(handle, n, x, i, &least));                                       \
            printf("dot %g, asum %g, nrm2 %.5g, amax %d, amin %d\n", dot, sum, norm, most, least); \
            BLAS(cublas##S##axpy(handle, n, &two, x, i, y, j));                                    \
            y.show("axpy");                                                                        \
            BLAS(cublas##S##scal(handle, n, &three, x, i));                                        \
            x.show("scal");                                                                        \
            if (i) {                                                                               \
                BLAS(cublas##S##swap(handle, n, x, i, y, j));                                      \
                BLAS(cublas##S##rot(handle, n, x, i, y, j, &two, &three));                         \
                x.show("swap and rot, x"), y.show("swap and rot, y");                              \
                Array<Real> a(40 * 30, 3);                                                         \
                BLAS(cublas##S##gemv(handle, N, 37, 29, &two, a, 40, x, i, &three, y, j));         \
                BLAS(cublas##S##gemv(handle, T, 37, 29, &two, a, 40, x, i, &zero, y + 200, j));    \
                y.show("gemv");                                                                    \
                BLAS(cublas##S##ger(handle, 37, 29, &two, x, i, x + 100, j, a, 40));               \
                a.show("ger");                                                                     \
            }                                                                                      \
            BLAS(cublas##S##copy(handle, n, x, i, y, j));                                          \
            y.show("copy");                                                                        \
        }                                                                                          \
        for (int form = 0; form < 4; form++) {                                                     \
            const cublasOperation_t ta = form & 1 ? T : N, tb = form & 2 ? CUBLAS_OP_C : N;        \
            Array<Real> a(80 * 80, 1), b(80 * 80, 2), c(80 * 80, 3);                               \
            BLAS(cublas##S##geam(handle, ta, tb, 33, 70, &two, a, 75, &three, b, 71, c, 40));      \
            c.show(#S "geam");                                                                     \
            BLAS(cublas##S##gemm(handle, ta, tb, 33, 70, 19, &two, a, 75, b, 71, &three, c, 40));  \
            c.show(#S "gemm");                                                                     \
            BLAS(cublas##S##gemmStridedBatched(handle, ta, tb, 5, 6, 7, &two, a, 8, 100, b, 9, 0,  \
                                               &three, c, 5, 30, 11));                             \
            c.show(#S "gemmStridedBatched");                                                       \
            Pointers<Real> as(a, 100, 3), bs(b, 200, 3), cs(c, 64, 3);                             \
            BLAS(cublas##S##gemmBatched(handle, ta, tb, 5, 6, 7, &two, as, 8, bs, 9, &zero, cs, 6, \
                                        3));                                                       \
            c.show(#S "gemmBatched");                                                              \
        }                                                                                          \
    }
LEVELS_1_AND_2(floats, float, S, s)
LEVELS_1_AND_2(doubles, double, D, d)

template <typename In, typename Out, typename Scale>
static void mixed(const char *name, cudaDataType in, cudaDataType out, cublasComputeType_t how) {
    const Scale two = (Scale)2.0f, one = (Scale)1.0f;
    Array<In> a(4096, 1), b(4096, 2);
    Array<Out> c(4096, 3);
    Pointers<In> as(a, 256, 3), bs(b, 512, 3);
    Pointers<Out> cs(c, 256, 3);
    BLAS(cublasGemmEx(handle, T, N, 24, 40, 16, &two, a, in, 32, b, in, 16, &one, c, out, 32, how,
                      CUBLAS_GEMM_DEFAULT));
    BLAS(cublasGemmStridedBatchedEx(handle, N, T, 8, 12, 16, &one, a, in, 16, 256, b, in, 16, 512,
                                    &one, c, out, 16, 256, 4, how, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
    BLAS(cublasGemmBatchedEx(handle, T, N, 8, 12, 16, &one, as.untyped(), in, 16, bs.untyped(), in,
                             16, &one, cs.untyped(), out, 16, 3, how, CUBLAS_GEMM_DEFAULT));
    c.show(name);
}

static void halves(void) {
    const __half two = 2.0f, one = 1.0f;
    const float three = 3;
    Array<__half> a(4096, 1), b(4096, 2), c(4096, 3);
    Pointers<__half> as(a, 256, 3), bs(b, 512, 3), cs(c, 256, 3);
    BLAS(cublasHgemm(handle, N, T, 21, 30, 9, &two, a, 23, b, 31, &one, c, 22));
    BLAS(cublasHgemmStridedBatched(handle, T, N, 8, 8, 8, &one, a, 8, 64, b, 8, 64, &one, c, 8, 64,
                                   5));
    BLAS(cublasHgemmBatched(handle, N, N, 8, 8, 8, &one, as, 8, bs, 8, &one, cs, 8, 3));
    c.show("Hgemm");
    Array<float> wide(4096, 4);
    BLAS(cublasSgemmEx(handle, N, N, 20, 30, 10, &three, a, CUDA_R_16F, 20, b, CUDA_R_16F, 10,
                       &three, wide, CUDA_R_32F, 20));
    wide.show("SgemmEx");
    // Code from before CUDA 11 gives a data type as the way to compute.
    BLAS(cublasGemmEx(handle, N, N, 20, 30, 10, &three, a, CUDA_R_16F, 20, b, CUDA_R_16F, 10,
                      &three, wide, CUDA_R_32F, 20, CUDA_R_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
    wide.show("GemmEx, as before CUDA 11");
}

// A times the identity shows what A's elements were rounded to.
static void rounding(const char *name, cublasMath_t math, cublasComputeType_t how,
                     cublasGemmAlgo_t algorithm = CUBLAS_GEMM_DEFAULT) {
    enum { SIDE = 256 };
    const float one = 1, zero = 0;
    Array<float> a(SIDE * SIDE, 0), identity(SIDE * SIDE, 0), c(SIDE * SIDE, 0);
    a.set([](int i) { return 1 + (i % 64) / 4096.0; });
    identity.set([](int i) { return i / SIDE == i % SIDE; });
    BLAS(cublasSetMathMode(handle, math));
    if (math)
        BLAS(cublasSgemm(handle, N, N, SIDE, SIDE, SIDE, &one, a, SIDE, identity, SIDE, &zero, c,
                         SIDE));
    else
        BLAS(cublasGemmEx(handle, N, N, SIDE, SIDE, SIDE, &one, a, CUDA_R_32F, SIDE, identity,
                          CUDA_R_32F, SIDE, &zero, c, CUDA_R_32F, SIDE, how, algorithm));
    BLAS(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH));
    printf("%s:", name);
    for (int i = 0; i < 20; i++) printf(" %g", (c.at(i) - 1) * 4096);
    printf("\n");
}

// Once a half's sum is 2048, adding a half more to it changes nothing.
static void half_sums(void) {
    enum { SIDE = 256 };
    const __half one = 1.0f, zero = 0.0f;
    const float wide_one = 1, wide_zero = 0;
    Array<__half> a(SIDE * SIDE, 0), b(SIDE * SIDE, 0), c(SIDE * SIDE, 0);
    a.set([](int) { return 1; });
    b.set([](int i) { return i % SIDE ? 1 / 32.0 : 2048; });
    BLAS(cublasHgemm(handle, N, N, SIDE, SIDE, SIDE, &one, a, SIDE, b, SIDE, &zero, c, SIDE));
    printf("summed in half: %g\n", c.at(0));
    BLAS(cublasSgemmEx(handle, N, N, SIDE, SIDE, SIDE, &wide_one, a, CUDA_R_16F, SIDE, b,
                       CUDA_R_16F, SIDE, &wide_zero, c, CUDA_R_16F, SIDE));
    printf("summed in float: %g\n", c.at(0));
}

// What is multiplied by zero is not read, so a NaN in it does no harm.
static void zeros(void) {
    const float two = 2, zero = 0;
    Array<float> a(64, 1), b(64, 2), c(64, 3), nans(64, 0);
    const auto spoil = [](int) { return NAN; };
    nans.set(spoil), c.set(spoil);
    BLAS(cublasSgemm(handle, N, N, 8, 8, 8, &two, a, 8, b, 8, &zero, c, 8));
    c.show("gemm, beta 0");
    BLAS(cublasSgemm(handle, N, N, 8, 8, 8, &zero, nans, 8, nans, 8, &two, c, 8));
    c.show("gemm, alpha 0");
    BLAS(cublasSgemm(handle, N, N, 8, 8, 0, &two, a, 8, b, 1, &two, c, 8));
    c.show("gemm, k 0");
    BLAS(cublasSgemv(handle, N, 8, 0, &two, a, 8, b, 1, &two, c, 1));
    c.show("gemv, n 0");
    BLAS(cublasSaxpy(handle, 64, &zero, nans, 1, c, 1));
    c.show("axpy, alpha 0");
    BLAS(cublasSgeam(handle, T, N, 8, 8, &two, a, 8, &zero, nans, 8, c, 8));
    BLAS(cublasSgeam(handle, T, N, 8, 8, &two, c, 8, &zero, NULL, 8, b, 8));
    BLAS(cublasSgeam(handle, N, T, 8, 8, &two, b, 8, &two, a, 8, b, 8));
    b.show("geam, beta 0 and in place");
    BLAS(cublasSscal(handle, 64, &zero, nans, 1));
    nans.show("scal, alpha 0");
    float sum = -1;
    int place = -1;
    BLAS(cublasSdot(handle, 0, a, 1, b, 1, &sum));
    BLAS(cublasIsamax(handle, 0, a, 1, &place));
    printf("of nothing: dot %g, amax %d\n", sum, place);
}

__global__ void add_one(float *values) {
    values[threadIdx.x] += 1;
}

static void streams_and_graphs(void) {
    float two = 2;
    Array<float> x(64, 1), y(64, 2), scalars(2, 0);
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    BLAS(cublasSetStream(handle, stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    add_one<<<1, 64, 0, stream>>>(x);
    BLAS(cublasSaxpy(handle, 64, &two, x, 1, y, 1));
    CHECK(cudaStreamEndCapture(stream, &graph));
    two = 100; // the call has taken its value
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    for (int i = 0; i < 3; i++) CHECK(cudaGraphLaunch(executable, stream));

    // A scalar on the device is read when the work runs.
    BLAS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    BLAS(cublasSdot(handle, 4, x, 1, x, 1, scalars));
    BLAS(cublasSasum(handle, 4, x, 1, scalars + 1));
    add_one<<<1, 2, 0, stream>>>(scalars);
    BLAS(cublasSgemv(handle, N, 8, 8, scalars, x, 8, x, 1, scalars + 1, y, 1));
    BLAS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    CHECK(cudaStreamSynchronize(stream));
    y.show("in a graph, and with scalars on the device");
    BLAS(cublasSetStream(handle, NULL));
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(stream));
}

// Large enough for every edge of a blocked loop, and repeated as a timing loop would.
static void large(void) {
    const float one = 1, two = 2;
    Array<float> a(530 * 530, 1), b(530 * 530, 2), c(530 * 530, 3);
    for (int i = 0; i < 4; i++) {
        if (i == 3) add_one<<<1, 1>>>(b + 7);
        BLAS(cublasSgemm(handle, N, T, 517, 301, 523, &two, a, 520, b, 305, &one, c, 519));
        c.show("large gemm");
    }
}

int main(void) {
    BLAS(cublasCreate(&handle));
    settings();
    transfers();
    floats();
    doubles();
    halves();
    mixed<__half, __half, __half>("half", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
    mixed<__half, __half, float>("half by float", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F);
    mixed<__half, float, float>("half to float", CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    mixed<__nv_bfloat16, __nv_bfloat16, float>("bfloat16", CUDA_R_16BF, CUDA_R_16BF,
                                               CUBLAS_COMPUTE_32F);
    mixed<__nv_bfloat16, float, float>("bfloat16 to float", CUDA_R_16BF, CUDA_R_32F,
                                       CUBLAS_COMPUTE_32F);
    mixed<signed char, int, int>("int8", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
    mixed<signed char, float, float>("int8 to float", CUDA_R_8I, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    mixed<float, float, float>("TF32", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
    mixed<double, double, double>("double", CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F);
    rounding("32F", CUBLAS_DEFAULT_MATH, CUBLAS_COMPUTE_32F);
    rounding("FAST_TF32", CUBLAS_DEFAULT_MATH, CUBLAS_COMPUTE_32F_FAST_TF32);
    rounding("FAST_16F", CUBLAS_DEFAULT_MATH, CUBLAS_COMPUTE_32F_FAST_16F);
    rounding("FAST_16BF", CUBLAS_DEFAULT_MATH, CUBLAS_COMPUTE_32F_FAST_16BF);
    rounding("TF32_TENSOR_OP_MATH", CUBLAS_TF32_TENSOR_OP_MATH, CUBLAS_COMPUTE_32F);
    rounding("TENSOR_OP_MATH", CUBLAS_TENSOR_OP_MATH, CUBLAS_COMPUTE_32F);
    rounding("DEFAULT_TENSOR_OP", CUBLAS_DEFAULT_MATH, CUBLAS_COMPUTE_32F,
             CUBLAS_GEMM_DEFAULT_TENSOR_OP);
    half_sums();
    zeros();
    streams_and_graphs();
    large();
    BLAS(cublasDestroy(handle));
}
