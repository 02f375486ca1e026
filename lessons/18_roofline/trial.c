#include "lessons/18_roofline/trial.h"

#include "common/lesson.h"

#include <string.h>

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else // a minimal toolkit may lack it, and only a profiler would notice
#define nvtxRangePushA(name) (void)(name)
#define nvtxRangePop() (void)0
#endif

// The input repeats after this many values, a prime, so that the CPU can check billions of steps.
enum { PERIOD = 1009, SEED = 18 };

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static void fill_input(float *values, int n) {
    fill_random_floats(values, smaller(n, PERIOD), SEED);
    for (int i = PERIOD; i < n; i++) values[i] = values[i - PERIOD];
}

Arrays arrays_new(int n) {
    Arrays arrays = {.n = n};
    size_t bytes = n * sizeof(float);
    CUDA_CHECK(cudaMallocHost((void **)&arrays.h_values, bytes));
    CUDA_CHECK(cudaMalloc((void **)&arrays.d_in, bytes));
    CUDA_CHECK(cudaMalloc((void **)&arrays.d_out, bytes));
    fill_input(arrays.h_values, n);
    CUDA_CHECK(cudaMemcpy(arrays.d_in, arrays.h_values, bytes, cudaMemcpyHostToDevice));
    return arrays;
}

void arrays_free(Arrays arrays) {
    CUDA_CHECK(cudaFreeHost(arrays.h_values));
    CUDA_CHECK(cudaFree(arrays.d_in));
    CUDA_CHECK(cudaFree(arrays.d_out));
}

static void verify_trial(Arrays arrays, Trial trial) {
    int period = smaller(arrays.n, PERIOD);
    float expected[PERIOD];
    fill_input(expected, period);
    for (int step = 0; step < trial.steps; step++)
        for (int i = 0; i < period; i++)
            expected[i] = fmaf(expected[i], expected[i], FMA_CHAIN_OFFSET);

    float *got = arrays.h_values;
    CUDA_CHECK(cudaMemcpy(got, arrays.d_out, arrays.n * sizeof(float), cudaMemcpyDeviceToHost));
    verify_floats(trial.name, got, expected, period, EXACTLY);
    verify_that(labelled("%s: the results repeat as the inputs do", trial.name),
                memcmp((void *)got, (void *)(got + period), (arrays.n - period) * sizeof *got) ==
                    0);
}

static void queue_trial(Arrays arrays, Trial trial, float *h_out) {
    size_t bytes = arrays.n * sizeof(float);
    if (trial.with_copies)
        CUDA_CHECK(cudaMemcpy(arrays.d_in, arrays.h_values, bytes, cudaMemcpyHostToDevice));
    int piece = trial.piece ? trial.piece : arrays.n;
    for (int first = 0; first < arrays.n; first += piece) {
        int count = smaller(piece, arrays.n - first);
        launch_fma_chain(arrays.d_in + first, arrays.d_out + first, count, trial.steps,
                         trial.shape.blocks ? trial.shape : fma_chain_shape(count));
    }
    if (trial.with_copies)
        CUDA_CHECK(cudaMemcpy(h_out, arrays.d_out, bytes, cudaMemcpyDeviceToHost));
}

Rates run_trial(Arrays arrays, Trial trial) {
    size_t bytes = arrays.n * sizeof(float);
    float *h_out = NULL;
    if (trial.with_copies) {
        fill_input(arrays.h_values, arrays.n);
        CUDA_CHECK(cudaMallocHost((void **)&h_out, bytes));
    }
    poison_device(arrays.d_out, bytes);
    counts_start();

    Timer timer = {.clock = GPU_EVENTS};
    //! [nvtx]
    nvtxRangePushA(trial.name);
    while (timing(&timer)) queue_trial(arrays, trial, h_out);
    nvtxRangePop();
    //! [nvtx]

    double sectors = counted("global_load_sectors") + counted("global_store_sectors");
    Rates rates = {.flops = 2.0 * trial.steps * arrays.n / timer.seconds,
                   .bandwidth = 2.0 * bytes / timer.seconds,
                   .counted_intensity = counted("fp32_operations") / (32 * sectors)};
    verify_trial(arrays, trial);
    if (h_out) CUDA_CHECK(cudaFreeHost(h_out));
    return rates;
}
