// Half and bfloat16, alone and in pairs, from PTX and from the toolkit's headers.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../support/exact.cuh"

template <> constexpr Kind kind_of<half> = KIND_F16;
template <> constexpr Kind kind_of<half2> = KIND_F16X2;
template <> constexpr Kind kind_of<nv_bfloat16> = KIND_BF16;
template <> constexpr Kind kind_of<nv_bfloat162> = KIND_BF16X2;

__device__ b64 bits_of(half value) {
    return __half_as_ushort(value);
}
__device__ b64 bits_of(nv_bfloat16 value) {
    return __bfloat16_as_ushort(value);
}
__device__ b64 bits_of(half2 value) {
    return bits_of(value.y) << 16 | bits_of(value.x);
}
__device__ b64 bits_of(nv_bfloat162 value) {
    return bits_of(value.y) << 16 | bits_of(value.x);
}

template <class T> __device__ T from_bits(const void *bits) {
    T value;
    memcpy((void *)&value, bits, sizeof value);
    return value;
}
#define HALF_OPERANDS(T, bits) \
    const T a = from_bits<T>(&(bits)[0]), b = from_bits<T>(&(bits)[1]), c = from_bits<T>(&(bits)[2])

#define ARITHMETIC(tail, T) \
    BINARY("add" tail, T);  \
    BINARY("sub" tail, T);  \
    BINARY("mul" tail, T);  \
    TERNARY("fma.rn" tail, T)
#define SIGNS_AND_BOUNDS(T)   \
    UNARY("neg." #T, T);      \
    UNARY("abs." #T, T);      \
    BINARY("min." #T, T);     \
    BINARY("max." #T, T);     \
    BINARY("min.NaN." #T, T); \
    BINARY("max.NaN." #T, T); \
    TERNARY("fma.rn.relu." #T, T)

__device__ void instructions(Probe &p) {
    ARITHMETIC(".f16", f16);
    ARITHMETIC(".ftz.f16", f16);
    ARITHMETIC(".sat.f16", f16);
    ARITHMETIC(".f16x2", f16x2);
    ARITHMETIC(".ftz.sat.f16x2", f16x2);
    TERNARY("fma.rn.bf16", bf16);
    TERNARY("fma.rn.bf16x2", bf16x2);
    SIGNS_AND_BOUNDS(f16);
    SIGNS_AND_BOUNDS(f16x2);
    SIGNS_AND_BOUNDS(bf16);
    SIGNS_AND_BOUNDS(bf16x2);
    EACH_FLOAT_ORDER(COMPARE, "setp", ".f16", f16);
    EACH_FLOAT_ORDER(BINARY, "set", ".f16x2.f16x2", f16x2);
    SET_FLOAT("set.lt.f16.f16", f16, f16);
    ASM(b32, "set.le.u32.f16x2", "set.le.u32.f16x2 %0, %1, %2;", f16x2, f16x2, f16x2);
    ASM(b32, "setp.gt.f16x2",
        ".reg .pred q, r; setp.gt.f16x2 q|r, %1, %2; selp.u32 %0, 1, 0, q; @r or.b32 %0, %0, 2;",
        f16x2, f16x2, f16x2);
}

template <class T> __device__ void scalars(Probe &p, const char *prefix, const b16 *bits) {
    HALF_OPERANDS(T, bits);
    p.prefix = prefix;
    EXPR(a + b);
    EXPR(a - b);
    EXPR(a * b);
    EXPR(-a);
    EXPR((a < b) + 2 * (a == b) + 4 * (a >= c) + 8 * __hgtu(a, b));
    EXPR(__hfma(a, b, c));
    EXPR(__hadd_sat(a, b));
    EXPR(__hmax(a, b));
    EXPR(__habs(a));
    EXPR(__hisnan(a) + 2 * __hisinf(a));
    EXPR(hfloor(a));
    EXPR(hrint(a));
    EXPR((float)a);
    EXPR((int)a);
    EXPR(T(p.sample->of_f32[0]));
    EXPR(T(p.sample->of_f64[0]));
    EXPR(T((int)p.sample->of_b32[0]));
    EXPR(__shfl_xor_sync(~0U, a, 1));
}

template <class T> __device__ void pairs(Probe &p, const char *prefix, const b32 *bits) {
    HALF_OPERANDS(T, bits);
    p.prefix = prefix;
    EXPR(a + b);
    EXPR(a - b);
    EXPR(a * b);
    EXPR(__hfma2(a, b, c));
    EXPR(__hmin2(a, b));
    EXPR(__hlt2(a, b));
    EXPR(__hbge2(a, b));
    EXPR(__hneu2_mask(a, b));
    EXPR(__hisnan2(a));
    EXPR(__lowhigh2highlow(a));
    EXPR(__high2float(a));
    EXPR(h2ceil(a));
}

__device__ void rounding_from_float(Probe &p) {
    OPERANDS(float, f32);
    p.prefix = "";
    EXPR(__float2half_rd(a));
    EXPR(__floats2half2_rn(a, b));
    EXPR(__float2bfloat16_ru(a));
    EXPR(__floats2bfloat162_rn(a, b));
}

__device__ static void run_operations(Probe &p) {
    instructions(p);
    scalars<half>(p, "half: ", p.sample->of_f16);
    scalars<nv_bfloat16>(p, "bfloat16: ", p.sample->of_bf16);
    pairs<half2>(p, "half2: ", p.sample->of_f16x2);
    pairs<nv_bfloat162>(p, "bfloat162: ", p.sample->of_bf16x2);
    rounding_from_float(p);
}
