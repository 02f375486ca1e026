#include "kernels/paint.h"

#include "common/check.h"

// Lesson 01's index and guard, once for each direction.
__global__ void paint(Image image) {
    int x = blockIdx.x * blockDim.x + threadIdx.x; // column
    int y = blockIdx.y * blockDim.y + threadIdx.y; // row
    if (x < image.width && y < image.height)
        *pixel_at(image, x, y) = colour_at(x, y, image.width, image.height);
}

static unsigned blocks_to_cover(int pixels, unsigned threads) {
    return (pixels + threads - 1) / threads;
}

void launch_paint(Image d_image) {
    dim3 block(32, 8); // 256 threads: 32 across and 8 down
    dim3 grid(blocks_to_cover(d_image.width, block.x), blocks_to_cover(d_image.height, block.y));
    paint<<<grid, block>>>(d_image);
    CUDA_CHECK_LAUNCH();
}

// Just as correct, given a grid to match.
__global__ void paint_by_columns(Image image) {
    int y = blockIdx.x * blockDim.x + threadIdx.x; // row
    int x = blockIdx.y * blockDim.y + threadIdx.y; // column
    if (x < image.width && y < image.height)
        *pixel_at(image, x, y) = colour_at(x, y, image.width, image.height);
}

void launch_paint_by_columns(Image d_image) {
    dim3 block(32, 8);
    dim3 grid(blocks_to_cover(d_image.height, block.x), blocks_to_cover(d_image.width, block.y));
    paint_by_columns<<<grid, block>>>(d_image);
    CUDA_CHECK_LAUNCH();
}

void launch_paint_swapped_grid(Image d_image) {
    dim3 block(32, 8);
    dim3 grid(blocks_to_cover(d_image.height, block.x), blocks_to_cover(d_image.width, block.y));
    paint<<<grid, block>>>(d_image); // wrong: this grid is for rows in x
    CUDA_CHECK_LAUNCH();
}
