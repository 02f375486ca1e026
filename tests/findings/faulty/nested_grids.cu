// Mistakes with kernels that launch kernels, and the correct programs that are most like them.
#include "../cases.cuh"

__global__ void add_one(int *values) {
    values[THREAD]++;
}

__global__ void fill_then_launch(int *values, bool has_barrier) {
    values[THREAD] = THREAD; // <- here
    if (has_barrier) __syncthreads();
    if (THREAD == 0) add_one<<<1, 64>>>(values); // <- here
}
// expect: error stream-race
// says: race between a grid and its child
// says: thread 0 of block 0 of fill_then_launch.. launches add_one.. with 1 block of 64 threads
CASE(launch_without_a_barrier) {
    fill_then_launch<<<1, 64>>>(unwritten(64), false);
}

// expect: clean
CASE(launch_after_a_barrier) {
    int *d_values = unwritten(64);
    fill_then_launch<<<1, 64>>>(d_values, true);
    REQUIRE(fetch(d_values + 63) == 64);
}

__global__ void use_result_at_once(int *values) {
    add_one<<<1, 1>>>(values);
    values[1] = values[0]; // <- here
}
// expect: error stream-race
// says: cudaStreamTailLaunch
// findings: 1
CASE(parent_reads_the_result) {
    use_result_at_once<<<1, 1>>>(zeroed(2));
}

__global__ void each_block_launches(int *values) {
    add_one<<<1, 1>>>(values); // <- here
}
// expect: error stream-race
// says: race between child grids
CASE(default_streams_of_two_blocks) {
    each_block_launches<<<2, 1>>>(zeroed(1));
}

// expect: clean
CASE(default_stream_of_one_block) {
    each_block_launches<<<1, 2>>>(zeroed(1));
}

// expect: error stream-race
// says: race between stream 1 and stream 2|race between stream 2 and stream 1
CASE(children_of_two_host_streams) {
    int *d_values = zeroed(1);
    each_block_launches<<<1, 1, 0, new_stream()>>>(d_values);
    each_block_launches<<<1, 1, 0, new_stream()>>>(d_values);
}

__global__ void record_too_soon(int *values) {
    cudaStream_t stream;
    cudaEvent_t event;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    add_one<<<1, 1, 0, stream>>>(values + 1);
    cudaEventRecord(event, stream);
    add_one<<<1, 1, 0, stream>>>(values); // <- here
    cudaStreamWaitEvent(0, event, 0);
    add_one<<<1, 2>>>(values); // <- here
}
// expect: error stream-race
// findings: 1
CASE(event_covers_only_earlier_work) {
    record_too_soon<<<1, 1>>>(zeroed(2));
}

__global__ void last_block_launches(int *values, unsigned *tickets) {
    values[blockIdx.x] = 1;
    __threadfence();
    if (atomicInc(tickets, gridDim.x) == gridDim.x - 1) add_one<<<1, gridDim.x>>>(values);
}
// expect: clean
CASE(launch_after_fences_and_a_ticket) {
    last_block_launches<<<8, 1>>>(unwritten(8), zeroed<unsigned>(1));
}

__device__ int *volatile hidden;

__global__ void pass_local_array() {
    int values[4] = {1, 2, 3, 4};
    hidden = values;
    add_one<<<1, 4>>>(hidden); // <- here
}
// expect: error invalid-pointer
// says: gives its child add_one.. a pointer to local memory
CASE(local_pointer_for_a_child) {
    pass_local_array<<<1, 1>>>();
}

__global__ void launch_wide(int *values, int threads) {
    add_one<<<1, threads>>>(values); // <- here
}
// expect: error out-of-bounds
// says: of launch_wide.. launches add_one
CASE(child_out_of_bounds) {
    launch_wide<<<1, 1>>>(zeroed(8), 9);
}

// expect: warning launch-error
// says: the launch of add_one.. in launch_wide.. fails with cudaErrorInvalidConfiguration
CASE(child_beyond_a_limit) {
    launch_wide<<<1, 1>>>(zeroed(8), 2000);
}

__global__ void launch_into(int *values, cudaStream_t stream) {
    add_one<<<1, 1, 0, stream>>>(values); // <- here
}
// expect: warning api-error
// says: not this grid's
CASE(host_stream_in_a_kernel) {
    launch_into<<<1, 1>>>(zeroed(1), new_stream());
}

__global__ void copy_too_much(int *to, const int *from) {
    cudaMemcpyAsync(to, from, 64, cudaMemcpyDeviceToDevice, 0); // <- here
}
// expect: error out-of-bounds
CASE(copy_in_a_kernel_out_of_bounds) {
    copy_too_much<<<1, 1>>>(zeroed(8), zeroed(16));
}

__global__ void fill_with_ones(int *values) {
    cudaMemsetAsync(values, 1, sizeof *values, 0); // <- here
}
// expect: warning api-error
// says: fills with zeros
CASE(fill_in_a_kernel_ignores_its_value) {
    fill_with_ones<<<1, 1>>>(zeroed(1));
}

__global__ void branch_out(int depth) {
    for (int i = 0; i < 2 && depth; i++)
        branch_out<<<1, 1, 0, cudaStreamFireAndForget>>>(depth - 1); // <- here
}
// expect: warning launch-error
// says: may fail with cudaErrorLaunchPendingCountExceeded
CASE(tree_may_outgrow_the_limit) {
    branch_out<<<1, 1>>>(11);
}
