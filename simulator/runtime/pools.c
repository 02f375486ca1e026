#include "runtime/pools.h"

#include "runtime/modules.h"

typedef struct CUmemPoolHandle_st {
    int device;
    int reuses[cudaMemPoolReuseAllowInternalDependencies + 1]; // by attribute
    uint64_t release_threshold, used, used_high, reserved, reserved_high;
    VectorClock frees; // once the host has waited for these, it gives back what it need not keep
} Pool;

static Map default_pools, current_pools; // by device
static Map lenders;                      // by address

// A destroyed pool is never freed, as its allocations outlive it.
static Pool *pool_create(int device) {
    return heap_copy(&(Pool){device, .reuses = {0, 1, 1, 1}}, sizeof(Pool));
}

static Pool *default_pool(int device) {
    uint64_t *pool = map_at(&default_pools, (uint64_t)device);
    if (!*pool) *pool = (uintptr_t)pool_create(device);
    handle_set(pointer_from(*pool), HANDLE_POOL);
    return pointer_from(*pool);
}

static Pool *pool_of(int device) {
    Pool *chosen = pointer_from(map_get(&current_pools, (uint64_t)device));
    return handle_is(chosen, HANDLE_POOL) ? chosen : default_pool(device);
}

cudaMemPool_t current_pool(void) {
    return pool_of(current_device);
}

uint8_t pool_device(cudaMemPool_t pool) {
    return (uint8_t)pool->device;
}

static void trim(Pool *pool, uint64_t kept) {
    if (kept < pool->reserved) pool->reserved = round_up(MAX(kept, pool->used), POOL_GRANULE);
}

static void catch_up(Pool *pool) {
    if (has_finished(&pool->frees)) trim(pool, pool->release_threshold);
}

void pool_lends(cudaMemPool_t pool, const Allocation *allocation) {
    catch_up(pool);
    *map_at(&lenders, allocation->address) = (uintptr_t)pool;
    pool->used += allocation->size;
    pool->reserved = MAX(pool->reserved, round_up(pool->used, POOL_GRANULE));
    pool->used_high = MAX(pool->used_high, pool->used);
    pool->reserved_high = MAX(pool->reserved_high, pool->reserved);
}

void pool_takes_back(const Allocation *allocation, const VectorClock *when) {
    Pool *pool =
        allocation->is_pooled ? pointer_from(map_get(&lenders, allocation->address)) : NULL;
    if (!pool) return;
    pool->used -= allocation->size;
    if (when) clock_join(&pool->frees, when);
}

cudaError_t require_pool_properties(const struct cudaMemPoolProps *properties) {
    if (properties->allocType == cudaMemAllocationTypeInvalid)
        return refuse(cudaErrorInvalidValue,
                      "is given an allocType other than cudaMemAllocationTypePinned");
    if (properties->location.type == cudaMemLocationTypeInvalid)
        return refuse(cudaErrorInvalidValue, "is given a location whose type is not set");
    if (properties->allocType != cudaMemAllocationTypePinned ||
        properties->location.type != cudaMemLocationTypeDevice)
        lack("pools of host or managed memory");
#if CUDART_VERSION >= 12020
    if (properties->maxSize) lack("pools with a maxSize");
#endif
    if (properties->location.id >= 0 && properties->location.id < device_count) return cudaSuccess;
    return refuse(cudaErrorInvalidValue, "asks for device %d, and there is none",
                  properties->location.id);
}

cudaError_t reset_high_mark(uint64_t *mark, const void *value) {
    REQUIRE_POINTER(value);
    if (memcmp(value, &(uint64_t){0}, sizeof *mark) != 0)
        return refuse(cudaErrorInvalidValue, "sets a high-water mark to something other than 0");
    *mark = 0;
    return cudaSuccess;
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *memPool, const struct cudaMemPoolProps *poolProps) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(memPool);
    REQUIRE_POINTER(poolProps);
    TRY(require_pool_properties(poolProps));
    *memPool = pool_create(poolProps->location.id);
    handle_set(*memPool, HANDLE_POOL);
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t memPool) {
    NEEDS_CONTEXT;
    TRY(require_handle(memPool, HANDLE_POOL));
    if (memPool == default_pool(memPool->device))
        return refuse(cudaErrorInvalidValue, "is given a device's default pool");
    handle_set(memPool, HANDLE_NONE);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *memPool, int device) {
    LOCKED;
    REQUIRE_POINTER(memPool);
    TRY(require_device(device));
    context_create();
    *memPool = default_pool(device);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *memPool, int device) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(memPool);
    TRY(require_device(device));
    *memPool = pool_of(device);
    return cudaSuccess;
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t memPool) {
    NEEDS_CONTEXT;
    TRY(require_device(device));
    TRY(require_handle(memPool, HANDLE_POOL));
    if (memPool->device != device)
        return refuse(cudaErrorInvalidValue, "is given another device's pool");
    *map_at(&current_pools, (uint64_t)device) = (uintptr_t)memPool;
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t memPool, size_t minBytesToKeep) {
    NEEDS_CONTEXT;
    TRY(require_handle(memPool, HANDLE_POOL));
    if (has_finished(&memPool->frees)) trim(memPool, minBytesToKeep);
    return cudaSuccess;
}

static cudaError_t require_attribute(Pool *pool, enum cudaMemPoolAttr attr) {
    TRY(require_handle(pool, HANDLE_POOL));
    catch_up(pool);
    if (attr >= cudaMemPoolReuseFollowEventDependencies && attr <= cudaMemPoolAttrUsedMemHigh)
        return cudaSuccess;
    return refuse(cudaErrorInvalidValue, "names attribute %d, and there is none", (int)attr);
}

static void *field_of(Pool *pool, enum cudaMemPoolAttr attr) {
    switch (attr) {
    case cudaMemPoolAttrReleaseThreshold:
        return &pool->release_threshold;
    case cudaMemPoolAttrReservedMemCurrent:
        return &pool->reserved;
    case cudaMemPoolAttrReservedMemHigh:
        return &pool->reserved_high;
    case cudaMemPoolAttrUsedMemCurrent:
        return &pool->used;
    case cudaMemPoolAttrUsedMemHigh:
        return &pool->used_high;
    default:
        return &pool->reuses[(unsigned)attr % COUNT_OF(pool->reuses)];
    }
}

static size_t size_of(enum cudaMemPoolAttr attr) {
    return attr < cudaMemPoolAttrReleaseThreshold ? sizeof(int) : sizeof(uint64_t);
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(value);
    TRY(require_attribute(memPool, attr));
    memcpy(value, field_of(memPool, attr), size_of(attr));
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(value);
    TRY(require_attribute(memPool, attr));
    if (attr == cudaMemPoolAttrReservedMemHigh || attr == cudaMemPoolAttrUsedMemHigh)
        return reset_high_mark(field_of(memPool, attr), value);
    if (attr > cudaMemPoolAttrReleaseThreshold)
        return refuse(cudaErrorInvalidValue, "is given attribute %d, which cannot be set",
                      (int)attr);
    memcpy(field_of(memPool, attr), value, size_of(attr));
    return cudaSuccess;
}

static cudaError_t require_own_device(const Pool *pool, const struct cudaMemLocation *location) {
    REQUIRE_POINTER(location);
    if (location->type == cudaMemLocationTypeDevice) TRY(require_device(location->id));
    if (location->type != cudaMemLocationTypeDevice || location->id != pool->device)
        lack("access to a pool from anywhere but its own device");
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t memPool, const struct cudaMemAccessDesc *descList,
                                 size_t count) {
    NEEDS_CONTEXT;
    TRY(require_handle(memPool, HANDLE_POOL));
    if (count) REQUIRE_POINTER(descList);
    for (size_t i = 0; i < count; i++) {
        TRY(require_own_device(memPool, &descList[i].location));
        if (descList[i].flags != cudaMemAccessFlagsProtReadWrite)
            return refuse(cudaErrorInvalidDevice, "takes access away from the pool's own device");
    }
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t memPool,
                                 struct cudaMemLocation *location) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(flags);
    TRY(require_handle(memPool, HANDLE_POOL));
    TRY(require_own_device(memPool, location));
    *flags = cudaMemAccessFlagsProtReadWrite;
    return cudaSuccess;
}
