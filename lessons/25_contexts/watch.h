/**
 * @file
 * Counts the system calls of one of this lesson's children, in the way that strace does.
 */
#ifndef WORKBOOK_LESSON_WATCH_H
#define WORKBOOK_LESSON_WATCH_H

/** The system calls of one phase of a program. */
typedef struct {
    int ioctls;  /**< ioctl calls by the main thread */
    int others;  /**< its other system calls */
    int helpers; /**< system calls of any kind by the threads that the driver starts */
} Calls;

/** Called by the watched child, to tell the watcher that a phase is over. */
void end_phase(void);

/**
 * Runs `--child name`, and adds its system calls to `calls`, which has room for `phases`.
 * @return the child's exit status, 77 if this system forbids watching, or 1 if it ended early
 */
int watch_child(const char *name, Calls *calls, int phases);

#endif
