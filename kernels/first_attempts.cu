#include "kernels/first_attempts.h"

#include "common/check.h"

#define THREADS 256
#define MOST_BLOCKS 1024 // enough to fill a large card, and few enough for one atomic each

// Adds every thread's value to *sum. The whole block must call it.
static __device__ void pool_into(float *sum, float mine) {
    __shared__ float values[THREADS];
    values[threadIdx.x] = mine;
    __syncthreads(); // thread 0 reads what all the others wrote
    if (threadIdx.x > 0) return;
    for (int t = 1; t < THREADS; t++) mine += values[t];
    atomicAdd(sum, mine);
}

__global__ void plain_sum(const float *in, float *sum, int n) {
    float mine = 0;
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS) mine += in[i];
    pool_into(sum, mine);
}

// Each difference lives and dies in a register.
__global__ void distance_fused(const float *a, const float *b, float *sum, int n) {
    float mine = 0;
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS) {
        float difference = a[i] - b[i];
        mine += difference * difference;
    }
    pool_into(sum, mine);
}

__global__ void store_differences(const float *a, const float *b, float *out, int n) {
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS)
        out[i] = a[i] - b[i];
}

__global__ void sum_squares(const float *in, float *sum, int n) {
    float mine = 0;
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS)
        mine += in[i] * in[i];
    pool_into(sum, mine);
}

// One thread for each frequency of each signal. It visits every point of that signal.
__global__ void plain_fourier(const float *in, float2 *out, int points, int signals) {
    int frequencies = points / 2 + 1;
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= signals * frequencies) return;
    const float *signal = in + i / frequencies * points;
    int frequency = i % frequencies;

    float2 sum = {0, 0};
    for (int p = 0; p < points; p++) {
        float sine, cosine;
        sincospif(frequency * p * (-2.0f / points), &sine, &cosine); // of pi times this
        sum.x += signal[p] * cosine;
        sum.y += signal[p] * sine;
    }
    out[i] = sum;
}

static int striding_blocks(int n) {
    return n < MOST_BLOCKS * THREADS ? (n - 1) / THREADS + 1 : MOST_BLOCKS;
}

void launch_plain_sum(const float *d_in, float *d_sum, int n) {
    CUDA_CHECK(cudaMemsetAsync(d_sum, 0, sizeof *d_sum));
    plain_sum<<<striding_blocks(n), THREADS>>>(d_in, d_sum, n);
    CUDA_CHECK_LAUNCH();
}

void launch_distance_fused(const float *d_a, const float *d_b, float *d_sum, int n) {
    CUDA_CHECK(cudaMemsetAsync(d_sum, 0, sizeof *d_sum));
    distance_fused<<<striding_blocks(n), THREADS>>>(d_a, d_b, d_sum, n);
    CUDA_CHECK_LAUNCH();
}

void launch_distance_in_steps(const float *d_a, const float *d_b, float *d_between, float *d_sum,
                              int n) {
    store_differences<<<striding_blocks(n), THREADS>>>(d_a, d_b, d_between, n);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemsetAsync(d_sum, 0, sizeof *d_sum));
    sum_squares<<<striding_blocks(n), THREADS>>>(d_between, d_sum, n);
    CUDA_CHECK_LAUNCH();
}

void launch_plain_fourier(const float *d_in, float *d_out, int points, int signals) {
    int blocks = (signals * (points / 2 + 1) - 1) / THREADS + 1;
    plain_fourier<<<blocks, THREADS>>>(d_in, (float2 *)d_out, points, signals);
    CUDA_CHECK_LAUNCH();
}
