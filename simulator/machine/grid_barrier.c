// grid.sync() is ordinary code from NVIDIA's headers: each block adds to a word that the driver
// supplies, and polls it until all have. The machine only supplies that word, and counts arrivals.
#include "machine/executor.h"

// An endless loop round a grid barrier must still meet the budget in the end.
enum { BARRIERS_THAT_RENEW = 1 << 16 };

Allocation *grid_workspace(void) {
    static Allocation *workspaces[MAX_DEVICES];
    if (!workspaces[current_device])
        workspaces[current_device] = memory_allocate(
            (Allocation){.size = 2 * sizeof(uint32_t), .name = "the grid's barrier"});
    return workspaces[current_device];
}

// No block of such a launch finishes until all do, so it is their arrivals that show progress.
void arrive_at_grid_barrier(Launch *launch) {
    launch->grid_arrivals++;
    if (grid_barriers_completed(launch) < BARRIERS_THAT_RENEW) renew_budget(launch);
}
