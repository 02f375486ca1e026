// Failed API calls and launches whose status the program ignores, and what the simulator lacks.
#include <signal.h>

#include "../cases.cuh"

__global__ void nothing(void) {}
__constant__ int table[4];

// expect: warning api-error
// says: cudaMemcpy
// says: cudaErrorInvalidValue
// findings: 1
CASE(copy_larger_than_its_destination) {
    int values[64] = {0}, *d_values = zeroed(16);
    for (int i = 0; i < 9; i++) {
        cudaMemcpy(d_values, values, sizeof values, cudaMemcpyHostToDevice); // <- here
    }
}

// expect: warning api-error
// says: cudaErrorMemoryAllocation
// says: 4(.0+)? GiB
CASE(more_than_the_device_has) {
    int *d_values;
    cudaMalloc(&d_values, (size_t)5 << 30); // <- here
}

// expect: warning api-error
CASE(negative_size) {
    int *values;
    cudaMalloc(&values, opaque(-4));        // <- here
    cudaMallocManaged(&values, opaque(-4)); // <- here
    cudaMallocHost(&values, opaque(-4));    // <- here
}

// expect: warning api-error
CASE(freed_twice) {
    int *d_values;
    CHECK(cudaMalloc(&d_values, 16));
    CHECK(cudaFree(d_values));
    cudaFree(d_values); // <- here
}

// expect: warning api-error
CASE(wrong_way_to_free) {
    int on_stack = 0, *d_values = zeroed(4);
    cudaFree(&on_stack);    // <- here
    cudaFree(d_values + 1); // <- here
    cudaFreeHost(d_values); // <- here
}

// expect: warning api-error
// says: cudaErrorInvalidSymbol
CASE(symbol_given_by_address) {
    const int values[4] = {0};
    cudaMemcpyToSymbol(&table, values, sizeof values); // <- here
}

// expect: warning api-error
CASE(destroyed_handles) {
    cudaStream_t stream = new_stream();
    cudaEvent_t event = new_event();
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaEventDestroy(event));
    cudaStreamSynchronize(stream); // <- here
    cudaEventRecord(event);        // <- here
}

// expect: warning api-error
// says: cudaErrorStreamCaptureUnsupported
CASE(synchronise_during_capture) {
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    cudaStreamSynchronize(stream);        // <- here
    cudaStreamEndCapture(stream, &graph); // <- here
}

// expect: warning launch-error
// says: nothing
// says: 1,?024
CASE(grid_and_block_swapped) {
    nothing<<<256, 4096>>>(); // <- here
}

// expect: warning launch-error
CASE(grid_rounded_down_to_zero) {
    nothing<<<opaque(100) / 256, 256>>>(); // <- here
}

// expect: warning launch-error
// says: 65,?535
CASE(grid_too_tall) {
    nothing<<<dim3(1, 70000), 1>>>(); // <- here
}

// expect: warning launch-error
// says: shared
CASE(too_much_shared_memory) {
    nothing<<<1, 32, 64 << 10>>>(); // <- here
}

// expect: warning launch-error
// status: failure
CASE(report_survives_abort) {
    nothing<<<1, 2000>>>(); // <- here
    abort();
}

// expect: error host-crash
// status: failure
// findings: 2
CASE(report_survives_a_host_fault) {
    nothing<<<1, 2000>>>();
    *opaque<volatile int *>(NULL) = 1; // <- here
}

// expect: warning launch-error
// status: failure
CASE(report_survives_division_by_zero) {
    nothing<<<1, 2000>>>(); // <- here
    raise(SIGFPE);
}

// expect: warning launch-error
// status: 42
CASE(own_exit_status_is_kept) {
    nothing<<<1, 2000>>>(); // <- here
    exit(42);
}

__global__ void sample_texture(cudaTextureObject_t texture, float *out, bool wanted) {
    if (wanted) *out = tex1DGrad<float>(texture, 0, 1, 1); // <- here
}
// expect: error unsupported
// status: 77
// says: tex.grad.1d
CASE(unknown_instruction) {
    sample_texture<<<1, 1>>>(0, zeroed<float>(1), true);
}

// expect: error unsupported
// status: 77
// says: cudaDestroyExternalMemory
CASE(unknown_call) {
    cudaDestroyExternalMemory(NULL); // <- here
}

// What the simulator lacks matters only when the program uses it.
// expect: clean
CASE(unknown_instruction_in_another_kernel) {
    nothing<<<1, 1>>>();
}
