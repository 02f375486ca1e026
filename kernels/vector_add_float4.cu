#include "kernels/vector_add_float4.h"

#include "common/check.h"

#define THREADS 256

__global__ void vector_add_float4(const float *a, const float *b, float *sum, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 4) {
        float4 x = ((const float4 *)a)[i];
        float4 y = ((const float4 *)b)[i];
        ((float4 *)sum)[i] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
    } else if (i == n / 4) {
        // Up to three floats are left over. One more thread adds them singly.
        for (int j = 4 * i; j < n; j++) sum[j] = a[j] + b[j];
    }
}

void launch_vector_add_float4(const float *d_a, const float *d_b, float *d_sum, int n) {
    int threads = n / 4 + (n % 4 != 0);
    vector_add_float4<<<(threads + THREADS - 1) / THREADS, THREADS>>>(d_a, d_b, d_sum, n);
    CUDA_CHECK_LAUNCH();
}
