// The driver API's arrays, textures, surfaces and graphs, with kernels that NVRTC compiles.
#include <nvrtc.h>

#include "../support/driver.h"

static const char source[] = R"(
extern "C" __global__ void sample(cudaTextureObject_t texture, float *out) {
    out[threadIdx.x] = tex2D<float>(texture, 0.3f * threadIdx.x - 0.2f, 0.4f);
}
extern "C" __global__ void fetch(cudaTextureObject_t texture, float *out) {
    out[threadIdx.x] = tex1Dfetch<unsigned char>(texture, threadIdx.x);
}
extern "C" __global__ void paint(cudaSurfaceObject_t surface, float *) {
    surf2Dwrite((unsigned char)(50 * threadIdx.x), surface, threadIdx.x, 1);
}
// The intrinsics and overloads that NVRTC has without any header.
extern "C" __global__ void built_in(float *out, int amount) {
    float x = out[threadIdx.x];
    __syncthreads();
    x = min(max(x, 2.5f), 900.0) + sqrt(x * x) + abs(-x) + isnan(x) + signbit(-x) + floor(x / 2);
    x += __shfl_xor_sync(15, x, 1) + __popc(amount) + make_float2(x, 1).y;
    for (int step : {1, 2}) x += std::move(step);
    atomicAdd(out + threadIdx.x, x);
}
)";

static CUmodule module;
static CUdeviceptr out;

static CUfunction kernel_named(const char *name) {
    CUfunction kernel;
    CHECK(cuModuleGetFunction(&kernel, module, name));
    return kernel;
}

static void show_out(const char *what) {
    float values[4];
    CHECK(cuMemcpyDtoH(values, out, sizeof values));
    printf("%s: %.4f %.4f %.4f %.4f\n", what, values[0], values[1], values[2], values[3]);
}

static void run_on(const char *name, unsigned long long object) {
    void *arguments[] = {&object, &out};
    CHECK(launch(kernel_named(name), 1, 4, arguments));
}

static void read_through(const char *name, CUDA_RESOURCE_DESC resource, CUDA_TEXTURE_DESC how) {
    CUtexObject texture;
    CHECK(cuTexObjectCreate(&texture, &resource, &how, NULL));
    run_on(name, texture);
    show_out(name);
    CHECK(cuTexObjectDestroy(texture));
}

static void arrays(void) {
    unsigned char bytes[8] = {0, 51, 102, 255, 10, 20, 30, 40};
    CUDA_ARRAY3D_DESCRIPTOR shape = {
        4, 2, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1, CUDA_ARRAY3D_SURFACE_LDST};
    CUDA_ARRAY_DESCRIPTOR flat;
    CUarray array;
    CHECK(cuArray3DCreate(&array, &shape));
    CHECK(cuArrayGetDescriptor(&flat, array));
    printf("%zu x %zu, format %d, %u channel\n", flat.Width, flat.Height, flat.Format,
           flat.NumChannels);
    CUDA_MEMCPY2D copy = {}; // NOLINT(bugprone-invalid-enum-default-initialization)
    copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = bytes, copy.srcPitch = 4;
    copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstArray = array;
    copy.WidthInBytes = 4, copy.Height = 2;
    CHECK(cuMemcpy2D(&copy));

    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY};
    resource.res.array.hArray = array;
    CUDA_TEXTURE_DESC how = {};
    how.flags = CU_TRSF_NORMALIZED_COORDINATES;
    read_through("sample", resource, how);
    CUsurfObject surface;
    CHECK(cuSurfObjectCreate(&surface, &resource));
    run_on("paint", surface);
    how.filterMode = CU_TR_FILTER_MODE_LINEAR, how.addressMode[0] = CU_TR_ADDRESS_MODE_CLAMP;
    read_through("sample", resource, how);
    CHECK(cuSurfObjectDestroy(surface));
    CHECK(cuArrayDestroy(array));

    CUdeviceptr memory;
    flat = {4, 0, CU_AD_FORMAT_SIGNED_INT16, 2};
    CHECK(cuArrayCreate(&array, &flat));
    CHECK(cuMemAlloc(&memory, 4));
    CHECK(cuMemcpyHtoA(array, 4, bytes, 8));
    CHECK(cuMemcpyAtoD(memory, array, 8, 4));
    resource = {CU_RESOURCE_TYPE_LINEAR};
    resource.res.linear = {memory, CU_AD_FORMAT_UNSIGNED_INT8, 1, 4};
    how = {};
    how.flags = CU_TRSF_READ_AS_INTEGER;
    read_through("fetch", resource, how);
}

static void graphs(CUcontext context) {
    CUgraph graph;
    CUgraphExec executable;
    CUgraphNode fill, work, copy, call;
    float *values;
    int amount = 7;
    void *arguments[] = {&out, &amount};
    CHECK(cuMemAllocHost((void **)&values, 16));
    CHECK(cuGraphCreate(&graph, 0));
    CUDA_MEMSET_NODE_PARAMS threes = {out, 0, 0x40400000, 4, 4, 1};
    CHECK(cuGraphAddMemsetNode(&fill, graph, NULL, 0, &threes, context));
    CUDA_KERNEL_NODE_PARAMS kernel = {kernel_named("built_in"), 1, 1, 1, 4, 1, 1, 0, arguments};
    CHECK(cuGraphAddKernelNode(&work, graph, &fill, 1, &kernel));
    CUDA_MEMCPY3D back = {}; // NOLINT(bugprone-invalid-enum-default-initialization)
    back.srcMemoryType = CU_MEMORYTYPE_DEVICE, back.srcDevice = out;
    back.dstMemoryType = CU_MEMORYTYPE_HOST, back.dstHost = values;
    back.WidthInBytes = 16, back.Height = back.Depth = 1;
    CHECK(cuGraphAddMemcpyNode(&copy, graph, &work, 1, &back, context));
    CUDA_HOST_NODE_PARAMS show = {[](void *at) { printf("graph: %g\n", *(float *)at); }, values};
    CHECK(cuGraphAddHostNode(&call, graph, &copy, 1, &show));
    CHECK(cuGraphInstantiate(&executable, graph, 0));
    CHECK(cuGraphLaunch(executable, NULL));
    amount = 255;
    CHECK(cuGraphExecKernelNodeSetParams(executable, work, &kernel));
    CHECK(cuGraphLaunch(executable, NULL));
    CHECK(cuCtxSynchronize());
}

int main(void) {
    static char ptx[1 << 20];
    CUcontext context;
    nvrtcProgram program;
    VALUE(nvrtcCreateProgram(&program, source, "objects.cu", 0, NULL, NULL));
    VALUE(nvrtcCompileProgram(program, 0, NULL));
    VALUE(nvrtcGetProgramLog(program, ptx) + strlen(ptx));
    VALUE(nvrtcGetPTX(program, ptx));
    CHECK(cuInit(0));
    CHECK(create_context(&context));
    CHECK(cuModuleLoadData(&module, ptx));
    CHECK(cuMemAlloc(&out, 16));
    arrays();
    graphs(context);
    CHECK(cuCtxDestroy(context)); // which frees what is left
    return 0;
}
