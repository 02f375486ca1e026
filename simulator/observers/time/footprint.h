/** @file The global memory that a launch touches, and how much of it must come from DRAM. */
#ifndef SIM_TIME_FOOTPRINT_H
#define SIM_TIME_FOOTPRINT_H

#include "observers/time/trace.h"

enum { READS, WRITES, DIRECTIONS };

/** What one traced block touches of an array. */
typedef struct {
    uint64_t block;
    uint32_t low, high, first, accesses;
    uint64_t shape; ///< a hash of its first addresses, each relative to `first`
} Stretch;

/** A range of addresses that a launch, a copy or a fill has passed through L2. */
typedef struct {
    uint64_t low, high;
    double bytes, company; ///< of L2 that it took, and that the rest of the same launch took
} L2Use;

/** One allocation, as the launch uses it. Amounts are in sectors. */
typedef struct {
    uint64_t address, size;
    bool is_on_host;
    bool is_on_peer; ///< which counts as on the host, but has a link of another speed
    LIST(Stretch) stretches;
    double unique[DIRECTIONS], shared[DIRECTIONS]; ///< in the sample; and touched by several blocks
    double useful[DIRECTIONS];                     ///< that the sample's lanes ask for
    double unique_lines;

    // Set by footprint_estimate():
    double miss_chance[DIRECTIONS]; ///< of a sector that an SM touches for the first time
    double novelty;                 ///< the share of such lines that take new room in L2
    double sector_seconds[DIRECTIONS], least_seconds[DIRECTIONS]; ///< of DRAM; and of one request
    L2Use use;
    bool is_written_in_part; ///< so that a sector must be read before it can be written back
} Array;

/** Atomics queue in L2 by address. Times are in seconds. */
typedef struct {
    double total, in_block, most_in_block, lanes;
    size_t block;
} Queue;

typedef struct {
    uint8_t sectors[DIRECTIONS], shared[DIRECTIONS];
    uint32_t first_block;
} SampledLine;

typedef struct {
    LIST(Array) arrays;
    LIST(SampledLine) lines;
    LIST(Queue) queues;
    Map array_numbers, line_numbers, queue_numbers;
    double
        mixing; ///< of DRAM's work: 1 if it is half reads and half writes, and 0 if all of one kind
    double bytes;                           ///< of the whole launch
    double atomic_requests;                 ///< in the sample
    double atomic_seconds, hottest_atomics; ///< of the longest queue
} Footprint;

/** DRAM gives two sectors at a time. */
static inline unsigned with_partners(unsigned sectors) {
    return sectors | (sectors & 5) << 1 | (sectors & 10) >> 1;
}

/** Notes where a traced block reaches, and returns the array's index. */
uint16_t footprint_reach(Footprint *footprint, const Access *access);
/** Adds the accesses of a warp of the sample's latest block, and numbers their lines. */
void footprint_add(Footprint *footprint, const Sample *sample, Tracer *tracer);
void footprint_free(Footprint *footprint);

// l2.c
/** Works out each array's misses, and leaves L2 as the launch would. */
void footprint_estimate(Footprint *footprint, const Sample *sample);
/** A copy or a fill passes some bytes through L2. */
void l2_use(uint64_t address, uint64_t size);
void l2_remember(L2Use use);
/** Equal whenever L2 holds the same. */
uint64_t l2_state(void);
/** How likely L2 is to hold an address, in eighths. */
unsigned l2_warmth(uint64_t address);

#endif
