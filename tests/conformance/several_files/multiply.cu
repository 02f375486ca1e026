// Has a kernel and a variable of the same names as add.cu, which must stay apart.
#include "../support/check.h"
#include "steps.h"

static __constant__ int operand;

static __global__ void step(int *values) {
    values[threadIdx.x] *= operand;
}

void launch_multiply(int *d_values, int count, int factor) {
    CHECK(cudaMemcpyToSymbol(operand, &factor, sizeof factor));
    step<<<1, count>>>(d_values);
}
