#include "kernels/counter.h"

#include "common/check.h"

#define THREADS 256

__global__ void count_racy(unsigned *counter, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) *counter += 1;
}

__global__ void count_atomic(unsigned *counter, unsigned *tickets, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) tickets[i] = atomicAdd(counter, 1);
}

void launch_count_racy(unsigned *d_counter, int n) {
    count_racy<<<(n + THREADS - 1) / THREADS, THREADS>>>(d_counter, n);
    CUDA_CHECK_LAUNCH();
}

void launch_count_atomic(unsigned *d_counter, unsigned *d_tickets, int n) {
    count_atomic<<<(n + THREADS - 1) / THREADS, THREADS>>>(d_counter, d_tickets, n);
    CUDA_CHECK_LAUNCH();
}
