// Host code dereferences a cudaMalloc pointer (expect SIGSEGV, not a printed verdict).
#include "../../conformance/support/check.h"

__global__ void count_threads(int *count) {
    atomicAdd(count, 1);
}

// expect: error device-pointer-on-host
// status: failure
// marks: any
int main(void) {
    int *d_count, count;
    CHECK(cudaMalloc(&d_count, sizeof(int)));
    CHECK(cudaMemset(d_count, 0, sizeof(int)));
    count_threads<<<4, 64>>>(d_count);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
#ifdef FIXED
    CHECK(cudaMemcpy(&count, d_count, sizeof(int), cudaMemcpyDeviceToHost));
#else
    count = *d_count; // <- here
#endif
    int bad = count != 4 * 64;
    CHECK(cudaFree(d_count));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
