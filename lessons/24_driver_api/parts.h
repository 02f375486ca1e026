/**
 * @file
 * The parts of lesson 24 that need the driver, and NVRTC.
 */
#ifndef WORKBOOK_LESSON_PARTS_H
#define WORKBOOK_LESSON_PARTS_H

#include <stdbool.h>

enum { TERMS = 128 };

/** What nvcc made of kernels/vector_add.cu. The build puts it in the program as a string. */
extern const char vector_add_ptx[];

/** Lesson 01's five steps, with no call to the runtime. */
void add_by_hand(const float *h_a, const float *h_b, float *h_sum, int n);

/** Times launches of vector_add() on one element, through the runtime and through the driver. */
void compare_launches(void);

/** Whether NVRTC knows the card in use. An old toolkit may not. */
bool nvrtc_knows_this_card(void);

/** Compiles `source` and runs its kernel, `generated`. Returns that kernel's time. */
double run_generated(const char *source, const float *d_x, float *d_y, int n);

/** Times the ways from `source` to a loaded kernel. Returns the time by way of a cubin. */
double time_compiling(const char *source);

/** Compiles `source` for several cards, and shows which results this card will load. */
void try_other_targets(const char *source);

#endif
