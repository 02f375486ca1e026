// The tensor cores' arithmetic, as an H100 does it.
//
// For FP16, BF16 and TF32, the products are exact and are not normalised: each has the sum of its
// factors' exponents. They and the addend are aligned to the largest exponent among them, and cut
// off 25 bits after the point. Their exact sum is then cut off again to fit FP32, or rounded to
// nearest even for FP16. Integers are summed exactly, and FP64 by a chain of fused multiply-adds.
#include "machine/float_format.h"
#include "machine/matrix.h"
#include "machine/operations.h"
#include "support/bits.h"

#include <math.h>

enum {
    KEPT_BITS = 25,
    COLUMNS = 8,          // of the result that are summed side by side, as one vector
    NO_EXPONENT = -10000, // of a zero, which takes no part in the alignment
    LEAST_EXPONENT = -133,
};

/** Numbers as `significand * 2^exponent`. A subnormal one has the least normal exponent. */
typedef struct {
    _Alignas(32) float significands[MOST_TILE_ELEMENTS];
    int32_t exponents[MOST_TILE_ELEMENTS];
    bool is_finite;
} Unpacked;

// Clearing the arrays would be slow, and the analyser cannot see that a tile's shape fills them.
// NOLINTBEGIN(clang-analyzer-core.*)
ALWAYS_INLINE float power_of_two(int32_t exponent) {
    return float_of_bits((uint32_t)(exponent + 127) << 23);
}

ALWAYS_INLINE void unpack_format(Unpacked *restrict to, const void *restrict from, unsigned count,
                                 unsigned bits, unsigned exponent_bits, unsigned fraction_bits) {
    const int32_t top = (1 << exponent_bits) - 1;
    int32_t largest = 0;
    for (unsigned i = 0; i < count; i++) {
        const uint32_t word =
            bits == 16 ? (uint32_t)((const uint16_t *)from)[i] << 16 : ((const uint32_t *)from)[i];
        const int32_t field = (int32_t)(word << 1 >> (32 - exponent_bits));
        const int32_t whole = (int32_t)(word << (1 + exponent_bits) >> (32 - fraction_bits)) |
                              MIN(field, 1) << fraction_bits;
        const float magnitude = (float)whole * power_of_two(-(int32_t)fraction_bits);
        to->significands[i] = float_of_bits(bits_of_float(magnitude) | (word & 1U << 31));
        to->exponents[i] = MAX(field, 1) - top / 2 + (1 - MIN(whole, 1)) * NO_EXPONENT;
        largest = MAX(largest, field);
    }
    to->is_finite = largest < top;
}

ALWAYS_INLINE void unpack_tile(Unpacked *to, const void *from, unsigned count, PtxType type) {
    if (type == TYPE_F16) unpack_format(to, from, count, 16, 5, 10);
    if (type == TYPE_BF16) unpack_format(to, from, count, 16, 8, 7);
    if (type == TYPE_TF32) unpack_format(to, from, count, 32, 8, 10);
    if (type == TYPE_F32) unpack_format(to, from, count, 32, 8, 23);
}

// The bits that are kept of a term, which lies `below` the largest exponent.
ALWAYS_INLINE int32_t align(float significand, int32_t below) {
    return (int32_t)(significand * power_of_two(MAX(KEPT_BITS - below, -2 * KEPT_BITS)));
}

typedef struct {
    unsigned m, n, k;
    unsigned first, end; // the part of `k` that is summed
    Unpacked a, b, c;
} Step;

ALWAYS_INLINE void sum_columns(const Step *restrict step, size_t row, size_t column,
                               double *restrict sums) {
    const size_t n = step->n, at = row * n + column;
    const float *a = step->a.significands + row * step->k, *b = step->b.significands + column;
    const int32_t *a_exponents = step->a.exponents + row * step->k,
                  *b_exponents = step->b.exponents + column;
    int32_t largest[COLUMNS], total[COLUMNS] = {0}; // 16 products just fit, without the addend
    for (size_t j = 0; j < COLUMNS; j++)
        largest[j] = MAX(step->c.exponents[at + j], LEAST_EXPONENT);
    for (size_t k = step->first; k < step->end; k++)
#pragma GCC unroll 1
        for (size_t j = 0; j < COLUMNS; j++)
            largest[j] = MAX(largest[j], a_exponents[k] + b_exponents[k * n + j]);
    for (size_t k = step->first; k < step->end; k++)
#pragma GCC unroll 1
        for (size_t j = 0; j < COLUMNS; j++)
            total[j] +=
                align(a[k] * b[k * n + j], largest[j] - a_exponents[k] - b_exponents[k * n + j]);
    for (size_t j = 0; j < COLUMNS; j++) {
        const int32_t addend =
            align(step->c.significands[at + j], largest[j] - step->c.exponents[at + j]);
        const double scale = double_of_bits((uint64_t)(largest[j] - KEPT_BITS + 1023) << 52);
        sums[at + j] = ((double)total[j] + addend) * scale;
    }
}

// In place of its significand, an infinity or a NaN. Whatever else is 1, -1 or 0.
static float kind_of(const Unpacked *tile, size_t index, PtxType type) {
    const float significand = tile->significands[index];
    if (tile->exponents[index] <= (type == TYPE_F16 ? 15 : 127))
        return significand == 0 ? 0 : copysignf(1, significand);
    return fabsf(significand) == 1 ? significand * INFINITY : NAN;
}

static void mend_non_finite(const Step *step, PtxType factor, PtxType addend, double *sums) {
    for (size_t at = 0; at < (size_t)step->m * step->n; at++) {
        float sum = kind_of(&step->c, at, addend);
        for (size_t k = step->first; k < step->end; k++)
            sum += kind_of(&step->a, at / step->n * step->k + k, factor) *
                   kind_of(&step->b, k * step->n + at % step->n, factor);
        if (!isfinite(sum)) sums[at] = sum;
    }
}

// Only what reaches 2^128 is infinite. The card has no negative zero here, and one NaN.
ALWAYS_INLINE uint32_t cut_to_float(double sum) {
    const uint32_t nearest = bits_of_float((float)sum);
    const double magnitude = fabs(sum);
    const uint32_t cut =
        nearest - (uint32_t)((fabs((double)(float)sum) > magnitude) & (magnitude < 0x1p128));
    return (cut & (uint32_t)ones_if(cut << 1 != 0));
}

// float_encode(), without branches. Adding a large power of two rounds at the last place of FP16.
ALWAYS_INLINE uint16_t round_to_half(double sum) {
    const uint32_t top = (uint32_t)(bits_of_double(sum) >> 32), size = top & INT32_MAX;
    const int32_t exponent = MIN(MAX((int32_t)(size >> 20) - 1023, -14), 16);
    const double large = double_of_bits((uint64_t)(exponent + 42 + 1023) << 52);
    const uint32_t units = (uint32_t)bits_of_double(fabs(sum) + large);
    const uint32_t magnitude =
        MIN((((uint32_t)(exponent + 14) << 10) + units) | ones_if(exponent == 16), 0x7c00);
    const uint32_t is_nan = ones_if(size > 0x7ff00000);
    return (uint16_t)(((magnitude | (top >> 16 & 0x8000)) & ~is_nan) | (0x7fff & is_nan));
}

VECTORISED static void multiply_floats(const MatrixOpcode *opcode, const void *a, const void *b,
                                       const void *c, void *d) {
    const PtxType factor = opcode->types[TILE_A], result = opcode->types[TILE_D];
    const unsigned count = opcode->m * opcode->n;
    const unsigned depth = opcode->is_wmma && factor == TYPE_TF32 ? WMMA_TF32_DEPTH : opcode->k;
    PtxType addend = opcode->types[TILE_C];
    // With mixed types, the sums are in FP32, and are converted before or after.
    const bool is_half = addend == TYPE_F16 && result == TYPE_F16;
    _Alignas(32) double sums[MOST_TILE_ELEMENTS];
    _Alignas(32) uint32_t floats[MOST_TILE_ELEMENTS];
    if (addend == TYPE_F16 && !is_half) {
        for (unsigned i = 0; i < count; i++)
            floats[i] = bits_of_float((float)float_decode(((const uint16_t *)c)[i], TYPE_F16));
        c = floats;
        addend = TYPE_F32;
    }

    Step step;
    step.m = opcode->m, step.n = opcode->n, step.k = opcode->k;
    unpack_tile(&step.a, a, step.m * step.k, factor);
    unpack_tile(&step.b, b, step.k * step.n, factor);
    for (step.first = 0; step.first < step.k; step.first = step.end, c = floats) {
        step.end = step.first + depth;
        unpack_tile(&step.c, c, count, addend);
        for (size_t row = 0; row < step.m; row++)
            for (size_t column = 0; column < step.n; column += COLUMNS)
                sum_columns(&step, row, column, sums);
        const bool is_finite = step.a.is_finite && step.b.is_finite && step.c.is_finite;
        if (!is_finite) mend_non_finite(&step, factor, addend, sums);
        for (unsigned i = 0; i < count; i++) floats[i] = cut_to_float(sums[i]);
        for (unsigned i = 0; !is_finite && i < count; i++)
            if (isnan(sums[i])) floats[i] = (uint32_t)float_encode(NAN, TYPE_F32, ROUND_NEAREST);
    }

    if (result == TYPE_F32) {
        memcpy(d, floats, count * sizeof *floats);
        return;
    }
    for (unsigned i = 0; !is_half && i < count; i++) sums[i] = float_of_bits(floats[i]);
    uint16_t *halves = d;
    const uint16_t unwanted = is_half ? 0x8000 : 0;
    for (unsigned i = 0; i < count; i++) halves[i] = round_to_half(sums[i]);
    for (unsigned i = 0; i < count; i++) halves[i] = halves[i] == unwanted ? 0 : halves[i];
}

ALWAYS_INLINE void widen(int32_t *restrict to, const uint8_t *restrict from, unsigned count,
                         PtxType type) {
    const int32_t sign = type_is_signed(type) ? 0x80 : 0;
    for (unsigned i = 0; i < count; i++) to[i] = (from[i] ^ sign) - sign;
}

VECTORISED static void multiply_integers(const MatrixOpcode *opcode, const uint8_t *a_bytes,
                                         const uint8_t *b_bytes, const int32_t *c, int32_t *d) {
    const size_t n = opcode->n, depth = opcode->k;
    _Alignas(32) int32_t a[MOST_TILE_ELEMENTS], b[MOST_TILE_ELEMENTS];
    widen(a, a_bytes, opcode->m * opcode->k, opcode->types[TILE_A]);
    widen(b, b_bytes, opcode->k * opcode->n, opcode->types[TILE_B]);
    for (size_t at = 0; at < opcode->m * n; at += COLUMNS) {
        const int32_t *row = a + at / n * depth, *columns = b + at % n;
        int32_t total[COLUMNS] = {0};
        for (size_t k = 0; k < depth; k++)
#pragma GCC unroll 1
            for (size_t j = 0; j < COLUMNS; j++) total[j] += row[k] * columns[k * n + j];
        for (size_t j = 0; j < COLUMNS; j++) {
            const int64_t sum = (int64_t)c[at + j] + total[j];
            d[at + j] = (int32_t)(opcode->saturates ? MIN(MAX(sum, INT32_MIN), INT32_MAX) : sum);
        }
    }
}

// NOLINTEND(clang-analyzer-core.*)

// Hosts differ in which NaN a fused multiply-add passes on, and in the one that it makes.
static uint64_t fuse(const Instruction *rounding, uint64_t a, uint64_t b, uint64_t c) {
    const uint64_t quiet = UINT64_C(1) << 51, made = UINT64_C(0xfff8) << 48;
    const uint64_t result = float_multiply_add(rounding, &(Values){a, b, .c = c});
    if (!isnan(double_of_bits(result))) return result;
    const uint64_t in_order[] = {b, c, a};
    for (size_t i = 0; i < COUNT_OF(in_order); i++)
        if (isnan(double_of_bits(in_order[i]))) return in_order[i] | quiet;
    return made;
}

static void multiply_doubles(const MatrixOpcode *opcode, const uint64_t *a, const uint64_t *b,
                             const uint64_t *c, uint64_t *d) {
    const Instruction rounding = {.type = TYPE_F64, .rounding = opcode->rounding};
    const size_t n = opcode->n, depth = opcode->k;
    for (size_t at = 0; at < opcode->m * n; at++) {
        d[at] = c[at];
        for (size_t k = 0; k < depth; k++)
            d[at] = fuse(&rounding, a[at / n * depth + k], b[k * n + at % n], d[at]);
    }
}

void multiply_tiles(const MatrixOpcode *opcode, const void *a, const void *b, const void *c,
                    void *d) {
    if (opcode->types[TILE_D] == TYPE_S32)
        multiply_integers(opcode, a, b, c, d);
    else if (opcode->types[TILE_D] == TYPE_F64)
        multiply_doubles(opcode, a, b, c, d);
    else
        multiply_floats(opcode, a, b, c, d);
}
