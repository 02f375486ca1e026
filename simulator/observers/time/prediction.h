/** @file What the time model says of a launch. docs/time-model.md explains how it gets there. */
#ifndef SIM_PREDICTION_H
#define SIM_PREDICTION_H

#include "machine/warp.h"
#include "sass/sass.h"

/** The parts of a card that can be kept busy. Each is `X(id, name in reports, name in prose)`. */
// clang-format off
#define ALL_UNITS(X) \
    X(ISSUE, "issue", "instruction issue") \
    X(FP32, "fp32", "FP32 arithmetic") \
    X(INTEGER, "integer", "integer arithmetic") \
    X(FP64, "fp64", "FP64 arithmetic") \
    X(TENSOR, "tensor", "the tensor cores") \
    X(SPECIAL, "special", "special functions and conversions") \
    X(L1, "l1", "L1 and shared memory") \
    X(CONSTANT, "constant", "the constant cache") \
    X(L2, "l2", "L2 bandwidth") \
    X(DRAM, "dram", "DRAM bandwidth") \
    X(HOST_LINK, "host_link", "the link to the host's memory") \
    X(ATOMICS, "atomics", "atomics in L2") \
    X(BLOCK_STARTS, "block_starts", "the rate at which blocks start")
/** What a warp waits for when it does not issue, in the same form. */
#define ALL_WAITS(X) \
    X(MEMORY, "memory_latency", "the latency of memory") \
    X(RESULT, "instruction_latency", "the latency of instructions that depend on each other") \
    X(BARRIER, "barriers", "waiting at barriers") \
    X(TURN, "busy_units", "waiting for a busy unit")
// clang-format on

#define UNIT_ID(id, name, prose) UNIT_##id,
#define WAIT_ID(id, name, prose) WAIT_##id,
typedef enum { ALL_UNITS(UNIT_ID) UNIT_COUNT } Unit;
typedef enum { ALL_WAITS(WAIT_ID) WAIT_COUNT } Wait;

/** What a line, or a whole launch, asks of the card. All is estimated from a sample of blocks. */
typedef struct {
    double warp_instructions, thread_instructions; ///< of machine code
    double fp64_instructions, fp64_conversions;    ///< of warps; those convert from or to FP32
    double global_requests;                        ///< loads and stores, by warps
    double useful_bytes;                           ///< the different bytes that each of them wants
    double l1_bytes;                               ///< the 32-byte sectors that each touches
    double l2_bytes, dram_bytes;                   ///< read and written, local memory's included
    double shared_wavefronts, fewest_wavefronts;   ///< with its bank conflicts, and without
    double spill_bytes, local_bytes;       ///< moved for spills, and for arrays on the stack
    double global_atomics, shared_atomics; ///< by threads
    double shared_atomic_passes;           ///< that they take, as lanes queue for a word
    double waits[WAIT_COUNT];              ///< the share of all warps' time spent on each
    double share;                          ///< the sum of those
} Demand;

typedef struct {
    SourceLine line;
    Demand demand;
} LineDemand;

typedef struct {
    double seconds; ///< from its first block's start to its last one's end, alone on the card
    double busy[UNIT_COUNT]; ///< the share of that time for which each works, on a busy SM
    double card_share;       ///< how much of the card it keeps from other kernels, up to 1
    Resources resources;
    uint32_t blocks_per_sm; ///< that fit
    uint32_t busy_sms;      ///< that get a block
    double occupancy;       ///< a busy SM's resident warps, over the most that it can hold
    double waves;           ///< the blocks, over as many as the card holds at once
    double tail_share;      ///< of the time that would go if every SM had the same work
    double fp32_operations, fp64_operations, fp16_operations; ///< in the whole launch
    double tensor_operations, tensor_peak; ///< the latter a second, for its types and shapes
    double footprint_bytes;                ///< the global memory that it touches
    double hottest_atomics;                ///< how many atomics queue at the most contended address
    Demand total;
    LIST(LineDemand) lines; ///< the costliest first
    uint64_t blocks_run;    ///< fewer than the grid's, if the launch was sampled
    bool is_cut_short;      ///< sampling also left long loops early
    bool reads_incomplete;  ///< it reads memory that a sampled launch wrote only in part
} Prediction;

/** The prediction for the latest launch to end. NULL with no card, or if that launch failed. */
const Prediction *latest_prediction(void);

/** What ptxas makes of a kernel for the card, which must not be NULL. */
Resources kernel_resources(const Kernel *kernel);

/** Whether launches run only the blocks that the model needs, as WORKBOOK_SIM_SAMPLE=1 asks. */
bool time_is_sampling(void);

#endif
