/** @file What shuffles and votes mean, for the two files that perform them. */
#ifndef SIM_COLLECTIVES_H
#define SIM_COLLECTIVES_H

#include "machine/executor.h"

/** The lane that `lane` reads, or -1 if that is outside its segment of the warp. */
ALWAYS_INLINE int shuffle_source(Mode mode, int lane, uint32_t operand, uint32_t control) {
    int distance = (int)(operand & 31), segment = (int)(control >> 8 & 31);
    int start = lane & segment, bound = start | ((int)(control & 31) & ~segment);
    if (mode == MODE_UP) return lane - distance >= bound ? lane - distance : -1;
    int source = start | (distance & ~segment);
    if (mode == MODE_DOWN) source = lane + distance;
    if (mode == MODE_BUTTERFLY) source = lane ^ distance;
    return source <= bound ? source : -1;
}

/** What each of some `partners` gets from a vote in which `ayes` are those that say yes. */
static inline uint32_t vote_result(Mode mode, Lanes partners, Lanes ayes) {
    if (mode == MODE_BALLOT) return ayes;
    return mode == MODE_ANY ? ayes != 0 : ayes == partners || (mode == MODE_UNIFORM && !ayes);
}

#endif
