// Device and function attributes, limits and occupancy: what compute 8.0 and 9.0 have in common.
#include <cuda_profiler_api.h>

#include "../support/buffers.cuh"

__device__ int survivor = 5;

__global__ void __launch_bounds__(256) bounded(int *values) {
    __shared__ int tile[1000];
    tile[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = tile[threadIdx.x ^ 1];
}

static int attribute(cudaDeviceAttr which) {
    int value;
    CHECK(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

#define BOTH(field, which) \
    printf(#field " = %lld, " #which " = %d\n", (long long)device.field, attribute(which))

static void device_attributes(void) {
    cudaDeviceProp device;
    size_t free_bytes, total_bytes;
    CHECK(cudaGetDeviceProperties(&device, 0));
    BOTH(warpSize, cudaDevAttrWarpSize);
    BOTH(maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock);
    BOTH(maxThreadsDim[0], cudaDevAttrMaxBlockDimX);
    BOTH(maxThreadsDim[2], cudaDevAttrMaxBlockDimZ);
    BOTH(maxGridSize[0], cudaDevAttrMaxGridDimX);
    BOTH(maxGridSize[1], cudaDevAttrMaxGridDimY);
    BOTH(sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock);
    BOTH(totalConstMem, cudaDevAttrTotalConstantMemory);
    BOTH(regsPerBlock, cudaDevAttrMaxRegistersPerBlock);
    BOTH(regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor);
    BOTH(maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor);
    BOTH(maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor);
    BOTH(reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock);
    BOTH(unifiedAddressing, cudaDevAttrUnifiedAddressing);
    BOTH(managedMemory, cudaDevAttrManagedMemory);
    BOTH(canMapHostMemory, cudaDevAttrCanMapHostMemory);
    BOTH(concurrentKernels, cudaDevAttrConcurrentKernels);
    BOTH(memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported);
    VALUE(device.major == attribute(cudaDevAttrComputeCapabilityMajor));
    VALUE(device.multiProcessorCount == attribute(cudaDevAttrMultiProcessorCount));
    VALUE(device.l2CacheSize == attribute(cudaDevAttrL2CacheSize));
    VALUE(attribute(cudaDevAttrClockRate) > 0);
    VALUE(attribute(cudaDevAttrComputeMode));
    CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    VALUE(free_bytes > 0 && free_bytes <= total_bytes && total_bytes == device.totalGlobalMem);
}

static int resident_blocks(int threads, size_t shared_bytes) {
    int blocks;
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, fill, threads, shared_bytes));
    return blocks;
}

static void function_attributes(void) {
    cudaFuncAttributes function;
    int grid, block;
    CHECK(cudaFuncGetAttributes(&function, bounded));
    VALUE(function.sharedSizeBytes);
    VALUE(function.maxThreadsPerBlock);
    VALUE(function.maxDynamicSharedSizeBytes);
    VALUE(function.localSizeBytes);
    VALUE(function.ptxVersion);
    VALUE(function.numRegs > 0);
    SHOW(cudaFuncSetCacheConfig(bounded, cudaFuncCachePreferShared));
    SHOW(cudaFuncSetAttribute(bounded, cudaFuncAttributePreferredSharedMemoryCarveout, 50));
    VALUE(resident_blocks(32, 0));
    VALUE(resident_blocks(96, 0));
    VALUE(resident_blocks(100, 0));
    VALUE(resident_blocks(1024, 0));
    VALUE(resident_blocks(1025, 0));
    VALUE(resident_blocks(32, 40000) ==
          attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / 41088);
    CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, fill));
    VALUE(block);
    VALUE(grid / attribute(cudaDevAttrMultiProcessorCount));
    CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded));
    VALUE(block);
}

static size_t limit(cudaLimit which) {
    size_t value;
    CHECK(cudaDeviceGetLimit(&value, which));
    return value;
}

static void device_management(void) {
    int count, device, version, value = 9;
    SHOW(cudaSetDeviceFlags(cudaDeviceMapHost | cudaDeviceScheduleBlockingSync));
    CHECK(cudaGetDeviceCount(&count));
    CHECK(cudaSetDevice(0));
    CHECK(cudaGetDevice(&device));
    VALUE(count > 0 && device == 0);
    CHECK(cudaRuntimeGetVersion(&version));
    VALUE(version == CUDART_VERSION);
    CHECK(cudaDriverGetVersion(&version));
    VALUE(version >= 12000);
    VALUE(limit(cudaLimitStackSize));
    VALUE(limit(cudaLimitMallocHeapSize));
    CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    VALUE(limit(cudaLimitStackSize));
    SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    SHOW(cudaProfilerStart());
    SHOW(cudaProfilerStop());
    CHECK(cudaMemcpyToSymbol(survivor, &value, sizeof value));
    CHECK(cudaDeviceReset());
    CHECK(cudaMemcpyFromSymbol(&value, survivor, sizeof value));
    printf("after a reset, a variable is %d again\n", value);
}

int main(void) {
    device_management();
    device_attributes();
    function_attributes();
    return 0;
}
