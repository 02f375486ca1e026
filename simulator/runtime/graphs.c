// Executable graphs. A launch queues each node in a stream for its lane, so the checks see the same
// order, and the same lack of it, as in the streams that were captured.
#include "runtime/graph.h"
#include "runtime/timeline/timeline.h"

struct CUgraphExec_st {
    cudaGraph_t graph;
    LIST(Stream *) side_streams; // for the lanes after the first
    VectorClock last_launch;
};

static Task copy_task(const Task *task) {
    Task copy = *task;
    if (task->bytes) copy.bytes = heap_copy(task->bytes, task->byte_count);
    return copy;
}

static cudaGraph_t copy_graph(cudaGraph_t graph) {
    cudaGraph_t copy = heap_allocate(1, sizeof *copy);
    LIST_EXTEND(copy->lanes, graph->lanes.count);
    FOR_EACH (node, graph->nodes) {
        GraphNode added = {copy_task(&node->task), .lane = node->lane};
        clock_assign(&added.after, &node->after);
        LIST_PUSH(copy->nodes, added);
    }
    return copy;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    NEEDS_CONTEXT;
    TRY(require_handle(graph, HANDLE_GRAPH));
    handle_set(graph, HANDLE_NONE);
    graph_free(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *numNodes) {
    NEEDS_CONTEXT;
    TRY(require_handle(graph, HANDLE_GRAPH));
    REQUIRE_POINTER(numNodes);
    for (size_t i = 0; nodes && i < *numNodes; i++)
        nodes[i] = i < graph->nodes.count ? (cudaGraphNode_t)&graph->nodes.items[i] : NULL;
    *numNodes = nodes ? MIN(*numNodes, graph->nodes.count) : graph->nodes.count;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                 unsigned long long flags) {
    NEEDS_CONTEXT;
    (void)flags; // they concern memory nodes, priorities and launches from the device
    REQUIRE_POINTER(pGraphExec);
    TRY(require_handle(graph, HANDLE_GRAPH));
    *pGraphExec =
        heap_copy(&(struct CUgraphExec_st){.graph = copy_graph(graph)}, sizeof **pGraphExec);
    handle_set(*pGraphExec, HANDLE_EXECUTABLE);
    SPEND((double)graph->nodes.count * card->graph_build_seconds);
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                          unsigned long long flags) {
    LOCKED;
    return cudaGraphInstantiate(pGraphExec, graph, flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec) {
    NEEDS_CONTEXT;
    TRY(require_handle(graphExec, HANDLE_EXECUTABLE));
    handle_set(graphExec, HANDLE_NONE);
    FOR_EACH (stream, graphExec->side_streams) stream_destroy(*stream);
    graph_free(graphExec->graph);
    LIST_FREE(graphExec->side_streams);
    clock_free(&graphExec->last_launch);
    free(graphExec);
    return cudaSuccess;
}

static enum cudaGraphExecUpdateResult compare_shapes(cudaGraph_t a, cudaGraph_t b) {
    if (a->nodes.count != b->nodes.count) return cudaGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < a->nodes.count; i++) {
        const GraphNode *left = &a->nodes.items[i], *right = &b->nodes.items[i];
        for (uint32_t lane = 0; lane < MAX(a->lanes.count, b->lanes.count); lane++)
            if (clock_get(&left->after, lane) != clock_get(&right->after, lane))
                return cudaGraphExecUpdateErrorTopologyChanged;
        if (left->task.kind != right->task.kind) return cudaGraphExecUpdateErrorNodeTypeChanged;
    }
    return cudaGraphExecUpdateSuccess;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t hGraphExec, cudaGraph_t hGraph,
                                cudaGraphExecUpdateResultInfo *resultInfo) {
    NEEDS_CONTEXT;
    TRY(require_handle(hGraphExec, HANDLE_EXECUTABLE));
    TRY(require_handle(hGraph, HANDLE_GRAPH));
    REQUIRE_POINTER(resultInfo);
    *resultInfo =
        (cudaGraphExecUpdateResultInfo){.result = compare_shapes(hGraphExec->graph, hGraph)};
    if (resultInfo->result)
        return refuse(cudaErrorGraphExecUpdateFailure, "is given a graph of another shape");
    graph_free(hGraphExec->graph);
    hGraphExec->graph = copy_graph(hGraph);
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t graphExec, cudaStream_t stream) {
    NEEDS_CONTEXT;
    TRY(find_stream(stream, &stream));
    TRY(forbid_in_capture(stream));
    return require_handle(graphExec, HANDLE_EXECUTABLE);
}

static void enqueue_nodes(cudaGraphExec_t executable, Stream *origin) {
    const cudaGraph_t graph = executable->graph;
    VectorClock *ends = heap_allocate(graph->nodes.count, sizeof *ends);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const GraphNode *node = &graph->nodes.items[i];
        Stream *stream = node->lane ? executable->side_streams.items[node->lane - 1] : origin;
        for (uint32_t lane = 0; lane < graph->lanes.count; lane++) {
            const uint64_t before = clock_get(&node->after, lane);
            if (before) stream_follow(stream, &ends[before - 1]);
        }
        enqueue(stream, copy_task(&node->task));
        clock_assign(&ends[i], &stream->tail);
    }
    for (size_t i = 0; i < graph->nodes.count; i++) clock_free(&ends[i]);
    free(ends);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream) {
    NEEDS_CONTEXT;
    TRY(require_handle(graphExec, HANDLE_EXECUTABLE));
    TRY(find_stream(stream, &stream));
    TRY(forbid_in_capture(stream));
    TRY(forbid_implicit_dependency(stream));
    while (graphExec->side_streams.count + 1 < graphExec->graph->lanes.count)
        LIST_PUSH(graphExec->side_streams, stream_create(cudaStreamNonBlocking));

    stream_follow(stream, &graphExec->last_launch);
    stream_tail(stream);
    FOR_EACH (side, graphExec->side_streams) stream_follow_stream(*side, stream);
    timeline_graph_begins(graphExec->graph->nodes.count);
    enqueue_nodes(graphExec, stream);
    FOR_EACH (side, graphExec->side_streams) stream_follow_stream(stream, *side);
    enqueue(stream,
            (Task){OP_EVENT, .name = api_name()}); // its end, for the default stream's rules
    timeline_graph_ends();
    clock_assign(&graphExec->last_launch, &stream->tail);
    NOTIFY(graph_queued);
    return cudaSuccess;
}
