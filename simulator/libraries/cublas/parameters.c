#include "libraries/cublas/parameters.h"

#include <ctype.h>

static void complain(Parameter parameter) {
    if (parameter.routine)
        printf(" ** On entry to %s parameter number %d had an illegal value\n", parameter.routine,
               parameter.number);
}

cublasStatus_t require_operation(Parameter parameter, cublasOperation_t operation) {
    if ((unsigned)operation <= CUBLAS_OP_C) return CUBLAS_STATUS_SUCCESS;
    complain(parameter);
    return refuse_blas(CUBLAS_STATUS_INVALID_VALUE, "Pass CUBLAS_OP_N or CUBLAS_OP_T.",
                       "is given %d, which is not an operation", (int)operation);
}

cublasStatus_t require_count(Parameter parameter, const char *name, int count) {
    if (count >= 0) return CUBLAS_STATUS_SUCCESS;
    complain(parameter);
    return refuse_value("is given %d for %s", count, name);
}

cublasStatus_t require_lead(Parameter parameter, const BlasArray *array) {
    if (array->shape == SHAPE_VECTOR ? array->lead : array->lead >= MAX(array->rows, 1))
        return CUBLAS_STATUS_SUCCESS;
    complain(parameter);
    if (array->shape == SHAPE_VECTOR) return refuse_value("is given 0 for inc%s", array->name);
    return refuse_blas(CUBLAS_STATUS_INVALID_VALUE, advice_on_lead(array),
                       "is given %d for ld%c, but %s is %d x %d as stored", array->lead,
                       tolower(array->name[0]), array->name, array->rows, array->columns);
}

cublasStatus_t require_algorithm(Parameter parameter, cublasGemmAlgo_t algorithm) {
    enum { AUTOTUNE = 999 };
    if ((algorithm >= CUBLAS_GEMM_DEFAULT && algorithm <= CUBLAS_GEMM_ALGO23) ||
        (algorithm >= CUBLAS_GEMM_DEFAULT_TENSOR_OP && algorithm <= CUBLAS_GEMM_ALGO15_TENSOR_OP) ||
        (int)algorithm == AUTOTUNE)
        return CUBLAS_STATUS_SUCCESS;
    complain(parameter);
    return refuse_value("is given %d, which is not an algorithm", (int)algorithm);
}
