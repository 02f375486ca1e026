// Executable graphs. Instantiation sorts the nodes so that each follows its dependencies, and deals
// them into lanes. A launch queues each lane in a stream of its own, which waits where an edge
// crosses lanes, so the checks see the graph's order, and its lack of order, as they do in streams.
#include "base/base.h"
#include "runtime/device_choice.h"
#include "runtime/graph.h"
#include "runtime/timeline/timeline.h"
#include "support/priority_queue.h"

enum { SPARE_LANES_TRIED = 8 };

// Names last for good, as a finding may need one after its graph is gone.
static const char *name_of(const GraphNode *node, const char *parent) {
    static Map names;
    uint64_t *name = map_at(&names, hash_mix(hash_mix(0, (uintptr_t)parent), node->index));
    if (!*name)
        *name = (uintptr_t)(parent ? heap_text("node %zu of child %s", node->index, parent)
                                   : heap_text("node %zu", node->index));
    return pointer_from(*name);
}

static cudaError_t add_steps(cudaGraphExec_t executable, cudaGraph_t graph, GraphStep *end);

// Leaves in the node's `scratch` the step that its dependents follow.
static cudaError_t add_step(cudaGraphExec_t executable, GraphNode *node, const char *parent,
                            size_t entry) {
    GraphStep step = {node, .name = name_of(node, parent)};
    FOR_EACH (from, node->after) LIST_PUSH(step.after, (*from)->scratch);
    if (parent && !node->after.count) LIST_PUSH(step.after, entry);
    LIST_PUSH(executable->steps, step);
    *map_at(&executable->nodes, node->original) = (uintptr_t)node;
    executable->work_count += !node->work.child;
    cudaError_t error = cudaSuccess;
    if (node->work.child) {
        GraphStep end = {node, .name = step.name};
        error = add_steps(executable, node->work.child, &end);
        LIST_PUSH(executable->steps, end);
    }
    node->scratch = executable->steps.count - 1;
    return error;
}

// A child's entry is the latest step, and its `end` gets the steps that it must follow. Until a
// node is added, its `scratch` counts the dependencies that are not.
static cudaError_t add_steps(cudaGraphExec_t executable, cudaGraph_t graph, GraphStep *end) {
    const size_t entry = executable->steps.count - 1;
    PriorityQueue ready = {0};
    size_t added = 0;
    cudaError_t error = cudaSuccess;
    FOR_EACH (node, graph->nodes) {
        (*node)->scratch = (*node)->after.count;
        if (!(*node)->scratch) priority_push(&ready, 0, (*node)->index);
    }
    for (; ready.count && !error; added++) {
        GraphNode *node = graph->nodes.items[priority_pop(&ready)];
        error = add_step(executable, node, end ? end->name : NULL, entry);
        FOR_EACH (next, node->before)
            if (!--(*next)->scratch) priority_push(&ready, 0, (*next)->index);
        if (end && !node->before.count) LIST_PUSH(end->after, node->scratch);
    }
    LIST_FREE(ready);
    if (end && !added) LIST_PUSH(end->after, entry);
    if (error || added == graph->nodes.count) return error;
    return refuse_with((Refusal){cudaErrorInvalidValue,
                                 "Check the direction of each edge: `from` runs first. "
                                 "cudaGraphDebugDotPrint() draws them.",
                                 .lesson = 16},
                       "is given a graph whose edges form a cycle");
}

typedef struct {
    LIST(size_t) ends;     // the latest step in each, counted from 1
    LIST(uint32_t) joined; // those whose end another lane has waited for
} LaneEnds;

// A step may join a lane only if it follows that lane's end anyway.
static uint32_t choose_lane(LaneEnds *lanes, const GraphStep *steps, const GraphStep *step,
                            const VectorClock *past) {
    if (step == steps) return 0;
    FOR_EACH (from, step->after)
        if (lanes->ends.items[steps[*from].lane] == *from + 1) return steps[*from].lane;
    for (size_t i = lanes->joined.count; i && lanes->joined.count - i < SPARE_LANES_TRIED; i--) {
        const uint32_t lane = lanes->joined.items[i - 1];
        if (clock_get(past, lane) != lanes->ends.items[lane]) continue;
        lanes->joined.items[i - 1] = lanes->joined.items[--lanes->joined.count];
        return lane;
    }
    LIST_PUSH(lanes->ends, 0);
    return (uint32_t)lanes->ends.count - 1;
}

static void free_clocks(VectorClock *clocks, size_t count) {
    for (size_t i = 0; i < count; i++) clock_free(&clocks[i]);
    free(clocks);
}

static void assign_lanes(cudaGraphExec_t executable) {
    GraphStep *steps = executable->steps.items;
    VectorClock *pasts = heap_allocate(executable->steps.count, sizeof *pasts);
    LaneEnds lanes = {0};
    LIST_EXTEND(lanes.ends, 1);
    for (size_t i = 0; i < executable->steps.count; i++) {
        FOR_EACH (from, steps[i].after) clock_join(&pasts[i], &pasts[*from]);
        steps[i].lane = choose_lane(&lanes, steps, &steps[i], &pasts[i]);
        lanes.ends.items[steps[i].lane] = i + 1;
        clock_set(&pasts[i], steps[i].lane, i + 1);
        FOR_EACH (from, steps[i].after)
            if (lanes.ends.items[steps[*from].lane] == *from + 1)
                LIST_PUSH(lanes.joined, steps[*from].lane);
    }
    LIST_EXTEND(executable->side_streams, lanes.ends.count - 1);
    free_clocks(pasts, executable->steps.count);
    LIST_FREE(lanes.ends);
    LIST_FREE(lanes.joined);
}

static void executable_free(cudaGraphExec_t executable) {
    handle_set(executable, HANDLE_NONE);
    FOR_EACH (stream, executable->side_streams)
        if (*stream) stream_destroy(*stream);
    FOR_EACH (step, executable->steps) LIST_FREE(step->after);
    graph_free(executable->graph);
    map_free(&executable->nodes);
    LIST_FREE(executable->steps);
    LIST_FREE(executable->side_streams);
    clock_free(&executable->last_launch);
    free(executable);
}

static cudaError_t require_instantiable(cudaGraph_t graph, unsigned long long flags) {
    TRY(require_handle(graph, HANDLE_GRAPH));
    if (flags & cudaGraphInstantiateFlagDeviceLaunch) lack("graphs that kernels launch");
    if (flags & ~(unsigned long long)(cudaGraphInstantiateFlagAutoFreeOnLaunch |
                                      cudaGraphInstantiateFlagUseNodePriority))
        return refuse_value("is given flags that it does not take, 0x%llx", flags);
    TRY(forbid_captured_graph(graph));
    if (graph->has_memory_nodes && handle_is(graph->executable, HANDLE_EXECUTABLE) &&
        graph->executable->graph->original == graph->id)
        return refuse_graph(cudaErrorNotSupported,
                            "is given a graph that allocates or frees memory, and already has an "
                            "executable");
    return cudaSuccess;
}

static cudaError_t instantiate(cudaGraphExec_t *result, cudaGraph_t graph,
                               unsigned long long flags) {
    cudaGraphExec_t executable =
        heap_copy(&(struct CUgraphExec_st){graph_clone(graph), .flags = flags}, sizeof *executable);
    const cudaError_t error = add_steps(executable, executable->graph, NULL);
    if (error) {
        executable_free(executable);
        return error;
    }
    assign_lanes(executable);
    handle_set(executable, HANDLE_EXECUTABLE);
    *result = graph->executable = executable;
    SPEND((double)executable->work_count * card->graph_build_seconds);
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                 unsigned long long flags) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pGraphExec);
    TRY(require_instantiable(graph, flags));
    return instantiate(pGraphExec, graph, flags);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                          unsigned long long flags) {
    LOCKED;
    return cudaGraphInstantiate(pGraphExec, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *instantiateParams) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pGraphExec);
    REQUIRE_POINTER(instantiateParams);
    const unsigned long long upload = instantiateParams->flags & cudaGraphInstantiateFlagUpload;
    instantiateParams->errNode_out = NULL;
    instantiateParams->result_out = cudaGraphInstantiateError;
    TRY(require_instantiable(graph, instantiateParams->flags - upload));
    instantiateParams->result_out = cudaGraphInstantiateInvalidStructure;
    TRY(instantiate(pGraphExec, graph, instantiateParams->flags - upload));
    instantiateParams->result_out = cudaGraphInstantiateSuccess;
    return upload ? cudaGraphUpload(*pGraphExec, instantiateParams->uploadStream) : cudaSuccess;
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t graphExec, unsigned long long *flags) {
    NEEDS_CONTEXT;
    TRY(require_handle(graphExec, HANDLE_EXECUTABLE));
    REQUIRE_POINTER(flags);
    *flags = graphExec->flags & cudaGraphInstantiateFlagAutoFreeOnLaunch; // all that a card tells
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec) {
    NEEDS_CONTEXT;
    TRY(require_handle(graphExec, HANDLE_EXECUTABLE));
    executable_free(graphExec);
    return cudaSuccess;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t graphExec, cudaStream_t stream) {
    NEEDS_CONTEXT;
    TRY(find_stream(stream, &stream));
    TRY(forbid_in_capture(stream));
    return require_handle(graphExec, HANDLE_EXECUTABLE);
}

static void enqueue_step(Stream *stream, const GraphStep *step, NodePlace place) {
    Task task = step->node->work.task;
    const bool has_lost_event = task.purpose != TO_ORDER && !handle_is(task.event, HANDLE_EVENT);
    if (step->node->is_disabled || has_lost_event)
        task = (Task){OP_EVENT, task.name, .site = task.site};
    if (task.bytes) task.bytes = heap_copy(task.bytes, task.byte_count);
    place.name = step->name;
    place.is_captured = step->node->work.is_captured;
    task.node = place;
    if (task.purpose == TO_WAIT) stream_follow(stream, &task.event->clock);
    if (task.purpose == TO_RECORD)
        event_enqueue(stream, task);
    else
        enqueue(stream, task);
}

static void enqueue_steps(cudaGraphExec_t executable, Stream *origin) {
    const NodePlace place = {graph_new_mark(), .launch_site = host_site_here(),
                             .launch_stream = origin->number};
    VectorClock *ends = heap_allocate(executable->steps.count, sizeof *ends);
    for (size_t i = 0; i < executable->steps.count; i++) {
        const GraphStep *step = &executable->steps.items[i];
        Stream *stream = step->lane ? executable->side_streams.items[step->lane - 1] : origin;
        FOR_EACH (from, step->after) stream_follow(stream, &ends[*from]);
        enqueue_step(stream, step, place);
        clock_assign(&ends[i], &stream->tail);
    }
    free_clocks(ends, executable->steps.count);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream) {
    NEEDS_CONTEXT;
    TRY(require_handle(graphExec, HANDLE_EXECUTABLE));
    TRY(find_stream(stream, &stream));
    TRY(forbid_in_capture(stream));
    TRY(forbid_implicit_dependency(stream));
    check_latest_update(graphExec);
    if (graphExec->graph->has_memory_nodes) TRY(graph_memory_launch(graphExec));

    ON_DEVICE(stream->device);
    stream_follow(stream, &graphExec->last_launch);
    stream_tail(stream);
    FOR_EACH (side, graphExec->side_streams) {
        if (!*side) *side = stream_create(cudaStreamNonBlocking);
        stream_follow_stream(*side, stream);
    }
    timeline_graph_begins(graphExec->work_count);
    enqueue_steps(graphExec, stream);
    FOR_EACH (side, graphExec->side_streams) stream_follow_stream(stream, *side);
    enqueue(stream,
            (Task){OP_EVENT, .name = api_name()}); // its end, for the default stream's rules
    timeline_graph_ends();
    clock_assign(&graphExec->last_launch, &stream->tail);
    NOTIFY(graph_queued);
    return cudaSuccess;
}
