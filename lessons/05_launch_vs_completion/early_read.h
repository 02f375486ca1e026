/**
 * @file
 * Reading a result before its kernel has run.
 */
#ifndef WORKBOOK_LAUNCH_EARLY_READ_H
#define WORKBOOK_LAUNCH_EARLY_READ_H

/** Makes that mistake, so it is for a process of its own. Ignores its argument. */
int read_early(const char *argument);

/** Runs read_early() in a child, and shows what it read. */
void show_early_read(void);

#endif
