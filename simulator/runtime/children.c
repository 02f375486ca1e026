// Runs the work that kernels queue. It forms a tree under one launch by the host, and to all other
// work it is part of that launch. No grid can wait for its children, so they run once it has ended,
// in the order in which they were queued, with tail launches last. A child is complete when all of
// its own children are, and only then does the next one run.
#include "runtime/children.h"

#include "runtime/timeline/child_times.h"

// The handles that CUDA's headers define. Others have the number of their grid above an index.
enum { NULL_STREAM, LEGACY_STREAM, PER_THREAD_STREAM, TAIL_STREAM, FIRE_AND_FORGET_STREAM };
enum { GRID_SHIFT = 32 };
// A thread launches more slowly than small grids run, so its later launches replace earlier ones.
enum { PENDING_FOR_EACH_THREAD = 8 };

typedef struct Child {
    StreamOp op;
    Nesting nesting;
    Task task;
    ChildTimes times;
    struct Child *parent;
    LIST(struct Child *) children; // by their number, less one
    LIST(uint32_t) awaited;        // the numbers of the siblings that it directly follows
    size_t turns;                  // of two rounds through its children; the second is for tails
    bool is_pending;
    uint64_t unordered; // its own and its descendants' part of the backlog's
} Child;

// Only a stream in which an event is recorded gets a place in vector clocks, which keeps them
// short.
struct DeviceStream {
    uint32_t number; // from 1
    bool is_tail, is_destroyed;
    uint32_t slot;
    VectorClock after;
    LIST(uint32_t) awaited;
    LIST(Child *) unplaced; // its work so far, while it has no slot
};

// An event is what a stream's next work would have had to follow.
struct DeviceEvent {
    DeviceStream point;
};

static struct RunningGrid {
    LIST(DeviceStream *) streams; // and events
    Map implicit_streams;         // by block or thread
    Map launches_by_thread;
    uint32_t slots;
} grid;
static uint64_t grid_number = 1;
struct Backlog backlog;
static Child host_launch, *present = &host_launch;
static LIST(Child *) remembered;

static DeviceStream *add_stream(void) {
    DeviceStream *stream = heap_allocate(1, sizeof(DeviceEvent));
    LIST_PUSH(grid.streams, stream);
    stream->number = (uint32_t)grid.streams.count;
    return stream;
}

// The lowest two bits tell a stream's handle from an event's, and both from an implicit stream.
enum { IS_STREAM = 1, IS_EVENT = 2, KIND_BITS = 2 };

static uint64_t create(unsigned kind) {
    return grid_number << GRID_SHIFT | (uint64_t)add_stream()->number << KIND_BITS | kind;
}

static DeviceStream *find(uint64_t handle, unsigned kind) {
    const uint32_t index = ((uint32_t)handle >> KIND_BITS) - 1;
    const bool is_known = handle >> GRID_SHIFT == grid_number &&
                          (handle & low_bits(KIND_BITS)) == kind && index < grid.streams.count;
    return is_known && !grid.streams.items[index]->is_destroyed ? grid.streams.items[index] : NULL;
}

static bool destroy(DeviceStream *stream) {
    if (stream) stream->is_destroyed = true;
    return stream;
}

uint64_t device_stream_create(void) {
    return create(IS_STREAM);
}

uint64_t device_event_create(void) {
    return create(IS_EVENT);
}

bool device_stream_destroy(uint64_t handle) {
    return destroy(find(handle, IS_STREAM));
}

bool device_event_destroy(uint64_t handle) {
    return destroy(find(handle, IS_EVENT));
}

bool is_only_for_launches(uint64_t handle) {
    return handle == TAIL_STREAM || handle == FIRE_AND_FORGET_STREAM;
}

DeviceStream *device_stream(const Caller *caller, uint64_t handle) {
    if (handle > FIRE_AND_FORGET_STREAM) return find(handle, IS_STREAM);
    if (handle == FIRE_AND_FORGET_STREAM) return add_stream();
    uint64_t key = hash_mix(hash_mix(0, NULL_STREAM), caller->warp->block->index);
    if (handle == PER_THREAD_STREAM) key = hash_mix(hash_mix(0, handle), caller_key(caller));
    if (handle == TAIL_STREAM) key = hash_mix(0, handle);
    uint64_t *known = map_at(&grid.implicit_streams, key);
    if (!*known) *known = (uintptr_t)add_stream();
    DeviceStream *stream = pointer_from(*known);
    stream->is_tail = handle == TAIL_STREAM;
    return stream;
}

DeviceEvent *device_event(uint64_t handle) {
    return (DeviceEvent *)find(handle, IS_EVENT);
}

static void follow(DeviceStream *stream, const DeviceStream *other) {
    clock_join(&stream->after, &other->after);
    FOR_EACH (number, other->awaited) LIST_PUSH(stream->awaited, *number);
}

void device_event_record(DeviceEvent *event, DeviceStream *stream) {
    if (!stream->slot) stream->slot = ++grid.slots;
    FOR_EACH (child, stream->unplaced) {
        (*child)->nesting.slot = stream->slot;
        clock_set(&stream->after, stream->slot, (*child)->nesting.number);
    }
    LIST_FREE(stream->unplaced);
    clock_assign(&event->point.after, &stream->after);
    event->point.awaited.count = 0;
    follow(&event->point, stream);
}

void device_stream_wait(DeviceStream *stream, const DeviceEvent *event) {
    follow(stream, &event->point);
}

void child_queue(const Caller *caller, DeviceStream *stream, Task task) {
    const StreamOp *parent = running.op;
    Child *child = heap_copy(&(Child){*parent, .task = task, .parent = present}, sizeof *child);
    LIST_PUSH(remembered, child);
    LIST_PUSH(present->children, child);
    child->op.kind = task.kind;
    child->op.name = task.name;
    child->op.grid = task.kind == OP_LAUNCH ? task.launch.grid : (Extent){0};
    child->op.block = task.kind == OP_LAUNCH ? task.launch.block : (Extent){0};
    child->op.nesting = &child->nesting;
    child->nesting = (Nesting){parent,
                               site_at(&caller->warp->path->place, caller->instruction),
                               caller->warp->block->index,
                               caller->warp->index * WARP_SIZE + caller->lane,
                               .depth = parent->nesting ? parent->nesting->depth + 1 : 1,
                               .number = (uint32_t)present->children.count,
                               .stream = stream->number,
                               .is_tail = stream->is_tail};
    clock_assign(&child->nesting.after, &stream->after);
    FOR_EACH (number, stream->awaited) LIST_PUSH(child->awaited, *number);
    stream->awaited.count = 0;
    LIST_PUSH(stream->awaited, child->nesting.number);
    LIST_PUSH(stream->unplaced, child);
    child->times.turn = (uint32_t)++*map_at(&grid.launches_by_thread, caller_key(caller));
    present->times.most_turns = MAX(present->times.most_turns, child->times.turn);
    child->is_pending = stream->is_tail || child->times.turn <= PENDING_FOR_EACH_THREAD;
    child->unordered = child->is_pending;
    backlog.pending += child->unordered;
    backlog.unordered += child->unordered;
    backlog.so_far++;
    NOTIFY(child_queued, &child->op, caller->warp, caller->lane);
}

static void end_grid(void) {
    FOR_EACH (stream, grid.streams) {
        clock_free(&(*stream)->after);
        LIST_FREE((*stream)->awaited);
        LIST_FREE((*stream)->unplaced);
        free(*stream);
    }
    LIST_FREE(grid.streams);
    map_free(&grid.implicit_streams);
    map_free(&grid.launches_by_thread);
    grid.slots = 0;
    grid_number++;
    device_runtime_grid_ends();
}

static Child *next_child(Child *parent) {
    const size_t count = parent->children.count;
    while (parent->turns < 2 * count && !context_error()) {
        const size_t turn = parent->turns++;
        Child *child = parent->children.items[turn % count];
        if (child->nesting.is_tail == (turn >= count)) return child;
    }
    return NULL;
}

// What runs from now on comes after this sibling and all its descendants. Returns when they end.
static double follow_sibling(Child *sibling) {
    sibling->parent->unordered -= sibling->unordered;
    backlog.unordered -= sibling->unordered;
    sibling->unordered = 0;
    return sibling->times.completed;
}

// They take their parent's place, so a chain of them can be of any length.
static void begin_tail_launches(Child *parent) {
    FOR_EACH (child, parent->children)
        if (!(*child)->nesting.is_tail) follow_sibling(*child);
    backlog.pending -= parent->is_pending;
    backlog.unordered -= parent->is_pending;
    parent->unordered -= parent->is_pending;
    parent->is_pending = false;
}

static void run_child(Child *child, TaskRunner *run) {
    Child *parent = child->parent;
    double ready = child->nesting.is_tail ? parent->times.completed : 0;
    FOR_EACH (number, child->awaited) {
        const double completed = follow_sibling(parent->children.items[*number - 1]);
        ready = MAX(ready, completed);
    }
    if (child->nesting.is_tail && !child->awaited.count) begin_tail_launches(parent);
    present = child;
    run(&child->task, &child->op, false);
    end_grid();
    child_times_add(&child->times, &parent->times, ready, &child->task);
}

void children_run(Task *task, TaskRunner *run) {
    end_grid();
    if (host_launch.children.count) child_times_start(&host_launch.times);
    for (Child *at = &host_launch, *next; at; at = next) {
        next = next_child(at);
        if (next) {
            run_child(next, run);
        } else if ((next = at->parent)) {
            next->times.completed = MAX(next->times.completed, at->times.completed);
            next->unordered += at->unordered;
            backlog.pending -= at->is_pending;
        }
    }
    if (host_launch.children.count) task->whole_seconds = child_times_end(&host_launch.times);
    LIST_FREE(host_launch.children);
    host_launch = (Child){0};
    present = &host_launch;
    backlog = (struct Backlog){0};
    device_runtime_family_ends();
}

void children_forget(void) {
    FOR_EACH (child, remembered) {
        free((*child)->task.bytes);
        clock_free(&(*child)->nesting.after);
        LIST_FREE((*child)->children);
        LIST_FREE((*child)->awaited);
        free(*child);
    }
    remembered.count = 0;
}
