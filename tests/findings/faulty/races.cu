// Races between threads: in a warp, between warps and between blocks.
#include <cooperative_groups.h>

#include "../cases.cuh"

__global__ void neighbour_in_warp(int *out) {
    __shared__ int slots[32];
    slots[THREAD] = THREAD;          // <- here
    out[THREAD] = slots[THREAD ^ 1]; // <- here
}
// expect: error shared-race
// says: neighbour_in_warp
// says: slots
// findings: 1
CASE(read_after_write_in_a_warp) {
    neighbour_in_warp<<<1, 32>>>(zeroed(32));
}

__global__ void second_barrier_missing(int *out, int tiles) {
    __shared__ int tile[64];
    int sum = 0;
#pragma unroll 1
    for (int t = 0; t < tiles; t++) {
        tile[THREAD] = t + THREAD; // <- here
        __syncthreads();
        sum += tile[63 - THREAD]; // <- here
    }
    out[GLOBAL_THREAD] = sum;
}
// expect: error shared-race
// findings: 1
CASE(write_after_read_between_warps) {
    second_barrier_missing<<<8, 64>>>(zeroed(512), 4);
}

__global__ void scan_in_place(int *out) {
    __shared__ int sums[64];
    sums[THREAD] = 1;
    for (int step = 1; step < 64; step *= 2) {
        __syncthreads();
        if (THREAD >= step) sums[THREAD] += sums[THREAD - step]; // <- here
    }
    out[THREAD] = sums[THREAD];
}
// expect: error shared-race
CASE(scan_with_one_buffer) {
    scan_in_place<<<1, 64>>>(zeroed(64));
}

__global__ void last_writer_wins(int *out) {
    __shared__ int winner;
    winner = THREAD; // <- here
    __syncthreads();
    out[THREAD] = winner;
}
// expect: error shared-race
CASE(different_values_in_one_instruction) {
    last_writer_wins<<<1, 32>>>(zeroed(32));
}

__global__ void clear_then_count(int *out) {
    __shared__ int count;
    if (THREAD == 0) count = 0; // <- here
    atomicAdd(&count, 1);       // <- here
    __syncthreads();
    out[THREAD] = count;
}
// expect: error shared-race
CASE(plain_write_against_atomic) {
    clear_then_count<<<1, 64>>>(zeroed(64));
}

__global__ void count_then_read(int *out) {
    __shared__ int count;
    if (THREAD == 0) count = 0;
    __syncthreads();
    atomicAdd(&count, 1);          // <- here
    if (THREAD == 0) *out = count; // <- here
}
// expect: error shared-race
CASE(plain_read_against_atomic) {
    count_then_read<<<1, 64>>>(zeroed(1));
}

__global__ void warp_barrier_for_block(int *out) {
    __shared__ int slots[64];
    slots[THREAD] = THREAD; // <- here
    __syncwarp();
    out[THREAD] = slots[THREAD ^ 32]; // <- here
}
// expect: error shared-race
CASE(syncwarp_between_warps) {
    warp_barrier_for_block<<<1, 64>>>(zeroed(64));
}

__global__ void tile_barrier_for_warp(int *out) {
    namespace cg = cooperative_groups;
    __shared__ int slots[32];
    slots[THREAD] = THREAD; // <- here
    cg::tiled_partition<16>(cg::this_thread_block()).sync();
    out[THREAD] = slots[THREAD ^ 16]; // <- here
}
// expect: error shared-race
CASE(barrier_of_too_small_a_tile) {
    tile_barrier_for_warp<<<1, 32>>>(zeroed(32));
}

__global__ void fence_for_barrier(int *out) {
    __shared__ int slots[64];
    slots[THREAD] = THREAD; // <- here
    __threadfence_block();
    out[THREAD] = slots[63 - THREAD]; // <- here
}
// expect: error shared-race
CASE(fence_instead_of_a_barrier) {
    fence_for_barrier<<<1, 64>>>(zeroed(64));
}

__global__ void shuffle_for_barrier(int *out) {
    __shared__ int slots[32];
    slots[THREAD] = THREAD; // <- here
    const int other = __shfl_xor_sync(ALL_LANES, THREAD, 1);
    out[THREAD] = slots[other]; // <- here
}
// expect: error shared-race
CASE(shuffle_instead_of_a_barrier) {
    shuffle_for_barrier<<<1, 32>>>(zeroed(32));
}

__global__ void many_readers_one_writer(int *out) {
    __shared__ int value;
    if (THREAD == 0) value = out[0];
    __syncthreads();
    out[THREAD] = value; // <- here
    __syncwarp();
    if (THREAD == 63) value = 5; // <- here
    __syncthreads();
    out[THREAD] += value;
}
// The writer is ordered after the latest readers, those of its warp, but not after the others.
// expect: error shared-race
CASE(write_after_an_earlier_reader) {
    many_readers_one_writer<<<1, 64>>>(zeroed(64));
}

__global__ void byte_within_word(int *out) {
    __shared__ int word;
    if (THREAD == 0) word = out[0];
    __syncthreads();
    if (THREAD == 0) ((char *)&word)[3] = 1; // <- here
    if (THREAD == 32) out[1] = word;         // <- here
}
// expect: error shared-race
CASE(accesses_of_different_widths) {
    byte_within_word<<<1, 64>>>(zeroed(2));
}

__global__ void same_flag(int *found) {
    *found = 1; // <- here
}
// expect: warning global-race
// findings: 1
CASE(same_value_in_global_memory) {
    same_flag<<<4, 64>>>(zeroed(1));
}

__global__ void same_shared_value(int *out, int value) {
    __shared__ int slots[2];
    slots[value % 2] = value; // <- here
    __syncthreads();
    out[THREAD] = slots[0];
}
// expect: warning shared-race
CASE(same_value_in_shared_memory) {
    same_shared_value<<<1, 64>>>(zeroed(64), 4);
}

__global__ void volatile_reduction(int *out) {
    __shared__ volatile int sums[64];
    sums[THREAD] = sums[THREAD + 32] = 1;
    __syncwarp();
    for (int step = 16; step > 0; step /= 2) sums[THREAD] += sums[THREAD + step]; // <- here
    if (THREAD == 0) *out = sums[0];
}
// expect: warning shared-race
CASE(volatile_against_volatile) {
    volatile_reduction<<<1, 32>>>(zeroed(1));
}

__global__ void shift_in_place(int *values) {
    values[THREAD] = values[THREAD + 1] + 1; // <- here
}
// expect: error global-race
CASE(stencil_in_place_in_a_warp) {
    shift_in_place<<<1, 32>>>(zeroed(33));
}

__global__ void block_index_forgotten(int *out) {
    out[THREAD] = GLOBAL_THREAD; // <- here
}
// expect: error global-race
// findings: 1
CASE(write_against_write_between_blocks) {
    block_index_forgotten<<<40, 64>>>(zeroed(64));
}

__global__ void barrier_for_grid(int *partial, int *total) {
    if (THREAD == 0) partial[blockIdx.x] = 1; // <- here
    __syncthreads();
    if (GLOBAL_THREAD == 0) *total = partial[gridDim.x - 1]; // <- here
}
// The two blocks are never resident together.
// expect: error global-race
CASE(syncthreads_between_blocks) {
    barrier_for_grid<<<2000, 32>>>(zeroed(2000), zeroed(1));
}

__device__ int total;
__global__ void clear_in_kernel(void) {
    if (GLOBAL_THREAD == 0) total = 0; // <- here
    __syncthreads();
    atomicAdd(&total, 1); // <- here
}
// expect: error global-race
// says: total
CASE(total_cleared_by_the_first_block) {
    clear_in_kernel<<<4, 32>>>();
}

__global__ void last_block_without_fence(int *partial, unsigned *done, int *out) {
    partial[blockIdx.x] = 1; // <- here
    if (atomicAdd(done, 1) != gridDim.x - 1) return;
    *out = partial[0] + partial[1]; // <- here
}
// expect: error global-race
CASE(flag_without_a_fence) {
    last_block_without_fence<<<4, 1>>>(zeroed(4), zeroed<unsigned>(1), zeroed(1));
}

__global__ void fence_of_block_scope(int *partial, unsigned *done, int *out) {
    partial[blockIdx.x] = 1; // <- here
    __threadfence_block();
    if (atomicAdd(done, 1) != gridDim.x - 1) return;
    __threadfence_block();
    *out = partial[0] + partial[1]; // <- here
}
// expect: error global-race
CASE(fence_of_too_small_a_scope) {
    fence_of_block_scope<<<4, 1>>>(zeroed(4), zeroed<unsigned>(1), zeroed(1));
}

__global__ void write_after_publishing(int *partial, unsigned *done, int *out) {
    __threadfence();
    const bool last = atomicAdd(done, 1) == gridDim.x - 1;
    partial[blockIdx.x] = 1; // <- here
    __threadfence();
    if (last) *out = partial[0] + partial[1]; // <- here
}
// expect: error global-race
CASE(data_written_after_its_flag) {
    write_after_publishing<<<4, 1>>>(zeroed(4), zeroed<unsigned>(1), zeroed(1));
}

__global__ void lock_of_its_own(int *locks, int *count) {
    while (atomicCAS(&locks[blockIdx.x], 0, 1) != 0) continue;
    __threadfence();
    *count += 1; // <- here
    __threadfence();
    atomicExch(&locks[blockIdx.x], 0);
}
// expect: error global-race
CASE(different_locks_for_one_counter) {
    lock_of_its_own<<<4, 1>>>(zeroed(4), zeroed(1));
}

__global__ void check_then_set(int *largest) {
    if (GLOBAL_THREAD > *largest) *largest = GLOBAL_THREAD; // <- here
}
// expect: error global-race
CASE(maximum_without_an_atomic) {
    check_then_set<<<4, 1>>>(zeroed(1));
}

__global__ void count_managed(int *count) {
    ++*count; // <- here
}
// expect: error global-race
CASE(lost_update_in_managed_memory) {
    int *count;
    CHECK(cudaMallocManaged(&count, sizeof *count));
    *count = 0;
    count_managed<<<2, 1>>>(count);
    CHECK(cudaFree(count));
}
