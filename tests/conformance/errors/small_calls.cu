// Settings, hints and questions that change no result: what each answers, used well and badly.
#include "../support/buffers.cuh"

#include <string.h>

#pragma nv_diag_suppress 1444
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum { MIB = 1 << 20, PAGE = 64 << 10 };

static cudaStream_t stream;
static cudaDeviceProp properties;
static int *d_values;

static void device(void) {
    cudaSharedMemConfig banks;
    TRY(cudaDeviceGetSharedMemConfig(&banks));
    VALUE(banks);
    TRY(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
    TRY(cudaDeviceGetSharedMemConfig(&banks));
    VALUE(banks);
    TRY(cudaDeviceSetSharedMemConfig((cudaSharedMemConfig)3));
    TRY(cudaFuncSetSharedMemConfig((void *)fill, cudaSharedMemBankSizeEightByte));
    TRY(cudaFuncSetSharedMemConfig((void *)fill, (cudaSharedMemConfig)3));
    char id[32];
    int number = -1, devices[] = {0, 99};
    TRY(cudaDeviceGetPCIBusId(id, sizeof id, 0));
    VALUE(strlen(id));
    TRY(cudaDeviceGetByPCIBusId(&number, id));
    TRY(cudaDeviceGetByPCIBusId(&number, id + 5));
    VALUE(number);
    TRY(cudaDeviceGetPCIBusId(id, 5, 0));
    TRY(cudaDeviceGetPCIBusId(id, sizeof id, 99));
    TRY(cudaDeviceGetByPCIBusId(&number, "7777:ee:1f.0"));
    TRY(cudaDeviceGetByPCIBusId(&number, "graphics"));
    TRY(cudaInitDevice(0, 0, 0));
    TRY(cudaInitDevice(99, 0, 0));
    TRY(cudaInitDevice(0, 0, 2));
    TRY(cudaSetValidDevices(devices, 1));
    TRY(cudaSetValidDevices(devices + 1, 1));
    TRY(cudaSetValidDevices(NULL, 0));
    TRY(cudaSetValidDevices(devices, -1));
}

static void kernels(void) {
    size_t bytes = 0;
    for (int blocks = 1; blocks <= 16; blocks *= 2) {
        TRY(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, fill, blocks, 128));
        if (blocks == 1) VALUE(bytes);
    }
    TRY(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, fill, 0, 128));
    TRY(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, fill, 3, 1024));
    TRY(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, fill, 1, 0));
    cudaLaunchAttribute attributes[2] = {{cudaLaunchAttributePriority},
                                         {cudaLaunchAttributeAccessPolicyWindow}};
    attributes[0].val.priority = -1;
    attributes[1].val.accessPolicyWindow = {d_values, BYTES, 1, cudaAccessPropertyPersisting,
                                            cudaAccessPropertyStreaming};
    cudaLaunchConfig_t launch = {1, COUNT, 0, stream, attributes, 2};
    TRY(cudaLaunchKernelEx(&launch, fill, d_values, 4));
    attributes[1].val.accessPolicyWindow.hitRatio = 2;
    TRY(cudaLaunchKernelEx(&launch, fill, d_values, 5));
    attributes[1].id = cudaLaunchAttributeSynchronizationPolicy;
    TRY(cudaLaunchKernelEx(&launch, fill, d_values, 6));
    print_device("launched with attributes", d_values);
}

static cudaError_t set_window(void *base, size_t bytes, float ratio, int hit, int miss) {
    cudaStreamAttrValue value = {};
    value.accessPolicyWindow = {base, bytes, ratio, (cudaAccessProperty)hit,
                                (cudaAccessProperty)miss};
    return cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value);
}

static void streams(void) {
    cudaStream_t other;
    cudaStreamAttrValue value = {};
    unsigned long long ids[3];
    CHECK(cudaStreamCreateWithPriority(&other, 0, -2));
    TRY(cudaStreamGetId(stream, &ids[0]));
    TRY(cudaStreamGetId(other, &ids[1]));
    TRY(cudaStreamGetId(0, &ids[2]));
    VALUE(ids[0] != ids[1] && ids[1] != ids[2] && ids[0] != ids[2]);
    TRY(cudaStreamGetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
    VALUE(value.syncPolicy);
    TRY(cudaStreamGetAttribute(other, cudaStreamAttributePriority, &value));
    VALUE(value.priority);
    value.priority = -99;
    TRY(cudaStreamSetAttribute(stream, cudaStreamAttributePriority, &value));
    TRY(cudaStreamGetPriority(stream, &value.priority));
    VALUE(value.priority);
    value.syncPolicy = cudaSyncPolicyYield;
    TRY(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
    value.syncPolicy = (cudaSynchronizationPolicy)7;
    TRY(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
    TRY(cudaStreamSetAttribute(stream, cudaLaunchAttributeCooperative, &value));
    TRY(cudaStreamGetAttribute(stream, cudaLaunchAttributeCooperative, &value));
    size_t most = properties.accessPolicyMaxWindowSize;
    VALUE(most);
    TRY(set_window(d_values, most, 1, 2, 1));
    TRY(set_window(d_values, most + 1, 1, 2, 1));
    TRY(set_window(d_values, BYTES, 1.5f, 2, 1));
    TRY(set_window(d_values, BYTES, -1, 2, 1));
    TRY(set_window(d_values, BYTES, 1, 3, 1));
    TRY(set_window(d_values, BYTES, 1, 2, 2));
    TRY(set_window(NULL, 0, 0, 0, 0));
    TRY(set_window(NULL, BYTES, 1, 2, 1));
    TRY(set_window(d_values, BYTES, 0.5f, 2, 1));
    TRY(cudaStreamCopyAttributes(other, stream));
    TRY(cudaStreamGetAttribute(other, cudaStreamAttributeAccessPolicyWindow, &value));
    VALUE(value.accessPolicyWindow.base_ptr == d_values);
    VALUE(value.accessPolicyWindow.num_bytes);
    VALUE(100 * value.accessPolicyWindow.hitRatio);
    TRY(cudaStreamGetAttribute(other, cudaStreamAttributeSynchronizationPolicy, &value));
    VALUE(value.syncPolicy);
    TRY(cudaStreamGetPriority(other, &value.priority));
    VALUE(value.priority);
    most = properties.persistingL2CacheMaxSize;
    VALUE(1000 * most / properties.l2CacheSize);
    TRY(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, most));
    TRY(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, properties.l2CacheSize));
    TRY(cudaCtxResetPersistingL2Cache());
}

static void print_pool(const char *when, cudaMemPool_t pool) {
    printf("%s:", when);
    for (int i = cudaMemPoolReuseFollowEventDependencies; i <= cudaMemPoolAttrUsedMemHigh; i++) {
        unsigned long long value = 0;
        CHECK(cudaMemPoolGetAttribute(pool, (cudaMemPoolAttr)i, &value));
        printf(" %llu", value);
    }
    printf("\n");
}

static void pools(void) {
    cudaMemPool_t usual, pool, current;
    cudaMemPoolProps wanted = {};
    void *small, *large;
    unsigned long long value = ~0ULL;
    CHECK(cudaDeviceGetDefaultMemPool(&usual, 0));
    print_pool("new", usual);
    CHECK(cudaMallocAsync(&small, 1000, stream));
    print_pool("one allocation", usual);
    CHECK(cudaMallocAsync(&large, 40 * MIB, stream));
    print_pool("two", usual);
    CHECK(cudaFreeAsync(large, stream));
    print_pool("one freed", usual);
    CHECK(cudaFreeAsync(small, stream));
    CHECK(cudaStreamSynchronize(stream));
    print_pool("both freed and waited for", usual);
    TRY(cudaMemPoolCreate(&pool, &wanted));
    wanted.allocType = cudaMemAllocationTypePinned;
    wanted.location = {cudaMemLocationTypeDevice, 99};
    TRY(cudaMemPoolCreate(&pool, &wanted));
    wanted.location.id = 0;
    TRY(cudaMemPoolCreate(&pool, &wanted));
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &value));
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &value));
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &(value = 0)));
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolReuseAllowOpportunistic, &value));
    TRY(cudaMemPoolGetAttribute(pool, (cudaMemPoolAttr)15, &value));
    TRY(cudaMallocFromPoolAsync(&large, 70 * MIB, pool, stream));
    TRY(cudaFreeAsync(large, stream));
    CHECK(cudaStreamSynchronize(stream));
    print_pool("kept", pool);
    TRY(cudaMemPoolTrimTo(pool, 40 * MIB));
    print_pool("trimmed", pool);
    TRY(cudaMemPoolTrimTo(pool, 0));
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &(value = 0)));
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReservedMemHigh, &value));
    TRY(cudaDeviceSetMemPool(0, pool));
    TRY(cudaDeviceGetMemPool(&current, 0));
    VALUE(current == pool);
    CHECK(cudaMallocAsync(&small, 512, stream));
    print_pool("current", pool);
    cudaMemAccessDesc access = {wanted.location, cudaMemAccessFlagsProtNone};
    TRY(cudaMemPoolSetAccess(pool, &access, 1));
    TRY(cudaMemPoolGetAccess(&access.flags, pool, &access.location));
    VALUE(access.flags);
    TRY(cudaMemPoolSetAccess(pool, &access, 1));
    TRY(cudaMemPoolDestroy(usual));
    TRY(cudaMemPoolDestroy(pool));
    TRY(cudaFreeAsync(small, stream));
    TRY(cudaDeviceGetMemPool(&current, 0));
    VALUE(current == usual);
    TRY(cudaMallocAsync(&small, 0, stream));
    VALUE(!small);
}

#if CUDART_VERSION >= 13000
#define AT(id) {id == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, id}
#define NO_FLAGS 0,
#else
#define AT(id) id
#define NO_FLAGS
#endif

static void print_range(const char *when, const char *start, size_t bytes) {
    printf("%s:", when);
    for (int i = cudaMemRangeAttributeReadMostly; i <= cudaMemRangeAttributeLastPrefetchLocation;
         i++) {
        int values[3] = {9, 9, 9}, count = i == cudaMemRangeAttributeAccessedBy ? 3 : 1;
        CHECK(cudaMemRangeGetAttribute(values, count * sizeof(int), (cudaMemRangeAttribute)i, start,
                                       bytes));
        for (int k = 0; k < count; k++) printf(" %d", values[k]);
    }
    printf("\n");
}

static void ranges(void) {
    char *managed;
    int values[2];
    CHECK(cudaMallocManaged(&managed, 2 * PAGE));
    print_range("new", managed, 2 * PAGE);
    CHECK(cudaMemAdvise(managed, PAGE, cudaMemAdviseSetReadMostly, AT(0)));
    CHECK(cudaMemAdvise(managed, 2 * PAGE, cudaMemAdviseSetPreferredLocation, AT(0)));
    CHECK(cudaMemAdvise(managed + PAGE, PAGE, cudaMemAdviseSetPreferredLocation,
                        AT(cudaCpuDeviceId)));
    CHECK(cudaMemAdvise(managed, 2 * PAGE, cudaMemAdviseSetAccessedBy, AT(0)));
    CHECK(cudaMemAdvise(managed, PAGE, cudaMemAdviseSetAccessedBy, AT(cudaCpuDeviceId)));
    CHECK(cudaMemPrefetchAsync(managed, PAGE, AT(0), NO_FLAGS stream));
    CHECK(cudaStreamSynchronize(stream));
    print_range("first half", managed, PAGE);
    print_range("second half", managed + PAGE, PAGE);
    print_range("both", managed, 2 * PAGE);
    CHECK(cudaMemAdvise(managed + 1, 1, cudaMemAdviseUnsetReadMostly, AT(0)));
    CHECK(cudaMemAdvise(managed, PAGE, cudaMemAdviseUnsetPreferredLocation, AT(0)));
    CHECK(cudaMemAdvise(managed, PAGE, cudaMemAdviseUnsetAccessedBy, AT(0)));
    print_range("unset", managed + 4095, 1);
    print_range("the next page", managed + 4096, 1);
    TRY(cudaMemRangeGetAttribute(values, 8, cudaMemRangeAttributeReadMostly, managed, PAGE));
    TRY(cudaMemRangeGetAttribute(values, 6, cudaMemRangeAttributeAccessedBy, managed, PAGE));
    TRY(cudaMemRangeGetAttribute(values, 4, cudaMemRangeAttributeReadMostly, managed, 0));
    TRY(cudaMemRangeGetAttribute(values, 4, cudaMemRangeAttributeReadMostly, d_values, 4));
    TRY(cudaMemRangeGetAttribute(values, 4, (cudaMemRangeAttribute)15, managed, PAGE));
}

int main(void) {
    CHECK(cudaGetDeviceProperties(&properties, 0));
    CHECK(cudaStreamCreate(&stream));
    d_values = filled_buffer(0);
    device();
    kernels();
    streams();
    pools();
    ranges();
    return 0;
}
