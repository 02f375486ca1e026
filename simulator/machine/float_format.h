/** @file The floating-point formats, each of which a double holds exactly. */
#ifndef SIM_FLOAT_FORMAT_H
#define SIM_FLOAT_FORMAT_H

#include "machine/instruction.h"

/** The type of each half of f16x2 or bf16x2; any other type itself. */
static inline PtxType element_type(PtxType type) {
    if (type == TYPE_F16X2) return TYPE_F16;
    return type == TYPE_BF16X2 ? TYPE_BF16 : type;
}

double float_decode(uint64_t bits, PtxType type);
/** Rounds once. A NaN becomes the one that the GPU makes, except in FP64. */
uint64_t float_encode(double value, PtxType type, Rounding rounding);
uint64_t float_from_integer(bool is_negative, uint64_t magnitude, PtxType type, Rounding rounding);
/** Replaces a subnormal number with a zero of its sign. */
uint64_t float_flush(uint64_t bits, PtxType type);

/** An input of an instruction, flushed if it says so. */
double float_input(const Instruction *instruction, uint64_t bits, PtxType type);
/** A result of an instruction: rounded, flushed and clamped as it says. */
uint64_t float_result(const Instruction *instruction, double value, PtxType type);

#endif
