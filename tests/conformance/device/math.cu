// The math library and the approximate instructions, within the bounds that NVIDIA documents.
#include "../support/approximate.cuh"

#define PI 3.14159265358979323846264338327950288L

// A function in both precisions, with its bound in ulps for each.
#define LIBRARY(call, reference, float_ulps, double_ulps)                             \
    NEAR_IF(true, sizeof(T) == 4 ? "float " #call : "double " #call, call, reference, \
            sizeof(T) == 4 ? F32 : F64, sizeof(T) == 4 ? (float_ulps) : (double_ulps), 0)
#define FAST(applies, call, reference, ulps, absolute) \
    NEAR_IF(applies, #call, call, reference, F32, ulps, absolute)

template <class T> __host__ __device__ void powers(Cursor &at, T a, T b) {
    REFERENCE_OPERANDS;
    LIBRARY(exp(a), expl(x), 2, 1);
    LIBRARY(exp2(a), exp2l(x), 2, 1);
    LIBRARY(exp10(a), powl(10, x), 2, 1);
    LIBRARY(expm1(a), expm1l(x), 1, 1);
    LIBRARY(log(a), logl(x), 1, 1);
    LIBRARY(log2(a), log2l(x), 1, 1);
    LIBRARY(log10(a), log10l(x), 2, 1);
    LIBRARY(log1p(a), log1pl(x), 1, 1);
    LIBRARY(pow(a, b), powl(x, y), 4, 2);
    LIBRARY(rsqrt(a), 1 / sqrtl(x), 2, 1);
    LIBRARY(cbrt(a), cbrtl(x), 1, 1);
    LIBRARY(hypot(a, b), hypotl(x, y), 3, 2);
    LIBRARY(erf(a), erfl(x), 2, 2);
    LIBRARY(erfc(a), erfcl(x), 4, 5);
    LIBRARY(tgamma(fabs(a)), tgammal(fabsl(x)), 5, 10);
    LIBRARY(lgamma(fabs(a)), lgammal(fabsl(x)), 6, 4);
}

template <class T> __host__ __device__ void angles(Cursor &at, T a, T b) {
    REFERENCE_OPERANDS;
    LIBRARY(sin(a), sinl(x), 2, 2);
    LIBRARY(cos(a), cosl(x), 2, 2);
    LIBRARY(tan(a), tanl(x), 4, 2);
    LIBRARY(asin(a), asinl(x), 2, 2);
    LIBRARY(acos(a), acosl(x), 2, 2);
    LIBRARY(atan(a), atanl(x), 2, 2);
    LIBRARY(atan2(a, b), atan2l(x, y), 3, 2);
    LIBRARY(sinh(a), sinhl(x), 3, 2);
    LIBRARY(cosh(a), coshl(x), 2, 1);
    LIBRARY(tanh(a), tanhl(x), 2, 1);
    LIBRARY(asinh(a), asinhl(x), 3, 3);
    LIBRARY(acosh(a), acoshl(x), 4, 3);
    LIBRARY(atanh(a), atanhl(x), 3, 2);
}

__host__ __device__ void intrinsics(Cursor &at, float a, float b) {
    REFERENCE_OPERANDS;
    FAST(fabsl(x) < 80, __expf(a), expl(x), 2 + fabs(1.173 * a), 0);
    FAST(fabsl(x) < 30, __exp10f(a), powl(10, x), 2 + fabs(2.97 * a), 0);
    FAST(true, __logf(a), logl(x), 3, 0x1p-21);
    FAST(true, __log2f(a), log2l(x), 2, 0x1p-22);
    FAST(fabsl(x) <= PI, __sinf(a), sinl(x), 0, 0x1p-21);
    FAST(fabsl(x) <= PI, __cosf(a), cosl(x), 0, 0x1p-21);
    FAST(fabsl(y) >= 0x1p-126 && fabsl(y) <= 0x1p126, __fdividef(a, b), x / y, 2, 0);
    FAST(true, __frsqrt_rn(a), 1 / sqrtl(x), 0, 0);
    FAST(fabsl(x) < 100, sinpif(a), sinl(PI * x), 1, 0x1p-50);
    FAST(true, normcdff(a), erfcl(-x / sqrtl(2)) / 2, 5, 0);
}

#define INSTRUCTION(name, code)               \
    __device__ float name(float a, float b) { \
        float d;                              \
        asm(code : "=f"(d) : "f"(a), "f"(b)); \
        return d;                             \
    }
INSTRUCTION(rcp_approx, "rcp.approx.f32 %0, %1;")
INSTRUCTION(rcp_approx_ftz, "rcp.approx.ftz.f32 %0, %1;")
INSTRUCTION(sqrt_approx, "sqrt.approx.f32 %0, %1;")
INSTRUCTION(rsqrt_approx_ftz, "rsqrt.approx.ftz.f32 %0, %1;")
INSTRUCTION(ex2_approx, "ex2.approx.f32 %0, %1;")
INSTRUCTION(ex2_approx_ftz, "ex2.approx.ftz.f32 %0, %1;")
INSTRUCTION(lg2_approx_ftz, "lg2.approx.ftz.f32 %0, %1;")
INSTRUCTION(tanh_approx, "tanh.approx.f32 %0, %1;")
INSTRUCTION(div_full, "div.full.f32 %0, %1, %2;")

inline long double flushed(long double x) {
    return fabsl(x) < 0x1p-126 ? copysignl(0, x) : x;
}

__host__ __device__ void instructions(Cursor &at, float a, float b) {
    REFERENCE_OPERANDS;
    FAST(true, rcp_approx(a, b), 1 / x, 1, 0);
    FAST(true, rcp_approx_ftz(a, b), flushed(1 / flushed(x)), 1, 0);
    FAST(true, sqrt_approx(a, b), sqrtl(x), 2, 0);
    FAST(true, rsqrt_approx_ftz(a, b), 1 / sqrtl(flushed(x)), 2, 0);
    FAST(true, ex2_approx(a, b), exp2l(x), 2, 0);
    FAST(true, ex2_approx_ftz(a, b), flushed(exp2l(x)), 2, 0);
    FAST(true, lg2_approx_ftz(a, b), log2l(flushed(x)), 2, 0x1p-22);
    FAST(true, tanh_approx(a, b), tanhl(x), 0x1p13, 0);
    FAST(true, div_full(a, b), x / y, 2, 0);
}

__host__ __device__ static void run_operations(Cursor &at, const Sample &s) {
    powers(at, s.of_f32[0], s.of_f32[1]);
    powers(at, s.of_f64[0], s.of_f64[1]);
    angles(at, s.of_f32[0], s.of_f32[1]);
    angles(at, s.of_f64[0], s.of_f64[1]);
    intrinsics(at, s.of_f32[0], s.of_f32[1]);
    instructions(at, s.of_f32[0], s.of_f32[1]);
}
