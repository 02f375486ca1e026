/** @file A binary heap of numbers. All zeros is an empty one. */
#ifndef SIM_PRIORITY_QUEUE_H
#define SIM_PRIORITY_QUEUE_H

#include "support/support.h"

typedef LIST(struct Ranked {
    int64_t rank;
    uint64_t value;
}) PriorityQueue;

void priority_push(PriorityQueue *queue, int64_t rank, uint64_t value);
/** Takes out the value of lowest rank, and of those that tie, the lowest. There must be one. */
uint64_t priority_pop(PriorityQueue *queue);

#endif
