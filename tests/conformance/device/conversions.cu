// Conversions between integers and floats of every width, with each rounding mode.
#include "../support/exact.cuh"

// An 8-bit value lives in a wider register.
#define TO_EACH_INTEGER(head, from, A) \
    CONVERT(head ".s8" from, b16, A);  \
    CONVERT(head ".u8" from, b16, A);  \
    CONVERT(head ".s16" from, b16, A); \
    CONVERT(head ".u16" from, b16, A); \
    CONVERT(head ".s32" from, b32, A); \
    CONVERT(head ".u32" from, b32, A); \
    CONVERT(head ".s64" from, b64, A); \
    CONVERT(head ".u64" from, b64, A)

#define TO_WHOLE(tail, R, A)       \
    CONVERT("cvt.rni" tail, R, A); \
    CONVERT("cvt.rzi" tail, R, A); \
    CONVERT("cvt.rmi" tail, R, A); \
    CONVERT("cvt.rpi" tail, R, A)

#define FLOAT_TO_INTEGERS(T)               \
    TO_EACH_INTEGER("cvt.rni", "." #T, T); \
    TO_EACH_INTEGER("cvt.rzi", "." #T, T); \
    TO_EACH_INTEGER("cvt.rmi", "." #T, T); \
    TO_EACH_INTEGER("cvt.rpi", "." #T, T); \
    TO_WHOLE("." #T "." #T, T, T)

#define INTEGERS_TO_FLOAT(T)                        \
    CONVERT("cvt.rn." #T ".s8", T, b16);            \
    CONVERT("cvt.rn." #T ".u8", T, b16);            \
    ROUNDED(CONVERT, "cvt", "." #T ".s16", T, b16); \
    ROUNDED(CONVERT, "cvt", "." #T ".u16", T, b16); \
    ROUNDED(CONVERT, "cvt", "." #T ".s32", T, b32); \
    ROUNDED(CONVERT, "cvt", "." #T ".u32", T, b32); \
    ROUNDED(CONVERT, "cvt", "." #T ".s64", T, b64); \
    ROUNDED(CONVERT, "cvt", "." #T ".u64", T, b64)

__device__ void between_integers(Probe &p) {
    TO_EACH_INTEGER("cvt", ".s8", b16);
    TO_EACH_INTEGER("cvt", ".u8", b32);
    TO_EACH_INTEGER("cvt", ".s16", b32);
    TO_EACH_INTEGER("cvt", ".u16", b16);
    TO_EACH_INTEGER("cvt", ".s32", b32);
    TO_EACH_INTEGER("cvt", ".u32", b64);
    TO_EACH_INTEGER("cvt", ".s64", b64);
    CONVERT("cvt.s8.s32", b32, b32);
    CONVERT("cvt.sat.s8.s32", b32, b32);
    CONVERT("cvt.sat.u8.s32", b32, b32);
    CONVERT("cvt.sat.s16.u32", b16, b32);
    CONVERT("cvt.sat.u16.s64", b16, b64);
    CONVERT("cvt.sat.s32.u32", b32, b32);
    CONVERT("cvt.sat.u32.s32", b32, b32);
    CONVERT("cvt.sat.s32.s64", b32, b64);
    CONVERT("cvt.sat.u64.s32", b64, b32);
    CONVERT("cvt.sat.s64.u64", b64, b64);
}

__device__ void floats_to_integers(Probe &p) {
    FLOAT_TO_INTEGERS(f16);
    FLOAT_TO_INTEGERS(f32);
    FLOAT_TO_INTEGERS(f64);
    TO_WHOLE(".ftz.s32.f32", b32, f32);
    TO_WHOLE(".ftz.f32.f32", f32, f32);
    CONVERT("cvt.rni.sat.f32.f32", f32, f32);
}

__device__ void integers_to_floats(Probe &p) {
    INTEGERS_TO_FLOAT(f16);
    INTEGERS_TO_FLOAT(f32);
    INTEGERS_TO_FLOAT(f64);
    CONVERT("cvt.rn.sat.f32.s32", f32, b32);
}

__device__ void between_floats(Probe &p) {
    ROUNDED(CONVERT, "cvt", ".f32.f64", f32, f64);
    ROUNDED(CONVERT, "cvt", ".ftz.f32.f64", f32, f64);
    ROUNDED(CONVERT, "cvt", ".f16.f32", f16, f32);
    ROUNDED(CONVERT, "cvt", ".f16.f64", f16, f64);
    CONVERT("cvt.f64.f32", f64, f32);
    CONVERT("cvt.ftz.f64.f32", f64, f32);
    CONVERT("cvt.f32.f16", f32, f16);
    CONVERT("cvt.f64.f16", f64, f16);
    CONVERT("cvt.f32.bf16", f32, bf16);
    CONVERT("cvt.rn.bf16.f32", bf16, f32);
    CONVERT("cvt.rz.bf16.f32", bf16, f32);
    CONVERT("cvt.rn.relu.f16.f32", f16, f32);
    CONVERT("cvt.rn.sat.f32.f64", f32, f64);
    CONVERT("cvt.rn.sat.f16.f32", f16, f32);
    UNARY("cvt.sat.f32.f32", f32);
    UNARY("cvt.ftz.f32.f32", f32);
    UNARY("cvt.sat.f64.f64", f64);
    ASM(f16x2, "cvt.rn.f16x2.f32", "cvt.rn.f16x2.f32 %0, %1, %2;", f32, f32, f32);
    ASM(bf16x2, "cvt.rn.bf16x2.f32", "cvt.rn.bf16x2.f32 %0, %1, %2;", f32, f32, f32);
}

__device__ void intrinsics(Probe &p) {
    OPERANDS(float, f32);
    const double wide = p.sample->of_f64[0];
    const int whole = (int)p.sample->of_b32[0];
    EXPR(__float2int_rn(a));
    EXPR(__float2uint_ru(a));
    EXPR(__float2ll_rd(a));
    EXPR(__double2ull_rz(wide));
    EXPR(__double2float_ru(wide));
    EXPR(__double2hiint(wide));
    EXPR(__double2loint(wide));
    EXPR(__hiloint2double(whole, ~whole));
    EXPR(__int2float_rz(whole));
    EXPR(__int_as_float(whole));
    EXPR((float)wide);
    EXPR((float)(signed char)whole);
    EXPR((unsigned char)(__saturatef(a) * 255));
}

__device__ static void run_operations(Probe &p) {
    between_integers(p);
    floats_to_integers(p);
    integers_to_floats(p);
    between_floats(p);
    intrinsics(p);
}
