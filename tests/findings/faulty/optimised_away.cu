// Mistakes that the optimiser may delete, and that a debug build keeps.
#include "../cases.cuh"

#pragma nv_diag_suppress used_before_set
#pragma GCC diagnostic ignored "-Wuninitialized"

__global__ void broadcast(int *out) {
    __shared__ int value;
    if (THREAD == 0) value = 7; // <- here
    out[THREAD] = value;        // <- here
}
// expect: error shared-race
// build: debug
CASE(shared_scalar_without_a_barrier) {
    broadcast<<<1, 64>>>(zeroed(64));
}

__global__ void load_then_guard(const int *in, int *out, int n) {
    const int value = in[THREAD]; // <- here
    if (THREAD < n) out[THREAD] = value;
}
// expect: error out-of-bounds
// build: debug
CASE(load_before_its_guard) {
    load_then_guard<<<1, 64>>>(zeroed(50), zeroed(50), 50);
}

__global__ void overrun_by_one(int *out, int count) {
    int before[4] = {0}, window[4], after[4] = {0};
    for (int i = 0; i <= count; i++) window[i] = i; // <- here
    out[THREAD] = before[THREAD] + window[THREAD] + after[THREAD];
}
// expect: error out-of-bounds
// build: debug
CASE(local_array_into_its_neighbour) {
    overrun_by_one<<<1, 4>>>(zeroed(4), 4);
}

__device__ int sum_of(const int *values, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) sum += values[i]; // <- here
    return sum;
}
__global__ void overrun_in_callee(int *out, int count) {
    const int values[3] = {THREAD, 2, 3};
    *out = sum_of(values, count);
}
// expect: error out-of-bounds
// build: debug
CASE(local_array_through_a_pointer) {
    overrun_in_callee<<<1, 1>>>(zeroed(1), 4);
}

__global__ void far_outside_local(int *out, int index) {
    int values[8];
    for (int i = 0; i < 8; i++) values[i] = i * out[0];
    out[0] = values[index]; // <- here
}
// expect: error out-of-bounds
CASE(local_array_far_outside) {
    far_outside_local<<<1, 1>>>(zeroed(1), 100);
}

__global__ void dot(const float *in, float *out, int n) {
    float sum;
    for (int i = 0; i < n; i++) sum += in[i];
    out[THREAD] = sum; // <- here
}
// expect: error uninitialised-value
// build: debug
CASE(sum_without_a_start) {
    dot<<<1, 4>>>(zeroed<float>(8), zeroed<float>(4), 8);
}

__global__ void set_on_one_path(const int *in, int *out, int n) {
    int value;
    if (THREAD < n) value = in[THREAD];
    atomicAdd(out, value); // <- here
}
// expect: error uninitialised-value
// build: debug
CASE(variable_set_on_one_path) {
    set_on_one_path<<<1, 32>>>(zeroed(20), zeroed(1), 20);
}

__global__ void shuffle_unset(const int *in, int *out, int n) {
    int value;
    if (THREAD < n) value = in[THREAD];
    for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(ALL_LANES, value, step);
    if (THREAD == 0) *out = value; // <- here
}
// expect: error uninitialised-value
// build: debug
CASE(unset_variable_through_a_shuffle) {
    shuffle_unset<<<1, 32>>>(zeroed(20), zeroed(1), 20);
}

__global__ void largest(const int *in, int *out, int n) {
    int best;
    for (int i = 0; i < n; i++) {
        if (in[i] > best) best = in[i]; // <- here
    }
    *out = best; // <- here
}
// expect: error uninitialised-value
// marks: any
// build: debug
CASE(maximum_without_a_start) {
    largest<<<1, 1>>>(zeroed(8), zeroed(1), 8);
}

__global__ void local_counts(const int *in, int *out) {
    int counts[4];
    for (int i = 0; i < 8; i++) counts[in[i] % 4]++; // <- here
    *out = counts[0];                                // <- here
}
// expect: error uninitialised-value|uninitialised-read
// marks: any
// build: debug
CASE(local_array_not_cleared) {
    local_counts<<<1, 1>>>(zeroed(8), zeroed(1));
}

__global__ void spell(int *out, int last) {
    char letters[5];
    const double weights[2] = {1, 2};
    for (int i = 0; i <= last; i++) letters[i] = (char)i; // <- here
    out[THREAD] = letters[THREAD % 5] + (int)weights[THREAD % 2];
}
// The byte after the array is only padding.
// expect: error out-of-bounds
// build: debug
CASE(local_array_overrun_by_a_byte) {
    spell<<<1, 32>>>(zeroed(32), 5);
}
