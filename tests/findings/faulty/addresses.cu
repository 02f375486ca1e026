// Accesses outside an allocation, misaligned, after a free, or through the wrong sort of pointer.
#include <cuda_pipeline.h>

#include "../cases.cuh"

__global__ void write_byte(char *bytes, int index) {
    if (blockIdx.x == 2 && THREAD == 37) bytes[index] = 1; // <- here
}
// expect: error out-of-bounds
// says: write_byte
// says: block .?2
// says: thread .?37
// says: 1,?001
CASE(one_byte_past_the_end) {
    char *d_bytes;
    CHECK(cudaMalloc(&d_bytes, 1001)); // <- here
    write_byte<<<3, 64>>>(d_bytes, 1001);
}

__global__ void difference(const int *in, int *out) {
    out[THREAD] = in[THREAD] - in[THREAD - 1]; // <- here
}
// expect: error out-of-bounds
CASE(before_the_start) {
    difference<<<1, 64>>>(zeroed(64), zeroed(64));
}

__global__ void read_vectors(const int4 *in, int *out) {
    const int4 four = in[THREAD]; // <- here
    out[THREAD] = four.x + four.y + four.z + four.w;
}
// expect: error out-of-bounds
CASE(vector_across_the_end) {
    read_vectors<<<1, 8>>>((int4 *)zeroed(30), zeroed(8));
}

__global__ void write_at(int *values, int index) {
    values[index] = 1; // <- here
}
// On a GPU this would land in a neighbouring allocation.
// expect: error out-of-bounds
CASE(far_past_the_end) {
    int *d_first = zeroed(128);
    zeroed(1 << 16);
    write_at<<<1, 1>>>(d_first, 4096);
}

__global__ void count_in_bins(int *bins) {
    atomicAdd(&bins[THREAD], 1); // <- here
}
// The atomic is in a toolkit header, and 100 blocks repeat the mistake.
// expect: error out-of-bounds
// findings: 1
CASE(repeated_atomic) {
    int *d_bins = zeroed(16);
    for (int i = 0; i < 3; i++) count_in_bins<<<100, 64>>>(d_bins);
}

__device__ int first_table[8], second_table[8];
__global__ void write_table(int index) {
    second_table[0] = 0;
    first_table[index] = 1; // <- here
}
// expect: error out-of-bounds
// says: first_table
CASE(past_a_device_variable) {
    write_table<<<1, 1>>>(8);
}

__constant__ int weights[5], other_weights[5];
__global__ void read_weights(int *out) {
    out[THREAD] = other_weights[0] + weights[THREAD]; // <- here
}
// expect: error out-of-bounds
// says: weights
CASE(past_a_constant) {
    read_weights<<<1, 6>>>(zeroed(6));
}

__global__ void fill_rows(char *rows, size_t pitch) {
    ((int *)(rows + blockIdx.x * pitch))[THREAD] = 1; // <- here
}
// expect: error out-of-bounds
CASE(past_the_last_pitched_row) {
    char *d_rows;
    size_t pitch;
    CHECK(cudaMallocPitch(&d_rows, &pitch, 40, 3));
    fill_rows<<<4, 10>>>(d_rows, pitch);
}

__global__ void fill_managed(int *values) {
    values[THREAD] = 1; // <- here
}
// expect: error out-of-bounds
CASE(past_managed_memory) {
    int *values;
    CHECK(cudaMallocManaged(&values, 31 * sizeof(int)));
    fill_managed<<<1, 32>>>(values);
}

__global__ void fill_pinned(int *values) {
    values[THREAD] = 1; // <- here
}
// expect: error out-of-bounds
CASE(past_pinned_memory) {
    int *values;
    CHECK(cudaMallocHost(&values, 31 * sizeof(int)));
    fill_pinned<<<1, 32>>>(values);
}

__global__ void two_tiles(int *out) {
    __shared__ int left[32], right[32];
    left[THREAD] = right[THREAD] = THREAD;
    __syncthreads();
    out[THREAD] = right[31 - THREAD] + left[THREAD + 1]; // <- here
}
// expect: error out-of-bounds
// says: left
CASE(from_one_shared_array_into_the_next) {
    two_tiles<<<1, 32>>>(zeroed(32));
}

__global__ void dynamic_tile(int *out) {
    extern __shared__ int tile[];
    tile[THREAD] = THREAD; // <- here
    __syncthreads();
    out[THREAD] = tile[0];
}
// expect: error out-of-bounds
CASE(dynamic_shared_size_in_elements) {
    dynamic_tile<<<1, 64, 64>>>(zeroed(64));
}

// expect: error out-of-bounds
CASE(dynamic_shared_size_left_out) {
    dynamic_tile<<<1, 64>>>(zeroed(64));
}

__global__ void stage(const int *in, int *out) {
    __shared__ int tile[32];
    __pipeline_memcpy_async(&tile[THREAD], &in[THREAD], sizeof(int)); // <- here
    __pipeline_commit();
    __pipeline_wait_prior(0);
    out[THREAD] = tile[THREAD];
}
// expect: error out-of-bounds
CASE(asynchronous_copy_past_the_end) {
    stage<<<1, 32>>>(zeroed(31), zeroed(32));
}

__global__ void overrun_heap(int *out, int count) {
    volatile int *values = (int *)malloc(count * sizeof(int));
    values[count] = 1; // <- here
    *out = 1;
    free((void *)values);
}
// expect: error out-of-bounds
CASE(past_device_malloc) {
    overrun_heap<<<1, 1>>>(zeroed(1), 3);
}

__global__ void store_word(char *bytes, int offset) {
    *(int *)(bytes + offset) = 1; // <- here
}
// expect: error misaligned-access
CASE(misaligned_word) {
    store_word<<<1, 1>>>(zeroed<char>(16), 2);
}

__global__ void carve_shared(double *out, int floats) {
    extern __shared__ float pool[];
    double *doubles = (double *)&pool[floats];
    doubles[THREAD] = THREAD; // <- here
    __syncthreads();
    out[THREAD] = doubles[31 - THREAD];
}
// expect: error misaligned-access
CASE(misaligned_in_shared_memory) {
    carve_shared<<<1, 32, 1024>>>(zeroed<double>(32), 3);
}

__global__ void add_wide(int *words) {
    atomicAdd((unsigned long long *)(words + 1), 1); // <- here
}
// expect: error misaligned-access
CASE(misaligned_atomic) {
    add_wide<<<1, 1>>>(zeroed(4));
}

__global__ void write_stale(int *values) {
    values[THREAD] = 1; // <- here
}
// A GPU would hand the same address out again.
// expect: error use-after-free
CASE(freed_and_allocated_again) {
    int *d_old;
    CHECK(cudaMalloc(&d_old, 256));
    CHECK(cudaFree(d_old)); // <- here
    zeroed(64);
    write_stale<<<1, 32>>>(d_old);
}

// expect: error use-after-free
CASE(freed_in_stream_order) {
    int *d_values;
    cudaStream_t stream = new_stream();
    CHECK(cudaMallocAsync(&d_values, 256, stream));
    CHECK(cudaFreeAsync(d_values, stream)); // <- here
    write_stale<<<1, 32, 0, stream>>>(d_values);
}

// expect: error use-after-free
CASE(freed_pinned_memory) {
    int *values;
    CHECK(cudaMallocHost(&values, 256));
    CHECK(cudaFreeHost(values)); // <- here
    write_stale<<<1, 32>>>(values);
}

// expect: error use-after-free
CASE(freed_before_its_graph_runs) {
    int *d_values;
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaMalloc(&d_values, 256));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    write_stale<<<1, 32, 0, stream>>>(d_values);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CHECK(cudaFree(d_values)); // <- here
    CHECK(cudaGraphLaunch(executable, stream));
}

__global__ void write_through(int *pointer) {
    pointer[THREAD + 5] = 1; // <- here
}
// expect: error invalid-pointer
CASE(null_pointer) {
    write_through<<<1, 1>>>(NULL);
}

// expect: error invalid-pointer
CASE(wild_pointer) {
    write_through<<<1, 1>>>((int *)0xdeadbeefdeadbee0);
}

// expect: error host-pointer-in-kernel
CASE(stack_array) {
    int values[8] = {0};
    write_through<<<1, 1>>>(values); // <- here
    CHECK(cudaDeviceSynchronize());
}

// The host's name for a __device__ variable is not its address on the device.
// expect: error host-pointer-in-kernel
CASE(symbol_passed_as_a_pointer) {
    write_through<<<1, 1>>>(first_table); // <- here
}

struct Vector {
    int *values;
};
__global__ void follow(const Vector *vector) {
    vector->values[THREAD] = 1; // <- here
}
// expect: error host-pointer-in-kernel
CASE(shallow_copy_of_a_struct) {
    static int values[32];
    const Vector vector = {values};
    Vector *d_vector = unwritten<Vector>(1);
    CHECK(cudaMemcpy(d_vector, &vector, sizeof vector, cudaMemcpyHostToDevice));
    follow<<<1, 32>>>(d_vector);
}

// The report is written although the program crashes.
// expect: error device-pointer-on-host
// status: failure
CASE(host_writes_device_memory) {
    volatile int *d_values = zeroed(8);
    d_values[3] = 1; // <- here
}

// expect: error device-pointer-on-host
// status: failure
CASE(c_library_reads_device_memory) {
    char copy[4096];
    memcpy(copy, zeroed(1024), opaque(sizeof copy)); // <- here
    REQUIRE(copy[opaque(0)] == 0);
}

// expect: warning leak
// findings: 1
CASE(leak_in_a_loop) {
    int *d_values;
    for (int i = 0; i < 5; i++) CHECK(cudaMalloc(&d_values, 400)); // <- here
}

// expect: warning leak
CASE(pinned_and_managed_leaks) {
    int *pinned, *managed;
    CHECK(cudaMallocHost(&pinned, 400));     // <- here
    CHECK(cudaMallocManaged(&managed, 400)); // <- here
}
