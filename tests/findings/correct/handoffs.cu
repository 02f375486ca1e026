// Correct ways in which one thread, or the device, hands something to another.
#include <pthread.h>

#include "../cases.cuh"

__global__ void maximum_by_swapping(const int *in, int *largest) {
    int seen = *largest, guess;
    do {
        guess = seen;
        seen = atomicCAS(largest, guess, max(((const volatile int *)in)[THREAD] + THREAD, guess));
    } while (seen != guess);
}
// expect: clean
CASE(load_between_the_guess_and_the_swap) {
    int *d_largest = zeroed(1);
    maximum_by_swapping<<<3, 64>>>(zeroed(64), d_largest);
    REQUIRE(fetch(d_largest) == 63);
}

__global__ void last_thread_resets(int *tickets, int *others, int *out) {
    const bool is_last = atomicAdd(tickets, 1) == (int)(gridDim.x * blockDim.x) - 1;
    for (int i = 0; i < 4; i++) out[GLOBAL_THREAD] += atomicAdd(&others[i], 0);
    if (is_last) *tickets = 0;
}
// expect: clean
CASE(any_lane_may_hold_the_last_ticket) {
    int *d_tickets = zeroed(1);
    last_thread_resets<<<3, 40>>>(d_tickets, zeroed(4), zeroed(120));
    REQUIRE(fetch(d_tickets) == 0);
}

__global__ void tickets_in_two_levels(int *values, int *blocks_done, int *sum) {
    __shared__ int threads_done;
    if (THREAD == 0) threads_done = 0;
    __syncthreads();
    values[GLOBAL_THREAD] = 1;
    __threadfence_block();
    if (atomicAdd(&threads_done, 1) != (int)blockDim.x - 1) return;
    __threadfence();
    if (atomicAdd(blocks_done, 1) != (int)gridDim.x - 1) return;
    __threadfence();
    for (unsigned i = 0; i < gridDim.x * blockDim.x; i++) *sum += values[i];
}
// expect: clean
CASE(block_fence_then_device_fence) {
    int *d_sum = zeroed(1);
    tickets_in_two_levels<<<3, 64>>>(unwritten(192), zeroed(1), d_sum);
    REQUIRE(fetch(d_sum) == 192);
}

__global__ void count_under_locks(int *locks, int *counts, int buckets) {
    const int bucket = (int)(GLOBAL_THREAD * 2654435761U >> 8) % buckets;
    while (atomicCAS(&locks[bucket], 0, 1) != 0) continue;
    __threadfence();
    counts[bucket] += 1;
    __threadfence();
    atomicExch(&locks[bucket], 0);
}
// expect: clean
CASE(a_lock_for_each_bucket) {
    count_under_locks<<<160, 128>>>(zeroed(2048), zeroed(2048), 2048);
}

__global__ void raise_flags(int *flags) {
    flags[THREAD] = 1;
}
// expect: clean
CASE(host_polls_several_flags) {
    int *mapped;
    CHECK(cudaMallocHost(&mapped, 2 * sizeof(int)));
    volatile int *flags = mapped;
    flags[0] = flags[1] = 0;
    raise_flags<<<1, 2>>>(mapped);
    while (!flags[0] && !flags[1]) continue;
    CHECK(cudaFreeHost(mapped));
}

struct Packed {
    unsigned low : 12, high : 20;
};
__global__ void set_fields(Packed *out, int low) {
    out[THREAD].low = low;
    out[THREAD].high = THREAD;
}
// expect: clean
CASE(bit_fields_in_fresh_memory) {
    Packed *d_out = unwritten<Packed>(32);
    set_fields<<<1, 32>>>(d_out, 7);
    REQUIRE(fetch(d_out + 5).low == 7 && fetch(d_out + 5).high == 5);
}

static void *allocate_and_free(void *) {
    int *d_value;
    CHECK(cudaMalloc(&d_value, sizeof *d_value));
    CHECK(cudaFree(d_value));
    return NULL;
}
// expect: clean
CASE(another_thread_allocates_during_a_local_capture) {
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    pthread_t thread;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    REQUIRE(pthread_create(&thread, NULL, allocate_and_free, NULL) == 0);
    pthread_join(thread, NULL);
    CHECK(cudaStreamEndCapture(stream, &graph));
}

__global__ void report_and_retire(int *out) {
    for (int half = (int)blockDim.x / 2;; half /= 2) {
        __syncthreads();
        out[THREAD] = half;
        if (THREAD >= half) return;
    }
}
// expect: clean
CASE(store_then_return_in_a_loop_of_barriers) {
    int *d_out = unwritten(128);
    report_and_retire<<<1, 128>>>(d_out);
    REQUIRE(fetch(d_out + 40) == 32);
}
