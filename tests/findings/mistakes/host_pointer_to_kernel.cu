// The kernel is given the malloc'd host array instead of its device copy.
#include "../../conformance/support/check.h"

#define N 512

__global__ void negate(const int *in, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = -in[i]; // <- here
}

// expect: error host-pointer-in-kernel
// marks: any
int main(void) {
    size_t bytes = N * sizeof(int);
    int *h_in = (int *)malloc(bytes), r[N], *d_in, *d_out, bad = 0;
    for (int i = 0; i < N; i++) h_in[i] = i + 1;
    CHECK(cudaMalloc(&d_in, bytes));
    CHECK(cudaMalloc(&d_out, bytes));
    CHECK(cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice));
#ifdef FIXED
    negate<<<N / 128, 128>>>(d_in, d_out);
#else
    negate<<<N / 128, 128>>>(h_in, d_out); // <- here
#endif
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(r, d_out, bytes, cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) bad += r[i] != -h_in[i];
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    free(h_in);
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
