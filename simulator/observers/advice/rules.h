/** @file The rules that give advice, and what they share. docs/profile.md lists the kinds. */
#ifndef SIM_RULES_H
#define SIM_RULES_H

#include "card/card.h"
#include "observers/advice/advice.h"
#include "observers/advice/evidence.h"
#include "observers/checks/shadow.h"

/** The least share of a launch's work that is worth advice. */
#define LEAST_SHARE 0.2

/** A set of the card's units, a bit each. */
typedef unsigned Units;
#define UNITS_OF_SM                                                                 \
    (1U << UNIT_ISSUE | 1U << UNIT_FP32 | 1U << UNIT_INTEGER | 1U << UNIT_FP64 |    \
     1U << UNIT_TENSOR | 1U << UNIT_SPECIAL | 1U << UNIT_L1 | 1U << UNIT_CONSTANT | \
     1U << UNIT_BLOCK_STARTS)
#define UNITS_OF_MEMORY (1U << UNIT_L2 | 1U << UNIT_DRAM | 1U << UNIT_HOST_LINK)

// stakes.c
/** The launch's predicted time, or with no card, a guess that is good only for ranking. */
double launch_seconds(void);
/**
 * The share of the launch's time that would go with `share` of its work, if that frees only some
 * units. It is 0 if the share is small, or if another unit would keep the launch as long.
 */
double share_at_stake(double share, Units freed);
/** Counts advice on the launch that is ending, at a line. Returns as advice_add() does. */
Finding *advise_launch(const char *kind, SourceLine line, double share);
/** The line on which a counter is highest, or NULL if it is 0 on all. */
const LineCounts *line_with_most(Counter counter);

// Each of these looks at the launch that is ending.
void advise_on_accesses(void);   // accesses.c
void advise_on_atomics(void);    // atomics.c
void advise_on_fp64(void);       // fp64.c
void advise_on_idle_lanes(void); // idle_lanes.c
void advise_on_grid(void);       // grid.c
void advise_on_spills(void);     // spills.c

// host.c
void host_queued(const StreamOp *op, Traffic traffic);
void host_op_starts(const StreamOp *op, bool precedes_all);
void host_launch_ends(void);
void host_reads_clock(HostSite *site, const StreamOp *queued);
void host_ends(void);
/** Whether kernels have been queued in two or more streams besides the default. */
bool launches_share_card(void);

#endif
