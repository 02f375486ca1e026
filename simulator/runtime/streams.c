// The stream API.
#include "runtime/queue.h"

enum { POLLS_UNTIL_READY = 3 };

cudaError_t submit(cudaStream_t handle, Task task) {
    Stream *stream;
    if (!task.name) task.name = api_name();
    if (!task.site) task.site = host_site_here();
    cudaError_t error = find_stream(handle, &stream);
    if (!error && stream->capture) return capture_task(stream, task);
    if (!error) error = forbid_implicit_dependency(stream);
    if (error)
        free(task.bytes);
    else
        enqueue(stream, task);
    return error;
}

cudaError_t wait_for_device(void) {
    run_until(work_of_device(current_device));
    return context_status();
}

cudaError_t poll_for(const VectorClock *clock, unsigned *polls) {
    if (!has_finished(clock) && ++*polls < POLLS_UNTIL_READY) {
        SPEND(card->sync_call_seconds);
        return cudaErrorNotReady;
    }
    *polls = 0;
    run_quietly_until(clock);
    return context_status();
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned flags, int priority) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pStream);
    REQUIRE_FLAGS(flags, cudaStreamNonBlocking);
    *pStream = stream_create(flags);
    (*pStream)->hints.priority = MAX(MIN(priority, 0), GREATEST_PRIORITY);
    handle_set(*pStream, HANDLE_STREAM);
    SPEND(card->stream_create_seconds);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags) {
    LOCKED;
    return cudaStreamCreateWithPriority(pStream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *pStream) {
    LOCKED;
    return cudaStreamCreateWithPriority(pStream, cudaStreamDefault, 0);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    NEEDS_CONTEXT;
    TRY(require_handle(stream, HANDLE_STREAM));
    if (stream->capture)
        capture_destroy_stream(stream);
    else
        stream_destroy(stream);
    handle_set(stream, HANDLE_NONE);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
    if (leastPriority) *leastPriority = 0;
    if (greatestPriority) *greatestPriority = GREATEST_PRIORITY;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t hStream, int *priority) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(priority);
    TRY(find_stream(hStream, &hStream));
    *priority = hStream->hints.priority;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t hStream, unsigned *flags) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(flags);
    TRY(find_stream(hStream, &hStream));
    TRY(forbid_in_capture(hStream));
    *flags = hStream->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t hStream, unsigned long long *streamId) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(streamId);
    TRY(find_stream(hStream, &hStream));
    *streamId = hStream->number + 1ULL;
    return cudaSuccess;
}

#if CUDART_VERSION >= 12080
cudaError_t cudaStreamGetDevice(cudaStream_t hStream, int *device) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(device);
    TRY(find_stream(hStream, &hStream));
    *device = hStream->device;
    return cudaSuccess;
}
#endif

cudaError_t cudaStreamGetAttribute(cudaStream_t hStream, cudaStreamAttrID attr,
                                   cudaStreamAttrValue *value_out) {
    NEEDS_CONTEXT;
    TRY(find_stream(hStream, &hStream));
    return hints_get(&hStream->hints, HINTS_OF_STREAM, attr, value_out);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t hStream, cudaStreamAttrID attr,
                                   const cudaStreamAttrValue *value) {
    NEEDS_CONTEXT;
    TRY(find_stream(hStream, &hStream));
    return hints_set(&hStream->hints, HINTS_OF_STREAM, attr, value);
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t dst, cudaStream_t src) {
    NEEDS_CONTEXT;
    TRY(find_stream(dst, &dst));
    TRY(find_stream(src, &src));
    dst->hints = src->hints;
    return cudaSuccess;
}

// Only a stream's next work would wait for the default stream, whereas that one waits for all.
static const VectorClock *work_of(Stream *stream) {
    return is_default_stream(stream) ? stream_tail(stream) : &stream->tail;
}

static cudaError_t require_waitable(const Stream *stream) {
    TRY(forbid_in_capture(stream));
    TRY(forbid_implicit_dependency(stream));
    return forbid_unless_relaxed();
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    NEEDS_CONTEXT;
    TRY(find_stream(stream, &stream));
    TRY(require_waitable(stream));
    run_until(work_of(stream));
    return context_status();
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    NEEDS_CONTEXT;
    TRY(find_stream(stream, &stream));
    TRY(require_waitable(stream));
    return poll_for(work_of(stream), &stream->polls);
}

cudaError_t cudaDeviceSynchronize(void) {
    NEEDS_CONTEXT;
    TRY(forbid_in_capture(NULL));
    return wait_for_device();
}
