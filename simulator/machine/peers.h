/** @file The machine's devices: which is current, and which can reach another's memory. */
#ifndef SIM_PEERS_H
#define SIM_PEERS_H

#include "machine/memory.h"

enum { MAX_DEVICES = 8 };

extern uint8_t device_count;
/** The one that this thread has chosen, or while an operation runs, that operation's. */
extern _Thread_local uint8_t current_device;
/** Whether peer access is enabled, from the first device to the second. */
extern bool has_peer_access[MAX_DEVICES][MAX_DEVICES];

/** Whether the running operation's kernels would fault on an allocation, as another device's. */
static inline bool is_out_of_reach(const Allocation *allocation) {
    if (device_count == 1 || allocation->kind != MEMORY_DEVICE) return false;
    const uint8_t device = running.op->device;
    // A pool has access rights of its own, which peer access does not grant.
    return allocation->device != device &&
           (!has_peer_access[device][allocation->device] || allocation->is_pooled);
}

#endif
