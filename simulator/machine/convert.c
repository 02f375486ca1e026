// cvt, between any two types.
#include "machine/float_format.h"
#include "machine/operations.h"

#include <math.h>

static uint64_t largest(PtxType type) {
    return low_bits(type_bits(type) - type_is_signed(type));
}

static uint64_t smallest(PtxType type) {
    return type_is_signed(type) ? ~largest(type) : 0;
}

static uint64_t saturate(uint64_t value, PtxType source, PtxType type) {
    if (type_is_signed(source) && (int64_t)value < 0)
        return (uint64_t)MAX((int64_t)value, (int64_t)smallest(type));
    return MIN(value, largest(type));
}

static uint64_t from_integer(const Instruction *instruction, uint64_t value) {
    PtxType type = instruction->type, source = instruction->source_type;
    bool saturates = has_flag(instruction, FLAG_SATURATE);
    if (!type_is_float(type))
        return extend(saturates ? saturate(value, source, type) : value, type);
    bool is_negative = type_is_signed(source) && (int64_t)value < 0;
    if (saturates) return float_encode(value && !is_negative, type, ROUND_NEAREST);
    return float_from_integer(is_negative, is_negative ? 0 - value : value, type,
                              instruction->rounding);
}

static uint64_t to_integer(double whole, PtxType source, PtxType type) {
    // PTX makes a NaN 0, unless either side has 64 bits: then it has only its top bit set.
    if (isnan(whole))
        return source == TYPE_F64 || type_bits(type) == 64
                   ? extend(UINT64_C(1) << (type_bits(type) - 1), type)
                   : 0;
    if (whole >= (double)largest(type)) return largest(type);
    if (whole <= (double)(int64_t)smallest(type)) return smallest(type);
    return whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole;
}

static uint64_t from_float(const Instruction *instruction, uint64_t bits) {
    static double (*const to_whole[])(double) = {[ROUND_NEAREST] = nearbyint,
                                                 [ROUND_ZERO] = trunc,
                                                 [ROUND_DOWN] = floor,
                                                 [ROUND_UP] = ceil,
                                                 [ROUND_AWAY] = round};
    PtxType type = element_type(instruction->type), source = instruction->source_type;
    // Here .ftz concerns FP32 alone.
    double value =
        source == TYPE_F32 ? float_input(instruction, bits, source) : float_decode(bits, source);
    if (has_flag(instruction, FLAG_TO_INTEGER)) value = to_whole[instruction->rounding](value);
    if (!type_is_float(type)) return to_integer(value, source, type);
    if (type == TYPE_F32 || !has_flag(instruction, FLAG_FTZ))
        return float_result(instruction, value, type);
    Instruction unflushed = {.flags = instruction->flags & ~(uint32_t)FLAG_FTZ,
                             .rounding = instruction->rounding};
    return float_result(&unflushed, value, type);
}

uint64_t convert(const Instruction *instruction, Values *values) {
    PtxType source = instruction->source_type;
    if (!type_is_float(source)) return from_integer(instruction, extend(values->a, source));
    if (element_type(instruction->type) == instruction->type)
        return from_float(instruction, values->a);
    return from_float(instruction, values->a) << 16 | from_float(instruction, values->b);
}

uint64_t convert_and_pack(const Instruction *instruction, Values *values) {
    PtxType type = instruction->type;
    unsigned bits = MIN(type_bits(type), 16);
    uint64_t upper = saturate(extend(values->a, TYPE_S32), TYPE_S32, type) & low_bits(bits);
    uint64_t lower = saturate(extend(values->b, TYPE_S32), TYPE_S32, type) & low_bits(bits);
    return (values->c << bits | upper) << bits | lower;
}
