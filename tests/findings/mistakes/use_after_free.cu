// A device buffer is freed after its first use, though a second launch still reads it.
#include "../../conformance/support/check.h"

#define N 256

__global__ void accumulate(const int *step, int *sum) {
    sum[threadIdx.x] += step[threadIdx.x]; // <- here
}

// expect: error use-after-free
// marks: any
int main(void) {
    int h[N], *step, *sum, bad = 0;
    for (int i = 0; i < N; i++) h[i] = i + 1;
    CHECK(cudaMalloc(&sum, sizeof h));
    CHECK(cudaMalloc(&step, sizeof h));
    CHECK(cudaMemset(sum, 0, sizeof h));
    CHECK(cudaMemcpy(step, h, sizeof h, cudaMemcpyHostToDevice));
    for (int pass = 0; pass < 2; pass++) {
        accumulate<<<1, N>>>(step, sum);
        CHECK(cudaGetLastError());
        CHECK(cudaDeviceSynchronize());
#ifndef FIXED
        if (pass == 0) CHECK(cudaFree(step)); // <- here
#endif
    }
#ifdef FIXED
    CHECK(cudaFree(step));
#endif
    CHECK(cudaMemcpy(h, sum, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) bad += h[i] != 2 * (i + 1);
    CHECK(cudaFree(sum));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
