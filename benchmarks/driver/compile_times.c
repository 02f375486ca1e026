// Measures, on a GPU, the host's time to compile kernels of several lengths and to load them.
//
//   nvcc -O2 -o compile_times compile_times.c -lcuda -lnvrtc && ./compile_times
#include <cuda.h>
#include <nvrtc.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { RUNS = 5, MOST_BYTES = 4 << 20 };

static char source[MOST_BYTES], ptx[MOST_BYTES], cubin[MOST_BYTES], option[32];

static void check(int status) {
    if (!status) return;
    fprintf(stderr, "a call failed with error %d\n", status);
    exit(1);
}

static void write_source(int terms) {
    char *at = source + sprintf(source, "extern \"C\" __global__ void f(float *p) {\n"
                                        "float x = p[threadIdx.x], y = 0;\n");
    for (int i = 0; i < terms; i++) at += sprintf(at, "y = fmaf(y, x, %d.5f);\n", i);
    sprintf(at, "p[threadIdx.x] = y; }");
}

static void compile(const char *target) {
    nvrtcProgram program;
    check(nvrtcCreateProgram(&program, source, "f.cu", 0, NULL, NULL));
    check(nvrtcCompileProgram(program, 1, &target));
    check(nvrtcGetPTX(program, ptx));
    if (target == option) check(nvrtcGetCUBIN(program, cubin));
    check(nvrtcDestroyProgram(&program));
}

static void load(const char *image) {
    CUmodule module;
    CUfunction kernel;
    check(cuModuleLoadData(&module, image));
    check(cuModuleGetFunction(&kernel, module, "f"));
    check(cuModuleUnload(module));
}

static double best_seconds(void (*step)(const char *), const char *argument) {
    double best = 1e9;
    for (int run = 0; run < RUNS; run++) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        step(argument);
        clock_gettime(CLOCK_MONOTONIC, &end);
        double seconds =
            (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec);
        if (seconds < best) best = seconds;
    }
    return best;
}

int main(void) {
    CUcontext context;
    int major, minor;
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    check(cuInit(0));
    check(cuDevicePrimaryCtxRetain(&context, 0));
    check(cuCtxSetCurrent(context));
    check(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
    check(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0));
    snprintf(option, sizeof option, "-arch=sm_%d%d", major, minor);
    puts("statements\tto_ptx\tto_cubin\tload_ptx\tload_cubin");
    for (int terms = 2; terms <= 2048; terms *= 4) {
        write_source(terms);
        double to_ptx = best_seconds(compile, "-arch=compute_80");
        double to_cubin = best_seconds(compile, option);
        printf("%d\t%.6f\t%.6f\t%.6f\t%.6f\n", terms, to_ptx, to_cubin, best_seconds(load, ptx),
               best_seconds(load, cubin));
    }
    return 0;
}
