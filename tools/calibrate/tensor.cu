// The rate of the tensor cores, through mma.sync. Its forms here need compute capability 8.0.
#include "stopwatch.cuh"

enum { CHAINS = 8, STEPS = 256, TURNS = 250, SCHEDULERS = 4, WARPS = 16 };

static __device__ long long cycles_taken;

template <bool IS_FP64> static __global__ void multiply(double *out, unsigned halves, double x) {
    float f[CHAINS][4] = {};
    double d[CHAINS][2] = {};
    for (int c = 0; c < CHAINS; c++) d[c][0] = f[c][0] = (float)c;
    long long start = clock64();
#if __CUDA_ARCH__ >= 800
#pragma unroll 1
    for (int turn = 0; turn < TURNS; turn++) {
#pragma unroll
        for (int i = 0; i < STEPS; i++) {
            float *sum = f[i % CHAINS];
            if (IS_FP64)
                asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%2},"
                             "{%0, %1};"
                             : "+d"(d[i % CHAINS][0]), "+d"(d[i % CHAINS][1])
                             : "d"(x));
            else
                asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3},"
                             "{%4, %4, %4, %4}, {%4, %4}, {%0, %1, %2, %3};"
                             : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
                             : "r"(halves));
        }
    }
#else
    (void)halves, (void)x;
#endif
    __syncthreads(); // the clock stops when the slowest warp has finished
    if (threadIdx.x == 0 && blockIdx.x == 0) cycles_taken = clock64() - start;
    for (int c = 0; out && c < CHAINS; c++) out[c] = IS_FP64 ? d[c][0] : f[c][0];
}

static double last_cycles(void) {
    long long cycles = 0;
    CHECK(cudaMemcpyFromSymbol(&cycles, cycles_taken, sizeof cycles));
    return (double)cycles;
}

template <bool IS_FP64> static double interval(void) {
    return median_of(5, [] {
        multiply<IS_FP64><<<1, 32 * WARPS>>>(NULL, 0, 0);
        return last_cycles() * SCHEDULERS / (WARPS * TURNS * STEPS);
    });
}

void measure_tensor_cores(Card *card) {
    if (card->architecture < 80) return;
    card->tensor_interval = interval<false>();
    card->fp64_tensor_interval = interval<true>();
    card->tensor_cycles_per_second = median_of(11, [&] {
        double seconds =
            event_time(0, [&] { multiply<false><<<card->sm_count, 32 * WARPS>>>(NULL, 0, 0); });
        return last_cycles() / (seconds - card->timed_launch_seconds);
    });
}
