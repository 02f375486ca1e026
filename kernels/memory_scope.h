/**
 * @file
 * A kernel that shows who shares a variable, and how long it lasts, in each kind of memory.
 */
#ifndef WORKBOOK_MEMORY_SCOPE_H
#define WORKBOOK_MEMORY_SCOPE_H

/** What one thread found in each variable. */
typedef struct {
    unsigned own, block, device, constant;
} Seen;

#ifdef __cplusplus
extern "C" {
#endif

/** Sets the variables in global and in constant memory. */
void set_scope_variables(unsigned device, unsigned constant);

/** Queues `blocks` blocks of `threads`. Each thread stores what it sees in its place in `d_seen`.
 */
void launch_look_around(Seen *d_seen, int blocks, int threads);

/** Queues one thread, which adds 1 to the variable in global memory. */
void launch_increment(void);

/** A deliberate mistake: stores in `*d_value` a shared variable that this launch never wrote. */
void launch_read_stale(unsigned *d_value);

#ifdef __cplusplus
}
#endif

#endif
