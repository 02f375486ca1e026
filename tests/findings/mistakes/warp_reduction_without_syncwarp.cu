// The last warp of a reduction shares partial sums through shared memory, assuming lanes run in
// lockstep.
#include "../../conformance/support/check.h"

#define N 64

__global__ void block_sum(const int *in, int *out) {
    __shared__ int s[N];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncthreads();
    if (t < 32) {
        for (int half = 32; half > 0; half /= 2) {
#ifdef FIXED
            if (t < half) s[t] += s[t + half];
            __syncwarp();
#else
            if (t < half) s[t] += s[t + half]; // <- here
#endif
        }
    }
    if (t == 0) *out = s[0];
}

// expect: error shared-race
// marks: any
int main(void) {
    int h[N], sum, *in, *out;
    for (int i = 0; i < N; i++) h[i] = i + 1;
    CHECK(cudaMalloc(&in, sizeof h));
    CHECK(cudaMalloc(&out, sizeof sum));
    CHECK(cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice));
    block_sum<<<1, N>>>(in, out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&sum, out, sizeof sum, cudaMemcpyDeviceToHost));
    int bad = sum != N * (N + 1) / 2;
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
