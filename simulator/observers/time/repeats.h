/** @file What is remembered of allocations and launches, so that a repeat costs next to nothing. */
#ifndef SIM_TIME_REPEATS_H
#define SIM_TIME_REPEATS_H

#include "observers/time/footprint.h"

/**
 * Starts on a launch, and returns the prediction of an equal one, or NULL. If that has run no
 * blocks, then this launch need not run either.
 */
const Prediction *repeats_find(const Launch *launch, const KernelCode *code);
/** Returns whether the access reads memory that an earlier launch wrote only in part. */
bool repeats_note_access(const Access *access);

typedef struct {
    uint64_t address;
    unsigned uses;
} Usage;
typedef LIST(Usage) Usages;
/** What the launch's accesses have come to, and that in place of the accesses. */
const Usages *repeats_usages(void);
void repeats_note_usages(const Usages *usages);

/** `is_whole` if every block and every turn has run. */
void repeats_add(const Prediction *prediction, const Footprint *footprint, bool is_whole);
/** A copy, or with no `from` a fill or a copy from the host. */
void repeats_note_copy(const Allocation *to, const Allocation *from, uint64_t size);

#endif
