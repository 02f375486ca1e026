// With twice.cu, a program of two files. Its arguments choose what it does; with none, it makes
// no CUDA call, and so runs anywhere.
#include "twice.cuh"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifndef PAIR
#define PAIR 0, 0
#endif

__global__ void doubled(int *value) {
    *value = twice(21);
}

// Long, but it ends: only a small budget stops it.
__global__ void spin(volatile int *value) {
    for (int i = 0; i < 10000; i++) *value = i;
}

static int run_kernel(const char *mode) {
    int *d_value, h_value = 0;
    cudaMalloc(&d_value, sizeof *d_value);
    cudaMemset(d_value, 0, sizeof *d_value);
    if (strcmp(mode, "spin") == 0) spin<<<1, 1>>>(d_value);
    doubled<<<1, 1>>>(strcmp(mode, "stray") == 0 ? d_value + 1 : d_value);
    cudaMemcpy(&h_value, d_value, sizeof h_value, cudaMemcpyDeviceToHost);
    cudaFree(d_value);
    return h_value;
}

int main(int argc, char **argv) {
#ifdef __CUDACC_DEBUG__
    puts("debug");
#endif
    printf("pair %d %d\n", PAIR);
    if (argc < 2) return 0;
    printf("value %d\n", run_kernel(argv[1]));
    fflush(stdout);
    if (strcmp(argv[1], "_exit") == 0) _exit(0);
    if (strcmp(argv[1], "crash") == 0) raise(SIGSEGV);
    return 0;
}
