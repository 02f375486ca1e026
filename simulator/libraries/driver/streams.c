// Streams and events, whose handles and flags are the same as the runtime's.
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
    NEEDS_INIT;
    context_disown(hStream);
    return result_of(cudaStreamDestroy(hStream));
}

CUresult cuStreamGetCtx(CUstream hStream, CUcontext *pctx) {
    NEEDS_STREAM(hStream);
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
    NEEDS_INIT;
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
FORWARD_IN(hStream, cuStreamGetPriority, (CUstream hStream, int *priority), cudaStreamGetPriority(hStream, priority))
FORWARD_IN(hStream, cuStreamGetFlags, (CUstream hStream, unsigned *flags), cudaStreamGetFlags(hStream, flags))
FORWARD_IN(hStream, cuStreamQuery, (CUstream hStream), cudaStreamQuery(hStream))
FORWARD_IN(hStream, cuStreamSynchronize, (CUstream hStream), cudaStreamSynchronize(hStream))
FORWARD_IN(hStream, cuStreamWaitEvent, (CUstream hStream, CUevent hEvent, unsigned Flags), cudaStreamWaitEvent(hStream, hEvent, Flags))
FORWARD_IN(hStream, cuLaunchHostFunc, (CUstream hStream, CUhostFn fn, void *userData), cudaLaunchHostFunc(hStream, fn, userData))
// The errors that work can end in have the same numbers in both.
FORWARD_IN(hStream, cuStreamAddCallback, (CUstream hStream, CUstreamCallback callback, void *userData, unsigned flags),
        cudaStreamAddCallback(hStream, (cudaStreamCallback_t)(void (*)(void))callback, userData, flags))

FORWARD_IN(hStream, cuEventRecord, (CUevent hEvent, CUstream hStream), record(hEvent, hStream, 0))
FORWARD_IN(hStream, cuEventRecordWithFlags, (CUevent hEvent, CUstream hStream, unsigned flags), record(hEvent, hStream, flags))
FORWARD_ANYWHERE(cuEventQuery, (CUevent hEvent), cudaEventQuery(hEvent))
FORWARD_ANYWHERE(cuEventSynchronize, (CUevent hEvent), cudaEventSynchronize(hEvent))
#undef cuEventElapsedTime
EXPORTED FORWARD_ANYWHERE(cuEventElapsedTime, (float *pMilliseconds, CUevent hStart, CUevent hEnd),
                 cudaEventElapsedTime(pMilliseconds, hStart, hEnd))
EXPORTED FORWARD_ANYWHERE(cuEventElapsedTime_v2, (float *pMilliseconds, CUevent hStart, CUevent hEnd),
                 cudaEventElapsedTime(pMilliseconds, hStart, hEnd))
