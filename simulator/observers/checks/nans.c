// Finds the line that first makes a NaN, if that NaN reaches the host. Testing every result would
// slow each kernel, so the CPU does the watching: the machine computes with its floating-point
// unit, which raises the invalid flag when an operation makes a NaN. The flag is read at
// accesses and barriers. Once it is up, the block's registers are searched for a NaN whose operands
// were not NaN. Such a maker counts only if it flows into a NaN in global memory, which is then
// copied back. A math function that returns its NaN as a constant raises no flag, so such constants
// are found in the code, and are blamed when no arithmetic can be.
#include "machine/float_format.h"
#include "machine/matrix.h"
#include "machine/operations.h"
#include "machine/repeats.h"
#include "observers/checks/dataflow.h"
#include "observers/checks/shadow.h"

#include <fenv.h>
#include <math.h>
#include <stdatomic.h>

// Idle lanes and comparisons raise the flag too, so searching gets only a share of a launch's time.
enum { FIRST_STEPS = 1 << 20, STEPS_PER_LAUNCH = 1 << 10, INSTRUCTIONS_PER_STEP = 8 };
enum { NEARBY = 16 };

typedef struct NanMaker {
    const Instruction *at;
    SourceLine line;
    StreamOp op;
    uint64_t block;
    uint32_t thread;
    double operands[3];
    bool is_certain; ///< or else a loop has since put the NaN into an operand
} NanMaker;

static LIST(NanMaker *) makers; // of the running launch
static Map by_instruction;      // the same
static Map by_store;            // the maker behind each store, until there is a new maker
static const NanMaker *given;   // whose NaN is in an array that the launch was given
static bool is_risky, has_stored_nan;
static uint64_t steps_before_launch;
static LIST(const Instruction *) constants;          // that may be a math function's NaN
static uint64_t steps, allowed_steps = FIRST_STEPS;  // a step looks at one instruction of one warp
static uint64_t opening_steps, opening_instructions; // before the launch could have gone to workers
static _Atomic unsigned seen_by_workers;
enum { MAY_BE_MADE = 1, IS_STORED = 2 };

static bool is_float_arithmetic(const Instruction *at) {
    return at->action == DO_COMPUTE && at->each_lane && type_is_float(at->type) &&
           at->output_count == 1 && at->out[0].width != PREDICATE_WIDTH && at->input_count <= 3 &&
           at->each_lane != move && at->each_lane != select_by_predicate &&
           at->each_lane != convert && at->each_lane != set_value;
}

// Sums and products make a NaN only from an infinity, which is rare, and are what the busiest
// kernels do. In a kernel that does nothing else, the flag is read only at barriers and global
// stores.
static bool has_risky_arithmetic(const Kernel *kernel) {
    FOR_EACH (function, kernel->functions) FOR_CODE(at, *function)
    if (is_float_arithmetic(at) && at->each_lane != float_add && at->each_lane != float_multiply &&
        at->input_count < 3)
        return true;
    return false;
}

// CUDA's own NaNs, which are not the NAN of math.h.
static bool is_cudas_nan(uint64_t bits) {
    return bits == INT32_MAX || bits == UINT64_C(0xfff8) << 48;
}

static bool gives_constant_nan(const Instruction *at) {
    if (at->each_lane != move && at->each_lane != select_by_predicate) return false;
    FOR_EACH (constant, at->function->constants)
        for (unsigned i = 0; i < at->input_count; i++)
            if (is_cudas_nan(constant->bits) && constant->operand.index == at->in[i].index)
                return true;
    return false;
}

static void find_constants(const Kernel *kernel) {
    constants.count = 0;
    FOR_EACH (function, kernel->functions) {
        bool has_any = false;
        FOR_EACH (constant, (*function)->constants) has_any |= is_cudas_nan(constant->bits);
        if (!has_any) continue;
        FOR_CODE(at, *function)
        if (type_is_float(at->type) && gives_constant_nan(at)) LIST_PUSH(constants, at);
    }
}

void nans_launch_starts(const Launch *launch) {
    find_constants(launch->kernel);
    is_risky = has_risky_arithmetic(launch->kernel);
    FOR_EACH (maker, makers) free(*maker);
    makers.count = 0;
    has_stored_nan = false;
    steps_before_launch = steps;
    allowed_steps += STEPS_PER_LAUNCH;
    map_free(&by_instruction);
    map_free(&by_store);
    given = NULL;
    for (size_t i = 0; i < parameter_word_count(launch) && !given; i++) {
        const Allocation *allocation = memory_at(parameter_word(launch, i));
        if (allocation) given = allocation_shadow(allocation)->nan_maker;
    }
    if (given) LIST_PUSH(makers, heap_copy(given, sizeof *given));
    if (given) given = makers.items[0];
    if (fetestexcept(FE_INVALID)) feclearexcept(FE_INVALID);
}

// Workers do not search. So that later launches get the same share after them, only what comes
// before counts.
void nans_launch_ends(const Launch *launch) {
    if (launch->has_opened) steps = opening_steps;
    allowed_steps +=
        (launch->has_opened ? opening_instructions : launch->instructions) / INSTRUCTIONS_PER_STEP;
}

void nans_split_starts(void) {
    seen_by_workers = makers.count + constants.count ? MAY_BE_MADE : 0;
}

// A search could come to nothing unless some NaN is also stored.
static void worker_sees(unsigned sign) {
    if (!(seen_by_workers & sign) &&
        (atomic_fetch_or(&seen_by_workers, sign) | sign) == (MAY_BE_MADE | IS_STORED))
        worker_give_up("it may have made a NaN");
}

void nans_block_ends(Block *block) {
    if (on_worker && fetestexcept(FE_INVALID)) worker_sees(MAY_BE_MADE);
    if (block->launch->has_opened) return;
    opening_steps = steps;
    opening_instructions = block->launch->instructions;
}

static double number_in(uint64_t bits, PtxType type) {
    return float_decode(bits & low_bits(type_bits(element_type(type))), element_type(type));
}

// In a debug build, the math library's functions are called, and have no line of the learner's.
static SourceLine learners_line(const Instruction *at) {
    for (size_t depth = 0; !at->source.file && depth < running.launch->kernel->functions.count;
         depth++) {
        const Function *callee = at->function;
        FOR_EACH (function, running.launch->kernel->functions) FOR_CODE(call, *function)
        if (call->callee == callee && call->executions) at = call;
    }
    return at->source;
}

static Lanes lanes_with_nan(const uint8_t *registers, Operand operand, PtxType type) {
    const uint32_t *words = (const void *)(registers + operand.offset);
    const uint32_t infinity = 0x7f800000;
    Lanes lanes = 0;
    if (type == TYPE_F32)
        FOR_LANES (lane) lanes |= lane_bit[lane] & ones_if((words[lane] & INT32_MAX) > infinity);
    else
        FOR_LANES (lane)
            lanes |= lane_bit[lane] &
                     ones_if(isnan(number_in(read_lane(registers, operand, lane), type)));
    return lanes;
}

// An optimiser computes both sides of a condition, and then selects one.
static bool is_dropped(const uint8_t *registers, const Instruction *at, unsigned lane) {
    const Instruction *last = at->function->code + at->function->code_length - 1;
    for (const Instruction *next = at + 1; next <= last && next - at <= NEARBY; next++)
        if (next->each_lane == select_by_predicate && next->executions &&
            (next->in[0].index == at->out[0].index || next->in[1].index == at->out[0].index))
            return !has_lane(lanes_with_nan(registers, next->out[0], at->type), lane);
    return false;
}

static bool is_product_nan(const NanMaker *maker) {
    return maker->is_certain && maker->at->input_count == 3 &&
           isnan(maker->operands[0] * maker->operands[1]);
}

// A multiply that has been fused into an addition may be on a line of its own.
static const Instruction *multiply_of(const Instruction *sum) {
    FOR_CODE(at, sum->function)
    if (at->each_lane == float_multiply && at->in[0].index == sum->in[0].index &&
        at->in[1].index == sum->in[1].index)
        return at;
    return sum;
}

static void examine(const Warp *warp, const uint8_t *registers, const Instruction *at,
                    unsigned lane) {
    steps++;
    NanMaker maker = {at, .op = *running.op, .block = warp->block->index,
                      .thread = warp->index * WARP_SIZE + lane, .is_certain = true};
    bool has_infinity = false;
    for (unsigned i = 0; i < at->input_count; i++) {
        maker.operands[i] = number_in(read_lane(registers, at->in[i], lane), at->type);
        maker.is_certain &= !isnan(maker.operands[i]);
        has_infinity |= isinf(maker.operands[i]) != 0;
    }
    Values values = {read_lane(registers, at->in[0], lane), read_lane(registers, at->in[1], lane),
                     .c = read_lane(registers, at->in[2], lane)};
    if (maker.is_certain ? !isnan(number_in(at->each_lane(at, &values), at->type)) : !has_infinity)
        return;
    if (is_dropped(registers, at, lane)) return;
    maker.line = learners_line(is_product_nan(&maker) ? multiply_of(at) : at);
    LIST_PUSH(makers, heap_copy(&maker, sizeof maker));
    *map_at(&by_instruction, at->id) = true;
    map_free(&by_store);
}

static void search_warp(const Warp *warp) {
    FOR_EACH (function, warp->launch->kernel->functions) {
        const uint8_t *registers = (*function)->id < warp->frames.count
                                       ? warp->frames.items[(*function)->id].registers
                                       : NULL;
        if (!registers) continue;
        FOR_CODE(at, *function) {
            if (!at->executions || !is_float_arithmetic(at)) continue;
            FOR_ACTIVE (lane, warp->live & lanes_with_nan(registers, at->out[0], at->type))
                if (!map_get(&by_instruction, at->id)) examine(warp, registers, at, lane);
        }
        steps += (*function)->code_length;
    }
}

// fetestexcept() also asks the x87 unit, which is slow, and which the machine never uses.
static bool may_have_made_nan(void) {
#ifdef __x86_64__
    return __builtin_ia32_stmxcsr() & FE_INVALID;
#else
    return fetestexcept(FE_INVALID);
#endif
}

void nans_look(const Block *block, const Warp *first) {
    if (on_worker || steps > allowed_steps + block->launch->instructions / INSTRUCTIONS_PER_STEP ||
        !may_have_made_nan())
        return;
    const size_t known = makers.count;
    if (first) search_warp(first);
    for (uint32_t w = 0; w < block->warp_count && makers.count == known; w++)
        if (&block->warps[w] != first) search_warp(&block->warps[w]);
    feclearexcept(FE_INVALID);
}

// Compilers move halves, and often floats, as plain bits. Those count if they are the GPU's own
// NaN.
static bool is_nan(uint64_t bits, PtxType type) {
    if (type == TYPE_F32 || type_bytes(type) == 8)
        return isnan(number_in(bits, type == TYPE_F32 ? type : TYPE_F64)) &&
               (type_is_float(type) || type == TYPE_B64);
    if (type_bytes(type) == 2) return (uint16_t)bits == INT16_MAX;
    return (uint32_t)bits == INT32_MAX || (uint32_t)bits == (INT16_MAX << 16 | INT16_MAX);
}

static bool is_better(const NanMaker *maker, const NanMaker *best) {
    return !best || (maker->is_certain && !best->is_certain);
}

// PTX does not show which code is the math library's, so this goes by the line.
static bool calls_math(SourceLine line) {
    static const char *const names[] = {"pow",  "fmod", "remainder", "remquo", "gamma",
                                        "asin", "acos", "atanh",     "log",    "erf"};
    const char *code = describe_code(line);
    bool calls = false;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (const char *at = code; (at = strstr(at, names[i]));) {
            at += strlen(names[i]);
            calls |= at[strspn(at, "012cfhinpv ")] == '('; // as in log1pf, acosh and erfcinv
        }
    return calls && !strcasestr(code, "nan");
}

static const NanMaker *find_constant(const Access *access, uint32_t thread, Slice slice,
                                     bool may_be_any) {
    FOR_EACH (each, constants) {
        const Instruction *at = *each;
        const bool flows = at->function == slice.function && slice_has_result(slice, at);
        if (!at->executions || !(flows || may_be_any) || !calls_math(learners_line(at))) continue;
        const NanMaker maker = {at, learners_line(at), *running.op, access->warp->block->index,
                                .thread = thread};
        LIST_PUSH(makers, heap_copy(&maker, sizeof maker));
        return makers.items[makers.count - 1];
    }
    return NULL;
}

// A value that has been through shared or local memory, or a call, may be any maker's.
static const NanMaker *find_maker(const Access *access, Operand value, unsigned lane) {
    const Instruction *store = access->instruction;
    const Slice slice = slice_of(store->function, value);
    bool may_be_any = false, may_be_given = false;
    FOR_CODE(at, store->function) {
        if (at->action != DO_LOAD || !slice_has_result(slice, at)) continue;
        may_be_any |= at->space != SPACE_GLOBAL && at->space != SPACE_CONST;
        may_be_given = true;
    }
    const NanMaker *best = may_be_given ? given : NULL;
    for (int pass = 0; pass <= may_be_any && (pass == 0 || !best); pass++)
        FOR_EACH (maker, makers) {
            bool flows =
                (*maker)->at->function == store->function && slice_has_result(slice, (*maker)->at);
            if (*maker != given && (flows || pass) && is_better(*maker, best)) best = *maker;
        }
    if (!best)
        best = find_constant(access, access->warp->index * WARP_SIZE + lane, slice, may_be_any);
    free(slice.has_register);
    return best;
}

static const char *operand_text(double operand) {
    return isnan(operand) ? "an earlier result" : scratch_text("%g", operand);
}

static const char *describe_operation(const NanMaker *maker) {
    LaneFunction *function = maker->at->each_lane;
    const char *a = operand_text(maker->operands[0]), *b = operand_text(maker->operands[1]);
    // The math library makes its NaNs as x * inf + inf, or with instructions that no line names.
    const bool is_inner =
        function == float_reciprocal_root || function == float_log2 || !maker->is_certain;
    if (gives_constant_nan(maker->at) || (is_inner && calls_math(maker->line)) ||
        (function == float_multiply_add &&
         (maker->at->is_in_library || (isinf(maker->operands[1]) && isinf(maker->operands[2])))))
        return "inside a library function, from an argument that is out of its range";
    if (is_product_nan(maker)) return scratch_text("from %s * %s", a, b);
    if (maker->at->input_count == 3) return "from a sum of infinities with opposite signs";
    if (maker->at->input_count == 1)
        return scratch_text("from %.*s(%s)", (int)strcspn(maker->at->ptx->opcode, "."),
                            maker->at->ptx->opcode, a);
    const char *sign = function == float_divide ? "/" : function == float_multiply ? "*" : "+";
    return scratch_text("from %s %s %s", a, function == float_subtract ? "-" : sign, b);
}

static void report_nan(const NanMaker *maker, SourceLine exit, const char *how) {
    Finding *finding = finding_start("nan", SEVERITY_WARNING, line_key(maker->line));
    if (!finding) return;
    finding->kernel = maker->op.name;
    finding->launch = maker->op.serial;
    finding->block = extent_position(maker->op.grid, maker->block);
    finding->thread = extent_position(maker->op.block, maker->thread);
    finding_title(finding, "%s() makes a NaN that reaches a result", maker->op.name);
    // A constant is blamed only once it is stored, perhaps by another thread.
    finding_at(finding, maker->line, "%s makes it, %s",
               gives_constant_nan(maker->at)
                   ? "some thread"
                   : describe_thread(&maker->op, maker->block, maker->thread),
               describe_operation(maker));
    finding_at(finding, exit, "%s", how);
    finding_advise(finding, 19,
                   "All arithmetic on a NaN gives NaN. Treat this case apart, or keep the operands "
                   "finite and in range.");
    finding_publish(finding);
}

static void keep(Allocation *allocation, const NanMaker *maker, PtxType type) {
    AllocationShadow *shadow = allocation_shadow(allocation);
    NanMaker *copy = maker ? heap_copy(maker, sizeof *maker) : NULL;
    free(shadow->nan_maker);
    shadow->nan_maker = copy;
    shadow->nan_type = type;
}

static void check_stored(const Access *access, Operand value) {
    const Instruction *store = access->instruction;
    Lanes lanes = 0;
    FOR_ACTIVE (lane, access->lanes)
        if (is_nan(read_lane(access->warp->registers, value, lane), store->type))
            lanes |= lane_bit[lane];
    if (!lanes) return;
    has_stored_nan = true;
    uint64_t *known = map_at(&by_store, (uint64_t)store->id << 32 | value.index);
    if (!*known) *known = (uintptr_t)find_maker(access, value, first_lane(lanes)) + 1;
    const NanMaker *maker = pointer_from(*known - 1);
    const NanMaker *kept = allocation_shadow(access->allocation)->nan_maker;
    if (!maker || (kept && kept->op.serial == maker->op.serial)) return;
    keep(access->allocation, maker, store->type);
    if (access->allocation->kind != MEMORY_DEVICE)
        report_nan(maker, access->site->source, "stores it where the host can read it");
}

// A loop that vectorises first rules out most lanes.
ALWAYS_INLINE bool stores_nan(const Access *access, Operand value) {
    const uint8_t *registers = access->warp->registers;
    const PtxType type = access->instruction->type;
    const uint32_t *words = (const void *)(registers + value.offset), infinity = 0x7f800000;
    const uint64_t *doubles = (const void *)words, long_infinity = UINT64_C(0x7ff) << 52;
    Lanes lanes = 0;
    if (type_bytes(type) == 8 && value.width == 8)
        FOR_LANES (lane)
            lanes |= lane_bit[lane] & ones_if((doubles[lane] & INT64_MAX) > long_infinity);
    else if (type_bytes(type) == 4 && value.width == 4)
        FOR_LANES (lane) lanes |= lane_bit[lane] & ones_if((words[lane] & INT32_MAX) > infinity);
    else
        lanes = ALL_LANES;
    FOR_ACTIVE (lane, lanes & access->lanes)
        if (is_nan(read_lane(registers, value, lane), type)) return true;
    return false;
}

VECTORISED void nans_worker_writes(const Access *access) {
    const Instruction *store = access->instruction;
    for (unsigned i = 1; i < store->input_count && store->action != DO_OTHER; i++)
        if (stores_nan(access, store->in[i])) worker_sees(IS_STORED);
}

void nans_access(const Access *access) {
    if (is_risky || (access->writes && access->allocation))
        nans_look(access->warp->block, access->warp);
    const Instruction *store = access->instruction;
    if (!(makers.count + constants.count) || !access->writes || !access->allocation ||
        store->action == DO_OTHER)
        return;
    for (unsigned i = 1; i < store->input_count; i++)
        if (stores_nan(access, store->in[i])) check_stored(access, store->in[i]);
    for (unsigned i = 0; store->matrix && i < store->matrix->input_count; i++)
        check_stored(access, store->matrix->in[i]);
}

static bool holds_nan(Span span, uint64_t size, PtxType type) {
    const unsigned width = type_bytes(type);
    for (uint64_t at = round_up(span.offset, width); at + width <= span.offset + size;
         at += width) {
        uint64_t bits = 0;
        memcpy(&bits, span.allocation->data + at, width);
        if (is_nan(bits, type)) return true;
    }
    return false;
}

void nans_transfer(Span to, Span from, uint64_t size) {
    const AllocationShadow *source = from.allocation ? allocation_shadow(from.allocation) : NULL;
    if (!source || !source->nan_maker || !holds_nan(from, size, source->nan_type)) {
        if (to.allocation && size == to.allocation->size) keep(to.allocation, NULL, TYPE_NONE);
    } else if (to.allocation && to.allocation->kind == MEMORY_DEVICE) {
        keep(to.allocation, source->nan_maker, source->nan_type);
    } else {
        report_nan(source->nan_maker, host_line(running.op->site), "copies it to the host");
    }
}

bool nans_record(const Recording *recording, NanSearch *search) {
    static const PtxType types[] = {TYPE_F32, TYPE_F64, TYPE_F16};
    const Launch *launch = &recording->launch;
    *search = (NanSearch){(launch->has_opened ? opening_steps : steps) - steps_before_launch,
                          opening_instructions};
    if (given || has_stored_nan) return false;
    if (steps <= allowed_steps) return true;
    // The search ran out of steps, so another might find a maker that this one has missed.
    FOR_EACH (use, recording->used)
        for (size_t i = 0; use->uses & ~USE_READS && i < COUNT_OF(types); i++)
            if (holds_nan((Span){use->allocation, 0}, use->allocation->size, types[i]))
                return false;
    return true;
}

bool nans_are_given(void) {
    return given;
}

void nans_repeat(const NanSearch *search) {
    const uint64_t most = allowed_steps + search->instructions / INSTRUCTIONS_PER_STEP;
    opening_steps = steps = MAX(steps, MIN(steps + search->steps, most));
    opening_instructions = search->instructions;
}
