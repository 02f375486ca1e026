// The shuffle's mask names only the low 16 lanes, yet they fetch values from the high 16.
#include "../../conformance/support/check.h"

__global__ void fold_warp(int *out) {
    int lane = threadIdx.x, v = lane + 1;
#ifdef FIXED
    int partner = __shfl_down_sync(0xffffffff, v, 16);
    if (lane < 16) out[lane] = v + partner;
#else
    if (lane < 16) {
        int partner = __shfl_down_sync(0x0000ffff, v, 16); // <- here
        out[lane] = v + partner;
    }
#endif
}

// expect: error bad-warp-mask
// marks: any
int main(void) {
    int h[16], *d, bad = 0;
    CHECK(cudaMalloc(&d, sizeof h));
    fold_warp<<<1, 32>>>(d);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 16; i++) bad += h[i] != (i + 1) + (i + 17);
    CHECK(cudaFree(d));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
