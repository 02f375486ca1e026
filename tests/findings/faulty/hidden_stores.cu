// Reads of an array that a launch cannot write are left out of the race check. In each of these,
// the first block reads what the last then writes, by a way that does not plainly name the array.
#include "../cases.cuh"

__global__ void through_a_table(const int *in, int *out, int *const *table) {
    if (blockIdx.x == 0) out[THREAD] = in[THREAD];
    if (blockIdx.x == 1) table[0][THREAD] = 1; // <- here
}

// expect: error global-race
CASE(pointer_from_memory) {
    int *in = zeroed(32), **table = unwritten<int *>(1);
    CHECK(cudaMemcpy(table, &in, sizeof in, cudaMemcpyHostToDevice));
    through_a_table<<<2, 32>>>(in, zeroed(32), table);
}

__global__ void swapping(int *from, int *to, int turns) {
    for (int turn = 0; turn < turns; turn++) {
        if (blockIdx.x == turn) to[THREAD] = turn ? 1 : from[THREAD]; // <- here
        int *spare = from;
        from = to;
        to = spare;
    }
}

// expect: error global-race
CASE(pointers_swapped_in_a_loop) {
    swapping<<<2, 32>>>(zeroed(32), zeroed(32), 2);
}

__device__ __noinline__ void set(int *place) {
    *place = 1; // <- here
}

__global__ void calling(int *in, int *out) {
    if (blockIdx.x == 0) out[THREAD] = in[THREAD];
    if (blockIdx.x == 1) set(in + THREAD);
}

// expect: error global-race
CASE(store_in_a_function) {
    calling<<<2, 32>>>(zeroed(32), zeroed(32));
}

__device__ int variable[32];

__global__ void choosing(int *out) {
    const int value = blockIdx.x ? 1 : variable[THREAD];
    (blockIdx.x ? variable : out)[THREAD] = value; // <- here
}

// expect: error global-race
CASE(variable_or_argument) {
    choosing<<<2, 32>>>(zeroed(32));
}
