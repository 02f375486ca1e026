// Small kernels and printing for the programs that test the runtime API.
#ifndef CONFORMANCE_BUFFERS_CUH
#define CONFORMANCE_BUFFERS_CUH

#include "check.h"

enum { COUNT = 96, BYTES = COUNT * sizeof(int) };

__global__ void fill(int *values, int first) {
    values[threadIdx.x] = first + (int)threadIdx.x;
}

/// Two of these give another result when swapped, so the result shows their order.
__global__ void scale_and_add(int *values, int addend) {
    values[threadIdx.x] = 3 * values[threadIdx.x] + addend;
}

inline void print_host(const char *name, const void *bytes, size_t size = BYTES) {
    unsigned hash = 0;
    for (size_t i = 0; i < size; i++) hash = hash * 16777619 + ((const unsigned char *)bytes)[i];
    printf("%s: %08x\n", name, hash);
}

inline void print_device(const char *name, const int *d_values) {
    int values[COUNT];
    CHECK(cudaMemcpy(values, d_values, BYTES, cudaMemcpyDeviceToHost));
    print_host(name, values);
}

/// Device memory that holds first, first + 1 and so on.
inline int *filled_buffer(int first) {
    int *d_values;
    CHECK(cudaMalloc(&d_values, BYTES));
    fill<<<1, COUNT>>>(d_values, first);
    CHECK(cudaDeviceSynchronize());
    return d_values;
}

#endif
