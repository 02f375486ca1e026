// Floating-point arithmetic in every format and rounding mode. FP64 uses the CPU's own rounding.
// Narrower formats are computed in double, rounded to odd, which a second rounding cannot spoil.
#include "machine/float_format.h"
#include "machine/operations.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

typedef double Formula(double a, double b, double c);
static Formula float_multiply_add_formula;

static double evaluate_rounding(Formula *formula, double a, double b, double c, int mode,
                                bool *is_inexact) {
    fenv_t saved;
    feholdexcept(&saved);
    fesetround(mode);
    Formula *volatile opaque = formula; // keeps the arithmetic between the changes of mode
    double result = opaque(a, b, c);
    *is_inexact = fetestexcept(FE_INEXACT);
    fesetenv(&saved);
    return result;
}

// Whether a double could be a value of a narrower format, or halfway between two. Only then can it
// matter which way it was itself rounded.
static bool is_near_a_boundary(double value) {
    return (bits_of_double(value) & low_bits(28)) == 0;
}

// A product of two narrow values is exact, and so is taking the larger term back off a sum.
static bool is_exact_sum(double sum, double product, double c) {
    return sum - product == c && sum - c == product;
}

ALWAYS_INLINE double evaluate(const Instruction *instruction, Formula *formula, double a, double b,
                              double c) {
    static const int modes[] = {[ROUND_NEAREST] = FE_TONEAREST,
                                [ROUND_ZERO] = FE_TOWARDZERO,
                                [ROUND_DOWN] = FE_DOWNWARD,
                                [ROUND_UP] = FE_UPWARD,
                                [ROUND_AWAY] = FE_TONEAREST};
    double result = formula(a, b, c);
    bool is_inexact, is_nearest = instruction->rounding == ROUND_NEAREST;
    if (has_flag(instruction, FLAG_APPROXIMATE)) return result;
    if (instruction->type == TYPE_F64 || result == 0) // the sign of a zero depends on the mode too
        return is_nearest
                   ? result
                   : evaluate_rounding(formula, a, b, c, modes[instruction->rounding], &is_inexact);
    if (!is_near_a_boundary(result)) return result;
    if (formula == float_multiply_add_formula && is_exact_sum(result, a * b, c)) return result;
    result = evaluate_rounding(formula, a, b, c, FE_TOWARDZERO, &is_inexact);
    return double_of_bits(bits_of_double(result) | is_inexact);
}

static uint64_t apply_in_full(const Instruction *instruction, const Values *values,
                              Formula *formula, bool rounds) {
    PtxType type = element_type(instruction->type);
    uint64_t result = 0;
    for (unsigned at = 0; at < type_bits(instruction->type); at += type_bits(type)) {
        double a = float_input(instruction, values->a >> at, type);
        double b = float_input(instruction, values->b >> at, type);
        double c = float_input(instruction, values->c >> at, type);
        double value = rounds ? evaluate(instruction, formula, a, b, c) : formula(a, b, c);
        if (has_flag(instruction, FLAG_KEEP_NAN) && isunordered(a, b)) value = NAN;
        result |= float_result(instruction, value, type) << at;
    }
    return result;
}

static bool is_subnormal_float(uint64_t bits) {
    return fpclassify(float_of_bits((uint32_t)bits)) == FP_SUBNORMAL;
}

// Most instructions are of FP32 or FP64, round to nearest, and meet only ordinary numbers.
ALWAYS_INLINE uint64_t apply(const Instruction *instruction, const Values *values, Formula *formula,
                             bool rounds) {
    if (instruction->rounding != ROUND_NEAREST ||
        has_flag(instruction, FLAG_SATURATE | FLAG_RELU | FLAG_STAY_FINITE | FLAG_KEEP_NAN))
        return apply_in_full(instruction, values, formula, rounds);
    const bool flushes = has_flag(instruction, FLAG_FTZ);
    if (instruction->type == TYPE_F64 && !flushes)
        return bits_of_double(formula(double_of_bits(values->a), double_of_bits(values->b),
                                      double_of_bits(values->c)));
    if (instruction->type == TYPE_F32 &&
        !(flushes && (is_subnormal_float(values->a) || is_subnormal_float(values->b) ||
                      is_subnormal_float(values->c)))) {
        const double a = float_of_bits((uint32_t)values->a), b = float_of_bits((uint32_t)values->b),
                     c = float_of_bits((uint32_t)values->c);
        const double value = rounds ? evaluate(instruction, formula, a, b, c) : formula(a, b, c);
        if (isgreaterequal(fabs(value), FLT_MIN) || value == 0) return bits_of_float((float)value);
    }
    return apply_in_full(instruction, values, formula, rounds);
}

#define FORMULA(name, rounds, expression)                           \
    static double name##_formula(double a, double b, double c) {    \
        (void)b, (void)c;                                           \
        return expression;                                          \
    }                                                               \
    uint64_t name(const Instruction *instruction, Values *values) { \
        return apply(instruction, values, name##_formula, rounds);  \
    }

// A number beats a NaN, and -0 is less than +0.
static double extreme(double a, double b, bool wants_less) {
    if (isunordered(a, b)) return isnan(a) ? b : a;
    bool is_less = a < b || (a == b && signbit(a));
    return is_less == wants_less ? a : b;
}

FORMULA(float_add, true, a + b)
FORMULA(float_subtract, true, a - b)
FORMULA(float_multiply, true, (a * b))
FORMULA(float_multiply_add, true, fma(a, b, c))

FORMULA(float_reciprocal, true, 1 / a)
FORMULA(float_root, true, sqrt(a))
FORMULA(float_reciprocal_root, false, 1 / sqrt(a))
FORMULA(float_sine, false, sin(a))
FORMULA(float_cosine, false, cos(a))
FORMULA(float_log2, false, log2(a))
FORMULA(float_exp2, false, exp2(a))
FORMULA(float_tanh, false, tanh(a))
FORMULA(float_absolute, false, fabs(a))
FORMULA(float_negate, false, -a)
FORMULA(float_minimum, false, extreme(a, b, true))
FORMULA(float_maximum, false, extreme(a, b, false))

static double quotient(double a, double b, double c) {
    (void)c;
    return a / b;
}

// div.approx multiplies by a reciprocal, which is flushed to zero if the divisor is this large.
static double approximate_quotient(double a, double b, double c) {
    return fabs(b) > 0x1p126 ? a * copysign(0, b) : quotient(a, b, c);
}

uint64_t float_divide(const Instruction *instruction, Values *values) {
    return apply(instruction, values,
                 has_flag(instruction, FLAG_BY_RECIPROCAL) ? approximate_quotient : quotient, true);
}

uint64_t float_copy_sign(const Instruction *instruction, Values *values) {
    uint64_t magnitude = low_bits(type_bits(instruction->type) - 1);
    return (values->a & ~magnitude) | (values->b & magnitude);
}

uint64_t float_test(const Instruction *instruction, Values *values) {
    double value = float_decode(values->a, instruction->type);
    bool is_subnormal = float_flush(values->a, instruction->type) != values->a;
    switch (instruction->mode) {
    case MODE_FINITE:
        return isfinite(value) != 0;
    case MODE_INFINITE:
        return isinf(value) != 0;
    case MODE_NUMBER:
        return !isnan(value);
    case MODE_NAN:
        return isnan(value) != 0;
    case MODE_NORMAL:
        return isfinite(value) && !is_subnormal; // PTX counts zero as normal
    default:
        return is_subnormal;
    }
}
