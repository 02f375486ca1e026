// The shape of a graph: its nodes and edges, and the calls that edit, copy and ask about them.
#include "runtime/graph.h"

uint64_t graph_new_mark(void) {
    static uint64_t latest;
    return ++latest;
}

const char *node_type_name(enum cudaGraphNodeType type) {
    static const char *const names[] = {[cudaGraphNodeTypeKernel] = "a kernel node",
                                        [cudaGraphNodeTypeMemcpy] = "a memcpy node",
                                        [cudaGraphNodeTypeMemset] = "a memset node",
                                        [cudaGraphNodeTypeHost] = "a host node",
                                        [cudaGraphNodeTypeGraph] = "a child graph node",
                                        [cudaGraphNodeTypeEmpty] = "an empty node",
                                        [cudaGraphNodeTypeWaitEvent] = "an event wait node",
                                        [cudaGraphNodeTypeEventRecord] = "an event record node",
                                        [cudaGraphNodeTypeMemAlloc] = "an allocation node",
                                        [cudaGraphNodeTypeMemFree] = "a free node"};
    return names[type];
}

cudaGraph_t graph_create(void) {
    cudaGraph_t graph = heap_copy(&(struct CUgraph_st){.id = graph_new_mark()}, sizeof *graph);
    handle_set(graph, HANDLE_GRAPH);
    return graph;
}

NodeWork work_copy(const NodeWork *work) {
    NodeWork copy = *work;
    if (work->task.bytes) copy.task.bytes = heap_copy(work->task.bytes, work->task.byte_count);
    if (!work->child) return copy;
    copy.child = graph_clone(work->child);
    copy.child->is_child = true;
    return copy;
}

void work_free(NodeWork *work) {
    free(work->task.bytes);
    if (work->child) graph_free(work->child);
}

void node_set_work(GraphNode *node, NodeWork work) {
    work_free(&node->work);
    free((void *)node->arguments);
    node->arguments = NULL;
    node->work = work;
}

static void add_edge(GraphNode *from, GraphNode *to) {
    LIST_PUSH(from->before, to);
    LIST_PUSH(to->after, from);
}

GraphNode *graph_add(cudaGraph_t graph, GraphNode *const *after, size_t count, NodeWork work) {
    GraphNode *node = heap_copy(
        &(GraphNode){work, graph, graph->nodes.count, .id = graph_new_mark()}, sizeof *node);
    handle_set(node, HANDLE_NODE);
    LIST_PUSH(graph->nodes, node);
    for (size_t i = 0; i < count; i++) add_edge(after[i], node);
    graph->has_memory_nodes |= work.task.kind == OP_ALLOCATE || work.task.kind == OP_FREE;
    return node;
}

cudaGraph_t graph_clone(cudaGraph_t graph) {
    cudaGraph_t clone = graph_create();
    clone->original = graph->id;
    FOR_EACH (node, graph->nodes) {
        GraphNode *copy = graph_add(clone, NULL, 0, work_copy(&(*node)->work));
        copy->original = (*node)->id;
        *map_at(&clone->clones, copy->original) = (uintptr_t)copy;
    }
    FOR_EACH (node, graph->nodes) {
        GraphNode *copy = clone->nodes.items[(*node)->index];
        FOR_EACH (from, (*node)->after) LIST_PUSH(copy->after, clone->nodes.items[(*from)->index]);
        FOR_EACH (to, (*node)->before) LIST_PUSH(copy->before, clone->nodes.items[(*to)->index]);
    }
    return clone;
}

static void node_free(GraphNode *node) {
    handle_set(node, HANDLE_NONE);
    node_set_work(node, (NodeWork){0});
    LIST_FREE(node->after);
    LIST_FREE(node->before);
    free(node);
}

void graph_free(cudaGraph_t graph) {
    handle_set(graph, HANDLE_NONE);
    FOR_EACH (node, graph->nodes) node_free(*node);
    LIST_FREE(graph->nodes);
    map_free(&graph->clones);
    free(graph);
}

cudaError_t require_node(cudaGraphNode_t node, enum cudaGraphNodeType type) {
    TRY(require_handle(node, HANDLE_NODE));
    if (node->work.type == type) return cudaSuccess;
    return refuse_value("is for %s, and is given %s", node_type_name(type),
                        node_type_name(node->work.type));
}

static cudaError_t require_member(cudaGraph_t graph, cudaGraphNode_t node) {
    TRY(require_handle(node, HANDLE_NODE));
    return node->graph == graph ? cudaSuccess : refuse_value("is given a node of another graph");
}

cudaError_t require_dependencies(cudaGraph_t graph, GraphNode *const *nodes, size_t count) {
    TRY(require_handle(graph, HANDLE_GRAPH));
    if (count && !nodes) return refuse_value("is given NULL for a list of %zu dependencies", count);
    const uint64_t mark = graph_new_mark();
    for (size_t i = 0; i < count; i++) {
        TRY(require_member(graph, nodes[i]));
        if (nodes[i]->mark == mark)
            return refuse_value("lists node %zu twice as a dependency", nodes[i]->index);
        nodes[i]->mark = mark;
    }
    return cudaSuccess;
}

void require_plain_edges(const void *data, size_t count) {
    enum { EDGE_DATA_BYTES = 8 };
    for (size_t i = 0; data && i < count * EDGE_DATA_BYTES; i++)
        if (((const uint8_t *)data)[i]) lack("programmatic edges in graphs");
}

static cudaError_t require_no_capture(cudaGraph_t graph) {
    return graph->capture ? refuse_graph(cudaErrorIllegalState,
                                         "is called while a stream is capturing into the graph")
                          : cudaSuccess;
}

static cudaError_t require_no_memory_nodes(cudaGraph_t graph) {
    return graph->has_memory_nodes ? refuse_graph(cudaErrorNotSupported,
                                                  "is given a graph that allocates or frees memory")
                                   : cudaSuccess;
}

cudaError_t cudaGraphCreate(cudaGraph_t *pGraph, unsigned flags) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pGraph);
    REQUIRE_FLAGS(flags, 0);
    *pGraph = graph_create();
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    NEEDS_CONTEXT;
    TRY(require_handle(graph, HANDLE_GRAPH));
    TRY(require_no_capture(graph));
    if (graph->is_child) return refuse_value("is given a child graph, which belongs to its node");
    graph_free(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *pGraphClone, cudaGraph_t originalGraph) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pGraphClone);
    TRY(require_handle(originalGraph, HANDLE_GRAPH));
    TRY(require_no_memory_nodes(originalGraph));
    *pGraphClone = graph_clone(originalGraph);
    return cudaSuccess;
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *pNode, cudaGraphNode_t originalNode,
                                     cudaGraph_t clonedGraph) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pNode);
    TRY(require_handle(originalNode, HANDLE_NODE));
    TRY(require_handle(clonedGraph, HANDLE_GRAPH));
    GraphNode *found = pointer_from(map_get(&clonedGraph->clones, originalNode->id));
    if (!found) return refuse_value("is given a graph that has no clone of that node");
    *pNode = found;
    return cudaSuccess;
}

static size_t index_in(const NodeList *list, const GraphNode *node) {
    size_t index = 0;
    while (index < list->count && list->items[index] != node) index++;
    return index;
}

static void remove_from(NodeList *list, const GraphNode *node) {
    const size_t index = index_in(list, node);
    LIST_REMOVE(*list, index);
}

static bool has_edge(const GraphNode *from, const GraphNode *to) {
    return from->before.count < to->after.count ? index_in(&from->before, to) < from->before.count
                                                : index_in(&to->after, from) < to->after.count;
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
    NEEDS_CONTEXT;
    TRY(require_handle(node, HANDLE_NODE));
    cudaGraph_t graph = node->graph;
    TRY(require_no_capture(graph));
    TRY(require_no_memory_nodes(graph));
    FOR_EACH (from, node->after) remove_from(&(*from)->before, node);
    FOR_EACH (to, node->before) remove_from(&(*to)->after, node);
    LIST_REMOVE(graph->nodes, node->index);
    for (size_t i = node->index; i < graph->nodes.count; i++) graph->nodes.items[i]->index = i;
    *map_at(&graph->clones, node->original) = 0;
    node_free(node);
    return cudaSuccess;
}

static cudaError_t require_ends(cudaGraph_t graph, const cudaGraphNode_t *from,
                                const cudaGraphNode_t *to, size_t count) {
    TRY(require_handle(graph, HANDLE_GRAPH));
    if (count) REQUIRE_POINTER(from);
    if (count) REQUIRE_POINTER(to);
    for (size_t i = 0; i < count; i++) {
        TRY(require_member(graph, from[i]));
        TRY(require_member(graph, to[i]));
    }
    return cudaSuccess;
}

// As on a card, the edges before a bad one stay, and a cycle is found only on instantiation.
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to,
                                     EDGE_DATA(const cudaGraphEdgeData *edgeData)
                                         size_t numDependencies) {
    NEEDS_CONTEXT;
    TRY(require_ends(graph, from, to, numDependencies));
    REQUIRE_PLAIN_EDGES(edgeData, numDependencies);
    for (size_t i = 0; i < numDependencies; i++) {
        if (from[i] == to[i]) return refuse_value("makes node %zu depend on itself", to[i]->index);
        if (has_edge(from[i], to[i]))
            return refuse_value("adds the edge from node %zu to node %zu a second time",
                                from[i]->index, to[i]->index);
        add_edge(from[i], to[i]);
    }
    return cudaSuccess;
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to,
                                        EDGE_DATA(const cudaGraphEdgeData *edgeData)
                                            size_t numDependencies) {
    NEEDS_CONTEXT;
    TRY(require_ends(graph, from, to, numDependencies));
    TRY(require_no_memory_nodes(graph));
    REQUIRE_PLAIN_EDGES(edgeData, numDependencies);
    for (size_t i = 0; i < numDependencies; i++) {
        if (!has_edge(from[i], to[i]))
            return refuse_value("finds no edge from node %zu to node %zu", from[i]->index,
                                to[i]->index);
        remove_from(&from[i]->before, to[i]);
        remove_from(&to[i]->after, from[i]);
    }
    return cudaSuccess;
}

// Counts the nodes, or fills the `count` places that the program has for them.
static cudaError_t give_nodes(const NodeList *list, cudaGraphNode_t *nodes, size_t *count) {
    REQUIRE_POINTER(count);
    if (nodes && !*count) return refuse_value("is given an array, and told that it holds 0 nodes");
    for (size_t i = 0; nodes && i < *count; i++) nodes[i] = i < list->count ? list->items[i] : NULL;
    *count = nodes ? MIN(*count, list->count) : list->count;
    return cudaSuccess;
}

#if CUDART_VERSION >= 13000
#define GIVE_EDGE_DATA(data, count) \
    ((data) && (count) ? (void)memset(data, 0, *(count) * sizeof *(data)) : (void)0)
#else
#define GIVE_EDGE_DATA(data, count) (void)0
#endif

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *numNodes) {
    NEEDS_CONTEXT;
    TRY(require_handle(graph, HANDLE_GRAPH));
    return give_nodes(&graph->nodes, nodes, numNodes);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *pRootNodes,
                                  size_t *pNumRootNodes) {
    NEEDS_CONTEXT;
    TRY(require_handle(graph, HANDLE_GRAPH));
    NodeList roots = {0};
    for (size_t i = graph->nodes.count; i--;) // a card lists the latest first
        if (!graph->nodes.items[i]->after.count) LIST_PUSH(roots, graph->nodes.items[i]);
    const cudaError_t error = give_nodes(&roots, pRootNodes, pNumRootNodes);
    LIST_FREE(roots);
    return error;
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              EDGE_DATA(cudaGraphEdgeData *edgeData) size_t *numEdges) {
    NEEDS_CONTEXT;
    TRY(require_handle(graph, HANDLE_GRAPH));
    REQUIRE_POINTER(numEdges);
    if (!from != !to) return refuse_value("is given an array for only one end of the edges");
    NodeList starts = {0}, ends = {0};
    FOR_EACH (node, graph->nodes) {
        FOR_EACH (next, (*node)->before) {
            LIST_PUSH(starts, *node);
            LIST_PUSH(ends, *next);
        }
    }
    GIVE_EDGE_DATA(edgeData, numEdges);
    cudaError_t error = give_nodes(&starts, from, &(size_t){*numEdges});
    if (!error) error = give_nodes(&ends, to, numEdges);
    LIST_FREE(starts);
    LIST_FREE(ends);
    return error;
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *pDependencies,
                                         EDGE_DATA(cudaGraphEdgeData *edgeData)
                                             size_t *pNumDependencies) {
    NEEDS_CONTEXT;
    TRY(require_handle(node, HANDLE_NODE));
    GIVE_EDGE_DATA(edgeData, pNumDependencies);
    return give_nodes(&node->after, pDependencies, pNumDependencies);
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *pDependentNodes,
                                           EDGE_DATA(cudaGraphEdgeData *edgeData)
                                               size_t *pNumDependentNodes) {
    NEEDS_CONTEXT;
    TRY(require_handle(node, HANDLE_NODE));
    GIVE_EDGE_DATA(edgeData, pNumDependentNodes);
    return give_nodes(&node->before, pDependentNodes, pNumDependentNodes);
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *pType) {
    NEEDS_CONTEXT;
    TRY(require_handle(node, HANDLE_NODE));
    REQUIRE_POINTER(pType);
    *pType = node->work.type;
    return cudaSuccess;
}
