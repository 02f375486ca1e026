#include "machine/uses.h"

#include "machine/worker.h"

static LIST(uint64_t) addresses; // since a kernel may free what it has used

void note_new_use(Allocation *allocation, unsigned uses) {
    worker_lock();
    if (!__atomic_fetch_or(&allocation->uses, uses, __ATOMIC_RELAXED))
        LIST_PUSH(addresses, allocation->address);
    worker_unlock();
}

Allocation *take_used(unsigned *uses) {
    while (addresses.count) {
        Allocation *allocation = memory_at(addresses.items[--addresses.count]);
        if (!allocation) continue;
        *uses = allocation->uses;
        allocation->uses = 0;
        return allocation;
    }
    return NULL;
}
