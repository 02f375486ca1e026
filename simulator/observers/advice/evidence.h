/** @file What the running launch has done, as far as advice needs to know beyond the counts. */
#ifndef SIM_EVIDENCE_H
#define SIM_EVIDENCE_H

#include "observers/counts/counts.h"
#include "observers/time/prediction.h"

enum { NARROW_STRIDE = 16 };

typedef enum { USE_LOAD, USE_STORE, USE_ATOMIC } Verb;

/** All the loads, stores or atomics that one line makes to one array. */
typedef struct {
    SourceLine line;
    PtxSpace space;
    Verb verb;
    uint64_t array;             ///< equal for uses of one array
    uint64_t array_bytes;       ///< in global memory
    const SharedRegion *region; ///< of a shared variable
    uint32_t size, low, high;   ///< of an element, and the bytes that enclose all that it touches
    PtxType type;
    bool is_fragment; ///< the tensor cores choose each lane's address
    double requests, lanes;
    // Sums over its requests, estimated from some of them:
    double cost, least; ///< in sectors or wavefronts, and with the best addresses
    double collisions;  ///< the most lanes at one address
    double broadcasts;  ///< requests whose lanes all want one address
    double strided;     ///< requests whose lanes are mostly the same distance apart, with gaps
    uint32_t stride, stride_cost; ///< in bytes, of the costliest request that has a stride
    uint32_t fields;              ///< a bit for each byte of a narrow stride that it touches
    bool is_common;               ///< it made many requests in the launch's opening
    uint64_t block, in_block;     ///< of its latest request, and how many it has made there
    uint64_t first_block, rank, stride_block; ///< these put what workers gather in order
} Use;

typedef LIST(Use) Uses;

typedef struct {
    const Launch *launch;
    const Prediction *prediction; ///< NULL with no card
    Uses uses;
    uint64_t blocks; ///< that ran
    double work;     ///< see WORK_OF_SECTOR
} Evidence;
extern Evidence evidence;

// A launch's work is a rough sum of the cycles that it would ask of one SM, taken from counts. A
// share of it is the same at any size and with any card, and so decides whether a cause is named.
#define WORK_OF_INSTRUCTION 0.25
#define WORK_OF_SECTOR 1.0
#define WORK_OF_WAVEFRONT 1.0
#define WORK_OF_LOCAL_REQUEST 4.0
#define WORK_OF_ATOMIC 1.0

void evidence_launch_starts(Launch *launch);
void evidence_block_starts(Block *block);
void evidence_access(const Access *access);
void evidence_worker_ends(bool is_kept);
void evidence_split_ends(Launch *launch, bool is_kept);
void *evidence_record(Recording *recording);
void evidence_repeat(Recording *recording, void *kept);
void evidence_launch_ends(void);

/** One of the launch's counts. */
static inline double launch_count(Counter counter) {
    return (double)launch_counts.of[counter];
}

/** Visits each instruction of the launch that ran. */
#define FOR_EACH_RUN(at)                                                  \
    FOR_EACH (function, evidence.launch->kernel->functions)               \
        for (const Instruction *(at) = (*function)->code;                 \
             (at) < (*function)->code + (*function)->code_length; (at)++) \
            if ((at)->executions)

/** How many warps ran. */
static inline double warps_run(void) {
    return (double)evidence.blocks * warps_for(extent_volume(evidence.launch->block));
}

/** How many times as much the whole launch does as the part of it that ran. */
double sampled_by(void);
/** The bytes of a global array that the launch's uses of this sort span. */
double array_span(const Use *use);
/** How many threads load the average element of a global array. */
double loads_per_element(const Use *use);
/** The same, less what broadcasts save. With NULL, it is of all global arrays. */
double loads_per_byte(const Use *use);

#endif
