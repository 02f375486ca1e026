#include "kernels/bank_stride.h"

#include "common/check.h"

#define WORDS (31 * 33 + BANK_READS) // as far as lane 31 reads at the longest stride

__global__ void bank_stride(unsigned *sums, int stride) {
    __shared__ unsigned table[WORDS];
    for (int i = threadIdx.x; i < WORDS; i += BANK_THREADS) table[i] = i;
    __syncthreads(); // each thread is about to read what other warps wrote

    //! [reads]
    int lane = threadIdx.x % 32;
    unsigned sum = 0;
    for (int k = 0; k < BANK_READS; k++) sum += table[lane * stride + k];
    //! [reads]
    sums[blockIdx.x * BANK_THREADS + threadIdx.x] = sum;
}

void launch_bank_stride(unsigned *d_sums, int blocks, int stride) {
    bank_stride<<<blocks, BANK_THREADS>>>(d_sums, stride);
    CUDA_CHECK_LAUNCH();
}
