// The same jobs, handed to NVIDIA's libraries. The simulator has none of them.
#include "common/check.h"
#include "jobs.h"

#ifdef HAVE_GPU
#include "kernels/baseline_cub.h"

static void sum_by_cub(const Inputs *in, float *d_out) {
    launch_sum_cub(in->d_a, d_out, in->count);
}
#endif

#ifdef HAVE_CUBLAS
#include <cublas_v2.h>

static cublasHandle_t cublas;
static const float one = 1, zero = 0, minus_one = -1;

// out = 1 * (a times b) + 0 * out. cuBLAS reads matrices by columns, so b goes first.
static void product_by_cublas(const Inputs *in, float *d_out) {
    int n = in->side;
    LIBRARY_CHECK(cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, in->d_b, n, in->d_a,
                              n, &zero, d_out, n));
}

static void distance_by_cublas(const Inputs *in, float *d_out) {
    // between = 1 * a + -1 * b
    int n = in->side;
    LIBRARY_CHECK(cublasSgeam(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, &one, in->d_a, n, &minus_one,
                              in->d_b, n, in->d_between, n));

    // *out = the sum of between[i] * between[i]. It stays on the device, so the host need not wait.
    LIBRARY_CHECK(cublasSetPointerMode(cublas, CUBLAS_POINTER_MODE_DEVICE));
    LIBRARY_CHECK(cublasSdot(cublas, in->count, in->d_between, 1, in->d_between, 1, d_out));
    LIBRARY_CHECK(cublasSetPointerMode(cublas, CUBLAS_POINTER_MODE_HOST));
}
#endif

#ifdef HAVE_CUFFT
#include <cufft.h>

static cufftHandle plan;

//! [cufft]
static void plan_fourier(const Inputs *in) {
    LIBRARY_CHECK(cufftPlan1d(&plan, in->points, CUFFT_R2C, in->signals)); // real to complex
}

static void fourier_by_cufft(const Inputs *in, float *d_out) {
    LIBRARY_CHECK(cufftExecR2C(plan, in->d_a, (cufftComplex *)d_out));
}
//! [cufft]
#endif

Libraries start_libraries(const Inputs *in) {
    (void)in;
    Libraries libraries = {0};
#ifdef HAVE_GPU
    libraries.sum = sum_by_cub;
#endif
#ifdef HAVE_CUBLAS
    LIBRARY_CHECK(cublasCreate(&cublas));
    libraries.product = product_by_cublas;
    libraries.distance = distance_by_cublas;
#endif
#ifdef HAVE_CUFFT
    plan_fourier(in);
    libraries.fourier = fourier_by_cufft;
#endif
    return libraries;
}

void stop_libraries(void) {
#ifdef HAVE_CUBLAS
    LIBRARY_CHECK(cublasDestroy(cublas));
#endif
#ifdef HAVE_CUFFT
    LIBRARY_CHECK(cufftDestroy(plan));
#endif
}
