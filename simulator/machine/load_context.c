// Recognises loads that the compiler made for its own reasons, from the code around them.
#include "machine/decoder.h"
#include "machine/matrix.h"

enum { USED = 1, USED_DIRECTLY = 2 };
enum { NEIGHBOURHOOD = 8 };

static uint8_t *find_uses(const Function *function) {
    uint8_t *uses = heap_allocate(function->ptx->registers.count + function->constants.count, 1);
    for (const Instruction *at = function->code; at < function->code + function->code_length;
         at++) {
        bool selects = strncmp(at->ptx->opcode, "selp", 4) == 0;
        FOR_INPUTS (in, at)
            if (in->width) uses[in->index] |= selects ? USED : USED | USED_DIRECTLY;
    }
    return uses;
}

// The pieces of a struct are loaded one after another, for the same expression.
static bool has_fellow_load(const Function *function, size_t index) {
    const Instruction *code = function->code;
    for (size_t other = index - MIN(index, NEIGHBOURHOOD);
         other < MIN(index + NEIGHBOURHOOD, function->code_length); other++)
        if (other != index && code[other].action == DO_LOAD &&
            code[other].space == code[index].space &&
            code[other].ptx->location == code[index].ptx->location)
            return true;
    return false;
}

// In a debug build an atomic is a call, and the instruction after it loads the result.
static bool is_ignored_atomic_call(const Instruction *at, const uint8_t *uses) {
    return at->callee && strstr(at->callee->ptx->name, "atomic") && at[1].action == DO_LOAD &&
           at[1].space == SPACE_PARAM && !uses[at[1].out[0].index];
}

void find_load_context(Function *function) {
    uint8_t *uses = find_uses(function);
    for (size_t i = 0; i < function->code_length; i++) {
        Instruction *at = &function->code[i];
        unsigned use = at->out[0].width ? uses[at->out[0].index] : 0;
        if ((at->action == DO_ATOMIC && !use) || is_ignored_atomic_call(at, uses))
            at->flags |= FLAG_RESULT_UNUSED;
        if (at->action != DO_LOAD) continue;
        if (at->vector_length > 1 || has_fellow_load(function, i)) at->flags |= FLAG_ONE_OF_SEVERAL;
        // Only an address that is known to be valid can be read ahead of time.
        bool has_fixed_address =
            at->in[0].width && at->in[0].index >= function->ptx->registers.count;
        if (has_fixed_address && use == USED && !has_flag(at, FLAG_STRONG) &&
            !function->image->ptx->is_debug)
            at->flags |= FLAG_SPECULATIVE;
    }
    free(uses);
}
