// The grid is sized (rows, columns) while the kernel takes x as the column, which only works for
// square data.
#include "../../conformance/support/check.h"

#define ROWS 32
#define COLS 80

__global__ void label(int *m) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < ROWS && col < COLS) m[row * COLS + col] = 100 * row + col + 1;
}

// expect: error uninitialised-copy
// marks: any
int main(void) {
    int h[ROWS * COLS], *d, bad = 0;
    dim3 block(16, 16);
    CHECK(cudaMalloc(&d, sizeof h));
#ifdef FIXED
    label<<<dim3((COLS + 15) / 16, (ROWS + 15) / 16), block>>>(d);
#else
    label<<<dim3((ROWS + 15) / 16, (COLS + 15) / 16), block>>>(d); // <- here
#endif
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < ROWS * COLS; i++) bad += h[i] != 100 * (i / COLS) + i % COLS + 1;
    CHECK(cudaFree(d));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
