/**
 * @file
 * A small neural network that reads digits, on the CPU: its training, and the reference.
 */
#ifndef WORKBOOK_LESSON_NETWORK_H
#define WORKBOOK_LESSON_NETWORK_H

#include "digits.h"
#include "kernels/dense_layer.h"

enum { LAYERS = 4, WIDTH = 128 };

/** PIXELS floats go in, WIDTH pass between layers, and a score for each digit comes out. */
typedef struct {
    Layer layers[LAYERS]; /**< first to last */
} Network;

/** Starts from random weights, and learns from pictures that it draws for itself. */
Network train_network(void);

/** Frees what train_network() gave. */
void free_network(Network network);

/** Gives the DIGITS scores of one picture. */
void score_on_cpu(const Network *network, const unsigned char *pixels, float *scores);

/** The digit with the highest score. */
unsigned best_digit(const float *scores);

#endif
