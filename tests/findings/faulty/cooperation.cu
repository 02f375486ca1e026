// Mistakes with arrive-and-wait barriers, the copies that they wait for, and grid barriers.
#include <cooperative_groups.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline_primitives.h>

#include "../cases.cuh"

namespace cg = cooperative_groups;

#define WAIT(barrier, token) while (!__mbarrier_test_wait(&(barrier), token))
#define ARRIVE_AND_WAIT(barrier)                                 \
    for (__mbarrier_token_t own = __mbarrier_arrive(&(barrier)); \
         !__mbarrier_test_wait(&(barrier), own);)
#define BARRIER(name, count)                          \
    __shared__ __mbarrier_t name;                     \
    if (THREAD == 0) __mbarrier_init(&(name), count); \
    __syncthreads()

__global__ void only_first_block_initialises() {
    __shared__ __mbarrier_t ready;
    if (GLOBAL_THREAD == 0) __mbarrier_init(&ready, 64);
    __syncthreads();
    ARRIVE_AND_WAIT(ready) continue; // <- here
}
// expect: error bad-barrier
// says: is not initialised
// says: of block 1 uses ready
CASE(uninitialised_barrier) {
    only_first_block_initialises<<<2, 64>>>();
}

__global__ void overwrite_barrier() {
    extern __shared__ __mbarrier_t words[];
    if (THREAD == 0) __mbarrier_init(words, 32); // <- here
    __syncthreads();
    words[THREAD] = 0;
    __syncthreads();
    ARRIVE_AND_WAIT(words[0]) continue; // <- here
}
// expect: error bad-barrier
// says: has been overwritten
CASE(barrier_under_a_tile) {
    overwrite_barrier<<<1, 32, 256>>>();
}

__global__ void use_at_once() {
    __shared__ __mbarrier_t ready;
    if (THREAD == 0) __mbarrier_init(&ready, 64); // <- here
    ARRIVE_AND_WAIT(ready) continue;              // <- here
}
// expect: error shared-race
// says: Have one thread initialise the barrier
CASE(no_barrier_after_initialising) {
    use_at_once<<<1, 64>>>();
}

__global__ void some_return(int count) {
    BARRIER(ready, 64); // <- here
    if (THREAD >= count) return;
    ARRIVE_AND_WAIT(ready) continue; // <- here
}
// expect: error deadlock
// says: ready has had 50 of the 64 arrivals
// says: some have returned
// budget: 1000000
CASE(count_too_large) {
    some_return<<<1, 64>>>(50);
}

__global__ void count_of_one() {
    BARRIER(ready, 1);               // <- here
    ARRIVE_AND_WAIT(ready) continue; // <- here
}
// expect: error deadlock
// says: expects too few arrivals
// budget: 1000000
CASE(count_far_too_small) {
    count_of_one<<<1, 64>>>();
}

__global__ void count_of_one_warp(int *out) {
    __shared__ int slots[64];
    BARRIER(ready, 32);
    slots[THREAD] = THREAD; // <- here
    ARRIVE_AND_WAIT(ready) continue;
    out[THREAD] = slots[63 - THREAD]; // <- here
}
// expect: error shared-race
// says: ready expects 32 arrivals, in a block of 64 threads
CASE(count_too_small) {
    count_of_one_warp<<<1, 64>>>(zeroed(64));
}

__global__ void write_after_arriving(int *out) {
    __shared__ int slots[64];
    BARRIER(ready, 64);
    const __mbarrier_token_t token = __mbarrier_arrive(&ready);
    slots[THREAD] = THREAD; // <- here
    WAIT(ready, token) continue;
    if (THREAD >= 32) out[THREAD] = slots[63 - THREAD]; // <- here
}
// expect: error shared-race
// findings: 1
CASE(arrival_releases_only_what_came_before) {
    write_after_arriving<<<1, 64>>>(zeroed(64));
}

// The second warp completes the phase, and arrives again before the first has seen that.
__global__ void next_phase(int *out) {
    __shared__ int value;
    BARRIER(ready, 64);
    ARRIVE_AND_WAIT(ready) continue;
    if (THREAD == 32) value = out[1]; // <- here
    if (THREAD == 0) out[0] = value;  // <- here
    ARRIVE_AND_WAIT(ready) continue;
}
// expect: error shared-race
// findings: 1
CASE(wait_acquires_only_its_own_phase) {
    next_phase<<<1, 64>>>(zeroed(2));
}

__global__ void read_before_wait(const int *in, int *out) {
    __shared__ int slots[32];
    BARRIER(ready, 32);
    __pipeline_memcpy_async(&slots[THREAD], &in[THREAD], sizeof(int));
    __pipeline_arrive_on(&ready);
    const __mbarrier_token_t token = __mbarrier_arrive(&ready);
    out[THREAD] = slots[THREAD]; // <- here
    WAIT(ready, token) continue;
}
// expect: error uninitialised-read
// says: has not arrived until it is waited for
// findings: 1
CASE(copy_read_before_the_wait) {
    read_before_wait<<<1, 32>>>(zeroed(32), zeroed(32));
}

__global__ void one_warp_waits(const int *in, int *out) {
    __shared__ int slots[64];
    BARRIER(ready, 64);
    if (THREAD < 32) __pipeline_memcpy_async(&slots[THREAD], &in[THREAD], sizeof(int)); // <- here
    __pipeline_arrive_on(&ready);
    const __mbarrier_token_t token = __mbarrier_arrive(&ready);
    __syncthreads();
    if (THREAD < 32) WAIT(ready, token) continue;
    out[THREAD] = slots[THREAD % 32]; // <- here
}
// expect: error shared-race
// findings: 1
CASE(copy_waited_for_by_another_warp) {
    one_warp_waits<<<1, 64>>>(zeroed(32), zeroed(64));
}

template <class... Types>
static cudaError_t cooperate(void (*kernel)(Types...), int blocks, Types... arguments) {
    void *pointers[] = {&arguments...};
    return cudaLaunchCooperativeKernel((void *)kernel, blocks, 64, pointers);
}

__global__ void rotate(int *values, bool syncs_twice) {
    const cg::grid_group grid = cg::this_grid();
    for (int turn = 0; turn < 3; turn++) {
        values[GLOBAL_THREAD] = turn + values[GLOBAL_THREAD + 256]; // <- here
        grid.sync();
        values[GLOBAL_THREAD + 256] = values[(GLOBAL_THREAD + 64) % 256]; // <- here
        if (syncs_twice) grid.sync();
    }
}
// expect: error global-race
// says: Put grid.sync.. between the two
// findings: 1
CASE(second_grid_barrier_missing) {
    CHECK(cooperate(rotate, 4, zeroed(512), false));
}

// expect: error trap
// says: its launch is not cooperative
CASE(grid_barrier_in_an_ordinary_launch) {
    rotate<<<4, 64>>>(zeroed(512), true); // <- here
}

// expect: warning launch-error
// says: cudaErrorCooperativeLaunchTooLarge
// says: asks for 100000 blocks, but only
CASE(grid_does_not_fit) {
    REQUIRE(cooperate(rotate, 100000, zeroed(512), true) != cudaSuccess);
}

__global__ void return_before_grid_barrier(int count) {
    if (GLOBAL_THREAD >= count) return;
    cg::this_grid().sync(); // <- here
}
// expect: error deadlock
// says: Only 2 of the 4 blocks have reached grid.sync
CASE(block_returns_before_grid_barrier) {
    CHECK(cooperate(return_before_grid_barrier, 4, 100));
}
