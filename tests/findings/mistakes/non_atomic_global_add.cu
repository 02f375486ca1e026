// Many threads do a plain += on one global counter, so updates are lost.
#include "../../conformance/support/check.h"

#define N 3072

__global__ void count_multiples_of_three(int *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 3 != 0) return;
#ifdef FIXED
    atomicAdd(count, 1);
#else
    *count += 1; // <- here
#endif
}

// expect: error global-race
// marks: any
int main(void) {
    int count, *d;
    CHECK(cudaMalloc(&d, sizeof count));
    CHECK(cudaMemset(d, 0, sizeof count));
    count_multiples_of_three<<<N / 256, 256>>>(d);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&count, d, sizeof count, cudaMemcpyDeviceToHost));
    int bad = count != N / 3;
    CHECK(cudaFree(d));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
