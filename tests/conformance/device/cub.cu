// CUB's warp and block primitives.
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#include "../support/exact.cuh"

struct Larger {
    __device__ unsigned operator()(unsigned x, unsigned y) const {
        return max(x, y);
    }
};

struct Differ {
    __device__ bool operator()(unsigned x, unsigned y) const {
        return x != y;
    }
};

// A reduction's result is defined in the first thread alone.
template <class T> __device__ T in_first_of(unsigned threads, T value) {
    return threadIdx.x % threads == 0 ? value : 0;
}

template <int width> __device__ void warp_primitives(Probe &p, const char *prefix) {
    OPERANDS(unsigned, b32);
    using Reduce = cub::WarpReduce<unsigned, width>;
    using Scan = cub::WarpScan<unsigned, width>;
    __shared__ typename Reduce::TempStorage reduce[BLOCK / width];
    __shared__ typename Scan::TempStorage scan[BLOCK / width];
    const unsigned warp = threadIdx.x / width;
    unsigned prefix_sum;
    p.prefix = prefix;
    NAMED("WarpReduce", in_first_of(width, Reduce(reduce[warp]).Sum(b)));
    __syncwarp();
    NAMED("WarpReduce of 5", in_first_of(width, Reduce(reduce[warp]).Reduce(c, Larger(), 5)));
    Scan(scan[warp]).ExclusiveSum(b, prefix_sum);
    NAMED("WarpScan", prefix_sum);
}

template <cub::BlockReduceAlgorithm algorithm>
__device__ void block_reduce(Probe &p, const char *name) {
    OPERANDS(unsigned, b32);
    using Reduce = cub::BlockReduce<float, BLOCK, algorithm>;
    __shared__ typename Reduce::TempStorage storage;
    NAMED(name, in_first_of(BLOCK, Reduce(storage).Sum((float)(c % 1024))));
}

template <cub::BlockScanAlgorithm algorithm>
__device__ void block_scan(Probe &p, const char *name) {
    OPERANDS(b64, b64);
    using Scan = cub::BlockScan<b64, BLOCK, algorithm>;
    __shared__ typename Scan::TempStorage storage;
    b64 items[3] = {a, b, c}, total;
    Scan(storage).ExclusiveSum(items, items, total);
    NAMED(name, items[0] ^ (3 * items[2]) ^ total);
}

__device__ void block_rearrangements(Probe &p) {
    OPERANDS(unsigned, b32);
    using Sort = cub::BlockRadixSort<unsigned, BLOCK, 2, unsigned>;
    using Exchange = cub::BlockExchange<unsigned, BLOCK, 2>;
    using Discontinuity = cub::BlockDiscontinuity<unsigned, BLOCK>;
    __shared__ union {
        Sort::TempStorage sort;
        Exchange::TempStorage exchange;
        Discontinuity::TempStorage discontinuity;
    } storage;
    unsigned keys[2] = {b, c}, values[2] = {a, threadIdx.x}, heads[2];
    Sort(storage.sort).Sort(keys, values);
    NAMED("BlockRadixSort keys", (b64)keys[0] << 32 | keys[1]);
    NAMED("BlockRadixSort values", (b64)values[0] << 32 | values[1]);
    __syncthreads();
    Discontinuity(storage.discontinuity).FlagHeads(heads, keys, Differ());
    NAMED("BlockDiscontinuity", 2 * heads[0] + heads[1]);
    __syncthreads();
    Exchange(storage.exchange).BlockedToStriped(keys, keys);
    NAMED("BlockExchange", (b64)keys[0] << 32 | keys[1]);
}

__device__ void block_histogram(Probe &p) {
    OPERANDS(unsigned char, b32);
    using Histogram = cub::BlockHistogram<unsigned char, BLOCK, 3, 256, cub::BLOCK_HISTO_ATOMIC>;
    __shared__ Histogram::TempStorage storage;
    __shared__ unsigned bins[256];
    unsigned char items[3] = {a, b, c};
    Histogram(storage).Histogram(items, bins);
    __syncthreads();
    NAMED("BlockHistogram", 1000 * bins[threadIdx.x] + bins[BLOCK + threadIdx.x]);
}

__device__ static void run_operations(Probe &p) {
    warp_primitives<8>(p, "8 lanes: ");
    warp_primitives<32>(p, "32 lanes: ");
    p.prefix = "";
    block_reduce<cub::BLOCK_REDUCE_WARP_REDUCTIONS>(p, "BlockReduce by warps");
    block_reduce<cub::BLOCK_REDUCE_RAKING>(p, "BlockReduce by raking");
    block_scan<cub::BLOCK_SCAN_WARP_SCANS>(p, "BlockScan by warps");
    block_scan<cub::BLOCK_SCAN_RAKING>(p, "BlockScan by raking");
    block_rearrangements(p);
    block_histogram(p);
}
