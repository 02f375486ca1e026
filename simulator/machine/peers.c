#include "machine/peers.h"

uint8_t device_count = 1;
_Thread_local uint8_t current_device;
bool has_peer_access[MAX_DEVICES][MAX_DEVICES];
