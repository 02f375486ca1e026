// The benchmark's kernels in CUDA, for the simulator. Exits 1 on a wrong result.
#include "work.h"

#include <sys/resource.h>

__global__ void add(const float *a, const float *b, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = a[i] + b[i];
}

__global__ void matmul(const float *a, const float *b, float *out, int n) {
    __shared__ float ta[TILE][TILE], tb[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int t = 0; t < n; t += TILE) {
        ta[y][x] = a[row * n + t + x];
        tb[y][x] = b[(t + y) * n + col];
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += ta[y][k] * tb[k][x];
        __syncthreads();
    }
    out[row * n + col] = sum;
}

__global__ void reduce(const float *a, float *out, int n) {
    __shared__ float s[BLOCK];
    int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
    s[t] = i < n ? a[i] : 0;
    __syncthreads();
    for (int d = BLOCK / 2; d > 0; d /= 2) {
        if (t < d) s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

// The lanes of a warp are a row apart, in its stores here and in its loads below.
__global__ void transpose(const float *a, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i % WIDTH * (n / WIDTH) + i / WIDTH] = a[i];
}

__global__ void row_sums(const float *a, float *out) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < WIDTH; k++) sum += a[row * WIDTH + k];
    out[row] = sum;
}

__global__ void float_math(const float *a, const float *b, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = sinf(a[i]) + expf(b[i]) / powf(a[i] + 9, 1.5F);
}

__global__ void double_math(const float *a, const float *b, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = (float)(sin((double)a[i]) + exp((double)b[i]) / pow(a[i] + 9.0, 1.5));
}

enum { RUNS = 5 };
static float *d_a, *d_b, *d_out;

static void add_device(void) {
    add<<<N / BLOCK, BLOCK>>>(d_a, d_b, d_out, N);
    cudaDeviceSynchronize();
}

static void matmul_device(void) {
    matmul<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(d_a, d_b, d_out, SIDE);
    cudaDeviceSynchronize();
}

static void reduce_device(void) {
    reduce<<<N / BLOCK, BLOCK>>>(d_a, d_out, N);
    cudaDeviceSynchronize();
}

static void transpose_device(void) {
    transpose<<<N / BLOCK, BLOCK>>>(d_a, d_out, N);
    cudaDeviceSynchronize();
}

static void row_sums_device(void) {
    row_sums<<<N / WIDTH / BLOCK, BLOCK>>>(d_a, d_out);
    cudaDeviceSynchronize();
}

static void float_math_device(void) {
    float_math<<<MATH_N / BLOCK, BLOCK>>>(d_a, d_b, d_out);
    cudaDeviceSynchronize();
}

static void double_math_device(void) {
    double_math<<<MATH_N / BLOCK, BLOCK>>>(d_a, d_b, d_out);
    cudaDeviceSynchronize();
}

static void fetch(size_t bytes) {
    cudaMemcpy(got, d_out, bytes, cudaMemcpyDeviceToHost);
}

int main(void) {
    fill_inputs();
    cudaMalloc(&d_a, sizeof a);
    cudaMalloc(&d_b, sizeof b);
    cudaMalloc(&d_out, sizeof got);
    cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice);
    bool is_right = compare("add", add_device, RUNS, add_scalar, fetch, N);
    is_right &= compare("matmul", matmul_device, RUNS, matmul_scalar, fetch, SIDE * SIDE);
    is_right &= compare("reduce", reduce_device, RUNS, reduce_scalar, fetch, N / BLOCK);
    is_right &= compare("transpose", transpose_device, RUNS, transpose_scalar, fetch, N);
    is_right &= compare("row_sums", row_sums_device, RUNS, row_sums_scalar, fetch, N / WIDTH);
    is_right &= compare("float_math", float_math_device, RUNS, float_math_scalar, fetch, MATH_N);
    is_right &= compare("double_math", double_math_device, RUNS, double_math_scalar, fetch, MATH_N);
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_out);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("memory %ld %zu\n", usage.ru_maxrss >> 10,
           3 * sizeof a >> 20); // MiB: in all, on the device
    return !is_right;
}
