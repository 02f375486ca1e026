// cudaMemcpy is given a count of elements, not bytes, so only a quarter of the input arrives.
#include "../../conformance/support/check.h"

#define N 1024

__global__ void triple(int *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = 3 * v[i]; // <- here
}

// expect: error uninitialised-read
// marks: any
int main(void) {
    int h[N], *d, bad = 0;
    for (int i = 0; i < N; i++) h[i] = i + 1;
    CHECK(cudaMalloc(&d, N * sizeof(int)));
#ifdef FIXED
    CHECK(cudaMemcpy(d, h, N * sizeof(int), cudaMemcpyHostToDevice));
#else
    CHECK(cudaMemcpy(d, h, N, cudaMemcpyHostToDevice)); // <- here
#endif
    triple<<<N / 256, 256>>>(d);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, d, N * sizeof(int), cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) bad += h[i] != 3 * (i + 1);
    CHECK(cudaFree(d));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
