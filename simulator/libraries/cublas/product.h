/** @file The product of two matrices, at the host's speed. */
#ifndef SIM_CUBLAS_PRODUCT_H
#define SIM_CUBLAS_PRODUCT_H

#include "libraries/cublas/views.h"

typedef enum {
    IN_FP32,
    IN_FP64,        ///< which is also exact for 8-bit integers
    IN_FP16,        ///< the sum is rounded to a half after each 16 terms, as by a tensor core
    IN_FP32_OF_TF32 ///< each factor is first rounded to TF32
} Arithmetic;

/** The result lasts until the next call. */
View product_of(const View *a, const View *b, Arithmetic arithmetic);

#endif
