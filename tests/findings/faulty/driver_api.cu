// Mistakes with the driver API and NVRTC. Their kernels are text, which the findings quote.
#include <nvrtc.h>

#include <thread>

#include "../../conformance/support/driver.h"
#include "../cases.cuh"

static const char add_ptx[] = PTX_FOR("sm_80") ADD_PTX;

static CUfunction add(void) {
    CHECK(cudaFree(NULL));
    return load_kernel(add_ptx, "add");
}

static CUmodule compiled(const char *source) {
    static char ptx[1 << 16];
    nvrtcProgram program;
    CUmodule module;
    REQUIRE(!nvrtcCreateProgram(&program, source, "made.cu", 0, NULL, NULL));
    REQUIRE(!nvrtcCompileProgram(program, 0, NULL) && !nvrtcGetPTX(program, ptx));
    CHECK(cudaFree(NULL));
    CHECK(cuModuleLoadData(&module, ptx));
    return module;
}

// expect: error shared-race
// says: made.cu:3 +if ..threadIdx.x. s =
// says: made.cu:4 +p.threadIdx.x. = isnan
CASE(race_in_the_second_source_of_a_name) {
    CUfunction kernel;
    int *d_values = zeroed(64);
    void *arguments[] = {&d_values};
    compiled("__global__ void other() {\n\n__syncthreads();\n}");
    CUmodule module = compiled("extern \"C\" __global__ void share(int *p) {\n"
                               "    __shared__ int s;\n"
                               "    if (!threadIdx.x) s = *p;\n"
                               "    p[threadIdx.x] = isnan(1.0f * s) + atomicAdd(p + 63, 0);\n"
                               "}");
    CHECK(cuModuleGetFunction(&kernel, module, "share"));
    CHECK(launch(kernel, 1, 60, arguments));
}

// expect: error out-of-bounds
// says: PTX:10 +ld.global.u32 %r2
CASE(overrun_in_ptx) {
    CUfunction kernel = add();
    CUdeviceptr values;
    int amount = 1;
    void *arguments[] = {&values, &amount};
    CHECK(cuMemAlloc(&values, 16)); // <- here
    CHECK(cuMemsetD32(values, 1, 4));
    CHECK(launch(kernel, 1, 5, arguments));
}

// expect: error launch-argument
// says: has a device pointer in element 0
CASE(argument_in_place_of_its_address) {
    int *d_values = zeroed(4), amount = 1;
    void *arguments[] = {d_values, &amount};
    cuLaunchKernel(add(), 1, 1, 1, 4, 1, 1, 0, NULL, arguments, NULL); // <- here
}

// expect: error launch-argument
// says: has 1,000,000 in element 1
CASE(number_in_place_of_its_address) {
    int *d_values = zeroed(4);
    void *arguments[] = {&d_values, (void *)1000000};
    cuLaunchKernel(add(), 1, 1, 1, 4, 1, 1, 0, NULL, arguments, NULL); // <- here
}

// expect: error launch-argument
// says: reads 4 bytes through element 1
CASE(argument_of_a_narrower_type) {
    int *d_values = zeroed(4);
    short amount = 1; // <- here
    void *arguments[] = {&d_values, &amount};
    cuLaunchKernel(add(), 1, 1, 1, 4, 1, 1, 0, NULL, arguments, NULL); // <- here
}

// expect: error launch-argument
// says: gives 1 argument, and the kernel takes 2
CASE(argument_left_out) {
    int *d_values = zeroed(4);
    void *arguments[] = {&d_values};
    cuLaunchKernel(add(), 1, 1, 1, 4, 1, 1, 0, NULL, arguments, NULL); // <- here
}

// expect: warning api-error
// says: Release this memory with cuMemFreeHost
CASE(advice_in_the_drivers_terms) {
    CUcontext context;
    void *pinned;
    CHECK(cuInit(0));
    CHECK(create_context(&context));
    CHECK(cuMemAllocHost(&pinned, 4));
    cuMemFree((CUdeviceptr)pinned); // <- here
    CHECK(cuCtxDestroy(context));
}

// expect: warning api-error
// says: cuModuleGetFunction fails with CUDA_ERROR_NOT_FOUND
// says: has named it _Z5scalePf
CASE(name_that_is_not_mangled) {
    CUfunction kernel;
    cuModuleGetFunction(&kernel, compiled("__global__ void scale(float *) {}"), "scale"); // <- here
}

// expect: warning api-error
// says: cuMemAlloc fails with CUDA_ERROR_INVALID_CONTEXT
// says: Each thread has a current context of its own
CASE(thread_with_no_context) {
    CUdeviceptr memory;
    CHECK(cudaFree(NULL));
    std::thread([&] { REQUIRE(cuMemAlloc(&memory, 4) != CUDA_SUCCESS); }).join(); // <- here
}

// expect: warning api-error
// says: a kernel that is no longer loaded
CASE(launch_after_unloading) {
    CUmodule module;
    CHECK(cudaFree(NULL));
    CUfunction idle = load_kernel(add_ptx, "idle", &module);
    CHECK(cuModuleUnload(module));                               // <- here
    cuLaunchKernel(idle, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL); // <- here
}

// expect: error uninitialised-read
CASE(mapped_memory_that_was_never_written) {
    const size_t page = 2 << 20;
    CUmemAllocationProp kind = {CU_MEM_ALLOCATION_TYPE_PINNED};
    kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    CUmemAccessDesc access = {kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUmemGenericAllocationHandle piece;
    CUfunction kernel = add();
    CUdeviceptr range;
    int amount = 1;
    void *arguments[] = {&range, &amount};
    CHECK(cuMemAddressReserve(&range, 2 * page, 0, 0, 0));
    for (size_t at = 0; at < 2 * page; at += page) {
        CHECK(cuMemCreate(&piece, page, &kind, 0));
        CHECK(cuMemMap(range + at, page, 0, piece, 0));
        CHECK(cuMemSetAccess(range + at, page, &access, 1));
    }
    CHECK(launch(kernel, 1, 4, arguments));
    int_at(range);
}

// expect: error unsupported
// status: 77
// says: a cubin that holds no PTX
CASE(cubin_from_another_nvcc) {
    const char cubin[64] = "\177ELF\2\1\1";
    CUmodule module;
    CHECK(cudaFree(NULL));
    cuModuleLoadData(&module, cubin); // <- here
}

// expect: error unsupported
// status: 77
// says: does not have cuStreamWaitValue32..
// never: _v2
CASE(function_that_is_missing) {
    cuStreamWaitValue32(NULL, 0, 0, 0); // <- here
}
