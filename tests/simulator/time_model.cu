// Kernels whose time on an H100 follows from a few of its figures, and launches that are hard to
// sample. With "small", it prints the times of launches that a full run can afford.
#include <math.h>
#include <stdio.h>
#include <string.h>

#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define SECONDS(...) seconds_of([&] { __VA_ARGS__; })

enum { SMS = 132, MIB = 1 << 20 };
static const double CYCLE = 1 / 1.974e9, DRAM_COPY_RATE = 3.05e12, FLOAT_ATOMIC = 1.75e-9;
static int failures;
static double overhead;

template <class Launch> static double seconds_of(Launch launch) {
    cudaEvent_t start, stop;
    float milliseconds = 0;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    launch();
    cudaEventRecord(start);
    launch();
    cudaEventRecord(stop);
    failures += cudaEventSynchronize(stop) != cudaSuccess;
    cudaEventElapsedTime(&milliseconds, start, stop);
    return 1e-3 * milliseconds - overhead;
}

static void expect(const char *what, double found, double wanted, double tolerance = 0.1) {
    if (fabs(found / wanted - 1) <= tolerance) return;
    printf("FAILED: %s is %.4g, and should be %.4g\n", what, found, wanted);
    failures++;
}

__global__ void nothing() {}

// The block numbered `long_block` does `factor` times the steps of the others.
__global__ void chain(float *out, int steps, unsigned long_block, int factor) {
    float x = threadIdx.x;
    if (blockIdx.x == long_block) steps *= factor;
#pragma unroll 64
    for (int i = 0; i < steps; i++) x = fmaf(x, x, 0.25F);
    out[THREAD] = x;
}

// A step is one ldmatrix and 16 products. The lanes' rows are `pitch` bytes apart.
__global__ void products(float *out, int steps, int pitch) {
    __shared__ alignas(16) unsigned tile[1024];
    for (int i = threadIdx.x; i < 1024; i += blockDim.x) tile[i] = 0;
    __syncthreads(); // the tile is whole
    const unsigned start = (unsigned)__cvta_generic_to_shared(tile), row = threadIdx.x % 32 * pitch;
    float x[4] = {};
#pragma unroll 8
    for (int i = 0; i < steps; i++) {
        unsigned a, b, c, d;
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
                     : "r"(start + (row ^ i % 256 * 16)));
        for (int k = 0; k < 16; k++)
            asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3},"
                         "{%4, %5, %6, %7}, {%4, %5}, {%0, %1, %2, %3};"
                         : "+f"(x[0]), "+f"(x[1]), "+f"(x[2]), "+f"(x[3])
                         : "r"(a), "r"(b), "r"(c), "r"(d));
    }
    out[THREAD] = x[0];
}

__global__ void triangle(float *out, int rows) {
    float x = threadIdx.x;
    for (int row = 0; row < rows; row++)
#pragma unroll 1
        for (int i = 0; i < row; i++)
#pragma unroll
            for (int k = 0; k < 128; k++) x = fmaf(x, x, 0.25F);
    *out = x;
}

__global__ void copy(float4 *to, const float4 *from) {
    to[THREAD] = from[THREAD];
}

__global__ void banks(float *out, int stride, int turns) {
    __shared__ volatile float tile[1024];
    tile[threadIdx.x] = 1;
    __syncthreads(); // the tile is whole
    float sum = 0;
#pragma unroll 16
    for (int i = 0; i < turns; i++) sum += tile[threadIdx.x * stride % 1024];
    out[THREAD] = sum;
}

__global__ void add_at(float *sums, const int *places) {
    atomicAdd(&sums[places[THREAD % 32] * THREAD], 1);
}

__global__ void spin(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;) continue;
}

__global__ void wait_for_block_before(volatile int *flags, int round) {
    while (blockIdx.x && flags[blockIdx.x - 1] != round) continue;
    flags[blockIdx.x] = round;
}

__global__ void wait_for_all_blocks(unsigned *count) {
    unsigned goal = (atomicAdd(count, 1) / gridDim.x + 1) * gridDim.x;
    while (atomicAdd(count, 0) < goal) continue;
}

static __device__ __noinline__ unsigned fibonacci(unsigned n) { // NOLINT(misc-no-recursion)
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__global__ void recurse(unsigned *out, unsigned n) {
    *out = fibonacci(n);
}

static void check_arithmetic(float *data) {
    const int steps = 1 << 28;
    expect("one long chain", SECONDS(chain<<<1, 1>>>(data, steps, 0, 1)), 4. * steps * CYCLE);
    expect("a full card of chains", SECONDS(chain<<<SMS * 800, 256>>>(data, 4096, 0, 1)),
           4096. * 800 * 2 * CYCLE, 0.15);
    expect("one block more than SMs", SECONDS(chain<<<SMS + 1, 1024>>>(data, 4096, 0, 1)),
           4096. * 16 * CYCLE, 0.15);
    expect("a long last block", SECONDS(chain<<<4000, 32>>>(data, 256, 3999, 4096)),
           4. * 256 * 4096 * CYCLE, 0.15);
    expect("turns of growing length", SECONDS(triangle<<<1, 32>>>(data, 10000)),
           4. * 128 * 10000 * 10000 / 2 * CYCLE, 0.15);
    expect("recursion", SECONDS(recurse<<<1, 1>>>((unsigned *)data, 22)),
           1.618 * SECONDS(recurse<<<1, 1>>>((unsigned *)data, 21)));
}

static void check_memory(float *data) {
    float4 *quads = (float4 *)data;
    const auto copy_of = [&](int mib) {
        return SECONDS(copy<<<mib *(MIB / 16 / 1024), 1024>>>(quads + mib * (MIB / 16), quads));
    };
    expect("a copy through DRAM", copy_of(256), 512. * MIB / DRAM_COPY_RATE);
    expect("a copy that L2 holds", copy_of(8), 8. * MIB / 3.9e12, 0.3);
    expect("no bank conflict", SECONDS(banks<<<SMS, 1024>>>(data, 1, 1024)), 1024. * 32 * CYCLE);
    expect("32-way bank conflicts", SECONDS(banks<<<SMS, 1024>>>(data, 32, 1024)),
           1024. * 32 * 32 * CYCLE);

    // The two launches are alike but for their input, so the second must not pass for a repeat.
    int *places, ones[32];
    for (int &one : ones) one = 1;
    cudaMalloc(&places, sizeof ones);
    cudaMemset(places, 0, sizeof ones);
    for (int i = 0; i < 2; i++)
        expect("atomics at one address", SECONDS(add_at<<<4096, 256>>>(data, places)),
               MIB * FLOAT_ATOMIC);
    cudaMemcpy(places, ones, sizeof ones, cudaMemcpyHostToDevice);
    expect("atomics apart", SECONDS(add_at<<<4096, 256>>>(data, places)), 3e-6, 0.3);
    cudaFree(places);
}

static void check_waits(float *data) {
    expect("watching the clock", SECONDS(spin<<<1, 32>>>(2000000)), 2000000 * CYCLE);
    int round = 0;
    cudaMemset(data, 0, MIB);
    expect("blocks that wait in turn",
           SECONDS(wait_for_block_before<<<100000, 1>>>((int *)data, ++round)), 100000 * 0.6e-9,
           0.2);
    cudaMemset(data, 0, MIB);
    expect("blocks that wait for all", SECONDS(wait_for_all_blocks<<<SMS, 1>>>((unsigned *)data)),
           1e-6, 0.8);
}

static void check_tensor_cores(float *data) {
    const double cycle = 1 / 1.8e9;
    expect("four warps on each tensor core", SECONDS(products<<<1, 512>>>(data, 64, 16)),
           4 * 64 * 16 * 6 * cycle, 0.2); // the code round the products varies with ptxas
    expect("ldmatrix with 8-way conflicts", SECONDS(products<<<1, 1024>>>(data, 64, 128)),
           32 * 64 * 32 * cycle, 0.2);
}

static void print_small(float *data) {
    printf("%g\n", SECONDS(chain<<<1, 32>>>(data, 1 << 18, 0, 1)));
    printf("%g\n", SECONDS(chain<<<2000, 64>>>(data, 128, 1999, 100)));
    printf("%g\n", SECONDS(copy<<<2000, 128>>>((float4 *)data + MIB / 4, (float4 *)data)));
    printf("%g\n", SECONDS(banks<<<10, 1024>>>(data, 8, 256)));
}

int main(int argc, char **argv) {
    const bool is_small = argc > 1 && strcmp(argv[1], "small") == 0;
    float *data;
    cudaMalloc(&data, (is_small ? 8L : 512L) * MIB);
    cudaMemset(data, 0, 8L * MIB);
    overhead = SECONDS(nothing<<<1, 1>>>());
    if (is_small) {
        print_small(data);
    } else {
        check_arithmetic(data);
        check_memory(data);
        check_waits(data);
        check_tensor_cores(data);
    }
    cudaFree(data);
    return failures != 0;
}
