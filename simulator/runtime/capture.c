// Stream capture, and the calls that it forbids.
#include "runtime/graph.h"

static LIST(cudaGraph_t) captures;
static _Thread_local enum cudaStreamCaptureMode thread_mode;

static cudaError_t invalidate(cudaGraph_t graph, cudaError_t error, const char *cause) {
    graph->is_invalidated = true;
    const char *advice =
        error == cudaErrorStreamCaptureImplicit
            ? "To capture this work, queue it in the capturing stream, with a call that takes one, "
              "such as cudaMemcpyAsync(). Or do it outside the capture, which is now spoilt."
            : "Make this call before the capture begins, or after it ends. The capture is now "
              "spoilt.";
    return refuse_with((Refusal){error, advice, .lesson = 16}, "%s", cause);
}

cudaError_t require_unspoilt(cudaGraph_t graph) {
    if (!graph->is_invalidated) return cudaSuccess;
    return refuse_with((Refusal){cudaErrorStreamCaptureInvalidated, .lesson = 16},
                       "is part of a capture that an earlier error spoilt");
}

void capture_spoil(cudaStream_t stream) {
    if ((!stream || stream == cudaStreamPerThread || handle_is(stream, HANDLE_STREAM)) &&
        !find_stream(stream, &stream) && stream->capture)
        stream->capture->is_invalidated = true;
}

static cudaError_t require_mode(enum cudaStreamCaptureMode mode) {
    if ((unsigned)mode <= cudaStreamCaptureModeRelaxed) return cudaSuccess;
    return refuse(cudaErrorInvalidValue, "is given %d, which is not a mode of capture", (int)mode);
}

cudaError_t forbid_in_capture(const Stream *stream) {
    cudaGraph_t any = captures.count ? captures.items[0] : NULL,
                graph = stream ? stream->capture : any;
    return graph
               ? invalidate(graph, cudaErrorStreamCaptureUnsupported, "is called during a capture")
               : cudaSuccess;
}

static bool is_own(cudaGraph_t graph) {
    return pthread_equal(graph->thread, pthread_self());
}

cudaError_t forbid_unless_relaxed(void) {
    if (thread_mode == cudaStreamCaptureModeRelaxed) return cudaSuccess;
    FOR_EACH (graph, captures)
        if (is_own(*graph) ? (*graph)->mode != cudaStreamCaptureModeRelaxed
                           : (*graph)->mode == cudaStreamCaptureModeGlobal &&
                                 thread_mode == cudaStreamCaptureModeGlobal)
            return forbid_in_capture((*graph)->lanes.items[0]);
    return cudaSuccess;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
    LOCKED;
    REQUIRE_POINTER(mode);
    enum cudaStreamCaptureMode wanted = *mode;
    TRY(require_mode(wanted));
    *mode = thread_mode;
    thread_mode = wanted;
    return cudaSuccess;
}

static cudaGraph_t blocking_capture(void) {
    FOR_EACH (graph, captures)
        FOR_EACH (stream, (*graph)->lanes)
            if (!((*stream)->flags & cudaStreamNonBlocking)) return *graph;
    return NULL;
}

static const char uses_default_stream[] =
    "uses the default stream while another stream is capturing";

cudaError_t forbid_implicit_dependency(const Stream *stream) {
    cudaGraph_t graph = stream == default_stream() ? blocking_capture() : NULL;
    return graph ? invalidate(graph, cudaErrorStreamCaptureImplicit, uses_default_stream)
                 : cudaSuccess;
}

void graph_free(cudaGraph_t graph) {
    FOR_EACH (node, graph->nodes) {
        free(node->task.bytes);
        clock_free(&node->after);
    }
    LIST_FREE(graph->nodes);
    LIST_FREE(graph->lanes);
    free(graph);
}

static void join_capture(Stream *stream, cudaGraph_t graph) {
    stream->capture = graph;
    stream->capture_lane = (uint32_t)graph->lanes.count;
    clock_free(&stream->capture_tail);
    LIST_PUSH(graph->lanes, stream);
}

cudaError_t capture_task(Stream *stream, Task task) {
    cudaGraph_t graph = stream->capture;
    GraphNode node = {task, .lane = stream->capture_lane};
    clock_assign(&node.after, &stream->capture_tail);
    LIST_PUSH(graph->nodes, node);
    clock_set(&stream->capture_tail, node.lane, graph->nodes.count);
    return require_unspoilt(graph);
}

static size_t index_of_capture(cudaGraph_t graph) {
    size_t index = 0;
    while (index < captures.count && captures.items[index] != graph) index++;
    return index;
}

cudaError_t forbid_captured_event(cudaEvent_t event, bool spoils) {
    if (!event->capture) return cudaSuccess;
    static const char cause[] = "is given an event that was recorded in a capture";
    bool is_active = index_of_capture(event->capture) < captures.count;
    if (is_active && spoils) return invalidate(event->capture, cudaErrorCapturedEvent, cause);
    return refuse_with(
        (Refusal){is_active ? cudaErrorCapturedEvent : cudaErrorInvalidValue,
                  "Record the event in the stream, before or after cudaGraphLaunch().",
                  .lesson = 16},
        "%s", cause);
}

cudaError_t capture_wait(Stream *stream, cudaGraph_t graph, const VectorClock *point) {
    if (!graph)
        return invalidate(stream->capture, cudaErrorStreamCaptureIsolation,
                          "makes a capture wait for work outside it");
    if (index_of_capture(graph) == captures.count)
        return refuse(cudaErrorInvalidValue, "is given an event of a capture that has ended");
    if (stream == default_stream())
        return invalidate(graph, cudaErrorStreamCaptureImplicit,
                          "brings the default stream into a capture");
    if (!stream->capture) join_capture(stream, graph);
    if (stream->capture != graph)
        return invalidate(graph, cudaErrorStreamCaptureMerge, "joins two captures");
    clock_join(&stream->capture_tail, point);
    return require_unspoilt(graph);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    NEEDS_CONTEXT;
    TRY(find_stream(stream, &stream));
    if (stream == default_stream())
        return refuse_with((Refusal){cudaErrorStreamCaptureUnsupported,
                                     "Capture a stream from cudaStreamCreate().", .lesson = 16},
                           "is given the default stream");
    TRY(require_mode(mode));
    if (stream->capture)
        return refuse(cudaErrorIllegalState, "is given a stream that is already capturing");
    cudaGraph_t graph =
        heap_copy(&(struct CUgraph_st){.mode = mode, .thread = pthread_self()}, sizeof *graph);
    join_capture(stream, graph);
    LIST_PUSH(captures, graph);
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph) {
    NEEDS_CONTEXT;
    TRY(find_stream(stream, &stream));
    cudaGraph_t graph = stream->capture;
    if (!graph) return refuse(cudaErrorIllegalState, "is given a stream that is not capturing");
    if (stream->capture_lane)
        return invalidate(graph, cudaErrorStreamCaptureUnmatched,
                          "is not given the stream that began the capture");

    bool is_joined = true;
    FOR_EACH (node, graph->nodes)
        is_joined &=
            clock_get(&stream->capture_tail, node->lane) > (uint64_t)(node - graph->nodes.items);
    FOR_EACH (lane, graph->lanes) (*lane)->capture = NULL;
    size_t index = index_of_capture(graph);
    LIST_REMOVE(captures, index);

    cudaError_t error = require_unspoilt(graph);
    if (graph->mode != cudaStreamCaptureModeRelaxed && !is_own(graph))
        error = refuse_with((Refusal){cudaErrorStreamCaptureWrongThread, .lesson = 16},
                            "is not called by the thread that began the capture");
    if (!error && !is_joined)
        error =
            refuse_with((Refusal){cudaErrorStreamCaptureUnjoined,
                                  "Make the first stream wait for an event in each of the others.",
                                  .lesson = 16},
                        "ends a capture while another stream's work has not joined it");
    if (pGraph) *pGraph = error ? NULL : graph;
    if (pGraph && !error)
        handle_set(graph, HANDLE_GRAPH);
    else
        graph_free(graph);
    return error;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *pCaptureStatus) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pCaptureStatus);
    TRY(find_stream(stream, &stream));
    if (stream == default_stream() && blocking_capture())
        return refuse_with((Refusal){cudaErrorStreamCaptureImplicit, .lesson = 16}, "%s",
                           uses_default_stream);
    *pCaptureStatus = cudaStreamCaptureStatusNone;
    if (stream->capture)
        *pCaptureStatus = stream->capture->is_invalidated ? cudaStreamCaptureStatusInvalidated
                                                          : cudaStreamCaptureStatusActive;
    return cudaSuccess;
}
