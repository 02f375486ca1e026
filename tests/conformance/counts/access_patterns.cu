// One launch per memory-access pattern. Nsight Compute's counts are in ../recorded/.
#include "../support/check.h"

#define I (blockIdx.x * blockDim.x + threadIdx.x)
struct particle {
    float x, y, z;
};

extern "C" {
__global__ void unit_stride(const float *a, float *o) {
    o[I] = a[I];
}
__global__ void offset_1(const float *a, float *o) {
    o[I] = a[I + 1];
}
__global__ void stride_2(const float *a, float *o) {
    o[I] = a[2 * I];
}
__global__ void stride_32(const float *a, float *o) {
    o[I] = a[32 * I];
}
__global__ void scatter_4(const float *a, float *o) {
    o[4 * I] = a[I];
}
__global__ void broadcast(const float *a, float *o) {
    o[I] = a[blockIdx.x];
}
__global__ void reversed(const float *a, float *o) {
    o[I] = a[I ^ 31];
}
__global__ void guarded_tail(const float *a, float *o, int n) {
    if (I < n) o[I] = a[I];
}
__global__ void bytes(const char *a, char *o) {
    o[I] = a[I];
}
__global__ void doubles(const double *a, double *o) {
    o[I] = a[I];
}
__global__ void vector4(const float4 *a, float4 *o) {
    o[I] = a[I];
}
__global__ void struct_field(const particle *a, float *o) {
    o[I] = a[I].y;
}
__global__ void transpose_naive(const float *a, float *o, int n) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    o[x * n + y] = a[y * n + x];
}
#define SHARED_STRIDE(name, stride)                  \
    __global__ void name(const float *a, float *o) { \
        __shared__ float s[32 * 33];                 \
        s[threadIdx.x * stride] = a[I];              \
        __syncthreads();                             \
        o[I] = s[(31 - threadIdx.x) * stride];       \
    }
SHARED_STRIDE(shared_stride_1, 1)
SHARED_STRIDE(shared_stride_2, 2)
SHARED_STRIDE(shared_stride_32, 32)
SHARED_STRIDE(shared_stride_33, 33)
__global__ void shared_broadcast(const float *a, float *o) {
    __shared__ float s[32];
    s[threadIdx.x] = a[I];
    __syncthreads();
    o[I] = s[threadIdx.x / 8];
}
__global__ void shared_vector4(const float4 *a, float4 *o) {
    __shared__ float4 s[32];
    s[threadIdx.x] = a[I];
    __syncthreads();
    o[I] = s[31 - threadIdx.x];
}
#define TRANSPOSE_TILED(name, width)                                                 \
    __global__ void name(const float *a, float *o, int n) {                          \
        __shared__ float tile[32][width];                                            \
        int x = blockIdx.x * 32, y = blockIdx.y * 32;                                \
        tile[threadIdx.y][threadIdx.x] = a[(y + threadIdx.y) * n + x + threadIdx.x]; \
        __syncthreads();                                                             \
        o[(x + threadIdx.y) * n + y + threadIdx.x] = tile[threadIdx.x][threadIdx.y]; \
    }
TRANSPOSE_TILED(transpose_tiled, 32)
TRANSPOSE_TILED(transpose_padded, 33)
// ptxas merges the neighbouring loads of ta[][k] into 16-byte ones, so the hardware
// issues fewer shared loads than the PTX holds.
__global__ void matmul_tiled(const float *a, const float *b, float *o, int n) {
    __shared__ float ta[16][16], tb[16][16];
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
    for (int t = 0; t < n; t += 16) {
        ta[threadIdx.y][threadIdx.x] = a[y * n + t + threadIdx.x];
        tb[threadIdx.y][threadIdx.x] = b[(t + threadIdx.y) * n + x];
        __syncthreads();
        for (int k = 0; k < 16; k++) sum += ta[threadIdx.y][k] * tb[k][threadIdx.x];
        __syncthreads();
    }
    o[y * n + x] = sum;
}
}

static void launch_each(float *a, float *o) {
    unit_stride<<<8, 128>>>(a, o);
    offset_1<<<8, 128>>>(a, o);
    stride_2<<<8, 128>>>(a, o);
    stride_32<<<8, 128>>>(a, o);
    scatter_4<<<8, 128>>>(a, o);
    broadcast<<<8, 128>>>(a, o);
    reversed<<<8, 128>>>(a, o);
    guarded_tail<<<8, 128>>>(a, o, 901);
    bytes<<<8, 128>>>((char *)a, (char *)o);
    doubles<<<8, 128>>>((double *)a, (double *)o);
    vector4<<<8, 128>>>((float4 *)a, (float4 *)o);
    struct_field<<<8, 128>>>((particle *)a, o);
    transpose_naive<<<dim3(4, 4), dim3(16, 16)>>>(a, o, 64);
    shared_stride_1<<<1, 32>>>(a, o);
    shared_stride_2<<<1, 32>>>(a, o);
    shared_stride_32<<<1, 32>>>(a, o);
    shared_stride_33<<<1, 32>>>(a, o);
    shared_broadcast<<<1, 32>>>(a, o);
    shared_vector4<<<1, 32>>>((float4 *)a, (float4 *)o);
    transpose_tiled<<<dim3(2, 2), dim3(32, 32)>>>(a, o, 64);
    transpose_padded<<<dim3(2, 2), dim3(32, 32)>>>(a, o, 64);
    matmul_tiled<<<dim3(4, 4), dim3(16, 16)>>>(a, a, o, 64);
}

int main(void) {
    float *a, *o;
    CHECK(cudaMalloc(&a, 1 << 20));
    CHECK(cudaMalloc(&o, 1 << 20));
    CHECK(cudaMemset(a, 1, 1 << 20));
    launch_each(a, o);
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFree(a));
    CHECK(cudaFree(o));
    return 0;
}
