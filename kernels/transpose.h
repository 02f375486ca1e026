/**
 * @file
 * Four ways to transpose a matrix, each one idea better than the last.
 *
 * Each function queues its work and returns. `d_in` has `rows` rows of `cols` floats, and `d_out`
 * gets `cols` rows of `rows` floats. They must not overlap. A side is from 1 to 2,000,000.
 */
#ifndef WORKBOOK_TRANSPOSE_H
#define WORKBOOK_TRANSPOSE_H

#ifdef __cplusplus
extern "C" {
#endif

/** Reads along rows and writes down columns, so the writes are not coalesced. */
void launch_transpose_naive(const float *d_in, float *d_out, int rows, int cols);

/** Turns a tile round in shared memory. Coalesced both ways, but with 32-way bank conflicts. */
void launch_transpose_tiled(const float *d_in, float *d_out, int rows, int cols);

/** Adds one unused float to each row of the tile, which ends the bank conflicts. */
void launch_transpose_padded(const float *d_in, float *d_out, int rows, int cols);

/** Uses a larger tile, with all of a thread's loads in flight together. */
void launch_transpose_tuned(const float *d_in, float *d_out, int rows, int cols);

#ifdef __cplusplus
}
#endif

#endif
