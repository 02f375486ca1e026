#include "kernels/vector_add.h"

#include "common/check.h"

// Every thread runs this same function, and works out which element is its own.
__global__ void vector_add(const float *a, const float *b, float *sum, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i]; // the last block may have threads to spare
}

void launch_vector_add(const float *d_a, const float *d_b, float *d_sum, int n) {
    dim3 block(256);                        // threads in each block
    dim3 grid((n + block.x - 1) / block.x); // blocks: n / 256, rounded up
    vector_add<<<grid, block>>>(d_a, d_b, d_sum, n);
    CUDA_CHECK_LAUNCH();
}
