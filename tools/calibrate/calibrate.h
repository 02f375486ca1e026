/** @file What the parts of the calibration share. Each fills in some of a card's figures. */
#ifndef CALIBRATE_H
#define CALIBRATE_H

#include "../../simulator/card/figures.h"

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

extern "C" {
// The card's properties are filled in before any of these, and they run in this order.
void measure_calls(Card *card);
void measure_copies(Card *card);
void measure_sm(Card *card);
void measure_tensor_cores(Card *card);
void measure_memory(Card *card);

/** Times the first launches of the program, so it comes before any other kernel. */
void measure_loading(Card *card);
}

/** Ends the program if a CUDA call fails. */
#define CHECK(call)                                                                         \
    do {                                                                                    \
        cudaError_t failure = (call);                                                       \
        if (failure) {                                                                      \
            fprintf(stderr, "error: %s, at %s:%d\n", cudaGetErrorString(failure), __FILE__, \
                    __LINE__);                                                              \
            exit(EXIT_FAILURE);                                                             \
        }                                                                                   \
    } while (0)

#endif
