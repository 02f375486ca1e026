// Questions about a pointer, and hints about managed memory, whose moves take only predicted time.
#include "runtime/device_choice.h"
#include "runtime/modules.h"
#include "runtime/queue.h"
#include "runtime/ranges.h"

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr) {
    static const enum cudaMemoryType types[] = {[MEMORY_DEVICE] = cudaMemoryTypeDevice,
                                                [MEMORY_PINNED] = cudaMemoryTypeHost,
                                                [MEMORY_REGISTERED] = cudaMemoryTypeHost,
                                                [MEMORY_MANAGED] = cudaMemoryTypeManaged};
    NEEDS_CONTEXT;
    REQUIRE_POINTER(attributes);
    const Allocation *allocation = memory_at((uintptr_t)ptr);
    void *same = pointer_from((uintptr_t)ptr);
    *attributes = (struct cudaPointerAttributes){
        .type = cudaMemoryTypeUnregistered, .device = cudaInvalidDeviceId, .hostPointer = same};
    if (allocation)
        *attributes = (struct cudaPointerAttributes){
            .type = types[allocation->kind],
            .device = allocation->device,
            .devicePointer = same,
            .hostPointer = allocation->kind == MEMORY_DEVICE ? NULL : same};
    return cudaSuccess;
}

static cudaError_t require_pinned(const void *pointer) {
    const Allocation *allocation = memory_at((uintptr_t)pointer);
    if (allocation && allocation->kind != MEMORY_DEVICE) return cudaSuccess;
    return refuse_with((Refusal){cudaErrorInvalidValue, .lesson = 7, .allocation = allocation},
                       "is given memory that is neither pinned nor registered");
}

cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned flags) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pDevice);
    if (flags) return refuse(cudaErrorInvalidValue, "is given flags other than 0");
    TRY(require_pinned(pHost));
    if (memory_at((uintptr_t)pHost)->kind == MEMORY_MANAGED)
        return refuse(cudaErrorInvalidValue,
                      "is given managed memory, whose one pointer serves both sides");
    *pDevice = pHost;
    return cudaSuccess;
}

cudaError_t cudaHostGetFlags(unsigned *pFlags, void *pHost) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pFlags);
    TRY(require_pinned(pHost));
    *pFlags = memory_at((uintptr_t)pHost)->flags;
    return cudaSuccess;
}

cudaError_t require_managed(const void *pointer, size_t size, cudaStream_t stream) {
    TRY(context_status());
    TRY(find_stream(stream, &stream));
    const Allocation *allocation = memory_at((uintptr_t)pointer);
    Refusal refusal = {cudaErrorInvalidValue, .lesson = 7, .allocation = allocation};
    if (!allocation || allocation->kind != MEMORY_MANAGED)
        return refuse_with(refusal, "is given memory that is not managed");
    if (!allocation_holds(allocation, (uintptr_t)pointer, size))
        return refuse_with(refusal, "goes past the end of the allocation");
    return cudaSuccess;
}

static cudaError_t prefetch(const void *pointer, size_t size, int place, cudaStream_t stream) {
    TRY(require_managed(pointer, size, stream));
    if (!size) return refuse(cudaErrorInvalidValue, "is given a size of 0 bytes");
    Stream *found;
    TRY(find_stream(stream, &found));
    TRY(forbid_in_capture(found));
    ranges_prefetch(pointer, size, place);
    if (!card) return cudaSuccess;
    return submit(stream,
                  (Task){OP_EVENT, .purpose = place == cudaCpuDeviceId ? TO_EVICT : TO_PREFETCH,
                         .transfer = {.to.address = (uintptr_t)pointer, .width = size}});
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *devPtr, size_t length,
                                     unsigned flags) {
    LOCKED;
    TRY(require_managed(devPtr, length, stream));
    TRY(find_stream(stream, &stream));
    TRY(forbid_in_capture(stream));
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && flags != cudaMemAttachSingle)
        return refuse(cudaErrorInvalidValue, "is given unknown flags, 0x%x", flags);
    if (flags == cudaMemAttachSingle && is_default_stream(stream))
        return refuse(cudaErrorInvalidValue,
                      "is given cudaMemAttachSingle with the default stream");
    return cudaSuccess;
}

static cudaError_t advise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                          int place) {
    TRY(require_managed(pointer, size, NULL));
    if (advice < cudaMemAdviseSetReadMostly || advice > cudaMemAdviseUnsetAccessedBy)
        return refuse(cudaErrorInvalidValue, "is given %d, which is no kind of advice",
                      (int)advice);
    if (advice > cudaMemAdviseUnsetReadMostly && advice != cudaMemAdviseUnsetPreferredLocation &&
        place != cudaCpuDeviceId)
        TRY(require_device(place));
    ranges_advise(pointer, size, advice, place);
    return cudaSuccess;
}

#if CUDART_VERSION >= 13000
static int place_of(struct cudaMemLocation location) {
    return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}

cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
    LOCKED;
    REQUIRE_FLAGS(flags, 0);
    if (location.type == cudaMemLocationTypeInvalid)
        return refuse(cudaErrorInvalidValue, "is given a location whose type is not set");
    if (location.type == cudaMemLocationTypeDevice) TRY(require_device(location.id));
    return prefetch(devPtr, count, place_of(location), stream);
}

cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location) {
    LOCKED;
    return advise(devPtr, count, advice, place_of(location));
}
#else
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice,
                                 cudaStream_t stream) {
    LOCKED;
    if (dstDevice != cudaCpuDeviceId) TRY(require_device(dstDevice));
    return prefetch(devPtr, count, dstDevice, stream);
}

cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                          int device) {
    LOCKED;
    return advise(devPtr, count, advice, device);
}
#endif
