#include "kernels/memory_scope.h"

#include "common/check.h"

//! [scope]
__device__ unsigned in_global;     // one for the whole device
__constant__ unsigned in_constant; // the same, but kernels can only read it

__global__ void look_around(Seen *seen) {
    unsigned in_register;          // one for each thread
    __shared__ unsigned in_shared; // one for each block

    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    in_register = i;
    if (threadIdx.x == 0) in_shared = i;
    __syncthreads(); // the block's threads wait here for each other, so thread 0 has written

    seen[i].own = in_register;
    seen[i].block = in_shared;
    seen[i].device = in_global;
    seen[i].constant = in_constant;
}

__global__ void increment(void) {
    in_global++;
}
//! [scope]

// It asks for word 0 in a way that the compiler cannot foresee, or the load would be dropped.
__global__ void read_stale(unsigned *value) {
    __shared__ unsigned left_over[2];
    if (threadIdx.x == 1) left_over[1] = 0;
    *value = left_over[threadIdx.x];
}

void set_scope_variables(unsigned device, unsigned constant) {
    CUDA_CHECK(cudaMemcpyToSymbol(in_global, &device, sizeof device));
    CUDA_CHECK(cudaMemcpyToSymbol(in_constant, &constant, sizeof constant));
}

void launch_look_around(Seen *d_seen, int blocks, int threads) {
    look_around<<<blocks, threads>>>(d_seen);
    CUDA_CHECK_LAUNCH();
}

void launch_increment(void) {
    increment<<<1, 1>>>();
    CUDA_CHECK_LAUNCH();
}

void launch_read_stale(unsigned *d_value) {
    read_stale<<<1, 1>>>(d_value);
    CUDA_CHECK_LAUNCH();
}
