/** @file Which bytes of global memory the workers' blocks touch, and what those held before. */
#ifndef SIM_CLAIMS_H
#define SIM_CLAIMS_H

#include "machine/events.h"

enum { CLAIM_PAGE_BYTES = 4096, CLAIM_LINE_BYTES = 64, PAGE_LINES = 64 };

/** The bytes from `low` up to `high`, or none if that is 0. */
typedef struct {
    uint32_t low, high;
} Hull;

/** A bit for each byte of a page that a finished block has only read, or has written. */
typedef struct {
    _Atomic uint64_t read[PAGE_LINES], written[PAGE_LINES];
} PageMarks;

/** An allocation that a worker has touched. */
typedef struct Claims {
    _Alignas(64) Allocation *allocation;
    uint32_t number;
    bool is_tracked;                 ///< or else it is taken to be only read
    PageMarks *_Atomic *marks;       ///< by page
    const uint8_t *_Atomic *backups; ///< the same
    _Atomic uint8_t *residency;      ///< of each page of managed memory, before any worker came
    _Alignas(64) Hull plain, atomic; ///< what atomics touch, and what the other accesses do
    bool is_written_untracked;
} Claims;

// claims.c
/** It is among the observers only while workers run. */
extern const Observer claims_observer;

void claims_split_starts(const Launch *launch, unsigned workers);
/** Gives up if atomics and other accesses have met. A worker calls it at times, and at its end. */
void claims_compare_hulls(void);
/** Tells the observers what this worker's pages have had written to them, or restores the pages. */
void claims_worker_ends(bool is_kept);
/** Returns whether an allocation turned out to need tracking, which it will get from now on. */
bool claims_split_ends(void);

/** The record of what an access goes to. */
Claims *claims_of(const Access *access);
/** Whether the running block has written all of some bytes, which lie within a line. */
bool block_has_written(const Claims *claims, uint32_t offset, uint32_t size);

// backups.c
enum { PAGE_IS_RESIDENT = 1, PAGE_IS_NOTED = 2 };

void backups_prepare(Claims *claims);
void backups_free(Claims *claims);
void copy_page(Claims *claims, uint32_t page);
/** Comes before any write to a byte. */
static inline void back_up(Claims *claims, uint32_t offset) {
    if (!claims->backups[offset / CLAIM_PAGE_BYTES]) copy_page(claims, offset / CLAIM_PAGE_BYTES);
}
PageMarks *marks_of(Claims *claims, uint32_t page);
void backups_worker_ends(bool is_kept);

#endif
