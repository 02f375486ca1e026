/** @file Vector clocks, which order the operations of streams. */
#ifndef SIM_VECTOR_CLOCK_H
#define SIM_VECTOR_CLOCK_H

#include "support/support.h"

/**
 * For each stream, the serial number of its latest operation that happens before something. All
 * zeros is an empty clock. Clocks share what they have in common, so copying one costs nothing.
 */
typedef struct {
    struct ClockNode *root;
} VectorClock;

uint64_t clock_get(const VectorClock *clock, uint32_t stream);
void clock_set(VectorClock *clock, uint32_t stream, uint64_t serial);
void clock_join(VectorClock *clock, const VectorClock *other);
void clock_assign(VectorClock *clock, const VectorClock *other);
/** Leaves it empty. */
void clock_free(VectorClock *clock);

/** The highest of its serial numbers, or 0. */
uint64_t clock_latest(const VectorClock *clock);
/** Whether all that `clock` covers, `bound` covers too. */
bool clock_is_within(const VectorClock *clock, const VectorClock *bound);
/** Visits each stream in which `clock` is ahead of `bound`, in order, until `visit` says false. */
void clock_each_beyond(const VectorClock *clock, const VectorClock *bound,
                       bool (*visit)(uint32_t stream, uint64_t serial));

#endif
