/** @file A launch that repeats an earlier one on the same bytes is not run. See repeats.c. */
#ifndef SIM_REPEATS_H
#define SIM_REPEATS_H

#include "machine/uses.h"

extern struct RepeatSettings {
    bool is_on, logs;
} repeat_settings;

typedef struct {
    Allocation *allocation;
    uint64_t address, identity; ///< which show whether that is still there
    unsigned uses;
    Contents before, after;
    const void *result; ///< a copy of the bytes that it was left with, or NULL
} UsedAllocation;

/** All that a launch depended on and did. */
struct Recording {
    Launch launch; ///< as it ended
    uint32_t code_id;
    uint8_t device;
    size_t textures_gone; ///< an object never changes, but it may be destroyed
    LIST(UsedAllocation) used;
    uint64_t *tallies;
    SumLog sums;
    void *kept[MAX_OBSERVERS];
    unsigned misses; ///< launches like it that have had to run, since one did not
    Arena arena;
    size_t bytes;
};

/** Zeroed memory, a copy, or a block from the heap, that lasts as long as the recording. */
void *recording_allocate(Recording *recording, size_t size);
void *recording_copy(Recording *recording, const void *bytes, size_t size);
void *recording_take(Recording *recording, void *block, size_t size);

/** Has the effect of launch_run(), on memory and on the observers. */
void launch_run_or_repeat(Launch *launch);

#endif
