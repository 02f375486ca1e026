// Allocating and freeing memory, and questions about a pointer.
#include "libraries/driver/driver.h"

static void release_memory(void *start) {
    Allocation *allocation = memory_at((uintptr_t)start);
    if (!allocation || allocation->address != (uintptr_t)start) return; // the runtime has freed it
    allocation->is_abandoned = true;
    memory_release(allocation, (Site){.host = host_site_here()});
}

// Takes the pointer's address, since the call that gives `error` is what sets it.
static CUresult adopt(cudaError_t error, const void *pointer) {
    TRY(error);
    context_adopt(*(void *const *)pointer, release_memory);
    return CUDA_SUCCESS;
}

static CUresult disown(cudaError_t error, const void *memory) {
    TRY(error);
    context_disown(memory);
    return CUDA_SUCCESS;
}

static CUresult require_size(size_t bytes) {
    return bytes ? CUDA_SUCCESS : fail_with(CUDA_ERROR_INVALID_VALUE, "asks for 0 bytes");
}

CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize) {
    NEEDS_CURRENT;
    TRY(require_size(bytesize));
    return adopt(cudaMalloc((void **)dptr, bytesize), dptr);
}

CUresult cuMemAllocPitch(CUdeviceptr *dptr, size_t *pPitch, size_t WidthInBytes, size_t Height,
                         unsigned ElementSizeBytes) {
    NEEDS_CURRENT;
    TRY(require_size(WidthInBytes && Height));
    if (ElementSizeBytes != 4 && ElementSizeBytes != 8 && ElementSizeBytes != 16)
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is given elements of %u bytes, not 4, 8 or 16",
                         ElementSizeBytes);
    return adopt(cudaMallocPitch((void **)dptr, pPitch, WidthInBytes, Height), dptr);
}

CUresult cuMemAllocManaged(CUdeviceptr *dptr, size_t bytesize, unsigned flags) {
    NEEDS_CURRENT;
    TRY(require_size(bytesize));
    return adopt(cudaMallocManaged((void **)dptr, bytesize, flags), dptr);
}

CUresult cuMemFree(CUdeviceptr dptr) {
    NEEDS_INIT;
    if (is_mapped_by_hand(dptr))
        return fail_advising(CUDA_ERROR_INVALID_VALUE, "Call cuMemUnmap() and cuMemRelease().",
                             "is given memory from cuMemMap()");
    return disown(cudaFree(pointer_from(dptr)), pointer_from(dptr));
}

// clang-format off
FORWARD(cuMemAllocHost, (void **pp, size_t bytesize), adopt(cudaMallocHost(pp, bytesize), pp))
FORWARD(cuMemHostAlloc, (void **pp, size_t bytesize, unsigned Flags), adopt(cudaHostAlloc(pp, bytesize, Flags), pp))
FORWARD_ANYWHERE(cuMemFreeHost, (void *p), disown(cudaFreeHost(p), p))
FORWARD(cuMemHostRegister, (void *p, size_t bytesize, unsigned Flags), adopt(cudaHostRegister(p, bytesize, Flags), &p))
FORWARD(cuMemHostUnregister, (void *p), disown(cudaHostUnregister(p), p))
FORWARD(cuMemHostGetDevicePointer, (CUdeviceptr *pdptr, void *p, unsigned Flags),
        cudaHostGetDevicePointer((void **)pdptr, p, Flags))
FORWARD(cuMemHostGetFlags, (unsigned *pFlags, void *p), cudaHostGetFlags(pFlags, p))
FORWARD(cuMemGetInfo, (size_t *free, size_t *total), cudaMemGetInfo(free, total))
// A pool's memory belongs to no context.
FORWARD_IN(hStream, cuMemAllocAsync, (CUdeviceptr *dptr, size_t bytesize, CUstream hStream),
        cudaMallocAsync((void **)dptr, bytesize, hStream))
FORWARD_IN(hStream, cuMemFreeAsync, (CUdeviceptr dptr, CUstream hStream), cudaFreeAsync(pointer_from(dptr), hStream))
FORWARD(cuDeviceGetDefaultMemPool, (CUmemoryPool *pool_out, CUdevice dev), cudaDeviceGetDefaultMemPool(pool_out, dev))
FORWARD(cuMemPoolSetAttribute, (CUmemoryPool pool, CUmemPool_attribute attr, void *value),
        cudaMemPoolSetAttribute(pool, (enum cudaMemPoolAttr)attr, value))
FORWARD_IN(hStream, cuStreamAttachMemAsync, (CUstream hStream, CUdeviceptr dptr, size_t length, unsigned flags),
        cudaStreamAttachMemAsync(hStream, pointer_from(dptr), length, flags))

#if CUDA_VERSION >= 13000
#define PLACE(location) (struct cudaMemLocation){(enum cudaMemLocationType)(location).type, (location).id}
FORWARD_IN(hStream, cuMemPrefetchAsync, (CUdeviceptr devPtr, size_t count, CUmemLocation location, unsigned flags, CUstream hStream),
        cudaMemPrefetchAsync(pointer_from(devPtr), count, PLACE(location), flags, hStream))
FORWARD(cuMemAdvise, (CUdeviceptr devPtr, size_t count, CUmem_advise advice, CUmemLocation location),
        cudaMemAdvise(pointer_from(devPtr), count, (enum cudaMemoryAdvise)advice, PLACE(location)))
#else
FORWARD_IN(hStream, cuMemPrefetchAsync, (CUdeviceptr devPtr, size_t count, CUdevice dstDevice, CUstream hStream),
        cudaMemPrefetchAsync(pointer_from(devPtr), count, dstDevice, hStream))
FORWARD(cuMemAdvise, (CUdeviceptr devPtr, size_t count, CUmem_advise advice, CUdevice device),
        cudaMemAdvise(pointer_from(devPtr), count, (enum cudaMemoryAdvise)advice, device))
#endif

CUresult cuMemGetAddressRange(CUdeviceptr *pbase, size_t *psize, CUdeviceptr dptr) {
    // clang-format on
    NEEDS_CURRENT;
    const Allocation *allocation = memory_at(dptr);
    if (!allocation) return fail_with(CUDA_ERROR_NOT_FOUND, "is given memory that is not CUDA's");
    if (pbase) *pbase = allocation->address;
    if (psize) *psize = allocation->size;
    return CUDA_SUCCESS;
}

// Returns whether the memory has that attribute. If not, the answer is its default.
static bool describe_pointer(void *answer, CUpointer_attribute attribute, CUdeviceptr address) {
    const Allocation *allocation = memory_at(address);
    const bool is_known = allocation, is_on_host = is_known && allocation->kind != MEMORY_DEVICE;
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
        *(CUcontext *)answer = is_known ? context_of(pointer_from(allocation->address)) : NULL;
        return is_known;
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *(unsigned *)answer =
            is_known * (is_on_device(allocation) ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST);
        return is_known;
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        *(CUdeviceptr *)answer = is_known ? address : 0;
        return is_known;
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        *(CUdeviceptr *)answer = is_on_host || !is_known ? address : 0;
        return is_on_host;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        *(unsigned *)answer = is_known && allocation->kind == MEMORY_MANAGED;
        return is_known;
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: {
        struct cudaPointerAttributes attributes;
        cudaPointerGetAttributes(&attributes, pointer_from(address));
        *(int *)answer = attributes.device;
        return is_known;
    }
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        if (is_known) *(CUdeviceptr *)answer = allocation->address;
        return is_known;
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        if (is_known) *(size_t *)answer = allocation->size;
        return is_known;
    default:
        lack("this attribute of a pointer");
    }
}

// Failure is how a program learns that memory is not CUDA's, so it gets no finding.
CUresult cuPointerGetAttribute(void *data, CUpointer_attribute attribute, CUdeviceptr ptr) {
    NEEDS_INIT;
    REQUIRE_POINTER(data);
    return memory_at(ptr) && describe_pointer(data, attribute, ptr) ? CUDA_SUCCESS
                                                                    : CUDA_ERROR_INVALID_VALUE;
}

// NOLINTNEXTLINE(readability-non-const-parameter): cuda.h declares it so
CUresult cuPointerGetAttributes(unsigned numAttributes, CUpointer_attribute *attributes,
                                void **data, CUdeviceptr ptr) {
    NEEDS_INIT;
    REQUIRE_POINTER(attributes);
    REQUIRE_POINTER(data);
    for (unsigned i = 0; i < numAttributes; i++) {
        REQUIRE_POINTER(data[i]);
        describe_pointer(data[i], attributes[i], ptr);
    }
    return CUDA_SUCCESS;
}
