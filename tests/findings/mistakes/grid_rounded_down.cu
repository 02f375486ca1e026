// Integer division rounds the number of blocks down, so the last elements are never written.
#include "../../conformance/support/check.h"

#define N 1000

__global__ void odd_numbers(int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 2 * i + 1;
}

// expect: error uninitialised-copy
// marks: any
int main(void) {
    int h[N], *d, bad = 0;
    CHECK(cudaMalloc(&d, sizeof h));
#ifdef FIXED
    odd_numbers<<<(N + 255) / 256, 256>>>(d, N);
#else
    odd_numbers<<<N / 256, 256>>>(d, N); // <- here
#endif
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) bad += h[i] != 2 * i + 1;
    CHECK(cudaFree(d));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
