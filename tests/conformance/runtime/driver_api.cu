// The driver API, used correctly: contexts, modules, memory, launches, and the runtime beside it.
#include <dlfcn.h>

#include "../support/driver.h"

static const char add_ptx[] = PTX_FOR("sm_80") ADD_PTX;

__global__ void negate(int *values) {
    values[threadIdx.x] = -values[threadIdx.x];
}

static CUcontext current(void) {
    CUcontext context;
    CHECK(cuCtxGetCurrent(&context));
    return context;
}

static int primary_is_active(void) {
    unsigned flags;
    int is_active;
    CHECK(cuDevicePrimaryCtxGetState(0, &flags, &is_active));
    return is_active;
}

static void contexts(void) {
    CUcontext first, second, popped, primary;
    unsigned number;
    size_t limit;
    VALUE(current() == NULL);
    CHECK(create_context(&first, CU_CTX_SCHED_BLOCKING_SYNC));
    CHECK(cuCtxGetFlags(&number));
    VALUE(number);
    CHECK(cuCtxGetApiVersion(first, &number));
    VALUE(number);
    CHECK(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 2048));
    CHECK(cuCtxGetLimit(&limit, CU_LIMIT_STACK_SIZE));
    VALUE(limit);
    CHECK(create_context(&second));
    VALUE(current() == second);
    CHECK(cuCtxPopCurrent(&popped));
    VALUE(popped == second && current() == first);
    CHECK(cuCtxPushCurrent(second));
    CHECK(cuCtxSetCurrent(NULL));
    VALUE(current() == first);
    CHECK(cuCtxPushCurrent(second));
    CHECK(cuCtxDestroy(second));
    VALUE(current() == first);
    CHECK(cudaFree(NULL));
    VALUE(current() == first && !primary_is_active());
    CHECK(cuCtxDestroy(first));
    VALUE(current() == NULL);

    CHECK(cuDevicePrimaryCtxRetain(&primary, 0));
    VALUE(primary_is_active() && current() == NULL);
    CHECK(cuDevicePrimaryCtxRelease(0));
    VALUE(primary_is_active());
    CHECK(cudaFree(NULL));
    VALUE(primary_is_active() && current() == primary);
    CHECK(cuCtxGetLimit(&limit, CU_LIMIT_STACK_SIZE));
    VALUE(limit);
}

static void show_bytes(CUdeviceptr address, size_t count) {
    unsigned char bytes[64];
    CHECK(cuMemcpyDtoH(bytes, address, count));
    for (size_t i = 0; i < count; i++) printf("%02x", bytes[i]);
    puts("");
}

static void fills_and_copies(void) {
    CUdeviceptr flat, rows, base;
    size_t pitch, size;
    CHECK(cuMemAlloc(&flat, 48));
    CHECK(cuMemsetD32(flat, 0x01020304, 12));
    CHECK(cuMemsetD16(flat + 6, 0xaabb, 3));
    CHECK(cuMemsetD8Async(flat + 15, 0xcc, 2, NULL));
    CHECK(cuMemsetD2D16(flat + 24, 8, 0xddee, 2, 3));
    show_bytes(flat, 48);
    CHECK(cuMemGetAddressRange(&base, &size, flat + 7));
    VALUE(base == flat && size == 48);

    CHECK(cuMemAllocPitch(&rows, &pitch, 20, 4, 4));
    VALUE(pitch);
    CHECK(cuMemsetD2D32Async(rows, pitch, 0x11223344, 5, 4, NULL));
    const char letters[] = "abcdefghijklmnop";
    CUDA_MEMCPY2D part = {}; // NOLINT(bugprone-invalid-enum-default-initialization)
    part.srcMemoryType = CU_MEMORYTYPE_HOST, part.srcHost = letters, part.srcPitch = 4;
    part.dstMemoryType = CU_MEMORYTYPE_DEVICE, part.dstDevice = rows, part.dstPitch = pitch;
    part.srcXInBytes = 1, part.srcY = 2, part.dstXInBytes = 5, part.dstY = 1;
    part.WidthInBytes = 3, part.Height = 2;
    CHECK(cuMemcpy2D(&part));
    CUDA_MEMCPY3D whole = {}; // NOLINT(bugprone-invalid-enum-default-initialization)
    whole.srcMemoryType = CU_MEMORYTYPE_UNIFIED, whole.srcDevice = rows, whole.srcPitch = pitch;
    whole.dstMemoryType = CU_MEMORYTYPE_DEVICE, whole.dstDevice = flat, whole.dstPitch = 12;
    whole.srcHeight = whole.dstHeight = whole.Height = whole.Depth = 2, whole.WidthInBytes = 10;
    CHECK(cuMemcpy3D(&whole));
    CHECK(cuMemcpyDtoD(flat + 44, rows, 2));
    CHECK(cuMemcpy(flat, (CUdeviceptr)letters, 2));
    show_bytes(flat, 48);
    CHECK(cuMemFree(flat));
    CHECK(cuMemFree(rows));
}

static void describe(const char *what, CUdeviceptr address) {
    unsigned type = 0, is_managed = 0;
    int ordinal = -1;
    size_t size = 0;
    CUdeviceptr start = 0;
    CUcontext owner = NULL;
    CUpointer_attribute asked[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,    CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
        CU_POINTER_ATTRIBUTE_RANGE_SIZE,     CU_POINTER_ATTRIBUTE_CONTEXT};
    void *answers[] = {&type, &is_managed, &ordinal, &start, &size, &owner};
    CHECK(cuPointerGetAttributes(6, asked, answers, address + 4));
    printf("%s: type %u, managed %u, device %d, starts there %d, %zu bytes, this context's %d\n",
           what, type, is_managed, ordinal, start == address, size, owner == current());
}

static void kinds_of_memory(void) {
    CUdeviceptr device, managed, pooled, mapped;
    void *pinned;
    static char plain[8];
    unsigned flags;
    CHECK(cuMemAlloc(&device, 100));
    CHECK(cuMemAllocManaged(&managed, 200, CU_MEM_ATTACH_GLOBAL));
    CHECK(cuMemHostAlloc(&pinned, 300, CU_MEMHOSTALLOC_PORTABLE));
    describe("device", device);
    describe("managed", managed);
    describe("pinned", (CUdeviceptr)pinned);
    describe("plain", (CUdeviceptr)plain);
    CHECK(cuMemHostGetDevicePointer(&mapped, pinned, 0));
    CHECK(cuMemHostGetFlags(&flags, pinned));
    VALUE(mapped == (CUdeviceptr)pinned);
    VALUE(flags);
    CHECK(cuMemAllocAsync(&pooled, 64, NULL));
    CHECK(cuMemFreeAsync(pooled, NULL));
    CHECK(cuCtxSynchronize());
    CHECK(cuMemFree(device));
    CHECK(cuMemFree(managed));
    CHECK(cuMemFreeHost(pinned));
}

static int attribute(CUfunction kernel, CUfunction_attribute which) {
    int value;
    CHECK(cuFuncGetAttribute(&value, which, kernel));
    return value;
}

static void launches(CUdeviceptr values) {
    CUmodule module;
    CUfunction add = load_kernel(add_ptx, "add", &module);
    int amount = 1;
    void *arguments[] = {&values, &amount};
    CHECK(launch(add, 1, 4, arguments));
    VALUE(int_at(values + 12));

    CUdeviceptr bias;
    size_t size;
    CHECK(cuModuleGetGlobal(NULL, &size, module, "table"));
    VALUE(size);
    CHECK(cuModuleGetGlobal(&bias, NULL, module, "bias"));
    CHECK(cuMemsetD32(bias, 1000, 1));
    struct {
        CUdeviceptr values;
        int amount;
    } packed = {values, 2};
    size = 12;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     CU_LAUNCH_PARAM_END};
    CHECK(cuLaunchKernel(add, 1, 1, 1, 4, 1, 1, 0, NULL, NULL, extra));
    negate<<<1, 4>>>((int *)values);
    VALUE(int_at(values));

    // Each load of a module has variables of its own.
    CUlaunchConfig shape = {1, 1, 1, 4, 1, 1};
    CHECK(cuLaunchKernelEx(&shape, load_kernel(add_ptx, "add"), arguments, NULL));
    VALUE(int_at(values));

    VALUE(attribute(add, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
    VALUE(attribute(add, CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES));
    VALUE(attribute(add, CU_FUNC_ATTRIBUTE_PTX_VERSION));
    VALUE(attribute(add, CU_FUNC_ATTRIBUTE_NUM_REGS) > 0);
    CHECK(cuFuncSetAttribute(add, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 60000));
    VALUE(attribute(add, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES));
    int blocks, threads, sms;
    CHECK(cuDeviceGetAttribute(&sms, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 0));
    CHECK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 192, 0));
    VALUE(blocks);
    const int limits[] = {0, 1000, 200, 20};
    for (int limit : limits) {
        CHECK(cuOccupancyMaxPotentialBlockSize(&blocks, &threads, add, NULL, 0, limit));
        printf("up to %d threads: %d blocks of %d on each SM\n", limit, blocks / sms, threads);
    }
    CHECK(cuModuleUnload(module));
}

static void streams_and_graphs(CUdeviceptr values) {
    CUfunction add = load_kernel(add_ptx, "add");
    CUstream stream;
    CUevent start, end;
    CUcontext owner;
    CUgraph graph;
    CUgraphExec executable;
    int amount = 5;
    float milliseconds;
    void *arguments[] = {&values, &amount};
    CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    CHECK(cuStreamGetCtx(stream, &owner));
    VALUE(owner == current());
    CHECK(cuEventCreate(&start, CU_EVENT_DEFAULT));
    CHECK(cuEventCreate(&end, CU_EVENT_BLOCKING_SYNC));
    CHECK(cuMemsetD32(values, 0, 4));
    CHECK(cuEventRecord(start, NULL));
    CHECK(cuStreamWaitEvent(stream, start, 0));
    CHECK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    CHECK(launch(add, 1, 4, arguments, stream));
    CHECK(cuStreamEndCapture(stream, &graph));
    CHECK(cuGraphInstantiateWithFlags(&executable, graph, 0));
    CHECK(cuGraphLaunch(executable, stream));
    CHECK(cuGraphLaunch(executable, stream));
    CHECK(cuLaunchHostFunc(stream, [](void *) { puts("a host function"); }, NULL));
    CHECK(cuEventRecord(end, stream));
    CHECK(cuEventSynchronize(end));
    SHOW(cuStreamQuery(stream));
    CHECK(cuEventElapsedTime(&milliseconds, start, end));
    VALUE(milliseconds > 0);
    VALUE(int_at(values));
    CHECK(cuGraphExecDestroy(executable));
    CHECK(cuGraphDestroy(graph));
    CHECK(cuEventDestroy(start));
    CHECK(cuEventDestroy(end));
    CHECK(cuStreamDestroy(stream));
}

static void linking(CUdeviceptr values) {
    char caller[] = PTX_FOR("sm_80") CALLER_PTX, twice[] = PTX_FOR("sm_75") TWICE_PTX;
    CUlinkState link;
    void *image, *arguments[] = {&values};
    size_t size;
    CHECK(cuLinkCreate(0, NULL, NULL, &link));
    CHECK(cuLinkAddData(link, CU_JIT_INPUT_PTX, caller, sizeof caller, "caller", 0, NULL, NULL));
    CHECK(cuLinkAddData(link, CU_JIT_INPUT_PTX, twice, sizeof twice, "twice", 0, NULL, NULL));
    CHECK(cuLinkComplete(link, &image, &size));
    CUfunction call = load_kernel((const char *)image, "call");
    CHECK(cuLinkDestroy(link));
    CHECK(cuMemsetD32(values, 21, 1));
    CHECK(launch(call, 1, 1, arguments));
    VALUE(int_at(values));
}

static void libraries(CUdeviceptr values) {
    CUlibrary library;
    CUkernel kernel;
    CUfunction add;
    CUdeviceptr bias;
    size_t size;
    int amount = 3;
    void *arguments[] = {&values, &amount};
    CHECK(cuLibraryLoadData(&library, add_ptx, NULL, NULL, 0, NULL, NULL, 0));
    CHECK(cuLibraryGetKernel(&kernel, library, "add"));
    CHECK(cuKernelGetFunction(&add, kernel));
    CHECK(cuLibraryGetGlobal(&bias, &size, library, "bias"));
    CHECK(launch(add, 1, 1, arguments));
    CHECK(launch((CUfunction)kernel, 1, 1, arguments));
    VALUE(int_at(values) + int_at(bias));
    CHECK(cuLibraryUnload(library));
}

// Two pieces of memory lie side by side in one range, and a kernel runs across the join.
static void virtual_memory(void) {
    CUmemAllocationProp kind = {};
    kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    CUmemAccessDesc access = {kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUmemGenericAllocationHandle pieces[2];
    CUdeviceptr range;
    size_t page;
    CHECK(cuMemGetAllocationGranularity(&page, &kind, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    VALUE(page);
    CHECK(cuMemAddressReserve(&range, 4 * page, 0, 0, 0));
    for (int i = 0; i < 2; i++) {
        CHECK(cuMemCreate(&pieces[i], page, &kind, 0));
        CHECK(cuMemMap(range + i * page, page, 0, pieces[i], 0));
        CHECK(cuMemSetAccess(range + i * page, page, &access, 1));
        CHECK(cuMemsetD32(range + i * page, i + 1, page / 4));
    }
    CUdeviceptr join = range + page - 8;
    negate<<<1, 4>>>((int *)join);
    show_bytes(join, 16);
    CHECK(cuMemUnmap(range, 2 * page));
    CHECK(cuMemMap(range, page, 0, pieces[1], 0));
    CHECK(cuMemSetAccess(range, page, &access, 1));
    for (int i = 0; i < 2; i++) CHECK(cuMemRelease(pieces[i]));
    show_bytes(range, 16);
    CHECK(cuMemUnmap(range, page));
    CHECK(cuMemAddressFree(range, 4 * page));
}

static void entry_points(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW), *found;
    CUdriverProcAddressQueryResult result;
    VALUE(dlsym(driver, "cuMemAlloc_v2") == (void *)cuMemAlloc);
    CHECK(cuGetProcAddress("cuMemGetInfo", &found, 12000, CU_GET_PROC_ADDRESS_DEFAULT, &result));
    size_t free_bytes, total_bytes, device_bytes;
    CHECK(((CUresult (*)(size_t *, size_t *))found)(&free_bytes, &total_bytes));
    CHECK(cuDeviceTotalMem(&device_bytes, 0));
    VALUE(result);
    VALUE(total_bytes == device_bytes);
    SHOW(cuGetProcAddress("cuNothing", &found, 12000, CU_GET_PROC_ADDRESS_DEFAULT, &result));
    VALUE(result);
    VALUE(found == NULL);
}

static void error_texts(void) {
    const int codes[] = {0,   1,   2,   3,   4,   46,  100, 101, 200, 201, 209, 215, 217,
                         218, 222, 301, 400, 401, 500, 600, 700, 701, 702, 704, 705, 708,
                         709, 710, 712, 713, 716, 719, 720, 800, 801, 900, 901, 999};
    for (int code : codes) {
        const char *text;
        CHECK(cuGetErrorString((CUresult)code, &text));
        printf("%s: %s\n", name_of((CUresult)code), text);
    }
}

int main(void) {
    error_texts();
    CHECK(cuInit(0));
    contexts();
    fills_and_copies();
    kinds_of_memory();
    int *d_values;
    CHECK(cudaMalloc(&d_values, 16));
    CHECK(cudaMemset(d_values, 0, 16));
    launches((CUdeviceptr)d_values);
    streams_and_graphs((CUdeviceptr)d_values);
    linking((CUdeviceptr)d_values);
    libraries((CUdeviceptr)d_values);
    CHECK(cuMemFree((CUdeviceptr)d_values));
    virtual_memory();
    entry_points();
    return 0;
}
