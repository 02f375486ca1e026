/** @file Dynamic parallelism: the work that kernels queue, and their streams and events. */
#ifndef SIM_CHILDREN_H
#define SIM_CHILDREN_H

#include "machine/builtins.h"
#include "runtime/task.h"

/** These belong to the running grid, and are gone when it ends. */
typedef struct DeviceStream DeviceStream;
typedef struct DeviceEvent DeviceEvent;

/** Each returns a handle. */
uint64_t device_stream_create(void);
uint64_t device_event_create(void);
/** Each returns whether the handle was one that the running grid has made, and not destroyed. */
bool device_stream_destroy(uint64_t handle);
bool device_event_destroy(uint64_t handle);
/** NULL if the thread cannot use that handle. */
DeviceStream *device_stream(const Caller *caller, uint64_t handle);
DeviceEvent *device_event(uint64_t handle);

/** Whether a handle is cudaStreamTailLaunch or cudaStreamFireAndForget. */
bool is_only_for_launches(uint64_t handle);
void device_event_record(DeviceEvent *event, DeviceStream *stream);
void device_stream_wait(DeviceStream *stream, const DeviceEvent *event);

/** Queues a task, which then owns its bytes. */
void child_queue(const Caller *caller, DeviceStream *stream, Task task);

/** Counts the work that the running launch by the host has led to. */
extern struct Backlog {
    uint64_t so_far;
    uint64_t pending;   ///< is not complete
    uint64_t unordered; ///< might not be, on a GPU
} backlog;

typedef void TaskRunner(Task *task, const StreamOp *op, bool precedes_all);
/** A launch by the host has ended. Runs all that it has queued, and sets its `whole_seconds`. */
void children_run(Task *task, TaskRunner *run);
/** All has settled, so no race can name finished work any more. */
void children_forget(void);

// device_runtime.c
/** Forgets what the threads of a grid that has ended were in the middle of. */
void device_runtime_grid_ends(void);
/** The same, once all that a launch by the host has led to has ended. */
void device_runtime_family_ends(void);

#endif
