#include "kernels/fma_chain.h"

#include "common/check.h"

//! [fma_chain]
__device__ static float next(float x) {
    return fmaf(x, x, FMA_CHAIN_OFFSET); // x * x + offset: one instruction, two operations
}

__global__ void fma_chain(const float *in, float *out, int n, int steps) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = thread; i < n / 4; i += gridDim.x * blockDim.x) {
        float4 v = ((const float4 *)in)[i];
#pragma unroll 16 // sixteen steps to a turn of the loop, so that counting turns costs little
        for (int step = 0; step < steps; step++)
            v = make_float4(next(v.x), next(v.y), next(v.z), next(v.w));
        ((float4 *)out)[i] = v;
    }
    if (thread < n % 4) { // up to three values are left over
        float x = in[n - 1 - thread];
        for (int step = 0; step < steps; step++) x = next(x);
        out[n - 1 - thread] = x;
    }
}
//! [fma_chain]

LaunchShape fma_chain_shape(int n) {
    LaunchShape shape = {(n + 1023) / 1024, 256};
    return shape;
}

void launch_fma_chain(const float *d_in, float *d_out, int n, int steps, LaunchShape shape) {
    fma_chain<<<shape.blocks, shape.threads>>>(d_in, d_out, n, steps);
    CUDA_CHECK_LAUNCH();
}

int fma_chain_blocks_that_fit(int threads) {
    int blocks = 0;
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, fma_chain, threads, 0));
    return blocks;
}
