// Histogram bins from cudaMalloc are added to without being zeroed first.
#include "../../conformance/support/check.h"

#define N 4096
#define BINS 16

__global__ void histogram(int *bins) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&bins[i % BINS], 1); // <- here
}

// expect: error uninitialised-read
// marks: any
int main(void) {
    int h[BINS], *bins, bad = 0;
    CHECK(cudaMalloc(&bins, sizeof h));
#ifdef FIXED
    CHECK(cudaMemset(bins, 0, sizeof h));
#endif
    histogram<<<N / 256, 256>>>(bins);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, bins, sizeof h, cudaMemcpyDeviceToHost));
    for (int b = 0; b < BINS; b++) bad += h[b] != N / BINS;
    CHECK(cudaFree(bins));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
