// The first three rungs, where a thread works out one element of C.
#include "kernels/matmul.h"

#include "common/check.h"

#define TILE 32

static __device__ float row_times_column(const float *a, const float *b, int row, int col, int n,
                                         int k) {
    float sum = 0;
    for (int i = 0; i < k; i++) sum += a[(size_t)row * k + i] * b[(size_t)i * n + col];
    return sum;
}

__global__ void matmul_naive(const float *a, const float *b, float *c, int m, int n, int k) {
    int row = blockIdx.y * TILE + threadIdx.x;
    int col = blockIdx.x * TILE + threadIdx.y;
    if (row < m && col < n) c[(size_t)row * n + col] = row_times_column(a, b, row, col, n, k);
}

__global__ void matmul_coalesced(const float *a, const float *b, float *c, int m, int n, int k) {
    int row = blockIdx.y * TILE + threadIdx.y;
    int col = blockIdx.x * TILE + threadIdx.x;
    if (row < m && col < n) c[(size_t)row * n + col] = row_times_column(a, b, row, col, n, k);
}

__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k) {
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;

    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        // Past the edge of a matrix, a zero adds nothing to any sum.
        a_tile[y][x] = row < m && start + x < k ? a[(size_t)row * k + start + x] : 0;
        b_tile[y][x] = start + y < k && col < n ? b[(size_t)(start + y) * n + col] : 0;
        __syncthreads(); // no reading until the tiles are whole

        for (int i = 0; i < TILE; i++) sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads(); // no overwriting until everyone has read them
    }
    if (row < m && col < n) c[(size_t)row * n + col] = sum;
}

static dim3 tiles_over(int m, int n) {
    return dim3((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
}

void launch_matmul_naive(const float *d_a, const float *d_b, float *d_c, int m, int n, int k) {
    matmul_naive<<<tiles_over(m, n), dim3(TILE, TILE)>>>(d_a, d_b, d_c, m, n, k);
    CUDA_CHECK_LAUNCH();
}

void launch_matmul_coalesced(const float *d_a, const float *d_b, float *d_c, int m, int n, int k) {
    matmul_coalesced<<<tiles_over(m, n), dim3(TILE, TILE)>>>(d_a, d_b, d_c, m, n, k);
    CUDA_CHECK_LAUNCH();
}

void launch_matmul_tiled(const float *d_a, const float *d_b, float *d_c, int m, int n, int k) {
    matmul_tiled<<<tiles_over(m, n), dim3(TILE, TILE)>>>(d_a, d_b, d_c, m, n, k);
    CUDA_CHECK_LAUNCH();
}
