// Settings that a recent card ignores, and questions that need no state of their own.
#include "runtime/modules.h"

static cudaError_t require_bank_size(enum cudaSharedMemConfig config) {
    if ((unsigned)config <= cudaSharedMemBankSizeEightByte) return cudaSuccess;
    return refuse(cudaErrorInvalidValue, "is given %d, which is no size of bank", (int)config);
}

// Only Kepler had banks of 8 bytes. Later cards accept the setting, and keep their 4.
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config) {
    NEEDS_CONTEXT;
    return require_bank_size(config);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *pConfig) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pConfig);
    *pConfig = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

cudaError_t cudaFuncSetSharedMemConfig(const void *func, enum cudaSharedMemConfig config) {
    NEEDS_CONTEXT;
    KernelEntry *entry;
    TRY(find_kernel(func, &entry));
    return require_bank_size(config);
}

// The time model lets no lines persist, so there are none to reset.
cudaError_t cudaCtxResetPersistingL2Cache(void) {
    NEEDS_CONTEXT;
    return cudaSuccess;
}

static const enum cudaDeviceAttr pci_parts[] = {cudaDevAttrPciDomainId, cudaDevAttrPciBusId,
                                                cudaDevAttrPciDeviceId};

static cudaError_t find_pci_address(int device, int *address) {
    for (size_t i = 0; i < COUNT_OF(pci_parts); i++)
        TRY(cudaDeviceGetAttribute(&address[i], pci_parts[i], device));
    return cudaSuccess;
}

cudaError_t cudaDeviceGetPCIBusId(char *pciBusId, int len, int device) {
    LOCKED;
    int address[COUNT_OF(pci_parts)];
    REQUIRE_POINTER(pciBusId);
    TRY(find_pci_address(device, address));
    const int needed =
        1 + snprintf(pciBusId, (size_t)MAX(len, 0), "%04X:%02X:%02X.0", (unsigned)address[0],
                     (unsigned)address[1], (unsigned)address[2]);
    if (needed <= len) return cudaSuccess;
    return refuse(cudaErrorInvalidValue, "is given %d bytes, and needs %d", len, needed);
}

// Reads [domain:]bus:device[.function].
static bool parse_pci_address(const char *text, int *address) {
    size_t count = 0;
    char *end;
    do {
        memmove(address, address + 1, (COUNT_OF(pci_parts) - 1) * sizeof *address);
        address[COUNT_OF(pci_parts) - 1] = (int)strtol(text, &end, 16);
        if (end == text || ++count > COUNT_OF(pci_parts)) return false;
        text = end + 1;
    } while (*end == ':');
    return count > 1 && (!*end || *end == '.');
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *pciBusId) {
    LOCKED;
    int wanted[COUNT_OF(pci_parts)] = {0}, address[COUNT_OF(pci_parts)], count;
    REQUIRE_POINTER(device);
    REQUIRE_POINTER(pciBusId);
    if (!parse_pci_address(pciBusId, wanted))
        return refuse(cudaErrorInvalidValue, "is given text that is not like 0000:3B:00.0");
    TRY(cudaGetDeviceCount(&count));
    for (int each = 0; each < count; each++) {
        TRY(find_pci_address(each, address));
        if (memcmp(address, wanted, sizeof address) == 0) return *device = each, cudaSuccess;
    }
    return refuse(cudaErrorInvalidDevice, "finds no device at %s", pciBusId);
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
    LOCKED;
    TRY(require_device(device));
    ON_DEVICE((uint8_t)device);
    context_create();
    return flags & cudaInitDeviceFlagsAreValid ? cudaSetDeviceFlags(deviceFlags) : cudaSuccess;
}

cudaError_t cudaSetValidDevices(int *device_arr, int len) {
    LOCKED;
    if (len < 0) return refuse(cudaErrorInvalidValue, "is given a list of %d devices", len);
    if (len) REQUIRE_POINTER(device_arr);
    for (int i = 0; i < len; i++) TRY(require_device(device_arr[i]));
    if (len && device_arr[0]) lack("a list of valid devices that does not begin with device 0");
    return cudaSuccess;
}

#if CUDART_VERSION >= 12030
cudaError_t cudaFuncGetName(const char **name, const void *func) {
    NEEDS_CONTEXT;
    KernelEntry *entry;
    REQUIRE_POINTER(name);
    TRY(find_kernel(func, &entry));
    *name = entry->kernel->entry->ptx->name;
    return cudaSuccess;
}
#endif

#if CUDART_VERSION >= 12040
cudaError_t cudaFuncGetParamInfo(const void *func, size_t paramIndex, size_t *paramOffset,
                                 size_t *paramSize) {
    NEEDS_CONTEXT;
    KernelEntry *entry;
    REQUIRE_POINTER(paramOffset);
    TRY(find_kernel(func, &entry));
    const PtxVariableList *parameters = &entry->kernel->entry->ptx->parameters;
    if (paramIndex >= parameters->count)
        return refuse(cudaErrorInvalidValue, "asks for parameter %zu, and the kernel has %zu",
                      paramIndex, parameters->count);
    *paramOffset = parameters->items[paramIndex]->frame_offset;
    if (paramSize) *paramSize = parameters->items[paramIndex]->size;
    return cudaSuccess;
}
#endif

// Older books use these names, which CUDA 13 has dropped.
#if CUDART_VERSION < 13000
cudaError_t cudaThreadExit(void) {
    LOCKED;
    return cudaDeviceReset();
}

cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
    LOCKED;
    return cudaDeviceSetLimit(limit, value);
}

cudaError_t cudaThreadGetLimit(size_t *pValue, enum cudaLimit limit) {
    LOCKED;
    return cudaDeviceGetLimit(pValue, limit);
}

cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache cacheConfig) {
    LOCKED;
    return cudaDeviceSetCacheConfig(cacheConfig);
}

cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *pCacheConfig) {
    LOCKED;
    return cudaDeviceGetCacheConfig(pCacheConfig);
}
#endif
