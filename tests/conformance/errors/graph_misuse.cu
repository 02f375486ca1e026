// What the calls that build, edit and update graphs answer when they are misused.
#include "../support/graph_nodes.cuh"

static cudaStream_t stream;
static cudaEvent_t event;
static int *d_values, *d_others, *pinned, pageable[COUNT];
static cudaGraph_t graph, other;
static cudaGraphExec_t executable;
static Node node;

static void nothing(void *) {}

static cudaError_t try_kernel(dim3 grid, dim3 block, unsigned shared_bytes) {
    cudaKernelNodeParams kernel = kernel_of(fill, d_values, 0);
    kernel = {kernel.func, grid, block, shared_bytes, kernel.kernelParams, NULL};
    return cudaGraphAddKernelNode(&node, graph, NULL, 0, &kernel);
}

static cudaError_t try_kernel(cudaKernelNodeParams kernel) {
    return cudaGraphAddKernelNode(&node, graph, NULL, 0, &kernel);
}

static cudaError_t try_fill(cudaMemsetParams fill) {
    return cudaGraphAddMemsetNode(&node, graph, NULL, 0, &fill);
}

static cudaError_t try_copy(void *to, void *from, size_t bytes, cudaMemcpyKind kind) {
    return cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, to, from, bytes, kind);
}

static cudaError_t try_rows(size_t pitch, size_t width, size_t height) {
    cudaMemcpy3DParms copy = {};
    copy.dstPtr = {d_values, pitch, width, height};
    copy.srcPtr = {pinned, pitch, width, height};
    copy.extent = {width, height, 1};
    copy.kind = cudaMemcpyHostToDevice;
    return cudaGraphAddMemcpyNode(&node, graph, NULL, 0, &copy);
}

static cudaError_t try_after(After after) {
    return cudaGraphAddEmptyNode(&node, graph, after.begin(), after.size());
}

static void adding(void) {
    TRY(cudaGraphCreate(&graph, 1));
    TRY(cudaGraphCreate(NULL, 0));
    graph = new_graph(), other = new_graph();
    Node first = add_empty(graph, {}), foreign = add_empty(other, {});
    TRY(cudaGraphAddEmptyNode(NULL, graph, NULL, 0));
    TRY(cudaGraphAddEmptyNode(&node, NULL, NULL, 0));
    TRY(cudaGraphAddEmptyNode(&node, graph, NULL, 1));
    TRY(cudaGraphAddEmptyNode(&node, graph, &first, 0));
    TRY(try_after({foreign}));
    TRY(try_after({first, first}));
    TRY(try_after({NULL}));
    TRY(cudaGraphAddKernelNode(&node, graph, NULL, 0, NULL));
    TRY(try_kernel(0, 1, 0));
    TRY(try_kernel(1, 0, 0));
    TRY(try_kernel(1, 2000, 0));
    TRY(try_kernel(dim3(1, 70000), 1, 0));
    TRY(try_kernel(1, 1, 100000));
    TRY(try_kernel({NULL, 1, 1, 0, NULL, NULL}));
    TRY(try_kernel({(void *)fill, 1, 1, 0, NULL, NULL}));
    TRY(try_fill({d_values, 0, 0, 3, 1, 1}));
    TRY(try_fill({d_values, 0, 0, 0, 1, 1}));
    TRY(try_fill({d_values, 0, 0, 8, 1, 1}));
    TRY(try_fill({d_values, 0, 0, 4, BYTES, 1}));
    TRY(try_fill({d_values, 0, 0, 4, 0, 1}));
    TRY(try_fill({d_values, 0, 0, 4, 1, 0}));
    TRY(try_fill({d_values, 0, 0, 4, 2, 2}));
    TRY(try_fill({d_values, 10, 0, 4, 2, 2}));
    TRY(try_fill({d_values, 0, 0x1234, 1, 2, 1}));
    TRY(try_fill({(char *)d_values + 2, 0, 0, 4, 1, 1}));
    TRY(try_fill({pageable, 0, 0, 4, 1, 1}));
    TRY(try_fill({pinned, 0, 0, 4, 1, 1}));
    TRY(try_fill({NULL, 0, 0, 4, 1, 1}));
    TRY(try_copy(d_values, pinned, 0, cudaMemcpyHostToDevice));
    TRY(try_copy(d_values, pinned, 2 * BYTES, cudaMemcpyHostToDevice));
    TRY(try_copy(d_values, NULL, BYTES, cudaMemcpyHostToDevice));
    TRY(try_copy(pageable, d_values, BYTES, cudaMemcpyHostToDevice));
    TRY(try_copy(pageable, pinned, BYTES, cudaMemcpyHostToHost));
    TRY(try_copy(d_values, pinned, BYTES, (cudaMemcpyKind)7));
    TRY(try_rows(0, BYTES, 1));
    TRY(try_rows(8, 16, 1));
    TRY(try_rows(8, 16, 2));
    TRY(try_rows(16, 16, 0));
    cudaHostNodeParams no_function = {};
    TRY(cudaGraphAddHostNode(&node, graph, NULL, 0, &no_function));
    TRY(cudaGraphAddChildGraphNode(&node, graph, NULL, 0, NULL));
}

static void edges(void) {
    graph = new_graph(), other = new_graph();
    Node a = add_empty(graph, {}), b = add_empty(graph, {a}), c = add_empty(graph, {b});
    Node foreign = add_empty(other, {}), from[] = {a, a, NULL, a}, to[] = {c, b, NULL, a};
    TRY(add_edge(graph, a, b));
    TRY(add_edge(graph, a, a));
    TRY(add_edge(graph, a, foreign));
    TRY(add_edge(other, a, c));
    TRY(remove_edge(graph, a, c));
    TRY(cudaGraphAddDependencies(graph, NULL, NULL, NO_EDGE_DATA 0));
    TRY(cudaGraphAddDependencies(graph, NULL, NULL, NO_EDGE_DATA 1));
    TRY(cudaGraphAddDependencies(graph, from, to, NO_EDGE_DATA 2));
    print_shape("after a list that was half right", graph);
    size_t count = 0;
    TRY(cudaGraphGetNodes(graph, from, &count));
    VALUE(count);
    TRY(cudaGraphGetNodes(graph, from, &(count = 4)));
    VALUE(10 * count + !from[3]);
    TRY(cudaGraphGetEdges(graph, from, NULL, NO_EDGE_DATA & count));
    TRY(cudaGraphGetEdges(graph, from, to, NO_EDGE_DATA & (count = 1)));
    VALUE(count);
    TRY(cudaGraphGetRootNodes(graph, NULL, NULL));
    TRY(add_edge(graph, c, a));
    TRY(cudaGraphInstantiate(&executable, graph, 0));
    cudaGraphInstantiateParams parameters = {};
    TRY(cudaGraphInstantiateWithParams(&executable, graph, &parameters));
    VALUE(parameters.result_out);
    TRY(cudaGraphAddChildGraphNode(&node, other, NULL, 0, graph));
    TRY(cudaGraphInstantiate(&executable, other, 0));
    TRY(remove_edge(graph, c, a));
    TRY(cudaGraphInstantiate(&executable, graph, 0x100));
    TRY(cudaGraphInstantiate(&executable, graph, cudaGraphInstantiateFlagUpload));
    parameters.flags = cudaGraphInstantiateFlagUpload | cudaGraphInstantiateFlagUseNodePriority;
    TRY(cudaGraphInstantiateWithParams(&executable, graph, &parameters));
    unsigned long long flags = 0;
    TRY(cudaGraphExecGetFlags(executable, &flags));
    VALUE(flags);
    TRY(cudaGraphExecGetFlags(instantiate(graph, cudaGraphInstantiateFlagAutoFreeOnLaunch),
                              &flags));
    VALUE(flags);
    TRY(cudaGraphNodeFindInClone(&node, a, other));
    TRY(cudaGraphClone(&other, graph));
    TRY(cudaGraphNodeFindInClone(&node, add_empty(graph, {}), other));
    TRY(cudaGraphChildGraphNodeGetGraph(a, &other));
    TRY(cudaGraphChildGraphNodeGetGraph(add_child(graph, {}, new_graph()), &other));
    TRY(cudaGraphDestroy(other));
    TRY(cudaGraphDestroyNode(NULL));
    TRY(cudaGraphDebugDotPrint(graph, "/no/such/folder/graph.dot", 0));
    TRY(cudaGraphDebugDotPrint(graph, NULL, 0));
}

static cudaError_t set_fill(Node of, cudaMemsetParams fill) {
    return cudaGraphExecMemsetNodeSetParams(executable, of, &fill);
}

static cudaError_t set_copy(Node of, void *to, void *from, size_t bytes) {
    return cudaGraphExecMemcpyNodeSetParams1D(executable, of, to, from, bytes, cudaMemcpyDefault);
}

static void setting(void) {
    graph = new_graph();
    cudaKernelNodeParams kernel = kernel_of(fill, d_values, 0);
    cudaMemsetParams bytes = {d_values, 0, 0, 1, 8, 1};
    Node launch = add_kernel(graph, {}, kernel), filled = add_fill(graph, {launch}, bytes);
    Node rows = add_fill(graph, {filled}, {d_values, 16, 0, 1, 8, 2});
    Node copied = add_copy(graph, {rows}, d_values, pinned), empty = add_empty(graph, {copied});
    Node host = add_host(graph, {empty}, {nothing, NULL}), inner;
    other = new_graph();
    add_kernel(other, {}, kernel);
    Node child = add_child(graph, {host}, other);
    executable = instantiate(graph);
    unsigned is_enabled;
    cudaEvent_t found;
    TRY(cudaGraphKernelNodeGetParams(filled, &kernel));
    kernel = kernel_of(scale_and_add, d_values, 0);
    TRY(cudaGraphKernelNodeSetParams(filled, &kernel));
    TRY(cudaGraphMemsetNodeSetParams(launch, &bytes));
    TRY(cudaGraphEventRecordNodeGetEvent(empty, &found));
    TRY(cudaGraphExecKernelNodeSetParams(executable, filled, &kernel));
    TRY(cudaGraphExecKernelNodeSetParams(executable, launch, &kernel));
    TRY(cudaGraphExecKernelNodeSetParams(executable, add_kernel(graph, {}, kernel), &kernel));
    TRY(cudaGraphExecKernelNodeSetParams(executable, add_kernel(other, {}, kernel), &kernel));
    TRY(cudaGraphExecChildGraphNodeSetParams(executable, child, other));
    size_t count = 1;
    CHECK(cudaGraphChildGraphNodeGetGraph(child, &other));
    CHECK(cudaGraphGetNodes(other, &inner, &count));
    TRY(cudaGraphExecKernelNodeSetParams(executable, inner, &kernel));
    kernel.blockDim = 2000;
    TRY(cudaGraphExecKernelNodeSetParams(executable, launch, &kernel));
    TRY(set_fill(filled, {d_others, 0, 1, 4, COUNT, 1}));
    TRY(set_fill(filled, {d_values, 16, 0, 1, 8, 2}));
    TRY(set_fill(filled, {pinned, 0, 0, 1, 8, 1}));
    TRY(set_fill(rows, {d_others, 16, 1, 1, 8, 2}));
    TRY(set_fill(rows, {d_values, 16, 0, 1, 4, 2}));
    TRY(set_fill(rows, {d_values, 16, 0, 1, 8, 3}));
    TRY(set_copy(copied, d_others, pinned, 8));
    TRY(set_copy(copied, d_values, pinned, 0));
    TRY(set_copy(copied, d_values, d_others, 8));
    TRY(set_copy(copied, pinned, d_values, 8));
    TRY(set_copy(copied, d_values, pageable, 8));
    TRY(cudaGraphNodeSetEnabled(executable, copied, 0));
    TRY(cudaGraphNodeSetEnabled(executable, empty, 0));
    TRY(cudaGraphNodeSetEnabled(executable, host, 0));
    TRY(cudaGraphNodeSetEnabled(executable, child, 0));
    TRY(cudaGraphNodeGetEnabled(executable, host, &is_enabled));

    cudaKernelNodeAttrValue value = {};
    value.priority = -2;
    TRY(cudaGraphKernelNodeSetAttribute(launch, cudaKernelNodeAttributePriority, &value));
    TRY(cudaGraphKernelNodeSetAttribute(filled, cudaKernelNodeAttributePriority, &value));
    value.priority = 0;
    TRY(cudaGraphKernelNodeGetAttribute(launch, cudaKernelNodeAttributePriority, &value));
    VALUE(value.priority);
    TRY(cudaGraphKernelNodeGetAttribute(launch, cudaLaunchAttributeSynchronizationPolicy, &value));
}

// A copy may change its memory, but not the direction that it was given.
static void directions(void) {
    const cudaMemcpyKind kinds[] = {cudaMemcpyHostToDevice, cudaMemcpyDeviceToDevice,
                                    cudaMemcpyDefault};
    for (int i = 0; i < 18; i++) {
        const cudaMemcpyKind before = kinds[i / 3 % 3], after = kinds[i % 3];
        int *const from = before == cudaMemcpyDeviceToDevice ? d_others : pinned;
        int *const new_from = after == cudaMemcpyDeviceToDevice ? d_others : pinned;
        size_t one = 1;
        cudaGraphExecUpdateResultInfo info = {};
        if (i < 9) {
            graph = new_graph();
            CHECK(try_copy(d_values, from, 8, before));
        } else {
            CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
            CHECK(cudaMemcpyAsync(d_values, from, 8, before, stream));
            CHECK(cudaStreamEndCapture(stream, &graph));
            CHECK(cudaGraphGetNodes(graph, &node, &one));
        }
        cudaError_t set = cudaGraphExecMemcpyNodeSetParams1D(instantiate(graph), node, d_values,
                                                             new_from, 16, after);
        executable = instantiate(graph);
        CHECK(cudaGraphMemcpyNodeSetParams1D(node, d_values, new_from, 16, after));
        cudaGraphExecUpdate(executable, graph, &info);
        printf("%s copy of kind %d to %d -> %s, update %d\n", i < 9 ? "added" : "captured",
               (int)before, (int)after, cudaGetErrorName(set), (int)info.result);
        cudaGetLastError();
    }
}

enum Change {
    SAME,
    MORE_NODES,
    MORE_EDGES,
    OTHER_EDGE,
    SWAPPED_EDGES,
    SWAPPED_ROOTS,
    OTHER_TYPE,
    OTHER_KERNEL,
    OTHER_DIRECTION,
    OTHER_ROWS,
    OTHER_CHILD,
    COOPERATIVE,
    OTHER_PRIORITY,
    SHARED_DEPENDENCY,
    CHANGES
};

static cudaGraph_t changed_graph(int change) {
    cudaGraph_t made = new_graph(), child = new_graph();
    Node a = change == SWAPPED_ROOTS ? NULL : add_empty(made, {});
    Node b =
        add_kernel(made, {}, kernel_of(change == OTHER_KERNEL ? scale_and_add : fill, d_values, 0));
    if (!a) a = add_empty(made, {});
    Node c = change == SWAPPED_EDGES ? add_empty(made, {b, a}) : add_empty(made, {a, b});
    Node d = change == OTHER_TYPE ? add_host(made, {c}, {nothing, NULL}) : add_empty(made, {c});
    Node e = change == OTHER_DIRECTION ? add_copy(made, {d}, pinned, d_values)
                                       : add_copy(made, {d}, d_values, pinned);
    Node f = add_fill(made, {change == OTHER_EDGE ? d : e},
                      {d_values, 16, 0, 1, 8, change == OTHER_ROWS ? 3U : 2U});
    if (change == OTHER_CHILD) add_empty(child, {});
    add_empty(child, {});
    add_child(made, {f, change == SHARED_DEPENDENCY ? d : c}, child);
    cudaKernelNodeAttrValue value = {};
    value.cooperative = change == COOPERATIVE;
    CHECK(cudaGraphKernelNodeSetAttribute(b, cudaKernelNodeAttributeCooperative, &value));
    value.priority = -(change == OTHER_PRIORITY);
    CHECK(cudaGraphKernelNodeSetAttribute(b, cudaKernelNodeAttributePriority, &value));
    if (change == MORE_NODES) add_empty(made, {f});
    if (change == MORE_EDGES) CHECK(add_edge(made, a, d));
    return made;
}

static void updating(void) {
    for (int change = SAME; change < CHANGES; change++) {
        cudaGraphExecUpdateResultInfo info = {};
        graph = changed_graph(change);
        cudaError_t error = cudaGraphExecUpdate(instantiate(changed_graph(SAME)), graph, &info);
        printf("change %d -> %s, result %d, node %d (%d), from %d\n", change,
               cudaGetErrorName(error), (int)info.result, place_of(graph, info.errorNode),
               !!info.errorNode, place_of(graph, info.errorFromNode));
        cudaGetLastError();
    }
}

static void print_graph_memory(const char *when) {
    printf("%s:", when);
    for (int i = 0; i < 4; i++) {
        unsigned long long bytes = 0;
        CHECK(cudaDeviceGetGraphMemAttribute(0, (cudaGraphMemAttributeType)i, &bytes));
        printf(" %llu", bytes);
    }
    printf("\n");
}

static void memory(void) {
    int *d_scratch;
    cudaGraphExec_t second;
    cudaGraph_t clone;
    graph = new_graph(), other = new_graph();
    cudaMemAllocNodeParams allocation = {};
    allocation.bytesize = BYTES;
    TRY(cudaGraphAddMemAllocNode(&node, graph, NULL, 0, &allocation));
    TRY(cudaGraphAddMemAllocNode(&node, other, NULL, 0, &(allocation = allocation_of(0))));
    other = new_graph();
    Node made = add_allocation(graph, {}, &d_scratch), empty = add_empty(graph, {made});
    TRY(cudaGraphAddMemFreeNode(&node, graph, &made, 1, d_values));
    TRY(cudaGraphAddMemFreeNode(&node, graph, &made, 1, NULL));
    TRY(cudaGraphAddMemFreeNode(&node, graph, &made, 1, d_scratch + 1));
    TRY(cudaGraphClone(&clone, graph));
    TRY(cudaGraphAddChildGraphNode(&node, other, NULL, 0, graph));
    TRY(remove_edge(graph, made, empty));
    TRY(cudaGraphDestroyNode(add_empty(graph, {})));
    TRY(add_edge(graph, made, add_empty(graph, {})));
    print_graph_memory("built");
    executable = instantiate(graph);
    TRY(cudaGraphInstantiate(&second, graph, 0));
    TRY(cudaFree(d_scratch));
    TRY(cudaGraphLaunch(executable, stream));
    TRY(cudaGraphLaunch(executable, stream));
    TRY(cudaStreamSynchronize(stream));
    print_graph_memory("launched");
    TRY(cudaFree(d_scratch));
    TRY(cudaFree(d_scratch));
    print_graph_memory("freed");
    TRY(cudaDeviceGraphMemTrim(0));
    print_graph_memory("trimmed");
    unsigned long long bytes = 1;
    TRY(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &bytes));
    TRY(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &(bytes = 0)));
    TRY(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &bytes));
    print_graph_memory("reset");
    add_free(other, {}, d_scratch);
    TRY(cudaGraphAddMemFreeNode(&node, other, NULL, 0, d_scratch));
    TRY(cudaGraphAddMemFreeNode(&node, new_graph(), NULL, 0, d_scratch));
    TRY(cudaGraphAddMemFreeNode(&node, graph, &made, 1, d_scratch));
    TRY(cudaGraphLaunch(instantiate(other), stream));
    TRY(cudaStreamSynchronize(stream));

    graph = new_graph();
    made = add_allocation(graph, {}, &d_scratch);
    TRY(cudaGraphAddMemFreeNode(&node, graph, NULL, 0, d_scratch));
    graph = new_graph();
    made = add_allocation(graph, {}, &d_scratch);
    add_free(graph, {made}, d_scratch);
    TRY(cudaGraphAddMemFreeNode(&node, new_graph(), NULL, 0, d_scratch));
    executable = instantiate(graph);
    TRY(cudaGraphLaunch(executable, stream));
    TRY(cudaStreamSynchronize(stream));
    print_graph_memory("allocated and freed");
    TRY(cudaFree(d_scratch));
    cudaGraphExecUpdateResultInfo info;
    TRY(cudaGraphExecUpdate(executable, graph, &info));
    TRY(cudaGraphExecDestroy(executable));
    TRY(cudaGraphInstantiate(&executable, graph, 0));
    TRY(cudaDeviceGraphMemTrim(0));
    print_graph_memory("trimmed again");

    CHECK(cudaMallocAsync(&d_scratch, BYTES, stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaFreeAsync(d_scratch, stream));
    TRY(cudaStreamEndCapture(stream, &graph));
}

static void capturing(void) {
    cudaStreamCaptureStatus status;
    cudaGraph_t ended;
    unsigned long long first = 0, second = 0;
    Node foreign = add_empty(other = new_graph(), {});
    TRY(cudaStreamGetCaptureInfo(stream, &status));
    VALUE(status);
    TRY(cudaStreamUpdateCaptureDependencies(stream, &foreign, NO_EDGE_DATA 1, 0));
    TRY(cudaEventRecordWithFlags(event, stream, cudaEventRecordExternal));
    TRY(cudaEventRecordWithFlags(event, stream, 2));
    TRY(cudaStreamWaitEvent(stream, event, cudaEventWaitExternal));
    TRY(cudaStreamWaitEvent(stream, event, 2));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaStreamGetCaptureInfo(stream, &status, &first, &graph));
    TRY(cudaStreamUpdateCaptureDependencies(stream, &foreign, NO_EDGE_DATA 1, 0));
    TRY(cudaStreamUpdateCaptureDependencies(stream, NULL, NO_EDGE_DATA 0, 2));
    add_empty(graph, {});
    TRY(cudaStreamEndCapture(stream, &ended));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaStreamGetCaptureInfo(stream, &status, &second, &graph));
    VALUE(first != second);
    fill<<<1, 1, 0, stream>>>(d_values, 0);
    TRY(cudaStreamUpdateCaptureDependencies(stream, NULL, NO_EDGE_DATA 0, 1));
    fill<<<1, 1, 0, stream>>>(d_others, 0);
    TRY(cudaStreamEndCapture(stream, &ended));
    for (int i = 0; i < 4; i++) {
        CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        CHECK(cudaStreamGetCaptureInfo(stream, &status, NULL, &graph));
        if (i == 0) TRY(cudaGraphInstantiate(&executable, graph, 0));
        if (i == 1) TRY(cudaGraphClone(&ended, graph));
        if (i == 2) TRY(cudaGraphDestroyNode(add_empty(graph, {})));
        if (i == 3) TRY(cudaGraphDestroy(graph));
        TRY(cudaStreamEndCapture(stream, &ended));
    }
}

// A stream is destroyed while it captures: one that has joined the first, one that has not, and the
// first itself.
static void destroying(void) {
    for (int i = 0; i < 3; i++) {
        cudaStream_t first, side;
        cudaStreamCaptureStatus status;
        CHECK(cudaStreamCreate(&first));
        CHECK(cudaStreamCreate(&side));
        CHECK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
        CHECK(cudaEventRecord(event, first));
        CHECK(cudaStreamWaitEvent(side, event));
        fill<<<1, 1, 0, side>>>(d_values, 0);
        CHECK(cudaEventRecord(event, side));
        if (i == 0) CHECK(cudaStreamWaitEvent(first, event));
        TRY(cudaStreamDestroy(i < 2 ? side : first));
        if (i < 2) TRY(cudaStreamEndCapture(first, &graph));
        if (i == 2) TRY(cudaStreamIsCapturing(side, &status));
        if (i == 2) VALUE(status);
    }
    TRY(cudaDeviceSynchronize());
}

int main(void) {
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaEventCreate(&event));
    CHECK(cudaMallocHost(&pinned, BYTES));
    d_values = filled_buffer(0);
    d_others = filled_buffer(0);
    for (void (*part)(void) :
         {adding, edges, setting, directions, updating, memory, capturing, destroying})
        part();
    return 0;
}
