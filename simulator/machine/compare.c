// Comparisons, and the choices made from them.
#include "machine/float_format.h"
#include "machine/operations.h"

#include <math.h>

static unsigned order(const Instruction *instruction, PtxType type, uint64_t a, uint64_t b) {
    if (!type_is_float(type)) return order_integers(type, a, b);
    double left = float_input(instruction, a, type), right = float_input(instruction, b, type);
    if (isunordered(left, right)) return IS_UNORDERED;
    if (left == right) return IS_EQUAL;
    return left < right ? IS_LESS : IS_GREATER;
}

static bool holds(const Instruction *instruction, const Values *values, PtxType type, unsigned at) {
    return instruction->comparison &
           order(instruction, element_type(type), values->a >> at, values->b >> at);
}

static bool with_predicate(const Instruction *instruction, const Values *values, bool outcome) {
    if (instruction->mode == MODE_AND) return outcome && values->c;
    if (instruction->mode == MODE_OR) return outcome || values->c;
    return instruction->mode == MODE_XOR ? outcome != (bool)values->c : outcome;
}

// The second predicate is the opposite of the first, or for a pair of halves, about the upper.
uint64_t set_predicate(const Instruction *instruction, Values *values) {
    PtxType type = instruction->type;
    bool first = holds(instruction, values, type, 0);
    bool second = element_type(type) == type ? !first : holds(instruction, values, type, 16);
    values->more[0] = with_predicate(instruction, values, second);
    return with_predicate(instruction, values, first);
}

uint64_t set_value(const Instruction *instruction, Values *values) {
    PtxType source = instruction->source_type, type = element_type(instruction->type);
    unsigned parts = element_type(source) == source ? 1 : 2;
    uint64_t truth = type_is_float(type) ? float_encode(1, type, ROUND_NEAREST)
                                         : low_bits(type_bits(type) / parts);
    uint64_t result = 0;
    for (unsigned at = 0; at < 16 * parts; at += 16)
        if (with_predicate(instruction, values, holds(instruction, values, source, at)))
            result |= truth << at;
    return result;
}

uint64_t select_by_sign(const Instruction *instruction, Values *values) {
    return order(instruction, instruction->source_type, values->c, 0) & (IS_EQUAL | IS_GREATER)
               ? values->a
               : values->b;
}
