/** @file Evidence of why a mistake happened, for the checks and the runtime to word findings by. */
#ifndef SIM_CAUSES_H
#define SIM_CAUSES_H

#include "machine/events.h"
#include "observers/checks/checks.h"
#include "observers/host_objects.h"

// describe.c: all of it is scratch_text()
const char *describe_number(uint64_t number);
const char *describe_count(uint64_t count, const char *noun);
const char *describe_symbol(const char *symbol);
/** The code on a line, in full. */
const char *describe_code(SourceLine line);

// allocations.c
/** The call that frees an allocation, as advice. */
const char *advice_on_freeing(const Allocation *allocation);
/** Adds the lines that made and freed a host object to a finding. */
void finding_host_object(Finding *finding, const HostObject *object);

// pointers.c
/** Finishes a finding about an allocation that is out of the running operation's reach. */
void explain_other_device(Finding *finding, const Allocation *allocation);

// sizes.c
typedef struct {
    SourceLine line;
    const char *pointer; ///< NULL if there is none
    bool is_vector;      ///< a std::vector, which is three pointers
} PointerSize;
static inline bool may_be_pointer_size(uint64_t size) {
    return size == sizeof(void *) || size == 3 * sizeof(void *);
}
/** Finds `sizeof` a pointer on a call's line, or where a variable on that line is declared. */
PointerSize pointer_size_at(HostSite *site);
/** The type of an expression that some code starts with, if `ends` has the character after it. */
HostType type_at_start(HostSite *site, const char *code, const char *ends, const char **name);
/** Whether a name by itself is an argument on a call's line, and not the last. */
bool is_passed_at(HostSite *site, const char *name);
/** If a call's size is a pointer's, makes that a finding's advice and returns true. */
bool blame_pointer_size(Finding *finding, HostSite *site);

// nesting.c
/** Why a kernel's call of the runtime fails. `kernel` is set if it is a launch, and `call` lacks
 * "cuda". */
typedef struct {
    const char *kernel, *call, *verb, *error, *cause, *advice;
    int lesson;
} DeviceRefusal;
void checks_device_call_fails(const Warp *warp, Instruction *call, unsigned lane,
                              DeviceRefusal refusal);

// refusals.c
/** A launch, copy or fill that was meant to write at an address has been refused. */
void checks_refused(uint64_t address, const char *name, HostSite *site);
/** If that is why an allocation is unwritten, makes it a finding's advice and returns true. */
bool blame_refusal(Finding *finding, const Allocation *allocation);
void checks_allocation_failed(HostSite *site);
/** The same for a null pointer, if an allocation has failed. */
bool blame_failed_allocation(Finding *finding);

#endif
