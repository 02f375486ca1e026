/**
 * @file
 * Text and memory that last until the program ends, so that a lesson frees only its own data.
 */
#ifndef WORKBOOK_REPORT_TEXT_H
#define WORKBOOK_REPORT_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/** Exit statuses. */
enum { STATUS_FAILED = 1, STATUS_USAGE = 2, STATUS_CANNOT_RUN = 77 };

/** Prints an error and exits. */
_Noreturn void fatal(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/** Zeroed memory. */
void *lasting_memory(size_t bytes);

/** The array, or a larger copy, with room for one more than `count` items. Start from NULL. */
void *with_room(void *items, size_t count, size_t item_bytes);

/** Formats text as printf would. */
char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

/** Formats text as vprintf would. */
char *text_of_list(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/** Whether two texts are equal. */
bool same_text(const char *a, const char *b);

/** Whether `text` begins with `prefix`. */
bool starts_with(const char *text, const char *prefix);

/** Cuts `*rest` at `separator` and returns the first part. `*rest` is NULL after the last. */
char *cut(char **rest, const char *separator);

/** The rest of a stream, less any byte-order mark and carriage returns. */
char *read_stream(FILE *in);

/** A whole file as read_stream() gives it, or NULL if it cannot be opened. */
char *read_file(const char *path);

/** A number to three digits with its unit, scaled for reading; "-" for NaN. */
const char *with_unit(double value, const char *unit);

#endif
