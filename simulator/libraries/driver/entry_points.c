// Finds the driver's functions by name, among those that the simulator exports.
#include "base/text.h"
#include "libraries/driver/driver.h"

#include <dlfcn.h>

enum { LATEST_SUFFIX = 5 };

// A new version's signature may differ, so one that came after CUDA 12.0 must have been asked for.
static bool is_too_new(const char *name, int cuda_version) {
    static const struct {
        const char *name;
        int since;
    } versions[] = {{"cuCtxCreate_v3", 11040},        {"cuCtxCreate_v4", 12050},
                    {"cuGetProcAddress_v2", 12000},   {"cuMemAdvise_v2", 12020},
                    {"cuMemPrefetchAsync_v2", 12020}, {"cuStreamGetCtx_v2", 12050},
                    {"cuCtxGetDevice_v2", 13000},     {"cuCtxSynchronize_v2", 13000}};
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        if (same_text(name, versions[i].name)) return cuda_version < versions[i].since;
    return false;
}

// The program may have symbols of the same names, so this looks only in the simulator.
static void *exported(const char *name) {
    Dl_info self;
    void *library = dladdr((void *)exported, &self) ? dlopen(self.dli_fname, RTLD_LAZY) : NULL;
    void *found = library ? dlsym(library, name) : NULL;
    if (library) dlclose(library);
    return found;
}

static void *find_function(const char *symbol, int cuda_version, bool is_per_thread) {
    if (!starts_with(symbol, "cu") || symbol[2] < 'A' || symbol[2] > 'Z') return NULL;
    for (int suffix = LATEST_SUFFIX; suffix > 0; suffix--) {
        const char *name = suffix > 1 ? text_of("%s_v%d", symbol, suffix) : symbol;
        if (is_too_new(name, cuda_version)) continue;
        void *found = is_per_thread ? exported(text_of("%s_ptsz", name)) : NULL;
        if (!found && is_per_thread) found = exported(text_of("%s_ptds", name));
        if (found || (found = exported(name))) return found;
    }
    return NULL;
}

// A program may well look for what is not there, so that gets no finding.
CUresult cuGetProcAddress(const char *symbol, void **pfn, int cudaVersion, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *symbolStatus) {
    DRIVER_CALL;
    REQUIRE_POINTER(symbol);
    REQUIRE_POINTER(pfn);
    if (cudaVersion > CUDA_VERSION)
        return fail_with(CUDA_ERROR_INVALID_VALUE, "asks for version %d, and the driver's is %d",
                         cudaVersion, CUDA_VERSION);
    *pfn =
        find_function(symbol, cudaVersion, flags & CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
    if (symbolStatus)
        *symbolStatus = *pfn ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return CUDA_SUCCESS;
}

// The runtime's way to the same functions.
EXPORTED cudaError_t cudaGetDriverEntryPointByVersion(
    const char *symbol, void **funcPtr, unsigned cudaVersion, unsigned long long flags,
    enum cudaDriverEntryPointQueryResult *driverStatus) {
    LOCKED;
    if (!symbol || !funcPtr) return refuse(cudaErrorInvalidValue, "is given NULL");
    *funcPtr = find_function(symbol, (int)cudaVersion, flags & cudaEnablePerThreadDefaultStream);
    if (driverStatus)
        *driverStatus = *funcPtr ? cudaDriverEntryPointSuccess : cudaDriverEntryPointSymbolNotFound;
    return cudaSuccess;
}

cudaError_t cudaGetDriverEntryPoint(const char *symbol, void **funcPtr, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult *driverStatus) {
    LOCKED;
    return cudaGetDriverEntryPointByVersion(symbol, funcPtr, CUDART_VERSION, flags, driverStatus);
}
