// Each stream is a queue, and each operation carries a vector clock of what happens before it: the
// tail of its stream, the events that the stream has waited for, and all that had finished when the
// host queued it. To wait is to run ready operations until a clock is covered. Finished operations
// are kept, as a race may yet name them, until all of them happen before all that is still queued.
//
// Nothing here goes through all the streams. An operation counts the unfinished ones that it
// directly follows, and the last of those to finish makes it ready.
#include "runtime/queue.h"

#include "runtime/children.h"
#include "runtime/device_choice.h"
#include "runtime/host_watch.h"
#include "runtime/per_thread.h"
#include "runtime/timeline/timeline.h"
#include "support/priority_queue.h"

typedef struct QueueEntry {
    StreamOp op;
    Task task;
    struct QueueEntry *next;
    LIST(struct QueueEntry *) followers;
    size_t awaited;
    bool is_wanted;
} QueueEntry;

static LIST(Stream *) streams;
static LIST(Stream *) spare_streams; // destroyed and empty
static LIST(QueueEntry *) entries;   // by serial, since none was queued; NULL once it has run
static PriorityQueue runnable;       // the serials of those that are wanted and ready
static VectorClock finished;
static LIST(QueueEntry *) unsettled; // finished, but perhaps unordered with work still queued
static uint64_t last_serial, last_serial_at_host_access, queued, ready;

static struct {
    Stream *default_stream;
    LIST(Stream *) ahead_streams; // blocking, and changed since the default one last caught up
    VectorClock work;
} devices[MAX_DEVICES];

static QueueEntry *queued_entry(uint64_t serial) {
    const uint64_t age = last_serial - serial;
    return age < entries.count ? entries.items[entries.count - 1 - age] : NULL;
}

bool has_finished(const VectorClock *clock) {
    return !queued || clock_is_within(clock, &finished);
}

static Stream *add_stream(uint32_t number, unsigned flags) {
    if (!spare_streams.count) {
        LIST_PUSH(spare_streams,
                  heap_copy(&(Stream){.slot = (uint32_t)streams.count}, sizeof(Stream)));
        LIST_PUSH(streams, spare_streams.items[0]);
    }
    Stream *stream = spare_streams.items[--spare_streams.count];
    clock_free(&stream->tail);
    LIST_FREE(stream->follows);
    LIST_FREE(stream->capture_tail);
    *stream = (Stream){stream->slot, number, current_device, .flags = flags,
                       .is_ahead = stream->is_ahead && stream->device == current_device};
    return stream;
}

Stream *default_stream(void) {
    Stream **stream = &devices[current_device].default_stream;
    if (!*stream) *stream = add_stream(0, cudaStreamDefault);
    return *stream;
}

Stream *stream_create(unsigned flags) {
    static uint32_t created;
    default_stream();
    return add_stream(++created, flags);
}

void stream_destroy(Stream *stream) {
    stream->is_destroyed = true;
    if (!stream->first) LIST_PUSH(spare_streams, stream);
}

cudaError_t find_stream(cudaStream_t handle, Stream **stream) {
    static _Thread_local Stream *per_thread[MAX_DEVICES];
    if (handle == cudaStreamPerThread || (!handle && has_per_thread_default())) {
        if (!per_thread[current_device])
            per_thread[current_device] = stream_create(cudaStreamDefault);
        *stream = per_thread[current_device];
        (*stream)->is_per_thread = true;
        return cudaSuccess;
    }
    *stream = default_stream();
    if (!handle || handle == cudaStreamLegacy) return cudaSuccess;
    TRY(require_handle(handle, HANDLE_STREAM));
    *stream = handle;
    return cudaSuccess;
}

static bool waits_for_default(const Stream *stream) {
    return !is_default_stream(stream) && !(stream->flags & cudaStreamNonBlocking);
}

static void note_change(Stream *stream) {
    if (stream->is_ahead || !waits_for_default(stream)) return;
    stream->is_ahead = true;
    LIST_PUSH(devices[stream->device].ahead_streams, stream);
}

void stream_follow(Stream *stream, const VectorClock *end) {
    if (clock_is_within(end, &stream->tail)) return;
    clock_join(&stream->tail, end);
    LIST_PUSH(stream->follows, clock_latest(end));
    note_change(stream);
}

void stream_follow_stream(Stream *stream, const Stream *other) {
    if (clock_is_within(&other->tail, &stream->tail)) return;
    clock_join(&stream->tail, &other->tail);
    FOR_EACH (serial, other->follows) LIST_PUSH(stream->follows, *serial);
    note_change(stream);
}

const VectorClock *stream_tail(Stream *stream) {
    const Stream *its_default = devices[stream->device].default_stream;
    if (stream == its_default) {
        FOR_EACH (other, devices[stream->device].ahead_streams) {
            if ((*other)->device != stream->device) continue; // destroyed, and used again
            if (waits_for_default(*other)) stream_follow_stream(stream, *other);
            (*other)->is_ahead = false;
        }
        devices[stream->device].ahead_streams.count = 0;
    }
    // Only as far as the default stream's own last work: its tail may have moved on since.
    const QueueEntry *last = its_default->last;
    if (last && waits_for_default(stream) &&
        clock_get(&stream->tail, its_default->slot) < last->op.serial) {
        clock_join(&stream->tail, &last->op.after);
        clock_set(&stream->tail, its_default->slot, last->op.serial);
        LIST_PUSH(stream->follows, last->op.serial);
    }
    return &stream->tail;
}

static Traffic traffic_of(const Task *task) {
    const Transfer *transfer = &task->transfer;
    if (task->kind != OP_COPY && task->kind != OP_FILL) return (Traffic){0};
    return (Traffic){transfer->to.is_pageable ? NULL : memory_near(transfer->to.address),
                     transfer->from.is_pageable ? NULL : memory_near(transfer->from.address),
                     transfer_bytes(transfer)};
}

static void link_entry(QueueEntry *entry, Stream *stream) {
    FOR_EACH (serial, stream->follows) {
        QueueEntry *earlier = queued_entry(*serial);
        if (!earlier) continue;
        LIST_PUSH(earlier->followers, entry);
        entry->awaited++;
    }
    ready += !entry->awaited;
    *(stream->last ? &stream->last->next : &stream->first) = entry;
    stream->last = entry;
    stream->follows.count = 0;
    LIST_PUSH(stream->follows, entry->op.serial);
    note_change(stream);
}

uint64_t enqueue(Stream *stream, Task task) {
    stream_tail(stream);
    clock_join(&stream->tail, &finished);
    QueueEntry *entry = heap_allocate(1, sizeof *entry);
    StreamOp *op = &entry->op;
    entry->task = task;
    *op = (StreamOp){task.kind,      ++last_serial,     stream->slot,
                     stream->number, .name = task.name, .site = task.site};
    op->node = task.node;
    op->is_per_thread = stream->is_per_thread;
    LIST_PUSH(entries, entry);
    if (op->kind == OP_LAUNCH) op->grid = task.launch.grid, op->block = task.launch.block;
    // A graph's kernel keeps its device, wherever the graph is launched.
    op->device = op->kind == OP_LAUNCH ? task.launch.kernel->entry->image->device : stream->device;
    clock_assign(&op->after, &stream->tail);
    clock_set(&stream->tail, stream->slot, op->serial);
    if (device_count > 1) clock_join(&devices[op->device].work, &stream->tail);
    NOTIFY(queued, op, traffic_of(&task));
    timeline_add(op, &task, stream->follows.items, stream->follows.count);

    link_entry(entry, stream);
    if (!queued++) watch_host(true);
    return op->serial;
}

const VectorClock *work_of_device(uint8_t device) {
    return device_count > 1 ? &devices[device].work : NULL;
}

uint64_t latest_serial(void) {
    return last_serial;
}

uint64_t serial_at_host_access(void) {
    return last_serial_at_host_access = last_serial;
}

// Whether all that the host has done comes before all that is queued.
static bool is_after_host(void) {
    const StreamOp *earliest = earliest_queued(ALL_WORK);
    return !earliest || earliest->serial > last_serial_at_host_access;
}

static void settle(void) {
    NOTIFY(settled);
    children_forget();
    FOR_EACH (entry, unsettled) {
        clock_free(&(*entry)->op.after);
        free(*entry);
    }
    unsettled.count = 0;
}

static void offer(const QueueEntry *entry) {
    if (entry->is_wanted && !entry->awaited)
        priority_push(&runnable, -(int64_t)entry->op.serial, entry->op.serial);
}

// Counts it as finished. Returns whether all that has finished comes before all that is queued,
// which it cannot if anything else was ready beside this.
static bool dequeue(QueueEntry *entry) {
    Stream *stream = streams.items[entry->op.stream];
    stream->first = entry->next;
    if (!stream->first) stream->last = NULL;
    if (stream->is_destroyed) stream_destroy(stream);
    entries.items[entries.count - 1 - (last_serial - entry->op.serial)] = NULL;
    clock_set(&finished, stream->slot, entry->op.serial);

    bool precedes_all = !--ready;
    FOR_EACH (follower, entry->followers) {
        if (--(*follower)->awaited) continue;
        ready++;
        offer(*follower);
        precedes_all = precedes_all && clock_is_within(&finished, &(*follower)->op.after);
    }
    LIST_FREE(entry->followers);
    return precedes_all;
}

static void run_entry(QueueEntry *entry) {
    ON_DEVICE(entry->op.device);
    const bool precedes_all = dequeue(entry);
    timeline_op_begins(&entry->op);
    if (!context_error() || entry->task.kind == OP_HOST_FUNCTION)
        run_task(&entry->task, &entry->op, precedes_all && is_after_host());
    timeline_op_ends(&entry->task);
    free(entry->task.bytes);
    LIST_PUSH(unsettled, entry);
    if (!--queued) {
        watch_host(false);
        entries.count = 0;
    }
    if (precedes_all && is_after_host()) settle();
}

static void want(QueueEntry *entry) {
    if (!entry || entry->is_wanted) return;
    entry->is_wanted = true;
    offer(entry);
}

static bool want_up_to(uint32_t slot, uint64_t serial) {
    for (QueueEntry *at = streams.items[slot]->first; at && at->op.serial <= serial; at = at->next)
        want(at);
    return true;
}

// With no clock, all work is wanted.
static void run_wanted(const VectorClock *clock) {
    if (clock && queued) clock_each_beyond(clock, &finished, want_up_to);
    if (!clock)
        FOR_EACH (entry, entries) want(*entry);
    NOTIFY(host_waits, api_name(), runnable.count != 0);
    while (runnable.count) run_entry(queued_entry(priority_pop(&runnable)));
    timeline_waited();
}

void run_until(const VectorClock *clock) {
    tasks_hold_text(false);
    run_wanted(clock);
}

void run_quietly_until(const VectorClock *clock) {
    tasks_hold_text(true);
    run_wanted(clock);
}

static bool is_of_kinds(const QueueEntry *entry, unsigned kinds) {
    return entry &&
           (kinds == ALL_WORK || (kinds >> entry->task.kind & 1 && !entry->task.seems_done));
}

// The answer for a set of kinds only ever gets later, so each search goes on from the last.
const StreamOp *earliest_queued(unsigned kinds) {
    static Map passed; // by kinds, the serial up to which there is none
    uint64_t *serial = map_at(&passed, kinds);
    for (*serial = MAX(*serial, last_serial - entries.count); *serial < last_serial; ++*serial) {
        const QueueEntry *entry = queued_entry(*serial + 1);
        if (is_of_kinds(entry, kinds)) return &entry->op;
    }
    return NULL;
}

bool run_earliest(void) {
    const StreamOp *earliest = earliest_queued(ALL_WORK);
    if (!earliest) return false;
    NOTIFY(host_waits, api_name(), true);
    run_entry(queued_entry(earliest->serial));
    timeline_waited();
    return true;
}
