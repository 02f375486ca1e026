// Short ways to make a graph's nodes and to print its shape, with any toolkit's signatures.
#ifndef CONFORMANCE_GRAPH_NODES_CUH
#define CONFORMANCE_GRAPH_NODES_CUH

#include "buffers.cuh"

#include <initializer_list>

#if CUDART_VERSION >= 13000
#define NO_EDGE_DATA NULL,
#else
#define NO_EDGE_DATA
#endif

enum { MOST_NODES = 32 };

typedef cudaGraphNode_t Node;
typedef std::initializer_list<Node> After;

inline cudaGraph_t new_graph(void) {
    cudaGraph_t graph;
    CHECK(cudaGraphCreate(&graph, 0));
    return graph;
}

inline cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned long long flags = 0) {
    cudaGraphExec_t executable;
    CHECK(cudaGraphInstantiate(&executable, graph, flags));
    return executable;
}

/// Its arguments last until the next call.
inline cudaKernelNodeParams kernel_of(void (*kernel)(int *, int), int *values, int number) {
    static int *first, second;
    static void *arguments[] = {&first, &second};
    first = values;
    second = number;
    return {(void *)kernel, dim3(1), dim3(COUNT), 0, arguments, NULL};
}

inline Node add_kernel(cudaGraph_t graph, After after, cudaKernelNodeParams kernel) {
    Node node;
    CHECK(cudaGraphAddKernelNode(&node, graph, after.begin(), after.size(), &kernel));
    return node;
}

inline Node add_empty(cudaGraph_t graph, After after) {
    Node node;
    CHECK(cudaGraphAddEmptyNode(&node, graph, after.begin(), after.size()));
    return node;
}

inline Node add_copy(cudaGraph_t graph, After after, void *to, const void *from) {
    Node node;
    CHECK(cudaGraphAddMemcpyNode1D(&node, graph, after.begin(), after.size(), to, from, BYTES,
                                   cudaMemcpyDefault));
    return node;
}

inline Node add_fill(cudaGraph_t graph, After after, cudaMemsetParams fill) {
    Node node;
    CHECK(cudaGraphAddMemsetNode(&node, graph, after.begin(), after.size(), &fill));
    return node;
}

inline Node add_host(cudaGraph_t graph, After after, cudaHostNodeParams host) {
    Node node;
    CHECK(cudaGraphAddHostNode(&node, graph, after.begin(), after.size(), &host));
    return node;
}

inline Node add_child(cudaGraph_t graph, After after, cudaGraph_t child) {
    Node node;
    CHECK(cudaGraphAddChildGraphNode(&node, graph, after.begin(), after.size(), child));
    return node;
}

inline cudaMemAllocNodeParams allocation_of(size_t bytes) {
    cudaMemAllocNodeParams allocation = {};
    allocation.poolProps.allocType = cudaMemAllocationTypePinned;
    allocation.poolProps.location.type = cudaMemLocationTypeDevice;
    allocation.bytesize = bytes;
    return allocation;
}

inline Node add_allocation(cudaGraph_t graph, After after, int **values) {
    Node node;
    cudaMemAllocNodeParams allocation = allocation_of(BYTES);
    CHECK(cudaGraphAddMemAllocNode(&node, graph, after.begin(), after.size(), &allocation));
    *values = (int *)allocation.dptr;
    return node;
}

inline Node add_free(cudaGraph_t graph, After after, int *values) {
    Node node;
    CHECK(cudaGraphAddMemFreeNode(&node, graph, after.begin(), after.size(), values));
    return node;
}

inline cudaError_t add_edge(cudaGraph_t graph, Node from, Node to) {
    return cudaGraphAddDependencies(graph, &from, &to, NO_EDGE_DATA 1);
}

inline cudaError_t remove_edge(cudaGraph_t graph, Node from, Node to) {
    return cudaGraphRemoveDependencies(graph, &from, &to, NO_EDGE_DATA 1);
}

/// A node's place in its graph's list, or -1.
inline int place_of(cudaGraph_t graph, Node node) {
    Node nodes[MOST_NODES];
    size_t count = MOST_NODES;
    CHECK(cudaGraphGetNodes(graph, nodes, &count));
    while (count && nodes[count - 1] != node) count--;
    return (int)count - 1;
}

inline void print_places(const char *name, cudaGraph_t graph, const Node *nodes, size_t count) {
    printf(" %s", name);
    for (size_t i = 0; i < count; i++) printf(" %d", place_of(graph, nodes[i]));
}

inline void print_shape(const char *name, cudaGraph_t graph) {
    Node nodes[MOST_NODES], from[MOST_NODES], to[MOST_NODES];
    size_t count = MOST_NODES, others = MOST_NODES;
    printf("%s:", name);
    CHECK(cudaGraphGetRootNodes(graph, from, &others));
    print_places("roots", graph, from, others);
    CHECK(cudaGraphGetEdges(graph, from, to, NO_EDGE_DATA & (others = MOST_NODES)));
    printf(", edges");
    for (size_t i = 0; i < others; i++)
        printf(" %d>%d", place_of(graph, from[i]), place_of(graph, to[i]));
    CHECK(cudaGraphGetNodes(graph, nodes, &count));
    for (size_t i = 0; i < count; i++) {
        cudaGraphNodeType type;
        CHECK(cudaGraphNodeGetType(nodes[i], &type));
        printf("\n  %zu: type %d", i, (int)type);
        CHECK(cudaGraphNodeGetDependencies(nodes[i], from, NO_EDGE_DATA & (others = MOST_NODES)));
        print_places("after", graph, from, others);
        CHECK(cudaGraphNodeGetDependentNodes(nodes[i], to, NO_EDGE_DATA & (others = MOST_NODES)));
        print_places("before", graph, to, others);
    }
    printf("\n");
}

#endif
