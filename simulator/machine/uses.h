/** @file Which allocations the running launch uses, and how. */
#ifndef SIM_USES_H
#define SIM_USES_H

#include "machine/late_sums.h"

/** An Allocation's `uses`. A launch only ADDS with additions that are late: see late_sums.c. */
enum { USE_READS = 1, USE_WRITES = 2, USE_ADDS = 4 };

void note_new_use(Allocation *allocation, unsigned uses);
/** Every access to an allocation comes here, even on a worker. */
static inline void note_use(const Access *access) {
    const unsigned uses = access->reads && access->writes && can_be_late(access)
                              ? USE_ADDS
                              : access->reads * USE_READS | access->writes * USE_WRITES;
    if (uses & ~__atomic_load_n(&access->allocation->uses, __ATOMIC_RELAXED))
        note_new_use(access->allocation, uses);
}

/** Takes the next of the live allocations that have been used, and clears its `uses`; or NULL. */
Allocation *take_used(unsigned *uses);

#endif
