// Fuses the multiplies and adds that ptxas would. PTX allows that when neither names a rounding.
//
// These rules come from ptxas's machine code. A product is fused only if all its uses are additions
// or subtractions in its own basic block, perhaps of its negation. An addition of two products
// takes one that is used only there, and of two such the first. A debug build fuses nothing. The
// multiply stays, and the addition reads its factors instead of its result, so counts are still
// those of PTX.
#include "machine/decoder.h"
#include "machine/float_format.h"
#include "machine/matrix.h"
#include "machine/operations.h"

#include <math.h>

enum { NEGATES_PRODUCT = 1, NEGATES_ADDEND = 2, MAX_USES = 64 };

typedef struct {
    uint32_t reads, writes;
    uint32_t candidates; // those of its reads that could be fused
    Instruction *writer; // the latest so far
    size_t block;        // the writer's
} Register;

typedef struct {
    Instruction *sum, *product;
    unsigned side;
    bool is_negated;
} Candidate;

typedef struct {
    Register *registers;
    LIST(Candidate) candidates;
} Search;

static uint64_t fused(const Instruction *instruction, Values *values) {
    unsigned bits = type_bits(instruction->type), each = type_bits(element_type(instruction->type));
    uint64_t signs = UINT64_C(1) << (bits - 1) | UINT64_C(1) << (each - 1);
    if (instruction->constant & NEGATES_PRODUCT) values->a ^= signs;
    if (instruction->constant & NEGATES_ADDEND) values->c ^= signs;
    return float_multiply_add(instruction, values);
}

#define FUSED_FLOATS(name, product_sign, addend_sign)                                             \
    VECTORISED static void name(void *result, const void *a, const void *b, const void *c) {      \
        uint32_t sums[WARP_SIZE];                                                                 \
        FOR_LANES (lane) {                                                                        \
            float sum = fmaf((product_sign) * ((const float *)a)[lane], ((const float *)b)[lane], \
                             (addend_sign) * ((const float *)c)[lane]);                           \
            sums[lane] = isnan(sum) ? INT32_MAX : bits_of_float(sum);                             \
        }                                                                                         \
        memcpy(result, sums, sizeof sums);                                                        \
    }
FUSED_FLOATS(product_plus, 1, 1)
FUSED_FLOATS(minus_product_plus, -1, 1)
FUSED_FLOATS(product_minus, 1, -1)
FUSED_FLOATS(minus_product_minus, -1, -1)

static bool is_plain(const Instruction *at, LaneFunction *operation) {
    return at && at->each_lane == operation && !at->guard.width && !strstr(at->ptx->opcode, ".r");
}

// The instruction of this block that gives a register its only value.
static Instruction *source_of(const Search *search, Operand operand, size_t block) {
    const Register *known = &search->registers[operand.index];
    return known->writes == 1 && known->block == block ? known->writer : NULL;
}

static void consider(Search *search, Instruction *sum, unsigned side, size_t block) {
    Instruction *product = source_of(search, sum->in[side], block);
    bool is_negated =
        is_plain(product, float_negate) && search->registers[product->out[0].index].reads == 1;
    if (is_negated) product = source_of(search, product->in[0], block);
    if (!is_plain(product, float_multiply) || product->type != sum->type ||
        product->flags != (sum->flags & ~FLAG_SATURATE) || sum->in[0].index == sum->in[1].index)
        return;
    for (unsigned i = 0; i < 2; i++) // the factors must still be there
        if ((uintptr_t)search->registers[product->in[i].index].writer >= (uintptr_t)product) return;
    LIST_PUSH(search->candidates, (Candidate){sum, product, side, is_negated});
    search->registers[product->out[0].index].candidates++;
}

bool *find_block_starts(const Function *function) {
    bool *starts = heap_allocate(function->code_length + 1, sizeof *starts);
    for (size_t i = 0; i < function->code_length; i++) {
        const Instruction *at = &function->code[i];
        starts[i + 1] |= at->action >= DO_BRANCH && at->action < DO_BARRIER;
        if (at->action == DO_BRANCH) starts[at->target - function->code] = true;
        for (uint32_t k = 0; at->action == DO_JUMP_TABLE && k < at->ptx->operands[1].count; k++)
            starts[at->ptx->operands[1].items[k].value] = true;
    }
    return starts;
}

static void find_candidates(Search *search, Function *function) {
    Instruction *end = function->code + function->code_length;
    for (const Instruction *at = function->code; at < end; at++) {
        FOR_INPUTS (in, at)
            if (in->width) search->registers[in->index].reads++;
        FOR_OUTPUTS (out, at)
            if (out->width) search->registers[out->index].writes++;
    }
    bool *starts = find_block_starts(function);
    size_t block = 0;
    for (Instruction *at = function->code; at < end; at++) {
        block += starts[at - function->code];
        if (is_plain(at, float_add) || is_plain(at, float_subtract))
            for (unsigned side = 0; side < 2; side++) consider(search, at, side, block);
        FOR_OUTPUTS (out, at) {
            if (!out->width) continue;
            search->registers[out->index].writer = at;
            search->registers[out->index].block = block;
        }
    }
    free(starts);
}

static void fuse(const Candidate *candidate) {
    static WarpFunction *const on_floats[] = {product_plus, minus_product_plus, product_minus,
                                              minus_product_minus};
    Instruction *sum = candidate->sum;
    bool subtracts = sum->each_lane == float_subtract;
    sum->constant =
        (candidate->is_negated != (subtracts && candidate->side) ? NEGATES_PRODUCT : 0) |
        (subtracts && !candidate->side ? NEGATES_ADDEND : 0);
    sum->in[2] = sum->in[!candidate->side];
    sum->in[0] = candidate->product->in[0];
    sum->in[1] = candidate->product->in[1];
    sum->input_count = 3;
    sum->each_lane = fused;
    bool is_fast = sum->type == TYPE_F32 && !has_flag(sum, FLAG_FTZ) && sum->whole_warp &&
                   candidate->product->whole_warp;
    sum->whole_warp = is_fast ? on_floats[sum->constant] : NULL;
}

// Fuses a product into all of its uses, if it can be into each.
static void fuse_product(const Search *search, const Candidate *first) {
    const Register *result = &search->registers[first->product->out[0].index];
    if (result->candidates != result->reads || result->reads > MAX_USES) return;
    const Candidate *uses[MAX_USES], *end = search->candidates.items + search->candidates.count;
    size_t count = 0;
    for (const Candidate *at = first; at < end && count < result->reads; at++) {
        if (at->product != first->product) continue;
        if (at->sum->each_lane == fused) return;
        uses[count++] = at;
    }
    for (size_t i = 0; i < count && count == result->reads; i++) fuse(uses[i]);
}

void contract(Function *function) {
    if (function->image->ptx->is_debug) return;
    Search search = {.registers =
                         heap_allocate(function->ptx->registers.count + function->constants.count,
                                       sizeof(Register))};
    find_candidates(&search, function);
    FOR_EACH (each, search.candidates)
        if (search.registers[each->product->out[0].index].reads == 1) fuse_product(&search, each);
    FOR_EACH (each, search.candidates) fuse_product(&search, each);
    LIST_FREE(search.candidates);
    free(search.registers);
}
