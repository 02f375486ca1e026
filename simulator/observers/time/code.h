/** @file A kernel's PTX beside its machine code, and which parts of one stand for which. */
#ifndef SIM_TIME_CODE_H
#define SIM_TIME_CODE_H

#include "observers/time/prediction.h"

typedef LIST(uint32_t) Indexes;
typedef struct BasicBlock BasicBlock;

/** A natural loop of the PTX. */
typedef struct Loop {
    struct Loop *parent;
    const Instruction *head;
    const Instruction *test; ///< the comparison that decides its only way out, or NULL
    bool accesses_memory;
    bool polls; ///< it only reads memory that other threads may write, until that changes
    uint64_t launch, turns_kept; ///< in that launch, every warp is traced for so many turns
} Loop;

/** A basic block of machine code that holds a segment, more than once if ptxas unrolled it. */
typedef struct {
    BasicBlock *block;
    uint32_t copies;
} Home;

/** A run of PTX that ptxas has no reason to split with a branch. */
typedef struct {
    const Instruction *first, *end;
    Loop *loop; ///< the innermost
    LIST(Home) homes;
    bool is_firm;         ///< it was found by something that ptxas cannot move, such as a store
    double operations[4]; ///< of one lane, in FP16, FP32 and FP64, and on the tensor cores
    uint64_t warp;        ///< while that warp is replayed, `copies_left` have run ahead of it
    uint32_t copies_left;
} Segment;

/** What is known of one PTX instruction. */
typedef struct Operation {
    const Instruction *ptx;
    Segment *segment;
    bool starts_segment, has_loaded_guard;

    uint8_t flags;                ///< those of all the machine code that it became
    uint8_t widths;               ///< the `bytes` of each access that it became, or-ed together
    struct Operation *stands_for; ///< the access that does its work: itself, another, or NULL
    BasicBlock *slow_path;        ///< of a division or a root, for operands such as zero
    uint32_t example;             ///< one such instruction of the machine code

    // While a warp is replayed:
    uint64_t warp, route;
    Indexes open_steps; ///< that have run ahead of it on that route, and await their addresses
    size_t steps_bound;
    const struct Event *unbound; ///< it has run ahead of the machine code
} Operation;

typedef struct {
    Segment *segment;
    uint32_t copies;
} Guest;

struct BasicBlock {
    uint32_t first, end;
    BasicBlock *successors[2];
    BasicBlock *callee;      ///< a routine of ptxas's own, which its last instruction calls
    BasicBlock *predecessor; ///< any one
    uint32_t predecessor_count, loop_depth;
    bool is_reachable, can_end;
    LIST(Guest) guests;
};

/** The cheapest way from the end of one basic block to the end of another. */
typedef struct {
    bool exists;
    uint32_t hosts_passed; ///< blocks on the way that hold a segment, which should then have run
    LIST(BasicBlock *) blocks;
    uint64_t cost;
} Route;

typedef struct {
    SassProgram sass;
    LIST(Operation *) origins; ///< of each instruction of `sass`, or NULL
    LIST(BasicBlock) blocks;
    BasicBlock *entry;
    Map routes;

    Operation *operations; ///< by the instruction's id, from `first_id`
    uint32_t first_id;
    LIST(Segment) segments;
    double cycles_per_second; ///< the card lowers its clock for code that uses the tensor cores
    bool is_oblivious;        ///< no branch or address depends on what it loads
} KernelCode;

/** Made when first asked for. Ends the program if ptxas fails. */
KernelCode *kernel_code(const Kernel *kernel);

static inline Operation *operation_of(const KernelCode *code, const Instruction *instruction) {
    return &code->operations[instruction->id - code->first_id];
}

static inline bool is_access(const SassInstruction *sass) {
    return sass->kind >= SASS_LOAD && sass->kind <= SASS_ASYNC_COPY;
}

/** Whether an instruction of machine code could be the access that a PTX instruction asks for. */
bool can_perform(const SassInstruction *sass, const Instruction *ptx);

static inline bool loop_holds(const Loop *loop, const Segment *segment) {
    const Loop *inner = segment->loop;
    while (inner && inner != loop) inner = inner->parent;
    return inner != NULL;
}

// dependence.c
/** Returns whether a branch or an address may depend on a loaded value. */
bool find_dependence(KernelCode *code, const Function *function);

// segments.c
/** Cuts a function into segments, and finds its loops. `code->segments` must have room. */
void find_segments(KernelCode *code, const Function *function);

// routes.c
void find_basic_blocks(KernelCode *code);
/** With no `to`, the route leads to the end of the kernel or of the routine. */
const Route *route_between(KernelCode *code, BasicBlock *from, BasicBlock *to);

// homes.c
/** Finds the machine code of each access, and the homes of each segment. */
void match_code(KernelCode *code);

#endif
