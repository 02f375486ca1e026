// FP32 and FP64 operations that are correctly rounded, in every mode.
#include "../support/exact.cuh"

#define SUMS_AND_PRODUCTS(tail, T)    \
    ROUNDED(BINARY, "add", tail, T);  \
    ROUNDED(BINARY, "sub", tail, T);  \
    ROUNDED(BINARY, "mul", tail, T);  \
    ROUNDED(TERNARY, "fma", tail, T); \
    BINARY("add" tail, T);            \
    BINARY("mul" tail, T);            \
    TERNARY("mad.rn" tail, T)

#define THE_REST(tail, T)            \
    ROUNDED(BINARY, "div", tail, T); \
    ROUNDED(UNARY, "rcp", tail, T);  \
    ROUNDED(UNARY, "sqrt", tail, T); \
    UNARY("abs" tail, T);            \
    UNARY("neg" tail, T);            \
    BINARY("min" tail, T);           \
    BINARY("max" tail, T);           \
    EACH_FLOAT_ORDER(COMPARE, "setp", tail, T)

#define TEST(op, T) ASM(b32, op, ".reg .pred q; " op " q, %1; selp.u32 %0, 1, 0, q;", T, T, T)
#define CLASSES(T)                   \
    TEST("testp.finite." #T, T);     \
    TEST("testp.infinite." #T, T);   \
    TEST("testp.number." #T, T);     \
    TEST("testp.notanumber." #T, T); \
    TEST("testp.normal." #T, T);     \
    TEST("testp.subnormal." #T, T)

__device__ void single_instructions(Probe &p) {
    SUMS_AND_PRODUCTS(".f32", f32);
    SUMS_AND_PRODUCTS(".ftz.f32", f32);
    SUMS_AND_PRODUCTS(".sat.f32", f32);
    THE_REST(".f32", f32);
    THE_REST(".ftz.f32", f32);
    CLASSES(f32);
    TERNARY("fma.rn.ftz.sat.f32", f32);
    BINARY("min.NaN.f32", f32);
    BINARY("max.NaN.f32", f32);
    BINARY("copysign.f32", f32);
    SET_FLOAT("set.ltu.f32.f32", f32, f32);
    ASM(b32, "set.ge.s32.f32", "set.ge.s32.f32 %0, %1, %2;", f32, f32, f32);
}

__device__ void double_instructions(Probe &p) {
    SUMS_AND_PRODUCTS(".f64", f64);
    THE_REST(".f64", f64);
    CLASSES(f64);
    BINARY("copysign.f64", f64);
}

template <class T> __device__ void c_operators(Probe &p, const char *prefix, const T *operands) {
    const T a = operands[0], b = operands[1], c = operands[2];
    p.prefix = prefix;
    EXPR(a - b);
    EXPR(a * (T)0.1);
    EXPR(a / b);
    EXPR(1 / a);
    EXPR((a < b) + 2 * !(a >= c) + 4 * (b != c));
    EXPR(isnan(a) + 2 * isinf(a) + 4 * isfinite(a));
    EXPR(fma(a, b, c));
    EXPR(fma(a, b, -(a * b))); // the product's rounding error, which an unfused sum loses
    EXPR(sqrt(a));
    EXPR(fmin(a, b));
    EXPR(fmax(a, b));
    EXPR(fdim(a, b));
}

template <class T> __device__ void exact_library(Probe &p, const T *operands) {
    const T a = operands[0], b = operands[1], c = operands[2];
    int exponent;
    T whole;
    EXPR(floor(a));
    EXPR(ceil(a));
    EXPR(trunc(a));
    EXPR(round(a));
    EXPR(rint(a));
    EXPR(llrint(a));
    EXPR(llround(a));
    EXPR(fmod(a, b));
    EXPR(remainder(a, b));
    EXPR(nextafter(a, b));
    EXPR(ldexp(a, sample_index() % 600 - 300));
    EXPR(frexp(a, &exponent));
    EXPR(isfinite(a) ? exponent : 0);
    EXPR(modf(a, &whole));
    EXPR(whole);
    EXPR(ilogb(a));
    EXPR(logb(a));
}

__device__ void intrinsics(Probe &p) {
    OPERANDS(float, f32);
    const double *wide = p.sample->of_f64;
    p.prefix = "";
    EXPR(__fadd_rd(a, b));
    EXPR(__fmul_ru(a, b));
    EXPR(__fmaf_rz(a, b, c));
    EXPR(__fdiv_ru(a, b));
    EXPR(__frcp_rd(a));
    EXPR(__fsqrt_rz(a));
    EXPR(__saturatef(a));
    EXPR(__dadd_ru(wide[0], wide[1]));
    EXPR(__dmul_rd(wide[0], wide[1]));
    EXPR(__ddiv_rz(wide[0], wide[1]));
}

__device__ static void run_operations(Probe &p) {
    single_instructions(p);
    double_instructions(p);
    c_operators(p, "float: ", p.sample->of_f32);
    exact_library(p, p.sample->of_f32);
    c_operators(p, "double: ", p.sample->of_f64);
    exact_library(p, p.sample->of_f64);
    intrinsics(p);
}
