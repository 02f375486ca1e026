// Threads read shared slots that other warps write, with no barrier in between (read after write).
#include "../../conformance/support/check.h"

#define N 512

__global__ void mirror(const int *in, int *out) {
    __shared__ int s[N];
    int t = threadIdx.x;
    s[t] = in[t]; // <- here
#ifdef FIXED
    __syncthreads();
#endif
    out[t] = s[N - 1 - t]; // <- here
}

// expect: error shared-race
// marks: any
int main(void) {
    int h[N], *in, *out, bad = 0;
    for (int i = 0; i < N; i++) h[i] = i + 1;
    CHECK(cudaMalloc(&in, sizeof h));
    CHECK(cudaMalloc(&out, sizeof h));
    CHECK(cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice));
    mirror<<<1, N>>>(in, out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) bad += h[i] != N - i;
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
