/**
 * @file
 * A weighted moving average, with its inputs and weights in different kinds of memory.
 *
 * Each launch function queues its work and returns. For each i below `n` it sets `d_out[i]` to the
 * sum of `weight[k] * d_in[i + k]` over every k below TAPS, so `d_in` holds `n + HALO` floats.
 */
#ifndef WORKBOOK_STENCIL_H
#define WORKBOOK_STENCIL_H

/** How many inputs go into one output. */
#define TAPS 33

/** How many more inputs than outputs there are, in the array and in each tile. */
#define HALO (TAPS - 1)

/** The outputs of one tile, and the threads of one block. */
#define STENCIL_TILE 256

/** A barrier of the tiled kernel. */
typedef enum { AFTER_LOADING, AFTER_READING } Barrier;

#ifdef __cplusplus
extern "C" {
#endif

/** Reads inputs and weights from global memory. */
void launch_stencil_global(const float *d_in, const float *d_weights, float *d_out, int n);

/** Copies TAPS weights to constant memory, for all the functions below. */
void set_stencil_weights(const float *h_weights);

/** Reads inputs from global memory, and weights from constant memory. */
void launch_stencil_constant(const float *d_in, float *d_out, int n);

/** Loads each tile of inputs into shared memory once, and reads them from there. */
void launch_stencil_tiled(const float *d_in, float *d_out, int n);

/** As launch_stencil_constant(), but each lane starts at a different weight. Right, and slow. */
void launch_stencil_staggered(const float *d_in, float *d_out, int n);

/** A deliberate mistake: launch_stencil_tiled() with one barrier left out. */
void launch_stencil_racy(const float *d_in, float *d_out, int n, Barrier left_out);

#ifdef __cplusplus
}
#endif

#endif
