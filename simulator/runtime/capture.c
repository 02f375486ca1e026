// Stream capture, and the calls that it forbids.
#include "runtime/graph.h"

#include <pthread.h>

struct Capture {
    cudaGraph_t graph;
    uint64_t id;
    LIST(Stream *) streams; // the first began it
    LIST(Stream *) destroyed;
    enum cudaStreamCaptureMode mode;
    pthread_t thread;
    bool is_invalidated, owns_graph;
};

static LIST(Capture *) captures;
static _Thread_local enum cudaStreamCaptureMode thread_mode;
static struct {
    Stream stream;
    Capture capture;
    Task task;
    bool has_task;
} keeper;

static cudaError_t invalidate(Capture *capture, cudaError_t error, const char *cause) {
    capture->is_invalidated = true;
    const char *advice =
        error == cudaErrorStreamCaptureImplicit
            ? "To capture this work, queue it in the capturing stream, with a call that takes one, "
              "such as cudaMemcpyAsync(). Or do it outside the capture, which is now spoilt."
            : "Make this call before the capture begins, or after it ends. The capture is now "
              "spoilt.";
    return refuse_with((Refusal){error, advice, .lesson = 16}, "%s", cause);
}

cudaError_t require_unspoilt(const Capture *capture) {
    if (!capture->is_invalidated) return cudaSuccess;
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
    Capture *any = captures.count ? captures.items[0] : NULL;
    Capture *capture = stream ? stream->capture : any;
    return capture ? invalidate(capture, cudaErrorStreamCaptureUnsupported,
                                "is called during a capture")
                   : cudaSuccess;
}

static bool is_own(const Capture *capture) {
    return pthread_equal(capture->thread, pthread_self());
}

cudaError_t forbid_unless_relaxed(void) {
    if (thread_mode == cudaStreamCaptureModeRelaxed) return cudaSuccess;
    FOR_EACH (capture, captures)
        if (is_own(*capture) ? (*capture)->mode != cudaStreamCaptureModeRelaxed
                             : (*capture)->mode == cudaStreamCaptureModeGlobal &&
                                   thread_mode == cudaStreamCaptureModeGlobal)
            return forbid_in_capture((*capture)->streams.items[0]);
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

static Capture *blocking_capture(void) {
    FOR_EACH (capture, captures)
        FOR_EACH (stream, (*capture)->streams)
            if (!((*stream)->flags & cudaStreamNonBlocking) && (*stream)->device == current_device)
                return *capture;
    return NULL;
}

static const char uses_default_stream[] =
    "uses the default stream while another stream is capturing";

cudaError_t forbid_implicit_dependency(const Stream *stream) {
    Capture *capture = is_default_stream(stream) ? blocking_capture() : NULL;
    return capture ? invalidate(capture, cudaErrorStreamCaptureImplicit, uses_default_stream)
                   : cudaSuccess;
}

cudaError_t forbid_captured_graph(cudaGraph_t graph) {
    return graph->capture ? forbid_in_capture(graph->capture->streams.items[0]) : cudaSuccess;
}

cudaGraph_t captured_graph(const Stream *stream) {
    return stream->capture->graph;
}

static void join_capture(Stream *stream, Capture *capture) {
    stream->capture = capture;
    stream->capture_tail.count = 0;
    LIST_PUSH(capture->streams, stream);
}

static void append_nodes(NodeList *list, GraphNode *const *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) LIST_PUSH(*list, nodes[i]);
}

// Waits add to it blindly, since a stream may wait for very many others before it needs it.
static NodeList *tail_without_repeats(Stream *stream) {
    NodeList *tail = &stream->capture_tail;
    const uint64_t mark = graph_new_mark();
    size_t kept = 0;
    FOR_EACH (node, *tail) {
        if ((*node)->mark != mark) tail->items[kept++] = *node;
        (*node)->mark = mark;
    }
    tail->count = kept;
    return tail;
}

cudaError_t capture_work(Stream *stream, NodeWork work) {
    NodeList *tail = tail_without_repeats(stream);
    work.is_captured = true;
    GraphNode *node = graph_add(captured_graph(stream), tail->items, tail->count, work);
    tail->count = 0;
    LIST_PUSH(*tail, node);
    return require_unspoilt(stream->capture);
}

cudaError_t capture_task(Stream *stream, Task task) {
    if (stream != &keeper.stream) return capture_work(stream, work_of_task(task));
    keeper.task = task;
    keeper.has_task = true;
    return cudaSuccess;
}

cudaStream_t capture_one_task(void) {
    keeper.stream = (Stream){.number = UINT32_MAX,
                             .device = current_device,
                             .flags = cudaStreamNonBlocking,
                             .capture = &keeper.capture};
    keeper.has_task = false;
    handle_set(&keeper.stream, HANDLE_STREAM);
    return &keeper.stream;
}

bool capture_take_task(Task *task) {
    *task = keeper.task;
    return keeper.has_task;
}

cudaError_t capture_record(Stream *stream, cudaEvent_t event) {
    TRY(require_unspoilt(stream->capture));
    const NodeList *tail = tail_without_repeats(stream);
    event->capture = stream->capture->id;
    event->nodes.count = 0;
    append_nodes(&event->nodes, tail->items, tail->count);
    return cudaSuccess;
}

static void close_capture(Capture *capture, bool keeps_graph) {
    FOR_EACH (each, capture->streams) (*each)->capture = NULL;
    FOR_EACH (each, capture->destroyed) stream_destroy(*each);
    for (size_t i = captures.count; i--;)
        if (captures.items[i] == capture) LIST_REMOVE(captures, i);
    capture->graph->capture = NULL;
    if (capture->owns_graph && !keeps_graph) graph_free(capture->graph);
    LIST_FREE(capture->streams);
    LIST_FREE(capture->destroyed);
    free(capture);
}

void capture_destroy_stream(Stream *stream) {
    LIST_PUSH(stream->capture->destroyed, stream);
    if (stream == stream->capture->streams.items[0]) close_capture(stream->capture, false);
}

// NULL once it has ended.
static Capture *capture_of(cudaEvent_t event) {
    FOR_EACH (capture, captures)
        if ((*capture)->id == event->capture) return *capture;
    return NULL;
}

cudaError_t forbid_captured_event(cudaEvent_t event, bool spoils) {
    if (!event->capture) return cudaSuccess;
    static const char cause[] = "is given an event that was recorded in a capture";
    Capture *capture = capture_of(event);
    if (capture && spoils) return invalidate(capture, cudaErrorCapturedEvent, cause);
    return refuse_with(
        (Refusal){capture ? cudaErrorCapturedEvent : cudaErrorInvalidValue,
                  "Record the event in the stream, before or after cudaGraphLaunch().",
                  .lesson = 16},
        "%s", cause);
}

cudaError_t capture_wait(Stream *stream, cudaEvent_t event) {
    if (!event->capture)
        return invalidate(stream->capture, cudaErrorStreamCaptureIsolation,
                          "makes a capture wait for work outside it");
    Capture *capture = capture_of(event);
    if (!capture)
        return refuse(cudaErrorInvalidValue, "is given an event of a capture that has ended");
    if (is_default_stream(stream))
        return invalidate(capture, cudaErrorStreamCaptureImplicit,
                          "brings the default stream into a capture");
    if (!stream->capture) join_capture(stream, capture);
    if (stream->capture != capture)
        return invalidate(capture, cudaErrorStreamCaptureMerge, "joins two captures");
    append_nodes(&stream->capture_tail, event->nodes.items, event->nodes.count);
    return require_unspoilt(capture);
}

// With no graph, it makes one.
static cudaError_t begin_capture(cudaStream_t stream, cudaGraph_t graph,
                                 const cudaGraphNode_t *after, size_t count,
                                 enum cudaStreamCaptureMode mode) {
    TRY(find_stream(stream, &stream));
    if (is_default_stream(stream))
        return refuse_with((Refusal){cudaErrorStreamCaptureUnsupported,
                                     "Capture a stream from cudaStreamCreate().", .lesson = 16},
                           "is given the default stream");
    TRY(require_mode(mode));
    if (stream->capture)
        return refuse(cudaErrorIllegalState, "is given a stream that is already capturing");
    if (graph && graph->capture) lack("two captures into one graph at once");
    Capture *capture =
        heap_copy(&(Capture){graph ? graph : graph_create(), graph_new_mark(), .mode = mode,
                             .thread = pthread_self(), .owns_graph = !graph},
                  sizeof *capture);
    capture->graph->capture = capture;
    join_capture(stream, capture);
    append_nodes(&stream->capture_tail, after, count);
    LIST_PUSH(captures, capture);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    NEEDS_CONTEXT;
    return begin_capture(stream, NULL, NULL, 0, mode);
}

#if CUDART_VERSION >= 12030
cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *dependencies,
                                          const cudaGraphEdgeData *dependencyData,
                                          size_t numDependencies, enum cudaStreamCaptureMode mode) {
    NEEDS_CONTEXT;
    TRY(require_dependencies(graph, dependencies, numDependencies));
    require_plain_edges(dependencyData, numDependencies);
    return begin_capture(stream, graph, dependencies, numDependencies, mode);
}
#endif

// Whether the first stream comes after the latest work of all the others.
static bool is_joined(const Capture *capture) {
    const uint64_t mark = graph_new_mark();
    const NodeList *tail = &capture->streams.items[0]->capture_tail;
    NodeList unvisited = {0};
    append_nodes(&unvisited, tail->items, tail->count);
    while (unvisited.count) {
        GraphNode *node = unvisited.items[--unvisited.count];
        if (node->mark != mark) append_nodes(&unvisited, node->after.items, node->after.count);
        node->mark = mark;
    }
    LIST_FREE(unvisited);
    FOR_EACH (stream, capture->streams)
        FOR_EACH (node, (*stream)->capture_tail)
            if ((*node)->mark != mark) return false;
    return true;
}

static cudaError_t check_ending(const Capture *capture) {
    const cudaError_t error = require_unspoilt(capture);
    if (capture->mode != cudaStreamCaptureModeRelaxed && !is_own(capture))
        return refuse_graph(cudaErrorStreamCaptureWrongThread,
                            "is not called by the thread that began the capture");
    if (error || is_joined(capture)) return error;
    return refuse_with((Refusal){cudaErrorStreamCaptureUnjoined,
                                 "Make the first stream wait for an event in each of the others.",
                                 .lesson = 16},
                       "ends a capture while another stream's work has not joined it");
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph) {
    NEEDS_CONTEXT;
    TRY(find_stream(stream, &stream));
    Capture *capture = stream->capture;
    if (!capture) return refuse(cudaErrorIllegalState, "is given a stream that is not capturing");
    if (stream != capture->streams.items[0])
        return invalidate(capture, cudaErrorStreamCaptureUnmatched,
                          "is not given the stream that began the capture");

    const cudaError_t error = check_ending(capture);
    if (pGraph) *pGraph = error ? NULL : capture->graph;
    close_capture(capture, pGraph && !error);
    return error;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *pCaptureStatus) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pCaptureStatus);
    TRY(find_stream(stream, &stream));
    if (is_default_stream(stream) && blocking_capture())
        return refuse_with((Refusal){cudaErrorStreamCaptureImplicit, .lesson = 16}, "%s",
                           uses_default_stream);
    *pCaptureStatus = cudaStreamCaptureStatusNone;
    if (stream->capture)
        *pCaptureStatus = stream->capture->is_invalidated ? cudaStreamCaptureStatusInvalidated
                                                          : cudaStreamCaptureStatusActive;
    return cudaSuccess;
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                     enum cudaStreamCaptureStatus *captureStatus_out,
                                     unsigned long long *id_out, cudaGraph_t *graph_out,
                                     const cudaGraphNode_t **dependencies_out,
                                     EDGE_DATA(const cudaGraphEdgeData **edgeData_out)
                                         size_t *numDependencies_out) {
    LOCKED;
    TRY(cudaStreamIsCapturing(stream, captureStatus_out));
    if (*captureStatus_out != cudaStreamCaptureStatusActive) return cudaSuccess;
    TRY(find_stream(stream, &stream));
    const NodeList *tail = tail_without_repeats(stream);
    if (id_out) *id_out = stream->capture->id;
    if (graph_out) *graph_out = captured_graph(stream);
    if (dependencies_out) *dependencies_out = tail->items;
    if (numDependencies_out) *numDependencies_out = tail->count;
#if CUDART_VERSION >= 13000
    static _Thread_local LIST(cudaGraphEdgeData) plain_edges;
    if (edgeData_out) LIST_EXTEND(plain_edges, tail->count);
    if (edgeData_out) *edgeData_out = plain_edges.items;
#endif
    return cudaSuccess;
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                EDGE_DATA(const cudaGraphEdgeData *dependencyData)
                                                    size_t numDependencies,
                                                unsigned flags) {
    NEEDS_CONTEXT;
    TRY(find_stream(stream, &stream));
    if (!stream->capture)
        return refuse_graph(cudaErrorIllegalState, "is given a stream that is not capturing");
    REQUIRE_FLAGS(flags, cudaStreamSetCaptureDependencies);
    TRY(require_dependencies(captured_graph(stream), dependencies, numDependencies));
    REQUIRE_PLAIN_EDGES(dependencyData, numDependencies);
    NodeList tail = {0}; // a new list, as the dependencies may be the old one
    if (!flags) append_nodes(&tail, stream->capture_tail.items, stream->capture_tail.count);
    append_nodes(&tail, dependencies, numDependencies);
    LIST_FREE(stream->capture_tail);
    stream->capture_tail = tail;
    return require_unspoilt(stream->capture);
}
