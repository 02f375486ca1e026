// cuBLAS's copies of vectors and matrices, which are the runtime's copies in other words.
#include "libraries/cublas/status.h"

static cublasStatus_t transfer(int rows, int columns, int size, const void *from, int from_step,
                               void *to, int to_step, enum cudaMemcpyKind kind,
                               const cudaStream_t *stream) {
    if (rows < 0 || columns < 0)
        return refuse_blas(rows == 1 ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_INVALID_VALUE,
                           NULL, "is given a negative number of elements");
    if (size <= 0) return refuse_value("is given elements of %d bytes", size);
    if (from_step <= 0 || to_step <= 0)
        return refuse_value("is given an increment or a leading dimension below 1");
    size_t width = (size_t)rows * (size_t)size, height = (size_t)columns;
    size_t from_pitch = (size_t)from_step * (size_t)size, to_pitch = (size_t)to_step * (size_t)size;
    if (from_pitch == width && to_pitch == width) {
        from_pitch = to_pitch = width *= height;
        height = 1;
    }
    if (rows > MIN(from_step, to_step))
        return refuse_blas(CUBLAS_STATUS_MAPPING_ERROR,
                           "A leading dimension is the distance between the starts of columns, so "
                           "it is at least the number of rows.",
                           "is given %d rows, and a leading dimension of %d", rows,
                           MIN(from_step, to_step));
    runtime_errors_become(CUBLAS_STATUS_MAPPING_ERROR);
    return status_for(
        stream ? cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, *stream)
               : cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind));
}

// A vector is a matrix of one row, whose leading dimension is the increment.
#define TRANSFERS(name, kind, rows, columns, ...)                                                \
    cublasStatus_t name(__VA_ARGS__, int size, const void *from, int from_step, void *to,        \
                        int to_step) {                                                           \
        LOCKED;                                                                                  \
        return transfer(rows, columns, size, from, from_step, to, to_step, kind, NULL);          \
    }                                                                                            \
    cublasStatus_t name##Async(__VA_ARGS__, int size, const void *from, int from_step, void *to, \
                               int to_step, cudaStream_t stream) {                               \
        LOCKED;                                                                                  \
        return transfer(rows, columns, size, from, from_step, to, to_step, kind, &stream);       \
    }
TRANSFERS(cublasSetVector, cudaMemcpyHostToDevice, 1, n, int n)
TRANSFERS(cublasGetVector, cudaMemcpyDeviceToHost, 1, n, int n)
TRANSFERS(cublasSetMatrix, cudaMemcpyHostToDevice, rows, columns, int rows, int columns)
TRANSFERS(cublasGetMatrix, cudaMemcpyDeviceToHost, rows, columns, int rows, int columns)
