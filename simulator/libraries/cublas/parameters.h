/** @file The checks that levels 2 and 3 make on their parameters, in the order of the list. */
#ifndef SIM_CUBLAS_PARAMETERS_H
#define SIM_CUBLAS_PARAMETERS_H

#include "libraries/cublas/arrays.h"

/** As in every BLAS, a refusal prints the routine's name and the parameter's number on stdout. */
typedef struct {
    const char *routine; ///< NULL if it prints nothing
    int number;          ///< from 1, not counting the handle
} Parameter;

cublasStatus_t require_operation(Parameter parameter, cublasOperation_t operation);
cublasStatus_t require_count(Parameter parameter, const char *name, int count);
cublasStatus_t require_algorithm(Parameter parameter, cublasGemmAlgo_t algorithm);
/** A matrix's leading dimension, or a vector's increment. */
cublasStatus_t require_lead(Parameter parameter, const BlasArray *array);

#endif
