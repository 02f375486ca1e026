// Only some warps reach the barrier inside the if; the rest pair it with a later barrier and run
// ahead.
#include "../../conformance/support/check.h"

#define N 256

__global__ void sum_for_everyone(int *out) {
    __shared__ int s[N];
    int t = threadIdx.x;
    s[t] = t + 1;
    __syncthreads();
    for (int half = N / 2; half >= 32; half /= 2) { /* whole warps branch together, so no hang */
#ifdef FIXED
        if (t < half) s[t] += s[t + half];
        __syncthreads();
#else
        if (t < half) {
            s[t] += s[t + half];
            __syncthreads(); // <- here
        }
#endif
    }
    __syncthreads(); // <- here
    int total = 0;
    for (int k = 0; k < 32; k++) total += s[k];
    out[t] = total;
}

// expect: error divergent-barrier
// marks: any
int main(void) {
    int h[N], *d, bad = 0;
    CHECK(cudaMalloc(&d, sizeof h));
    sum_for_everyone<<<1, N>>>(d);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) bad += h[i] != N * (N + 1) / 2;
    CHECK(cudaFree(d));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
