// Cooperative launches that do not fit, and a grid barrier in a launch that is not cooperative.
#include <cooperative_groups.h>

#include "../support/check.h"

__global__ void show_validity() {
    if (blockIdx.x + threadIdx.x == 0)
        printf("valid: %d\n", cooperative_groups::this_grid().is_valid());
}

__global__ void meet() {
    cooperative_groups::this_grid().sync();
}

static cudaError_t cooperate(dim3 grid, int threads, size_t shared_bytes = 0) {
    return cudaLaunchCooperativeKernel((void *)meet, grid, threads, NULL, shared_bytes);
}

static cudaError_t with_attribute(void (*kernel)(), int blocks, int is_cooperative) {
    cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative};
    attribute.val.cooperative = is_cooperative;
    cudaLaunchConfig_t config = {dim3(blocks), 1024, 0, 0, &attribute, 1};
    return cudaLaunchKernelEx(&config, kernel);
}

static int blocks_that_fit(int threads, size_t shared_bytes) {
    int each, sms;
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, threads, shared_bytes));
    CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
    return each * sms;
}

int main(void) {
    const int most = blocks_that_fit(1024, 0);
    TRY(with_attribute(show_validity, most + 1, 0));
    SHOW(cudaDeviceSynchronize());
    TRY(cooperate(most, 1024));
    SHOW(cooperate(most + 1, 1024));
    SHOW(cudaGetLastError());
    puts(cudaGetErrorString(cudaErrorCooperativeLaunchTooLarge));
    puts(cudaGetErrorString(cudaErrorLaunchPendingCountExceeded));
    TRY(cooperate(dim3(most, 2), 1024));
    TRY(cooperate(blocks_that_fit(32, 40000), 32, 40000));
    TRY(cooperate(blocks_that_fit(32, 40000) + 1, 32, 40000));
    TRY(cooperate(0, 32));
    TRY(cooperate(1, 2048));
    TRY(cooperate(1, 32, 100000));
    TRY(with_attribute(meet, most + 1, 1));
    TRY(with_attribute(show_validity, 1, 1));
    SHOW(cudaDeviceSynchronize());

    // A stream that has had a cooperative launch keeps its workspace, so this needs a new one.
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    meet<<<2, 32, 0, stream>>>();
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
    return 1;
}
