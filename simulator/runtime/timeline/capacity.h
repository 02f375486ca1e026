/** @file How much of each part of the card is in use over time, and where more work fits. */
#ifndef SIM_CAPACITY_H
#define SIM_CAPACITY_H

#include "runtime/timeline/host_time.h"
#include "support/map.h"

typedef enum {
    RESOURCE_SMS,
    RESOURCE_TO_DEVICE, ///< a copy engine
    RESOURCE_TO_HOST,
    RESOURCE_LINK,      ///< which is slower than the two engines together
    RESOURCE_TO_PEERS,  ///< the link to other devices
    RESOURCE_CALLBACKS, ///< the one thread that runs host functions
    RESOURCE_COUNT
} Resource;

/** A share of each resource, from 0 to 1. */
typedef struct {
    double of[RESOURCE_COUNT];
} Shares;

/** All zeros is an idle card. */
typedef struct {
    /** A linked list that begins at index 0. Each lasts until the next, and the last is idle. */
    LIST(struct Step {
        Nanoseconds start;
        Shares used;
        uint32_t previous;
        uint32_t next;
    }) steps;
    uint32_t present, last; ///< `present` is where the latest booking was ready
    Map starts;             ///< by shares, the step at which such work last found room
} Capacity;

/**
 * Books work that would take `length` if it had the `shares` that it wants. It gets what earlier
 * bookings leave from `ready` on, and runs more slowly while that is less. From one copy
 * to the next, bookings must come in the order of `ready`.
 */
Period capacity_book(Capacity *capacity, Shares shares, Nanoseconds ready, Nanoseconds length);

/** Makes `copy` the same as the last `most` steps of `capacity`. */
void capacity_copy(Capacity *copy, const Capacity *capacity, size_t most);

#endif
