/** @file Findings: built a line at a time, folded with their repeats, and printed at once. */
#ifndef SIM_FINDINGS_H
#define SIM_FINDINGS_H

#include "machine/warp.h"
#include "observers/source.h"

/** Advice is worded in the same way, but it is never published or counted as a finding. */
typedef enum { SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_ADVICE } Severity;
const char *severity_name(Severity severity);

typedef struct {
    SourceLine line;
    char *remark;
} Location;

typedef struct Finding {
    const char *kind; ///< as docs/findings.md lists them
    Severity severity;
    char *title, *advice;
    int lesson;               ///< 0 for none
    LIST(Location) locations; ///< the parties first, then what surrounds them
    LIST(char *) notes;
    const char *kernel; ///< if there is one, `block` and `thread` are set too
    Extent block, thread;
    uint64_t launch; ///< and this, the serial number of its work
    uint64_t count, key;
    uint64_t suppression; ///< while it is held
    /** While this is above 0, its advice may change, so it is not printed. Its maker ranks them. */
    unsigned draft;
} Finding;

/**
 * Starts a finding, or counts a repeat and returns NULL. `key` tells it from others of its kind.
 * What is started must be published or held.
 */
Finding *finding_start(const char *kind, Severity severity, uint64_t key);
/** The finding that finding_start() has begun with these arguments, or NULL. */
Finding *finding_find(const char *kind, Severity severity, uint64_t key);
void finding_title(Finding *finding, const char *pattern, ...) PRINTF_LIKE(2);
void finding_at(Finding *finding, SourceLine line, const char *pattern, ...) PRINTF_LIKE(3);
void finding_note(Finding *finding, const char *pattern, ...) PRINTF_LIKE(2);
/** Replaces any advice that it had. */
void finding_advise(Finding *finding, int lesson, const char *pattern, ...) PRINTF_LIKE(3);
/** If set, it rewords all advice, for a program that does not use the runtime API. */
extern const char *(*advice_translator)(const char *advice);
void finding_publish(Finding *finding);
/** Makes every draft final, and prints it and those that waited behind it. */
void findings_finish_drafts(void);
/** Frees its wording. */
void finding_clear(Finding *finding);

#define SIMULATORS_LIMIT \
    "This is a limit of the simulator, not a mistake in the program. Run it on a GPU."

/** Keeps a finding back until findings_release(), unless `suppression` is given by then. */
void finding_hold(Finding *finding, uint64_t suppression);
void findings_suppress(uint64_t suppression);
void findings_release(void);

/** Suppresses an unwritten read: it lost a race, which is the better explanation. */
static inline uint64_t raced_at(SourceLine line) {
    return hash_mix(line_key(line), 1);
}
/** Suppresses a race with a compare-and-swap: the read only guessed for one of its own. */
static inline uint64_t guessed_at(SourceLine line) {
    return hash_mix(line_key(line), 2);
}

/** How often finding_start() has been called for one finding. */
typedef struct {
    const char *kind;
    uint64_t key, count;
} FindingCount;
typedef LIST(FindingCount) FindingCounts;
/** Those of the running launch. */
const FindingCounts *findings_of_launch(void);
void finding_count_again(FindingCount count);

/** Text that lasts until the next finding is published or held. */
const char *scratch_text(const char *pattern, ...) PRINTF_LIKE(1);

typedef LIST(Finding *) FindingList;
const FindingList *findings_published(void);
size_t findings_count(Severity severity);
/** The finding as it is printed, in memory that the caller frees. */
char *finding_text(const Finding *finding);

#endif
