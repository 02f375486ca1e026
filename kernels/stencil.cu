#include "kernels/stencil.h"

#include "common/check.h"

#define TILES_PER_BLOCK 8

__global__ void stencil_global(const float *in, const float *weights, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int k = 0; k < TAPS; k++) sum += weights[k] * in[i + k];
    out[i] = sum;
}

//! [constant]
__constant__ float c_weights[TAPS];

void set_stencil_weights(const float *h_weights) {
    CUDA_CHECK(cudaMemcpyToSymbol(c_weights, h_weights, sizeof c_weights));
}

// One output, from the TAPS inputs that start at `window`.
__device__ float weighted_sum(const float *window) {
    float sum = 0;
    for (int k = 0; k < TAPS; k++) sum += c_weights[k] * window[k];
    return sum;
}

__global__ void stencil_constant(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = weighted_sum(&in[i]);
}
//! [constant]

//! [tiled]
// Every thread copies one input, and the first HALO threads copy a second.
__device__ void load_tile(float *tile, const float *in, int start, int n) {
    int t = threadIdx.x;
    if (start + t < n + HALO) tile[t] = in[start + t];
    if (t < HALO && start + STENCIL_TILE + t < n + HALO)
        tile[STENCIL_TILE + t] = in[start + STENCIL_TILE + t];
}

__global__ void stencil_tiled(const float *in, float *out, int n) {
    __shared__ float tile[STENCIL_TILE + HALO];
    int t = threadIdx.x;

    // `start` is the same in every thread of the block, so all go round equally often.
    for (int start = blockIdx.x * STENCIL_TILE; start < n; start += gridDim.x * STENCIL_TILE) {
        load_tile(tile, in, start, n);
        __syncthreads(); // nobody reads this tile until all of it is there

        if (start + t < n) out[start + t] = weighted_sum(&tile[t]);
        __syncthreads(); // nobody loads the next tile until all have read this one
    }
}
//! [tiled]

__global__ void stencil_staggered(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    //! [staggered]
    for (int step = 0; step < TAPS; step++) {
        int k = (threadIdx.x + step) % TAPS; // the same terms, but each lane has its own order
        sum += c_weights[k] * in[i + k];
    }
    //! [staggered]
    out[i] = sum;
}

// stencil_tiled, broken on purpose.
__global__ void stencil_racy(const float *in, float *out, int n, Barrier left_out) {
    __shared__ float tile[STENCIL_TILE + HALO];
    int t = threadIdx.x;
    for (int start = blockIdx.x * STENCIL_TILE; start < n; start += gridDim.x * STENCIL_TILE) {
        load_tile(tile, in, start, n);
        if (left_out != AFTER_LOADING) __syncthreads();
        if (start + t < n) out[start + t] = weighted_sum(&tile[t]);
        if (left_out != AFTER_READING) __syncthreads();
    }
}

static int blocks_for(int n, int tiles_per_block) {
    return (n - 1) / (tiles_per_block * STENCIL_TILE) + 1;
}

void launch_stencil_global(const float *d_in, const float *d_weights, float *d_out, int n) {
    stencil_global<<<blocks_for(n, 1), STENCIL_TILE>>>(d_in, d_weights, d_out, n);
    CUDA_CHECK_LAUNCH();
}

void launch_stencil_constant(const float *d_in, float *d_out, int n) {
    stencil_constant<<<blocks_for(n, 1), STENCIL_TILE>>>(d_in, d_out, n);
    CUDA_CHECK_LAUNCH();
}

void launch_stencil_tiled(const float *d_in, float *d_out, int n) {
    stencil_tiled<<<blocks_for(n, TILES_PER_BLOCK), STENCIL_TILE>>>(d_in, d_out, n);
    CUDA_CHECK_LAUNCH();
}

void launch_stencil_staggered(const float *d_in, float *d_out, int n) {
    stencil_staggered<<<blocks_for(n, 1), STENCIL_TILE>>>(d_in, d_out, n);
    CUDA_CHECK_LAUNCH();
}

void launch_stencil_racy(const float *d_in, float *d_out, int n, Barrier left_out) {
    stencil_racy<<<blocks_for(n, TILES_PER_BLOCK), STENCIL_TILE>>>(d_in, d_out, n, left_out);
    CUDA_CHECK_LAUNCH();
}
