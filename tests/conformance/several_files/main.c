// A host program in C whose kernels are in two other files.
#include "../support/check.h"
#include "steps.h"

int main(void) {
    int values[4] = {1, 2, 3, 4}, *d_values;
    CHECK(cudaMalloc((void **)&d_values, sizeof values));
    CHECK(cudaMemcpy(d_values, values, sizeof values, cudaMemcpyHostToDevice));
    launch_add(d_values, 4);
    launch_multiply(d_values, 4, 7);
    launch_add(d_values, 3);
    launch_multiply(d_values, 2, -1);
    CHECK(cudaMemcpy(values, d_values, sizeof values, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 4; i++) printf("%d\n", values[i]);
    CHECK(cudaFree(d_values));
    return 0;
}
