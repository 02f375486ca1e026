/**
 * @file
 * The command's exit statuses, and its messages on stderr.
 */
#ifndef CLI_STATUS_H
#define CLI_STATUS_H

/** What every command exits with. */
typedef enum {
    STATUS_FINE = 0,
    STATUS_WRONG = 1,       /**< a wrong result, an error finding, a crash or a failed build */
    STATUS_USAGE = 2,       /**< a bad command line */
    STATUS_CANNOT_RUN = 77, /**< this machine lacks something */
} Status;

/** Prints one line to stderr, after the command's name. */
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

/** Prints a line as note() does, and returns `status`. */
__attribute__((format(printf, 2, 3))) Status fail(Status status, const char *format, ...);

#endif
