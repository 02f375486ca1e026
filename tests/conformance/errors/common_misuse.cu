// What the runtime answers to the commonest misuse.
#include "../support/check.h"

#define LAUNCH(...) \
    (nothing<<<__VA_ARGS__>>>(), show_status(cudaGetLastError(), "launch " #__VA_ARGS__))

__global__ void nothing(void) {}
__global__ void store(int *p) {
    *p = 1;
}
__constant__ int table[4];

static void launches(void) {
    LAUNCH(1, 1024);
    LAUNCH(1, 1025);
    LAUNCH(0, 32);
    LAUNCH(1, dim3(32, 33));
    LAUNCH(1, dim3(1, 1, 65));
    LAUNCH(dim3(1, 65536), 1);
    LAUNCH(1, 32, 48 * 1024);
    LAUNCH(1, 32, 48 * 1024 + 1);

    nothing<<<1, 1025>>>();
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaPeekAtLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
}

static void memory(int *device) {
    int host[8] = {0}, *none;
    TRY(cudaMalloc(&none, (size_t)1 << 50));
    TRY(cudaMalloc(&none, 0));
    TRY(cudaFree(NULL));
    TRY(cudaFree(host));
    TRY(cudaFree(device + 1));
    TRY(cudaMemcpy(device, host, 32, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(device, host, 0, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(device, host, 16, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy(device, host, 16, cudaMemcpyDefault));
    TRY(cudaMemcpy(NULL, host, 16, cudaMemcpyHostToDevice));
    TRY(cudaMemset(host, 0, 16));
    TRY(cudaMemcpyToSymbol(table, host, 16));
    TRY(cudaMemcpyToSymbol(table, host, 32));
    TRY(cudaMemcpyToSymbol(host, host, 16));
    TRY(cudaSetDevice(99));
}

static void events(void) {
    float ms;
    cudaEvent_t start, stop, untimed;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
    TRY(cudaEventQuery(start));
    TRY(cudaEventElapsedTime(&ms, start, stop));
    cudaEventRecord(start);
    cudaEventRecord(untimed);
    cudaDeviceSynchronize();
    TRY(cudaEventElapsedTime(&ms, start, untimed));
}

// A fault inside a kernel surfaces at the next synchronisation, and stays.
static void kernel_fault(void) {
    int *none;
    store<<<1, 1>>>(NULL);
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaMalloc(&none, 16));
}

int main(void) {
    int *device;
    TRY(cudaMalloc(&device, 16));
    launches();
    memory(device);
    events();
    TRY(cudaFree(device));
    TRY(cudaFree(device));
    kernel_fault();
    return cudaDeviceSynchronize() != cudaSuccess;
}
