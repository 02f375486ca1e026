#include "kernels/grid_shapes.h"

#include "common/check.h"

// Right for any grid: each thread takes its own element, then the one a whole grid further on.
__global__ void add_grid_stride(const float *a, const float *b, float *sum, int n) {
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = gridDim.x * blockDim.x;
    for (int i = first; i < n; i += stride) sum[i] = a[i] + b[i];
}

void launch_add_grid_stride(const float *d_a, const float *d_b, float *d_sum, int n, int blocks,
                            int threads) {
    add_grid_stride<<<blocks, threads>>>(d_a, d_b, d_sum, n);
    CUDA_CHECK_LAUNCH();
}

// The same loop, but each thread signs the elements that it takes.
__global__ void record_owners(unsigned *blocks, unsigned *threads, int n) {
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = gridDim.x * blockDim.x;
    for (int i = first; i < n; i += stride) {
        blocks[i] = blockIdx.x;
        threads[i] = threadIdx.x;
    }
}

void launch_record_owners(unsigned *d_blocks, unsigned *d_threads, int n, int blocks, int threads) {
    record_owners<<<blocks, threads>>>(d_blocks, d_threads, n);
    CUDA_CHECK_LAUNCH();
}

// CUDA has no variable for this, since no result should depend on it. One line of assembly does.
static __device__ unsigned current_sm(void) {
    unsigned sm = 0;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
    return sm;
}

// One thread of each block takes a ticket, and notes which SM it is on.
__global__ void record_places(BlockPlace *places, unsigned *counter) {
    if (threadIdx.x != 0) return;
    places[blockIdx.x].place = atomicAdd(counter, 1);
    places[blockIdx.x].sm = current_sm();
}

void launch_record_places(BlockPlace *d_places, unsigned *d_counter, int blocks) {
    record_places<<<blocks, 256>>>(d_places, d_counter);
    CUDA_CHECK_LAUNCH();
}

__global__ void fill_unguarded(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1; // wrong: nothing compares this with n
}

void launch_fill_unguarded(float *d_values, int n) {
    fill_unguarded<<<(n + 255) / 256, 256>>>(d_values);
    CUDA_CHECK_LAUNCH();
}
