/**
 * @file
 * Vector addition that moves 16 bytes with each load and store.
 */
#ifndef WORKBOOK_VECTOR_ADD_FLOAT4_H
#define WORKBOOK_VECTOR_ADD_FLOAT4_H

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Queues `d_sum[i] = d_a[i] + d_b[i]` for `n` floats, where `n` is 1 or more.
 * Each array must start on a multiple of 16 bytes, as memory from cudaMalloc does.
 */
void launch_vector_add_float4(const float *d_a, const float *d_b, float *d_sum, int n);

#ifdef __cplusplus
}
#endif

#endif
