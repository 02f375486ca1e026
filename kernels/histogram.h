/**
 * @file
 * Four ways to count how often each byte value occurs, each one idea better than the last.
 *
 * Each function queues its work and returns. It sets all HISTOGRAM_BINS counts of `d_bins` from
 * the `n` bytes of `d_bytes`, which must start on a multiple of 16 bytes, as cudaMalloc's do.
 */
#ifndef WORKBOOK_HISTOGRAM_H
#define WORKBOOK_HISTOGRAM_H

/** One bin for each value of a byte. */
#define HISTOGRAM_BINS 256

#ifdef __cplusplus
extern "C" {
#endif

/** One atomic on global memory for each byte. */
void launch_histogram_global(const unsigned char *d_bytes, unsigned *d_bins, int n);

/** Each block counts in shared memory, then adds its counts to the global ones. */
void launch_histogram_privatised(const unsigned char *d_bytes, unsigned *d_bins, int n);

/** As privatised, but loads 16 bytes at a time. */
void launch_histogram_wide(const unsigned char *d_bytes, unsigned *d_bins, int n);

/** As wide, but with a copy of the bins for each lane, so that no input causes a bank conflict. */
void launch_histogram_tuned(const unsigned char *d_bytes, unsigned *d_bins, int n);

#ifdef __cplusplus
}
#endif

#endif
