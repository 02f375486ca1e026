// The grid is rounded up, but the kernel lets the spare threads write past the end of the array.
#include "../../conformance/support/check.h"

#define N 1000

__global__ void squares(int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i < n) out[i] = i * i;
#else
    out[i] = i * i; // <- here
#endif
}

// expect: error out-of-bounds
// marks: any
int main(void) {
    int h[N], *d, bad = 0;
    CHECK(cudaMalloc(&d, sizeof h));
    squares<<<(N + 255) / 256, 256>>>(d, N);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) bad += h[i] != i * i;
    CHECK(cudaFree(d));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
