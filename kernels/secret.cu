#include "kernels/secret.h"

#include "common/check.h"

#define SECRET 0x5EC2E75Eu

__global__ void fill_words(unsigned *words, int n, unsigned value) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) words[i] = value;
}

__global__ void find_secret(const unsigned *words, int n, unsigned *found) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && words[i] == SECRET) atomicAdd(found, 1);
}

void launch_write_secret(unsigned *d_words, int n) {
    fill_words<<<(n + 255) / 256, 256>>>(d_words, n, SECRET);
    CUDA_CHECK_LAUNCH();
}

void launch_wipe_words(unsigned *d_words, int n) {
    fill_words<<<(n + 255) / 256, 256>>>(d_words, n, 0);
    CUDA_CHECK_LAUNCH();
}

void launch_find_secret(const unsigned *d_words, int n, unsigned *d_found) {
    find_secret<<<(n + 255) / 256, 256>>>(d_words, n, d_found);
    CUDA_CHECK_LAUNCH();
}
