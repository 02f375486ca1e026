// The device's properties, limits and settings.
#include "machine/builtins.h"
#include "runtime/device_choice.h"
#include "runtime/modules.h"
#include "runtime/queue.h"
#include "runtime/texture_limits.h"

#pragma GCC visibility push(default)
cudaError_t cudaProfilerStart(void); // their header is in a package of its own
cudaError_t cudaProfilerStop(void);
#pragma GCC visibility pop

enum {
    CONSTANT_BYTES = 64 << 10,
    STACK_GRANULE = 16,
    SMALLEST_HEAP = 4 << 20,
    PRINTF_BYTES_PER_SM = 64 << 10
};

// L2 is set aside for persisting lines in sixteenths.
enum { L2_PARTS = 16, USUALLY_PERSISTING = 3, MOST_PERSISTING = 10 };

static size_t l2_part(void) {
    return MAX(gpu->l2_bytes / L2_PARTS, 1);
}

#define BOTH(X)                                                                            \
    X(maxThreadsPerBlock, MaxThreadsPerBlock, MAX_BLOCK_THREADS)                           \
    X(maxThreadsDim[0], MaxBlockDimX, MAX_BLOCK_THREADS)                                   \
    X(maxThreadsDim[1], MaxBlockDimY, MAX_BLOCK_THREADS)                                   \
    X(maxThreadsDim[2], MaxBlockDimZ, MAX_BLOCK_DEPTH)                                     \
    X(maxGridSize[0], MaxGridDimX, INT32_MAX)                                              \
    X(maxGridSize[1], MaxGridDimY, MAX_GRID_HEIGHT)                                        \
    X(maxGridSize[2], MaxGridDimZ, MAX_GRID_HEIGHT)                                        \
    X(sharedMemPerBlock, MaxSharedMemoryPerBlock, DEFAULT_SHARED_BYTES)                    \
    X(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin, max_shared_bytes())            \
    X(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, gpu->sm_shared_bytes)  \
    X(reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock, gpu->reserved_shared_bytes) \
    X(totalConstMem, TotalConstantMemory, CONSTANT_BYTES)                                  \
    X(warpSize, WarpSize, WARP_SIZE)                                                       \
    X(memPitch, MaxPitch, INT32_MAX)                                                       \
    X(regsPerBlock, MaxRegistersPerBlock, gpu->sm_registers)                               \
    X(regsPerMultiprocessor, MaxRegistersPerMultiprocessor, gpu->sm_registers)             \
    X(multiProcessorCount, MultiProcessorCount, gpu->sm_count)                             \
    X(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, gpu->sm_threads)           \
    X(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor, gpu->sm_blocks)              \
    X(major, ComputeCapabilityMajor, gpu->architecture / 10)                               \
    X(minor, ComputeCapabilityMinor, gpu->architecture % 10)                               \
    X(memoryBusWidth, GlobalMemoryBusWidth, gpu->bus_bits)                                 \
    X(l2CacheSize, L2CacheSize, gpu->l2_bytes)                                             \
    X(persistingL2CacheMaxSize, MaxPersistingL2CacheSize, MOST_PERSISTING *l2_part())      \
    X(accessPolicyMaxWindowSize, MaxAccessPolicyWindowSize, MAX_POLICY_WINDOW_BYTES)       \
    X(globalL1CacheSupported, GlobalL1CacheSupported, 1)                                   \
    X(localL1CacheSupported, LocalL1CacheSupported, 1)                                     \
    X(computePreemptionSupported, ComputePreemptionSupported, 1)                           \
    TEXTURE_LIMITS(X)                                                                      \
    X(textureAlignment, TextureAlignment, 512)                                             \
    X(texturePitchAlignment, TexturePitchAlignment, 32)                                    \
    X(pciBusID, PciBusId, device)                                                          \
    X(asyncEngineCount, AsyncEngineCount, gpu->copy_engines)                               \
    X(canMapHostMemory, CanMapHostMemory, 1)                                               \
    X(concurrentKernels, ConcurrentKernels, 1)                                             \
    X(cooperativeLaunch, CooperativeLaunch, 1)                                             \
    X(unifiedAddressing, UnifiedAddressing, 1)                                             \
    X(managedMemory, ManagedMemory, 1)                                                     \
    X(concurrentManagedAccess, ConcurrentManagedAccess, 1)                                 \
    X(streamPrioritiesSupported, StreamPrioritiesSupported, 1)                             \
    X(hostRegisterSupported, HostRegisterSupported, 1)                                     \
    X(canUseHostPointerForRegisteredMem, CanUseHostPointerForRegisteredMem, 1)             \
    X(memoryPoolsSupported, MemoryPoolsSupported, 1)
// CUDA 13 keeps these only as attributes.
#define ONCE_BOTH(X)                                                  \
    X(clockRate, ClockRate, gpu->clock_kilohertz)                     \
    X(memoryClockRate, MemoryClockRate, gpu->memory_clock_kilohertz)  \
    X(maxTexture1DLinear, MaxTexture1DLinearWidth, MOST_BUFFER_WIDTH) \
    X(deviceOverlap, GpuOverlap, 1)                                   \
    X(singleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio, gpu->fp64_ratio)

// What cudaDeviceReset() forgets.
static struct Settings {
    struct {
        size_t value;
        bool is_set;
        const char *fixed_by; // a kernel that has used what it limits
    } limits[cudaLimitPersistingL2CacheSize + 1];
    enum cudaFuncCache cache_preference;
} settings[MAX_DEVICES];
static unsigned device_flags[MAX_DEVICES];

const char *workbook_sim_card(void) {
    return card ? card->name : NULL;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    LOCKED;
    REQUIRE_POINTER(prop);
    TRY(require_described_device(device));
    *prop =
        (struct cudaDeviceProp){.totalGlobalMem = gpu->memory_bytes, .uuid.bytes = {(char)device}};
    snprintf(prop->name, sizeof prop->name, "%s%s", gpu->name, card ? " (simulated)" : "");
#define SET_PROPERTY(field, attribute, value) prop->field = (__typeof__(prop->field))(value);
    BOTH(SET_PROPERTY)
#if CUDART_VERSION < 13000
    ONCE_BOTH(SET_PROPERTY)
#endif
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
#define LIST_ATTRIBUTE(field, attribute, value) [cudaDevAttr##attribute] = (int)(value),
    const int attributes[cudaDevAttrMax] = {BOTH(LIST_ATTRIBUTE) ONCE_BOTH(LIST_ATTRIBUTE)};
    LOCKED;
    REQUIRE_POINTER(value);
    TRY(require_described_device(device));
    if (attr < 1 || attr >= cudaDevAttrMax)
        return refuse(cudaErrorInvalidValue, "asks for attribute %d, and there is none", (int)attr);
    *value = attributes[attr];
    return cudaSuccess;
}

static cudaError_t answer(int *result, int value) {
    REQUIRE_POINTER(result);
    *result = value;
    return cudaSuccess;
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *prop) {
    LOCKED;
    REQUIRE_POINTER(prop);
    return answer(device, 0);
}

cudaError_t cudaRuntimeGetVersion(int *runtimeVersion) {
    LOCKED;
    return answer(runtimeVersion, CUDART_VERSION);
}

cudaError_t cudaDriverGetVersion(int *driverVersion) {
    LOCKED;
    return answer(driverVersion, CUDART_VERSION);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    LOCKED;
    REQUIRE_FLAGS(flags, cudaDeviceMask);
    if (__builtin_popcount(flags & cudaDeviceScheduleMask) > 1)
        return refuse(cudaErrorInvalidValue, "is given more than one way of waiting");
    device_flags[current_device] = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    LOCKED;
    REQUIRE_POINTER(flags);
    *flags = device_flags[current_device] | cudaDeviceMapHost;
    return cudaSuccess;
}

size_t device_limit(enum cudaLimit limit) {
    const size_t defaults[COUNT_OF(settings->limits)] = {
        [cudaLimitStackSize] = 1024,
        [cudaLimitPrintfFifoSize] = MAX((size_t)gpu->sm_count * PRINTF_BYTES_PER_SM, 1 << 20),
        [cudaLimitMallocHeapSize] = 8 << 20,
        [cudaLimitDevRuntimePendingLaunchCount] = 2048,
        [cudaLimitMaxL2FetchGranularity] = 64,
        [cudaLimitPersistingL2CacheSize] = USUALLY_PERSISTING * l2_part()};
    return settings[current_device].limits[limit].is_set
               ? settings[current_device].limits[limit].value
               : defaults[limit];
}

void device_fix_limits(const Kernel *kernel) {
    if (kernel->prints)
        settings[current_device].limits[cudaLimitPrintfFifoSize].fixed_by = kernel->name;
    if (kernel->uses_heap)
        settings[current_device].limits[cudaLimitMallocHeapSize].fixed_by = kernel->name;
}

static cudaError_t require_limit(enum cudaLimit limit) {
    if ((size_t)limit < COUNT_OF(settings->limits)) return cudaSuccess;
    refuse(cudaErrorUnsupportedLimit, "names limit %d, and there is none", (int)limit);
    return cudaErrorUnsupportedLimit;
}

cudaError_t cudaDeviceGetLimit(size_t *pValue, enum cudaLimit limit) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pValue);
    TRY(require_limit(limit));
    *pValue = device_limit(limit);
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    NEEDS_CONTEXT;
    TRY(require_limit(limit));
    TRY(forbid_unless_relaxed());
    size_t most = limit == cudaLimitStackSize ? MAX_STACK_BYTES : gpu->memory_bytes;
    if (limit == cudaLimitPersistingL2CacheSize) most = MOST_PERSISTING * l2_part();
    if (value > most)
        return refuse(cudaErrorInvalidValue, "asks for %zu bytes, and the most is %zu", value,
                      most);
    if (settings[current_device].limits[limit].fixed_by)
        return refuse_with((Refusal){cudaErrorInvalidValue,
                                     "Set the limit before the first such launch.", .lesson = 6},
                           "comes after a launch of %s(), which uses %s",
                           settings[current_device].limits[limit].fixed_by,
                           limit == cudaLimitPrintfFifoSize ? "printf" : "the device heap");
    if (limit == cudaLimitStackSize) value = round_up(value, STACK_GRANULE);
    if (limit == cudaLimitPersistingL2CacheSize) value = round_up(value, l2_part());
    if (limit == cudaLimitMallocHeapSize) value = MAX(value, SMALLEST_HEAP);
    settings[current_device].limits[limit].value = value;
    settings[current_device].limits[limit].is_set = true;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cacheConfig) {
    NEEDS_CONTEXT;
    if ((unsigned)cacheConfig > cudaFuncCachePreferEqual)
        return refuse(cudaErrorInvalidValue, "is given %d, which is not a preference",
                      (int)cacheConfig);
    settings[current_device].cache_preference = cacheConfig;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *pCacheConfig) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pCacheConfig);
    *pCacheConfig = settings[current_device].cache_preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    LOCKED;
    run_until(work_of_device(current_device));
    for (Allocation *allocation = memory_next(NULL), *next; allocation; allocation = next) {
        next = memory_next(allocation);
        if (allocation->name || allocation->is_pooled || allocation->device != current_device)
            continue;
        allocation->is_abandoned = true;
        memory_release(allocation, (Site){.host = host_site_here()});
    }
    settings[current_device] = (struct Settings){0};
    for (int other = 0; other < device_count; other++)
        has_peer_access[current_device][other] = has_peer_access[other][current_device] = false;
    device_heap_reset();
    modules_reset();
    context_reset();
    return cudaSuccess;
}

// Everything is always counted, so these have nothing to switch.
cudaError_t cudaProfilerStart(void) {
    return cudaSuccess;
}

cudaError_t cudaProfilerStop(void) {
    return cudaSuccess;
}

#if CUDART_VERSION < 13000
cudaError_t cudaThreadSynchronize(void) {
    LOCKED;
    return cudaDeviceSynchronize();
}
#endif
