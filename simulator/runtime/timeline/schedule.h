/** @file When the card would start and end each operation. */
#ifndef SIM_SCHEDULE_H
#define SIM_SCHEDULE_H

#include "machine/stream_op.h"
#include "runtime/timeline/capacity.h"

/** What does a job, which decides the gaps before and after it. A marker only passes order on. */
typedef enum {
    ENGINE_MARKER,
    ENGINE_EVENT,
    ENGINE_SMS,
    ENGINE_TO_DEVICE,
    ENGINE_TO_HOST,
    ENGINE_HOST
} Engine;

/** An operation, as the schedule sees it. */
typedef struct {
    Engine engine;
    Nanoseconds arrival; ///< when an idle card could start it
    uint64_t graph;      ///< the number of the graph launch that it is part of, or 0
    Nanoseconds length;  ///< if it were alone
    Shares shares;
    uint8_t device; ///< whose resources those are
} Job;

/**
 * Adds the job of an operation as it is queued, with the serials of those that it directly follows.
 * Operations come in the order of their serials.
 */
void schedule_add(const StreamOp *op, Job job, const uint64_t *follows, size_t count);
/** Says that an operation is about to run, and so is part of the next plan. */
void schedule_run(uint64_t serial);
/** The job of the running operation, for its length to be set. */
Job *schedule_job(uint64_t serial);

/** Whether every job has run, and has its final time. */
bool schedule_is_empty(void);
/** Times all that has run, and returns when the last of it ends. */
Nanoseconds schedule_plan(void);
/** When an operation that has run starts, by the latest plan. */
Nanoseconds schedule_start(uint64_t serial);
/** Calls `timed` for each operation in the latest plan, which it may make final. */
void schedule_publish(void (*timed)(uint64_t serial, Period period, bool is_final));

#endif
