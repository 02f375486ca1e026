// Graphs that lack an edge, or misuse their memory.
#include "../../conformance/support/graph_nodes.cuh"
#include "../cases.cuh"

#include <pthread.h>

static void launch(cudaGraph_t graph, cudaStream_t stream = 0) {
    CHECK(cudaGraphLaunch(instantiate(graph), stream));
}

// expect: error stream-race
// findings: 1
// says: race between node 0 and node 2 of a graph
// says: makes scale_and_add.. node 2 of a graph
// says: cudaGraphAddDependencies
CASE(kernels_with_no_edge) {
    int *d_values = zeroed(COUNT);
    cudaGraph_t graph = new_graph();
    cudaKernelNodeParams first = kernel_of(fill, d_values, 7);
    Node node;
    CHECK(cudaGraphAddKernelNode(&node, graph, NULL, 0, &first)); // <- here
    add_kernel(graph, {add_empty(graph, {})}, kernel_of(scale_and_add, d_values, 2));
    launch(graph);
}

// The kernel runs first, and the race is a better explanation than its unwritten input.
// expect: error stream-race
// findings: 1
// says: a memcpy node, in node 0 of a graph, writes
// never: Async
CASE(kernel_does_not_wait_for_its_copy) {
    static int values[COUNT];
    int *d_values = unwritten(COUNT);
    cudaGraph_t graph = new_graph();
    Node node;
    CHECK(cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, d_values, values, BYTES, // <- here
                                   cudaMemcpyHostToDevice));
    add_kernel(graph, {}, kernel_of(scale_and_add, d_values, 2));
    launch(graph);
}

// expect: error stream-race
// says: race between node 0 of child node 0 and node 0 of child node 1 of a graph
CASE(children_side_by_side) {
    cudaGraph_t graph = new_graph(), child = new_graph();
    add_kernel(child, {}, kernel_of(scale_and_add, zeroed(COUNT), 2));
    add_child(graph, {}, child);
    add_child(graph, {}, child);
    launch(graph);
}

// Node 2 waits for node 1, but node 5 does not, so the two must not share a lane.
// expect: error stream-race
// says: race between node 1 and node 5 of a graph
CASE(branch_that_is_joined_elsewhere) {
    int *d_values = zeroed(COUNT);
    cudaGraph_t graph = new_graph();
    Node left = add_empty(graph, {});
    Node right = add_kernel(graph, {}, kernel_of(scale_and_add, d_values, 1));
    add_empty(graph, {left, right});
    Node other = add_empty(graph, {left});
    add_empty(graph, {other});
    add_kernel(graph, {other}, kernel_of(scale_and_add, d_values, 2));
    launch(graph);
}

// expect: error stream-race
// says: launches the graph in stream 1
// never: path of edges
CASE(graph_beside_a_stream) {
    int *d_values = zeroed(COUNT);
    cudaGraph_t graph = new_graph();
    add_kernel(graph, {}, kernel_of(fill, d_values, 1));
    CHECK(cudaGraphLaunch(instantiate(graph), new_stream()));  // <- here
    scale_and_add<<<1, COUNT, 0, new_stream()>>>(d_values, 2); // <- here
}

// expect: error use-after-free
// status: failure
// says: needs a path of edges
// never: has freed it
CASE(kernel_does_not_wait_for_its_memory) {
    int *d_values;
    cudaGraph_t graph = new_graph();
    add_allocation(graph, {}, &d_values);
    add_kernel(graph, {}, kernel_of(fill, d_values, 1));
    launch(graph);
}

// expect: error use-after-free
// status: failure
// says: needs a path of edges
CASE(free_does_not_wait_for_the_kernel) {
    int *d_values;
    cudaGraph_t graph = new_graph();
    Node made = add_allocation(graph, {}, &d_values), node;
    add_kernel(graph, {made}, kernel_of(fill, d_values, 1));
    CHECK(cudaGraphAddMemFreeNode(&node, graph, &made, 1, d_values)); // <- here
    launch(graph);
}

// expect: error uninitialised-read
CASE(memory_is_new_in_each_launch) {
    int *d_values;
    cudaGraph_t graph = new_graph();
    Node made = add_allocation(graph, {}, &d_values);
    Node filled = add_kernel(graph, {made}, kernel_of(fill, d_values, 1));
    add_free(graph, {add_kernel(graph, {filled}, kernel_of(scale_and_add, d_values, 2))}, d_values);
    cudaGraphExec_t executable = instantiate(graph);
    CHECK(cudaGraphLaunch(executable, 0));
    CHECK(cudaGraphNodeSetEnabled(executable, filled, 0));
    CHECK(cudaGraphLaunch(executable, 0));
}

// expect: warning leak
CASE(memory_is_never_freed) {
    int *d_values;
    cudaGraph_t graph = new_graph();
    add_allocation(graph, {}, &d_values);
    launch(graph);
}

// expect: warning api-error
// says: edges form a cycle
CASE(edge_the_wrong_way_round) {
    cudaGraph_t graph = new_graph();
    cudaGraphExec_t executable;
    Node first = add_empty(graph, {});
    CHECK(add_edge(graph, add_empty(graph, {first}), first));
    cudaGraphInstantiate(&executable, graph, 0); // <- here
}

static cudaGraph_t graph_of_empties(int count) {
    cudaGraph_t graph = new_graph();
    for (int i = 0; i < count; i++) add_empty(graph, {});
    return graph;
}

// expect: warning api-error
// says: cannot change the number of nodes
CASE(failed_update_is_ignored) {
    cudaGraphExec_t executable = instantiate(graph_of_empties(1));
    cudaGraphExecUpdateResultInfo info;
    cudaGraphExecUpdate(executable, graph_of_empties(2), &info); // <- here
    CHECK(cudaGraphLaunch(executable, 0));                       // <- here
}

// expect: clean
CASE(failed_update_is_handled) {
    cudaGraphExec_t executable = instantiate(graph_of_empties(1));
    cudaGraphExecUpdateResultInfo info;
    REQUIRE(cudaGraphExecUpdate(executable, graph_of_empties(2), &info) != cudaSuccess);
    CHECK(cudaGraphExecDestroy(executable));
    launch(graph_of_empties(2));
}

static void *scale_in_own_stream(void *d_values) {
    scale_and_add<<<1, COUNT, 0, cudaStreamPerThread>>>((int *)d_values, 1); // <- here
    return NULL;
}

// expect: error stream-race
// says: per-thread default stream 1
CASE(default_streams_of_two_threads) {
    int *d_values = zeroed(COUNT);
    pthread_t thread;
    pthread_create(&thread, NULL, scale_in_own_stream, d_values);
    pthread_join(thread, NULL);
    scale_in_own_stream(d_values);
}

// At a quadratic cost, this would not finish.
// expect: clean
CASE(thousands_of_streams_in_a_chain) {
    enum { STREAMS = 5000 };
    int *d_value = zeroed(1);
    unsigned expected = 0;
    cudaEvent_t event = new_event();
    for (int i = 0; i < STREAMS; i++) {
        cudaStream_t stream = new_stream();
        CHECK(cudaStreamWaitEvent(stream, event));
        scale_and_add<<<1, 1, 0, stream>>>(d_value, i);
        CHECK(cudaEventRecord(event, stream));
        expected = 3 * expected + i;
    }
    REQUIRE((unsigned)fetch(d_value) == expected);
}

// expect: clean
CASE(drawing) {
    cudaGraph_t graph = new_graph(), child = new_graph();
    add_kernel(child, {}, kernel_of(fill, NULL, 1));
    add_child(graph, {add_empty(graph, {})}, child);
    FILE *file = tmpfile();
    char path[32], text[1024] = {0};
    REQUIRE(file);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    CHECK(cudaGraphDebugDotPrint(graph, path, cudaGraphDebugDotFlagsVerbose));
    REQUIRE(fread(text, 1, sizeof text - 1, file));
    fclose(file);
    REQUIRE(strstr(text, "digraph") && strstr(text, "node_0 ->") && strstr(text, "fill"));
}
