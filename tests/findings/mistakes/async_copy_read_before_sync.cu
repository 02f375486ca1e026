// The host reads a pinned buffer right after cudaMemcpyAsync, before waiting for the stream.
#include "../../conformance/support/check.h"

#define N 32

__host__ __device__ unsigned scramble(unsigned x) { /* slow on purpose */
    for (int k = 0; k < 20000; k++) x = (x ^ (x >> 7)) * 5 + 1;
    return x;
}
__global__ void work(unsigned *out) {
    out[threadIdx.x] = scramble(threadIdx.x);
}

// expect: error host-race
// marks: any
int main(void) {
    unsigned want[N], *h, *d;
    int bad = 0;
    cudaStream_t s;
    CHECK(cudaStreamCreate(&s));
    CHECK(cudaMallocHost(&h, sizeof want));
    CHECK(cudaMalloc(&d, sizeof want));
    for (int i = 0; i < N; i++) {
        want[i] = scramble(i);
        h[i] = 0;
    }
    work<<<1, N, 0, s>>>(d);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyAsync(h, d, sizeof want, cudaMemcpyDeviceToHost, s)); // <- here
#ifdef FIXED
    CHECK(cudaStreamSynchronize(s));
#endif
    for (int i = 0; i < N; i++) bad += h[i] != want[i]; // <- here
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFreeHost(h));
    CHECK(cudaFree(d));
    CHECK(cudaStreamDestroy(s));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
