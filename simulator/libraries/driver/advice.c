// Advice is worded for the runtime. A program that uses only the driver API gets that one's names.
#include "base/scan.h"
#include "libraries/driver/driver.h"

const char *in_drivers_terms(const char *advice) {
    // Where one name begins another, the longer comes first.
    static const char *const names[][2] = {
        {"cudaDeviceSynchronize", "cuCtxSynchronize"},
        {"cudaDeviceSetLimit", "cuCtxSetLimit"},
        {"cudaLimitStackSize", "CU_LIMIT_STACK_SIZE"},
        {"cudaLimitMallocHeapSize", "CU_LIMIT_MALLOC_HEAP_SIZE"},
        {"cudaMallocHost", "cuMemAllocHost"},
        {"cudaMalloc", "cuMemAlloc"},
        {"cudaFree", "cuMemFree"},
        {"cudaHost", "cuMemHost"},
        {"cudaMemcpy(", "cuMemcpy("},
        {"cudaMemcpyAsync", "cuMemcpyAsync"},
        {"cudaMemset(", "cuMemsetD8("},
        {"cudaFuncSetAttribute", "cuFuncSetAttribute"},
        {"cudaFuncAttributeMaxDynamicSharedMemorySize",
         "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES"},
        {"cudaStream", "cuStream"},
        {"cudaEventSynchronize", "cuEventSynchronize"},
        {"cudaOccupancy", "cuOccupancy"},
        {"cudaLaunch", "cuLaunch"},
        {"<<<...>>>", "cuLaunchKernel()"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(advice, names[i][0])) advice = replaced(advice, names[i][0], names[i][1]);
    return advice;
}
