#include "machine/observer.h"

Observer observers[MAX_OBSERVERS + 1], *observers_end = observers;
struct Running running;

unsigned observer_add(Observer observer) {
    if (observers_end == observers + MAX_OBSERVERS) abort();
    *observers_end = observer;
    return (unsigned)(observers_end++ - observers);
}

const char *never_objects(const Launch *launch) {
    (void)launch;
    return NULL;
}

bool observer_watches_blocks(const Observer *observer) {
    return observer->block_starts || observer->block_ends || observer->block_is_dropped ||
           observer->access || observer->barrier || observer->collective || observer->phase ||
           observer->fence || observer->diverges || observer->exits || observer->step;
}

void running_begin(const StreamOp *op, Launch *launch, bool precedes_all) {
    running = (struct Running){op, launch};
    NOTIFY(op_starts, op, precedes_all);
    if (launch) NOTIFY(launch_starts, launch);
}

void running_end(void) {
    if (running.launch) NOTIFY(launch_ends, running.launch);
    running = (struct Running){0};
}
