#include "kernels/device_probe.h"

#include "common/check.h"

// nvcc compiles a kernel once for each architecture in the build, with this macro set to it.
__global__ void report_architecture(int *architecture) {
#ifdef __CUDA_ARCH__
    *architecture = __CUDA_ARCH__ / 10;
#else
    (void)architecture; // nvcc also reads this file once for the host
#endif
}

void launch_report_architecture(int *d_architecture) {
    report_architecture<<<1, 1>>>(d_architecture);
    CUDA_CHECK_LAUNCH();
}

// Nothing but arithmetic. The compiler may not merge float additions, so it makes every one.
__global__ void count_up(float *counts, int steps) {
    float count = 0;
    for (int step = 0; step < steps; step++) count += 1;
    counts[blockIdx.x * blockDim.x + threadIdx.x] = count;
}

void launch_count_up(float *d_counts, int blocks, int steps) {
    count_up<<<blocks, COUNT_UP_THREADS>>>(d_counts, steps);
    CUDA_CHECK_LAUNCH();
}
