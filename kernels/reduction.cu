#include "kernels/reduction.h"

#include "common/check.h"

#define THREADS 1024 // 32 warps of 32 lanes
#define BATCH 16     // floats for each thread, from rung 5 on
#define ALL_LANES 0xFFFFFFFFu

__global__ void sum_atomic(const float *in, float *sum, unsigned n) {
    unsigned i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n) atomicAdd(sum, in[i]);
}

__global__ void sum_tree(const float *in, float *sum, unsigned n) {
    __shared__ float partial[THREADS];
    unsigned t = threadIdx.x, i = blockIdx.x * THREADS + t;
    partial[t] = i < n ? in[i] : 0;

    for (unsigned gap = 1; gap < THREADS; gap *= 2) {
        __syncthreads(); // this round reads what the last round wrote
        if (t % (2 * gap) == 0) partial[t] += partial[t + gap];
    }
    if (t == 0) atomicAdd(sum, partial[0]);
}

__global__ void sum_packed(const float *in, float *sum, unsigned n) {
    __shared__ float partial[THREADS];
    unsigned t = threadIdx.x, i = blockIdx.x * THREADS + t;
    partial[t] = i < n ? in[i] : 0;

    for (unsigned gap = THREADS / 2; gap > 0; gap /= 2) {
        __syncthreads(); // this round reads what the last round wrote
        if (t < gap) partial[t] += partial[t + gap];
    }
    if (t == 0) atomicAdd(sum, partial[0]);
}

// Lane 0 gets the sum of the warp's 32 values.
static __device__ float warp_sum(float value) {
    for (int gap = 16; gap > 0; gap /= 2) value += __shfl_down_sync(ALL_LANES, value, gap);
    return value;
}

// Adds every thread's value to *sum. The whole block must call it.
static __device__ void add_block_to(float *sum, float value) {
    __shared__ float warp_sums[THREADS / 32];
    unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;

    value = warp_sum(value);
    if (lane == 0) warp_sums[warp] = value;
    __syncthreads(); // warp 0 reads what every warp wrote

    if (warp == 0) {
        value = warp_sum(lane < THREADS / 32 ? warp_sums[lane] : 0);
        if (lane == 0) atomicAdd(sum, value);
    }
}

__global__ void sum_shuffle(const float *in, float *sum, unsigned n) {
    unsigned i = blockIdx.x * THREADS + threadIdx.x;
    add_block_to(sum, i < n ? in[i] : 0);
}

__global__ void sum_batched(const float *in, float *sum, unsigned n) {
    unsigned first = blockIdx.x * THREADS * BATCH + threadIdx.x;
    float mine = 0;
#pragma unroll
    for (int step = 0; step < BATCH; step++) {
        unsigned i = first + step * THREADS; // neighbouring lanes read neighbouring floats
        mine += i < n ? in[i] : 0;
    }
    add_block_to(sum, mine);
}

__global__ void sum_float4(const float *in, float *sum, unsigned n) {
    unsigned first = blockIdx.x * THREADS * (BATCH / 4) + threadIdx.x;
    float mine = 0;
#pragma unroll
    for (int step = 0; step < BATCH / 4; step++) {
        unsigned i = first + step * THREADS;
        float4 four = i < n / 4 ? ((const float4 *)in)[i] : make_float4(0, 0, 0, 0);
        mine += (four.x + four.y) + (four.z + four.w);
    }
    // Up to three floats are left over. The grid's first threads take one each.
    if (first < n % 4) mine += in[n - 1 - first];
    add_block_to(sum, mine);
}

__global__ void count_positive(const float *in, unsigned *count, unsigned n) {
    unsigned first = blockIdx.x * THREADS * BATCH + threadIdx.x, in_warp = 0;
#pragma unroll
    for (int step = 0; step < BATCH; step++) {
        unsigned i = first + step * THREADS;
        unsigned answers = __ballot_sync(ALL_LANES, i < n && in[i] > 0); // bit L is lane L's
        in_warp += __popc(answers);
    }
    if (threadIdx.x % 32 == 0) atomicAdd(count, in_warp);
}

typedef void SumKernel(const float *in, float *sum, unsigned n);

static void launch_sum(SumKernel *kernel, int per_block, const float *d_in, float *d_sum, int n) {
    CUDA_CHECK(cudaMemsetAsync(d_sum, 0, sizeof *d_sum));
    kernel<<<(n - 1) / per_block + 1, THREADS>>>(d_in, d_sum, n);
    CUDA_CHECK_LAUNCH();
}

void launch_sum_atomic(const float *d_in, float *d_sum, int n) {
    launch_sum(sum_atomic, THREADS, d_in, d_sum, n);
}

void launch_sum_tree(const float *d_in, float *d_sum, int n) {
    launch_sum(sum_tree, THREADS, d_in, d_sum, n);
}

void launch_sum_packed(const float *d_in, float *d_sum, int n) {
    launch_sum(sum_packed, THREADS, d_in, d_sum, n);
}

void launch_sum_shuffle(const float *d_in, float *d_sum, int n) {
    launch_sum(sum_shuffle, THREADS, d_in, d_sum, n);
}

void launch_sum_batched(const float *d_in, float *d_sum, int n) {
    launch_sum(sum_batched, THREADS * BATCH, d_in, d_sum, n);
}

void launch_sum_float4(const float *d_in, float *d_sum, int n) {
    launch_sum(sum_float4, THREADS * BATCH, d_in, d_sum, n);
}

void launch_count_positive(const float *d_in, unsigned *d_count, int n) {
    CUDA_CHECK(cudaMemsetAsync(d_count, 0, sizeof *d_count));
    count_positive<<<(n - 1) / (THREADS * BATCH) + 1, THREADS>>>(d_in, d_count, n);
    CUDA_CHECK_LAUNCH();
}
