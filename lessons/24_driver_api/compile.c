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

// The card's compute capability as one number: 90 for 9.0.
static int this_card(void) {
    int major = 0, minor = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
    CUDA_CHECK(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
    return 10 * major + minor;
}

static bool nvrtc_knows(int target) {
    int count = 0;
    LIBRARY_CHECK(nvrtcGetNumSupportedArchs(&count));
    int *targets = poisoned_memory(count * sizeof(int));
    LIBRARY_CHECK(nvrtcGetSupportedArchs(targets));
    bool is_known = false;
    for (int i = 0; i < count; i++) is_known |= targets[i] == target;
    free(targets);
    return is_known;
}

bool nvrtc_knows_this_card(void) {
    return nvrtc_knows(this_card());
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

double time_compiling(const char *source) {
    Compiled code = compile(source, this_card());
    Timer nvrtc = {.clock = CPU_ONLY}, ptx = {.clock = UNTIL_DONE}, cubin = {.clock = UNTIL_DONE};
    while (timing(&nvrtc)) discard(compile(source, this_card()));
    while (timing(&ptx)) LIBRARY_CHECK(try_loading(code.ptx));
    while (timing(&cubin)) LIBRARY_CHECK(try_loading(code.cubin));
    discard(code);

    Table *table = table_new("compiling", "Getting the generated kernel ready", "step");
    table_column(table, "time", "s", FROM_GPU);
    table_row(table, "compile the source", nvrtc.seconds);
    table_row(table, "load its PTX", ptx.seconds);
    table_row(table, "load its cubin", cubin.seconds);
    show_bars(table, "time");
    claim_at_least(FROM_GPU, "PTX takes far longer to load than machine code",
                   ptx.seconds / cubin.seconds, 3);
    return nvrtc.seconds + cubin.seconds;
}

void try_other_targets(const char *source) {
    static const int targets[] = {75, 80, 90, 100, 120};
    int card = this_card(), surprises = 0;
    const char *title = labelled("What this sm_%d card loads (1) and refuses (0)", card);
    Table *table = table_new("targets", title, "built for");
    table_column(table, "cubin", "", FROM_GPU);
    table_column(table, "PTX", "", FROM_GPU);
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        int target = targets[i];
        if (!nvrtc_knows(target)) continue;
        Compiled code = compile(source, target);
        bool cubin_loads = try_loading(code.cubin) == CUDA_SUCCESS;
        bool ptx_loads = try_loading(code.ptx) == CUDA_SUCCESS;
        discard(code);
        table_row(table, labelled("sm_%d", target), cubin_loads, ptx_loads);
        surprises += cubin_loads != (target <= card && target / 10 == card / 10);
        surprises += ptx_loads != (target <= card);
    }
    show_table(table);
    claim_exactly(FROM_GPU, "no load breaks the two rules of what fits a card", surprises, 0);
}
#endif
