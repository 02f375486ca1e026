// Bit fields, permutations, funnel shifts, dot products, and packing.
#include "../support/exact.cuh"

// PTX defines bit positions and lengths from 0 to 255.
#define FIELD "and.b32 at, %2, 255; and.b32 length, %3, 255; "
#define EXTRACT(op, T) \
    ASM(T, op, ".reg .b32 at, length; " FIELD op " %0, %1, at, length;", T, b32, b32)
#define INSERT(op, T) \
    ASM(T, op, ".reg .b32 at, length; " FIELD op " %0, %1, 0x5a3c96e1, at, length;", T, b32, b32)
#define LOGIC(table) \
    ASM(b32, "lop3.b32 " #table, "lop3.b32 %0, %1, %2, %3, " #table ";", b32, b32, b32)

__device__ void counting_and_fields(Probe &p) {
    UNARY("popc.b32", b32);
    UNARY("clz.b32", b32);
    UNARY("brev.b32", b32);
    UNARY("brev.b64", b64);
    UNARY("bfind.u32", b32);
    UNARY("bfind.s32", b32);
    UNARY("bfind.shiftamt.u32", b32);
    CONVERT("popc.b64", b32, b64);
    CONVERT("clz.b64", b32, b64);
    CONVERT("bfind.u64", b32, b64);
    CONVERT("bfind.shiftamt.s64", b32, b64);
    EXTRACT("bfe.u32", b32);
    EXTRACT("bfe.s32", b32);
    EXTRACT("bfe.u64", b64);
    EXTRACT("bfe.s64", b64);
    INSERT("bfi.b32", b32);
    INSERT("bfi.b64", b64);
    BINARY("bmsk.clamp.b32", b32);
    BINARY("bmsk.wrap.b32", b32);
    BINARY("szext.clamp.s32", b32);
    BINARY("szext.wrap.u32", b32);
}

__device__ void permutations(Probe &p) {
    TERNARY("prmt.b32", b32);
    TERNARY("prmt.b32.f4e", b32);
    TERNARY("prmt.b32.b4e", b32);
    TERNARY("prmt.b32.rc8", b32);
    TERNARY("prmt.b32.ecl", b32);
    TERNARY("prmt.b32.ecr", b32);
    TERNARY("prmt.b32.rc16", b32);
    TERNARY("shf.l.wrap.b32", b32);
    TERNARY("shf.r.wrap.b32", b32);
    TERNARY("shf.l.clamp.b32", b32);
    TERNARY("shf.r.clamp.b32", b32);
    LOGIC(0x00);
    LOGIC(0x1b);
    LOGIC(0x96);
    LOGIC(0xca);
    LOGIC(0xe8);
}

__device__ void dot_products_and_packing(Probe &p) {
    TERNARY("dp4a.u32.u32", b32);
    TERNARY("dp4a.u32.s32", b32);
    TERNARY("dp4a.s32.u32", b32);
    TERNARY("dp4a.s32.s32", b32);
    TERNARY("dp2a.lo.u32.u32", b32);
    TERNARY("dp2a.lo.s32.s32", b32);
    TERNARY("dp2a.hi.u32.s32", b32);
    TERNARY("dp2a.hi.s32.u32", b32);
    ASM(b32, "pack 2 x 16", "mov.b32 %0, {%1, %2};", b16, b16, b16);
    ASM(b64, "pack 2 x 32", "mov.b64 %0, {%1, %2};", b32, b32, b32);
    ASM(b64, "pack 4 x 16", "mov.b64 %0, {%1, %2, %3, %1};", b16, b16, b16);
    ASM(b32, "unpack 2 x 32", "mov.b64 {_, %0}, %1;", b64, b64, b64);
    ASM(b16, "unpack 4 x 16", ".reg .b16 t<3>; mov.b64 {t0, t1, %0, t2}, %1;", b64, b64, b64);
    ASM(b32, "repack 4 x 8",
        ".reg .b8 t<4>; mov.b32 {t0, t1, t2, t3}, %1; mov.b32 %0, {t2, t0, t3, t1};", b32, b32,
        b32);
}

__device__ void intrinsics(Probe &p) {
    OPERANDS(unsigned, b32);
    const long long wide = (long long)p.sample->of_b64[0];
    EXPR(__popc(a));
    EXPR(__clz(a));
    EXPR(__ffs(a));
    EXPR(__brev(a));
    EXPR(__fns(a, b % 32, (int)(c % 9) - 4));
    EXPR(__popcll(wide));
    EXPR(__clzll(wide));
    EXPR(__ffsll(wide));
    EXPR(__brevll(wide));
    EXPR(__byte_perm(a, b, c));
    EXPR(__funnelshift_l(a, b, c));
    EXPR(__funnelshift_rc(a, b, c));
    EXPR(__dp4a(a, b, c));
    EXPR(a << 7 | a >> 25);
    EXPR((b64)wide << 13 | (b64)wide >> 51);
}

__device__ static void run_operations(Probe &p) {
    counting_and_fields(p);
    permutations(p);
    dot_products_and_packing(p);
    intrinsics(p);
}
