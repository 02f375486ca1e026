/** @file The arrays that nothing can write while a launch runs, whose reads can be in no race. */
#ifndef SIM_READ_ONLY_H
#define SIM_READ_ONLY_H

#include "machine/events.h"

/** `is_alone` if no other work is concurrent with the launch. */
void read_only_launch_starts(const Launch *launch, bool is_alone);
/** Whether an access of the running launch reads such an array. */
bool is_read_only(const Access *access);

#endif
