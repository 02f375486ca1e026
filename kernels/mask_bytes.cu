#include "kernels/mask_bytes.h"

#include "common/check.h"

__global__ void mask_bytes(unsigned char *bytes, int n, unsigned char mask) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) bytes[i] &= mask;
}

void launch_mask_bytes(unsigned char *d_bytes, int n, unsigned char mask) {
    mask_bytes<<<(n + 255) / 256, 256>>>(d_bytes, n, mask);
    CUDA_CHECK_LAUNCH();
}
