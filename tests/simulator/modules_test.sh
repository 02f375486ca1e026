#!/usr/bin/env bash
# Files of device code that the simulator's nvcc makes, loaded by a program that finds the driver
# with dlopen() and names no library of CUDA's.
set -eu
toolkit=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >kernel.cu <<'END'
extern "C" __global__ void greet() { printf("thread %d\n", threadIdx.x); }
END
cat >load.c <<'END'
#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
#define TEXT(name) #name
#define CALL(name, ...) \
    if ((status = ((__typeof__(name) *)dlsym(driver, TEXT(name)))(__VA_ARGS__))) \
        return printf("error %d\n", status) < 0
int main(int argc, char **argv) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    int status;
    CALL(cuInit, 0);
    CALL(cuDevicePrimaryCtxRetain, &context, 0);
    CALL(cuCtxSetCurrent, context);
    CALL(cuModuleLoad, &module, argv[argc - 1]);
    CALL(cuModuleGetFunction, &kernel, module, "greet");
    CALL(cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
    CALL(cuCtxSynchronize);
}
END
"$toolkit/bin/gcc" -I"$toolkit/include" load.c -o load -ldl

# prints TEXT FILE
prints() {
    [ "$(./load "$2")" = "$1" ] || { echo "FAILED: loading $2 should print \"$1\"" && exit 1; }
}

for form in cubin fatbin; do
    "$toolkit/bin/nvcc" -arch=sm_90 -include stdio.h -$form kernel.cu
    prints 'thread 0' kernel.$form
    head -c 100 kernel.$form >short
    prints 'error 200' short
done
prints 'error 200' kernel.cu
