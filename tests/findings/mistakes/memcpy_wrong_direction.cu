// The copy back to the host still says cudaMemcpyHostToDevice.
#include "../../conformance/support/check.h"

#define N 1024

__global__ void triple(int *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = 3 * v[i];
}

// expect: warning api-error
// status: 1
// marks: any
int main(void) {
    int h[N], *d, bad = 0;
    for (int i = 0; i < N; i++) h[i] = i + 1;
    CHECK(cudaMalloc(&d, N * sizeof(int)));
    CHECK(cudaMemcpy(d, h, N * sizeof(int), cudaMemcpyHostToDevice));
    triple<<<N / 256, 256>>>(d);
    CHECK(cudaGetLastError());
#ifdef FIXED
    CHECK(cudaMemcpy(h, d, N * sizeof(int), cudaMemcpyDeviceToHost));
#else
    CHECK(cudaMemcpy(h, d, N * sizeof(int), cudaMemcpyHostToDevice)); // <- here
#endif
    for (int i = 0; i < N; i++) bad += h[i] != 3 * (i + 1);
    CHECK(cudaFree(d));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
