/**
 * @file Streams and the work that waits in them. Nothing runs until the host waits for it. Then the
 * latest work that is ready goes first, so a missing dependency gives a wrong result every time.
 */
#ifndef SIM_QUEUE_H
#define SIM_QUEUE_H

#include "runtime/hints.h"
#include "runtime/task.h"

typedef struct Capture Capture;

typedef struct CUstream_st {
    uint32_t slot;   ///< in a VectorClock; used again once the stream is destroyed and empty
    uint32_t number; ///< as findings name it; 0 is the default stream
    uint8_t device;
    unsigned flags, polls;
    Hints hints;
    bool is_destroyed, is_per_thread;
    bool is_ahead;          ///< of what the default stream's tail has taken from it
    VectorClock tail;       ///< what its next work must come after; change it with stream_follow()
    LIST(uint64_t) follows; ///< the serials in `tail` that imply the rest, but for finished work
    struct QueueEntry *first, *last;
    Capture *capture;
    NodeList capture_tail; ///< the nodes that its next one is to depend on
} Stream;

/** The current device's. */
Stream *default_stream(void);
static inline bool is_default_stream(const Stream *stream) {
    return !stream->number;
}
Stream *stream_create(unsigned flags);
/** What is queued in it still runs. */
void stream_destroy(Stream *stream);
/** Makes its next work wait for an operation, given the tail of that one's stream just after it. */
void stream_follow(Stream *stream, const VectorClock *end);
/** Makes its next work wait for all that another stream's next work would. */
void stream_follow_stream(Stream *stream, const Stream *other);
/** Finds the stream that a handle stands for. */
cudaError_t find_stream(cudaStream_t handle, Stream **stream);
/** The stream's tail, brought up to date with what the default stream implies. */
const VectorClock *stream_tail(Stream *stream);
/** Queues a task, which then owns its bytes. Returns its serial number. */
uint64_t enqueue(Stream *stream, Task task);

/** All that has been queued on a device, for run_until(). */
const VectorClock *work_of_device(uint8_t device);
bool has_finished(const VectorClock *clock);
/** Runs the work in `clock`, or with NULL, all work. Leaves a fault in context_status(). */
void run_until(const VectorClock *clock);
/** The same, for a call at which a GPU does not yet show what kernels have printed. */
void run_quietly_until(const VectorClock *clock);
/** Runs the earliest work that is queued, if there is any. */
bool run_earliest(void);
#define ALL_WORK (~0U)
/** The earliest queued work whose kind is in a set of bits, or NULL. A copy that `seems_done` is
 * only in ALL_WORK. */
const StreamOp *earliest_queued(unsigned kinds);
/** The serial number of the latest work. */
uint64_t latest_serial(void);
/** The same, noting that the host has just raced ahead of it. */
uint64_t serial_at_host_access(void);

// tasks.c
void run_task(Task *task, const StreamOp *op, bool precedes_all);
/** From now on, kernels print nothing and the program's functions are not called. */
void tasks_detach_from_program(void);
/** Keeps back what kernels print, or else prints what was kept. */
void tasks_hold_text(bool holds);

// copies.c
/** Checks and queues a fill, as cudaMemset() or cudaMemsetAsync() does. */
cudaError_t fill_with_pattern(Transfer transfer, bool is_async, cudaStream_t handle);

// periodic.c
/** How many bytes at the start of a row must really be moved. */
uint64_t periodic_bytes_to_move(Span to, Span from, uint64_t size);
/** Once they have been, makes the rest of a row that begins its array repeat them. */
void periodic_extend(Span to, uint64_t size);

// streams.c
/** Queues a task, or adds it to the graph that the stream is capturing. Takes its bytes. */
cudaError_t submit(cudaStream_t handle, Task task);
cudaError_t wait_for_device(void);
/** Answers a query: not ready at first, and ready if the program keeps asking. */
cudaError_t poll_for(const VectorClock *clock, unsigned *polls);

// events.c
/** Queues the record of a task's event. */
void event_enqueue(Stream *stream, Task task);

// peer_access.c
/** submit(), with the order that a copy between two devices has with the work of both. */
cudaError_t submit_among_devices(Stream *stream, cudaStream_t handle, Task task);

// capture.c
cudaError_t capture_task(Stream *stream, Task task);
/** A capturing stream lasts until its capture ends, which is at once if it began it. */
void capture_destroy_stream(Stream *stream);
/** Makes an event stand for the latest nodes of a capturing stream. */
cudaError_t capture_record(Stream *stream, cudaEvent_t event);
/** Makes a stream follow an event in a capture, joining the capture if need be. */
cudaError_t capture_wait(Stream *stream, cudaEvent_t event);
/** Fails a call that cannot be made while `stream` captures, or with NULL, while any does. */
cudaError_t forbid_in_capture(const Stream *stream);
/** The same for a call that is only unsafe then, which a relaxed capture allows. */
cudaError_t forbid_unless_relaxed(void);
/** Fails a use of `stream` if it is the default one, and would have to wait for a capturing one. */
cudaError_t forbid_implicit_dependency(const Stream *stream);
/** Fails a question about an event whose latest record was only captured. */
cudaError_t forbid_captured_event(cudaEvent_t event, bool spoils);
/** Fails more work for a capture that an error has spoilt. */
cudaError_t require_unspoilt(const Capture *capture);
/** Spoils the capture, if there is one, of a stream whose work has been refused. */
void capture_spoil(cudaStream_t stream);

#endif
