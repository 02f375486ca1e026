/**
 * @file
 * One layer of a neural network, for a batch of inputs.
 */
#ifndef WORKBOOK_DENSE_LAYER_H
#define WORKBOOK_DENSE_LAYER_H

#ifdef __cplusplus
extern "C" {
#endif

/** A layer's shape and numbers. The pointers are all to the host or all to the device. */
typedef struct {
    int inputs;     /**< floats that it takes for each item */
    int outputs;    /**< floats that it gives */
    int is_hidden;  /**< if not 0, an output below zero becomes zero */
    float *weights; /**< `inputs` rows of `outputs` floats */
    float *biases;  /**< `outputs` floats */
} Layer;

/** Queues the layer for `batch` items, each a row of `d_in` and of `d_out`, and returns. */
void launch_dense_layer(Layer d_layer, const float *d_in, float *d_out, int batch);

#ifdef __cplusplus
}
#endif

#endif
