#include "kernels/baseline_cub.h"

#include "common/check.h"
#include "kernels/histogram.h"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <stdlib.h>

// Kept between calls, so that no allocation is timed as CUB's work.
static void *d_scratch;
static size_t scratch_bytes;

static void free_scratch(void) {
    cudaFree(d_scratch);
}

static void *scratch(size_t bytes) {
    if (!d_scratch || bytes > scratch_bytes) {
        bool is_first = !d_scratch;
        CUDA_CHECK(cudaFree(d_scratch));
        CUDA_CHECK(cudaMalloc(&d_scratch, bytes));
        scratch_bytes = bytes;
        if (is_first) atexit(free_scratch);
    }
    return d_scratch;
}

// Each CUB function is called twice. Given no scratch memory, it only says how much it needs.

void launch_histogram_cub(const unsigned char *d_bytes, unsigned *d_bins, int n) {
    const int edges = HISTOGRAM_BINS + 1;
    size_t bytes = 0;
    CUDA_CHECK(cub::DeviceHistogram::HistogramEven(NULL, bytes, d_bytes, d_bins, edges, 0,
                                                   HISTOGRAM_BINS, n));
    CUDA_CHECK(cub::DeviceHistogram::HistogramEven(scratch(bytes), bytes, d_bytes, d_bins, edges, 0,
                                                   HISTOGRAM_BINS, n));
}

void launch_sum_cub(const float *d_in, float *d_sum, int n) {
    size_t bytes = 0;
    CUDA_CHECK(cub::DeviceReduce::Sum(NULL, bytes, d_in, d_sum, n));
    CUDA_CHECK(cub::DeviceReduce::Sum(scratch(bytes), bytes, d_in, d_sum, n));
}

void launch_scan_cub(const unsigned *d_in, unsigned *d_out, int n) {
    size_t bytes = 0;
    CUDA_CHECK(cub::DeviceScan::InclusiveSum(NULL, bytes, d_in, d_out, n));
    CUDA_CHECK(cub::DeviceScan::InclusiveSum(scratch(bytes), bytes, d_in, d_out, n));
}
