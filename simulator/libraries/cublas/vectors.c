// Level 1: routines on vectors. Sums are kept in more bits than their terms have, since a plain
// loop would be far less accurate than a GPU's tree of partial sums.
#include "libraries/cublas/call.h"

#include <math.h>

// Unlike the other routines, scal multiplies even by 0, and so leaves a NaN as it is.
static bool compute_multiple(const Call *call, int index) {
    View x;
    if (!array_open(&call->c, index, TO_UPDATE, &x)) return false;
    if (!call->is_left_out) views_add(&x, call->alpha, &x, 0, &(View){0});
    return true;
}

static bool compute_exchange(const Call *call, int index) {
    View x, y;
    double xs[CHUNK], ys[CHUNK];
    const bool rotates = call->workload.operations > 0;
    if (!array_open(&call->a, index, TO_UPDATE, &x) || !array_open(&call->c, index, TO_UPDATE, &y))
        return false;
    for (int64_t at = 0; at < x.rows && !call->is_left_out; at += CHUNK) {
        const int64_t count = MIN(CHUNK, x.rows - at);
        view_load(&x, at, 0, count, xs);
        view_load(&y, at, 0, count, ys);
        for (int64_t i = 0; rotates && i < count; i++) {
            const double new_x = call->alpha * xs[i] + call->beta * ys[i];
            ys[i] = call->alpha * ys[i] - call->beta * xs[i];
            xs[i] = new_x;
        }
        view_store(&x, at, 0, count, rotates ? xs : ys);
        view_store(&y, at, 0, count, rotates ? ys : xs);
    }
    return true;
}

// A long double has room for the square of any double.
static long double chunk_sum(Reduction reduction, const double *xs, const double *ys,
                             int64_t count) {
    long double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += reduction == SUM_OF_SIZES ? fabs(xs[i]) : (long double)xs[i] * ys[i];
    return sum;
}

static double reduce(Reduction reduction, const View *x, const View *y) {
    const double sign = reduction == PLACE_OF_LEAST ? -1 : 1;
    double xs[CHUNK], ys[CHUNK], best = 0, place = 0;
    long double sum = 0;
    for (int64_t at = 0; at < x->rows; at += CHUNK) {
        const int64_t count = MIN(CHUNK, x->rows - at);
        view_load(x, at, 0, count, xs);
        if (y->data) view_load(y, at, 0, count, ys);
        if (reduction < PLACE_OF_MOST) sum += chunk_sum(reduction, xs, y->data ? ys : xs, count);
        for (int64_t i = 0; reduction >= PLACE_OF_MOST && i < count; i++)
            if (place == 0 || sign * fabs(xs[i]) > best)
                best = sign * fabs(xs[i]), place = (double)(at + i + 1);
    }
    if (reduction >= PLACE_OF_MOST) return place;
    return (double)(reduction == NORM ? sqrtl(sum) : sum);
}

static bool compute_reduction(const Call *call, int index) {
    View x = {0}, y = {0}, result;
    if (call->a.columns > 0 && (!array_open(&call->a, index, TO_READ, &x) ||
                                (call->b.name && !array_open(&call->b, index, TO_READ, &y))))
        return false;
    if (!array_open(&call->c, index, TO_WRITE, &result)) return false;
    if (call->is_left_out) x.rows = 0;
    view_store(&result, 0, 0, 1, &(double){reduce(call->reduction, &x, &y)});
    return true;
}

// Times were recorded for floats that lie side by side, so a length is given as so many of those.
static Workload vector_workload(const char *routine, const BlasArray *x, int operations_each) {
    const double step =
        MIN((double)type_size(x->type) * MAX(fabs((double)x->lead), 1), SECTOR_BYTES);
    const double count = MAX(x->columns, 0);
    return (Workload){
        routine, {count * step / sizeof(float)}, count * operations_each, .bytes = count * step};
}

static cublasStatus_t submit_on_vectors(cublasHandle_t handle, const char *routine,
                                        int operations_each, Call call) {
    TRY_BLAS(require_blas_handle(handle));
    if (call.c.shape == SHAPE_SCALAR && !call.c.pointer)
        return refuse_blas(CUBLAS_STATUS_MAPPING_ERROR, NULL, "is given NULL for the result");
    if (call.a.columns <= 0 && call.c.shape != SHAPE_SCALAR) return CUBLAS_STATUS_SUCCESS;
    call.workload = vector_workload(routine, &call.a, operations_each);
    return call_submit(handle, call);
}

// A routine on one vector takes it to be empty unless its increment is positive.
static BlasArray lone_vector(const void *x, cudaDataType type, int n, int incx) {
    return blas_vector("x", x, type, incx > 0 ? n : 0, incx);
}

// NOLINTBEGIN(bugprone-macro-parentheses): some arguments are types
#define X(type) blas_vector("x", x, type, n, incx)
#define Y(type) blas_vector("y", y, type, n, incy)

#define REDUCTION(name, T, type, Result, result_type, routine, how)                            \
    cublasStatus_t name(cublasHandle_t handle, int n, const T *x, int incx, Result *result) {  \
        LOCKED;                                                                                \
        return submit_on_vectors(handle, routine, how == NORM ? 2 : 1,                         \
                                 (Call){compute_reduction, .a = lone_vector(x, type, n, incx), \
                                        .c = blas_scalar("the result", result, result_type),   \
                                        .reduction = how});                                    \
    }

#define LEVEL_1(S, s, T, type)                                                                     \
    cublasStatus_t cublas##S##axpy(cublasHandle_t handle, int n, const T *alpha, const T *x,       \
                                   int incx, T *y, int incy) {                                     \
        LOCKED;                                                                                    \
        return submit_on_vectors(handle, "axpy", 2,                                                \
                                 (Call){compute_sum,                                               \
                                        {blas_scalar("alpha", alpha, type)},                       \
                                        X(type),                                                   \
                                        Y(type),                                                   \
                                        Y(type),                                                   \
                                        .beta = 1});                                               \
    }                                                                                              \
    cublasStatus_t cublas##S##scal(cublasHandle_t handle, int n, const T *alpha, T *x, int incx) { \
        LOCKED;                                                                                    \
        return submit_on_vectors(handle, "scal", 1,                                                \
                                 (Call){compute_multiple,                                          \
                                        {blas_scalar("alpha", alpha, type)},                       \
                                        lone_vector(x, type, n, incx),                             \
                                        .c = X(type)});                                            \
    }                                                                                              \
    cublasStatus_t cublas##S##copy(cublasHandle_t handle, int n, const T *x, int incx, T *y,       \
                                   int incy) {                                                     \
        LOCKED;                                                                                    \
        return submit_on_vectors(handle, "copy", 0,                                                \
                                 (Call){compute_sum, .a = X(type), .c = Y(type), .alpha = 1});     \
    }                                                                                              \
    cublasStatus_t cublas##S##swap(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy) { \
        LOCKED;                                                                                    \
        return submit_on_vectors(handle, "swap", 0,                                                \
                                 (Call){compute_exchange, .a = X(type), .c = Y(type)});            \
    }                                                                                              \
    cublasStatus_t cublas##S##rot(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,    \
                                  const T *cosine, const T *sine) {                                \
        LOCKED;                                                                                    \
        return submit_on_vectors(                                                                  \
            handle, "swap", 6,                                                                     \
            (Call){compute_exchange,                                                               \
                   {blas_scalar("c", cosine, type), blas_scalar("s", sine, type)},                 \
                   X(type),                                                                        \
                   .c = Y(type)});                                                                 \
    }                                                                                              \
    cublasStatus_t cublas##S##dot(cublasHandle_t handle, int n, const T *x, int incx, const T *y,  \
                                  int incy, T *result) {                                           \
        LOCKED;                                                                                    \
        return submit_on_vectors(handle, "dot", 2,                                                 \
                                 (Call){compute_reduction, .a = X(type), Y(type),                  \
                                        blas_scalar("the result", result, type),                   \
                                        .reduction = DOT_PRODUCT});                                \
    }                                                                                              \
    REDUCTION(cublas##S##nrm2, T, type, T, type, "nrm2", NORM)                                     \
    REDUCTION(cublas##S##asum, T, type, T, type, "asum", SUM_OF_SIZES)                             \
    REDUCTION(cublasI##s##amax, T, type, int, CUDA_R_32I, "amax", PLACE_OF_MOST)                   \
    REDUCTION(cublasI##s##amin, T, type, int, CUDA_R_32I, "amax", PLACE_OF_LEAST)
// NOLINTEND(bugprone-macro-parentheses)

LEVEL_1(S, s, float, CUDA_R_32F)
LEVEL_1(D, d, double, CUDA_R_64F)
