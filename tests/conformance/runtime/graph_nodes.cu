// Graphs that are built node by node, and edited.
#include "../support/graph_nodes.cuh"

static cudaStream_t stream;
static int *d_left, *d_right, *pinned;
__device__ int table[COUNT];

__global__ void add(int *sums, const int *addends) {
    sums[threadIdx.x] += addends[threadIdx.x];
}

static void double_pinned(void *calls) {
    ++*(int *)calls;
    for (int i = 0; i < COUNT; i++) pinned[i] *= 2;
}

static void run(const char *name, cudaGraphExec_t executable) {
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaStreamSynchronize(stream));
    print_device(name, d_left);
}

static void run(const char *name, cudaGraph_t graph) {
    cudaGraphExec_t executable = instantiate(graph);
    run(name, executable);
    CHECK(cudaGraphExecDestroy(executable));
}

static void print_copy(cudaMemcpy3DParms copy) {
    printf("copy: %zu x %zu x %zu, pitches %zu %zu, sizes %zu %zu, kind %d\n", copy.extent.width,
           copy.extent.height, copy.extent.depth, copy.srcPtr.pitch, copy.dstPtr.pitch,
           copy.srcPtr.xsize, copy.srcPtr.ysize, (int)copy.kind);
}

static void every_kind(void) {
    int calls = 0, pageable[COUNT];
    cudaGraph_t graph = new_graph(), clone;
    void *arguments[] = {&d_left, &d_right};
    Node in = add_copy(graph, {}, d_left, pageable);
    Node filled = add_fill(graph, {}, {d_right, 0, 0x01020304, 4, COUNT, 1});
    Node rows = add_fill(graph, {filled}, {d_right, 32, 0xbeef, 2, 5, 3});
    Node scaled = add_kernel(graph, {in}, kernel_of(scale_and_add, d_left, 5));
    Node joined = add_empty(graph, {scaled, rows});
    Node sum = add_kernel(graph, {joined}, {(void *)add, dim3(1), dim3(COUNT), 0, arguments, NULL});
    Node out = add_copy(graph, {sum}, pinned, d_left);
    Node host = add_host(graph, {out}, {double_pinned, &calls}), to_table, from_table, found;
    CHECK(cudaGraphAddMemcpyNodeToSymbol(&to_table, graph, &host, 1, table, pinned, BYTES, 0,
                                         cudaMemcpyHostToDevice));
    CHECK(cudaGraphAddMemcpyNodeFromSymbol(&from_table, graph, &to_table, 1, d_left, table,
                                           BYTES - 8, 8, cudaMemcpyDeviceToDevice));
    print_shape("every kind", graph);
    for (int i = 0; i < COUNT; i++) pageable[i] = i * i; // read when the node runs
    run("every kind", graph);

    cudaKernelNodeParams kernel;
    CHECK(cudaGraphKernelNodeGetParams(scaled, &kernel));
    VALUE(kernel.func == (void *)scale_and_add);
    VALUE(kernel.blockDim.x);
    VALUE(*(int *)kernel.kernelParams[1]);
    kernel.blockDim.x = COUNT / 2;
    CHECK(cudaGraphKernelNodeSetParams(scaled, &kernel));
    cudaMemcpy3DParms copy;
    CHECK(cudaGraphMemcpyNodeGetParams(out, &copy));
    print_copy(copy);
    VALUE(copy.srcPtr.ptr == d_left && copy.dstPtr.ptr == pinned);
    CHECK(cudaGraphMemcpyNodeGetParams(to_table, &copy));
    VALUE(copy.kind);
    cudaMemsetParams fill;
    CHECK(cudaGraphMemsetNodeGetParams(rows, &fill));
    printf("fill: %x, %u x %zu x %zu, pitch %zu\n", fill.value, fill.elementSize, fill.width,
           fill.height, fill.pitch);
    fill.value = 0x1234;
    CHECK(cudaGraphMemsetNodeSetParams(rows, &fill));
    cudaHostNodeParams function;
    CHECK(cudaGraphHostNodeGetParams(host, &function));
    VALUE(function.fn == double_pinned && function.userData == &calls);
    run("edited", graph);

    CHECK(cudaGraphClone(&clone, graph));
    CHECK(cudaGraphNodeFindInClone(&found, host, clone));
    VALUE(place_of(clone, found));
    CHECK(cudaGraphDestroyNode(found));
    CHECK(cudaGraphNodeFindInClone(&out, out, clone));
    CHECK(cudaGraphNodeFindInClone(&to_table, to_table, clone));
    CHECK(add_edge(clone, out, to_table));
    CHECK(cudaGraphDestroy(graph));
    print_shape("clone", clone);
    run("clone", clone);
    VALUE(calls);
    CHECK(cudaGraphDestroy(clone));
}

static void edges_and_children(void) {
    cudaGraph_t graph = new_graph(), child = new_graph(), embedded;
    Node last = add_kernel(graph, {}, kernel_of(scale_and_add, d_left, 1));
    Node middle = add_kernel(graph, {last}, kernel_of(scale_and_add, d_left, 2));
    Node first = add_kernel(graph, {}, kernel_of(fill, d_left, 3)), inner;
    CHECK(remove_edge(graph, last, middle));
    CHECK(add_edge(graph, middle, last));
    CHECK(add_edge(graph, first, last));
    CHECK(add_edge(graph, first, middle));
    print_shape("backwards", graph);
    run("backwards", graph);

    add_kernel(child, {}, kernel_of(scale_and_add, d_left, 4));
    add_kernel(child, {}, kernel_of(fill, d_right, 5));
    Node once = add_child(graph, {last}, child), twice = add_child(graph, {once}, child);
    CHECK(cudaGraphChildGraphNodeGetGraph(twice, &embedded));
    size_t one = 1;
    CHECK(cudaGraphGetNodes(embedded, &inner, &one));
    cudaKernelNodeParams kernel = kernel_of(scale_and_add, d_left, 6);
    CHECK(cudaGraphKernelNodeSetParams(inner, &kernel));
    cudaGraphExec_t executable = instantiate(graph);
    run("children", executable);
    CHECK(cudaGraphExecChildGraphNodeSetParams(executable, twice, child));
    run("another child", executable);
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(child));
    CHECK(cudaGraphDestroy(graph));
}

static void executables(void) {
    int calls = 0, other_calls = 0;
    unsigned is_enabled;
    cudaGraph_t graph = new_graph();
    Node filled = add_fill(graph, {}, {d_right, 0, 7, 1, BYTES, 1});
    Node copied = add_copy(graph, {filled}, d_left, d_right);
    Node scaled = add_kernel(graph, {copied}, kernel_of(scale_and_add, d_left, 1));
    Node host = add_host(graph, {scaled}, {double_pinned, &calls});
    cudaGraphExec_t executable = instantiate(graph);
    cudaKernelNodeParams kernel = kernel_of(scale_and_add, d_left, 2);
    cudaMemsetParams words = {d_right, 0, 9, 4, COUNT, 1};
    cudaHostNodeParams function = {double_pinned, &other_calls};
    CHECK(cudaGraphLaunch(executable, stream)); // which the changes do not reach
    CHECK(cudaGraphExecKernelNodeSetParams(executable, scaled, &kernel));
    CHECK(cudaGraphExecMemsetNodeSetParams(executable, filled, &words));
    CHECK(cudaGraphExecHostNodeSetParams(executable, host, &function));
    CHECK(cudaGraphExecMemcpyNodeSetParams1D(executable, copied, d_left, d_right, BYTES / 2,
                                             cudaMemcpyDefault));
    run("set", executable);
    VALUE(10 * calls + other_calls);
    run("the graph is as it was", graph);
    CHECK(cudaGraphNodeSetEnabled(executable, scaled, 0));
    run("disabled", executable);
    cudaGraphExecUpdateResultInfo info;
    CHECK(cudaGraphExecUpdate(executable, graph, &info));
    CHECK(cudaGraphNodeGetEnabled(executable, scaled, &is_enabled));
    VALUE(is_enabled);
    run("updated", executable);
    CHECK(cudaGraphNodeSetEnabled(executable, scaled, 1));
    run("enabled", executable);
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));
}

static void events(void) {
    cudaEvent_t ready, start, stop, found;
    cudaStream_t other;
    CHECK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
    for (cudaEvent_t *event : {&ready, &start, &stop}) CHECK(cudaEventCreate(event));
    cudaGraph_t graph = new_graph();
    Node node;
    CHECK(cudaGraphAddEventWaitNode(&node, graph, NULL, 0, ready));
    CHECK(cudaGraphEventWaitNodeGetEvent(node, &found));
    VALUE(found == ready);
    CHECK(cudaGraphAddEventRecordNode(&node, graph, &node, 1, start));
    node = add_kernel(graph, {node}, kernel_of(scale_and_add, d_left, 1));
    CHECK(cudaGraphAddEventRecordNode(&node, graph, &node, 1, ready));
    CHECK(cudaGraphEventRecordNodeSetEvent(node, stop));
    cudaGraphExec_t executable = instantiate(graph);
    fill<<<1, COUNT, 0, other>>>(d_left, 40);
    CHECK(cudaEventRecord(ready, other));
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaStreamWaitEvent(other, stop));
    scale_and_add<<<1, COUNT, 0, other>>>(d_left, 2);
    CHECK(cudaStreamSynchronize(other));
    print_device("events", d_left);
    float milliseconds;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    VALUE(milliseconds > 0);
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));

    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaStreamWaitEvent(stream, ready, cudaEventWaitExternal));
    scale_and_add<<<1, COUNT, 0, stream>>>(d_left, 3);
    CHECK(cudaEventRecordWithFlags(stop, stream, cudaEventRecordExternal));
    CHECK(cudaStreamEndCapture(stream, &graph));
    print_shape("captured events", graph);
    run("captured events", graph);
    CHECK(cudaGraphDestroy(graph));
    for (cudaEvent_t event : {ready, start, stop}) CHECK(cudaEventDestroy(event));
    CHECK(cudaStreamDestroy(other));
}

static void edited_capture(void) {
    cudaStream_t side;
    cudaEvent_t event;
    cudaGraph_t graph, captured;
    cudaStreamCaptureStatus status;
    const Node *tail;
    size_t count;
    CHECK(cudaStreamCreate(&side));
    CHECK(cudaEventCreate(&event));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMemsetAsync(d_right, 1, BYTES, stream));
    CHECK(cudaEventRecord(event, stream));
    CHECK(cudaStreamWaitEvent(side, event));
    fill<<<1, COUNT, 0, stream>>>(d_left, 1);
    CHECK(cudaStreamWaitEvent(stream, event)); // which an edge already implies
    scale_and_add<<<1, COUNT, 0, stream>>>(d_left, 1);
    scale_and_add<<<1, COUNT, 0, side>>>(d_right, 2);
    CHECK(cudaEventRecord(event, side));
    CHECK(cudaStreamWaitEvent(stream, event));
    CHECK(cudaStreamWaitEvent(stream, event));
    CHECK(cudaStreamGetCaptureInfo(stream, &status, NULL, &captured, &tail, NO_EDGE_DATA & count));
    print_places("tail", captured, tail, count);
    printf("\n");
    void *arguments[] = {&d_left, &d_right};
    cudaKernelNodeParams kernel = {(void *)add, dim3(1), dim3(COUNT), 0, arguments, NULL};
    Node node;
    CHECK(cudaGraphAddKernelNode(&node, captured, tail, count, &kernel));
    CHECK(cudaStreamUpdateCaptureDependencies(stream, &node, NO_EDGE_DATA 1,
                                              cudaStreamSetCaptureDependencies));
    CHECK(cudaMemcpyAsync(pinned, d_left, BYTES, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaStreamEndCapture(stream, &graph));
    VALUE(graph == captured);
    print_shape("edited capture", graph);
    run("edited capture", graph);

    Node nodes[MOST_NODES];
    CHECK(cudaGraphGetNodes(graph, nodes, &(count = MOST_NODES)));
    cudaMemsetParams bytes;
    CHECK(cudaGraphMemsetNodeGetParams(nodes[0], &bytes));
    printf("fill: %x, %u x %zu x %zu, pitch %zu\n", bytes.value, bytes.elementSize, bytes.width,
           bytes.height, bytes.pitch);
    cudaMemcpy3DParms copy;
    CHECK(cudaGraphMemcpyNodeGetParams(nodes[count - 1], &copy));
    print_copy(copy);
    CHECK(cudaGraphKernelNodeGetParams(nodes[1], &kernel));
    VALUE(kernel.func == (void *)fill);
#if CUDART_VERSION >= 12030
    CHECK(cudaStreamBeginCaptureToGraph(stream, graph, &nodes[count - 1], NULL, 1,
                                        cudaStreamCaptureModeGlobal));
    scale_and_add<<<1, COUNT, 0, stream>>>(d_left, 8);
    CHECK(cudaStreamEndCapture(stream, &graph));
#else
    add_kernel(graph, {nodes[count - 1]}, kernel_of(scale_and_add, d_left, 8));
#endif
    run("captured into a graph", graph);
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaEventDestroy(event));
    CHECK(cudaStreamDestroy(side));
}

static void memory(void) {
    int *d_scratch;
    cudaGraph_t graph = new_graph(), freeing = new_graph();
    Node node = add_allocation(graph, {}, &d_scratch);
    node = add_kernel(graph, {node}, kernel_of(fill, d_scratch, 11));
    add_free(graph, {add_copy(graph, {node}, d_left, d_scratch)}, d_scratch);
    cudaGraphExec_t executable = instantiate(graph);
    for (int i = 0; i < 2; i++) run("allocated and freed", executable);
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));

    graph = new_graph();
    node = add_allocation(graph, {}, &d_scratch);
    add_kernel(graph, {node}, kernel_of(fill, d_scratch, 12));
    add_free(freeing, {add_copy(freeing, {}, d_left, d_scratch)}, d_scratch);
    executable = instantiate(graph, cudaGraphInstantiateFlagAutoFreeOnLaunch);
    for (int i = 0; i < 2; i++) CHECK(cudaGraphLaunch(executable, stream));
    scale_and_add<<<1, COUNT, 0, stream>>>(d_scratch, 1);
    run("freed by another graph", freeing);
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaFreeAsync(d_scratch, stream));
    CHECK(cudaGraphLaunch(executable, stream));
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(freeing));
    CHECK(cudaGraphDestroy(graph));
    print_device("outlives its graph", d_scratch);
    CHECK(cudaFree(d_scratch));

    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMallocAsync(&d_scratch, BYTES, stream));
    fill<<<1, COUNT, 0, stream>>>(d_scratch, 13);
    CHECK(cudaMemcpyAsync(d_left, d_scratch, BYTES, cudaMemcpyDeviceToDevice, stream));
    CHECK(cudaFreeAsync(d_scratch, stream));
    CHECK(cudaStreamEndCapture(stream, &graph));
    print_shape("captured memory", graph);
    executable = instantiate(graph);
    for (int i = 0; i < 2; i++) CHECK(cudaGraphLaunch(executable, stream));
    run("captured memory", executable);
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));
}

static void any_node(void) {
    cudaGraph_t graph = new_graph();
    cudaKernelNodeParams kernel = kernel_of(fill, d_left, 21);
#if CUDART_VERSION >= 12020
    Node node;
    cudaGraphNodeParams any = {cudaGraphNodeTypeKernel};
    any.kernel.func = kernel.func;
    any.kernel.gridDim = kernel.gridDim;
    any.kernel.blockDim = kernel.blockDim;
    any.kernel.kernelParams = kernel.kernelParams;
    CHECK(cudaGraphAddNode(&node, graph, NULL, NO_EDGE_DATA 0, &any));
    any.kernel.func = (void *)scale_and_add;
    CHECK(cudaGraphNodeSetParams(node, &any));
#else
    kernel.func = (void *)scale_and_add;
    add_kernel(graph, {}, kernel);
#endif
    run("any node", graph);
    CHECK(cudaGraphDestroy(graph));
}

int main(void) {
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMallocHost(&pinned, BYTES));
    d_left = filled_buffer(1);
    d_right = filled_buffer(1000);
    every_kind();
    edges_and_children();
    executables();
    events();
    edited_capture();
    memory();
    any_node();
    CHECK(cudaFree(d_left));
    CHECK(cudaFree(d_right));
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaStreamDestroy(stream));
    return 0;
}
