// Status checks and printing shared by the conformance programs.
#ifndef CONFORMANCE_CHECK_H
#define CONFORMANCE_CHECK_H

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require_success(cudaError_t status, const char *call) {
    if (status == cudaSuccess) return;
    printf("%s failed: %s\n", call, cudaGetErrorName(status));
    exit(1);
}

static inline void show_status(cudaError_t status, const char *call) {
    printf("%s -> %s\n", call, cudaGetErrorName(status));
}

/// Stops the program unless the call succeeds.
#define CHECK(call) require_success(call, #call)
/// Prints the status of a call.
#define SHOW(call) show_status(call, #call)
/// Prints the status of a call, and clears the last error.
#define TRY(call) (show_status(call, #call), (void)cudaGetLastError())
/// Prints an integer or a truth value.
#define VALUE(expression) printf("%s = %lld\n", #expression, (long long)(expression))

#endif
