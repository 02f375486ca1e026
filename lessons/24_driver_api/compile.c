// Compiles CUDA source while the program runs, and loads the result.
#include "common/lesson.h"
#include "parts.h"

#if defined(HAVE_DRIVER) && defined(HAVE_NVRTC)
#include <cuda.h>
#include <nvrtc.h>
#include <stdio.h>

typedef struct {
    char *ptx;   // text
    char *cubin; // machine code
} Compiled;

int this_card(void) {
    int major = 0, minor = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
    CUDA_CHECK(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
    return 10 * major + minor;
}

bool nvrtc_knows(int target) {
    int count = 0;
    LIBRARY_CHECK(nvrtcGetNumSupportedArchs(&count));
    int *targets = poisoned_memory(count * sizeof(int));
    LIBRARY_CHECK(nvrtcGetSupportedArchs(targets));
    bool is_known = false;
    for (int i = 0; i < count; i++) is_known |= targets[i] == target;
    free(targets);
    return is_known;
}

// A driver can compile PTX only from a toolkit that is no newer than itself.
const char *obstacle(void) {
    int driver = 0;
    CUDA_CHECK(cudaDriverGetVersion(&driver));
    if (driver < CUDART_VERSION) return "the driver is older than the toolkit";
    return nvrtc_knows(this_card()) ? NULL : "the card is newer than the toolkit";
}

static void print_log(nvrtcProgram program) {
    size_t bytes = 0;
    LIBRARY_CHECK(nvrtcGetProgramLogSize(program, &bytes));
    char *log = poisoned_memory(bytes);
    LIBRARY_CHECK(nvrtcGetProgramLog(program, log));
    fputs(log, stderr);
    free(log);
}

static Compiled compile(const char *source, int target) {
    nvrtcProgram program = NULL;
    const char *options[] = {labelled("--gpu-architecture=sm_%d", target)};
    LIBRARY_CHECK(nvrtcCreateProgram(&program, source, "generated.cu", 0, NULL, NULL));
    nvrtcResult compiling = nvrtcCompileProgram(program, 1, options);
    if (compiling != NVRTC_SUCCESS) print_log(program); // the compiler's messages
    LIBRARY_CHECK(compiling);

    size_t ptx_bytes = 0, cubin_bytes = 0;
    LIBRARY_CHECK(nvrtcGetPTXSize(program, &ptx_bytes));
    LIBRARY_CHECK(nvrtcGetCUBINSize(program, &cubin_bytes));
    Compiled code = {poisoned_memory(ptx_bytes), poisoned_memory(cubin_bytes)};
    LIBRARY_CHECK(nvrtcGetPTX(program, code.ptx));
    LIBRARY_CHECK(nvrtcGetCUBIN(program, code.cubin));
    LIBRARY_CHECK(nvrtcDestroyProgram(&program));
    return code;
}

static void discard(Compiled code) {
    free(code.ptx);
    free(code.cubin);
}

double run_generated(const char *source, const float *d_x, float *d_y, int n) {
    //! [run_generated]
    Compiled code = compile(source, this_card());
    CUmodule module = NULL;
    CUfunction kernel = NULL;
    LIBRARY_CHECK(cuModuleLoadData(&module, code.cubin));
    LIBRARY_CHECK(cuModuleGetFunction(&kernel, module, "generated"));
    //! [run_generated]

    void *arguments[] = {(void *)&d_x, (void *)&d_y, &n};
    Timer timer = {.clock = GPU_EVENTS};
    while (timing(&timer))
        LIBRARY_CHECK(
            cuLaunchKernel(kernel, (n + 255) / 256, 1, 1, 256, 1, 1, 0, NULL, arguments, NULL));
    LIBRARY_CHECK(cuModuleUnload(module));
    discard(code);
    return timer.seconds;
}

// Loads PTX or a cubin, and unloads it. The driver may put off work until the kernel is asked for.
static CUresult try_loading(const char *image) {
    CUmodule module = NULL;
    CUfunction kernel = NULL;
    CUresult status = cuModuleLoadData(&module, image);
    if (status != CUDA_SUCCESS) return status;
    status = cuModuleGetFunction(&kernel, module, "generated");
    LIBRARY_CHECK(cuModuleUnload(module));
    return status;
}

CompileTimes time_compiling(const char *source) {
    Compiled code = compile(source, this_card());
    Timer nvrtc = {.clock = UNTIL_DONE}, ptx = nvrtc, cubin = nvrtc;
    while (timing(&nvrtc)) discard(compile(source, this_card()));
    while (timing(&ptx)) LIBRARY_CHECK(try_loading(code.ptx));
    while (timing(&cubin)) LIBRARY_CHECK(try_loading(code.cubin));
    discard(code);
    return (CompileTimes){nvrtc.seconds, ptx.seconds, cubin.seconds};
}

Loads try_target(const char *source, int target) {
    Compiled code = compile(source, target);
    bool cubin_loads = try_loading(code.cubin) == CUDA_SUCCESS;
    bool ptx_loads = try_loading(code.ptx) == CUDA_SUCCESS;
    discard(code);
    return (Loads){cubin_loads, ptx_loads};
}
#endif
