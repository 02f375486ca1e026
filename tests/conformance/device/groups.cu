// Cooperative groups: the block, its tiles, and groups of coalesced threads.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "../support/exact.cuh"

namespace cg = cooperative_groups;

template <class Group>
__device__ void collectives(Probe &p, const char *prefix, const Group &group) {
    OPERANDS(unsigned, b32);
    p.prefix = prefix;
    group.sync();
    EXPR(group.thread_rank() + 1000 * group.size());
    EXPR(group.shfl(a, 0));
    EXPR(group.any(a == 7) + 2 * group.all(a != 8));
    EXPR(cg::reduce(group, b, cg::plus<unsigned>()));
    EXPR(cg::reduce(group, (float)(c % 1000), cg::greater<float>()));
    EXPR(cg::inclusive_scan(group, b));
}

template <unsigned size> __device__ void tiles_within_a_warp(Probe &p, const char *prefix) {
    OPERANDS(unsigned, b32);
    const auto tile = cg::tiled_partition<size>(cg::this_thread_block());
    collectives(p, prefix, tile);
    EXPR(tile.meta_group_rank() + 1000 * tile.meta_group_size());
    EXPR(tile.shfl_down(b, 1));
    EXPR(tile.shfl_up(b, 2));
    EXPR(tile.shfl_xor(b, 3));
    EXPR(tile.ballot(a > b));
    EXPR(tile.match_any(c % 3));
    EXPR(cg::exclusive_scan(tile, b));
}

__device__ void whole_block(Probe &p) {
    OPERANDS(unsigned, b32);
    __shared__ unsigned slots[BLOCK];
    const cg::thread_block block = cg::this_thread_block();
    p.prefix = "block: ";
    EXPR(block.thread_rank() + 1000 * block.group_index().x);
    EXPR(cg::this_grid().thread_rank());
    slots[block.thread_rank()] = b;
    const cg::thread_group sixteen = cg::tiled_partition(block, 16);
    sixteen.sync();
    NAMED("tile sized at run time", slots[block.thread_rank() ^ 15] + sixteen.thread_rank());
    block.sync();
    cg::memcpy_async(block, slots, (const unsigned *)(p.sample - threadIdx.x), 64);
    cg::wait(block);
    NAMED("memcpy_async", slots[block.thread_rank()]);
}

// Which threads coalesce is up to the hardware, but the tickets add up the same however they do.
__device__ void coalesced(Probe &p) {
    OPERANDS(unsigned, b32);
    __shared__ unsigned next_ticket, ticket_sum;
    if (threadIdx.x == 0) next_ticket = ticket_sum = 0;
    __syncthreads();
    if (c % 3 == 0) {
        const cg::coalesced_group active = cg::coalesced_threads();
        unsigned first = 0;
        if (active.thread_rank() == 0) first = atomicAdd(&next_ticket, active.size());
        atomicAdd(&ticket_sum, active.shfl(first, 0) + active.thread_rank());
    }
    __syncthreads();
    p.prefix = "coalesced: ";
    EXPR(ticket_sum);
}

__device__ static void run_operations(Probe &p) {
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const unsigned label = p.sample->of_b32[2];
    tiles_within_a_warp<4>(p, "tile of 4: ");
    tiles_within_a_warp<32>(p, "tile of 32: ");
    collectives(p, "tile of 64: ", cg::tiled_partition<64>(cg::this_thread_block()));
    collectives(p, "labelled: ", cg::labeled_partition(warp, label % 3));
    collectives(p, "binary: ", cg::binary_partition(warp, (label & 1) != 0));
    whole_block(p);
    coalesced(p);
}
