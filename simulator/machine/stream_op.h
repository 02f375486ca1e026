/** @file The operations that the host queues in streams, as observers see them. */
#ifndef SIM_STREAM_OP_H
#define SIM_STREAM_OP_H

#include "machine/device.h"
#include "support/vector_clock.h"

typedef struct Allocation Allocation;
/** A host call stack. Taking one is cheap; its line is looked up only if it is to be shown. */
typedef struct HostSite HostSite;

typedef enum {
    OP_LAUNCH,
    OP_COPY,
    OP_FILL,
    OP_ALLOCATE,
    OP_FREE,
    OP_HOST_FUNCTION,
    OP_EVENT,
    OP_ROUTINE ///< of a library: kernels on a GPU, and the host's own code here
} OpKind;

/** Which node of a graph an operation is. All zeros for other work. */
typedef struct {
    uint64_t launch;  ///< the same for all the nodes of one launch of a graph
    const char *name; ///< such as "node 2"
    HostSite *launch_site;
    uint32_t launch_stream; ///< as findings name it
    bool is_captured;
} NodePlace;

/** Where work that a kernel has queued stands among the rest. */
typedef struct {
    const struct StreamOp *parent;
    const struct Instruction *site; ///< of the call, by that thread of that block
    uint64_t block;
    uint32_t thread;
    uint32_t depth, number; ///< both from 1; the second counts the parent's children
    uint32_t stream;        ///< one of the parent's
    uint32_t slot;          ///< that stream's index in `after`, or 0 if no event covers this work
    bool is_tail;
    VectorClock after; ///< the numbers of the siblings that events put before it
} Nesting;

/** A pointer to one stays valid until the observers are next told that all has `settled`. */
typedef struct StreamOp {
    OpKind kind;
    uint64_t serial;        ///< from 1, in the order in which the host asked
    uint32_t stream;        ///< its index in a VectorClock
    uint32_t stream_number; ///< as findings name it; 0 is the default stream
    VectorClock after;      ///< what happens before it
    const char *name;       ///< of the kernel or the API call
    HostSite *site;
    Extent grid, block;
    NodePlace node;
    /** If a kernel queued it. Its serial, stream, clock and site are then the host's launch's. */
    const Nesting *nesting;
    uint8_t device;
    bool is_per_thread; ///< its stream is a host thread's default one
} StreamOp;

/** A stretch of predicted time, in seconds since the program began. */
typedef struct {
    double start, end;
} Interval;

/** What a whole copy or fill moves. NULL stands for the host's pageable memory. */
typedef struct {
    const Allocation *to, *from;
    uint64_t bytes;
} Traffic;

/** Some bytes of an allocation, or with none, of the host's pageable memory. */
typedef struct {
    Allocation *allocation;
    uint64_t offset;
} Span;

/** The host, or a host function that is running, touches memory that the device can see. */
typedef struct {
    Span span;
    uint64_t size;
    bool writes, is_volatile;
    HostSite *site;
    uint64_t last_queued; ///< the serial number of the latest operation
} HostAccess;

#endif
