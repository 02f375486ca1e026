/**
 * @file
 * The job that lesson 08 speeds up: a serial stage, then a parallel one.
 */
#ifndef WORKBOOK_AMDAHL_JOB_H
#define WORKBOOK_AMDAHL_JOB_H

/** Rounds of mixing for each value, shared between the two stages. */
enum { ALL_ROUNDS = 40 };

/** One job and its memory. */
typedef struct {
    int n;              /**< values */
    int serial_rounds;  /**< of ALL_ROUNDS; the parallel stage has the rest */
    unsigned *h_values; /**< where the result ends up */
    unsigned *d_values; /**< room for the values on the device */
} Job;

/** A stage of a job, or all of it. */
typedef void Step(const Job *job);

/** Makes each value from the one before. */
void serial_stage(const Job *job);

/** Mixes each value by itself, one after the other. */
void parallel_stage(const Job *job);

/** The same result from the same core, working on several values at a time. */
void parallel_stage_interleaved(const Job *job);

/** Queues the same work on the device, where the values must already be. */
void parallel_stage_kernel(const Job *job);

/** Copies the values to the device. */
void copy_in(const Job *job);

/** Copies the values back. */
void copy_out(const Job *job);

/** The whole job in plain C. */
void job_original(const Job *job);

/** The whole job, with parallel_stage_interleaved(). */
void job_interleaved(const Job *job);

/** The whole job, with its parallel stage on the device. */
void job_with_gpu(const Job *job);

#endif
