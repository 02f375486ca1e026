// How long graphs of several shapes take from their launch to the end of the wait, in microseconds.
// Run it on a GPU and on the simulator, for the table in docs/graphs.md:
//
//   ./workbook run benchmarks/graph_shapes.cu --device sim
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#include <algorithm>
#include <chrono>
#include <vector>

#define CHECK(call) ((call) == cudaSuccess ? (void)0 : exit(1))

enum { LAUNCHES = 41, THREADS = 96, BYTES = THREADS * sizeof(int), LONG_STEPS = 10000 };

typedef std::vector<cudaGraphNode_t> Nodes;

static int *d_values, *pinned;

__global__ void spin(int *never_written, int steps) {
    float x = (float)threadIdx.x;
    for (int i = 0; i < steps; i++) x = x * 1.0001f + 1;
    if (x < 0) *never_written = 1;
}

static cudaGraphNode_t add_kernel(cudaGraph_t graph, const Nodes &after, int steps = 0) {
    void *arguments[] = {&d_values, &steps};
    cudaKernelNodeParams kernel = {(void *)spin, dim3(1), dim3(THREADS), 0, arguments, NULL};
    cudaGraphNode_t node;
    CHECK(cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &kernel));
    return node;
}

static void chain(cudaGraph_t graph, int count, int steps) {
    Nodes last;
    for (int i = 0; i < count; i++) last = {add_kernel(graph, last, steps)};
}

static void side_by_side(cudaGraph_t graph, int count, int steps) {
    for (int i = 0; i < count; i++) add_kernel(graph, {}, steps);
}

static void diamonds(cudaGraph_t graph, int count, int steps) {
    Nodes top = {add_kernel(graph, {}, steps)};
    for (int i = 0; i < count; i++)
        top = {add_kernel(graph, {add_kernel(graph, top, steps), add_kernel(graph, top, steps)},
                          steps)};
}

static void children(cudaGraph_t graph, int count, int steps) {
    cudaGraph_t child;
    cudaGraphNode_t last = NULL;
    CHECK(cudaGraphCreate(&child, 0));
    chain(child, 5, steps);
    for (int i = 0; i < count; i++)
        CHECK(cudaGraphAddChildGraphNode(&last, graph, &last, i > 0, child));
    CHECK(cudaGraphDestroy(child));
}

static void round_trip(cudaGraph_t graph, int, int steps) {
    cudaGraphNode_t node;
    CHECK(cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, d_values, pinned, BYTES,
                                   cudaMemcpyDefault));
    node = add_kernel(graph, {node}, steps);
    CHECK(cudaGraphAddMemcpyNode1D(&node, graph, &node, 1, pinned, d_values, BYTES,
                                   cudaMemcpyDefault));
}

static double median_microseconds(cudaGraph_t graph, cudaStream_t stream) {
    cudaGraphExec_t executable;
    double times[LAUNCHES];
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    for (double &time : times) {
        const auto start = std::chrono::steady_clock::now();
        CHECK(cudaGraphLaunch(executable, stream));
        CHECK(cudaStreamSynchronize(stream));
        time = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                   .count();
    }
    CHECK(cudaGraphExecDestroy(executable));
    std::sort(times, times + LAUNCHES);
    return times[LAUNCHES / 2];
}

int main(void) {
    const struct {
        const char *name;
        void (*build)(cudaGraph_t graph, int count, int steps);
        int count, steps;
    } shapes[] = {{"One empty kernel", chain, 1, 0},
                  {"A chain of 20", chain, 20, 0},
                  {"A chain of 4 child graphs of 5", children, 4, 0},
                  {"A chain of 5 diamonds", diamonds, 5, 0},
                  {"4 side by side", side_by_side, 4, 0},
                  {"20 side by side", side_by_side, 20, 0},
                  {"A small copy in, a kernel and a copy out", round_trip, 1, 0},
                  {"A chain of 20 longer kernels", chain, 20, LONG_STEPS},
                  {"4 longer kernels side by side", side_by_side, 4, LONG_STEPS}};
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMalloc(&d_values, BYTES));
    CHECK(cudaMallocHost(&pinned, BYTES));
    for (const auto &shape : shapes) {
        cudaGraph_t graph;
        CHECK(cudaGraphCreate(&graph, 0));
        shape.build(graph, shape.count, shape.steps);
        printf("| %s | %.1f |\n", shape.name, median_microseconds(graph, stream));
        CHECK(cudaGraphDestroy(graph));
    }
    CHECK(cudaFree(d_values));
    CHECK(cudaFreeHost(pinned));
    return 0;
}
