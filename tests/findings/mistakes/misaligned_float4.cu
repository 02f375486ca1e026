// Rows of 6 floats are read as float4, but every other row does not start on a 16-byte boundary.
#include "../../conformance/support/check.h"

#define ROWS 64
#define COLS 6

__global__ void sum_first_four(const float *m, float *out) {
    const float *row = m + threadIdx.x * COLS;
#ifdef FIXED
    float4 q = make_float4(row[0], row[1], row[2], row[3]);
#else
    float4 q = *(const float4 *)row; // <- here
#endif
    out[threadIdx.x] = q.x + q.y + q.z + q.w;
}

// expect: error misaligned-access
// marks: any
int main(void) {
    float h[ROWS * COLS], r[ROWS], *m, *out;
    int bad = 0;
    for (int i = 0; i < ROWS * COLS; i++) h[i] = (float)i;
    CHECK(cudaMalloc(&m, sizeof h));
    CHECK(cudaMalloc(&out, sizeof r));
    CHECK(cudaMemcpy(m, h, sizeof h, cudaMemcpyHostToDevice));
    sum_first_four<<<1, ROWS>>>(m, out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(r, out, sizeof r, cudaMemcpyDeviceToHost));
    for (int i = 0; i < ROWS; i++) bad += r[i] != (float)(4 * i * COLS + 6);
    CHECK(cudaFree(m));
    CHECK(cudaFree(out));
    puts(bad ? "wrong" : "ok");
    return bad ? 1 : 0;
}
