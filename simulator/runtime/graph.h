/** @file Graphs, which are built node by node or by stream capture, and their executable forms. */
#ifndef SIM_GRAPH_H
#define SIM_GRAPH_H

#include "runtime/queue.h"

// CUDA 13 gave these calls the parameter that only their _v2 forms had.
#if CUDART_VERSION >= 13000
#define EDGE_DATA(...) __VA_ARGS__,
#define REQUIRE_PLAIN_EDGES(data, count) require_plain_edges(data, count)
#else
#define EDGE_DATA(...)
#define REQUIRE_PLAIN_EDGES(data, count) (void)0
#endif

#define refuse_graph(error, ...) refuse_with((Refusal){error, .lesson = 16}, __VA_ARGS__)
#define refuse_value(...) refuse_graph(cudaErrorInvalidValue, __VA_ARGS__)

/** What a node does. It owns its task's bytes and its child. */
typedef struct {
    enum cudaGraphNodeType type;
    Task task; ///< a marker, for an empty node or a child
    Hints hints;
    cudaGraph_t child;
    struct cudaMemcpy3DParms copy; ///< as the program described it, with symbols resolved
    unsigned element_bytes;        ///< of a fill
    bool is_captured;
} NodeWork;

typedef struct CUgraphNode_st {
    NodeWork work;
    cudaGraph_t graph;
    size_t index;           ///< in its graph's list
    uint64_t id, original;  ///< the second is the id of the node that it was cloned from
    NodeList after, before; ///< its dependencies and its dependents, in the order of their edges
    void **arguments;       ///< that the program has asked to see
    uint64_t mark;          ///< equal to a graph_new_mark() once that search has come by
    size_t scratch;         ///< for that search's own use
    bool is_disabled;
} GraphNode;

struct CUgraph_st {
    NodeList nodes;
    uint64_t id, original;
    Map clones; ///< its nodes, by their originals' ids
    bool is_child, has_memory_nodes;
    Capture *capture;           ///< while one is adding to it
    cudaGraphExec_t executable; ///< the latest that was made from it, which may be destroyed
};

/** An operation of a launch. A child graph is a marker, its own nodes, and another marker. */
typedef struct {
    GraphNode *node;
    const char *name;   ///< as findings give it
    LIST(size_t) after; ///< earlier steps
    uint32_t lane;      ///< steps of one lane follow each other; lane 0 is the launch's stream
} GraphStep;

struct CUgraphExec_st {
    cudaGraph_t graph; ///< a clone of its own
    Map nodes;         ///< of that and its children, by their originals' ids
    LIST(GraphStep) steps;
    size_t work_count; ///< of the steps that are not markers
    LIST(Stream *) side_streams;
    VectorClock last_launch;
    unsigned long long flags;
    const char *refused_change; ///< if its latest update failed
    HostSite *update_site;
};

// graph.c
cudaGraph_t graph_create(void);
cudaGraph_t graph_clone(cudaGraph_t graph);
void graph_free(cudaGraph_t graph);
/** Takes the work. The dependencies must have passed require_dependencies(). */
GraphNode *graph_add(cudaGraph_t graph, GraphNode *const *after, size_t count, NodeWork work);
/** Takes the work, and frees what the node had. */
void node_set_work(GraphNode *node, NodeWork work);
NodeWork work_copy(const NodeWork *work);
void work_free(NodeWork *work);
uint64_t graph_new_mark(void);
const char *node_type_name(enum cudaGraphNodeType type);
cudaError_t require_node(cudaGraphNode_t node, enum cudaGraphNodeType type);
cudaError_t require_dependencies(cudaGraph_t graph, GraphNode *const *nodes, size_t count);
/** Stops the program unless every edge's data, if there are any, are the default. */
void require_plain_edges(const void *data, size_t count);

// graph_work.c. Each function that makes work checks it as the call for a stream would.
/** The node that capturing a task makes. Takes its bytes. */
NodeWork work_of_task(Task task);
/** Keeps the work's hints. */
cudaError_t kernel_work(NodeWork *work, const struct cudaKernelNodeParams *kernel);
cudaError_t copy_work(NodeWork *work, const struct cudaMemcpy3DParms *copy);
cudaError_t flat_copy_work(NodeWork *work, void *to, const void *from, size_t count,
                           enum cudaMemcpyKind kind);
cudaError_t to_symbol_work(NodeWork *work, const void *symbol, const void *from, size_t count,
                           size_t offset, enum cudaMemcpyKind kind);
cudaError_t from_symbol_work(NodeWork *work, void *to, const void *symbol, size_t count,
                             size_t offset, enum cudaMemcpyKind kind);
cudaError_t fill_work(NodeWork *work, const struct cudaMemsetParams *fill);
cudaError_t host_work(NodeWork *work, const struct cudaHostNodeParams *host);
cudaError_t child_work(NodeWork *work, cudaGraph_t child);
cudaError_t event_work(NodeWork *work, cudaEvent_t event, Purpose purpose);

// graph_update.c
/** Warns of a launch that comes after an update that failed. */
void check_latest_update(cudaGraphExec_t executable);
/** Gives an executable's node new work, which it takes, if a card would allow the change. */
cudaError_t executable_set_work(GraphNode *node, NodeWork work);
/** Finds an executable's own copy of a node of the graph that it was made from. */
cudaError_t executable_find(cudaGraphExec_t executable, cudaGraphNode_t original, GraphNode **node);

// graph_memory.c
cudaError_t allocation_work(NodeWork *work, cudaGraph_t graph, const struct cudaMemPoolProps *pool,
                            size_t size, void **pointer);
cudaError_t free_work(NodeWork *work, cudaGraph_t graph, void *pointer);
/** Checks and notes what a launch that is about to be queued allocates and frees. */
cudaError_t graph_memory_launch(cudaGraphExec_t executable);

// capture.c
/** Adds a node after the stream's latest. Takes the work. */
cudaError_t capture_work(Stream *stream, NodeWork work);
cudaGraph_t captured_graph(const Stream *stream);
/** Fails a use of a graph that a stream is capturing into. */
cudaError_t forbid_captured_graph(cudaGraph_t graph);
/** A stream that keeps the next task that a call gives it, for capture_take_task(). */
cudaStream_t capture_one_task(void);
/** Whether the call gave it one. */
bool capture_take_task(Task *task);

#endif
