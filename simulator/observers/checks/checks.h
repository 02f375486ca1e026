/** @file What the checks offer beyond their hooks, to the runtime and to other observers. */
#ifndef SIM_CHECKS_H
#define SIM_CHECKS_H

#include "observers/checks/findings.h"
#include "observers/checks/history.h"

/** See WORKBOOK_SIM_STRICT. */
void checks_distrust_volatile(bool distrusts);
/** The host faulted on an address. Returns whether it was the device's, and has been reported. */
bool checks_host_fault(uint64_t address, HostSite *site);
/** The host gives free() or delete an address. Returns whether it is CUDA's, and was reported. */
bool checks_host_frees(uint64_t address, const char *call);
void checks_leaks(void);
/** The program is exiting with a status other than 0. */
void checks_unexplained_failure(void);

/** Adds the line that made an allocation, and the one that freed it, to a finding. */
void finding_allocation(Finding *finding, const Allocation *allocation);

/** A launch's parameters as aligned 64-bit words, among which are all its pointers. */
static inline size_t parameter_word_count(const Launch *launch) {
    return launch->kernel->entry->ptx->parameter_bytes / sizeof(uint64_t);
}
static inline uint64_t parameter_word(const Launch *launch, size_t index) {
    uint64_t word;
    memcpy(&word, launch->parameters + index * sizeof word, sizeof word);
    return word;
}

typedef struct {
    const Event *events[2]; ///< the earlier first
    unsigned lanes[2];
    const Allocation *allocation; ///< NULL for shared memory
    uint64_t offset;
    uint32_t size;
    const Block *block; ///< of the later access, if a thread made it
    bool is_same_value;
    bool is_stale;      ///< a flag orders them, but the reader has no fence after it
    bool is_in_library; ///< the later access is
} Race;

/** If set, is told of the two accesses behind each race finding, as soon as that is worded. */
extern void (*race_listener)(const Finding *finding, const Race *race);

#endif
