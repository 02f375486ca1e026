// grid.sync() is ordinary code from NVIDIA's headers: each block adds to a word that the driver
// supplies, and polls it until all have. The machine only supplies that word, and counts arrivals.
#include "machine/executor.h"

// An endless loop round a grid barrier must still meet the budget in the end.
enum { MOST_RENEWALS = 1 << 18, MOST_BUDGETS = 50 };

Allocation *grid_workspace(void) {
    static Allocation *workspaces[MAX_DEVICES];
    if (!workspaces[current_device])
        workspaces[current_device] = memory_allocate(
            (Allocation){.size = 2 * sizeof(uint32_t), .name = "the grid's barrier"});
    return workspaces[current_device];
}

// No block of such a launch finishes until all do, so it is the barriers that show progress.
void arrive_at_grid_barrier(Launch *launch) {
    const bool completes = ++launch->grid_arrivals % extent_volume(launch->grid) == 0;
    if (completes && launch->is_patient && grid_barriers_completed(launch) < MOST_RENEWALS &&
        launch->instructions / MOST_BUDGETS < launch->budget)
        renew_budget(launch);
}
