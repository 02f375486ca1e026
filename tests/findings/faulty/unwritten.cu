// Reading, or copying back, memory that nothing wrote.
#include <cuda_pipeline.h>

#include "../cases.cuh"

__global__ void accumulate(int *sums) {
    sums[THREAD] += 1; // <- here
}
// expect: error uninitialised-read
// says: accumulate
CASE(sum_never_cleared) {
    int *d_sums;
    CHECK(cudaMalloc(&d_sums, 128)); // <- here
    accumulate<<<1, 32>>>(d_sums);
}

__global__ void copy(const int *in, int *out) {
    out[THREAD] = 2 * in[THREAD]; // <- here
}
// expect: error uninitialised-read
CASE(last_byte_not_cleared) {
    int *d_in = unwritten(32);
    CHECK(cudaMemset(d_in, 0, 32 * sizeof(int) - 1));
    copy<<<1, 32>>>(d_in, unwritten(32));
}

// expect: error uninitialised-read
CASE(unwritten_bytes_copied_on_the_device) {
    int *d_in = zeroed(32);
    CHECK(cudaMemcpy(d_in, unwritten(32), 32 * sizeof(int), cudaMemcpyDeviceToDevice));
    copy<<<1, 32>>>(d_in, unwritten(32));
}

// On a GPU the new allocation would often hold the old one's zeros.
// expect: error uninitialised-read
CASE(written_only_before_a_free) {
    int *d_old;
    CHECK(cudaMalloc(&d_old, 128));
    CHECK(cudaMemset(d_old, 0, 128));
    CHECK(cudaFree(d_old));
    copy<<<1, 32>>>(unwritten(32), unwritten(32));
}

// expect: error uninitialised-read
CASE(stream_ordered_allocation) {
    int *d_in;
    CHECK(cudaMallocAsync(&d_in, 128, 0));
    copy<<<1, 32>>>(d_in, unwritten(32));
    CHECK(cudaFreeAsync(d_in, 0));
}

__global__ void reduce_tail(const int *in, int *out, int n) {
    __shared__ int tile[64];
    if (THREAD < n) tile[THREAD] = in[THREAD];
    __syncthreads();
    if (THREAD < 32) out[THREAD] = tile[THREAD] + tile[THREAD + 32]; // <- here
}
// expect: error uninitialised-read
// says: tile
CASE(shared_tail_not_padded) {
    reduce_tail<<<1, 64>>>(zeroed(50), zeroed(32), 50);
}

__global__ void private_histogram(int *out) {
    __shared__ int bins[8];
    atomicAdd(&bins[THREAD % 8], 1); // <- here
    __syncthreads();
    if (THREAD < 8) out[THREAD] = bins[THREAD];
}
// expect: error uninitialised-read
CASE(shared_bins_not_cleared) {
    private_histogram<<<1, 64>>>(zeroed(8));
}

__global__ void cleared_by_first_block(int *out) {
    extern __shared__ int slots[];
    if (blockIdx.x == 0) slots[THREAD] = THREAD;
    __syncthreads();
    out[GLOBAL_THREAD] = slots[31 - THREAD]; // <- here
}
// expect: error uninitialised-read
CASE(shared_memory_of_an_earlier_block) {
    cleared_by_first_block<<<2, 32, 128>>>(zeroed(64));
}

__global__ void forget_to_wait(const int *in, int *out) {
    __shared__ int tile[32];
    __pipeline_memcpy_async(&tile[THREAD], &in[THREAD], sizeof(int));
    __pipeline_commit();
    __syncthreads();
    out[THREAD] = tile[THREAD]; // <- here
    __pipeline_wait_prior(0);
}
// expect: error uninitialised-read|shared-race
CASE(asynchronous_copy_not_awaited) {
    forget_to_wait<<<1, 32>>>(zeroed(32), zeroed(32));
}

__global__ void fill_all_but_last(int *out, int n) {
    if (THREAD < n - 1) out[THREAD] = 1;
}
// expect: error uninitialised-copy
// says: fill_all_but_last
CASE(last_element_missed) {
    int values[32], *d_values = unwritten(32);
    fill_all_but_last<<<1, 32>>>(d_values, 32);                          // <- here
    cudaMemcpy(values, d_values, sizeof values, cudaMemcpyDeviceToHost); // <- here
}

__global__ void fill_even(int *out) {
    out[2 * THREAD] = 1;
}
// expect: error uninitialised-copy
CASE(gaps_copied_asynchronously) {
    int *pinned, *d_values = unwritten(64);
    CHECK(cudaMallocHost(&pinned, 256));
    fill_even<<<1, 32>>>(d_values);                                 // <- here
    cudaMemcpyAsync(pinned, d_values, 256, cudaMemcpyDeviceToHost); // <- here
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFreeHost(pinned));
}

// expect: error uninitialised-copy
CASE(wrong_buffer_copied_back) {
    int values[32], *d_other = unwritten(32);
    fill_even<<<1, 16>>>(zeroed(32));
    cudaMemcpy(values, d_other, sizeof values, cudaMemcpyDeviceToHost); // <- here
}

// expect: error uninitialised-copy
CASE(pitched_rows_written_without_the_pitch) {
    int values[2][8], *d_rows;
    size_t pitch;
    CHECK(cudaMallocPitch(&d_rows, &pitch, 32, 2));
    CHECK(cudaMemset(d_rows, 0, sizeof values));
    cudaMemcpy2D(values, 32, d_rows, pitch, 32, 2, cudaMemcpyDeviceToHost); // <- here
    CHECK(cudaFree(d_rows));
}
