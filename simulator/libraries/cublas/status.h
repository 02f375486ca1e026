/** @file How a cuBLAS call fails. */
#ifndef SIM_CUBLAS_STATUS_H
#define SIM_CUBLAS_STATUS_H

#include "runtime/api.h"

#pragma GCC visibility push(default)
#include "libraries/include/cublas_v2.h"
#pragma GCC visibility pop

enum { LESSON_ON_LIBRARIES = 20 };

/** Returns a failure to the program. */
#define TRY_BLAS(call)                         \
    do {                                       \
        const cublasStatus_t failure = (call); \
        if (failure) return failure;           \
    } while (0)
#define REQUIRE_GIVEN(pointer) \
    TRY_BLAS((pointer) ? CUBLAS_STATUS_SUCCESS : refuse_value("is given NULL for %s", #pointer))

/** Until the present call returns, findings give this status for any error of the runtime's. */
void runtime_errors_become(cublasStatus_t status);
cublasStatus_t status_for(cudaError_t error);

/** Fails the present call with a warning that gives the cause. `advice` may be NULL. */
cublasStatus_t refuse_blas(cublasStatus_t status, const char *advice, const char *cause, ...)
    PRINTF_LIKE(3);
#define refuse_value(...) refuse_blas(CUBLAS_STATUS_INVALID_VALUE, NULL, __VA_ARGS__)

#endif
