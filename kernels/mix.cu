#include "kernels/mix.h"

#include "common/check.h"

__global__ void mix(unsigned *values, int n, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] = mixed(values[i], rounds);
}

void launch_mix(unsigned *d_values, int n, int rounds) {
    mix<<<(n + 255) / 256, 256>>>(d_values, n, rounds);
    CUDA_CHECK_LAUNCH();
}

__global__ void nothing(void) {}

void launch_nothing(void) {
    nothing<<<1, 1>>>();
    CUDA_CHECK_LAUNCH();
}
