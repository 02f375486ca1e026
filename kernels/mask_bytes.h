/**
 * @file
 * Makes random bytes less varied, in place, to give a histogram a skewed input.
 */
#ifndef WORKBOOK_MASK_BYTES_H
#define WORKBOOK_MASK_BYTES_H

#ifdef __cplusplus
extern "C" {
#endif

/** Queues `d_bytes[i] &= mask` for each i below n, where `n` is 1 or more. */
void launch_mask_bytes(unsigned char *d_bytes, int n, unsigned char mask);

#ifdef __cplusplus
}
#endif

#endif
