// cudaEventElapsedTime is called without waiting for the stop event to complete.
#include "../../conformance/support/check.h"

#define N 32

__host__ __device__ unsigned scramble(unsigned x) { /* slow on purpose */
    for (int k = 0; k < 20000; k++) x = (x ^ (x >> 7)) * 5 + 1;
    return x;
}
__global__ void work(unsigned *out) {
    out[threadIdx.x] = scramble(threadIdx.x);
}

// expect: warning api-error
// status: 1
// marks: any
int main(void) {
    unsigned h[N], *d;
    float ms = -1;
    cudaEvent_t start, stop;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaMalloc(&d, sizeof h));
    CHECK(cudaEventRecord(start));
    work<<<1, N>>>(d);
    CHECK(cudaGetLastError());
    CHECK(cudaEventRecord(stop)); // <- here
#ifdef FIXED
    CHECK(cudaEventSynchronize(stop));
#endif
    CHECK(cudaEventElapsedTime(&ms, start, stop)); // <- here
    CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    int bad = ms < 0;
    for (int i = 0; i < N; i++) bad += h[i] != scramble(i);
    CHECK(cudaFree(d));
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
