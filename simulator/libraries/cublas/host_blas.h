/** @file A fast BLAS on this machine, if it has one. */
#ifndef SIM_CUBLAS_HOST_BLAS_H
#define SIM_CUBLAS_HOST_BLAS_H

#include "libraries/cublas/views.h"

/** Looks for one, the first time that it is called. WORKBOOK_SIM_BLAS may name it, or be `none`. */
bool has_host_blas(void);

/** Sets `c`, of floats or doubles, to `a` times the transpose of `b`. All three are dense. */
void host_blas_multiply(const View *c, const void *a, const void *b, int64_t depth);

#endif
