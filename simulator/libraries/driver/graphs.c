// Graphs, whether captured or built node by node. Their handles are the runtime's.
#include "libraries/driver/driver.h"

static CUresult kernel_node(const CUDA_KERNEL_NODE_PARAMS *given,
                            struct cudaKernelNodeParams *node) {
    REQUIRE_POINTER(given);
    CUfunction function = given->func ? given->func : (CUfunction)given->kern;
    TRY(require_function(function));
    if (given->extra) lack("a graph's kernel whose arguments are in one buffer");
    check_arguments(function, given->kernelParams);
    *node = (struct cudaKernelNodeParams){function,
                                          {given->gridDimX, given->gridDimY, given->gridDimZ},
                                          {given->blockDimX, given->blockDimY, given->blockDimZ},
                                          given->sharedMemBytes,
                                          given->kernelParams,
                                          NULL};
    return CUDA_SUCCESS;
}

CUresult cuGraphAddKernelNode(CUgraphNode *phGraphNode, CUgraph hGraph,
                              const CUgraphNode *dependencies, size_t numDependencies,
                              const CUDA_KERNEL_NODE_PARAMS *nodeParams) {
    NEEDS_INIT;
    struct cudaKernelNodeParams node;
    TRY(kernel_node(nodeParams, &node));
    return result_of(
        cudaGraphAddKernelNode(phGraphNode, hGraph, dependencies, numDependencies, &node));
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode hNode, const CUDA_KERNEL_NODE_PARAMS *nodeParams) {
    NEEDS_INIT;
    struct cudaKernelNodeParams node;
    TRY(kernel_node(nodeParams, &node));
    return result_of(cudaGraphKernelNodeSetParams(hNode, &node));
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec hGraphExec, CUgraphNode hNode,
                                        const CUDA_KERNEL_NODE_PARAMS *nodeParams) {
    NEEDS_INIT;
    struct cudaKernelNodeParams node;
    TRY(kernel_node(nodeParams, &node));
    return result_of(cudaGraphExecKernelNodeSetParams(hGraphExec, hNode, &node));
}

static void require_this_context(CUcontext context) {
    if (context && current_context() && context != current_context())
        lack("a graph's node in another context");
}

CUresult cuGraphAddMemcpyNode(CUgraphNode *phGraphNode, CUgraph hGraph,
                              const CUgraphNode *dependencies, size_t numDependencies,
                              const CUDA_MEMCPY3D *copyParams, CUcontext ctx) {
    NEEDS_INIT;
    struct cudaMemcpy3DParms copy;
    require_this_context(ctx);
    TRY(describe_copy(copyParams, &copy));
    return result_of(
        cudaGraphAddMemcpyNode(phGraphNode, hGraph, dependencies, numDependencies, &copy));
}

CUresult cuGraphAddMemsetNode(CUgraphNode *phGraphNode, CUgraph hGraph,
                              const CUgraphNode *dependencies, size_t numDependencies,
                              const CUDA_MEMSET_NODE_PARAMS *memsetParams, CUcontext ctx) {
    NEEDS_INIT;
    REQUIRE_POINTER(memsetParams);
    require_this_context(ctx);
    const CUDA_MEMSET_NODE_PARAMS given = *memsetParams;
    const struct cudaMemsetParams fill = {pointer_from(given.dst), given.pitch, given.value,
                                          given.elementSize,       given.width, given.height};
    return result_of(
        cudaGraphAddMemsetNode(phGraphNode, hGraph, dependencies, numDependencies, &fill));
}

CUresult cuGraphAddHostNode(CUgraphNode *phGraphNode, CUgraph hGraph,
                            const CUgraphNode *dependencies, size_t numDependencies,
                            const CUDA_HOST_NODE_PARAMS *nodeParams) {
    NEEDS_INIT;
    REQUIRE_POINTER(nodeParams);
    const struct cudaHostNodeParams call = {nodeParams->fn, nodeParams->userData};
    return result_of(
        cudaGraphAddHostNode(phGraphNode, hGraph, dependencies, numDependencies, &call));
}

// clang-format off
FORWARD_ANYWHERE(cuGraphCreate, (CUgraph *phGraph, unsigned flags), cudaGraphCreate(phGraph, flags))
FORWARD_ANYWHERE(cuGraphClone, (CUgraph *phGraphClone, CUgraph originalGraph), cudaGraphClone(phGraphClone, originalGraph))
FORWARD_ANYWHERE(cuGraphAddEmptyNode,
        (CUgraphNode *phGraphNode, CUgraph hGraph, const CUgraphNode *dependencies, size_t numDependencies),
        cudaGraphAddEmptyNode(phGraphNode, hGraph, dependencies, numDependencies))
FORWARD_ANYWHERE(cuGraphAddChildGraphNode,
        (CUgraphNode *phGraphNode, CUgraph hGraph, const CUgraphNode *dependencies, size_t numDependencies,
         CUgraph childGraph),
        cudaGraphAddChildGraphNode(phGraphNode, hGraph, dependencies, numDependencies, childGraph))
#if CUDA_VERSION >= 13000
FORWARD_ANYWHERE(cuGraphAddDependencies,
        (CUgraph hGraph, const CUgraphNode *from, const CUgraphNode *to, const CUgraphEdgeData *edgeData,
         size_t numDependencies),
        cudaGraphAddDependencies(hGraph, from, to, (const cudaGraphEdgeData *)edgeData, numDependencies))
#else
FORWARD_ANYWHERE(cuGraphAddDependencies, (CUgraph hGraph, const CUgraphNode *from, const CUgraphNode *to, size_t numDependencies),
        cudaGraphAddDependencies(hGraph, from, to, numDependencies))
#endif
FORWARD_ANYWHERE(cuGraphNodeGetType, (CUgraphNode hNode, CUgraphNodeType *type),
        cudaGraphNodeGetType(hNode, (enum cudaGraphNodeType *)type))

FORWARD_IN(hStream, cuStreamBeginCapture, (CUstream hStream, CUstreamCaptureMode mode),
        cudaStreamBeginCapture(hStream, (enum cudaStreamCaptureMode)mode))
FORWARD_IN(hStream, cuStreamEndCapture, (CUstream hStream, CUgraph *phGraph), cudaStreamEndCapture(hStream, phGraph))
FORWARD_IN(hStream, cuStreamIsCapturing, (CUstream hStream, CUstreamCaptureStatus *captureStatus),
        cudaStreamIsCapturing(hStream, (enum cudaStreamCaptureStatus *)captureStatus))
FORWARD(cuThreadExchangeStreamCaptureMode, (CUstreamCaptureMode *mode),
        cudaThreadExchangeStreamCaptureMode((enum cudaStreamCaptureMode *)mode))
FORWARD_ANYWHERE(cuGraphGetNodes, (CUgraph hGraph, CUgraphNode *nodes, size_t *numNodes), cudaGraphGetNodes(hGraph, nodes, numNodes))
FORWARD_ANYWHERE(cuGraphInstantiateWithFlags, (CUgraphExec *phGraphExec, CUgraph hGraph, unsigned long long flags),
        cudaGraphInstantiateWithFlags(phGraphExec, hGraph, flags))
FORWARD_IN(hStream, cuGraphUpload, (CUgraphExec hGraphExec, CUstream hStream), cudaGraphUpload(hGraphExec, hStream))
FORWARD_IN(hStream, cuGraphLaunch, (CUgraphExec hGraphExec, CUstream hStream), cudaGraphLaunch(hGraphExec, hStream))
FORWARD_ANYWHERE(cuGraphExecDestroy, (CUgraphExec hGraphExec), cudaGraphExecDestroy(hGraphExec))
FORWARD_ANYWHERE(cuGraphDestroy, (CUgraph hGraph), cudaGraphDestroy(hGraph))
