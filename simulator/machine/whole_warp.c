// The commonest instructions again, as loops over all 32 lanes that the compiler vectorises. They
// compute inactive lanes too, so none may trap. A property test holds each to its LaneFunction.
#include "machine/memory.h"
#include "machine/operations.h"

#include <fenv.h>
#include <math.h>

typedef uint32_t __attribute__((may_alias)) U32;
typedef int32_t __attribute__((may_alias)) S32;
typedef uint64_t __attribute__((may_alias)) U64;
typedef int64_t __attribute__((may_alias)) S64;
typedef float __attribute__((may_alias)) F32;
typedef double __attribute__((may_alias)) F64;

// A result may be one of the inputs, but never overlaps one partly.
#ifdef __clang__
#define LANES_ARE_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define LANES_ARE_INDEPENDENT _Pragma("GCC ivdep")
#endif

#define SIGNATURE(name) \
    VECTORISED static void name(void *result, const void *in_a, const void *in_b, const void *in_c)
#define LOAD_LANE(TypeA, TypeB, TypeC)           \
    const TypeA a = ((const TypeA *)in_a)[lane]; \
    const TypeB b = ((const TypeB *)in_b)[lane]; \
    const TypeC c = ((const TypeC *)in_c)[lane]; \
    (void)b, (void)c

#define DEFINE_COMPUTE(name, opcodes, Result, TypeA, TypeB, TypeC, expression) \
    SIGNATURE(name) {                                                          \
        LANES_ARE_INDEPENDENT FOR_LANES (lane) {                               \
            LOAD_LANE(TypeA, TypeB, TypeC);                                    \
            ((Result *)result)[lane] = (Result)(expression);                   \
        }                                                                      \
    }
#define DEFINE_COMPARE(name, opcodes, Type, operator)    \
    SIGNATURE(name) {                                    \
        Lanes holds = 0;                                 \
        FOR_LANES (lane) {                               \
            LOAD_LANE(Type, Type, Type);                 \
            holds |= lane_bit[lane] & ones_if(operator); \
        }                                                \
        *(U32 *)result = holds;                          \
    }
#define DEFINE_SELECT(name, opcodes, Type)                                             \
    SIGNATURE(name) {                                                                  \
        const Lanes chosen = *(const U32 *)in_c;                                       \
        LANES_ARE_INDEPENDENT FOR_LANES (lane) {                                       \
            const Type a = ((const Type *)in_a)[lane], b = ((const Type *)in_b)[lane]; \
            ((Type *)result)[lane] = chosen & lane_bit[lane] ? a : b;                  \
        }                                                                              \
    }
#define DEFINE_LOGIC(name, opcodes, expression) \
    SIGNATURE(name) {                           \
        const unsigned lane = 0;                \
        LOAD_LANE(U32, U32, U32);               \
        *(U32 *)result = (expression);          \
    }

// Every FP32 NaN that a GPU computes is this one.
ALWAYS_INLINE uint32_t canonical(float value) {
    return isnan(value) ? INT32_MAX : bits_of_float(value);
}

ALWAYS_INLINE uint32_t extreme(float a, float b, bool wants_less) {
    // As integers these order like the floats, with -0 below +0.
    int32_t left = (int32_t)bits_of_float(a), right = (int32_t)bits_of_float(b);
    bool is_less = (left ^ (left >> 31 & INT32_MAX)) < (right ^ (right >> 31 & INT32_MAX));
    return canonical(isnan(b) || (!isnan(a) && is_less == wants_less) ? a : b);
}

enum { ONE = 0x3f800000, SMALLEST_NORMAL = 0x00800000, EXPONENT = 0x7f800000 };

ALWAYS_INLINE uint32_t magnitude(float value) {
    return bits_of_float(value) & INT32_MAX;
}

// These choose by masks, as a compiler will not vectorise a choice between floats that may trap.
ALWAYS_INLINE float kept_if(bool condition, float value) {
    return float_of_bits(bits_of_float(value) & ones_if(condition));
}

ALWAYS_INLINE float flushed_if(bool condition, float value) {
    return float_of_bits(bits_of_float(value) & ~(INT32_MAX & ones_if(condition)));
}

ALWAYS_INLINE float flushed(float value) {
    return flushed_if(magnitude(value) < SMALLEST_NORMAL, value);
}

// A result that only rounds up to the smallest normal number is flushed too. Twice it shows that.
ALWAYS_INLINE uint32_t flushed_fma(float a, float b, float c) {
    const float result = fmaf(a, b, c);
    const bool is_near = magnitude(result) == SMALLEST_NORMAL,
               is_less = magnitude(a) < magnitude(b);
    const float lesser =
        float_of_bits(bits_of_float(kept_if(is_less, a)) | bits_of_float(kept_if(!is_less, b)));
    const float greater =
        float_of_bits(bits_of_float(a) ^ bits_of_float(b) ^ bits_of_float(lesser));
    const float twice =
        fmaf(2 * kept_if(is_near, lesser), kept_if(is_near, greater), 2 * kept_if(is_near, c));
    return canonical(
        flushed(flushed_if(is_near & (magnitude(twice) < 2 * SMALLEST_NORMAL), result)));
}

ALWAYS_INLINE uint32_t flushed_double(double value) {
    const float result = (float)value;
    return canonical(flushed_if(magnitude((float)(2 * value)) < 2 * SMALLEST_NORMAL, result));
}

ALWAYS_INLINE uint32_t saturated(float value) {
    return MIN(bits_of_float(value), ONE) & ones_if(bits_of_float(value) <= EXPONENT);
}

// A NaN becomes 0, and what is out of range becomes the nearest that is not.
ALWAYS_INLINE uint32_t to_s32(float value, bool is_nearest) {
    const bool fits = magnitude(value) < bits_of_float(0x1p31F);
    const float safe = kept_if(fits, value);
    const uint32_t limit = INT32_MAX + (bits_of_float(value) >> 31);
    return (uint32_t)(int32_t)(is_nearest ? rintf(safe) : safe) |
           (limit & ones_if(!fits) & ones_if(magnitude(value) <= EXPONENT));
}

ALWAYS_INLINE uint32_t to_u32(float value) {
    const uint32_t bits = bits_of_float(value);
    const bool fits = bits < bits_of_float(0x1p32F);
    return (uint32_t)kept_if(fits, value) | (ones_if(!fits) & ones_if(bits <= EXPONENT));
}

ALWAYS_INLINE int32_t double_to_s32(double whole) {
    if (isnan(whole)) return INT32_MIN;
    return (int32_t)MAX(MIN(whole, INT32_MAX), INT32_MIN);
}

__extension__ typedef __int128 S128;
__extension__ typedef unsigned __int128 U128;

// clang-format off
#define SAME(COMPUTE, name, opcodes, Type, expression) COMPUTE(name, opcodes, Type, Type, Type, Type, expression)
#define FROM(COMPUTE, name, opcodes, Result, Type, expression) COMPUTE(name, opcodes, Result, Type, Type, Type, expression)
#define ORDERED(COMPARE, type, Type)                     \
    COMPARE(less_##type, "setp.lt." #type, Type, a < b)  \
    COMPARE(at_most_##type, "setp.le." #type, Type, a <= b) \
    COMPARE(greater_##type, "setp.gt." #type, Type, a > b) \
    COMPARE(at_least_##type, "setp.ge." #type, Type, a >= b)

#define EQUALITY(COMPARE, name, type, Type, x, y)              \
    COMPARE(equal_##name, "setp.eq" type, Type, (x) == (y))    \
    COMPARE(differs_##name, "setp.neu" type, Type, (x) != (y))
#define UNORDERED(COMPARE, name, type, Type, x, y)                             \
    COMPARE(not_less_##name, "setp.geu" type, Type, !isless(x, y))             \
    COMPARE(not_greater_##name, "setp.leu" type, Type, !isgreater(x, y))       \
    COMPARE(not_at_most_##name, "setp.gtu" type, Type, !islessequal(x, y))     \
    COMPARE(not_at_least_##name, "setp.ltu" type, Type, !isgreaterequal(x, y))
#define QUIETLY_ORDERED(COMPARE, name, type, Type, x, y)                 \
    COMPARE(less_##name, "setp.lt" type, Type, isless(x, y))             \
    COMPARE(at_most_##name, "setp.le" type, Type, islessequal(x, y))     \
    COMPARE(greater_##name, "setp.gt" type, Type, isgreater(x, y))       \
    COMPARE(at_least_##name, "setp.ge" type, Type, isgreaterequal(x, y))
#define FLOAT_COMPARISONS(...) EQUALITY(__VA_ARGS__) UNORDERED(__VA_ARGS__) QUIETLY_ORDERED(__VA_ARGS__)

#define ALL_OPERATIONS(COMPUTE, COMPARE, SELECT, LOGIC)                                                        \
    SAME(COMPUTE, move_32, "mov.u32 mov.s32 mov.b32 mov.f32 mov.u16 mov.b16 cvt.u16.u32", U32, a)              \
    SAME(COMPUTE, move_64, "mov.u64 mov.s64 mov.b64 mov.f64 cvta.to.global.u64 cvta.global.u64 cvta.local.u64 cvta.to.local.u64 cvta.const.u64", U64, a) \
    SAME(COMPUTE, to_generic, "cvta.shared.u64", U64, SHARED_WINDOW + (U32)a)                                  \
    SAME(COMPUTE, add_32, "add.s32 add.u32 add.s16", U32, a + b)                                               \
    SAME(COMPUTE, add_64, "add.s64 add.u64", U64, a + b)                                                       \
    SAME(COMPUTE, subtract_32, "sub.s32 sub.u32", U32, a - b)                                                  \
    SAME(COMPUTE, subtract_64, "sub.s64 sub.u64", U64, a - b)                                                  \
    SAME(COMPUTE, negate_32, "neg.s32", U32, 0 - a)                                                            \
    SAME(COMPUTE, multiply_32, "mul.lo.s32 mul.lo.u32", U32, (a * b))                                          \
    SAME(COMPUTE, multiply_64, "mul.lo.s64 mul.lo.u64", U64, (a * b))                                          \
    SAME(COMPUTE, multiply_add_32, "mad.lo.s32 mad.lo.u32", U32, a * b + c)                                    \
    SAME(COMPUTE, multiply_add_64, "mad.lo.s64 mad.lo.u64", U64, a * b + c)                                    \
    SAME(COMPUTE, high_s32, "mul.hi.s32", S32, (S64)a * b >> 32)                                               \
    SAME(COMPUTE, high_u32, "mul.hi.u32", U32, (U64)a * b >> 32)                                               \
    FROM(COMPUTE, wide_s32, "mul.wide.s32", S64, S32, (S64)a * b)                                              \
    FROM(COMPUTE, wide_u32, "mul.wide.u32", U64, U32, (U64)a * b)                                              \
    SAME(COMPUTE, divide_s32, "div.s32", U32, b ? (S64)(S32)a / (S32)b : -1)                                   \
    SAME(COMPUTE, divide_u32, "div.u32", U32, b ? a / b : UINT32_MAX)                                          \
    SAME(COMPUTE, remainder_s32, "rem.s32", U32, b ? (S64)(S32)a % (S32)b : -1)                                \
    SAME(COMPUTE, remainder_u32, "rem.u32", U32, b ? a % b : UINT32_MAX)                                       \
    SAME(COMPUTE, minimum_s32, "min.s32", S32, MIN(a, b))                                                      \
    SAME(COMPUTE, maximum_s32, "max.s32", S32, MAX(a, b))                                                      \
    SAME(COMPUTE, minimum_u32, "min.u32", U32, MIN(a, b))                                                      \
    SAME(COMPUTE, maximum_u32, "max.u32", U32, MAX(a, b))                                                      \
    SAME(COMPUTE, and_32, "and.b32 and.b16", U32, (a & b))                                                     \
    SAME(COMPUTE, and_64, "and.b64", U64, (a & b))                                                             \
    SAME(COMPUTE, or_32, "or.b32 or.b16", U32, a | b)                                                          \
    SAME(COMPUTE, or_64, "or.b64", U64, a | b)                                                                 \
    SAME(COMPUTE, xor_32, "xor.b32", U32, a ^ b)                                                               \
    SAME(COMPUTE, xor_64, "xor.b64", U64, a ^ b)                                                               \
    SAME(COMPUTE, not_32, "not.b32", U32, ~a)                                                                  \
    SAME(COMPUTE, left_32, "shl.b32", U32, a << (b & 31) & ones_if(b < 32))                                    \
    SAME(COMPUTE, right_u32, "shr.u32 shr.b32", U32, a >> (b & 31) & ones_if(b < 32))                          \
    SAME(COMPUTE, right_s32, "shr.s32", U32, (S32)a >> MIN(b, 31))                                             \
    COMPUTE(left_64, "shl.b64", U64, U64, U32, U32, b < 64 ? a << (b & 63) : 0)                                \
    COMPUTE(right_u64, "shr.u64 shr.b64", U64, U64, U32, U32, b < 64 ? a >> (b & 63) : 0)                      \
    FROM(COMPUTE, widen_s32, "cvt.s64.s32", S64, S32, a)                                                       \
    FROM(COMPUTE, widen_u32, "cvt.u64.u32", U64, U32, a)                                                       \
    SAME(COMPUTE, widen_u16, "cvt.u32.u16", U32, (a & 0xffff))                                                 \
    FROM(COMPUTE, narrow_64, "cvt.u32.u64", U32, U64, a)                                                       \
    FROM(COMPUTE, float_of_s32, "cvt.rn.f32.s32", F32, S32, a)                                                 \
    FROM(COMPUTE, float_of_u32, "cvt.rn.f32.u32", F32, U32, a)                                                 \
    FROM(COMPUTE, double_of_float, "cvt.f64.f32", F64, F32, a)                                                 \
    FROM(COMPUTE, float_of_double, "cvt.rn.f32.f64", U32, F64, canonical((float)a))                            \
    FROM(COMPUTE, add_f32, "add.f32 add.rn.f32", U32, F32, canonical(a + b))                                   \
    FROM(COMPUTE, subtract_f32, "sub.f32 sub.rn.f32", U32, F32, canonical(a - b))                              \
    FROM(COMPUTE, multiply_f32, "mul.f32 mul.rn.f32", U32, F32, canonical((a * b)))                            \
    FROM(COMPUTE, fma_f32, "fma.rn.f32", U32, F32, canonical(fmaf(a, b, c)))                                   \
    FROM(COMPUTE, divide_f32, "div.rn.f32", U32, F32, canonical(a / b))                                        \
    FROM(COMPUTE, reciprocal_f32, "rcp.rn.f32", U32, F32, canonical(1 / a))                                    \
    FROM(COMPUTE, root_f32, "sqrt.rn.f32", U32, F32, canonical(sqrtf(a)))                                      \
    FROM(COMPUTE, negate_f32, "neg.f32", U32, F32, canonical(-a))                                              \
    FROM(COMPUTE, absolute_f32, "abs.f32", U32, F32, canonical(fabsf(a)))                                      \
    FROM(COMPUTE, minimum_f32, "min.f32", U32, F32, extreme(a, b, true))                                       \
    FROM(COMPUTE, maximum_f32, "max.f32", U32, F32, extreme(a, b, false))                                      \
    SAME(COMPUTE, add_f64, "add.f64 add.rn.f64", F64, a + b)                                                   \
    SAME(COMPUTE, subtract_f64, "sub.f64 sub.rn.f64", F64, a - b)                                              \
    SAME(COMPUTE, multiply_f64, "mul.f64 mul.rn.f64", F64, (a * b))                                            \
    SAME(COMPUTE, fma_f64, "fma.rn.f64", F64, fma(a, b, c))                                                    \
    SAME(COMPUTE, divide_f64, "div.rn.f64", F64, a / b)                                                        \
    SAME(COMPUTE, negate_64, "neg.s64", U64, 0 - a)                                                            \
    SAME(COMPUTE, absolute_32, "abs.s32", U32, (S32)a < 0 ? 0 - a : a)                                         \
    SAME(COMPUTE, not_64, "not.b64", U64, ~a)                                                                  \
    SAME(COMPUTE, high_u64, "mul.hi.u64", U64, (U128)a * b >> 64)                                              \
    SAME(COMPUTE, high_s64, "mul.hi.s64", S64, (S128)a * b >> 64)                                              \
    SAME(COMPUTE, divide_u64, "div.u64", U64, b ? a / b : UINT64_MAX)                                          \
    SAME(COMPUTE, remainder_u64, "rem.u64", U64, b ? a % b : UINT64_MAX)                                       \
    SAME(COMPUTE, minimum_s64, "min.s64", S64, MIN(a, b))                                                      \
    SAME(COMPUTE, maximum_s64, "max.s64", S64, MAX(a, b))                                                      \
    SAME(COMPUTE, minimum_u64, "min.u64", U64, MIN(a, b))                                                      \
    SAME(COMPUTE, maximum_u64, "max.u64", U64, MAX(a, b))                                                      \
    SAME(COMPUTE, wide_u16, "mul.wide.u16", U32, (a & 0xffff) * (b & 0xffff))                                  \
    SAME(COMPUTE, widen_s16, "cvt.s32.s16", S32, (int16_t)a)                                                   \
    SAME(COMPUTE, count_32, "popc.b32", U32, __builtin_popcount(a))                                            \
    COMPUTE(wide_add_u32, "mad.wide.u32", U64, U32, U32, U64, (U64)a * b + c)                                  \
    COMPUTE(wide_add_s32, "mad.wide.s32", U64, S32, S32, U64, (U64)((S64)a * b) + c)                           \
    COMPUTE(right_s64, "shr.s64", S64, S64, U32, U32, a >> MIN(b, 63))                                         \
    FROM(COMPUTE, float_of_u16, "cvt.rn.f32.u16", F32, S32, a & 0xffff)                                        \
    FROM(COMPUTE, float_of_u64, "cvt.rn.f32.u64", F32, U64, a)                                                 \
    FROM(COMPUTE, double_of_s32, "cvt.rn.f64.s32", F64, S32, a)                                                \
    FROM(COMPUTE, double_of_u32, "cvt.rn.f64.u32", F64, U32, a)                                                \
    FROM(COMPUTE, double_of_s64, "cvt.rn.f64.s64", F64, S64, a)                                                \
    FROM(COMPUTE, truncate_to_s32, "cvt.rzi.s32.f32 cvt.rzi.ftz.s32.f32", U32, F32, to_s32(a, false))          \
    FROM(COMPUTE, round_to_s32, "cvt.rni.s32.f32 cvt.rni.ftz.s32.f32", U32, F32, to_s32(a, true))              \
    FROM(COMPUTE, truncate_to_u32, "cvt.rzi.u32.f32 cvt.rzi.ftz.u32.f32", U32, F32, to_u32(a))                 \
    FROM(COMPUTE, truncate_f64_to_s32, "cvt.rzi.s32.f64", S32, F64, double_to_s32(a))                          \
    FROM(COMPUTE, round_f64_to_s32, "cvt.rni.s32.f64", S32, F64, double_to_s32(rint(a)))                       \
    FROM(COMPUTE, round_f32, "cvt.rni.f32.f32", U32, F32, canonical(rintf(a)))                                 \
    FROM(COMPUTE, truncate_f32, "cvt.rzi.f32.f32", U32, F32, canonical(truncf(a)))                             \
    FROM(COMPUTE, floor_f32, "cvt.rmi.f32.f32", U32, F32, canonical(floorf(a)))                                \
    FROM(COMPUTE, ceiling_f32, "cvt.rpi.f32.f32", U32, F32, canonical(ceilf(a)))                               \
    FROM(COMPUTE, saturate_f32, "cvt.sat.f32.f32", U32, F32, saturated(a))                                     \
    SAME(COMPUTE, copy_sign_f32, "copysign.f32", U32, (a & ~(U32)INT32_MAX) | (b & INT32_MAX))                 \
    FROM(COMPUTE, exp2_f32, "ex2.approx.f32", U32, F32, canonical((float)exp2((double)a)))                     \
    FROM(COMPUTE, exp2_ftz, "ex2.approx.ftz.f32", U32, F32, flushed_double(exp2((double)flushed(a))))          \
    FROM(COMPUTE, reciprocal_ftz, "rcp.approx.ftz.f32", U32, F32, flushed_double(1.0 / flushed(a)))            \
    FROM(COMPUTE, add_ftz, "add.ftz.f32", U32, F32, canonical(flushed(flushed(a) + flushed(b))))               \
    FROM(COMPUTE, subtract_ftz, "sub.ftz.f32", U32, F32, canonical(flushed(flushed(a) - flushed(b))))          \
    FROM(COMPUTE, multiply_ftz, "mul.ftz.f32", U32, F32, flushed_fma(flushed(a), flushed(b), -0.0F))           \
    FROM(COMPUTE, fma_ftz, "fma.rn.ftz.f32", U32, F32, flushed_fma(flushed(a), flushed(b), flushed(c)))        \
    FROM(COMPUTE, negate_ftz, "neg.ftz.f32", U32, F32, canonical(-flushed(a)))                                 \
    FROM(COMPUTE, absolute_ftz, "abs.ftz.f32", U32, F32, canonical(fabsf(flushed(a))))                         \
    FROM(COMPUTE, minimum_ftz, "min.ftz.f32", U32, F32, extreme(flushed(a), flushed(b), true))                 \
    FROM(COMPUTE, maximum_ftz, "max.ftz.f32", U32, F32, extreme(flushed(a), flushed(b), false))                \
    SAME(COMPUTE, negate_f64, "neg.f64", F64, -a)                                                              \
    SAME(COMPUTE, absolute_f64, "abs.f64", F64, fabs(a))                                                       \
    SAME(COMPUTE, reciprocal_f64, "rcp.rn.f64", F64, 1 / a)                                                    \
    COMPARE(equal_16, "setp.eq.s16 setp.eq.u16 setp.eq.b16", U32, !((a ^ b) & 0xffff))                         \
    COMPARE(differs_16, "setp.ne.s16 setp.ne.u16 setp.ne.b16", U32, (a ^ b) & 0xffff)                          \
    EQUALITY(COMPARE, f32, ".f32", F32, a, b) UNORDERED(COMPARE, f32, ".f32", F32, a, b)                       \
    FLOAT_COMPARISONS(COMPARE, f64, ".f64", F64, a, b)                                                         \
    FLOAT_COMPARISONS(COMPARE, ftz, ".ftz.f32", F32, flushed(a), flushed(b))                                   \
    COMPARE(equal_32, "setp.eq.s32 setp.eq.u32 setp.eq.b32", U32, a == b)                                      \
    COMPARE(differs_32, "setp.ne.s32 setp.ne.u32 setp.ne.b32", U32, a != b)                                    \
    COMPARE(equal_64, "setp.eq.s64 setp.eq.u64 setp.eq.b64", U64, a == b)                                      \
    COMPARE(differs_64, "setp.ne.s64 setp.ne.u64 setp.ne.b64", U64, a != b)                                    \
    ORDERED(COMPARE, s32, S32) ORDERED(COMPARE, u32, U32) ORDERED(COMPARE, f32, F32)                           \
    ORDERED(COMPARE, s64, S64) ORDERED(COMPARE, u64, U64)                                                      \
    SELECT(select_32, "selp.b32 selp.u32 selp.s32 selp.f32 selp.b16 selp.u16", U32)                            \
    SELECT(select_64, "selp.b64 selp.u64 selp.s64 selp.f64", U64)                                              \
    LOGIC(move_predicate, "mov.pred", a)                                                                       \
    LOGIC(not_predicate, "not.pred", ~a)                                                                       \
    LOGIC(and_predicate, "and.pred", (a & b))                                                                  \
    LOGIC(or_predicate, "or.pred", a | b)                                                                      \
    LOGIC(xor_predicate, "xor.pred", a ^ b)

ALL_OPERATIONS(DEFINE_COMPUTE, DEFINE_COMPARE, DEFINE_SELECT, DEFINE_LOGIC)

// expf() rounds one multiply-add downwards.
static void fma_down_f32(void *result, const void *a, const void *b, const void *c) {
    WarpFunction *volatile opaque = fma_f32; // keeps the arithmetic between the changes of mode
    const int mode = fegetround();
    fesetround(FE_DOWNWARD);
    opaque(result, a, b, c);
    fesetround(mode);
}

#define LIST_COMPUTE(name, opcodes, Result, TypeA, TypeB, TypeC, expression) {opcodes, name, sizeof(Result), {sizeof(TypeA), sizeof(TypeB), sizeof(TypeC)}},
#define LIST_COMPARE(name, opcodes, Type, operator) {opcodes, name, PREDICATE_WIDTH, {sizeof(Type), sizeof(Type), 0}},
#define LIST_SELECT(name, opcodes, Type) {opcodes, name, sizeof(Type), {sizeof(Type), sizeof(Type), PREDICATE_WIDTH}},
#define LIST_LOGIC(name, opcodes, expression) {opcodes, name, PREDICATE_WIDTH, {PREDICATE_WIDTH, PREDICATE_WIDTH, 0}},

const WarpOperation warp_operations[] = {ALL_OPERATIONS(LIST_COMPUTE, LIST_COMPARE, LIST_SELECT, LIST_LOGIC)
                                         {"fma.rm.f32", fma_down_f32, 4, {4, 4, 4}}, {0}};
// clang-format on

static bool fits(const WarpOperation *operation, const Instruction *instruction) {
    if (instruction->output_count != 1 || instruction->out[0].width != operation->result_width)
        return false;
    if (instruction->input_count > COUNT_OF(operation->input_widths)) return false;
    for (unsigned i = 0; i < instruction->input_count; i++)
        if (instruction->in[i].width != operation->input_widths[i] || instruction->in[i].negated)
            return false;
    return true;
}

WarpFunction *whole_warp_function(const char *opcode, const Instruction *instruction) {
    for (const WarpOperation *operation = warp_operations; operation->opcodes; operation++)
        if (fits(operation, instruction) && is_one_of(opcode, operation->opcodes))
            return operation->function;
    return NULL;
}
