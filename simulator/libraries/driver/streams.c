// Streams, events and captured graphs, whose handles and flags are the same as the runtime's.
#include "libraries/driver/driver.h"

// The runtime may have destroyed these already.
static void release_stream(void *stream) {
    if (handle_is(stream, HANDLE_STREAM) && !context_error()) cudaStreamDestroy(stream);
}

static void release_event(void *event) {
    if (handle_is(event, HANDLE_EVENT) && !context_error()) cudaEventDestroy(event);
}

static CUresult create_stream(CUstream *stream, unsigned flags, int priority) {
    TRY(cudaStreamCreateWithPriority(stream, flags, priority));
    context_adopt(*stream, release_stream);
    return CUDA_SUCCESS;
}

CUresult cuStreamDestroy(CUstream hStream) {
    NEEDS_CURRENT;
    context_disown(hStream);
    return result_of(cudaStreamDestroy(hStream));
}

CUresult cuStreamGetCtx(CUstream hStream, CUcontext *pctx) {
    NEEDS_CURRENT;
    int priority;
    REQUIRE_POINTER(pctx);
    TRY(cudaStreamGetPriority(hStream, &priority)); // which checks the handle
    *pctx = context_of(hStream);
    return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent *phEvent, unsigned Flags) {
    NEEDS_CURRENT;
    TRY(cudaEventCreateWithFlags(phEvent, Flags));
    context_adopt(*phEvent, release_event);
    return CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent hEvent) {
    NEEDS_CURRENT;
    context_disown(hEvent);
    return result_of(cudaEventDestroy(hEvent));
}

static CUresult record(CUevent event, CUstream stream, unsigned flags) {
    TRY(require_same_context(event, stream, "an event and a stream"));
    return result_of(cudaEventRecordWithFlags(event, stream, flags));
}

// clang-format off
FORWARD(cuStreamCreate, (CUstream *phStream, unsigned Flags), create_stream(phStream, Flags, 0))
FORWARD(cuStreamCreateWithPriority, (CUstream *phStream, unsigned flags, int priority),
        create_stream(phStream, flags, priority))
FORWARD(cuStreamGetPriority, (CUstream hStream, int *priority), cudaStreamGetPriority(hStream, priority))
FORWARD(cuStreamGetFlags, (CUstream hStream, unsigned *flags), cudaStreamGetFlags(hStream, flags))
FORWARD(cuStreamQuery, (CUstream hStream), cudaStreamQuery(hStream))
FORWARD(cuStreamSynchronize, (CUstream hStream), cudaStreamSynchronize(hStream))
FORWARD(cuStreamWaitEvent, (CUstream hStream, CUevent hEvent, unsigned Flags), cudaStreamWaitEvent(hStream, hEvent, Flags))
FORWARD(cuLaunchHostFunc, (CUstream hStream, CUhostFn fn, void *userData), cudaLaunchHostFunc(hStream, fn, userData))
// The errors that work can end in have the same numbers in both.
FORWARD(cuStreamAddCallback, (CUstream hStream, CUstreamCallback callback, void *userData, unsigned flags),
        cudaStreamAddCallback(hStream, (cudaStreamCallback_t)(void (*)(void))callback, userData, flags))

FORWARD(cuEventRecord, (CUevent hEvent, CUstream hStream), record(hEvent, hStream, 0))
FORWARD(cuEventRecordWithFlags, (CUevent hEvent, CUstream hStream, unsigned flags), record(hEvent, hStream, flags))
FORWARD(cuEventQuery, (CUevent hEvent), cudaEventQuery(hEvent))
FORWARD(cuEventSynchronize, (CUevent hEvent), cudaEventSynchronize(hEvent))
#undef cuEventElapsedTime
EXPORTED FORWARD(cuEventElapsedTime, (float *pMilliseconds, CUevent hStart, CUevent hEnd),
                 cudaEventElapsedTime(pMilliseconds, hStart, hEnd))
EXPORTED FORWARD(cuEventElapsedTime_v2, (float *pMilliseconds, CUevent hStart, CUevent hEnd),
                 cudaEventElapsedTime(pMilliseconds, hStart, hEnd))

FORWARD(cuStreamBeginCapture, (CUstream hStream, CUstreamCaptureMode mode),
        cudaStreamBeginCapture(hStream, (enum cudaStreamCaptureMode)mode))
FORWARD(cuStreamEndCapture, (CUstream hStream, CUgraph *phGraph), cudaStreamEndCapture(hStream, phGraph))
FORWARD(cuStreamIsCapturing, (CUstream hStream, CUstreamCaptureStatus *captureStatus),
        cudaStreamIsCapturing(hStream, (enum cudaStreamCaptureStatus *)captureStatus))
FORWARD(cuThreadExchangeStreamCaptureMode, (CUstreamCaptureMode *mode),
        cudaThreadExchangeStreamCaptureMode((enum cudaStreamCaptureMode *)mode))
FORWARD(cuGraphGetNodes, (CUgraph hGraph, CUgraphNode *nodes, size_t *numNodes), cudaGraphGetNodes(hGraph, nodes, numNodes))
FORWARD(cuGraphInstantiateWithFlags, (CUgraphExec *phGraphExec, CUgraph hGraph, unsigned long long flags),
        cudaGraphInstantiateWithFlags(phGraphExec, hGraph, flags))
FORWARD(cuGraphUpload, (CUgraphExec hGraphExec, CUstream hStream), cudaGraphUpload(hGraphExec, hStream))
FORWARD(cuGraphLaunch, (CUgraphExec hGraphExec, CUstream hStream), cudaGraphLaunch(hGraphExec, hStream))
FORWARD(cuGraphExecDestroy, (CUgraphExec hGraphExec), cudaGraphExecDestroy(hGraphExec))
FORWARD(cuGraphDestroy, (CUgraph hGraph), cudaGraphDestroy(hGraph))
