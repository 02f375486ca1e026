// One launch for each counter that a profiler takes from machine code, and the simulator from PTX.
// counters.tsv is worked out from the comments here, not recorded.
#include <cuda_fp16.h>

#include "../support/check.h"

__constant__ int table[64];

// 2 blocks of 48 threads are 4 warps. All 96 threads add in shared memory, and 5 of each block in
// global memory. Each block passes 2 barriers. The first warp of each block splits at one branch.
__global__ void atomics(int *bins) {
    __shared__ int counts[48];
    counts[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&counts[threadIdx.x % 5], (int)threadIdx.x);
    __syncthreads();
    if (threadIdx.x < 5) atomicMax(&bins[threadIdx.x], counts[threadIdx.x]);
}

// 2 warps each make 5 shuffles and 1 load of a constant.
__global__ void shuffles(int *out) {
    int sum = table[threadIdx.x];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(0xffffffff, sum, step);
    out[threadIdx.x] = sum;
}

// 40 threads each make an FMA and a product in FP32 (120), a sum in FP64 (40), and an FMA on a pair
// of halves (160).
__global__ void arithmetic(float *singles, double *doubles, half2 *pairs) {
    const unsigned t = threadIdx.x;
    singles[t] = __fmul_rn(fmaf(singles[t], 3, 1), 5);
    doubles[t] += 2;
    pairs[t] = __hfma2(pairs[t], pairs[t], pairs[t]);
}

// Lanes leave the loop after 1, 2, 3 or 4 rounds, so each of 2 warps splits 3 times.
__global__ void uneven_loop(volatile int *out) {
    unsigned round = 0;
#pragma unroll 1
    do {
        out[threadIdx.x] = 1;
    } while (round++ < threadIdx.x % 4);
}

// Whole warps take each side, which is no divergence.
__global__ void uniform_branch(int *out) {
    if (threadIdx.x < 32) out[threadIdx.x] = 1;
}

int main(void) {
    char *d_bytes;
    CHECK(cudaMalloc(&d_bytes, 3072));
    CHECK(cudaMemset(d_bytes, 0, 3072));
    atomics<<<2, 48>>>((int *)d_bytes);
    shuffles<<<1, 64>>>((int *)d_bytes);
    arithmetic<<<1, 40>>>((float *)d_bytes, (double *)(d_bytes + 1024), (half2 *)(d_bytes + 2048));
    uneven_loop<<<1, 64>>>((int *)d_bytes);
    uniform_branch<<<1, 64>>>((int *)d_bytes);
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFree(d_bytes));
    return 0;
}
