// Integer arithmetic, logic and comparisons of every width, from C and from PTX.
#include "../support/exact.cuh"

template <class T> __device__ void c_operators(Probe &p, const char *prefix, T a, T b, T c) {
    p.prefix = prefix;
    const T divisor = b == 0 || b == (T)-1 ? 3 : b; // no division by zero, no overflow
    const int shift = (int)(b & (8 * sizeof(T) - 1));
    NAMED("a * b + c", (T)((b64)a * (b64)b + (b64)c));
    EXPR(a / divisor);
    EXPR(a % divisor);
    EXPR(a / 7);
    EXPR(a % 10);
    EXPR(a / 16);
    EXPR(a >> shift);
    EXPR((a & b) ^ (~a | c));
    EXPR(a < b ? b : c);
    EXPR((a <= b) + 2 * (b > c && a != c) + 4 * (a == 0 || c >= b));
}

template <class T> __device__ void c_operators_on(Probe &p, const char *prefix, const b64 *v) {
    c_operators<T>(p, prefix, (T)v[0], (T)v[1], (T)v[2]);
}

__device__ void c_operators_of_each_width(Probe &p) {
    const b32 *words = p.sample->of_b32;
    const b16 *shorts = p.sample->of_b16;
    c_operators_on<signed char>(p, "s8: ", p.sample->of_b64);
    c_operators_on<unsigned char>(p, "u8: ", p.sample->of_b64);
    c_operators(p, "s16: ", (short)shorts[0], (short)shorts[1], (short)shorts[2]);
    c_operators(p, "u16: ", shorts[0], shorts[1], shorts[2]);
    c_operators(p, "s32: ", (int)words[0], (int)words[1], (int)words[2]);
    c_operators(p, "u32: ", words[0], words[1], words[2]);
    c_operators_on<long long>(p, "s64: ", p.sample->of_b64);
    c_operators_on<b64>(p, "u64: ", p.sample->of_b64);
    p.prefix = "";
}

#define ARITHMETIC(type, T)                                     \
    BINARY("add" type, T);                                      \
    BINARY("sub" type, T);                                      \
    BINARY("mul.lo" type, T);                                   \
    BINARY("mul.hi" type, T);                                   \
    TERNARY("mad.lo" type, T);                                  \
    TERNARY("mad.hi" type, T);                                  \
    BINARY("min" type, T);                                      \
    BINARY("max" type, T);                                      \
    TERNARY("sad" type, T);                                     \
    ASM(T, "shr" type, "shr" type " %0, %1, %2;", T, b32, b32); \
    EACH_ORDER(COMPARE, "setp", type, T)

#define OF_WIDTH(width)                \
    ARITHMETIC(".s" #width, b##width); \
    ARITHMETIC(".u" #width, b##width); \
    UNARY("abs.s" #width, b##width);   \
    UNARY("neg.s" #width, b##width);   \
    UNARY("not.b" #width, b##width);   \
    UNARY("cnot.b" #width, b##width);  \
    BINARY("and.b" #width, b##width);  \
    BINARY("or.b" #width, b##width);   \
    BINARY("xor.b" #width, b##width);  \
    ASM(b##width, "shl.b" #width, "shl.b" #width " %0, %1, %2;", b##width, b32, b32)

__device__ void instructions_of_each_width(Probe &p) {
    OF_WIDTH(16);
    OF_WIDTH(32);
    OF_WIDTH(64);
}

#define WIDENING(type, R, T)                                          \
    ASM(R, "mul.wide" type, "mul.wide" type " %0, %1, %2;", T, T, T); \
    ASM(R, "mad.wide" type, "mad.wide" type " %0, %1, %2, %3;", T, T, R)

__device__ void products_and_saturation(Probe &p) {
    WIDENING(".s16", b32, b16);
    WIDENING(".u16", b32, b16);
    WIDENING(".s32", b64, b32);
    WIDENING(".u32", b64, b32);
    BINARY("add.sat.s32", b32);
    BINARY("sub.sat.s32", b32);
    TERNARY("mad.hi.sat.s32", b32);
    BINARY("mul24.lo.s32", b32);
    BINARY("mul24.lo.u32", b32);
    BINARY("mul24.hi.s32", b32);
    BINARY("mul24.hi.u32", b32);
    TERNARY("mad24.lo.s32", b32);
    TERNARY("mad24.hi.u32", b32);
}

// The result is the second word of a chain, so it shows the carry of the first.
#define CHAIN(first, second, T) \
    ASM(T, first "; " second, ".reg ." #T " t, u; " first "; " second ";", T, T, T)

__device__ void carry_chains(Probe &p) {
    CHAIN("add.cc.u32 t, %1, %2", "addc.u32 %0, t, %3", b32);
    CHAIN("add.cc.s32 t, %1, %2", "addc.cc.s32 u, %3, %1; addc.s32 %0, u, 0", b32);
    CHAIN("sub.cc.u32 t, %1, %2", "subc.u32 %0, t, %3", b32);
    CHAIN("sub.cc.u32 t, %1, %2", "subc.cc.u32 u, %3, %1; subc.u32 %0, u, 0", b32);
    CHAIN("add.cc.u64 t, %1, %2", "addc.cc.u64 u, %3, %1; addc.u64 %0, u, t", b64);
    CHAIN("sub.cc.s64 t, %1, %2", "subc.cc.s64 u, %3, %1; subc.s64 %0, u, t", b64);
    CHAIN("mad.lo.cc.u32 t, %1, %2, %3", "madc.hi.u32 %0, %1, %2, t", b32);
    CHAIN("mad.hi.cc.u32 t, %1, %2, %3", "madc.lo.cc.u32 u, %1, %3, t; addc.u32 %0, u, 0", b32);
    CHAIN("mad.lo.cc.u64 t, %1, %2, %3", "madc.hi.cc.u64 u, %1, %2, %3; addc.u64 %0, u, t", b64);
}

#define WITH_PREDICATES(code)                                                    \
    ASM(b32, code,                                                               \
        ".reg .pred q, r, s; setp.lt.s32 r, %3, 9; setp.hi.u32 s, %1, %2; " code \
        "; selp.u32 %0, 1, 0, q; @s add.u32 %0, %0, 2; @!r add.u32 %0, %0, 4;",  \
        b32, b32, b32)

__device__ void predicates(Probe &p) {
    COMPARE("setp.lo.u32", b32);
    COMPARE("setp.ls.u16", b16);
    COMPARE("setp.hs.u64", b64);
    COMPARE("setp.ne.b64", b64);
    WITH_PREDICATES("and.pred q, r, s");
    WITH_PREDICATES("or.pred q, r, s");
    WITH_PREDICATES("xor.pred q, r, s");
    WITH_PREDICATES("not.pred q, s");
    WITH_PREDICATES("mov.pred q, s");
    WITH_PREDICATES("setp.lt.s32 q|s, %1, %2");
    WITH_PREDICATES("setp.lt.and.s32 q|s, %1, %2, r");
    WITH_PREDICATES("setp.ge.or.u32 q|s, %1, %2, !r");
    WITH_PREDICATES("setp.eq.xor.b32 q, %1, %2, r");
    BINARY("set.lt.u32.s32", b32);
    SET_FLOAT("set.ge.f32.u64", f32, b64);
    TERNARY("slct.b32.s32", b32);
    ASM(b64, "slct.b64.f32", "slct.b64.f32 %0, %1, %2, %3;", b64, b64, f32);
}

__device__ void intrinsics(Probe &p) {
    OPERANDS(int, b32);
    EXPR(__mulhi(a, b));
    EXPR(__umulhi(a, b));
    EXPR(__mul24(a, b));
    EXPR(__umul24(a, b));
    EXPR(__hadd(a, b));
    EXPR(__rhadd(a, b));
    EXPR(__uhadd(a, b));
    EXPR(__urhadd(a, b));
    EXPR(__sad(a, b, c));
    EXPR(__usad(a, b, c));
}

__device__ void wide_integers(Probe &p) {
    OPERANDS(b64, b64);
    const unsigned __int128 wide = (unsigned __int128)a << 64 | b;
    EXPR(__umul64hi(a, b));
    EXPR(__mul64hi(a, b));
    EXPR((b64)((wide + c) >> 64));
    EXPR((b64)((wide - c) >> 64));
    EXPR((b64)(wide * c >> 64));
    EXPR((b64)(wide >> (c & 127)));
    EXPR((b64)(wide / (c | 1)));
}

__device__ static void run_operations(Probe &p) {
    c_operators_of_each_width(p);
    instructions_of_each_width(p);
    products_and_saturation(p);
    carry_chains(p);
    predicates(p);
    intrinsics(p);
    wide_integers(p);
}
