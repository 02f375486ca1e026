// The error that each kind of kernel fault leaves behind. A fault ends a process's use of the
// device, so each runs in a process of its own.
#include <assert.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../support/check.h"

__global__ void wild_load(int *values) {
    *values = *(int *)0x12345678900;
}

__global__ void misaligned_store(int *values) {
    *(int *)((char *)values + 2) = 1;
}

__global__ void failed_assertion(int *values) {
    assert(values == NULL);
}

__global__ void trap(int *) {
    __trap();
}

static void show_fault(const char *name, void (*kernel)(int *)) {
    puts(name);
    fflush(stdout);
    if (fork() != 0) {
        wait(NULL);
        return;
    }
    int *d_values, value;
    CHECK(cudaMalloc(&d_values, 16));
    kernel<<<1, 1>>>(d_values);
    SHOW(cudaMemcpy(&value, d_values, sizeof value, cudaMemcpyDeviceToHost));
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaFree(d_values));
    kernel<<<1, 1>>>(d_values);
    SHOW(cudaGetLastError());
    exit(1);
}

int main(void) {
    show_fault("wild load", wild_load);
    show_fault("misaligned store", misaligned_store);
    show_fault("failed assertion", failed_assertion);
    show_fault("trap", trap);
    return 0;
}
