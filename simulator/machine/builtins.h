/** @file What the functions that the driver supplies to device code share. */
#ifndef SIM_BUILTINS_H
#define SIM_BUILTINS_H

#include "machine/executor.h"

typedef struct {
    Warp *warp;
    Instruction *instruction;
    unsigned lane;
} Caller;

/** Tells a thread from the others of its launch. */
static inline uint64_t caller_key(const Caller *caller) {
    return hash_mix(hash_mix(0, caller->warp->block->index),
                    caller->warp->index * WARP_SIZE + caller->lane);
}

static inline const char *callee_name(const Instruction *call) {
    const PtxOperand *target = call_operands(call->ptx).target;
    return target ? target->name : "";
}

/** What a call of the runtime API does in a kernel, or NULL. The runtime sets this. */
extern Effect *(*runtime_call_named)(const char *name);

/** Copies up to `size` bytes of an argument, if there is one. */
void read_argument(const Caller *caller, unsigned index, void *bytes, size_t size);
void give_result(const Caller *caller, uint64_t value);
/** Stores through a pointer that the caller gave, with the checks that its own store would get. */
void write_device(const Caller *caller, uint64_t address, const void *bytes, uint32_t size);
/** Whether some bytes lie in one allocation. If not, raises the fault. */
bool require_global_range(const Caller *caller, uint64_t address, uint64_t size, bool writes);
/** malloc() and free(). */
uint64_t device_heap_take(const Caller *caller, uint64_t size);
void device_heap_return(const Caller *caller, uint64_t address);
/** Reads up to `limit` characters into memory that the caller frees. */
char *read_device_string(const Caller *caller, uint64_t address, size_t limit);
/** Prints as printf does on a device, and returns the number of arguments that it used. */
int print_formatted(const Caller *caller, uint64_t format_address, uint64_t arguments_address);
/** Forgets what kernels have taken with malloc, once that has been freed for them. */
void device_heap_reset(void);

#endif
