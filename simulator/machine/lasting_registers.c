// Finds the registers in which a block could see what an earlier one has left, so that only those
// need to be wiped. Most registers are plainly not such: each read of them follows a write in the
// same basic block, by the same lanes.
#include "machine/decoder.h"

typedef struct {
    size_t written_in; // the number of a basic block, from 1
    bool lasts, is_invariant;
} Register;

static void note_reads(Register *registers, const PtxOperand *operand, size_t block) {
    if (operand->kind == OPERAND_REGISTER)
        registers[operand->value].lasts |= registers[operand->value].written_in != block;
    for (uint32_t i = 0; operand->items && i < operand->count; i++)
        note_reads(registers, &operand->items[i], block);
}

// Of any other kind of instruction, all the operands are taken to be read.
static bool surely_writes_outputs(const Instruction *at) {
    return !at->guard.width && !at->matrix &&
           (at->action == DO_COMPUTE || at->effect == load || at->effect == load_kernel_parameter);
}

void find_lasting_registers(const Decoder *decoder) {
    Function *function = decoder->function;
    const size_t count = function->ptx->registers.count;
    Register *registers = heap_allocate(count, sizeof *registers);
    bool *starts = find_block_starts(function);
    size_t block = 1;
    for (const Instruction *at = function->code; at < function->code + function->code_length;
         at++) {
        const bool writes = surely_writes_outputs(at);
        block += starts[at - function->code];
        note_reads(registers, &at->ptx->guard, block);
        for (uint32_t i = writes; i < at->ptx->operand_count; i++)
            note_reads(registers, &at->ptx->operands[i], block);
        for (const Operand *out = at->out; writes && out < at->out + at->output_count; out++) {
            if (!out->width) continue;
            registers[out->index].written_in = block;
            registers[out->index].is_invariant = at->shortcut == SHORTCUT_INVARIANT;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (registers[i].lasts && !registers[i].is_invariant)
            LIST_PUSH(function->lasting, decoder->registers[i]);
    free(starts);
    free(registers);
}
