/** @file The work that a stream can hold. */
#ifndef SIM_TASK_H
#define SIM_TASK_H

#include "runtime/api.h"

/** One side of a copy, in up to three dimensions. */
typedef struct {
    uint64_t address, pitch, slice;
    bool is_pageable;
} Side;

typedef struct {
    Side to, from;
    uint64_t width, height, depth;
    uint32_t pattern; ///< of a fill: four bytes that repeat along each row
} Transfer;

static inline uint64_t transfer_bytes(const Transfer *transfer) {
    return transfer->width * transfer->height * transfer->depth;
}

/** What an OP_EVENT is for. The last two move managed memory, which takes only time. */
typedef enum { TO_ORDER, TO_RECORD, TO_WAIT, TO_PREFETCH, TO_EVICT } Purpose;

/** What an operation is to do. */
typedef struct {
    OpKind kind;
    const char *name;
    HostSite *site;
    void *bytes; ///< owned: a launch's parameters, or the staged source of a copy
    size_t byte_count;
    uint64_t pageable_source; ///< where the program has the source of a copy, staged or not
    bool seems_done; ///< a blocking copy, whose call has returned with the data still on their way
    Purpose purpose;
    const void *function;          ///< what the host knows a launch's kernel by
    enum cudaMemcpyKind direction; ///< that a copy was given
    NodePlace node;
    double whole_seconds; ///< predicted for a launch with all its children, or 0 if it has none
    union {
        Launch launch;
        Transfer transfer;
        struct {
            cudaHostFn_t function;
            cudaStreamCallback_t callback;
            cudaStream_t stream;
            void *data;
        } host;
        cudaEvent_t event;
        struct {
            double (*run)(const void *bytes); ///< returns its predicted seconds
            double seconds;
        } routine;
    };
} Task;

typedef LIST(cudaGraphNode_t) NodeList;

struct CUevent_st {
    unsigned flags, polls, early_asks;
    bool is_shared;  ///< with other processes
    uint64_t serial; ///< of its latest record, or 0
    VectorClock clock;
    uint64_t capture; ///< the id of the capture that it was last recorded in, or 0
    NodeList nodes;   ///< that it stands for in that capture
    HostSite *site;
    Nanoseconds time;
};

#endif
