/** @file A cuBLAS routine as work in a stream. */
#ifndef SIM_CUBLAS_CALL_H
#define SIM_CUBLAS_CALL_H

#include "libraries/cublas/arrays.h"
#include "libraries/cublas/handles.h"
#include "libraries/cublas/product.h"
#include "libraries/cublas/rates.h"

typedef enum { DOT_PRODUCT, NORM, SUM_OF_SIZES, PLACE_OF_MOST, PLACE_OF_LEAST } Reduction;

/** It holds no pointer of its own, so that a graph can copy it. */
typedef struct Call {
    /** Does the work for one member of the batch. Returns false if an array was unfit. */
    bool (*compute)(const struct Call *call, int index);
    BlasArray scalars[2]; ///< alpha and beta, if it has them
    BlasArray a, b, c;    ///< `c` is the result
    Workload workload;
    int batch; ///< 0 stands for 1
    Arithmetic arithmetic;
    Reduction reduction;
    double alpha, beta;
    bool is_left_out; ///< by a sampled run, which only opens its arrays
} Call;

/** Reads alpha and beta if they are the host's, as the program may change them after the call. */
void call_take_scalars(cublasHandle_t handle, Call *call);
/** Queues a call in the handle's stream, and waits for it if its result is a scalar on the host. */
cublasStatus_t call_submit(cublasHandle_t handle, Call call);

/** Sets `c` to alpha `a` + beta `b`, reading neither if its factor is 0. */
bool compute_sum(const Call *call, int index);
/** Sets `c` to alpha `a` `b` + beta `c`, likewise. */
bool compute_product(const Call *call, int index);

#endif
