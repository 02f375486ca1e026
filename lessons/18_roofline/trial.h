/**
 * @file
 * Runs lesson 18's kernel in a chosen way, checks every result, and times it.
 */
#ifndef WORKBOOK_TRIAL_H
#define WORKBOOK_TRIAL_H

#include "kernels/fma_chain.h"

#include <stdbool.h>

/** The arrays that every trial uses. */
typedef struct {
    float *h_values; /**< pinned; where results are checked */
    float *d_in;     /**< the input */
    float *d_out;    /**< the result */
    int n;           /**< values in each */
} Arrays;

/** One way to run the kernel. Only `name` and `steps` are needed. */
typedef struct {
    const char *name;  /**< for messages and profilers */
    int steps;         /**< on each value */
    LaunchShape shape; /**< the usual one if left out */
    int piece;         /**< values in each launch, a multiple of 4; all of them if left out */
    bool with_copies;  /**< the values come from the host and go back there */
} Trial;

/** What a trial did. */
typedef struct {
    double flops;             /**< operations a second, on a GPU */
    double bandwidth;         /**< bytes read and written a second, on a GPU */
    double counted_intensity; /**< operations for each byte, on the simulator */
} Rates;

/** Allocates the arrays, and fills the input. */
Arrays arrays_new(int n);

/** Frees them. */
void arrays_free(Arrays arrays);

/** Times a trial, and verifies what it computed. */
Rates run_trial(Arrays arrays, Trial trial);

#endif
