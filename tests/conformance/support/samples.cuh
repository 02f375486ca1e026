// The inputs of every operation: all pairs of edge values, then seeded random values.
// They are built from integers alone, so that they are the same on every host.
#ifndef CONFORMANCE_SAMPLES_CUH
#define CONFORMANCE_SAMPLES_CUH

#include <stdint.h>
#include <string.h>

enum { EDGES = 24, SAMPLES = 1536, BLOCK = 128 };

// Named as in PTX. The 16-bit floats travel as their bits.
typedef unsigned short b16, f16, bf16;
typedef unsigned b32, f16x2, bf16x2;
typedef unsigned long long b64;
typedef float f32;
typedef double f64;

/// Three operands of each type.
struct Sample {
    b64 of_b64[3];
    f64 of_f64[3];
    b32 of_b32[3], of_f16x2[3], of_bf16x2[3];
    f32 of_f32[3];
    b16 of_b16[3], of_f16[3], of_bf16[3];
};

struct FloatFormat {
    int exponent_bits, fraction_bits;
};
static const FloatFormat F16 = {5, 10}, BF16 = {8, 7}, F32 = {8, 23}, F64 = {11, 52};

/// SplitMix64.
static b64 random_bits(void) {
    static b64 state = 1;
    b64 z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

static int random_below(int limit) {
    return (int)(random_bits() % limit);
}

static b64 low_bits(int count) {
    return count >= 64 ? ~0ULL : (1ULL << count) - 1;
}

static int edge_index(int sample, int operand) {
    if (operand == 2) return random_below(EDGES);
    return operand == 0 ? sample / EDGES : sample % EDGES;
}

static b64 integer_edge(int width, int index) {
    const b64 top = 1ULL << (width - 1), bytes = 0x0101010101010101, root = 1ULL << (width / 2);
    const b64 edges[EDGES] = {
        0,   1,       2,       3,        7,    8,        15,           16,
        31,  32,      33,      63,       64,   255,      ~0ULL,        ~1ULL,
        top, top + 1, top - 1, root - 1, root, root / 2, bytes * 0x80, bytes * 0x7f};
    return edges[index];
}

static b64 integer_operand(int width, int sample, int operand) {
    if (sample < EDGES * EDGES) return integer_edge(width, edge_index(sample, operand));
    const b64 bits = random_bits() & low_bits(width);
    switch (random_below(5)) {
    case 0:
        return bits >> random_below(width);
    case 1:
        return bits % 72; // a shift count or a bit position
    case 2:
        return bits & ~low_bits(random_below(width)); // few digits: ties in conversions
    default:
        return bits;
    }
}

/// The positive float 1.fraction * 2^exponent, clamped to the format's finite range.
static b64 make_float(FloatFormat format, int exponent, b64 fraction) {
    const int bias = (int)low_bits(format.exponent_bits - 1);
    const int field = exponent < -bias ? 0 : bias + (exponent > bias ? bias : exponent);
    return (b64)field << format.fraction_bits | (fraction & low_bits(format.fraction_bits));
}

static b64 float_edge(FloatFormat format, int index) {
    const int digits = format.fraction_bits;
    const b64 minus = 1ULL << (format.exponent_bits + digits), normal = 1ULL << digits;
    const b64 infinity = low_bits(format.exponent_bits) << digits, one = make_float(format, 0, 0);
    const b64 half = one - normal, two_and_half = one + normal + normal / 4;
    const b64 edges[EDGES] = {0,
                              minus,
                              1,
                              minus | (normal - 1),
                              normal,
                              minus | (normal + 1),
                              one,
                              minus | one,
                              one + 1,
                              one - 1,
                              half,
                              minus | half,
                              one + normal / 2,
                              two_and_half,
                              minus | two_and_half,
                              one + normal + normal / 2,
                              infinity - 1,
                              minus | (infinity - 1),
                              infinity,
                              minus | infinity,
                              infinity | normal / 2,
                              minus | infinity | (normal / 2 + 5),
                              make_float(format, -digits - 1, 0),
                              make_float(format, digits, 0)};
    return edges[index];
}

/// A value close to where some narrower float or integer type overflows or underflows.
static b64 float_near_a_limit(FloatFormat format) {
    static const int exponents[] = {-150, -149, -134, -127, -126, -25, -24, -15, -14, 6,   7,  8,
                                    14,   15,   16,   30,   31,   32,  62,  63,  64,  127, 128};
    const int exponent = exponents[random_below(sizeof exponents / sizeof *exponents)];
    const b64 leading_ones = ~low_bits(random_below(format.fraction_bits));
    return make_float(format, exponent, random_below(3) ? leading_ones : 0);
}

static b64 float_operand(FloatFormat format, int sample, int operand) {
    if (sample < EDGES * EDGES) return float_edge(format, edge_index(sample, operand));
    const int sign_bit = format.exponent_bits + format.fraction_bits;
    const b64 bits = random_bits(), sign = bits & 1ULL << sign_bit;
    const b64 few_digits = bits & ~low_bits(random_below(format.fraction_bits));
    switch (sample % 4) {
    case 0:
        return bits & low_bits(sign_bit + 1);
    case 1:
        return sign | make_float(format, random_below(7) - 4, bits);
    case 2:
        return sign | make_float(format, random_below(32) - 12, few_digits);
    default:
        return sign | float_near_a_limit(format);
    }
}

static b32 float_pair(FloatFormat format, b16 low, int sample, int operand) {
    return low | (b32)float_operand(format, (sample + 101) % SAMPLES, operand) << 16;
}

static void make_samples(Sample *samples) {
    for (int i = 0; i < SAMPLES; i++) {
        Sample *s = &samples[i];
        for (int k = 0; k < 3; k++) {
            const b32 single_bits = (b32)float_operand(F32, i, k);
            const b64 double_bits = float_operand(F64, i, k);
            memcpy(&s->of_f32[k], &single_bits, sizeof single_bits);
            memcpy(&s->of_f64[k], &double_bits, sizeof double_bits);
            s->of_b16[k] = (b16)integer_operand(16, i, k);
            s->of_b32[k] = (b32)integer_operand(32, i, k);
            s->of_b64[k] = integer_operand(64, i, k);
            s->of_f16[k] = (b16)float_operand(F16, i, k);
            s->of_bf16[k] = (b16)float_operand(BF16, i, k);
            s->of_f16x2[k] = float_pair(F16, s->of_f16[k], i, k);
            s->of_bf16x2[k] = float_pair(BF16, s->of_bf16[k], i, k);
        }
    }
}

#endif
