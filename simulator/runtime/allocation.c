// Allocating and freeing each kind of memory.
#include "runtime/allocation.h"

#include "observers/checks/causes.h"
#include "observers/time/prediction.h"
#include "runtime/arguments.h"
#include "runtime/device_choice.h"
#include "runtime/host_watch.h"
#include "runtime/pools.h"
#include "runtime/ranges.h"
#include "runtime/timeline/timeline.h"

enum { PITCH_ALIGNMENT = 512, FREE_IS_QUEUED = 1 << 30 };

static void announce(const Allocation *allocation) {
    ranges_forget(allocation);
    // Managed memory must keep small pages, which show what the host has touched.
    if (allocation->kind == MEMORY_DEVICE && allocation->data && !time_is_sampling())
        prefer_huge_pages(allocation->data, allocation->size);
    watch_allocation(allocation);
    timeline_allocates(allocation);
}

cudaError_t allocate_for_program(void **pointer, Allocation like) {
    REQUIRE_POINTER(pointer);
    TRY(forbid_unless_relaxed());
    like.made_at.host = host_site_here();
    const Allocation *allocation = memory_allocate(like);
    *pointer = allocation ? pointer_from(allocation->address) : NULL;
    if (allocation) announce(allocation);
    if (allocation || !like.size) return cudaSuccess;
    uint64_t available = gpu->memory_bytes - (like.kind == MEMORY_PINNED ? 1 : memory_in_use());
    if (card && like.size <= available)
        lack(like.size >= ALLOCATION_LIMIT ? "allocations of 4 GiB or more"
                                           : "this much memory, on this machine");
    checks_allocation_failed(like.made_at.host);
    const char *advice = advice_on_negative_size(like.size);
    if (!advice)
        advice = scratch_text("The simulated device has %.3g GiB. Check the size, and free what is "
                              "no longer needed.",
                              (double)gpu->memory_bytes / (1 << 30));
    return refuse_with((Refusal){cudaErrorMemoryAllocation, advice, .lesson = 6},
                       "asks for %zu bytes, and at most %llu can be had", (size_t)like.size,
                       (unsigned long long)available);
}

cudaError_t cudaMalloc(void **devPtr, size_t size) {
    NEEDS_CONTEXT;
    return allocate_for_program(devPtr, (Allocation){.kind = MEMORY_DEVICE, .size = size});
}

static size_t saturating_product(size_t a, size_t b) {
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

cudaError_t cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pitch);
    *pitch = MAX(round_up(width, PITCH_ALIGNMENT), width);
    return allocate_for_program(
        devPtr,
        (Allocation){.size = saturating_product(*pitch, height), .pitch = *pitch, .width = width});
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitchedDevPtr, struct cudaExtent extent) {
    LOCKED;
    REQUIRE_POINTER(pitchedDevPtr);
    pitchedDevPtr->xsize = extent.width;
    pitchedDevPtr->ysize = extent.height;
    return cudaMallocPitch(&pitchedDevPtr->ptr, &pitchedDevPtr->pitch, extent.width,
                           saturating_product(extent.height, extent.depth));
}

cudaError_t cudaMallocManaged(void **devPtr, size_t size, unsigned flags) {
    NEEDS_CONTEXT;
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return refuse(cudaErrorInvalidValue, "is given unknown flags, 0x%x", flags);
    return allocate_for_program(devPtr, (Allocation){.kind = MEMORY_MANAGED, .size = size});
}

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags) {
    NEEDS_CONTEXT;
    REQUIRE_FLAGS(flags, cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined);
    return allocate_for_program(
        pHost,
        (Allocation){.kind = MEMORY_PINNED, .size = size, .flags = flags | cudaHostAllocMapped});
}

cudaError_t cudaMallocHost(void **ptr, size_t size) {
    LOCKED;
    return cudaHostAlloc(ptr, size, cudaHostAllocDefault);
}

cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(ptr);
    REQUIRE_FLAGS(flags, cudaHostRegisterPortable | cudaHostRegisterMapped |
                             cudaHostRegisterIoMemory | cudaHostRegisterReadOnly);
    TRY(forbid_unless_relaxed());
    if (size >= ALLOCATION_LIMIT && size < gpu->memory_bytes) lack("allocations of 4 GiB or more");
    if (!size || size >= ALLOCATION_LIMIT)
        return refuse(cudaErrorInvalidValue, "is given a size of %zu bytes", size);
    const Allocation *owner = memory_at((uintptr_t)ptr);
    if (owner && owner->kind != MEMORY_REGISTERED)
        return refuse_with((Refusal){cudaErrorInvalidValue, .lesson = 7, .allocation = owner},
                           "is given memory that came from CUDA");
    Allocation *allocation = memory_register(
        (Allocation){(uintptr_t)ptr, size, .kind = MEMORY_REGISTERED,
                     .flags = flags | cudaHostAllocMapped, .made_at.host = host_site_here()});
    if (!allocation)
        return refuse_with((Refusal){cudaErrorHostMemoryAlreadyRegistered, .lesson = 7,
                                     .allocation = memory_at((uintptr_t)ptr)},
                           "is given memory that the device can already see");
    announce(allocation);
    return cudaSuccess;
}

// Finds the allocation that a call is to free, which must be of one of two kinds.
static cudaError_t find_to_free(const void *pointer, MemoryKind kind, MemoryKind other_kind,
                                Allocation **found) {
    Allocation *allocation = *found = memory_near((uintptr_t)pointer);
    Refusal refusal = {cudaErrorInvalidValue, .lesson = 6, .allocation = allocation};
    if (!allocation) {
        if (kind == MEMORY_REGISTERED)
            refusal.error = cudaErrorHostMemoryNotRegistered;
        else
            refusal.advice = advice_on_freeing_host_memory((uintptr_t)pointer);
        return refuse_with(refusal, "is given a pointer that did not come from CUDA");
    }
    if (allocation->address != (uintptr_t)pointer)
        return refuse_with(refusal, "is given a pointer that is not the start of its allocation");
    if (allocation->is_of_graph && kind == MEMORY_DEVICE) return graph_memory_is_freed(allocation);
    if (allocation->is_freed || allocation->flags & FREE_IS_QUEUED)
        return refuse_with(refusal, "frees the same memory a second time");
    if (!allocation->name && !allocation->made_at.device &&
        (allocation->kind == kind || allocation->kind == other_kind))
        return cudaSuccess;
    refusal.advice = advice_on_freeing(allocation);
    return refuse_with(refusal, "is not the call that frees this kind of memory");
}

cudaError_t release_for_program(Allocation *allocation) {
    if (!allocation->is_pooled) {
        run_until(allocation->kind == MEMORY_DEVICE ? work_of_device(allocation->device) : NULL);
        TRY(context_status());
    }
    while (allocation->is_of_graph && earliest_queued(1U << OP_ALLOCATE)) run_earliest();
    if (allocation->is_freed) return context_status(); // a fault kept its node from running
    pool_takes_back(allocation, NULL);
    timeline_frees(allocation);
    memory_release(allocation, (Site){.host = host_site_here()});
    return cudaSuccess;
}

static cudaError_t free_for_program(const void *pointer, MemoryKind kind, MemoryKind other_kind) {
    Allocation *allocation;
    TRY(context_status());
    TRY(forbid_unless_relaxed());
    if (!pointer) return cudaSuccess;
    TRY(find_to_free(pointer, kind, other_kind, &allocation));
    return release_for_program(allocation);
}

cudaError_t cudaFree(void *devPtr) {
    LOCKED;
    return free_for_program(devPtr, MEMORY_DEVICE, MEMORY_MANAGED);
}

cudaError_t cudaFreeHost(void *ptr) {
    LOCKED;
    return free_for_program(ptr, MEMORY_PINNED, MEMORY_PINNED);
}

cudaError_t cudaHostUnregister(void *ptr) {
    LOCKED;
    REQUIRE_POINTER(ptr);
    return free_for_program(ptr, MEMORY_REGISTERED, MEMORY_REGISTERED);
}

cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t stream) {
    NEEDS_CONTEXT;
    Stream *found;
    TRY(require_handle(memPool, HANDLE_POOL));
    TRY(find_stream(stream, &found));
    ON_DEVICE(pool_device(memPool));
    if (found->capture) return capture_allocation(found, ptr, size);
    // A pool would use again what the stream has been told to free.
    while (size > gpu->memory_bytes - memory_in_use() && earliest_queued(1U << OP_FREE))
        run_earliest();
    TRY(allocate_for_program(ptr, (Allocation){.size = size, .is_pooled = true}));
    if (*ptr) pool_lends(memPool, memory_at((uintptr_t)*ptr));
    current_device = outer_device; // whose default stream it may be
    return submit(stream, (Task){OP_ALLOCATE, .transfer.to.address = (uintptr_t)*ptr});
}

cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t hStream) {
    LOCKED;
    ON_DEVICE(handle_is(hStream, HANDLE_STREAM) ? hStream->device : current_device);
    return cudaMallocFromPoolAsync(devPtr, size, current_pool(), hStream);
}

cudaError_t cudaFreeAsync(void *devPtr, cudaStream_t hStream) {
    NEEDS_CONTEXT;
    Allocation *allocation;
    Stream *found;
    TRY(find_stream(hStream, &found));
    if (found->capture) return capture_free(found, devPtr);
    TRY(forbid_unless_relaxed());
    if (!devPtr) return cudaSuccess;
    TRY(find_to_free(devPtr, MEMORY_DEVICE, MEMORY_DEVICE, &allocation));
    allocation->flags |= FREE_IS_QUEUED;
    TRY(submit(hStream, (Task){OP_FREE, .transfer.to.address = allocation->address}));
    pool_takes_back(allocation, &found->tail);
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
    NEEDS_CONTEXT;
    if (free) *free = gpu->memory_bytes - memory_in_use();
    if (total) *total = gpu->memory_bytes;
    return cudaSuccess;
}
