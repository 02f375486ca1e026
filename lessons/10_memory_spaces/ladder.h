// The two measurements of lesson 10. Each has a file of its own.
#ifndef WORKBOOK_LADDER_H
#define WORKBOOK_LADDER_H

// The global memory that both work in, and how much of it to use for each level.
typedef struct {
    unsigned *d_table;
    unsigned in_l1, in_l2, in_dram; // words; each is a power of two
} Tables;

// How far each step of a chain jumps. The golden ratio is far from every simple fraction, so the
// chain does not come back near a word that it loaded lately, which L1 would still hold.
static inline unsigned hop_for(unsigned words) {
    return (unsigned)(0.6180339887 * words) | 1;
}

// Shows the latency of each space and level. Returns that of DRAM, in cycles.
double measure_latency(const Tables *tables);

// Shows the bandwidth of each level. Returns that of DRAM, in bytes a second.
double measure_bandwidth(const Tables *tables);

#endif
