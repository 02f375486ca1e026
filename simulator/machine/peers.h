/** @file The machine's devices: which is current, and which can reach another's memory. */
#ifndef SIM_PEERS_H
#define SIM_PEERS_H

#include "card/card.h"

extern uint8_t device_count;
/** The one that this thread has chosen, or while an operation runs, that operation's. */
extern _Thread_local uint8_t current_device;
/** Whether peer access is enabled, from the first device to the second. */
extern bool has_peer_access[MAX_DEVICES][MAX_DEVICES];

#endif
