// The benchmark's three kernels in CUDA, for the simulator. Exits 1 on a wrong result.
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
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_out);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("memory %ld %zu\n", usage.ru_maxrss >> 10,
           3 * sizeof a >> 20); // MiB: in all, on the device
    return !is_right;
}
