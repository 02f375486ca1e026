// A kernel in one stream reads what a kernel in another stream writes, with nothing ordering the
// two.
#include "../../conformance/support/check.h"

#define N 32

__host__ __device__ unsigned scramble(unsigned x) { /* slow on purpose */
    for (int k = 0; k < 20000; k++) x = (x ^ (x >> 7)) * 5 + 1;
    return x;
}
__global__ void stage(const unsigned *in, unsigned *out) {
    unsigned x = in[threadIdx.x];   // <- here
    out[threadIdx.x] = scramble(x); // <- here
}

// expect: error stream-race
// marks: any
int main(void) {
    unsigned h[N], *a, *b, *c;
    int bad = 0;
    cudaStream_t first, second;
    cudaEvent_t b_ready;
    CHECK(cudaStreamCreate(&first));
    CHECK(cudaStreamCreate(&second));
    CHECK(cudaEventCreate(&b_ready));
    CHECK(cudaMalloc(&a, sizeof h));
    CHECK(cudaMalloc(&b, sizeof h));
    CHECK(cudaMalloc(&c, sizeof h));
    for (int i = 0; i < N; i++) h[i] = i;
    CHECK(cudaMemcpy(a, h, sizeof h, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(b, 0, sizeof h));
    CHECK(cudaDeviceSynchronize());
    stage<<<1, N, 0, first>>>(a, b); // <- here
#ifdef FIXED
    CHECK(cudaEventRecord(b_ready, first));
    CHECK(cudaStreamWaitEvent(second, b_ready, 0));
#endif
    stage<<<1, N, 0, second>>>(b, c); // <- here
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(h, c, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) bad += h[i] != scramble(scramble(i));
    CHECK(cudaFree(a));
    CHECK(cudaFree(b));
    CHECK(cudaFree(c));
    CHECK(cudaEventDestroy(b_ready));
    CHECK(cudaStreamDestroy(first));
    CHECK(cudaStreamDestroy(second));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
