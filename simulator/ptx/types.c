#include "ptx/ptx.h"
#include "support/bits.h"

const PtxTypeInfo ptx_types[TYPE_COUNT] = {
    [TYPE_NONE] = {"", 0},         [TYPE_PRED] = {"pred", 1},   [TYPE_B8] = {"b8", 1},
    [TYPE_B16] = {"b16", 2},       [TYPE_B32] = {"b32", 4},     [TYPE_B64] = {"b64", 8},
    [TYPE_B128] = {"b128", 16},    [TYPE_U8] = {"u8", 1},       [TYPE_U16] = {"u16", 2},
    [TYPE_U32] = {"u32", 4},       [TYPE_U64] = {"u64", 8},     [TYPE_S8] = {"s8", 1},
    [TYPE_S16] = {"s16", 2},       [TYPE_S32] = {"s32", 4},     [TYPE_S64] = {"s64", 8},
    [TYPE_F16] = {"f16", 2},       [TYPE_F16X2] = {"f16x2", 4}, [TYPE_BF16] = {"bf16", 2},
    [TYPE_BF16X2] = {"bf16x2", 4}, [TYPE_TF32] = {"tf32", 4},   [TYPE_F32] = {"f32", 4},
    [TYPE_F64] = {"f64", 8},
};

PtxType ptx_type_named(const char *name) {
    for (PtxType type = TYPE_PRED; type < TYPE_COUNT; type++)
        if (strcmp(name, ptx_types[type].name) == 0) return type;
    return TYPE_NONE;
}

uint64_t ptx_constant_bits(const PtxOperand *constant, PtxType type) {
    bool narrows = type == TYPE_F32 && constant->kind == OPERAND_DOUBLE;
    bool widens = type == TYPE_F64 && constant->kind == OPERAND_FLOAT;
    if (narrows) return bits_of_float((float)double_of_bits(constant->value));
    if (widens) return bits_of_double(float_of_bits((uint32_t)constant->value));
    return constant->value;
}
