/**
 * @file
 * Lesson 15's job, and the pipeline that runs it a chunk at a time.
 */
#ifndef WORKBOOK_PIPELINE_H
#define WORKBOOK_PIPELINE_H

#include <cuda_runtime_api.h>

/** Copy n values in, scramble them, and copy them out. */
typedef struct {
    unsigned *h_in;  /**< the input */
    unsigned *d_in;  /**< its copy on the device */
    unsigned *d_out; /**< the kernel's result */
    unsigned *h_out; /**< its copy on the host */
    int n;           /**< values in each array */
    int rounds;      /**< the kernel's work on each value */
} Job;

/** Where each stage is queued. They need not be three different streams. */
typedef struct {
    cudaStream_t in;      /**< for copies to the device */
    cudaStream_t compute; /**< for kernels */
    cudaStream_t out;     /**< for copies to the host */
} Streams;

/** Allocates a job, with its host arrays pinned. */
Job job_new(int n, int rounds);

/** Frees what job_new() allocated. */
void job_free(Job job);

/** Queues the job's first stage. */
void copy_in(Job job, cudaStream_t stream);

/** Queues the job's second stage. */
void compute(Job job, cudaStream_t stream);

/** Queues the job's third stage. */
void copy_out(Job job, cudaStream_t stream);

/** Part `index` of a job cut into `chunks` parts, where `chunks` is at most `job.n`. */
Job chunk_of(Job job, int index, int chunks);

/** Queues the whole job in `chunks` parts, and returns without waiting. */
void queue_pipeline(Job job, int chunks, Streams streams);

/** Runs the pipeline in a few chunks, and shows when each stage of each chunk ran. */
void show_timeline(const char *id, const char *title, Job job, Streams streams);

#endif
