// The calls that add a node of each type, and that read or change its parameters.
#include "runtime/graph.h"

#define BEGIN_ADDING                                                  \
    NEEDS_CONTEXT;                                                    \
    REQUIRE_POINTER(pGraphNode);                                      \
    TRY(require_dependencies(graph, pDependencies, numDependencies)); \
    NodeWork work = {0}

static cudaError_t finish_adding(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *after, size_t count, NodeWork work) {
    *node = graph_add(graph, after, count, work);
    SPEND(card->graph_build_seconds);
    return cudaSuccess;
}

// In these, `make` is an expression of the call's last parameters that fills in `work`.
#define ADD_CALL(name, make, ...)                                                                 \
    cudaError_t name(cudaGraphNode_t *pGraphNode, cudaGraph_t graph,                              \
                     const cudaGraphNode_t *pDependencies, size_t numDependencies, __VA_ARGS__) { \
        BEGIN_ADDING;                                                                             \
        TRY(make);                                                                                \
        return finish_adding(pGraphNode, graph, pDependencies, numDependencies, work);            \
    }
#define SET_CALL(name, type, make, ...)                   \
    cudaError_t name(cudaGraphNode_t node, __VA_ARGS__) { \
        NEEDS_CONTEXT;                                    \
        TRY(require_node(node, type));                    \
        NodeWork work = {.hints = node->work.hints};      \
        TRY(make);                                        \
        node_set_work(node, work);                        \
        return cudaSuccess;                               \
    }
#define EXECUTABLE_SET_CALL(name, type, make, ...)                                    \
    cudaError_t name(cudaGraphExec_t executable, cudaGraphNode_t node, __VA_ARGS__) { \
        NEEDS_CONTEXT;                                                                \
        TRY(executable_find(executable, node, &node));                                \
        TRY(require_node(node, type));                                                \
        NodeWork work = {.hints = node->work.hints};                                  \
        TRY(make);                                                                    \
        return executable_set_work(node, work);                                       \
    }
/** Defines cudaGraphAddKernelNode(), cudaGraphKernelNodeSetParams() and so on. */
#define NODE_CALLS(kind, setter, form, type, ...)                    \
    ADD_CALL(cudaGraphAdd##kind##Node##form, __VA_ARGS__)            \
    SET_CALL(cudaGraph##kind##Node##setter##form, type, __VA_ARGS__) \
    EXECUTABLE_SET_CALL(cudaGraphExec##kind##Node##setter##form, type, __VA_ARGS__)

// clang-format off
NODE_CALLS(Kernel, SetParams, , cudaGraphNodeTypeKernel, kernel_work(&work, pNodeParams),
           const struct cudaKernelNodeParams *pNodeParams)
NODE_CALLS(Memcpy, SetParams, , cudaGraphNodeTypeMemcpy, copy_work(&work, pNodeParams),
           const struct cudaMemcpy3DParms *pNodeParams)
NODE_CALLS(Memcpy, SetParams, 1D, cudaGraphNodeTypeMemcpy,
           flat_copy_work(&work, dst, src, count, kind),
           void *dst, const void *src, size_t count, enum cudaMemcpyKind kind)
NODE_CALLS(Memcpy, SetParams, ToSymbol, cudaGraphNodeTypeMemcpy,
           to_symbol_work(&work, symbol, src, count, offset, kind), const void *symbol,
           const void *src, size_t count, size_t offset, enum cudaMemcpyKind kind)
NODE_CALLS(Memcpy, SetParams, FromSymbol, cudaGraphNodeTypeMemcpy,
           from_symbol_work(&work, dst, symbol, count, offset, kind), void *dst,
           const void *symbol, size_t count, size_t offset, enum cudaMemcpyKind kind)
NODE_CALLS(Memset, SetParams, , cudaGraphNodeTypeMemset, fill_work(&work, pNodeParams),
           const struct cudaMemsetParams *pNodeParams)
NODE_CALLS(Host, SetParams, , cudaGraphNodeTypeHost, host_work(&work, pNodeParams),
           const struct cudaHostNodeParams *pNodeParams)
NODE_CALLS(EventRecord, SetEvent, , cudaGraphNodeTypeEventRecord,
           event_work(&work, event, TO_RECORD), cudaEvent_t event)
NODE_CALLS(EventWait, SetEvent, , cudaGraphNodeTypeWaitEvent,
           event_work(&work, event, TO_WAIT), cudaEvent_t event)
ADD_CALL(cudaGraphAddChildGraphNode, child_work(&work, childGraph), cudaGraph_t childGraph)
EXECUTABLE_SET_CALL(cudaGraphExecChildGraphNodeSetParams, cudaGraphNodeTypeGraph,
                    child_work(&work, childGraph), cudaGraph_t childGraph)
ADD_CALL(cudaGraphAddMemFreeNode, free_work(&work, graph, dptr), void *dptr)

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *pGraphNode, cudaGraph_t graph,
                                  const cudaGraphNode_t *pDependencies, size_t numDependencies) {
    // clang-format on
    BEGIN_ADDING;
    work = work_of_task((Task){.kind = OP_EVENT});
    return finish_adding(pGraphNode, graph, pDependencies, numDependencies, work);
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *pGraphNode, cudaGraph_t graph,
                                     const cudaGraphNode_t *pDependencies, size_t numDependencies,
                                     struct cudaMemAllocNodeParams *nodeParams) {
    BEGIN_ADDING;
    REQUIRE_POINTER(nodeParams);
    TRY(allocation_work(&work, graph, &nodeParams->poolProps, nodeParams->bytesize,
                        &nodeParams->dptr));
    return finish_adding(pGraphNode, graph, pDependencies, numDependencies, work);
}

#if CUDART_VERSION >= 12020
static cudaError_t any_work(NodeWork *work, cudaGraph_t graph, struct cudaGraphNodeParams *any) {
    switch (any->type) {
    case cudaGraphNodeTypeKernel:
        return kernel_work(
            work, &(struct cudaKernelNodeParams){any->kernel.func, any->kernel.gridDim,
                                                 any->kernel.blockDim, any->kernel.sharedMemBytes,
                                                 any->kernel.kernelParams, any->kernel.extra});
    case cudaGraphNodeTypeMemcpy:
        return copy_work(work, &any->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
        return fill_work(work, &(struct cudaMemsetParams){
                                   any->memset.dst, any->memset.pitch, any->memset.value,
                                   any->memset.elementSize, any->memset.width, any->memset.height});
    case cudaGraphNodeTypeHost:
        return host_work(work, &(struct cudaHostNodeParams){any->host.fn, any->host.userData});
    case cudaGraphNodeTypeGraph:
#if CUDART_VERSION >= 12090
        if (any->graph.ownership) lack("child graphs that are moved into their parent");
#endif
        return child_work(work, any->graph.graph);
    case cudaGraphNodeTypeEmpty:
        *work = work_of_task((Task){.kind = OP_EVENT});
        return cudaSuccess;
    case cudaGraphNodeTypeWaitEvent:
        return event_work(work, any->eventWait.event, TO_WAIT);
    case cudaGraphNodeTypeEventRecord:
        return event_work(work, any->eventRecord.event, TO_RECORD);
    case cudaGraphNodeTypeMemAlloc:
        return allocation_work(work, graph, &any->alloc.poolProps, any->alloc.bytesize,
                               &any->alloc.dptr);
    case cudaGraphNodeTypeMemFree:
        return free_work(work, graph, any->free.dptr);
    default:
        if ((unsigned)any->type >= cudaGraphNodeTypeCount)
            return refuse_value("is given %d, which is no type of node", (int)any->type);
        lack(any->type < cudaGraphNodeTypeMemAlloc ? "external semaphores"
                                                   : "conditional graph nodes");
    }
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t *pGraphNode, cudaGraph_t graph,
                             const cudaGraphNode_t *pDependencies,
                             EDGE_DATA(const cudaGraphEdgeData *dependencyData)
                                 size_t numDependencies,
                             struct cudaGraphNodeParams *nodeParams) {
    BEGIN_ADDING;
    REQUIRE_POINTER(nodeParams);
    REQUIRE_PLAIN_EDGES(dependencyData, numDependencies);
    TRY(any_work(&work, graph, nodeParams));
    return finish_adding(pGraphNode, graph, pDependencies, numDependencies, work);
}

static cudaError_t any_new_work(NodeWork *work, const GraphNode *node,
                                struct cudaGraphNodeParams *nodeParams) {
    REQUIRE_POINTER(nodeParams);
    if (nodeParams->type != node->work.type)
        return refuse_value("is given %s, and parameters of another type",
                            node_type_name(node->work.type));
    if (node->work.task.kind == OP_ALLOCATE || node->work.task.kind == OP_FREE)
        return refuse_graph(cudaErrorNotSupported, "cannot change %s",
                            node_type_name(node->work.type));
    return any_work(work, node->graph, nodeParams);
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, struct cudaGraphNodeParams *nodeParams) {
    NEEDS_CONTEXT;
    TRY(require_handle(node, HANDLE_NODE));
    NodeWork work = {.hints = node->work.hints};
    TRY(any_new_work(&work, node, nodeParams));
    node_set_work(node, work);
    return cudaSuccess;
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t graphExec, cudaGraphNode_t node,
                                       struct cudaGraphNodeParams *nodeParams) {
    NEEDS_CONTEXT;
    TRY(executable_find(graphExec, node, &node));
    NodeWork work = {.hints = node->work.hints};
    TRY(any_new_work(&work, node, nodeParams));
    return executable_set_work(node, work);
}
#endif

#define BEGIN_READING(type, result) \
    NEEDS_CONTEXT;                  \
    TRY(require_node(node, type));  \
    REQUIRE_POINTER(result)

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node,
                                         struct cudaKernelNodeParams *pNodeParams) {
    BEGIN_READING(cudaGraphNodeTypeKernel, pNodeParams);
    const Task *task = &node->work.task;
    if (!task->function) lack("the parameters of a library's kernels");
    const Launch *launch = &task->launch;
    const PtxVariableList *parameters = &launch->kernel->entry->ptx->parameters;
    if (!node->arguments)
        node->arguments = (void **)heap_allocate(parameters->count, sizeof(void *));
    for (size_t i = 0; i < parameters->count; i++)
        node->arguments[i] = (char *)task->bytes + parameters->items[i]->frame_offset;
    *pNodeParams =
        (struct cudaKernelNodeParams){pointer_from((uintptr_t)task->function),
                                      {launch->grid.x, launch->grid.y, launch->grid.z},
                                      {launch->block.x, launch->block.y, launch->block.z},
                                      launch->dynamic_shared_bytes,
                                      .kernelParams = node->arguments};
    return cudaSuccess;
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node,
                                         struct cudaMemcpy3DParms *pNodeParams) {
    BEGIN_READING(cudaGraphNodeTypeMemcpy, pNodeParams);
    *pNodeParams = node->work.copy;
    return cudaSuccess;
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node,
                                         struct cudaMemsetParams *pNodeParams) {
    BEGIN_READING(cudaGraphNodeTypeMemset, pNodeParams);
    const Transfer *fill = &node->work.task.transfer;
    const unsigned size = node->work.element_bytes;
    if (fill->depth > 1) lack("the parameters of a captured fill in three dimensions");
    *pNodeParams = (struct cudaMemsetParams){pointer_from(fill->to.address),
                                             fill->height > 1 ? fill->to.pitch : 0,
                                             (unsigned)(fill->pattern & low_bits(8 * size)),
                                             size,
                                             fill->width / size,
                                             fill->height};
    return cudaSuccess;
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node,
                                       struct cudaHostNodeParams *pNodeParams) {
    BEGIN_READING(cudaGraphNodeTypeHost, pNodeParams);
    *pNodeParams =
        (struct cudaHostNodeParams){node->work.task.host.function, node->work.task.host.data};
    return cudaSuccess;
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *pGraph) {
    BEGIN_READING(cudaGraphNodeTypeGraph, pGraph);
    *pGraph = node->work.child;
    return cudaSuccess;
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event_out) {
    BEGIN_READING(cudaGraphNodeTypeEventRecord, event_out);
    *event_out = node->work.task.event;
    return cudaSuccess;
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event_out) {
    BEGIN_READING(cudaGraphNodeTypeWaitEvent, event_out);
    *event_out = node->work.task.event;
    return cudaSuccess;
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           struct cudaMemAllocNodeParams *params_out) {
    BEGIN_READING(cudaGraphNodeTypeMemAlloc, params_out);
    const Allocation *allocation = memory_near(node->work.task.transfer.to.address);
    *params_out = (struct cudaMemAllocNodeParams){
        .poolProps = {cudaMemAllocationTypePinned,
                      .location = {cudaMemLocationTypeDevice, allocation->device}},
        .bytesize = allocation->size,
        .dptr = pointer_from(allocation->address)};
    return cudaSuccess;
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *dptr_out) {
    BEGIN_READING(cudaGraphNodeTypeMemFree, dptr_out);
    *(void **)dptr_out = pointer_from(node->work.task.transfer.to.address);
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t hNode, cudaKernelNodeAttrID attr,
                                            cudaKernelNodeAttrValue *value_out) {
    NEEDS_CONTEXT;
    TRY(require_node(hNode, cudaGraphNodeTypeKernel));
    return hints_get(&hNode->work.hints, HINTS_OF_KERNEL, attr, value_out);
}

// A cooperative launch has limits and a workspace of its own, so the work is made again.
static cudaError_t set_hints(GraphNode *node, Hints hints) {
    if (hints.is_cooperative != node->work.hints.is_cooperative) {
        struct cudaKernelNodeParams kernel;
        NodeWork work = {.hints = hints};
        TRY(cudaGraphKernelNodeGetParams(node, &kernel));
        TRY(kernel_work(&work, &kernel));
        node_set_work(node, work);
    }
    node->work.hints = hints;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t hNode, cudaKernelNodeAttrID attr,
                                            const cudaKernelNodeAttrValue *value) {
    NEEDS_CONTEXT;
    TRY(require_node(hNode, cudaGraphNodeTypeKernel));
    Hints hints = hNode->work.hints;
    TRY(hints_set(&hints, HINTS_OF_KERNEL, attr, value));
    return set_hints(hNode, hints);
}

// CUDA 12's header names the two the other way round, and means the same.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t hDst, cudaGraphNode_t hSrc) {
    NEEDS_CONTEXT;
    TRY(require_node(hDst, cudaGraphNodeTypeKernel));
    TRY(require_node(hSrc, cudaGraphNodeTypeKernel));
    return set_hints(hDst, hSrc->work.hints);
}
