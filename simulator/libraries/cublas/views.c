#include "libraries/cublas/views.h"

#include <math.h>

int type_size(cudaDataType type) {
    switch (type) {
    case CUDA_R_8I:
        return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF:
        return 2;
    case CUDA_R_32F:
    case CUDA_R_32I:
        return 4;
    case CUDA_R_64F:
        return 8;
    default:
        return 0;
    }
}

// The machine's own conversions handle every rounding mode, and are too slow for whole matrices.
typedef union {
    uint32_t bits;
    float value;
} Float;

ALWAYS_INLINE float from_half(uint32_t half) {
    Float number = {(half & 0x7fff) << 13};
    number.value *= 0x1p112F;
    number.bits |= (half & 0x8000) << 16 | ((half & 0x7c00) == 0x7c00 ? 0x7f800000 : 0);
    return number.value;
}

ALWAYS_INLINE uint16_t to_half(double value) {
    const Float given = {.value = (float)value};
    const Float scaled = {.value = rounded_to_half(given.value) * 0x1p-112F};
    return (uint16_t)((given.bits >> 16 & 0x8000) | (scaled.bits >> 13 & 0x7fff));
}

ALWAYS_INLINE float from_bfloat16(uint32_t upper) {
    return (Float){upper << 16}.value;
}

ALWAYS_INLINE uint16_t to_bfloat16(double value) {
    const uint32_t bits = (Float){.value = (float)value}.bits;
    return (uint16_t)(isnan(value) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

// A loop of its own for neighbouring elements lets the compiler vectorise it.
#define EACH_ELEMENT(Type, statement)                                               \
    do {                                                                            \
        __typeof__(Type) *element =                                                 \
            (Type *)view->data + row * view->row_step + column * view->column_step; \
        const int64_t step = view->row_step;                                        \
        if (step == 1)                                                              \
            for (int64_t i = 0, at = 0; i < count; i++, at++) (statement);          \
        else                                                                        \
            for (int64_t i = 0, at = 0; i < count; i++, at += step) (statement);    \
    } while (0)

VECTORISED static void load(const View *view, int64_t row, int64_t column, int64_t count,
                            double *restrict values) {
    if (view->type == CUDA_R_32F) EACH_ELEMENT(float, values[i] = element[at]);
    if (view->type == CUDA_R_64F) EACH_ELEMENT(double, values[i] = element[at]);
    if (view->type == CUDA_R_16F) EACH_ELEMENT(uint16_t, values[i] = from_half(element[at]));
    if (view->type == CUDA_R_16BF) EACH_ELEMENT(uint16_t, values[i] = from_bfloat16(element[at]));
    if (view->type == CUDA_R_8I) EACH_ELEMENT(int8_t, values[i] = element[at]);
    if (view->type == CUDA_R_32I) EACH_ELEMENT(int32_t, values[i] = element[at]);
}

VECTORISED static void store(const View *view, int64_t row, int64_t column, int64_t count,
                             const double *restrict values) {
    if (view->type == CUDA_R_32F) EACH_ELEMENT(float, element[at] = (float)values[i]);
    if (view->type == CUDA_R_64F) EACH_ELEMENT(double, element[at] = values[i]);
    if (view->type == CUDA_R_16F) EACH_ELEMENT(uint16_t, element[at] = to_half(values[i]));
    if (view->type == CUDA_R_16BF) EACH_ELEMENT(uint16_t, element[at] = to_bfloat16(values[i]));
    if (view->type == CUDA_R_32I) EACH_ELEMENT(uint32_t, element[at] = (uint32_t)llrint(values[i]));
}

// Functions with clones stay static, because gcc would export them even if they were hidden.
void view_load(const View *view, int64_t row, int64_t column, int64_t count, double *values) {
    load(view, row, column, count, values);
}

void view_store(const View *view, int64_t row, int64_t column, int64_t count,
                const double *values) {
    store(view, row, column, count, values);
}

VECTORISED static void add_chunk(const View *sum, double alpha, const View *a, double beta,
                                 const View *b, int64_t row, int64_t column) {
    const int64_t count = MIN(CHUNK, sum->rows - row);
    double first[CHUNK], second[CHUNK];
    if (a->data) view_load(a, row, column, count, first);
    if (b->data) view_load(b, row, column, count, second);
    // NOLINTBEGIN(clang-analyzer-core.*): it does not see that the loads fill `count` values
    if (a->data && b->data)
        for (int64_t i = 0; i < count; i++) first[i] = fma(alpha, first[i], beta * second[i]);
    else if (a->data)
        for (int64_t i = 0; i < count; i++) first[i] *= alpha;
    else
        for (int64_t i = 0; i < count; i++) first[i] = b->data ? beta * second[i] : 0;
    // NOLINTEND(clang-analyzer-core.*)
    view_store(sum, row, column, count, first);
}

// A few columns at a time, so that a transposed view uses all of each cache line.
void views_add(const View *sum, double alpha, const View *a, double beta, const View *b) {
    const int64_t width = a->row_step > 1 || b->row_step > 1 ? 16 : 1;
    for (int64_t left = 0; left < sum->columns; left += width)
        for (int64_t row = 0; row < sum->rows; row += CHUNK)
            for (int64_t column = left; column < MIN(left + width, sum->columns); column++)
                add_chunk(sum, alpha, a, beta, b, row, column);
}
