#include "observers/checks/dataflow.h"

#include "machine/matrix.h"

static bool is_register(const Function *function, Operand operand) {
    return operand.width && operand.index < function->ptx->registers.count;
}

bool slice_has(Slice slice, Operand operand) {
    return is_register(slice.function, operand) && slice.has_register[operand.index];
}

bool slice_has_result(Slice slice, const Instruction *instruction) {
    FOR_OUTPUTS (out, instruction)
        if (slice_has(slice, *out)) return true;
    return false;
}

// Returns whether it is new.
static bool add(Slice slice, Operand operand) {
    if (!is_register(slice.function, operand) || operand.width == PREDICATE_WIDTH ||
        slice_has(slice, operand))
        return false;
    return slice.has_register[operand.index] = true;
}

Slice slice_of(const Function *function, Operand operand) {
    Slice slice = {function, heap_allocate(function->ptx->registers.count + 1, sizeof(bool))};
    for (bool has_grown = add(slice, operand); has_grown;) {
        has_grown = false;
        for (size_t index = function->code_length; index--;) {
            const Instruction *at = &function->code[index];
            const bool computes = at->action == DO_COMPUTE || at->action == DO_COLLECTIVE ||
                                  (at->matrix && at->action == DO_OTHER);
            if (!computes || !slice_has_result(slice, at)) continue;
            FOR_INPUTS (in, at) has_grown |= add(slice, *in);
        }
    }
    return slice;
}

const Instruction *definition_of(const Instruction *user, Operand operand) {
    const Instruction *code = user->function->code;
    for (size_t index = is_register(user->function, operand) ? (size_t)(user - code) : 0; index--;)
        FOR_OUTPUTS (out, &code[index])
            if (out->width && out->index == operand.index) return &code[index];
    return NULL;
}
