// Correct programs that resemble a mistake which the checks must catch.
#include "../cases.cuh"

__global__ void zero_the_rest(int *out, int n) {
    __shared__ int tile[64];
    if (THREAD >= n) {
        out[THREAD] = 0;
        return;
    }
    tile[THREAD] = THREAD;
    __syncthreads();
    out[THREAD] = tile[n - 1 - THREAD];
}
// The optimiser may join the two stores, as if the early threads had gone round the barrier.
// expect: clean
CASE(store_and_return_before_a_barrier) {
    int *d_out = unwritten(64);
    zero_the_rest<<<1, 64>>>(d_out, 40);
    REQUIRE(fetch(d_out) == 39 && fetch(d_out + 63) == 0);
}

__global__ void guard_round_the_rest(int *out, int n) {
    __shared__ int tile[64];
    out[THREAD] = -1;
    if (THREAD < n) {
        tile[THREAD] = THREAD;
        __syncthreads();
        out[THREAD] = tile[n - 1 - THREAD];
    }
}
// expect: clean
CASE(guard_that_amounts_to_a_return) {
    int *d_out = unwritten(64);
    guard_round_the_rest<<<1, 64>>>(d_out, 32);
    REQUIRE(fetch(d_out) == 31 && fetch(d_out + 63) == -1);
}

__global__ void unswitched(int *out, int rounds) {
    __shared__ int tile[64];
    int value = THREAD;
    for (int round = 0; round < rounds; round++) {
        if (THREAD % 3 == 0) value += 1;
        tile[THREAD] = value;
        __syncthreads();
        if (THREAD % 3 == 0) value = tile[63 - THREAD];
        __syncthreads();
    }
    out[THREAD] = value;
}
// expect: clean
CASE(one_condition_on_both_sides_of_a_barrier) {
    int *d_out = unwritten(64);
    unswitched<<<1, 64>>>(d_out, 7);
    REQUIRE(fetch(d_out) == 70);
}

__device__ int warp_sum(int value) {
    for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(ALL_LANES, value, step);
    return value;
}
__global__ void two_level_sum(int *total) {
    __shared__ int partial[32];
    const int own = warp_sum(1);
    if (THREAD % 32 == 0) partial[THREAD / 32] = own;
    __syncthreads();
    const int value = THREAD < (int)blockDim.x / 32 ? partial[THREAD % 32] : 0;
    if (THREAD >= 32) return;
    const int sum = warp_sum(value);
    if (THREAD == 0) atomicAdd(total, sum);
}
// expect: clean
CASE(only_the_written_slots_are_read) {
    int *d_total = zeroed(1);
    two_level_sum<<<3, 160>>>(d_total);
    REQUIRE(fetch(d_total) == 480);
}

__global__ void sum_first(int *out, int n) {
    __shared__ __align__(16) int tile[4];
    if (THREAD < n) tile[THREAD] = 1;
    __syncthreads();
    int sum = 0;
#pragma unroll
    for (int i = 0; i < 4; i++) sum += i < n ? tile[i] : 0;
    out[THREAD] = sum;
}
// The optimiser may load all four, and choose afterwards.
// expect: clean
CASE(loads_hoisted_above_their_guard) {
    int *d_out = unwritten(32);
    sum_first<<<1, 32>>>(d_out, 3);
    REQUIRE(fetch(d_out) == 3);
}

__global__ void hoistable(int *out, int rounds) {
    __shared__ int value;
    int sum = 0;
    if (THREAD == 0) value = out[0] + 3;
    for (int round = 0; round < rounds; round++) sum += THREAD == 0 ? value : round;
    out[THREAD] = sum;
}
// expect: clean
CASE(shared_variable_of_one_thread) {
    int *d_out = zeroed(64);
    hoistable<<<1, 64>>>(d_out, 4);
    REQUIRE(fetch(d_out) == 12);
}

__global__ void set_colours(uchar4 *pixels) {
    uchar4 pixel;
    pixel.x = pixel.y = pixel.z = (unsigned char)THREAD;
    pixels[THREAD] = pixel;
}
// expect: clean
CASE(field_that_nobody_sets_or_reads) {
    uchar4 *d_pixels = unwritten<uchar4>(32);
    set_colours<<<1, 32>>>(d_pixels);
    REQUIRE(fetch(&d_pixels[9].y) == 9);
}

struct Best {
    double value;
    int index;
};
__device__ Best better(Best a, Best b) {
    return a.value >= b.value ? a : b;
}
__global__ void find_best(Best *out) {
    __shared__ Best slots[64];
    slots[THREAD] = Best{(double)(THREAD * 5 % 64), THREAD};
    for (int half = 32; half > 0; half /= 2) {
        __syncthreads();
        if (THREAD < half) slots[THREAD] = better(slots[THREAD], slots[THREAD + half]);
    }
    if (THREAD == 0) out[blockIdx.x] = slots[0];
}
// expect: clean
CASE(padded_struct_through_a_reduction) {
    Best best[3], *d_best = unwritten<Best>(3);
    find_best<<<3, 64>>>(d_best);
    CHECK(cudaMemcpy(best, d_best, sizeof best, cudaMemcpyDeviceToHost));
    REQUIRE(best[2].index == 51);
}

struct Hit {
    float distance;
    bool found;
};
__global__ void trace(Hit *hits) {
    hits[THREAD].distance = (float)THREAD;
    hits[THREAD].found = THREAD % 2;
}
// expect: clean
CASE(padding_after_a_flag) {
    Hit hits[32], *d_hits = unwritten<Hit>(32);
    trace<<<1, 32>>>(d_hits);
    CHECK(cudaMemcpy(hits, d_hits, sizeof hits, cudaMemcpyDeviceToHost));
    REQUIRE(hits[31].found);
}

__global__ void mark_pitched(char *rows, size_t pitch) {
    rows[blockIdx.x * pitch + THREAD] = 1;
}
// expect: clean
CASE(pitched_rows_copied_with_their_padding) {
    char *d_rows;
    size_t pitch;
    CHECK(cudaMallocPitch(&d_rows, &pitch, 10, 3));
    char *rows = (char *)malloc(3 * pitch);
    mark_pitched<<<3, 10>>>(d_rows, pitch);
    CHECK(cudaMemcpy(rows, d_rows, 3 * pitch, cudaMemcpyDeviceToHost));
    REQUIRE(rows[2 * pitch + 9] == 1);
    free(rows);
    CHECK(cudaFree(d_rows));
}

__global__ void descend_until(int *out, int value) {
    __shared__ int changed;
    int rounds = 0;
    value += THREAD;
    do {
        __syncthreads();
        if (THREAD == 0) changed = 0;
        __syncthreads();
        if (value > 0) atomicOr(&changed, 1);
        value /= 2;
        rounds++;
        __syncthreads();
    } while (changed);
    out[THREAD] = rounds;
}
// expect: clean
CASE(loop_until_nothing_changes) {
    int *d_out = unwritten(64);
    descend_until<<<1, 64>>>(d_out, 0);
    REQUIRE(fetch(d_out) == 7);
}

__global__ void take_tasks(int *next, int *out, int tasks) {
    __shared__ int task;
    while (true) {
        if (THREAD == 0) task = atomicAdd(next, 1);
        __syncthreads();
        const int mine = task;
        __syncthreads();
        if (mine >= tasks) break;
        out[mine * 64 + THREAD] = mine;
    }
}
// expect: clean
CASE(blocks_take_tasks_from_a_queue) {
    int *d_out = unwritten(50 * 64);
    take_tasks<<<6, 64>>>(zeroed(1), d_out, 50);
    REQUIRE(fetch(d_out + 49 * 64) == 49);
}

__global__ void climb_tree(int *sums, int *visits, int leaves) {
    int node = leaves + GLOBAL_THREAD;
    sums[node] = 1;
    for (node /= 2; node > 0; node /= 2) {
        __threadfence();
        if (atomicAdd(&visits[node], 1) == 0) return; // the second to arrive carries on
        __threadfence();
        sums[node] = sums[2 * node] + sums[2 * node + 1];
    }
}
// expect: clean
CASE(second_child_finishes_its_parent) {
    int *d_sums = unwritten(2 * 4096);
    climb_tree<<<32, 128>>>(d_sums, zeroed(4096), 4096);
    REQUIRE(fetch(d_sums + 1) == 4096);
}
