// Correct programs that come close to unwritten memory, an array's end or an absent lane.
#include <cuda_fp16.h>

#include "../cases.cuh"

struct Padded {
    char tag;
    double weight;
    short code;
};

__global__ void make_padded(Padded *items) {
    items[THREAD].tag = 'a';
    items[THREAD].weight = THREAD;
    items[THREAD].code = 3;
}
__global__ void reverse_padded(const Padded *in, Padded *out) {
    __shared__ Padded tile[32];
    const Padded item = in[THREAD];
    tile[THREAD] = item;
    __syncthreads();
    out[THREAD] = tile[31 - THREAD];
}
// expect: clean
CASE(padding_copied_back) {
    Padded items[32], *d_items = unwritten<Padded>(32);
    make_padded<<<1, 32>>>(d_items);
    CHECK(cudaMemcpy(items, d_items, sizeof items, cudaMemcpyDeviceToHost));
    REQUIRE(items[31].weight == 31);
}

// expect: clean
CASE(padding_copied_by_a_kernel) {
    Padded *d_in = unwritten<Padded>(32), *d_out = unwritten<Padded>(32);
    make_padded<<<1, 32>>>(d_in);
    reverse_padded<<<1, 32>>>(d_in, d_out);
    REQUIRE(fetch(d_out).weight == 31);
}

struct __align__(16) Point {
    float x, y, z;
};
__global__ void make_points(Point *points) {
    points[THREAD].x = points[THREAD].y = points[THREAD].z = 2;
}
__global__ void sum_points(const Point *points, float *out) {
    const Point point = points[THREAD]; // one 16-byte load
    out[THREAD] = point.x + point.y + point.z;
}
// expect: clean
CASE(padding_within_a_vector_load) {
    Point *d_points = unwritten<Point>(32);
    float *d_out = unwritten<float>(32);
    make_points<<<1, 32>>>(d_points);
    sum_points<<<1, 32>>>(d_points, d_out);
    REQUIRE(fetch(d_out) == 6);
}

__global__ void guarded_reduction(int *total, int n) {
    const unsigned mask = __ballot_sync(ALL_LANES, THREAD < n);
    if (THREAD >= n) return;
    int sum = 1;
    for (int step = 16; step > 0; step /= 2) {
        const int other = __shfl_down_sync(mask, sum, step);
        if (THREAD + step < n) sum += other;
    }
    if (THREAD == 0) *total = sum;
}
// expect: clean
CASE(value_from_an_absent_lane_is_not_used) {
    int *d_total = unwritten(1);
    guarded_reduction<<<1, 32>>>(d_total, 21);
    REQUIRE(fetch(d_total) == 21);
}

__global__ void reduce_eight(int *total) {
    int sum = 1;
    for (int step = 4; step > 0; step /= 2) sum += __shfl_down_sync(0xff, sum, step);
    if (THREAD == 0) *total = sum;
}
// The upper lanes add values from absent lanes, but none of those reaches lane 0.
// expect: clean
CASE(value_from_an_absent_lane_never_arrives) {
    int *d_total = unwritten(1);
    reduce_eight<<<1, 8>>>(d_total);
    REQUIRE(fetch(d_total) == 8);
}

__global__ void full_mask_in_short_warp(int *out) {
    __syncwarp();
    out[THREAD] = __popc(__ballot_sync(ALL_LANES, true)) + __shfl_sync(ALL_LANES, THREAD, 1);
}
// expect: clean
CASE(full_mask_in_a_short_warp) {
    int *d_out = unwritten(40);
    full_mask_in_short_warp<<<1, 40>>>(d_out);
    REQUIRE(fetch(d_out + 39) == 8 + 33);
}

__global__ void broadcast_from_leader(const int *in, int *out) {
    int value;
    if (THREAD == 0) value = *in + 5;
    out[THREAD] = __shfl_sync(ALL_LANES, value, 0);
}
// expect: clean
CASE(variable_set_only_in_the_lane_that_is_read) {
    int *d_out = unwritten(32);
    broadcast_from_leader<<<1, 32>>>(zeroed(1), d_out);
    REQUIRE(fetch(d_out + 31) == 5);
}

__global__ void set_and_use_under_one_guard(const int *in, int *out, int n) {
    int value, window[8];
    if (THREAD < n) value = in[THREAD];
    for (int i = 0; i < n % 8; i++) window[i] = i;
    __syncthreads();
    if (THREAD < n) out[THREAD] = value + window[THREAD % (n % 8)];
}
// expect: clean
CASE(variables_set_wherever_they_are_used) {
    int *d_out = unwritten(21);
    set_and_use_under_one_guard<<<1, 64>>>(zeroed(21), d_out, 21);
    REQUIRE(fetch(d_out + 19) == 4);
}

struct Bits {
    unsigned low : 3, high : 9;
};
__global__ void set_bit_fields(int *out) {
    Bits bits;
    bits.low = THREAD;
    bits.high = 300;
    out[THREAD] = bits.low + bits.high;
}
// expect: clean
CASE(bit_fields_of_a_local_struct) {
    int *d_out = unwritten(8);
    set_bit_fields<<<1, 8>>>(d_out);
    REQUIRE(fetch(d_out + 7) == 307);
}

__device__ int starts_as_zero[32];
__global__ void add_to_variable(int *out) {
    out[THREAD] = ++starts_as_zero[THREAD];
}
// expect: clean
CASE(device_variables_start_as_zero) {
    int *d_out = unwritten(32);
    add_to_variable<<<1, 32>>>(d_out);
    REQUIRE(fetch(d_out + 31) == 1);
}

__global__ void exchange_into(int *slots) {
    atomicExch(&slots[THREAD % 4], 7);
}
// expect: clean
CASE(exchange_as_the_first_write) {
    int *d_slots = unwritten(4);
    exchange_into<<<1, 32>>>(d_slots);
    REQUIRE(fetch(d_slots + 3) == 7);
}

__global__ void count_in_halves(half *counts) {
    atomicAdd(&counts[THREAD % 3], __float2half(1));
}
// expect: clean
CASE(half_atomics_at_the_end_of_an_array) {
    half *d_counts = zeroed<half>(3);
    count_in_halves<<<2, 30>>>(d_counts);
    REQUIRE(__half2float(fetch(d_counts + 2)) == 20);
}

__global__ void sum_backwards(const int *end, const int *from_one, int *out, int n) {
    __shared__ int padded[34];
    int *centre = padded + 1;
    centre[THREAD] = end[-1 - THREAD] + from_one[THREAD + 1] + 1;
    if (THREAD == 0) centre[-1] = centre[n] = 0;
    __syncthreads();
    out[THREAD] = centre[THREAD - 1] + centre[THREAD + 1];
}
// expect: clean
CASE(pointers_outside_but_accesses_inside) {
    int *d_in = zeroed(32), *d_out = unwritten(32);
    sum_backwards<<<1, 32>>>(d_in + 32, d_in - 1, d_out, 32);
    REQUIRE(fetch(d_out) == 1 && fetch(d_out + 1) == 2);
}

__global__ void swap_tiles(int *out, int rounds) {
    __shared__ int first[32], second[32];
    int *from = first, *to = second;
    from[THREAD] = THREAD;
    for (int round = 0; round < rounds; round++) {
        __syncthreads();
        to[THREAD] = from[(THREAD + 1) % 32];
        int *old = from;
        from = to;
        to = old;
    }
    out[THREAD] = from[THREAD] + (THREAD % 2 ? first : second)[THREAD] * (rounds < 0);
}
// expect: clean
CASE(one_pointer_to_either_shared_array) {
    int *d_out = unwritten(32);
    swap_tiles<<<1, 32>>>(d_out, 5);
    REQUIRE(fetch(d_out) == 5);
}

__global__ void carve(int *out) {
    extern __shared__ double doubles[];
    extern __shared__ char same_bytes[];
    int *ints = (int *)(same_bytes + 32 * sizeof(double));
    doubles[THREAD] = ints[THREAD] = THREAD;
    __syncthreads();
    out[THREAD] = (int)doubles[31 - THREAD] + ints[31 - THREAD];
}
// expect: clean
CASE(dynamic_shared_memory_in_parts) {
    int *d_out = unwritten(32);
    carve<<<1, 32, 32 * (sizeof(double) + sizeof(int))>>>(d_out);
    REQUIRE(fetch(d_out) == 62);
}

__global__ void allocate(int **lists) {
    lists[THREAD] = (int *)malloc(sizeof(int));
    *lists[THREAD] = THREAD;
}
__global__ void release(int **lists, int *total) {
    atomicAdd(total, *lists[31 - THREAD]);
    free(lists[31 - THREAD]);
}
// expect: clean
CASE(device_heap_outlives_its_kernel) {
    int **d_lists = unwritten<int *>(32), *d_total = zeroed(1);
    allocate<<<1, 32>>>(d_lists);
    release<<<1, 32>>>(d_lists, d_total);
    REQUIRE(fetch(d_total) == 31 * 16);
}

// expect: clean
CASE(unwritten_bytes_moved_but_never_read) {
    int *d_old = unwritten(64), *d_new = unwritten(64);
    CHECK(cudaMemset(d_old, 0, 16));
    CHECK(cudaMemcpy(d_new, d_old, 64 * sizeof(int), cudaMemcpyDeviceToDevice));
    REQUIRE(fetch(d_new + 3) == 0);
}

__global__ void short_blocks(int *out) {
    out[GLOBAL_THREAD] = 1;
}
// The budget is for a launch in which no block finishes.
// expect: clean
// budget: 2000
CASE(many_short_blocks_within_a_small_budget) {
    int *d_out = unwritten(2000 * 32);
    short_blocks<<<2000, 32>>>(d_out);
    REQUIRE(fetch(d_out + 63999) == 1);
}
