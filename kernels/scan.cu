// Scans in several launches. The end of a launch is the one barrier that spans a whole grid.
#include "kernels/scan.h"

#include "common/check.h"
#include "kernels/scan_block.cuh"

size_t scan_scratch_bytes(int n) {
    // launch_scan_blocks() needs most: a total for each block, then totals of those, and so on.
    return 2 * sizeof(unsigned) * pieces(n, THREADS) + 128;
}

// The scratch memory that follows `count` totals, rounded up to a multiple of 16 bytes.
static void *after(unsigned *d_totals, int count) {
    return d_totals + 4 * pieces(count, 4);
}

__global__ void scan_each_block(const unsigned *in, unsigned *out, unsigned *totals, unsigned n) {
    unsigned i = blockIdx.x * THREADS + threadIdx.x, block_total;
    unsigned scanned = warp_scan(i < n ? in[i] : 0);
    scanned += sum_of_earlier_warps(last_lane(scanned), &block_total);
    if (i < n) out[i] = scanned;
    if (threadIdx.x == 0) totals[blockIdx.x] = block_total;
}

__global__ void add_earlier_blocks(unsigned *out, const unsigned *scanned_totals, unsigned n) {
    unsigned i = blockIdx.x * THREADS + threadIdx.x;
    if (blockIdx.x > 0 && i < n) out[i] += scanned_totals[blockIdx.x - 1];
}

void launch_scan_blocks(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch) {
    int blocks = pieces(n, THREADS);
    unsigned *d_totals = (unsigned *)d_scratch;
    scan_each_block<<<blocks, THREADS>>>(d_in, d_out, d_totals, n);
    CUDA_CHECK_LAUNCH();
    if (blocks == 1) return;

    launch_scan_blocks(d_totals, d_totals, blocks, after(d_totals, blocks));
    add_earlier_blocks<<<blocks, THREADS>>>(d_out, d_totals, n);
    CUDA_CHECK_LAUNCH();
}

__global__ void scan_each_tile(const unsigned *in, unsigned *out, unsigned *totals, unsigned n) {
    uint4 held[VECTORS];
    load_tile(held, in, blockIdx.x, n);
    unsigned total = scan_tile(held);
    store_tile(out, held, 0, blockIdx.x, n);
    if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

__global__ void add_earlier_tiles(unsigned *out, const unsigned *scanned_totals, unsigned n) {
    if (blockIdx.x == 0) return;
    uint4 held[VECTORS];
    load_tile(held, out, blockIdx.x, n);
    store_tile(out, held, scanned_totals[blockIdx.x - 1], blockIdx.x, n);
}

void launch_scan_tiles(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch) {
    int tiles = pieces(n, TILE);
    unsigned *d_totals = (unsigned *)d_scratch;
    scan_each_tile<<<tiles, THREADS>>>(d_in, d_out, d_totals, n);
    CUDA_CHECK_LAUNCH();
    if (tiles == 1) return;

    launch_scan_tiles(d_totals, d_totals, tiles, after(d_totals, tiles));
    add_earlier_tiles<<<tiles, THREADS>>>(d_out, d_totals, n);
    CUDA_CHECK_LAUNCH();
}

__global__ void total_each_tile(const unsigned *in, unsigned *totals, unsigned n) {
    uint4 held[VECTORS];
    load_tile(held, in, blockIdx.x, n);
    unsigned total = scan_tile(held);
    if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

__global__ void scan_from_totals(const unsigned *in, unsigned *out, const unsigned *scanned_totals,
                                 unsigned n) {
    uint4 held[VECTORS];
    load_tile(held, in, blockIdx.x, n);
    scan_tile(held);
    store_tile(out, held, blockIdx.x > 0 ? scanned_totals[blockIdx.x - 1] : 0, blockIdx.x, n);
}

void launch_scan_totals_first(const unsigned *d_in, unsigned *d_out, int n, void *d_scratch) {
    int tiles = pieces(n, TILE);
    unsigned *d_totals = (unsigned *)d_scratch;
    if (tiles > 1) {
        total_each_tile<<<tiles, THREADS>>>(d_in, d_totals, n);
        CUDA_CHECK_LAUNCH();
        launch_scan_totals_first(d_totals, d_totals, tiles, after(d_totals, tiles));
    }
    scan_from_totals<<<tiles, THREADS>>>(d_in, d_out, d_totals, n);
    CUDA_CHECK_LAUNCH();
}
