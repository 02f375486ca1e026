/**
 * @file
 * Five deliberate mistakes, each for a process of its own. Each prints one line for each thing
 * that it observes, as `> WHAT = NUMBER`, and ignores its argument.
 */
#ifndef WORKBOOK_ERRORS_MISTAKES_H
#define WORKBOOK_ERRORS_MISTAKES_H

/** Asks for more memory than there is. */
int ask_for_too_much(const char *argument);

/** Launches a block that is too large. */
int launch_refused(const char *argument);

/** Gives a kernel a null pointer. */
int fault_in_kernel(const char *argument);

/** Writes one element past the end of an allocation. */
int overrun_by_one(const char *argument);

/** Copies back new memory that nothing has written, after a launch that was refused. */
int read_stale_answer(const char *argument);

#endif
