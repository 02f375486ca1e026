// Dynamic parallelism: the order of child grids, and the runtime calls that kernels can make.
#include "../support/buffers.cuh"

#define ON_DEVICE(call) printf("%s -> %s\n", #call, cudaGetErrorName(call))

struct Mixed {
    char small;
    double large;
    short pair[2];
};

__global__ void show_arguments(char first, Mixed mixed, int *pointer, float last) {
    extern __shared__ int dynamic[];
    if (blockIdx.x + blockIdx.y + threadIdx.x + threadIdx.z != 0) return;
    dynamic[9] = *pointer;
    printf("%u x %u blocks of %u x %u: %d %d %g %d %d %g\n", gridDim.x, gridDim.y, blockDim.x,
           blockDim.z, first, mixed.small, mixed.large, mixed.pair[1], dynamic[9], last);
}

__global__ void pass_arguments(int *values) {
    show_arguments<<<dim3(2, 3), dim3(4, 1, 5), 40>>>(7, Mixed{1, 2.5, {3, 4}}, values + 5, 0.25f);
}

__global__ void after_barrier(int *values) {
    values[threadIdx.x] += 100;
    __syncthreads();
    if (threadIdx.x != 70) return;
    scale_and_add<<<1, COUNT>>>(values, 1);
    scale_and_add<<<1, COUNT>>>(values, 2);
}

__global__ void nest(int *values, int depth) {
    if (depth) nest<<<1, 1>>>(values, depth - 1);
    scale_and_add<<<1, COUNT>>>(values, depth);
}

__global__ void tails(int *values) {
    if (blockIdx.x == 0) {
        nest<<<1, 1, 0, cudaStreamTailLaunch>>>(values, 2);
        scale_and_add<<<1, COUNT, 0, cudaStreamTailLaunch>>>(values, 9);
    }
    if (blockIdx.x < 2)
        scale_and_add<<<1, 32, 0, cudaStreamFireAndForget>>>(values + 32 * blockIdx.x, 4);
    else
        values[64] = -1;
}

__global__ void fork_and_join(int *values) {
    cudaStream_t streams[2];
    cudaEvent_t event;
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    for (int i = 0; i < 2; i++) {
        cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking);
        scale_and_add<<<1, 48, 0, streams[i]>>>(values + 48 * i, i);
    }
    ON_DEVICE(cudaEventRecord(event, streams[0]));
    ON_DEVICE(cudaStreamWaitEvent(streams[1], event, 0));
    scale_and_add<<<1, COUNT, 0, streams[1]>>>(values, 5);
    ON_DEVICE(cudaEventDestroy(event));
    ON_DEVICE(cudaStreamDestroy(streams[0]));
    ON_DEVICE(cudaStreamDestroy(streams[1]));
}

__global__ void halve(int *values, int count) {
    for (int i = 0; i < count; i++) values[i] = 2 * values[i] + count;
    for (int i = 0; i < 2 && count > 3; i++)
        halve<<<1, 1, 0, cudaStreamFireAndForget>>>(values + i * count / 2, count / 2);
}

__global__ void release(int *scratch) {
    ON_DEVICE(cudaFree(scratch));
}

__global__ void copy_and_fill(int *values) {
    int *scratch;
    ON_DEVICE(cudaMalloc(&scratch, BYTES));
    fill<<<1, COUNT>>>(scratch, 500);
    ON_DEVICE(cudaMemsetAsync(scratch + 4, 0, 200, 0));
    ON_DEVICE(cudaMemcpyAsync(scratch + 8, values, 64, cudaMemcpyDeviceToDevice, 0));
    scale_and_add<<<1, COUNT>>>(scratch, 6);
    ON_DEVICE(cudaMemcpyAsync(values, scratch, BYTES, cudaMemcpyDeviceToDevice, 0));
    release<<<1, 1, 0, cudaStreamTailLaunch>>>(scratch);
}

__global__ void ask(int *) {
    int number = -1;
    size_t size = 0;
    ON_DEVICE(cudaGetDevice(&number));
    printf("device %d\n", number);
    ON_DEVICE(cudaGetDeviceCount(&number));
    printf("%d device\n", number);
    ON_DEVICE(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 0));
    printf("%d lanes\n", number);
    ON_DEVICE(cudaDeviceGetLimit(&size, cudaLimitDevRuntimePendingLaunchCount));
    printf("%d pending launches\n", (int)size);
    ON_DEVICE(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, (void *)fill, 512, 0));
    printf("%d blocks\n", number);
    printf("%s\n", cudaGetErrorString(cudaSuccess));
}

static void run(const char *name, void (*kernel)(int *), int blocks = 1, int threads = 1) {
    int *d_values = filled_buffer(1);
    kernel<<<blocks, threads>>>(d_values);
    CHECK(cudaDeviceSynchronize());
    print_device(name, d_values);
    CHECK(cudaFree(d_values));
}

__global__ void count_down(int *values, int left) {
    ++*values;
    if (left) count_down<<<1, 1, 0, cudaStreamTailLaunch>>>(values, left - 1);
}

__global__ void long_tail(int *values) {
    count_down<<<1, 1>>>(values, 2100);
}

__global__ void deep(int *values) {
    nest<<<1, 1>>>(values, 20);
}

__global__ void tree(int *values) {
    halve<<<1, 1>>>(values, COUNT);
}

int main(void) {
    run("arguments", pass_arguments);
    run("after a barrier", after_barrier, 1, COUNT);
    run("deep", deep);
    run("tails", tails, 3);
    run("a long tail", long_tail);
    run("streams and events", fork_and_join);
    run("tree", tree);
    run("copies", copy_and_fill);
    run("questions", ask);
    return 0;
}
