/** @file A launch's sample as it was before workers added to it, in case they give up. */
#ifndef SIM_TIME_CHECKPOINT_H
#define SIM_TIME_CHECKPOINT_H

#include "observers/time/footprint.h"

typedef struct {
    Sample sample; ///< of its lists, which only grow, just the lengths mean anything
    Demand *demands;
    Footprint footprint;
    LIST(Loop *) uncut_loops;
} Checkpoint;

Checkpoint checkpoint_take(const Sample *sample, const Footprint *footprint);
void checkpoint_go_back(Checkpoint *checkpoint, Sample *sample, Footprint *footprint);
void checkpoint_free(Checkpoint *checkpoint);

#endif
