// A 48 x 48 block has 2304 threads: each dimension is legal, but a block holds at most 1024 in all.
#include "../../conformance/support/check.h"

#define N 48

__global__ void times_table(int *out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < N && y < N) out[y * N + x] = (x + 1) * (y + 1);
}

// expect: warning launch-error
// status: 1
// marks: any
int main(void) {
    int h[N * N], *d, bad = 0;
    CHECK(cudaMalloc(&d, sizeof h));
#ifdef FIXED
    times_table<<<dim3(N / 16, N / 16), dim3(16, 16)>>>(d);
#else
    times_table<<<1, dim3(N, N)>>>(d); // <- here
#endif
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N * N; i++) bad += h[i] != (i % N + 1) * (i / N + 1);
    CHECK(cudaFree(d));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
