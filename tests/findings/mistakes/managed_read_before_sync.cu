// The host reads managed memory straight after the launch, without waiting for the kernel.
#include "../../conformance/support/check.h"

#define N 1024

__global__ void add_ten(int *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] += 10; // <- here
}

// expect: error host-race
// marks: any
int main(void) {
    int *v, bad = 0;
    CHECK(cudaMallocManaged(&v, N * sizeof(int)));
    for (int i = 0; i < N; i++) v[i] = i;
    add_ten<<<N / 256, 256>>>(v);
    CHECK(cudaGetLastError());
#ifdef FIXED
    CHECK(cudaDeviceSynchronize());
#endif
    for (int i = 0; i < N; i++) bad += v[i] != i + 10; // <- here
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFree(v));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
