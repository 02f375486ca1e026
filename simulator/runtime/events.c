// The event API. An event gets its time from the timeline, once it has been waited for.
#include "runtime/device_choice.h"
#include "runtime/queue.h"
#include "runtime/timeline/notice.h"

enum { EARLY_ASKS_UNTIL_POLLING = 100 };

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(event);
    REQUIRE_FLAGS(flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess);
    if (flags & cudaEventInterprocess && !(flags & cudaEventDisableTiming))
        return refuse(cudaErrorInvalidValue,
                      "is given cudaEventInterprocess without cudaEventDisableTiming");
    *event = heap_copy(&(struct CUevent_st){.flags = flags}, sizeof **event);
    handle_set(*event, HANDLE_EVENT);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    LOCKED;
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    NEEDS_CONTEXT;
    TRY(require_handle(event, HANDLE_EVENT));
    handle_set(event, HANDLE_NONE);
    clock_free(&event->clock);
    LIST_FREE(event->nodes);
    free(event);
    return cudaSuccess;
}

void event_enqueue(Stream *stream, Task task) {
    cudaEvent_t event = task.event;
    event->site = task.site;
    event->early_asks = 0;
    event->capture = 0;
    event->serial = enqueue(stream, task);
    clock_assign(&event->clock, &stream->tail);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    NEEDS_CONTEXT;
    TRY(require_handle(event, HANDLE_EVENT));
    TRY(find_stream(stream, &stream));
    TRY(require_same_device((Refusal){0}, "an event", handle_device(event), "the stream is of",
                            stream->device));
    TRY(forbid_implicit_dependency(stream));
    if (stream->capture) return capture_record(stream, event);
    event_enqueue(stream, (Task){OP_EVENT, api_name(), host_site_here(), .purpose = TO_RECORD,
                                 .event = event});
    // Another process may wait for it, and could not make this one's work run.
    if (event->is_shared) run_quietly_until(&event->clock);
    return cudaSuccess;
}

// Captures a node that records or waits for the event whenever the graph runs.
static cudaError_t capture_external(cudaStream_t stream, cudaEvent_t event, Purpose purpose) {
    TRY(context_status());
    TRY(require_handle(event, HANDLE_EVENT));
    TRY(find_stream(stream, &stream));
    if (stream->capture)
        return capture_task(stream, (Task){OP_EVENT, .purpose = purpose, .event = event});
    return refuse_with((Refusal){cudaErrorIllegalState, .lesson = 16},
                       "is given a flag that is only for a capturing stream");
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    LOCKED;
    REQUIRE_FLAGS(flags, cudaEventRecordExternal);
    return flags ? capture_external(stream, event, TO_RECORD) : cudaEventRecord(event, stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    NEEDS_CONTEXT;
    REQUIRE_FLAGS(flags, cudaEventWaitExternal);
    if (flags) return capture_external(stream, event, TO_WAIT);
    TRY(require_handle(event, HANDLE_EVENT));
    TRY(find_stream(stream, &stream));
    if (event->capture || (stream->capture && event->serial)) return capture_wait(stream, event);
    TRY(forbid_implicit_dependency(stream));
    stream_follow(stream, &event->clock);
    // Other streams wait for the default stream's work, so there a wait has to be some.
    if (is_default_stream(stream)) {
        enqueue(stream, (Task){OP_EVENT, api_name(), .site = host_site_here()});
    } else {
        NOTIFY(stream_waits, stream->number, api_name(), &stream->tail);
        SPEND(card->wait_call_seconds);
    }
    return cudaSuccess;
}

static cudaError_t require_real_event(cudaEvent_t event) {
    TRY(require_handle(event, HANDLE_EVENT));
    TRY(forbid_captured_event(event, true));
    return forbid_unless_relaxed();
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    NEEDS_CONTEXT;
    TRY(require_real_event(event));
    run_until(&event->clock);
    return context_status();
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    NEEDS_CONTEXT;
    TRY(require_real_event(event));
    return poll_for(&event->clock, &event->polls);
}

static cudaError_t require_timed(cudaEvent_t event) {
    TRY(require_handle(event, HANDLE_EVENT));
    TRY(forbid_captured_event(event, false));
    if (event->flags & cudaEventDisableTiming)
        return refuse(cudaErrorInvalidResourceHandle,
                      "is given an event made with cudaEventDisableTiming");
    return event->serial ? cudaSuccess
                         : refuse(cudaErrorInvalidResourceHandle,
                                  "is given an event that was never recorded");
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(ms);
    TRY(require_timed(start));
    TRY(require_timed(end));
    TRY(require_same_device((Refusal){0}, "an event", handle_device(start), "the other is of",
                            handle_device(end)));
    cudaEvent_t awaited = has_finished(&end->clock) ? start : end;
    if (!has_finished(&awaited->clock) && ++awaited->early_asks > EARLY_ASKS_UNTIL_POLLING)
        run_until(&awaited->clock);
    if (!has_finished(&awaited->clock))
        return refuse_with((Refusal){cudaErrorNotReady, "Call cudaEventSynchronize() on it first.",
                                     5, .other_site = awaited->site,
                                     .other_remark = "only queues the event"},
                           "asks about an event that has not happened yet");
    say_what_times_are();
    *ms = (float)((double)(end->time - start->time) / 1e6);
    return cudaSuccess;
}
