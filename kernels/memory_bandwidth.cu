#include "kernels/memory_bandwidth.h"

#include "common/check.h"

// No load depends on another, so many are under way at once. A uint4 is four words.
template <Route ROUTE>
__device__ __forceinline__ void add_up(const uint4 *table, unsigned length, unsigned *sums) {
    unsigned first = blockIdx.x * SWEEP_LOADS * SWEEP_THREADS + threadIdx.x, sum = 0;
#pragma unroll 8
    for (int k = 0; k < SWEEP_LOADS; k++) {
        const uint4 *address = &table[(first + k * SWEEP_THREADS) & (length - 1)];
        uint4 words = ROUTE == PAST_L1 ? __ldcg(address) : *address; // __ldcg skips the L1 cache
        sum += words.x + words.y + words.z + words.w;
    }
    sums[blockIdx.x * SWEEP_THREADS + threadIdx.x] = sum;
}

template <Route ROUTE>
__global__ void sweep_global(const uint4 *table, unsigned length, unsigned *sums) {
    add_up<ROUTE>(table, length, sums);
}

__global__ void sweep_shared(const uint4 *table, unsigned length, unsigned *sums) {
    __shared__ uint4 copy[SWEEP_SHARED_WORDS / 4];
    for (int i = threadIdx.x; i < SWEEP_SHARED_WORDS / 4; i += SWEEP_THREADS) copy[i] = table[i];
    __syncthreads(); // each thread is about to read what others wrote
    add_up<FROM_SHARED>(copy, length, sums);
}

void launch_sweep(const unsigned *d_table, unsigned words, Route route, unsigned *d_sums,
                  int blocks) {
    const uint4 *table = (const uint4 *)d_table;
    if (route == FROM_SHARED) {
        sweep_shared<<<blocks, SWEEP_THREADS>>>(table, words / 4, d_sums);
    } else if (route == THROUGH_L1) {
        sweep_global<THROUGH_L1><<<blocks, SWEEP_THREADS>>>(table, words / 4, d_sums);
    } else {
        sweep_global<PAST_L1><<<blocks, SWEEP_THREADS>>>(table, words / 4, d_sums);
    }
    CUDA_CHECK_LAUNCH();
}
