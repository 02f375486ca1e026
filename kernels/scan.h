/**
 * @file
 * Five ways to make running totals, each one idea better than the last.
 *
 * Each launch function queues its work and returns. It sets `d_out[i]` to the sum of `d_in[0]` to
 * `d_in[i]`, wrapping round as unsigned numbers do, for `n` numbers, where `n` is 1 or more.
 * `d_out` may be `d_in`. `d_scratch` is scan_scratch_bytes() of working space. All three must
 * start on a multiple of 16 bytes, as memory from cudaMalloc does.
 */
#ifndef WORKBOOK_SCAN_H
#define WORKBOOK_SCAN_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How much scratch memory is enough for any of these to scan `n` numbers. */
size_t scan_scratch_bytes(int n);

/** Scans each block, scans the blocks' totals, and adds those back. One number a thread. */
void launch_scan_blocks(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch);

/** The same three steps, with a tile of many numbers for each block. */
void launch_scan_tiles(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch);

/** Finds the tiles' totals first, so that the output is written only once. */
void launch_scan_totals_first(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch);

/** One pass: each block gets its offset from the blocks before it, while they run. */
void launch_scan_look_back(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch);

/** The same, with each block's status in a sector of its own. */
void launch_scan_spaced(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch);

#ifdef __cplusplus
}
#endif

#endif
