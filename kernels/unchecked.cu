#include "kernels/unchecked.h"

//! [squares]
__global__ void squares(unsigned *values, int n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < (unsigned)n) values[i] = i * i;
}

// The only launch in the lessons so far with no CUDA_CHECK_LAUNCH after it.
void launch_squares(unsigned *d_values, int n, int threads) {
    squares<<<(n + threads - 1) / threads, threads>>>(d_values, n);
}
//! [squares]
