// NVRTC: headers, options, name expressions and the log, and which of its results a card loads.
#include <nvrtc.h>

#include "../support/driver.h"

static void show_status(nvrtcResult status, const char *call) {
    printf("%s -> %s\n", call, nvrtcGetErrorString(status));
}

static void require_success(nvrtcResult status, const char *call) {
    if (status == NVRTC_SUCCESS) return;
    show_status(status, call);
    exit(1);
}

static char result[1 << 20];
static size_t size;

static const char *log_of(nvrtcProgram program) {
    CHECK(nvrtcGetProgramLog(program, result));
    return result;
}

static const char *option_for_this_card(void) {
    static char option[32];
    int major, minor;
    CHECK(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
    CHECK(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0));
    snprintf(option, sizeof option, "--gpu-architecture=sm_%d%d", major, minor);
    return option;
}

static void templates_and_headers(void) {
    const char *source = "#include \"parts/scale.h\"\n"
                         "#ifndef __CUDACC_RTC__\n"
                         "#include <stdint.h>\n"
                         "#endif\n"
                         "typedef long long int64_t;\n"
                         "namespace app {\n"
                         "__constant__ int offset = 7;\n"
                         "template <class T, int N> __global__ void fill(T *out) {\n"
                         "    *out = scale(N) + offset + (int64_t)sqrtf(*out);\n"
                         "    printf(\"%s\\n\", GREETING);\n"
                         "}\n"
                         "}\n"
                         "extern \"C\" __global__ void plain() {}\n";
    const char *header = "__device__ int scale(int x) { return FACTOR * x; }";
    const char *header_name = "parts/scale.h";
    const char *options[] = {option_for_this_card(), "-DFACTOR=(1, 10)", "--std=c++17",
                             "--define-macro=GREETING=\"it's $5\"", "-w"};
    const char *expressions[] = {"app::fill<int, 3>", "&app::offset", "plain"}, *names[3];
    nvrtcProgram program;
    CHECK(nvrtcCreateProgram(&program, source, "fill.cu", 1, &header, &header_name));
    for (const char *expression : expressions) CHECK(nvrtcAddNameExpression(program, expression));
    SHOW(nvrtcGetLoweredName(program, "plain", names));
    SHOW(nvrtcCompileProgram(program, 5, options));
    printf("log: %s\n", log_of(program));
    SHOW(nvrtcAddNameExpression(program, "plain"));
    SHOW(nvrtcGetLoweredName(program, "app::fill<int,3>", names));
    for (int i = 0; i < 3; i++) {
        CHECK(nvrtcGetLoweredName(program, expressions[i], &names[i]));
        puts(names[i]);
    }

    CUmodule module;
    CUdeviceptr out, offset;
    void *arguments[] = {&out};
    CHECK(nvrtcGetPTXSize(program, &size));
    CHECK(nvrtcGetPTX(program, result));
    VALUE(size == strlen(result) + 1);
    CHECK(cuMemAlloc(&out, 4));
    CHECK(cuMemsetD32(out, 16, 1));
    CHECK(launch(load_kernel(result, names[0]), 1, 1, arguments));
    CHECK(cuCtxSynchronize());
    VALUE(int_at(out));
    CHECK(nvrtcGetCUBIN(program, result));
    CUfunction fill = load_kernel(result, names[0], &module);
    CHECK(cuModuleGetGlobal(&offset, NULL, module, names[1]));
    CHECK(cuMemsetD32(offset, 1000, 1));
    CHECK(launch(fill, 1, 1, arguments));
    CHECK(cuCtxSynchronize());
    VALUE(int_at(out));
    CHECK(nvrtcDestroyProgram(&program));
    VALUE(program == NULL);
}

static nvrtcProgram try_compiling(const char *source, const char *option, const char *sought) {
    nvrtcProgram program;
    CHECK(nvrtcCreateProgram(&program, source, "mine.cu", 0, NULL, NULL));
    const char *status = nvrtcGetErrorString(nvrtcCompileProgram(program, option != NULL, &option));
    printf("%s -> %s; the log has \"%s\": %d\n", option ? option : source, status, sought,
           strstr(log_of(program), sought) != NULL);
    return program;
}

static void refusals(void) {
    const char *idle = "extern \"C\" __global__ void idle() {}";
    nvrtcProgram program = try_compiling("\n__global__ void f() { x = 1; }", NULL,
                                         "mine.cu(2): error: identifier \"x\" is undefined");
    SHOW(nvrtcGetPTXSize(program, &size));
    try_compiling("#include <stdio.h>", NULL, "stdio.h");
    try_compiling("#include <cuda_fp16.h>", NULL, "cuda_fp16.h");
    try_compiling(idle, "--nonsense", "--nonsense");
    try_compiling(idle, "-arch=sm_7", "gpu-architecture");
    CHECK(nvrtcGetCUBINSize(try_compiling(idle, "-arch=compute_80", "error"), &size));
    VALUE(size);

    CUmodule module;
    program = try_compiling(idle, "-arch=sm_75", "error");
    CHECK(nvrtcGetCUBIN(program, result));
    SHOW(cuModuleLoadData(&module, result));
    CHECK(nvrtcGetPTX(program, result));
    SHOW(cuModuleLoadData(&module, result));

    SHOW(nvrtcCreateProgram(NULL, idle, NULL, 0, NULL, NULL));
    SHOW(nvrtcCreateProgram(&program, NULL, NULL, 0, NULL, NULL));
    SHOW(nvrtcCreateProgram(&program, idle, NULL, 1, NULL, NULL));
    SHOW(nvrtcCompileProgram(NULL, 0, NULL));
    SHOW(nvrtcGetPTX(program, NULL));
    SHOW(nvrtcDestroyProgram(NULL));
}

int main(void) {
    CUcontext context;
    CHECK(cuInit(0));
    CHECK(create_context(&context));
    templates_and_headers();
    refusals();
    CHECK(cuCtxDestroy(context));
    return 0;
}
