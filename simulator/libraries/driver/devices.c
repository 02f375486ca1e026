// Questions about a device, and the settings of the current context.
#include "libraries/driver/driver.h"

#include <stdio.h>

#pragma GCC visibility push(default)
CUresult cuProfilerStart(void); // their header is in a package of its own
CUresult cuProfilerStop(void);
#pragma GCC visibility pop

CUresult cuDriverGetVersion(int *driverVersion) {
    DRIVER_CALL;
    return result_of(cudaDriverGetVersion(driverVersion));
}

CUresult cuDeviceGetCount(int *count) {
    NEEDS_INIT;
    return result_of(cudaGetDeviceCount(count));
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    NEEDS_INIT;
    REQUIRE_POINTER(device);
    TRY(require_device(ordinal));
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev) {
    NEEDS_INIT;
    struct cudaDeviceProp properties;
    REQUIRE_POINTER(name);
    TRY(cudaGetDeviceProperties(&properties, dev));
    if (len <= 0) return fail_with(CUDA_ERROR_INVALID_VALUE, "is given room for %d bytes", len);
    snprintf(name, (size_t)len, "%s", properties.name);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice dev) {
    NEEDS_INIT;
    struct cudaDeviceProp properties;
    REQUIRE_POINTER(uuid);
    TRY(cudaGetDeviceProperties(&properties, dev));
    *uuid = properties.uuid;
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice dev) {
    NEEDS_INIT;
    struct cudaDeviceProp properties;
    REQUIRE_POINTER(bytes);
    TRY(cudaGetDeviceProperties(&properties, dev));
    *bytes = properties.totalGlobalMem;
    return CUDA_SUCCESS;
}

// The two APIs give their attributes the same numbers.
CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev) {
    NEEDS_INIT;
    TRY(cudaDeviceGetAttribute(pi, (enum cudaDeviceAttr)attrib, dev));
    if (attrib == CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED) *pi = 1;
    return CUDA_SUCCESS;
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice dev) {
    NEEDS_INIT;
    TRY(cudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, dev));
    return result_of(cudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, dev));
}

CUresult cuDeviceCanAccessPeer(int *canAccessPeer, CUdevice dev, CUdevice peerDev) {
    NEEDS_INIT;
    return result_of(cudaDeviceCanAccessPeer(canAccessPeer, dev, peerDev));
}

CUresult cuDeviceGetPCIBusId(char *pciBusId, int len, CUdevice dev) {
    NEEDS_INIT;
    return result_of(cudaDeviceGetPCIBusId(pciBusId, len, dev));
}

// clang-format off
FORWARD(cuCtxSynchronize, (void), cudaDeviceSynchronize())
FORWARD(cuCtxSetLimit, (CUlimit limit, size_t value), cudaDeviceSetLimit((enum cudaLimit)limit, value))
FORWARD(cuCtxGetLimit, (size_t *pvalue, CUlimit limit), cudaDeviceGetLimit(pvalue, (enum cudaLimit)limit))
FORWARD(cuCtxSetCacheConfig, (CUfunc_cache config), cudaDeviceSetCacheConfig((enum cudaFuncCache)config))
FORWARD(cuCtxGetCacheConfig, (CUfunc_cache *pconfig), cudaDeviceGetCacheConfig((enum cudaFuncCache *)pconfig))
FORWARD(cuCtxGetStreamPriorityRange, (int *leastPriority, int *greatestPriority),
        cudaDeviceGetStreamPriorityRange(leastPriority, greatestPriority))
// Everything is always counted, so these have nothing to switch.
FORWARD(cuProfilerStart, (void), cudaSuccess)
FORWARD(cuProfilerStop, (void), cudaSuccess)
