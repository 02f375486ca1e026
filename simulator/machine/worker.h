/**
 * @file What code needs to know if it may run on a worker, which is one of the threads that share a
 * large launch's blocks. cores.c has the scheme.
 */
#ifndef SIM_WORKER_H
#define SIM_WORKER_H

#include <stdbool.h>

/** Marks a variable of which each worker has its own copy. It starts as zeros in each. */
#define PER_WORKER _Thread_local __attribute__((tls_model("initial-exec")))

extern PER_WORKER bool on_worker;

/** Undoes all that the workers have done, so that one core runs those blocks in order. */
_Noreturn void worker_give_up(const char *reason);

/** Comes before anything that no worker may do. `reason` completes "because ...". */
static inline void needs_one_core(const char *reason) {
    if (on_worker) worker_give_up(reason);
}

/** Brackets a short use of something that the workers share. They do nothing on one core. */
void worker_lock(void);
void worker_unlock(void);

#endif
