#include "kernels/polynomial.h"

#include "common/check.h"

// Works for any polynomial, so it has to fetch each coefficient and count the terms.
__global__ void polynomial(const float *xs, float *ys, int n, const float *coefficients,
                           int terms) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = xs[i], y = 0;
    for (int t = 0; t < terms; t++) y = fmaf(y, x, coefficients[t]);
    ys[i] = y;
}

void launch_polynomial(const float *d_x, float *d_y, int n, const float *d_coefficients,
                       int terms) {
    polynomial<<<(n + 255) / 256, 256>>>(d_x, d_y, n, d_coefficients, terms);
    CUDA_CHECK_LAUNCH();
}
