// Every form of mma.sync and wmma.mma, to the bit, NaNs included. The registers are filled at
// random, so the results also show which lane holds which element. --verbose prints them all.
#include "../support/fragments.cuh"

#ifndef TRIALS
#define TRIALS 2
#endif

enum Type { f16_, bf16_, tf32_, f32_, f64_, s8_, u8_, s32_ };

// clang-format off
// X(opcode, the type of A and B, the type of C, and the registers of D, A, B and C)
#define MMA(X, shape, d, a, b, c, ...) \
    X("mma.sync.aligned." #shape ".row.col." #d "." #a "." #b "." #c, a##_, c##_, __VA_ARGS__)
#define MMA_INTEGERS(X, shape, s, u, ...) \
    MMA(X, shape, s32, s, s, s32, __VA_ARGS__) MMA(X, shape, s32, u, s, s32, __VA_ARGS__) \
    MMA(X, shape, satfinite.s32, s, u, s32, __VA_ARGS__) \
    MMA(X, shape, satfinite.s32, u, u, s32, __VA_ARGS__)
#define WMMA(X, form, ...) X("wmma.mma.sync.aligned." #form, __VA_ARGS__)
#define WMMA_SHAPE(X, shape, bf16_a, bf16_b, s8_a, s8_b) \
    WMMA(X, row.col.shape.f32.f32, f16_, f32_, 8, 8, 8, 8) \
    WMMA(X, col.row.shape.f32.f32, f16_, f32_, 8, 8, 8, 8) \
    WMMA(X, row.row.shape.f16.f16, f16_, f16_, 4, 8, 8, 4) \
    WMMA(X, col.col.shape.f32.f16, f16_, f16_, 8, 8, 8, 4) \
    WMMA(X, row.col.shape.f16.f32, f16_, f32_, 4, 8, 8, 8) \
    WMMA(X, row.row.shape.f32.bf16.bf16.f32, bf16_, f32_, 8, bf16_a, bf16_b, 8) \
    WMMA(X, row.col.shape.s32.s8.s8.s32, s8_, s32_, 8, s8_a, s8_b, 8) \
    WMMA(X, col.row.shape.s32.u8.u8.s32.satfinite, u8_, s32_, 8, s8_a, s8_b, 8)
#define FORMS(X) \
    MMA(X, m16n8k16, f32, f16, f16, f32, 4, 4, 2, 4) MMA(X, m16n8k16, f16, f16, f16, f16, 2, 4, 2, 2) \
    MMA(X, m16n8k8, f32, f16, f16, f32, 4, 2, 1, 4) MMA(X, m16n8k8, f16, f16, f16, f16, 2, 2, 1, 2) \
    MMA(X, m16n8k16, f32, bf16, bf16, f32, 4, 4, 2, 4) MMA(X, m16n8k8, f32, bf16, bf16, f32, 4, 2, 1, 4) \
    MMA(X, m16n8k8, f32, tf32, tf32, f32, 4, 4, 2, 4) MMA(X, m16n8k4, f32, tf32, tf32, f32, 4, 2, 1, 4) \
    MMA_INTEGERS(X, m8n8k16, s8, u8, 2, 1, 1, 2) MMA_INTEGERS(X, m16n8k16, s8, u8, 4, 2, 1, 4) \
    MMA_INTEGERS(X, m16n8k32, s8, u8, 4, 4, 2, 4) \
    WMMA_SHAPE(X, m16n16k16, 4, 4, 2, 2) WMMA_SHAPE(X, m32n8k16, 8, 2, 4, 1) \
    WMMA_SHAPE(X, m8n32k16, 2, 8, 1, 4) \
    WMMA(X, row.col.m16n16k8.f32.tf32.tf32.f32, tf32_, f32_, 8, 4, 4, 8) \
    WMMA(X, col.row.m16n16k8.f32.tf32.tf32.f32, tf32_, f32_, 8, 4, 4, 8)
#define DOUBLE_FORMS(X) \
    X("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64", f64_, f64_) \
    X("mma.sync.aligned.m8n8k4.row.col.rz.f64.f64.f64.f64", f64_, f64_) \
    X("wmma.mma.sync.aligned.col.row.m8n8k4.f64.f64.f64.f64", f64_, f64_) \
    X("wmma.mma.sync.aligned.row.col.m8n8k4.rp.f64.f64.f64.f64", f64_, f64_) \
    X("wmma.mma.sync.aligned.row.row.m8n8k4.rm.f64.f64.f64.f64", f64_, f64_)
// clang-format on

#define A_1 "{%8}"
#define A_2 "{%8, %9}"
#define A_4 "{%8, %9, %10, %11}"
#define A_8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define B_1 "{%16}"
#define B_2 "{%16, %17}"
#define B_4 "{%16, %17, %18, %19}"
#define B_8 "{%16, %17, %18, %19, %20, %21, %22, %23}"
#define C_2 "{%24, %25}"
#define C_4 "{%24, %25, %26, %27}"
#define C_8 "{%24, %25, %26, %27, %28, %29, %30, %31}"

struct Form {
    const char *opcode;
    Type factors, addend;
};
#define DESCRIBE(opcode, factors, addend, ...) {opcode, factors, addend},
static const Form forms[] = {FORMS(DESCRIBE) DOUBLE_FORMS(DESCRIBE)};

enum Scene {
    NEAR_ONE,
    WIDE_RANGE,
    SUBNORMAL_FACTOR,
    UNDERFLOWING,
    DEEP_UNDERFLOW,
    OVERFLOWING,
    MOSTLY_ZERO,
    SIGNED_ZEROS,
    CANCELLING,
    NOT_FINITE,
    ANY_BITS,
    SCENES
};
enum { FORM_COUNT = sizeof forms / sizeof *forms, CASES = SCENES * TRIALS };

struct Operands {
    Fragment a, b, c;
};

__device__ __noinline__ static Registers product(int form, Registers a, Registers b, Registers c) {
    Registers d = {};
#define RUN(opcode, factors, addend, nd, na, nb, nc)                            \
    if (form-- == 0)                                                            \
        asm volatile(opcode " " FIRST_##nd "," A_##na "," B_##nb "," C_##nc ";" \
                     : EIGHT("+r", d)                                           \
                     : EIGHT("r", a), EIGHT("r", b), EIGHT("r", c));
#define RUN_DOUBLE(opcode, ...)                                                                    \
    if (form-- == 0)                                                                               \
        asm volatile("{.reg .f64 a, b, c<2>; mov.b64 a, {%8, %9}; mov.b64 b, {%16, %17};"          \
                     "mov.b64 c0, {%24, %25}; mov.b64 c1, {%26, %27};" opcode                      \
                     " {c0, c1}, {a}, {b}, {c0, c1}; mov.b64 {%0, %1}, c0; mov.b64 {%2, %3}, c1;}" \
                     : EIGHT("+r", d)                                                              \
                     : EIGHT("r", a), EIGHT("r", b), EIGHT("r", c));
    FORMS(RUN)
    DOUBLE_FORMS(RUN_DOUBLE)
    return d;
}

__global__ void multiply(int form, const Operands *operands, Fragment *results) {
    const Operands &in = operands[blockIdx.x];
    write_registers(results[blockIdx.x], product(form, read_registers(in.a), read_registers(in.b),
                                                 read_registers(in.c)));
}

// The 13 bits that TF32 ignores are filled too.
static FloatFormat format_of(Type type) {
    return type == f16_ ? F16 : type == bf16_ ? BF16 : type == f64_ ? F64 : F32;
}

static int bias_of(Type type) {
    return (int)low_bits(format_of(type).exponent_bits - 1);
}

/// Exponents are within `spread` of `centre`, and so many in a hundred numbers are zero.
struct Range {
    int centre, spread, zeros;
};

static Range range_of(const Form &form, Scene scene, int operand) {
    const int factor = bias_of(form.factors), sum = bias_of(form.addend);
    const int least = -sum - format_of(form.addend).fraction_bits;
    const Range ranges[SCENES][3] = {
        {{0, 1}, {0, 1}, {1, 2}},
        {{0, 7}, {0, 7}, {0, 14}},
        {{-factor, 3, 30}, {factor - 5, 4, 30}, {-6, 8, 30}},
        {{-sum / 2 - 3, 3}, {-sum / 2 - 3, 3}, {-sum, 3, 30}},
        {{least / 2 - 2, 4, 20}, {least / 2 - 2, 4, 20}, {least, 2, 70}},
        {{sum / 2 - 1, 1}, {sum / 2 - 1, 1}, {sum - 1, 1}},
        {{-8, 10, 60}, {0, 14, 60}, {-20, 20, 50}},
        {{0, 1, 100}, {0, 1, 50}, {-sum, 8, 80}},
        {{0, 0, 40}, {0, 0, 40}, {0, 1, 40}},
        {{0, 3, 10}, {0, 3, 10}, {0, 3, 10}},
    };
    return ranges[scene][operand];
}

static b64 random_float(FloatFormat format, Range range, Scene scene, int operand) {
    const int top = (int)low_bits(format.exponent_bits);
    int exponent = top / 2 + range.centre - range.spread + random_below(2 * range.spread + 1);
    b64 fraction = random_bits() & low_bits(format.fraction_bits), sign = random_bits() & 1;
    if (exponent < 0) fraction >>= exponent < -60 ? 60 : -exponent;
    exponent = exponent < 0 ? 0 : exponent < top ? exponent : top - 1;
    if (scene == CANCELLING) fraction = random_below(8) == 0;
    if (scene == SIGNED_ZEROS) sign = (operand == 1) == (random_below(64) == 0);
    if (random_below(100) < range.zeros) exponent = 0, fraction = 0;
    if (scene == NOT_FINITE && random_below(40) == 0) {
        exponent = top;
        fraction = random_below(3) ? 0 : fraction >> random_below(format.fraction_bits);
    }
    return (sign << format.exponent_bits | exponent) << format.fraction_bits | fraction;
}

// Sums of integers start near a limit in every other scene, so that they pass it.
static b32 random_integers(Type type, Scene scene) {
    if (type != s32_ || scene % 2) return (b32)random_bits();
    return 0x80000000U + (b32)((int)random_bits() >> (11 + scene / 2));
}

static void fill(Fragment &fragment, const Form &form, Scene scene, int operand) {
    const Type type = operand == 2 ? form.addend : form.factors;
    const Range range = range_of(form, scene, operand);
    const auto next = [&] { return random_float(format_of(type), range, scene, operand); };
    for (int lane = 0; lane < LANES; lane++) {
        for (int i = 0; i < MOST_REGISTERS; i++) {
            b64 bits = type >= s8_ || scene == ANY_BITS ? random_integers(type, scene) : next();
            if (type <= bf16_ && scene != ANY_BITS) bits |= next() << 16;
            if (type == f64_ && scene == ANY_BITS) bits = random_bits();
            fragment.words[i][lane] = (b32)bits;
            if (type == f64_) fragment.words[++i][lane] = (b32)(bits >> 32);
        }
    }
}

int main(int argc, char **argv) {
    static Operands operands[CASES];
    static Fragment results[CASES];
    const bool verbose = argc > 1 && strcmp(argv[1], "--verbose") == 0;
    Operands *d_operands;
    Fragment *d_results;
    CHECK(cudaMalloc(&d_operands, sizeof operands));
    CHECK(cudaMalloc(&d_results, sizeof results));
    for (int form = 0; form < FORM_COUNT; form++) {
        for (int i = 0; i < CASES; i++) {
            fill(operands[i].a, forms[form], (Scene)(i / TRIALS), 0);
            fill(operands[i].b, forms[form], (Scene)(i / TRIALS), 1);
            fill(operands[i].c, forms[form], (Scene)(i / TRIALS), 2);
        }
        CHECK(cudaMemcpy(d_operands, operands, sizeof operands, cudaMemcpyHostToDevice));
        multiply<<<CASES, LANES>>>(form, d_operands, d_results);
        CHECK(cudaMemcpy(results, d_results, sizeof results, cudaMemcpyDeviceToHost));
        print_words(forms[form].opcode, results, sizeof results, verbose);
    }
    CHECK(cudaFree(d_operands));
    CHECK(cudaFree(d_results));
}
