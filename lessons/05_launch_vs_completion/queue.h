/**
 * @file
 * Two things that follow from work being queued.
 */
#ifndef WORKBOOK_LAUNCH_QUEUE_H
#define WORKBOOK_LAUNCH_QUEUE_H

/** Shows three launches in a row, as the host and the device each saw them. */
void show_queue(unsigned *d_values, int n);

/** Shows that a copy waits for the kernel before it, so that a careless clock blames the copy. */
void show_misplaced_blame(unsigned *d_values, int n, int rounds);

#endif
