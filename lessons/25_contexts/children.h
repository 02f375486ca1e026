/**
 * @file
 * The experiments of lesson 25 that need a process, and so a context, of their own.
 * Each prints its findings as lines of `LABEL: NUMBER`.
 */
#ifndef WORKBOOK_LESSON_CHILDREN_H
#define WORKBOOK_LESSON_CHILDREN_H

/** How many of `n` words hold the secret. Waits for the answer. */
unsigned count_secrets(const unsigned *d_words, int n);

enum { STRANGER_STEPS = 3 };

/** The labels that be_a_stranger() prints, each with a status. */
extern const char *const stranger_steps[STRANGER_STEPS];

/** Tries to use `address`, another process's device pointer in hexadecimal. NULL makes one up. */
int be_a_stranger(const char *address);

enum { SMALL, SMALL_WIPED, SMALL_ALONE, LARGE, LEFTOVER_CASES };

/** The labels that find_leftovers() prints, each with the share of a secret that came back. */
extern const char *const leftover_cases[LEFTOVER_CASES];

/** Frees a secret, allocates again, and looks: in every case if given an argument, or in one. */
int find_leftovers(const char *every_case);

enum { START_UP, ALLOCATE, FIRST_LAUNCH, MANY_LAUNCHES, COPY_BACK, FREE, PHASES };
enum { LAUNCHES = 1000 };

/** An ordinary CUDA program, which calls end_phase() after each of its PHASES. */
int be_watched(const char *argument);

#endif
