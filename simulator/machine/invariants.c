// Much of a short kernel computes the same in every block: its arguments, the thread's index, and
// what follows from those. A Warp is used again for block after block, so it computes these
// invariants once, and keeps them in its registers. After that their instructions are only counted.
#include "machine/decoder.h"
#include "machine/operations.h"

typedef enum { NEVER_WRITTEN, WRITTEN_ONCE, VARIES, INVARIANT } Kind;

// Floating-point arithmetic stays in its place, where nans.c can watch for what it makes.
static bool is_pure(const Instruction *at) {
    if (at->guard.width) return false;
    if (at->effect == load_kernel_parameter) return true;
    if (at->effect == read_special_register) return special_register_is_invariant(at->constant);
    return at->whole_warp &&
           (at->each_lane == move || !(type_is_float(at->type) || type_is_float(at->source_type)));
}

// This goes by the PTX, whose first operand has all that any kind of instruction writes.
static void note_writes(uint8_t *kinds, const PtxOperand *result) {
    if (result->kind == OPERAND_REGISTER)
        kinds[result->value] = kinds[result->value] == NEVER_WRITTEN ? WRITTEN_ONCE : VARIES;
    if (result->kind == OPERAND_VECTOR || result->kind == OPERAND_PAIR)
        for (uint32_t i = 0; i < result->count; i++) note_writes(kinds, &result->items[i]);
}

static bool is_invariant(const Instruction *at, const uint8_t *kinds) {
    bool is_so = is_pure(at);
    for (const Operand *in = at->in; in < at->in + at->input_count; in++)
        is_so &= !in->width || in->index >= at->function->ptx->registers.count ||
                 kinds[in->index] == INVARIANT;
    for (const Operand *out = at->out; out < at->out + at->output_count; out++)
        is_so &= out->width && kinds[out->index] == WRITTEN_ONCE;
    return is_so;
}

void find_invariants(Function *function) {
    // In a debug build, a variable may well be read before its one assignment.
    if (!function->ptx->is_kernel || function->image->ptx->is_debug) return;
    uint8_t *kinds = heap_allocate(function->ptx->registers.count, sizeof *kinds);
    FOR_EACH (ptx, function->ptx->code)
        if (ptx->operand_count) note_writes(kinds, ptx->operands);
    for (Instruction *at = function->code; at < function->code + function->code_length; at++) {
        if (!is_invariant(at, kinds)) continue;
        at->shortcut = SHORTCUT_INVARIANT;
        for (unsigned i = 0; i < at->output_count; i++) kinds[at->out[i].index] = INVARIANT;
    }
    free(kinds);
}

void compute_invariants(Warp *warp) {
    const Function *entry = warp->launch->kernel->entry;
    uint8_t *registers = warp->registers = warp->frames.items[entry->id].registers;
    for (Instruction *at = entry->code; at < entry->code + entry->code_length; at++) {
        if (at->shortcut != SHORTCUT_INVARIANT) continue;
        if (at->whole_warp)
            at->whole_warp(registers + at->out[0].offset, registers + at->in[0].offset,
                           registers + at->in[1].offset, registers + at->in[2].offset);
        else
            at->effect(warp, at, warp->live);
    }
    warp->has_invariants = true;
}
