/** @file Which blocks of a launch are traced, and when sampling, which of them run at all. */
#ifndef SIM_TIME_SAMPLER_H
#define SIM_TIME_SAMPLER_H

#include "observers/time/predict.h"

typedef enum {
    ROLE_COUNTED, ///< only its length is noted
    ROLE_PROBE,   ///< the first or the last, which show how far the launch's addresses reach
    ROLE_TRACED,
} Role;

typedef struct {
    Launch *launch;
    uint64_t blocks, started, ended, traced;
    uint64_t next_traced;
    double stratum_end;
    double work, work_blocks; ///< that tracing has cost, in so many blocks
    Map indexes_run;          ///< when sampling
    uint64_t extra_blocks, extra_limit;
} Sampler;

/** A sequence from 0 to 1, in which each lands in the widest gap that those before it have left. */
double golden_share(uint64_t i);

/** The first block from `from` on that is not just counted, as far as is known, or else `blocks`.
 */
uint64_t sampler_next_followed(const Sampler *sampler, uint64_t from);
Role sampler_block_starts(Sampler *sampler, const Block *block);
/** The machine has given up a block that waited for one that was left out. */
void sampler_block_is_lost(Sampler *sampler, Role role);
/** `work` is what it recorded. When sampling, this sets the launch's next block. */
void sampler_block_ends(Sampler *sampler, Role role, uint64_t work, const Census *census);

#endif
