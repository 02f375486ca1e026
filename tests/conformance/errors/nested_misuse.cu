// The errors that a kernel gets from the runtime, and those that its children leave behind.
#include "../support/check.h"

#define ON_DEVICE(call) (printf("%s -> %s\n", #call, cudaGetErrorName(call)), cudaGetLastError())
#define LAUNCH(...) (__VA_ARGS__, show_last_error(#__VA_ARGS__))

static __device__ void show_last_error(const char *launch) {
    const cudaError_t peeked = cudaPeekAtLastError(), taken = cudaGetLastError();
    printf("%s -> %d, %s, then %d\n", launch, peeked, cudaGetErrorName(taken), cudaGetLastError());
}

__device__ int refused;
__device__ int *volatile hidden;

__global__ void __launch_bounds__(64) nothing() {}

__global__ void bad_launches() {
    LAUNCH(nothing<<<0, 1>>>());
    LAUNCH(nothing<<<1, 0>>>());
    LAUNCH(nothing<<<1, 2048>>>());
    LAUNCH(nothing<<<1, 128>>>());
    LAUNCH(nothing<<<dim3(1, 70000), 1>>>());
    LAUNCH(nothing<<<1, 1, 60000>>>());
    LAUNCH(nothing<<<1, 1, 0, cudaStreamPerThread>>>());
}

__global__ void bad_calls(int *values) {
    cudaStream_t stream;
    cudaEvent_t event;
    void *pointer;
    int number;
    ON_DEVICE(cudaStreamCreateWithFlags(&stream, 7));
    ON_DEVICE(cudaStreamCreateWithFlags(&stream, cudaStreamDefault));
    ON_DEVICE(cudaStreamDestroy(0));
    ON_DEVICE(cudaEventCreateWithFlags(&event, cudaEventDefault));
    ON_DEVICE(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    ON_DEVICE(cudaEventRecord(event, cudaStreamTailLaunch));
    ON_DEVICE(cudaStreamWaitEvent(cudaStreamFireAndForget, event, 0));
    ON_DEVICE(cudaMalloc(&pointer, 1 << 30));
    ON_DEVICE(cudaMalloc(&pointer, 0));
    ON_DEVICE(cudaFree(NULL));
    ON_DEVICE(cudaMemcpyAsync(values, values + 1, 4, cudaMemcpyHostToDevice, 0));
    ON_DEVICE(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)999, 0));
    values[0] = -1;
    ON_DEVICE(cudaMemsetAsync(values, 5, 3, 0));
}

__global__ void every_thread_launches() {
    nothing<<<1, 1>>>();
    if (cudaGetLastError() == cudaErrorLaunchPendingCountExceeded) atomicOr(&refused, 1);
}

static void show_refusals(void) {
    int is_refused;
    every_thread_launches<<<40, 128>>>();
    SHOW(cudaMemcpyFromSymbol(&is_refused, refused, sizeof is_refused));
    VALUE(is_refused);
}

__global__ void add_one(int *value) {
    ++*value;
}

__global__ void pass_shared_pointer() {
    __shared__ int value;
    value = 1;
    hidden = &value;
    add_one<<<1, 1>>>(hidden);
}

int main(void) {
    int *d_values;
    CHECK(cudaMalloc(&d_values, 16));
    bad_launches<<<1, 1>>>();
    bad_calls<<<1, 1>>>(d_values);
    unsigned filled;
    SHOW(cudaMemcpy(&filled, d_values, sizeof filled, cudaMemcpyDeviceToHost));
    printf("filled: %08x\n", filled);
    show_refusals();
    pass_shared_pointer<<<1, 1>>>();
    SHOW(cudaDeviceSynchronize());
    return 1;
}
