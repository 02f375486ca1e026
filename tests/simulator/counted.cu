// Does something of every kind that is counted. Then it prints the name of each counter in the
// list, having checked that counted() gives more than 0 for it, and 0 after a fresh start.
#include "common/check.h"
#include "common/counts.h"
#include "simulator/include/workbook_counters.h"

#include <cuda_fp16.h>
#include <stdio.h>

enum { THREADS = 32, BYTES = THREADS * sizeof(float) };

__constant__ float scale = 2;

__global__ void everything(float *values) {
    __shared__ float tile[2 * THREADS];
    volatile float own[THREADS];
    unsigned t = threadIdx.x;
    own[t] = values[t] * scale;
    tile[2 * t] = own[t]; // two lanes to a bank
    __syncwarp();
    atomicAdd(&tile[0], 1);
    __syncthreads();
    float sum = __shfl_xor_sync(0xffffffff, tile[2 * t], 1);
    for (unsigned i = 0; i < t; i++)
        sum = (float)(sum * 0.1) + (float)__hadd(__half(sum), __half(sum));
    asm volatile("{.reg .b32 x, y; mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {x, y},"
                 "{%0}, {%0}, {0, 0};}" ::"r"(t));
    values[t] = sum;
    __syncthreads();
    atomicAdd(values, 1);
}

static void do_everything(void) {
    static float host[THREADS];
    float *a, *b;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CUDA_CHECK(cudaMalloc(&a, BYTES));
    CUDA_CHECK(cudaMalloc(&b, BYTES));
    CUDA_CHECK(cudaMemcpy(a, host, BYTES, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(b, a, BYTES, cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaDeviceSynchronize());

    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    everything<<<1, THREADS, 0, stream>>>(a);
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    CUDA_CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CUDA_CHECK(cudaGraphLaunch(executable, stream));
    CUDA_CHECK(cudaMemcpy(host, b, BYTES, cudaMemcpyDeviceToHost)); // overlaps the launch

    CUDA_CHECK(cudaFree(a));
    CUDA_CHECK(cudaFree(b));
}

int main(void) {
    static const char *const names[] = {ALL_COUNTERS(COUNTER_NAME)};
    enum { COUNT = sizeof names / sizeof *names };
    double counts[COUNT];
    counts_start();
    do_everything();
    for (int i = 0; i < COUNT; i++) counts[i] = counted(names[i]);
    counts_start();
    for (int i = 0; i < COUNT; i++) {
        if (counts[i] > 0 && counted(names[i]) == 0)
            puts(names[i]);
        else
            printf("%s is %g, and then %g\n", names[i], counts[i], counted(names[i]));
    }
    return 0;
}
