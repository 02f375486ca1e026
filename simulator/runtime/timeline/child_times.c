// Times the tree of work under one launch by the host. Each grid takes what the time model gives it
// alone on the card, and its threads' launches are taken to come at the end of its own work. The
// whole takes its longest chain of launches, or the card's time for all its grids' work if that is
// longer, and a little more for each grid.
#include "runtime/timeline/child_times.h"

#include "observers/time/prediction.h"

// In cycles, fitted on an H100 to the rows of benchmarks/cooperation/times.cu that each comment
// names.
enum {
    SET_UP_CYCLES = 13000, // chain: once for each launch by the host
    CALL_CYCLES = 12300,   // one_thread: that a launch takes its thread
    START_CYCLES = 5300,   // chain: until a child starts, from its launch or from what it follows
    CHILD_CYCLES = 700,    // many_blocks: that every child adds to the whole
};
enum { CONCURRENT_GRIDS = 128 };

static double card_seconds; // of all the grids so far, each by its share of the card
static uint64_t children;

static double seconds_of(double cycles) {
    return card ? cycles / card->cycles_per_second : 0;
}

static void run_for(ChildTimes *times, double seconds, double share) {
    times->seconds = seconds;
    times->completed = times->start + seconds + times->most_turns * seconds_of(CALL_CYCLES);
    card_seconds += seconds * MAX(share, 1.0 / CONCURRENT_GRIDS);
}

static void run_as_predicted(ChildTimes *times) {
    const Prediction *prediction = latest_prediction();
    if (prediction) run_for(times, prediction->seconds, prediction->card_share);
}

void child_times_start(ChildTimes *host_launch) {
    card_seconds = 0;
    children = 0;
    run_as_predicted(host_launch);
}

void child_times_add(ChildTimes *child, const ChildTimes *parent, double ready, const Task *task) {
    if (!card) return;
    const double queued = parent->start + parent->seconds + child->turn * seconds_of(CALL_CYCLES);
    child->start = MAX(queued, ready) + seconds_of(START_CYCLES);
    children++;
    if (task->kind == OP_LAUNCH)
        run_as_predicted(child);
    else
        run_for(child,
                (double)transfer_bytes(&task->transfer) /
                    (task->kind == OP_FILL ? card->fill_bytes_per_second
                                           : card->device_copy_bytes_per_second),
                1);
}

double child_times_end(const ChildTimes *host_launch) {
    return MAX(host_launch->completed, seconds_of(CALL_CYCLES + START_CYCLES) + card_seconds) +
           seconds_of(SET_UP_CYCLES + (double)children * CHILD_CYCLES);
}
