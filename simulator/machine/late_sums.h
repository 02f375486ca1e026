/** @file Floating-point atomics that are kept back, to be made in a shuffled order. */
#ifndef SIM_LATE_SUMS_H
#define SIM_LATE_SUMS_H

#include "machine/events.h"

/** An atomic in global memory, apart from the warp that makes it. Each lane has a Term. */
typedef struct {
    const Instruction *instruction;
    Allocation *allocation;
    uint32_t low, high, count;
} AtomicRequest;

typedef struct __attribute__((packed)) {
    uint64_t operand;
    uint32_t offset;
} Term;

AtomicRequest atomic_request(const Access *access, Term *terms);

void late_sums_add(const AtomicRequest *request, const Term *terms);
void late_sums_finish(void);

/** Whether additions may have yet to reach some bytes. */
static inline bool has_late_sums(const Allocation *allocation, uint32_t low, uint32_t high) {
    return low < allocation->late_high && high > allocation->late_low;
}

static inline bool is_result_unused(const Access *access) {
    return has_flag(access->instruction, FLAG_RESULT_UNUSED) ||
           has_flag(access->site, FLAG_RESULT_UNUSED);
}

static inline bool can_be_late(const Access *access) {
    return access->instruction->action == DO_ATOMIC && access->space == SPACE_GLOBAL &&
           type_is_float(access->instruction->type) && is_result_unused(access);
}

/** Calls `visit` for each allocation that additions have yet to reach. */
void late_sums_visit(void (*visit)(Allocation *allocation));

/** A launch's additions, in the order in which it asked for them. */
typedef struct {
    LIST(AtomicRequest) requests;
    LIST(Term) terms;
} SumLog;

void late_sums_start_log(void);
/** Hands the log over, or returns false if the launch made too many additions for one. */
bool late_sums_take_log(SumLog *taken);
/** Makes them all once more, in a new order. */
void late_sums_repeat(const SumLog *taken);

typedef struct SavedSums SavedSums;
SavedSums *late_sums_save(void);
/** Frees what was saved, perhaps after going back to it, and to the bytes that it was to change. */
void late_sums_settle(SavedSums *saved, bool goes_back);

#endif
