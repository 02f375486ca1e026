#include "kernels/formats.h"

#include "common/check.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// The nearest number to x that a format can hold.
__device__ static double stored(Format format, double x) {
    if (format == FP32) return (float)x;
    if (format == FP16) return __half2float(__float2half((float)x));
    if (format == BF16) return __bfloat162float(__float2bfloat16((float)x));
    return x;
}

__global__ void find_limits(Format format, FormatLimits *limits) {
    double gap = 1, stall = 1;
    int ceiling = 0;
    while (stored(format, 1 + gap / 2) != 1) gap /= 2;
    while (stored(format, stall + 1) != stall) stall *= 2;
    while (!isinf(stored(format, ldexp(1.0, ceiling)))) ceiling++;
    limits->gap = gap;
    limits->stall = stall;
    limits->ceiling = ceiling;
}

void launch_find_limits(Format format, FormatLimits *d_limits) {
    find_limits<<<1, 1>>>(format, d_limits);
    CUDA_CHECK_LAUNCH();
}

// Each of these takes a pair of values through all the steps, in one format.

__device__ static double2 steps_in_fp64(float2 start, int steps) {
    double x = start.x, y = start.y, offset = FORMAT_STEP_OFFSET;
#pragma unroll 64
    for (int step = 0; step < steps; step++) {
        x = fma(x, x, offset);
        y = fma(y, y, offset);
    }
    return make_double2(x, y);
}

__device__ static float2 steps_in_fp32(float2 pair, int steps) {
#pragma unroll 64
    for (int step = 0; step < steps; step++) {
        pair.x = fmaf(pair.x, pair.x, FORMAT_STEP_OFFSET);
        pair.y = fmaf(pair.y, pair.y, FORMAT_STEP_OFFSET);
    }
    return pair;
}

__device__ static float2 steps_in_fp16(float2 start, int steps) {
    __half2 pair = __float22half2_rn(start); // two FP16 values in one 32-bit register
    __half2 offset = __float2half2_rn(FORMAT_STEP_OFFSET);
#pragma unroll 64
    for (int step = 0; step < steps; step++) pair = __hfma2(pair, pair, offset); // both at once
    return __half22float2(pair);
}

__device__ static float2 steps_in_bf16(float2 start, int steps) {
    __nv_bfloat162 pair = __floats2bfloat162_rn(start.x, start.y);
#pragma unroll 64
    for (int step = 0; step < steps; step++) {
#if __CUDA_ARCH__ >= 800
        pair = __hfma2(pair, pair, __float2bfloat162_rn(FORMAT_STEP_OFFSET));
#else // older cards have no BF16 arithmetic: work in FP32, and round after each step
        float2 wide = steps_in_fp32(make_float2(__low2float(pair), __high2float(pair)), 1);
        pair = __floats2bfloat162_rn(wide.x, wide.y);
#endif
    }
    return make_float2(__low2float(pair), __high2float(pair));
}

__device__ static double2 widened(float2 pair) {
    return make_double2(pair.x, pair.y);
}

__global__ void format_steps(Format format, const float2 *in, double2 *out, int pairs, int steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pairs) return;
    if (format == FP64) out[i] = steps_in_fp64(in[i], steps);
    if (format == FP32) out[i] = widened(steps_in_fp32(in[i], steps));
    if (format == FP16) out[i] = widened(steps_in_fp16(in[i], steps));
    if (format == BF16) out[i] = widened(steps_in_bf16(in[i], steps));
}

void launch_format_steps(Format format, const float *d_in, double *d_out, int pairs, int steps) {
    format_steps<<<(pairs + 255) / 256, 256>>>(format, (const float2 *)d_in, (double2 *)d_out,
                                               pairs, steps);
    CUDA_CHECK_LAUNCH();
}
