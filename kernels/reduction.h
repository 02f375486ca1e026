/**
 * @file
 * Six ways to add up an array, each one idea better than the last, and a count made by voting.
 *
 * Each function queues its work and returns. It sets one number on the device from the `n` floats
 * of `d_in`, where `n` is 1 or more. The order of the additions may differ from run to run.
 */
#ifndef WORKBOOK_REDUCTION_H
#define WORKBOOK_REDUCTION_H

#ifdef __cplusplus
extern "C" {
#endif

/** One atomic for each element. */
void launch_sum_atomic(const float *d_in, float *d_sum, int n);

/** A tree in shared memory, with the working threads ever further apart. One atomic a block. */
void launch_sum_tree(const float *d_in, float *d_sum, int n);

/** The same tree, with the working threads side by side. */
void launch_sum_packed(const float *d_in, float *d_sum, int n);

/** A tree of shuffles, which needs one barrier. */
void launch_sum_shuffle(const float *d_in, float *d_sum, int n);

/** Each thread adds up many elements before the tree. */
void launch_sum_batched(const float *d_in, float *d_sum, int n);

/** Loads 16 bytes at a time. `d_in` must start on a multiple of 16 bytes, as cudaMalloc's do. */
void launch_sum_float4(const float *d_in, float *d_sum, int n);

/** Counts the elements above zero, by a vote on every 32 of them. */
void launch_count_positive(const float *d_in, unsigned *d_count, int n);

#ifdef __cplusplus
}
#endif

#endif
