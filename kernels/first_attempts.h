/**
 * @file
 * Sensible but untuned kernels, to race against libraries. Each function queues its work and
 * returns. Every count is 1 or more.
 */
#ifndef WORKBOOK_FIRST_ATTEMPTS_H
#define WORKBOOK_FIRST_ATTEMPTS_H

#ifdef __cplusplus
extern "C" {
#endif

/** Sets `*d_sum` to the sum of `n` floats. */
void launch_plain_sum(const float *d_in, float *d_sum, int n);

/** Sets `*d_sum` to the sum of (a[i] - b[i]) squared, in one pass. */
void launch_distance_fused(const float *d_a, const float *d_b, float *d_sum, int n);

/** The same in two passes, with the `n` differences kept in `d_between`. */
void launch_distance_in_steps(const float *d_a, const float *d_b, float *d_between, float *d_sum,
                              int n);

/**
 * The Fourier transform of `signals` rows of `points` floats, straight from its definition.
 * Each row gives `points / 2 + 1` pairs of floats in `d_out`: a real part, then an imaginary one.
 */
void launch_plain_fourier(const float *d_in, float *d_out, int points, int signals);

#ifdef __cplusplus
}
#endif

#endif
