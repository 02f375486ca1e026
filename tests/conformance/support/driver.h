// Status checks for the driver API, and small modules of PTX for its programs to load.
#ifndef CONFORMANCE_DRIVER_H
#define CONFORMANCE_DRIVER_H

#include <cuda.h>
#include <string.h>

#include "check.h"

static inline const char *name_of(CUresult status) {
    const char *name = NULL;
    return cuGetErrorName(status, &name) == CUDA_SUCCESS ? name : "no name";
}

static inline void require_success(CUresult status, const char *call) {
    if (status == CUDA_SUCCESS) return;
    printf("%s failed: %s\n", call, name_of(status));
    exit(1);
}

static inline void show_status(CUresult status, const char *call) {
    printf("%s -> %s\n", call, name_of(status));
}

static inline CUresult create_context(CUcontext *context, unsigned flags = 0, CUdevice device = 0) {
#if CUDA_VERSION >= 13000
    return cuCtxCreate(context, NULL, flags, device);
#else
    return cuCtxCreate(context, flags, device);
#endif
}

static inline CUresult launch(CUfunction kernel, unsigned blocks, unsigned threads,
                              void **arguments, CUstream stream = NULL) {
    return cuLaunchKernel(kernel, blocks, 1, 1, threads, 1, 1, 0, stream, arguments, NULL);
}

#define PTX_FOR(target) ".version 7.0\n.target " target "\n.address_size 64\n"

/// add(int *values, int amount) adds amount + bias to values[threadIdx.x].
#define ADD_PTX                                                                  \
    ".visible .global .align 4 .u32 bias = 100;\n"                               \
    ".visible .const .align 4 .b8 table[24];\n"                                  \
    ".visible .entry add(.param .u64 values, .param .u32 amount) {\n"            \
    ".reg .u32 %r<4>; .reg .u64 %rd<2>;\n"                                       \
    "ld.param.u64 %rd0, [values]; ld.param.u32 %r0, [amount];\n"                 \
    "mov.u32 %r1, %tid.x; mad.wide.u32 %rd1, %r1, 4, %rd0;\n"                    \
    "ld.global.u32 %r2, [%rd1]; ld.global.u32 %r3, [bias];\n"                    \
    "add.u32 %r2, %r2, %r0; add.u32 %r2, %r2, %r3; st.global.u32 [%rd1], %r2;\n" \
    "}\n"                                                                        \
    ".visible .entry idle() { ret; }\n"

/// call(int *value) doubles it, by a function that TWICE_PTX defines.
#define CALLER_PTX                                                \
    ".extern .func (.param .b32 out) twice(.param .b32 in);\n"    \
    ".visible .entry call(.param .u64 value) {\n"                 \
    ".reg .u32 %r; .reg .u64 %rd;\n"                              \
    "ld.param.u64 %rd, [value]; ld.global.u32 %r, [%rd];\n"       \
    "{ .param .b32 in; .param .b32 out; st.param.b32 [in], %r;\n" \
    "call.uni (out), twice, (in); ld.param.b32 %r, [out]; }\n"    \
    "st.global.u32 [%rd], %r;\n"                                  \
    "}\n"
#define TWICE_PTX                                                                             \
    ".visible .func (.param .b32 out) twice(.param .b32 in) {\n"                              \
    ".reg .u32 %r; ld.param.b32 %r, [in]; add.u32 %r, %r, %r; st.param.b32 [out], %r; ret;\n" \
    "}\n"

static inline CUfunction load_kernel(const char *ptx, const char *name, CUmodule *kept = NULL) {
    CUmodule module;
    CUfunction kernel;
    CHECK(cuModuleLoadData(&module, ptx));
    CHECK(cuModuleGetFunction(&kernel, module, name));
    if (kept) *kept = module;
    return kernel;
}

static inline int int_at(CUdeviceptr address) {
    int value;
    CHECK(cuMemcpyDtoH(&value, address, sizeof value));
    return value;
}

#endif
