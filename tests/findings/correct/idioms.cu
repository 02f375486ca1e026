// Correct idioms from beyond a first course.
#include <cooperative_groups.h>
#include <cuda/pipeline>
#include <sys/mman.h>
#include <time.h>

#include "../cases.cuh"

namespace cg = cooperative_groups;

__device__ int sum_over(const cg::thread_group &group, int *slots, int value) {
    const unsigned rank = group.thread_rank();
    for (unsigned half = group.size() / 2; half > 0; half /= 2) {
        slots[rank] = value;
        group.sync();
        if (rank < half) value += slots[rank + half];
        group.sync();
    }
    return value;
}
__global__ void sum_over_groups(int *out) {
    __shared__ int slots[64];
    const cg::thread_block block = cg::this_thread_block();
    const int in_block = sum_over(block, slots, 1);
    const int in_tile = sum_over(cg::tiled_partition<16>(block), slots + THREAD / 16 * 16, 1);
    if (THREAD == 0) *out = in_block + in_tile;
}
// expect: clean
CASE(one_function_for_any_group) {
    int *d_out = unwritten(1);
    sum_over_groups<<<1, 64>>>(d_out);
    REQUIRE(fetch(d_out) == 64 + 16);
}

__global__ void sum_in_stages(int *values, int *out, int tiles) {
    __shared__ int stages[2][64];
    auto pipeline = cuda::make_pipeline();
    int sum = 0;
    for (int tile = 0, fetched = 0; tile < tiles; tile++) {
        for (; fetched < tiles && fetched < tile + 2; fetched++) {
            pipeline.producer_acquire();
            cuda::memcpy_async(&stages[fetched % 2][THREAD], &values[fetched * 64 + THREAD],
                               sizeof(int), pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        __syncthreads();
        sum += stages[tile % 2][63 - THREAD] + 1;
        __syncthreads();
        pipeline.consumer_release();
    }
    out[THREAD] = sum;
}
// expect: clean
CASE(two_stage_pipeline) {
    int *d_out = unwritten(64);
    sum_in_stages<<<1, 64>>>(zeroed(5 * 64), d_out, 5);
    REQUIRE(fetch(d_out) == 5);
}

__global__ void burn_cycles(int *out, unsigned cycles) {
    const unsigned start = clock();
    while ((unsigned)clock() - start < cycles) continue;
    *out = 1;
}
// expect: clean
CASE(wait_on_the_clock) {
    int *d_out = unwritten(4);
    for (int i = 0; i < 4; i++) burn_cycles<<<1, 1, 0, new_stream()>>>(d_out + i, 100000);
    REQUIRE(fetch(d_out + 3) == 1);
}

__global__ void count_system_wide(int *count) {
    atomicAdd_system(count, 1);
}
// expect: clean
CASE(host_and_device_add_atomically) {
    int *count;
    CHECK(cudaMallocManaged(&count, sizeof *count));
    *count = 0;
    count_system_wide<<<2, 50>>>(count);
    for (int i = 0; i < 100; i++) __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
    CHECK(cudaDeviceSynchronize());
    REQUIRE(*count == 200);
    CHECK(cudaFree(count));
}

// expect: clean
CASE(managed_memory_attached_to_a_stream) {
    int *count;
    cudaStream_t stream = new_stream();
    CHECK(cudaMallocManaged(&count, sizeof *count, cudaMemAttachHost));
    *count = 0;
    CHECK(cudaStreamAttachMemAsync(stream, count, 0, cudaMemAttachSingle));
    count_system_wide<<<1, 7, 0, stream>>>(count);
    CHECK(cudaStreamSynchronize(stream));
    REQUIRE(*count == 7);
    CHECK(cudaFree(count));
}

__global__ void answer(int *message, int *ready) {
    *message = 42;
    __threadfence_system();
    atomicExch_system(ready, 1);
}
// expect: clean
CASE(host_polls_a_mapped_flag) {
    int *mapped;
    CHECK(cudaHostAlloc(&mapped, 2 * sizeof(int), cudaHostAllocMapped));
    mapped[0] = mapped[1] = 0;
    answer<<<1, 1>>>(&mapped[0], &mapped[1]);
    const time_t deadline = time(NULL) + 10;
    while (!__atomic_load_n(&mapped[1], __ATOMIC_ACQUIRE)) REQUIRE(time(NULL) < deadline);
    REQUIRE(mapped[0] == 42);
    CHECK(cudaFreeHost(mapped));
}

// expect: clean
CASE(registered_mapping_used_in_quarters) {
    enum { BYTES = 1 << 16, QUARTER = BYTES / 4 };
    char *bytes =
        (char *)mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *d_bytes = unwritten<char>(BYTES);
    CHECK(cudaHostRegister(bytes, BYTES, cudaHostRegisterMapped));
    for (int at = 0; at < BYTES; at += QUARTER) {
        cudaStream_t stream = new_stream();
        CHECK(cudaMemsetAsync(d_bytes + at, 3, QUARTER, stream));
        CHECK(cudaMemcpyAsync(bytes + at, d_bytes + at, QUARTER, cudaMemcpyDeviceToHost, stream));
    }
    cudaEvent_t done = new_event();
    CHECK(cudaEventRecord(done)); // in the default stream, so after the other four
    CHECK(cudaEventSynchronize(done));
    REQUIRE(bytes[0] == 3 && bytes[BYTES - 1] == 3);
    CHECK(cudaHostUnregister(bytes));
    REQUIRE(munmap(bytes, BYTES) == 0);
}

__global__ void insert_keys(int *keys, int *values, int slots) {
    const int key = 1 + GLOBAL_THREAD % 50;
    for (int slot = key * 7 % slots;; slot = (slot + 1) % slots) {
        const int owner = atomicCAS(&keys[slot], 0, key);
        if (owner == 0) values[slot] = key; // only the thread that claimed the slot writes
        if (owner == 0 || owner == key) return;
    }
}
// expect: clean
CASE(slots_claimed_by_swapping) {
    int values[64], sum = 0, *d_values = zeroed(64);
    insert_keys<<<4, 64>>>(zeroed(64), d_values, 64);
    CHECK(cudaMemcpy(values, d_values, sizeof values, cudaMemcpyDeviceToHost));
    for (const int value : values) sum += value;
    REQUIRE(sum == 50 * 51 / 2);
}

__global__ void sort_bitonic(int *out) {
    __shared__ int keys[128];
    keys[THREAD] = THREAD * 37 % 128;
    for (int size = 2; size <= 128; size *= 2) {
        for (int step = size / 2; step > 0; step /= 2) {
            __syncthreads();
            const int other = THREAD ^ step;
            if (other < THREAD || (keys[THREAD] > keys[other]) != ((THREAD & size) == 0)) continue;
            const int mine = keys[THREAD];
            keys[THREAD] = keys[other];
            keys[other] = mine;
        }
    }
    __syncthreads();
    out[THREAD] = keys[THREAD];
}
// expect: clean
CASE(barrier_after_a_continue) {
    int *d_out = unwritten(128);
    sort_bitonic<<<1, 128>>>(d_out);
    REQUIRE(fetch(d_out + 77) == 77);
}

// expect: clean
CASE(free_from_an_exit_handler) {
    static int *d_values;
    CHECK(cudaMalloc(&d_values, 16));
    REQUIRE(atexit([] { cudaFree(d_values); }) == 0);
}
