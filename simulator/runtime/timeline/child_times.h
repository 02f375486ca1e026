/** @file When the work that kernels queue would run, in seconds from the host's launch's start. */
#ifndef SIM_CHILD_TIMES_H
#define SIM_CHILD_TIMES_H

#include "runtime/task.h"

typedef struct {
    uint32_t turn;       ///< it is its thread's first launch, or second, and so on
    uint32_t most_turns; ///< the most launches that one of its own threads makes
    double start, seconds;
    double completed; ///< the end of it, and of all its descendants that have been added
} ChildTimes;

/** Each of these two follows the run of the work that it times. With no card, all times are 0. */
void child_times_start(ChildTimes *host_launch);
/** `ready` is when what it must follow is complete, or 0 if there is nothing. */
void child_times_add(ChildTimes *child, const ChildTimes *parent, double ready, const Task *task);
/** How long the host's launch takes in all. */
double child_times_end(const ChildTimes *host_launch);

#endif
