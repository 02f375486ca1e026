// Mistakes that resemble an idiom which the checks must excuse.
#include <cuda_pipeline.h>

#include "../cases.cuh"

__global__ void count_into(int *count) {
    atomicAdd(count, 1); // <- here
}
// expect: error uninitialised-read
CASE(managed_counter_never_cleared) {
    int *count;
    CHECK(cudaMallocManaged(&count, sizeof *count));
    count_into<<<1, 32>>>(count);
    CHECK(cudaFree(count));
}

__global__ void fill_all_but_last_column(float *out, int columns) {
    if (THREAD < columns - 1) out[blockIdx.x * columns + THREAD] = 1;
}
// The gaps are regular, like padding, but one store wrote all that lies between them.
// expect: error uninitialised-copy
CASE(last_column_missed) {
    float values[8][16], *d_values = unwritten<float>(8 * 16);
    fill_all_but_last_column<<<8, 16>>>(d_values, 16); // <- here
    cudaMemcpy(values, d_values, sizeof values, cudaMemcpyDeviceToHost);
}

__global__ void fill_doubles(double *out) {
    out[THREAD] = 1; // <- here
}
// expect: error out-of-bounds
CASE(size_of_the_wrong_type) {
    fill_doubles<<<1, 32>>>((double *)zeroed<float>(32));
}

__global__ void copy_bytes(const unsigned char *in, unsigned char *out) {
    out[THREAD] = in[THREAD]; // <- here
}
// expect: error uninitialised-read|uninitialised-copy
// marks: any
CASE(last_bytes_of_an_image_unwritten) {
    unsigned char pixels[32], *d_in = unwritten<unsigned char>(32),
                              *d_out = unwritten<unsigned char>(32);
    CHECK(cudaMemset(d_in, 0, 30));
    copy_bytes<<<1, 32>>>(d_in, d_out);
    cudaMemcpy(pixels, d_out, sizeof pixels, cudaMemcpyDeviceToHost); // <- here
}

__global__ void halo_left_out(const float *in, float *out) {
    __shared__ float tile[34];
    tile[THREAD + 1] = in[THREAD];
    __syncthreads();
    out[THREAD] = tile[THREAD]; // <- here
}
// expect: error uninitialised-read
CASE(unwritten_halo_only_copied) {
    float *d_out = zeroed<float>(32);
    halo_left_out<<<1, 32>>>(zeroed<float>(32), d_out);
    fetch(d_out);
}

__global__ void barrier_under_guard(int *out, int n) {
    __shared__ int slots[64];
    slots[THREAD] = 0;
    if (THREAD < n) {
        slots[THREAD] = THREAD;
        __syncthreads(); // <- here
    }
    out[THREAD] = slots[THREAD];
}
// These threads do not return before the barrier: they go round it.
// expect: error divergent-barrier
CASE(barrier_that_some_threads_skip) {
    barrier_under_guard<<<1, 64>>>(zeroed(64), 40);
}

__global__ void barrier_in_stride_loop(int *out, int n) {
    int sum = 0;
    for (int i = THREAD; i < n; i += 64) {
        sum += i;
        __syncthreads(); // <- here
    }
    out[THREAD] = sum;
}
// expect: error divergent-barrier
CASE(barrier_in_a_grid_stride_loop) {
    barrier_in_stride_loop<<<1, 64>>>(zeroed(64), 100);
}

__global__ void full_mask_under_guard(int *out) {
    int votes = 0;
    if (THREAD < 20) votes = __ballot_sync(ALL_LANES, THREAD % 2); // <- here
    out[THREAD] = votes;
}
// expect: error bad-warp-mask
CASE(full_mask_that_some_lanes_skip) {
    full_mask_under_guard<<<1, 32>>>(zeroed(32));
}

__global__ void peek_then_add(int *count, int *out) {
    out[GLOBAL_THREAD] = *count; // <- here
    atomicAdd(count, 1);         // <- here
}
// expect: error global-race
CASE(index_read_before_the_atomic) {
    peek_then_add<<<4, 1>>>(zeroed(1), zeroed(4));
}

__global__ void unlock_without_fence(int *mutex, int *count) {
    while (atomicCAS(mutex, 0, 1) != 0) continue;
    *count += 1; // <- here
    atomicExch(mutex, 0);
}
// expect: error global-race
CASE(lock_without_fences) {
    unlock_without_fence<<<4, 1>>>(zeroed(1), zeroed(1));
}

__global__ void publish_without_barrier(int *values, unsigned *done, int *out) {
    values[GLOBAL_THREAD] = 1; // <- here
    __threadfence();
    if (THREAD != 0 || atomicAdd(done, 1) != gridDim.x - 1) return;
    *out = values[63]; // <- here
}
// Thread 0 raises the flag without waiting for the rest of its block.
// expect: error global-race
CASE(flag_raised_for_other_warps) {
    publish_without_barrier<<<4, 64>>>(zeroed(256), zeroed<unsigned>(1), zeroed(1));
}

__global__ void read_after_own_ticket(int *partial, unsigned *done, int *out) {
    partial[blockIdx.x] = 1; // <- here
    __threadfence();
    atomicAdd(done, 1);
    if (blockIdx.x == gridDim.x - 1) *out = partial[0]; // <- here
}
// The block with the highest index need not be the last to finish.
// expect: error global-race
CASE(highest_block_taken_for_the_last) {
    read_after_own_ticket<<<4, 1>>>(zeroed(4), zeroed<unsigned>(1), zeroed(1));
}

__global__ void add_in_block_scope(int *count) {
    atomicAdd_block(count, 1); // <- here
}
// expect: error global-race
CASE(block_atomic_between_blocks) {
    add_in_block_scope<<<2, 32>>>(zeroed(1));
}

__global__ void add_zero(int *values) {
    values[0] += values[1]; // <- here
}
// The values are equal, but the read races with the write.
// expect: error global-race
CASE(update_that_changes_nothing) {
    add_zero<<<2, 1>>>(zeroed(2));
}

__global__ void volatile_against_plain(int *out) {
    __shared__ int slots[64];
    ((volatile int *)slots)[THREAD] = THREAD; // <- here
    out[THREAD] = slots[63 - THREAD];         // <- here
}
// expect: error shared-race
CASE(only_one_side_is_volatile) {
    volatile_against_plain<<<1, 64>>>(zeroed(64));
}

__global__ void same_then_different(int *out) {
    *out = blockIdx.x == gridDim.x - 1 ? 2 : 1; // <- here
}
// A warning for this line must not hide its error.
// expect: error global-race
CASE(same_value_until_the_last_block) {
    same_then_different<<<8, 1>>>(zeroed(1));
}

__global__ void wait_without_barrier(const int *in, int *out) {
    __shared__ int tile[64];
    __pipeline_memcpy_async(&tile[THREAD], &in[THREAD], sizeof(int));
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    out[THREAD] = tile[63 - THREAD] + 1; // <- here
}
// expect: error shared-race|uninitialised-read
CASE(barrier_before_the_wait) {
    wait_without_barrier<<<1, 64>>>(zeroed(64), zeroed(64));
}

__global__ void column_past_its_row(int *out) {
    __shared__ int tile[4][8];
    tile[threadIdx.x][threadIdx.y] = 1; // <- here
    __syncthreads();
    if (THREAD + threadIdx.y == 0) *out = tile[0][0];
}
// expect: error out-of-bounds
CASE(shared_indices_swapped) {
    column_past_its_row<<<1, dim3(8, 4)>>>(zeroed(1));
}

__device__ __noinline__ int element(const int *values, int index) {
    return values[index]; // <- here
}
__global__ void overrun_shared_in_callee(int *out) {
    __shared__ int left[32], right[32];
    left[THREAD] = right[THREAD] = THREAD;
    __syncthreads();
    out[THREAD] = element(left, THREAD + 1) + element(right, THREAD);
}
// expect: error out-of-bounds
CASE(shared_overrun_through_a_pointer) {
    overrun_shared_in_callee<<<1, 32>>>(zeroed(32));
}

__global__ void use_freed_heap(int *out) {
    volatile int *value = (int *)malloc(sizeof(int));
    *value = 1;
    free((void *)value);
    *out = *value; // <- here
}
// expect: error use-after-free
CASE(device_heap_after_free) {
    use_freed_heap<<<1, 1>>>(zeroed(1));
}

// expect: error use-after-free
// status: failure
CASE(host_reads_freed_managed_memory) {
    int *values;
    CHECK(cudaMallocManaged(&values, 64));
    values[0] = 1;
    CHECK(cudaFree(values));
    printf("%d\n", values[0]); // <- here
}

__global__ void set_one(int *value) {
    *value = 1;
}
// One query is no wait, whatever it answers.
// expect: error host-race
CASE(query_whose_answer_is_ignored) {
    int *pinned;
    CHECK(cudaMallocHost(&pinned, sizeof *pinned));
    *pinned = 0;
    set_one<<<1, 1>>>(pinned);
    cudaStreamQuery(0);
    printf("%d\n", *pinned); // <- here
}

// expect: error host-race
CASE(copy_to_the_device_taken_for_a_wait_on_all) {
    int value = 0, *pinned, *d_value = zeroed(1);
    CHECK(cudaMallocHost(&pinned, sizeof *pinned));
    set_one<<<1, 1, 0, new_stream(cudaStreamNonBlocking)>>>(pinned);
    CHECK(cudaMemcpy(d_value, &value, sizeof value, cudaMemcpyHostToDevice));
    printf("%d\n", *pinned); // <- here
}

static void do_nothing(void *) {}
// expect: error host-race
CASE(host_function_in_another_stream) {
    int *pinned;
    CHECK(cudaMallocHost(&pinned, sizeof *pinned));
    cudaStream_t working = new_stream(), other = new_stream();
    set_one<<<1, 1, 0, working>>>(pinned);
    CHECK(cudaLaunchHostFunc(other, do_nothing, NULL));
    CHECK(cudaStreamSynchronize(other));
    printf("%d\n", *pinned); // <- here
}

// expect: error host-race
CASE(allocation_taken_for_a_wait) {
    int *managed;
    CHECK(cudaMallocManaged(&managed, sizeof *managed));
    set_one<<<1, 1>>>(managed);
    unwritten(1);
    printf("%d\n", *managed); // <- here
}

// expect: error host-race
CASE(text_printed_while_in_flight) {
    char *pinned, *d_text = zeroed<char>(8);
    CHECK(cudaMallocHost(&pinned, 8));
    memset(pinned, 0, 8);
    cudaMemcpyAsync(pinned, d_text, 8, cudaMemcpyDeviceToHost);
    printf("[%s]\n", pinned); // <- here
    CHECK(cudaFreeHost(pinned));
}
