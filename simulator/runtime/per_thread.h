/** @file The per-thread default stream. */
#ifndef SIM_PER_THREAD_H
#define SIM_PER_THREAD_H

#include <stdbool.h>

/** Whether the present call was compiled to take stream 0 for its host thread's own. */
bool has_per_thread_default(void);

#endif
