/** @file Whether a launch that repeats an earlier one is run. */
#ifndef SIM_REPEAT_SETTINGS_H
#define SIM_REPEAT_SETTINGS_H

/** Reads the environment. Ends the program with status 2 if that has a bad value. */
void repeats_choose(void);

#endif
