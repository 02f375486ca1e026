/**
 * @file The program's predicted timeline, which events and the host's clocks read. With no card,
 * calls cost nothing here, and an operation takes as long as the CPU took to simulate it.
 */
#ifndef SIM_TIMELINE_H
#define SIM_TIMELINE_H

#include "runtime/task.h"

/** Follows the observers in their list. */
void timeline_install(void);

/** A kernel is needed for the first time. */
void timeline_loads_kernel(void);
void timeline_allocates(const Allocation *allocation);
void timeline_frees(const Allocation *allocation);

/** `follows` has the serials of the operations that it directly follows. */
void timeline_add(const StreamOp *op, const Task *task, const uint64_t *follows, size_t count);
/** The operations that are queued between these two are a graph's nodes. */
void timeline_graph_begins(size_t nodes);
void timeline_graph_ends(void);
/** Brackets an operation's run, or its being dropped after a fault. */
void timeline_op_begins(const StreamOp *op);
void timeline_op_ends(const Task *task);
/** Calls the host function that is the running operation. */
void timeline_call(void (*function)(const void *), const void *argument);
/** The host has waited for all that has run. */
void timeline_waited(void);
/** Makes the host's clock show at least the start of the host function that is reading it. */
void timeline_catch_up(void);

#endif
