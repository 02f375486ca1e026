/** @file A cuBLAS handle, and the settings that it holds. */
#ifndef SIM_CUBLAS_HANDLES_H
#define SIM_CUBLAS_HANDLES_H

#include "libraries/cublas/status.h"

struct cublasContext {
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasMath_t math_mode;
    cublasAtomicsMode_t atomics_mode;
};

cublasStatus_t require_blas_handle(cublasHandle_t handle);

/** Begins a call that has a parameter named `handle`. */
#define NEEDS_HANDLE \
    LOCKED;          \
    TRY_BLAS(require_blas_handle(handle))

#endif
