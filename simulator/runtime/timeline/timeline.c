// Turns the program's calls into the host's time, and its operations into jobs for the schedule.
#include "runtime/timeline/timeline.h"

#include "observers/time/prediction.h"
#include "runtime/host_watch.h"
#include "runtime/timeline/migration.h"
#include "runtime/timeline/schedule.h"

enum {
    SMALL_ALLOCATION = 1 << 20, // the driver serves smaller ones from blocks that it has
    SMALL_FILL = 4 << 10,       // and makes these without a kernel
    CACHED_BYTES = 4 << 20,     // the host's caches hold all of this much, and none of the next
    UNCACHED_BYTES = 16 << 20,
};

static bool has_module[MAX_DEVICES], has_run;
static uint64_t graph_launches, present_graph;
static Nanoseconds graph_arrival;
static Map events; // by the serial number of a record whose time is not final

static struct RunningOp {
    uint64_t serial;
    Nanoseconds began, length, skipped;
} running_op;
static _Thread_local bool is_host_function_behind;

void timeline_install(void) {
    host_time_start(__tsan_read4);
    if (card) migration_install();
}

void timeline_loads_kernel(void) {
    const char *loading = getenv("CUDA_MODULE_LOADING");
    if (!loading || strcmp(loading, "EAGER") != 0)
        SPEND(has_module[current_device] ? card->kernel_load_seconds : card->first_launch_seconds);
    has_module[current_device] = true;
}

// Managed memory gets its pages only when it is touched, and a pool keeps what it is given back.
static double allocation_seconds(const Allocation *allocation, double large, double pinning_rate) {
    bool is_pooled = strstr(api_name(), "Async");
    double pinning = is_on_device(allocation) ? 0 : (double)allocation->size / pinning_rate;
    bool is_quick =
        allocation->size < SMALL_ALLOCATION || allocation->kind == MEMORY_MANAGED || is_pooled;
    return pinning + (is_quick ? card->small_malloc_seconds : large);
}

void timeline_allocates(const Allocation *allocation) {
    SPEND(allocation_seconds(allocation, card->malloc_seconds, card->pin_bytes_per_second));
}

void timeline_frees(const Allocation *allocation) {
    SPEND(allocation_seconds(allocation, card->free_seconds, card->unpin_bytes_per_second));
}

// The host copies these through a pinned buffer. That is quicker if they are still in its caches,
// which depends on their reuse distance: how much it has copied since it last began on them.
static double pageable_seconds(uint64_t address, uint64_t bytes, double uncached_rate) {
    static Map copied_at; // by address, what `copied` then was
    static uint64_t copied = 1;
    uint64_t *last = map_at(&copied_at, address);
    double distance = (double)MAX(*last ? copied - *last : 0, bytes);
    *last = copied;
    copied += bytes;
    double uncached = log2(distance / CACHED_BYTES) / log2((double)UNCACHED_BYTES / CACHED_BYTES);
    uncached = MAX(MIN(uncached, 1), 0);
    return (double)bytes *
           (uncached / uncached_rate + (1 - uncached) / card->staging_bytes_per_second);
}

static void cross_link(Job *job, bool is_to_device, double bytes, double seconds) {
    job->engine = is_to_device ? ENGINE_TO_DEVICE : ENGINE_TO_HOST;
    // The engine must wait for a read from the host to come back, but not for a write.
    seconds += card->copy_gap_seconds / (is_to_device ? 1 : 2);
    job->length = nanoseconds_in(seconds);
    job->shares.of[is_to_device ? RESOURCE_TO_DEVICE : RESOURCE_TO_HOST] = 1;
    job->shares.of[RESOURCE_LINK] = MIN(bytes / seconds / card->both_ways_bytes_per_second, 1);
}

static bool side_is_on_device(const Side *side) {
    return !side->is_pageable && is_on_device(memory_near(side->address));
}

// Without peer access, the driver passes the data through the host.
static Job peer_job(const Allocation *to, const Allocation *from, double bytes) {
    Job job = {0};
    if (!has_peer_access[to->device][from->device] && !has_peer_access[from->device][to->device]) {
        cross_link(&job, false, bytes,
                   card->copy_gap_seconds + bytes / MIN(card->to_host_bytes_per_second,
                                                        card->host_link_bytes_per_second));
        return job;
    }
    return (Job){ENGINE_TO_HOST,
                 .length =
                     nanoseconds_in(card->copy_gap_seconds + bytes / card->peer_bytes_per_second),
                 .shares.of[RESOURCE_TO_PEERS] = 1};
}

// A copy takes an engine of the device that it reads, or else of the one that it writes.
static uint8_t device_for(const StreamOp *op, const Task *task) {
    const Side *sides[] = {&task->transfer.from, &task->transfer.to};
    for (size_t i = 0; device_count > 1 && task->kind == OP_COPY && i < COUNT_OF(sides); i++) {
        const Allocation *allocation = memory_at(sides[i]->address);
        if (allocation && allocation->kind == MEMORY_DEVICE) return allocation->device;
    }
    return op->device;
}

// Copies and fills within the device are kernels that the driver launches.
static Job transfer_job(const Task *task) {
    const Transfer *transfer = &task->transfer;
    double bytes = (double)transfer_bytes(transfer);
    bool is_fill = task->kind == OP_FILL, to_device = side_is_on_device(&transfer->to);
    const Allocation *to = memory_at(transfer->to.address),
                     *from = memory_at(transfer->from.address);
    if (is_between_devices(to, from)) return peer_job(to, from, bytes);
    Job job = {.engine = ENGINE_SMS};
    if (to_device && is_fill && bytes <= SMALL_FILL) {
        job = (Job){.engine = ENGINE_MARKER, .length = nanoseconds_in(card->small_fill_seconds)};
    } else if (to_device && (is_fill || side_is_on_device(&transfer->from))) {
        double moving =
            bytes / (is_fill ? card->fill_bytes_per_second : card->device_copy_bytes_per_second);
        job.length = nanoseconds_in(card->small_fill_seconds + moving);
        job.shares.of[RESOURCE_SMS] = moving / (card->small_fill_seconds + moving);
    } else if (transfer->to.is_pageable || transfer->from.is_pageable) {
        uint64_t host = transfer->to.is_pageable ? transfer->to.address : task->pageable_source;
        double rate = to_device ? card->pageable_to_device_bytes_per_second
                                : card->pageable_to_host_bytes_per_second;
        cross_link(&job, to_device, bytes, pageable_seconds(host, transfer_bytes(transfer), rate));
    } else {
        cross_link(&job, to_device, bytes,
                   bytes / (to_device ? card->host_link_bytes_per_second
                                      : card->to_host_bytes_per_second));
    }
    return job;
}

// What makes a pair of events round a launch on an idle card add `timed_launch_seconds` to it.
static Nanoseconds event_latency(void) {
    return nanoseconds_in(card->record_call_seconds) +
           nanoseconds_in(card->launch_latency_seconds) + nanoseconds_in(card->event_gap_seconds) -
           nanoseconds_in(card->timed_launch_seconds);
}

static bool is_timed_record(const Task *task) {
    return task->kind == OP_EVENT && task->purpose == TO_RECORD &&
           !(task->event->flags & cudaEventDisableTiming);
}

// The job's arrival counts from the start of the call, which takes `call_seconds`.
static Job job_on_card(const Task *task, double *call_seconds) {
    Job job = {.engine = ENGINE_MARKER};
    *call_seconds = card->wait_call_seconds;
    if (task->kind == OP_LAUNCH || task->kind == OP_ROUTINE || task->kind == OP_HOST_FUNCTION) {
        job.engine = task->kind == OP_HOST_FUNCTION ? ENGINE_HOST : ENGINE_SMS;
        job.arrival = nanoseconds_in(card->launch_latency_seconds);
        *call_seconds = card->launch_call_seconds;
    } else if (task->kind == OP_COPY || task->kind == OP_FILL) {
        job = transfer_job(task);
        bool is_kernel = job.engine == ENGINE_SMS;
        job.arrival =
            nanoseconds_in(is_kernel ? card->launch_latency_seconds : card->copy_latency_seconds);
        *call_seconds = is_kernel ? card->launch_call_seconds : card->copy_call_seconds;
        if (task->bytes)
            *call_seconds += MAX(1e-9 * (double)job.length - card->copy_gap_seconds, 0); // staging
    } else if (task->purpose == TO_PREFETCH || task->purpose == TO_EVICT) {
        job.arrival = nanoseconds_in(card->copy_latency_seconds);
        *call_seconds = card->copy_call_seconds;
    } else if (is_timed_record(task)) {
        job = (Job){.engine = ENGINE_EVENT, .arrival = event_latency()};
        *call_seconds = card->record_call_seconds;
    }
    return job;
}

void timeline_add(const StreamOp *op, const Task *task, const uint64_t *follows, size_t count) {
    double call_seconds = 0;
    Job job = card ? job_on_card(task, &call_seconds) : (Job){.engine = ENGINE_MARKER};
    job.device = device_for(op, task);
    job.graph = present_graph;
    job.arrival = job.graph ? graph_arrival : host_now() + job.arrival;
    schedule_add(op, job, follows, count);
    if (is_timed_record(task)) *map_at(&events, op->serial) = (uintptr_t)task->event;
    if (!job.graph) SPEND(call_seconds);
}

void timeline_graph_begins(size_t nodes) {
    present_graph = ++graph_launches;
    graph_arrival = host_now() + (card ? nanoseconds_in(card->graph_latency_seconds) : 0);
    SPEND(card->graph_call_seconds + (double)nodes * card->graph_node_call_seconds);
}

void timeline_graph_ends(void) {
    present_graph = 0;
}

void timeline_op_begins(const StreamOp *op) {
    running_op = (struct RunningOp){op->serial, .began = host_now()};
    schedule_run(op->serial);
    has_run = true;
}

static void time_launch(Job *job, const Task *task) {
    const Launch *launch = &task->launch;
    if (task->whole_seconds > 0) { // the latest prediction is for one of its children
        job->length = nanoseconds_in(task->whole_seconds + migration_by_launch(0));
        job->shares.of[RESOURCE_SMS] = 1;
        return;
    }
    const Prediction *prediction = context_error() ? NULL : latest_prediction();
    bool is_sampled = prediction && (prediction->blocks_run < extent_volume(launch->grid) ||
                                     prediction->is_cut_short);
    double faults = migration_by_launch(is_sampled ? prediction->footprint_bytes : 0);
    if (!prediction) return;
    job->length = nanoseconds_in(prediction->seconds + faults);
    job->shares.of[RESOURCE_SMS] = MIN(prediction->card_share, 1);
}

void timeline_op_ends(const Task *task) {
    Job *job = schedule_job(running_op.serial);
    const Transfer *transfer = &task->transfer;
    if (!card) {
        job->length = task->kind == OP_EVENT ? 0 : host_now() - running_op.began;
        job->shares.of[RESOURCE_SMS] = 1;
    } else if (task->kind == OP_LAUNCH) {
        time_launch(job, task);
    } else if (task->kind == OP_ROUTINE) {
        job->length = nanoseconds_in(task->routine.seconds);
        job->shares.of[RESOURCE_SMS] = 1;
    } else if (task->kind == OP_HOST_FUNCTION) {
        job->length = running_op.length;
        job->shares.of[RESOURCE_CALLBACKS] = 1;
    } else if (task->purpose == TO_PREFETCH || task->purpose == TO_EVICT) {
        bool to_device = task->purpose == TO_PREFETCH;
        double bytes = (double)migrate(transfer->to.address, transfer->width, to_device);
        cross_link(job, to_device, bytes, bytes / card->prefetch_bytes_per_second);
    } else if (task->kind == OP_COPY || task->kind == OP_FILL) {
        migrate(transfer->to.address, transfer_bytes(transfer), true);
    }
}

void timeline_call(void (*function)(const void *), const void *argument) {
    is_host_function_behind = card;
    // Outside a call, the program may be waiting for the function, to read a clock straight after.
    if (card && strncmp(api_name(), "cuda", 4) != 0) {
        schedule_plan();
        host_advance_to(schedule_start(running_op.serial));
        is_host_function_behind = false;
    }
    Nanoseconds length = host_time_lend(function, argument);
    running_op.length = MAX(length - running_op.skipped, 0);
    is_host_function_behind = false;
}

void timeline_catch_up(void) {
    if (!is_host_function_behind) return;
    is_host_function_behind = false;
    host_time_pause(&running_op);
    schedule_plan();
    running_op.skipped = MAX(schedule_start(running_op.serial) - running_op.began, 0);
    host_advance_to(host_now() + running_op.skipped);
    host_time_resume();
}

static void on_timed(uint64_t serial, Period period, bool is_final) {
    cudaEvent_t event = pointer_from(map_get(&events, serial));
    if (event && handle_is(event, HANDLE_EVENT) && event->serial == serial)
        event->time = period.end;
    if (card && is_final) NOTIFY(op_timed, serial, in_seconds(period));
}

void timeline_waited(void) {
    Nanoseconds end = has_run ? schedule_plan() : 0;
    if (has_run) schedule_publish(on_timed);
    if (schedule_is_empty()) map_free(&events);
    if (card) {
        Nanoseconds woken = has_run ? end + nanoseconds_in(card->wake_seconds) : 0;
        Nanoseconds returned = host_now() + nanoseconds_in(card->sync_call_seconds);
        api_lasts_until(MAX(woken, returned), woken > returned);
    }
    has_run = false;
}
