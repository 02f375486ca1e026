// What a kernel receives: its place in the grid, its parameters and its dynamic shared memory.
#include "../support/check.h"

__device__ unsigned long long total;

static void print_total(const char *name) {
    unsigned long long value, zero = 0;
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyFromSymbol(&value, total, sizeof value));
    CHECK(cudaMemcpyToSymbol(total, &zero, sizeof zero));
    printf("%s: %llx\n", name, value);
}

__device__ unsigned long long mixed(unsigned long long hash, uint3 value) {
    return ((hash * 1009 + value.x) * 1013 + value.y) * 1019 + value.z;
}

// The ballot shows which threads share a warp, and that the last warp may be short.
__global__ void places(void) {
    const unsigned rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const unsigned left = blockDim.x * blockDim.y * blockDim.z - rank / warpSize * warpSize;
    const unsigned mask = left < 32 ? (1U << left) - 1 : ~0U;
    const unsigned long long hash =
        mixed(mixed(mixed(mixed(1, threadIdx), blockIdx), blockDim), gridDim);
    atomicAdd(&total, hash * hash * (__ballot_sync(mask, threadIdx.y & 1) | 1));
}

struct Large {
    char tag;
    double scale;
    int values[900];
};

__global__ void scalars(char c, double d, short s, long long l, bool b, float4 v, unsigned char u) {
    total = c + (long long)d + s + l + b + (long long)(v.x + v.w) + u;
}

__global__ void large_struct(Large large) {
    large.values[threadIdx.x] += large.tag; // each thread changes its own copy
    atomicAdd(&total, large.values[threadIdx.x * 7 % 900] * (long long)large.scale);
}

__global__ void grid_constant(const __grid_constant__ Large large) {
    const int *values = large.values;
    atomicAdd(&total, values[threadIdx.x * 7]);
}

template <class T> __global__ void reverse(unsigned count) {
    extern __shared__ __align__(8) unsigned char bytes[];
    __shared__ char before[3];
    T *items = (T *)bytes;
    if (threadIdx.x < 3) before[threadIdx.x] = (char)threadIdx.x;
    for (unsigned i = threadIdx.x; i < count; i += blockDim.x) items[i] = (T)(i * 3);
    __syncthreads();
    atomicAdd(&total, (unsigned long long)items[count - 1 - threadIdx.x] * before[threadIdx.x % 3]);
}

static void shapes(void) {
    places<<<1, 1>>>();
    print_total("one thread");
    places<<<dim3(3, 2, 4), dim3(5, 3, 7)>>>();
    print_total("three dimensions");
    places<<<2, dim3(1, 16, 64)>>>();
    print_total("largest block");
    places<<<dim3(1, 3000), 2>>>();
    print_total("many blocks");
}

static void parameters(void) {
    static Large large = {5, 3.0, {0}};
    for (int i = 0; i < 900; i++) large.values[i] = i * i;
    scalars<<<1, 1>>>(3, 1e9, -300, 1LL << 40, true, make_float4(1, 2, 3, 4), 200);
    print_total("scalars");
    large_struct<<<2, 40>>>(large);
    large.tag = 0; // too late to matter: the launch took a copy
    print_total("large struct");
    grid_constant<<<1, 100>>>(large);
    print_total("grid constant");
}

static void dynamic_shared_memory(void) {
    unsigned count = 10000;
    void *arguments[] = {&count};
    reverse<short><<<2, 96, 100 * sizeof(short)>>>(100);
    print_total("dynamic shared memory");
    CHECK(
        cudaFuncSetAttribute(reverse<double>, cudaFuncAttributeMaxDynamicSharedMemorySize, 80000));
    CHECK(cudaLaunchKernel((void *)reverse<double>, 1, 256, arguments, 80000, 0));
    print_total("more than 48 KiB, by cudaLaunchKernel");

    cudaLaunchConfig_t config = {};
    config.gridDim = 3;
    config.blockDim = 33;
    config.dynamicSmemBytes = 50 * sizeof(short);
    CHECK(cudaLaunchKernelEx(&config, reverse<short>, 50U));
    print_total("cudaLaunchKernelEx");
}

int main(void) {
    shapes();
    parameters();
    dynamic_shared_memory();
    return 0;
}
