/** @file Matrices of any element type in the host's memory, and sums of them. */
#ifndef SIM_CUBLAS_VIEWS_H
#define SIM_CUBLAS_VIEWS_H

#include "support/support.h"

#include <library_types.h>

/** A vector is one column. Steps are in elements, and may be 0 or negative. */
typedef struct {
    void *data;
    cudaDataType type;
    int64_t rows, columns, row_step, column_step;
} View;

/** How many elements are best loaded at a time. */
enum { CHUNK = 256 };

/** 0 for a type that the simulator does not have. */
int type_size(cudaDataType type);

static inline View view_transposed(View view) {
    return (View){view.data, view.type, view.columns, view.rows, view.column_step, view.row_step};
}

/** Rounds to the nearest half, with ties to even. It has no branch, so that loops vectorise. */
ALWAYS_INLINE float rounded_to_half(float value) {
    enum { LEAST_EXPONENT = 113 << 23, MOST_EXPONENT = 143 << 23, DROPPED_BITS = 13 << 23 };
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint32_t exponent = MIN(MAX(bits & 0x7f800000, LEAST_EXPONENT), MOST_EXPONENT);
    bits = (bits & 0x80000000) | (exponent + DROPPED_BITS);
    float larger; // adding it pushes out the bits that a half lacks
    memcpy(&larger, &bits, sizeof larger);
    return (value + larger - larger) * 0x1p112F * 0x1p-112F; // from 2^16 up, that overflows
}

/** These two move `count` elements of a column, from a row down. A double holds every type. */
void view_load(const View *view, int64_t row, int64_t column, int64_t count, double *values);
void view_store(const View *view, int64_t row, int64_t column, int64_t count, const double *values);

/** Sets `sum` to alpha `a` + beta `b`. A view with no data is left out, and `sum` may be either. */
void views_add(const View *sum, double alpha, const View *a, double beta, const View *b);

#endif
