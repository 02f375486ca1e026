#include "kernels/histogram.h"

#include "common/check.h"

#define THREADS 1024
#define BLOCKS_PER_SM 2

__global__ void histogram_global(const unsigned char *bytes, unsigned *bins, unsigned n) {
    for (unsigned i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS)
        atomicAdd(&bins[bytes[i]], 1);
}

__global__ void histogram_privatised(const unsigned char *bytes, unsigned *bins, unsigned n) {
    __shared__ unsigned block_bins[HISTOGRAM_BINS];
    if (threadIdx.x < HISTOGRAM_BINS) block_bins[threadIdx.x] = 0;
    __syncthreads(); // no counting until every bin is zero

    for (unsigned i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS)
        atomicAdd(&block_bins[bytes[i]], 1);
    __syncthreads(); // no reading until every byte is counted

    if (threadIdx.x < HISTOGRAM_BINS) atomicAdd(&bins[threadIdx.x], block_bins[threadIdx.x]);
}

// The block keeps COPIES of each bin, side by side. With 32, lane L only ever touches bank L.
template <int COPIES>
__global__ void histogram_wide(const unsigned char *bytes, unsigned *bins, unsigned n) {
    __shared__ unsigned block_bins[HISTOGRAM_BINS][COPIES];
    unsigned copy = threadIdx.x % COPIES;
    for (unsigned bin = threadIdx.x / COPIES; bin < HISTOGRAM_BINS; bin += THREADS / COPIES)
        block_bins[bin][copy] = 0;
    __syncthreads(); // no counting until every bin is zero

    unsigned first = blockIdx.x * THREADS + threadIdx.x;
    for (unsigned i = first; i < n / 16; i += gridDim.x * THREADS) {
        uint4 loaded = ((const uint4 *)bytes)[i];
        unsigned words[4] = {loaded.x, loaded.y, loaded.z, loaded.w};
#pragma unroll
        for (int byte = 0; byte < 16; byte++)
            atomicAdd(&block_bins[(words[byte / 4] >> (byte % 4 * 8)) & 0xFF][copy], 1);
    }
    // Up to 15 bytes are left over. The grid's first threads take one each.
    if (first < n % 16) atomicAdd(&block_bins[bytes[n - 1 - first]][copy], 1);
    __syncthreads(); // no reading until every byte is counted

    if (threadIdx.x < HISTOGRAM_BINS) {
        unsigned count = 0;
        // Each lane starts at its own copy, and so in its own bank.
        for (int i = 0; i < COPIES; i++) count += block_bins[threadIdx.x][(copy + i) % COPIES];
        atomicAdd(&bins[threadIdx.x], count);
    }
}

// Enough blocks to fill the GPU and no more, because each one has its own bins to clear and merge.
static int blocks_to_fill_gpu(void) {
    int device, sms;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device));
    return sms * BLOCKS_PER_SM;
}

static void clear_bins(unsigned *d_bins) {
    CUDA_CHECK(cudaMemsetAsync(d_bins, 0, HISTOGRAM_BINS * sizeof *d_bins));
}

void launch_histogram_global(const unsigned char *d_bytes, unsigned *d_bins, int n) {
    clear_bins(d_bins);
    histogram_global<<<blocks_to_fill_gpu(), THREADS>>>(d_bytes, d_bins, n);
    CUDA_CHECK_LAUNCH();
}

void launch_histogram_privatised(const unsigned char *d_bytes, unsigned *d_bins, int n) {
    clear_bins(d_bins);
    histogram_privatised<<<blocks_to_fill_gpu(), THREADS>>>(d_bytes, d_bins, n);
    CUDA_CHECK_LAUNCH();
}

void launch_histogram_wide(const unsigned char *d_bytes, unsigned *d_bins, int n) {
    clear_bins(d_bins);
    histogram_wide<1><<<blocks_to_fill_gpu(), THREADS>>>(d_bytes, d_bins, n);
    CUDA_CHECK_LAUNCH();
}

void launch_histogram_tuned(const unsigned char *d_bytes, unsigned *d_bins, int n) {
    clear_bins(d_bins);
    histogram_wide<32><<<blocks_to_fill_gpu(), THREADS>>>(d_bytes, d_bins, n);
    CUDA_CHECK_LAUNCH();
}
