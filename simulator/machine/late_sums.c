// The order of floating-point atomics. A GPU adds in whatever order the warps arrive, so the last
// bits of the sum differ from a loop's, and from one launch to the next. Here blocks and warps run
// in order, which would hide that. So an addition to global memory whose result is not used is kept
// back, and a batch of them is shuffled and made when it is full, when anything else touches that
// memory, or when the launch ends. The shuffles are the same on every run of a program.
#include "machine/late_sums.h"

#include "machine/operations.h"

#include <math.h>

enum { BATCH = 4096, MOST_LOGGED_TERMS = 1 << 20 };

typedef struct {
    uint8_t *place;
    uint64_t operand;
    uint8_t type;
} Addition;

typedef struct {
    Allocation *allocation;
    uint32_t low, high;
} Target;

struct SavedSums {
    LIST(Addition) additions;
    LIST(uint64_t) values;
    LIST(Target) targets;
    uint64_t draws;
    size_t logged_requests, logged_terms;
};

static Addition batch[BATCH];
static size_t count;
static LIST(Allocation *) targets;
static uint64_t draws;
static SumLog sum_log;
static bool is_logging;

static size_t random_below(size_t limit) {
    return (size_t)((hash_mix(hash_mix(0, ++draws), 0) >> 32) * limit >> 32);
}

// Normal floats with a normal sum need no flushing, and no NaN of the GPU's own.
static bool add_plainly(const Addition *addition) {
    float *place = (float *)addition->place;
    const float term = float_of_bits((uint32_t)addition->operand);
    if (!isnormal(*place) || !isnormal(term) || !isnormal(*place + term)) return false;
    *place += term;
    return true;
}

// The memory system, which adds floats in global memory, has no subnormal numbers.
static void add(const Addition *addition) {
    static Instruction operation;
    if (addition->type == TYPE_F32 && add_plainly(addition)) return;
    operation.type = addition->type;
    operation.flags = operation.type == TYPE_F32 ? FLAG_FTZ : 0;
    Values values = {.b = addition->operand};
    memcpy(&values.a, addition->place, type_bytes(operation.type));
    uint64_t sum = float_add(&operation, &values);
    memcpy(addition->place, &sum, type_bytes(operation.type));
}

static void forget_targets(void) {
    FOR_EACH (target, targets) (*target)->late_low = (*target)->late_high = 0;
    targets.count = 0;
}

void late_sums_finish(void) {
    while (count) {
        Addition *chosen = &batch[random_below(count)];
        add(chosen);
        *chosen = batch[--count];
    }
    forget_targets();
}

static void add_target(Target target) {
    Allocation *allocation = target.allocation;
    if (!allocation->late_high) {
        LIST_PUSH(targets, allocation);
        allocation->late_low = target.low;
    }
    if (target.low < allocation->late_low) allocation->late_low = target.low;
    if (target.high > allocation->late_high) allocation->late_high = target.high;
}

AtomicRequest atomic_request(const Access *access, Term *terms) {
    const Instruction *atomic = access->instruction;
    FOR_ACTIVE (lane, access->lanes)
        *terms++ =
            (Term){read_lane(access->warp->registers, atomic->in[1], lane), access->offsets[lane]};
    return (AtomicRequest){atomic, access->allocation, access->low, access->high,
                           lane_count(access->lanes)};
}

static void add_to_log(const AtomicRequest *request, const Term *terms) {
    is_logging = sum_log.terms.count + request->count <= MOST_LOGGED_TERMS;
    LIST_PUSH(sum_log.requests, *request);
    LIST_RESERVE(sum_log.terms, sum_log.terms.count + request->count);
    memcpy(sum_log.terms.items + sum_log.terms.count, terms, request->count * sizeof *terms);
    sum_log.terms.count += request->count;
}

void late_sums_add(const AtomicRequest *request, const Term *terms) {
    if (is_logging) add_to_log(request, terms);
    if (count + WARP_SIZE > BATCH) late_sums_finish();
    add_target((Target){request->allocation, request->low, request->high});
    uint8_t *data = request->allocation->data;
    const uint8_t type = request->instruction->type;
    Addition *to = batch + count;
    count += request->count;
    for (const Term *term = terms, *end = terms + request->count; term < end; term++)
        *to++ = (Addition){data + term->offset, term->operand, type};
}

void late_sums_start_log(void) {
    sum_log.requests.count = sum_log.terms.count = 0;
    is_logging = true;
}

bool late_sums_take_log(SumLog *taken) {
    if (!is_logging) return false;
    *taken = sum_log;
    sum_log = (SumLog){0};
    return true;
}

void late_sums_repeat(const SumLog *taken) {
    const Term *terms = taken->terms.items;
    is_logging = false;
    FOR_EACH (request, taken->requests) {
        late_sums_add(request, terms);
        terms += request->count;
    }
    late_sums_finish();
}

void late_sums_visit(void (*visit)(Allocation *allocation)) {
    FOR_EACH (target, targets) visit(*target);
}

SavedSums *late_sums_save(void) {
    SavedSums *saved = heap_allocate(1, sizeof *saved);
    saved->draws = draws;
    saved->logged_requests = sum_log.requests.count;
    saved->logged_terms = sum_log.terms.count;
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(saved->additions, batch[i]);
        LIST_PUSH(saved->values, 0);
        memcpy(&saved->values.items[i], batch[i].place, type_bytes(batch[i].type));
    }
    FOR_EACH (target, targets)
        LIST_PUSH(saved->targets, (Target){*target, (*target)->late_low, (*target)->late_high});
    return saved;
}

static void go_back(const SavedSums *saved) {
    draws = saved->draws;
    sum_log.requests.count = saved->logged_requests;
    sum_log.terms.count = saved->logged_terms;
    for (count = 0; count < saved->additions.count; count++) {
        batch[count] = saved->additions.items[count];
        memcpy(batch[count].place, &saved->values.items[count], type_bytes(batch[count].type));
    }
    forget_targets();
    FOR_EACH (target, saved->targets) add_target(*target);
}

void late_sums_settle(SavedSums *saved, bool goes_back) {
    if (goes_back) go_back(saved);
    LIST_FREE(saved->additions);
    LIST_FREE(saved->values);
    LIST_FREE(saved->targets);
    free(saved);
}
