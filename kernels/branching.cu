#include "kernels/branching.h"

#include "common/check.h"

__global__ void two_loops(const float *in, float *out, int n, int steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = in[i];
    if (x < 0) {
        for (int step = 0; step < steps; step++) x = fmaf(x, x, C_NEGATIVE); // path A
    } else {
        for (int step = 0; step < steps; step++) x = fmaf(x, x, C_POSITIVE); // path B
    }
    out[i] = x;
}

__global__ void one_loop(const float *in, float *out, int n, int steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = in[i];
    //! [choose]
    float c = x < 0 ? C_NEGATIVE : C_POSITIVE;
    for (int step = 0; step < steps; step++) x = fmaf(x, x, c);
    //! [choose]
    out[i] = x;
}

void launch_two_loops(const float *d_in, float *d_out, int n, int steps, int block_size) {
    two_loops<<<(n + block_size - 1) / block_size, block_size>>>(d_in, d_out, n, steps);
    CUDA_CHECK_LAUNCH();
}

void launch_one_loop(const float *d_in, float *d_out, int n, int steps, int block_size) {
    one_loop<<<(n + block_size - 1) / block_size, block_size>>>(d_in, d_out, n, steps);
    CUDA_CHECK_LAUNCH();
}
