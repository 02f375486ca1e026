/** @file The scalars, vectors and matrices that a cuBLAS call is given, and the checks on them. */
#ifndef SIM_CUBLAS_ARRAYS_H
#define SIM_CUBLAS_ARRAYS_H

#include "libraries/cublas/status.h"
#include "libraries/cublas/views.h"

typedef enum { SHAPE_MATRIX, SHAPE_VECTOR, SHAPE_SCALAR } Shape;

/** As it is stored, a column at a time. A vector is one row, whose `lead` is its increment. */
typedef struct {
    const char *name; ///< as cuBLAS's manual has it, or NULL if the call has no such array
    const void *pointer;
    cudaDataType type;
    int rows, columns, lead;
    bool is_transposed;
    Shape shape;
    bool is_listed;  ///< `pointer` leads to a pointer for each matrix of a batch
    bool is_on_host; ///< a scalar, in the host's pointer mode
    int64_t stride;  ///< between the matrices of a batch, in elements
} BlasArray;

/** A matrix that has so many rows and columns once `operation` is applied. */
BlasArray blas_matrix(const char *name, const void *pointer, cudaDataType type,
                      cublasOperation_t operation, int rows, int columns, int lead);
BlasArray blas_vector(const char *name, const void *pointer, cudaDataType type, int count,
                      int increment);
BlasArray blas_scalar(const char *name, const void *pointer, cudaDataType type);

/** What to do about a leading dimension that is too small or too large. It is scratch_text(). */
const char *advice_on_lead(const BlasArray *matrix);

typedef enum { TO_READ = 1, TO_WRITE = 2, TO_UPDATE = TO_READ | TO_WRITE } Use;

/**
 * The running operation is about to use an array, or one matrix of its batch. Tells the observers,
 * and gives a view of it with its transposition applied. Or reports why not, and returns false.
 */
bool array_open(const BlasArray *array, int index, Use use, View *view);

/** The managed memory that opening arrays has moved to the device, since this was last called. */
uint64_t arrays_take_migrated_bytes(void);

#endif
