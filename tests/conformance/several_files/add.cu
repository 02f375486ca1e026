// Has a kernel and a variable of the same names as multiply.cu, which must stay apart.
#include "steps.h"

static __constant__ int operand = 5;

static __global__ void step(int *values) {
    values[threadIdx.x] += operand;
}

void launch_add(int *d_values, int count) {
    step<<<1, count>>>(d_values);
}
