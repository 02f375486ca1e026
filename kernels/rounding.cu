#include "kernels/rounding.h"

#include "common/check.h"

__global__ void multiply_add(MultiplyAdd *cases, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float a = cases[i].a, b = cases[i].b, c = cases[i].c;
    //! [multiply_add]
    cases[i].as_written = a * b + c;
    cases[i].fused = fmaf(a, b, c);
    cases[i].separate = __fadd_rn(__fmul_rn(a, b), c); // these two are never fused
    //! [multiply_add]
}

void launch_multiply_add(MultiplyAdd *d_cases, int n) {
    multiply_add<<<(n + 255) / 256, 256>>>(d_cases, n);
    CUDA_CHECK_LAUNCH();
}

//! [pairs]
// Adds the upper part of the array onto the lower, which keeps `kept` values.
__global__ void fold(float *values, int n, int kept) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n - kept) values[i] += values[kept + i];
}

void launch_sum_in_pairs(float *d_values, int n) {
    while (n > 1) {
        int kept = (n + 1) / 2;
        fold<<<(kept + 255) / 256, 256>>>(d_values, n, kept);
        CUDA_CHECK_LAUNCH();
        n = kept;
    }
}
//! [pairs]

__global__ void sum_by_atomics(const float *values, float *sum, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(sum, values[i]);
}

void launch_sum_by_atomics(const float *d_values, float *d_sum, int n) {
    CUDA_CHECK(cudaMemset(d_sum, 0, sizeof(float)));
    sum_by_atomics<<<(n + 255) / 256, 256>>>(d_values, d_sum, n);
    CUDA_CHECK_LAUNCH();
}
