// Finds fragments that may go into a product before anything has filled them. An optimised build
// marks no variable as undefined, but such a register is read earlier in the code than it is
// written.
#include "machine/decoder.h"
#include "machine/matrix.h"
#include "machine/operations.h"

enum { IS_MULTIPLIED = 1, IS_SEEN = 2 };

void find_unfilled_fragments(Function *function) {
    const Instruction *end = function->code + function->code_length;
    uint8_t *marks = heap_allocate(function->ptx->registers.count + function->constants.count, 1);
    for (const Instruction *at = function->code; at < end; at++) {
        if (!tensor_operations(at)) continue;
        FOR_INPUTS (in, at) marks[in->index] = IS_MULTIPLIED;
    }
    for (const Instruction *at = function->code; at < end; at++) {
        const bool feeds = tensor_operations(at) ||
                           (at->each_lane == move && marks[at->out[0].index] & IS_MULTIPLIED);
        FOR_INPUTS (in, at) {
            if (!feeds || in->index >= function->ptx->registers.count || marks[in->index] & IS_SEEN)
                continue;
            marks[in->index] |= IS_SEEN;
            LIST_PUSH(function->unfilled, *in);
        }
        FOR_OUTPUTS (out, at)
            if (out->width) marks[out->index] |= IS_SEEN;
    }
    free(marks);
}
