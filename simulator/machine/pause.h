/** @file Lets a signal's handler have something done when the machine's state is next whole. */
#ifndef SIM_PAUSE_H
#define SIM_PAUSE_H

/**
 * Unless it is NULL, it is called between the turns of a block's warps. If workers have the launch,
 * they run on meanwhile, and the thread that launched calls it.
 */
extern void (*_Atomic at_next_pause)(void);

/** Stops any workers for good. A pause that ends the program calls this first. */
void workers_stop(void);

#endif
