#include "kernels/transpose.h"

#include "common/check.h"

// A block moves one square tile. It is a tile wide and BLOCK_ROWS high, so each thread moves
// several floats, BLOCK_ROWS rows apart.
#define TILE 32
#define BIG_TILE 64
#define BLOCK_ROWS 8

__global__ void transpose_naive(const float *in, float *out, int rows, int cols) {
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int x = threadIdx.x;

    for (int y = threadIdx.y; y < TILE; y += BLOCK_ROWS)
        if (top + y < rows && left + x < cols)
            out[(size_t)(left + x) * rows + top + y] = in[(size_t)(top + y) * cols + left + x];
}

// PITCH is the length of a row of the tile in shared memory: TILE, or TILE + 1 when padded.
template <int PITCH>
__global__ void transpose_tiled(const float *in, float *out, int rows, int cols) {
    __shared__ float tile[TILE][PITCH];
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int x = threadIdx.x;

    for (int y = threadIdx.y; y < TILE; y += BLOCK_ROWS)
        if (top + y < rows && left + x < cols) tile[y][x] = in[(size_t)(top + y) * cols + left + x];

    __syncthreads(); // each thread is about to read what other warps wrote

    for (int y = threadIdx.y; y < TILE; y += BLOCK_ROWS)
        if (left + y < cols && top + x < rows)
            out[(size_t)(left + y) * rows + top + x] = tile[x][y];
}

__global__ void transpose_tuned(const float *in, float *out, int rows, int cols) {
    __shared__ float tile[BIG_TILE][BIG_TILE + 1];
    // blockIdx.x runs down the input, so that blocks which run together write side by side.
    int top = blockIdx.x * BIG_TILE, left = blockIdx.y * BIG_TILE;
    int x = threadIdx.x;

    // A thread stops at the first use of a loaded value, not at the load. So ask for all eight
    // before using any, and wait for memory once.
    float held[BIG_TILE / BLOCK_ROWS];
#pragma unroll
    for (int i = 0; i < BIG_TILE / BLOCK_ROWS; i++) {
        int y = threadIdx.y + i * BLOCK_ROWS;
        held[i] = top + y < rows && left + x < cols ? in[(size_t)(top + y) * cols + left + x] : 0;
    }
#pragma unroll
    for (int i = 0; i < BIG_TILE / BLOCK_ROWS; i++) tile[threadIdx.y + i * BLOCK_ROWS][x] = held[i];

    __syncthreads(); // each thread is about to read what other warps wrote

#pragma unroll
    for (int i = 0; i < BIG_TILE / BLOCK_ROWS; i++) {
        int y = threadIdx.y + i * BLOCK_ROWS;
        if (left + y < cols && top + x < rows)
            out[(size_t)(left + y) * rows + top + x] = tile[x][y];
    }
}

static dim3 tiles_over(int width, int height, int tile) {
    return dim3((width + tile - 1) / tile, (height + tile - 1) / tile);
}

void launch_transpose_naive(const float *d_in, float *d_out, int rows, int cols) {
    dim3 grid = tiles_over(cols, rows, TILE), block(TILE, BLOCK_ROWS);
    transpose_naive<<<grid, block>>>(d_in, d_out, rows, cols);
    CUDA_CHECK_LAUNCH();
}

void launch_transpose_tiled(const float *d_in, float *d_out, int rows, int cols) {
    dim3 grid = tiles_over(cols, rows, TILE), block(TILE, BLOCK_ROWS);
    transpose_tiled<TILE><<<grid, block>>>(d_in, d_out, rows, cols);
    CUDA_CHECK_LAUNCH();
}

void launch_transpose_padded(const float *d_in, float *d_out, int rows, int cols) {
    dim3 grid = tiles_over(cols, rows, TILE), block(TILE, BLOCK_ROWS);
    transpose_tiled<TILE + 1><<<grid, block>>>(d_in, d_out, rows, cols);
    CUDA_CHECK_LAUNCH();
}

void launch_transpose_tuned(const float *d_in, float *d_out, int rows, int cols) {
    dim3 grid = tiles_over(rows, cols, BIG_TILE), block(BIG_TILE, BLOCK_ROWS);
    transpose_tuned<<<grid, block>>>(d_in, d_out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
