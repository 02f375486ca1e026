// What the driver API answers to mistakes. Each group runs in a process of its own.
#include <sys/wait.h>
#include <unistd.h>

#include "../support/driver.h"

static const char add_ptx[] = PTX_FOR("sm_80") ADD_PTX;
static CUcontext context, other;
static CUmodule module;
static CUfunction kernel;
static CUdeviceptr memory, second;
static CUstream stream;
static CUevent event;
static int number, host[64];
static size_t size;
static void *arguments[] = {&memory, &number};

static void contexts(void) {
    const char *text = "";
    SHOW(cuDriverGetVersion(&number));
    SHOW(cuDeviceGetCount(&number));
    SHOW(cuCtxGetCurrent(&context));
    SHOW(cuMemAlloc(&memory, 4));
    SHOW(cuGetErrorString((CUresult)998, &text));
    VALUE(text == NULL);
    SHOW(cuInit(1));
    SHOW(cuInit(0));
    SHOW(cuDeviceGet(&number, 99));
    SHOW(cuDeviceGet(NULL, 0));
    SHOW(cuDeviceGetAttribute(&number, (CUdevice_attribute)9999, 0));
    SHOW(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 99));
    SHOW(cuMemAlloc(&memory, 4));
    SHOW(cuMemAllocHost(&arguments[0], 4));
    SHOW(cuMemGetInfo(&size, &size));
    SHOW(cuModuleLoadData(&module, add_ptx));
    SHOW(cuStreamCreate(&stream, 0));
    SHOW(cuCtxSynchronize());
    SHOW(cuCtxGetDevice(&number));
    SHOW(cuCtxPopCurrent(&context));
    SHOW(cuCtxPushCurrent(NULL));
    SHOW(cuCtxSetCurrent(NULL));
    SHOW(cuCtxDestroy(NULL));
    SHOW(cuDevicePrimaryCtxRelease(0));
    SHOW(create_context(&context, 0, 99));
    SHOW(create_context(&context, 3));
    SHOW(create_context(&context, 1 << 20));

    CHECK(cuDevicePrimaryCtxRetain(&context, 0));
    SHOW(cuMemAlloc(&memory, 4));
    CHECK(cuCtxSetCurrent(context));
    SHOW(cuCtxDestroy(context));
    SHOW(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_YIELD));
    CHECK(cuDevicePrimaryCtxRelease(0));
    SHOW(cuMemAlloc(&memory, 4));
    SHOW(cuCtxPopCurrent(NULL));
}

static void two_contexts(void) {
    CHECK(cuInit(0));
    CHECK(create_context(&context));
    kernel = load_kernel(add_ptx, "idle", &module);
    CHECK(cuMemAlloc(&memory, 256));
    CHECK(cuStreamCreate(&stream, 0));
    CHECK(cuEventCreate(&event, 0));
    CHECK(create_context(&other));
    SHOW(launch(kernel, 1, 1, NULL));
    SHOW(launch(kernel, 1, 1, NULL, stream));
    SHOW(launch(load_kernel(add_ptx, "idle"), 1, 1, NULL, stream));
    SHOW(cuEventRecord(event, NULL));
    SHOW(cuEventRecord(event, stream));
    SHOW(cuStreamSynchronize(stream));
    SHOW(cuMemcpyHtoD(memory, host, 4));
    SHOW(launch(load_kernel(add_ptx, "add"), 1, 1, arguments));
    SHOW(cuCtxSynchronize());
    SHOW(cuCtxDestroy(context));
    SHOW(cuMemcpyHtoD(memory, host, 4));
    SHOW(cuMemFree(memory));
}

static void memory_calls(void) {
    CHECK(cuMemAlloc(&memory, 256));
    SHOW(cuMemAlloc(&second, 0));
    SHOW(cuMemAlloc(NULL, 4));
    SHOW(cuMemAlloc(&second, (size_t)1 << 50));
    SHOW(cuMemAllocManaged(&second, 0, CU_MEM_ATTACH_GLOBAL));
    SHOW(cuMemAllocManaged(&second, 4, 0));
    SHOW(cuMemAllocPitch(&second, &size, 16, 16, 3));
    SHOW(cuMemAllocPitch(&second, &size, 0, 16, 4));
    SHOW(cuMemFree(0));
    SHOW(cuMemFree(memory + 4));
    SHOW(cuMemFree((CUdeviceptr)host));
    SHOW(cuMemFreeHost(host));
    SHOW(cuMemHostUnregister(host));
    SHOW(cuMemcpyHtoD(memory + 4, host, 256));
    SHOW(cuMemcpyHtoD((CUdeviceptr)host, host, 4));
    SHOW(cuMemcpyHtoD(memory, NULL, 4));
    SHOW(cuMemcpyHtoD(0, NULL, 0));
    SHOW(cuMemcpyDtoH(host, (CUdeviceptr)host, 4));
    SHOW(cuMemcpyDtoD(memory, (CUdeviceptr)host, 4));
    SHOW(cuMemsetD32(memory, 0, 65));
    SHOW(cuMemsetD32(memory + 2, 0, 1));
    SHOW(cuMemsetD16(memory + 1, 0, 1));
    SHOW(cuMemsetD2D32(memory, 8, 0, 4, 2));
    SHOW(cuMemsetD2D32(memory, 18, 0, 4, 2));
    SHOW(cuMemsetD2D32(memory, 0, 0, 4, 1));
    SHOW(cuMemGetAddressRange(&second, &size, (CUdeviceptr)host));
    SHOW(cuPointerGetAttribute(&number, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)host));
    SHOW(cuPointerGetAttribute(&second, CU_POINTER_ATTRIBUTE_HOST_POINTER, memory));
    CUDA_MEMCPY2D copy = {}; // NOLINT(bugprone-invalid-enum-default-initialization)
    copy.WidthInBytes = 16, copy.Height = 2, copy.srcHost = host, copy.dstDevice = memory;
    SHOW(cuMemcpy2D(&copy));
    copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    SHOW(cuMemcpy2D(&copy));
    copy.srcPitch = 16, copy.dstPitch = 8;
    SHOW(cuMemcpy2D(&copy));
    copy.dstPitch = 16, copy.dstXInBytes = 4;
    SHOW(cuMemcpy2D(&copy));
    SHOW(cuStreamCreate(&stream, 8));
    SHOW(cuStreamDestroy(NULL));
    SHOW(cuEventRecord(NULL, NULL));
    SHOW(cudaGetLastError());
}

static void load(const char *what, const char *image) {
    char log[256] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)sizeof log};
    CUresult status = cuModuleLoadDataEx(&module, image, 2, options, values);
    printf("%s -> %s%s\n", what, name_of(status), strstr(log, "line 4") ? ", at line 4" : "");
}

static void modules(void) {
    load("NULL", NULL);
    load("no text", "");
    load("CUDA source", "__global__ void idle() {}");
    load("a wrong instruction", PTX_FOR("sm_80") ".entry idle() { jump; }");
    load("wrong types", PTX_FOR("sm_80") ".entry idle() { .reg .u64 %a; add.f32 %a, %a, %a; }");
    load("a later card", ".version 8.7\n.target sm_120\n.address_size 64\n" ADD_PTX);
    load("a later version", ".version 99.0\n.target sm_80\n.address_size 64\n" ADD_PTX);
    load("an early card", PTX_FOR("sm_52") ADD_PTX);
    load("a missing function", PTX_FOR("sm_80") CALLER_PTX);
    SHOW(cuModuleLoad(&module, "absent.ptx"));
    CHECK(cuModuleLoadData(&module, add_ptx));
    SHOW(cuModuleGetFunction(&kernel, module, "absent"));
    SHOW(cuModuleGetFunction(&kernel, module, "bias"));
    SHOW(cuModuleGetFunction(&kernel, module, NULL));
    SHOW(cuModuleGetFunction(&kernel, NULL, "add"));
    SHOW(cuModuleGetGlobal(&second, &size, module, "absent"));
    SHOW(cuModuleGetGlobal(NULL, NULL, module, "bias"));
    SHOW(cuModuleUnload(NULL));
    CHECK(cuModuleGetGlobal(&second, &size, module, "bias"));
    SHOW(cuMemFree(second));

    char caller[] = PTX_FOR("sm_80") CALLER_PTX, twice[] = PTX_FOR("sm_80") TWICE_PTX;
    char wrong[] = PTX_FOR("sm_80") "wrong";
    CUlinkState link;
    void *image;
    CHECK(cuLinkCreate(0, NULL, NULL, &link));
    SHOW(cuLinkAddFile(link, CU_JIT_INPUT_PTX, "absent.ptx", 0, NULL, NULL));
    SHOW(cuLinkAddData(link, CU_JIT_INPUT_PTX, caller, sizeof caller, "caller", 0, NULL, NULL));
    SHOW(cuLinkComplete(link, &image, &size));
    CHECK(cuLinkCreate(0, NULL, NULL, &link));
    SHOW(cuLinkAddData(link, CU_JIT_INPUT_PTX, twice, sizeof twice, "one", 0, NULL, NULL));
    SHOW(cuLinkAddData(link, CU_JIT_INPUT_PTX, twice, sizeof twice, "two", 0, NULL, NULL));
    CHECK(cuLinkCreate(0, NULL, NULL, &link));
    SHOW(cuLinkAddData(link, CU_JIT_INPUT_PTX, wrong, sizeof wrong, "wrong", 0, NULL, NULL));
}

static void launches(void) {
    CHECK(cuMemsetD8(memory, 0, 256));
    kernel = load_kernel(add_ptx, "add");
    SHOW(launch(NULL, 1, 1, arguments));
    SHOW(launch(kernel, 0, 1, arguments));
    SHOW(launch(kernel, 1, 1025, arguments));
    SHOW(launch(kernel, 1, 1, NULL));
    SHOW(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 50000, NULL, arguments, NULL));
    CUdeviceptr packed[4] = {memory};
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     CU_LAUNCH_PARAM_END};
    size = 12;
    SHOW(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, extra));
    const size_t sizes[] = {0, 8, 12, 16, 32};
    for (size_t bytes : sizes) {
        size = bytes;
        printf("%zu bytes of 12 -> %s\n", bytes,
               name_of(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, extra)));
    }
    SHOW(cuFuncGetAttribute(&number, (CUfunction_attribute)99, kernel));
    SHOW(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_NUM_REGS, 32));
    SHOW(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 1 << 20));
    SHOW(cuOccupancyMaxActiveBlocksPerMultiprocessor(&number, kernel, 0, 0));
    SHOW(cuCtxSynchronize());
}

static void virtual_memory(void) {
    const size_t page = 2 << 20;
    CUmemAllocationProp kind = {};
    CUmemGenericAllocationHandle piece;
    CUdeviceptr range;
    SHOW(cuMemCreate(&piece, page, &kind, 0));
    kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    CUmemAccessDesc access = {kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    SHOW(cuMemCreate(&piece, 1000, &kind, 0));
    SHOW(cuMemAddressReserve(&range, 1000, 0, 0, 0));
    CHECK(cuMemCreate(&piece, page, &kind, 0));
    CHECK(cuMemAddressReserve(&range, 2 * page, 0, 0, 0));
    SHOW(cuMemMap(range + 4096, page, 0, piece, 0));
    SHOW(cuMemMap(range, 2 * page, 0, piece, 0));
    SHOW(cuMemMap(range + 2 * page, page, 0, piece, 0));
    SHOW(cuMemSetAccess(range, page, &access, 1));
    CHECK(cuMemMap(range, page, 0, piece, 0));
    SHOW(cuMemMap(range, page, 0, piece, 0));
    SHOW(cuMemsetD8(range, 0, 4));
    CHECK(cuMemSetAccess(range, page, &access, 1));
    SHOW(cuMemsetD8(range + page - 2, 0, 4));
    SHOW(cuMemUnmap(range, 4096));
    SHOW(cuMemAddressFree(range, 2 * page));
    SHOW(cuMemUnmap(range, page));
    SHOW(cuMemAddressFree(range, page));
    SHOW(cuMemAddressFree(range, 2 * page));
    SHOW(cuMemRelease(piece));
}

// A handle knows its context, so some calls need no current one.
static void no_current_context(void) {
    CUmodule spare;
    CUevent end;
    CUgraph graph;
    CUgraphExec executable;
    CUfunction found, idle = load_kernel(add_ptx, "idle", &spare);
    float milliseconds;
    void *pinned;
    CHECK(cuStreamCreate(&stream, 0));
    CHECK(cuEventCreate(&event, 0));
    CHECK(cuEventCreate(&end, 0));
    CHECK(cuMemAlloc(&second, 256));
    CHECK(cuMemAllocHost(&pinned, 256));
    CHECK(cuGraphCreate(&graph, 0));
    CHECK(cuGraphInstantiate(&executable, graph, 0));
    CHECK(cuCtxPopCurrent(NULL));
    SHOW(cuMemcpyHtoD(second, host, 4));
    SHOW(cuMemcpyHtoDAsync(second, host, 4, stream));
    SHOW(cuMemsetD32Async(second, 0, 4, stream));
    SHOW(cuMemsetD32Async(second, 0, 4, NULL));
    SHOW(cuEventRecord(event, NULL));
    SHOW(cuEventRecord(event, stream));
    SHOW(launch(idle, 1, 1, NULL));
    SHOW(launch(idle, 1, 1, NULL, stream));
    SHOW(cuLaunchHostFunc(stream, [](void *) {}, NULL));
    SHOW(cuGraphLaunch(executable, stream));
    SHOW(cuEventRecord(end, stream));
    SHOW(cuStreamWaitEvent(stream, event, 0));
    SHOW(cuStreamSynchronize(NULL));
    SHOW(cuStreamSynchronize(stream));
    SHOW(cuStreamQuery(stream));
    SHOW(cuEventSynchronize(end));
    SHOW(cuEventQuery(end));
    SHOW(cuEventElapsedTime(&milliseconds, event, end));
    SHOW(cuFuncGetAttribute(&number, CU_FUNC_ATTRIBUTE_NUM_REGS, idle));
    SHOW(cuOccupancyMaxActiveBlocksPerMultiprocessor(&number, idle, 32, 0));
    SHOW(cuModuleGetFunction(&found, spare, "add"));
    SHOW(cuModuleGetGlobal(NULL, &size, spare, "bias"));
    SHOW(cuGraphExecDestroy(executable));
    SHOW(cuGraphDestroy(graph));
    SHOW(cuGraphCreate(&graph, 0));
    SHOW(cuModuleUnload(spare));
    SHOW(cuEventDestroy(event));
    SHOW(cuStreamDestroy(stream));
    SHOW(cuMemFreeHost(pinned));
    SHOW(cuMemFree(second));
    CHECK(cuCtxPushCurrent(context));
}

static void fault(void) {
    memory = 0x12345678900;
    SHOW(launch(kernel, 1, 1, arguments));
    SHOW(cuCtxSynchronize());
    SHOW(cuMemAlloc(&second, 4));
    SHOW(cuCtxGetCurrent(&other));
    SHOW(cuDeviceGetCount(&number));
    SHOW(cuModuleUnload(module));
    SHOW(cuCtxDestroy(context));
    SHOW(create_context(&context));
}

static void one_context(void) {
    CHECK(cuInit(0));
    CHECK(create_context(&context));
    memory_calls();
    modules();
    launches();
    virtual_memory();
    no_current_context();
    fault();
}

int main(void) {
    void (*const groups[])(void) = {contexts, two_contexts, one_context};
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (auto group : groups) {
        if (fork() == 0) return group(), 0;
        wait(NULL);
    }
    return 0;
}
