// Launches one ordinary heavy kernel, and prints the real seconds that it took and a hash of its
// output. With no argument, lists the kernels.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { N = 1 << 25, SIDE = 1024, WIDE = 4096, TILE = 16, BLOCK = 256, BINS = 256 };
enum { CELLS = SIDE * SIDE, PIXELS = WIDE * WIDE };

__global__ void tiled_product(const float *a, const float *b, float *out) {
    __shared__ float ta[TILE][TILE], tb[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int t = 0; t < SIDE; t += TILE) {
        ta[y][x] = a[row * SIDE + t + x];
        tb[y][x] = b[(t + y) * SIDE + col];
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += ta[y][k] * tb[k][x];
        __syncthreads();
    }
    out[row * SIDE + col] = sum;
}

__global__ void naive_product(const float *a, const float *b, float *out) {
    int col = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < SIDE; k++) sum += a[row * SIDE + k] * b[k * SIDE + col];
    out[row * SIDE + col] = sum;
}

// Each thread makes 8 x 8 results, so the whole product has only 64 blocks.
__global__ void register_product(const float *a, const float *b, float *out) {
    enum { EACH = 8, SPAN = EACH * TILE };
    __shared__ float ta[SPAN][TILE], tb[TILE][SPAN];
    int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * SPAN + x, row = blockIdx.y * SPAN + y;
    float sums[EACH][EACH] = {};
    for (int t = 0; t < SIDE; t += TILE) {
        for (int i = 0; i < SPAN; i += TILE) {
            ta[y + i][x] = a[(row + i) * SIDE + t + x];
            tb[y][x + i] = b[(t + y) * SIDE + col + i];
        }
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            for (int i = 0; i < EACH; i++)
                for (int j = 0; j < EACH; j++)
                    sums[i][j] += ta[y + i * TILE][k] * tb[k][x + j * TILE];
        __syncthreads();
    }
    for (int i = 0; i < EACH; i++)
        for (int j = 0; j < EACH; j++) out[(row + i * TILE) * SIDE + col + j * TILE] = sums[i][j];
}

template <int side> __global__ void stencil(const float *a, const float *, float *out) {
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y, i = y * side + x;
    if (x > 0 && y > 0 && x < side - 1 && y < side - 1)
        out[i] = 0.25f * (a[i - 1] + a[i + 1] + a[i - side] + a[i + side]);
}

__global__ void transpose(const float *a, const float *, float *out) {
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    out[x * WIDE + y] = a[y * WIDE + x];
}

__global__ void add(const float *a, const float *b, float *out) {
    int i = blockIdx.x * BLOCK + threadIdx.x;
    out[i] = a[i] + b[i];
}

__global__ void saxpy(const float *a, const float *, float *out) {
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < N; i += gridDim.x * BLOCK)
        out[i] += 2 * a[i];
}

template <bool is_atomic> __global__ void reduce(const float *a, const float *, float *out) {
    __shared__ float s[BLOCK];
    int t = threadIdx.x;
    s[t] = a[blockIdx.x * BLOCK + t];
    __syncthreads();
    for (int d = BLOCK / 2; d > 0; d /= 2) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0 && is_atomic) atomicAdd(out, s[0]);
    if (t == 0 && !is_atomic) out[blockIdx.x] = s[0];
}

__global__ void atomic_sum(const float *a, const float *, float *out) {
    atomicAdd(out, a[blockIdx.x * BLOCK + threadIdx.x]);
}

__global__ void global_histogram(const float *a, const float *, float *out) {
    atomicAdd((int *)out + (int)(a[blockIdx.x * BLOCK + threadIdx.x] * BINS), 1);
}

__global__ void shared_histogram(const float *a, const float *, float *out) {
    __shared__ int bins[BINS];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < N; i += gridDim.x * BLOCK)
        atomicAdd(&bins[(int)(a[i] * BINS)], 1);
    __syncthreads();
    atomicAdd((int *)out + threadIdx.x, bins[threadIdx.x]);
}

static const dim3 square(TILE, TILE), products(SIDE / TILE, SIDE / TILE),
    image(WIDE / TILE, WIDE / TILE);
static const struct {
    const char *name;
    void (*kernel)(const float *, const float *, float *);
    dim3 grid, block;
    size_t inputs, outputs;
    int steps = 1; // each reads what the one before wrote
} cases[] = {
    {"tiled_product", tiled_product, products, square, CELLS, CELLS},
    {"naive_product", naive_product, products, square, CELLS, CELLS},
    {"register_product", register_product, dim3(8, 8), square, CELLS, CELLS},
    {"stencil", stencil<WIDE>, image, square, PIXELS, PIXELS},
    {"stencil_steps", stencil<SIDE>, products, square, CELLS, CELLS, 21},
    {"transpose", transpose, image, square, PIXELS, PIXELS},
    {"add", add, N / BLOCK, BLOCK, N, N},
    {"saxpy", saxpy, 1024, BLOCK, N, N},
    {"reduce", reduce<false>, N / 2 / BLOCK, BLOCK, N / 2, N / 2 / BLOCK},
    {"reduce_atomic", reduce<true>, N / 2 / BLOCK, BLOCK, N / 2, 1},
    {"atomic_sum", atomic_sum, N / 2 / BLOCK, BLOCK, N / 2, 1},
    {"global_histogram", global_histogram, N / 2 / BLOCK, BLOCK, N / 2, BINS},
    {"shared_histogram", shared_histogram, 1024, BLOCK, N, BINS},
};

// With a card, the C library's clocks would show predicted time.
static double real_seconds(void) {
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

// The numbers repeat, since making them all would take longer than some of the kernels.
static float *device_array(size_t count) {
    enum { PERIOD = 100003 };
    static float values[PERIOD];
    for (int i = 0; i < PERIOD; i++) values[i] = (float)(rand() % (1 << 24)) / (1 << 24);
    float *array;
    cudaMalloc(&array, count * sizeof(float));
    for (size_t at = 0; at < count; at += PERIOD)
        cudaMemcpy(array + at, values, MIN((size_t)PERIOD, count - at) * sizeof(float),
                   cudaMemcpyHostToDevice);
    return array;
}

int main(int argc, char **argv) {
    for (const auto &each : cases) {
        if (argc == 1) puts(each.name);
        if (argc == 1 || strcmp(argv[1], each.name) != 0) continue;
        float *a = device_array(each.inputs), *b = device_array(each.inputs),
              *out = device_array(each.outputs);
        cudaDeviceSynchronize();
        const double start = real_seconds();
        for (int step = 0; step < each.steps; step++)
            each.kernel<<<each.grid, each.block>>>(step % 2 ? out : a, b, step % 2 ? a : out);
        cudaDeviceSynchronize();
        const double seconds = real_seconds() - start;

        uint32_t *words = (uint32_t *)malloc(each.outputs * sizeof *words), hash = 0;
        cudaMemcpy(words, out, each.outputs * sizeof *words, cudaMemcpyDeviceToHost);
        for (size_t i = 0; i < each.outputs; i++) hash = 31 * hash + words[i];
        printf("%.4f %08x\n", seconds, hash);
        free(words);
        cudaFree(a);
        cudaFree(b);
        cudaFree(out);
        return 0;
    }
    return argc > 1;
}
