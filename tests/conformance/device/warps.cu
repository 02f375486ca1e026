// Shuffles, votes, matches, reductions, barriers and the registers that place a thread.
#include "../support/exact.cuh"

#define ALL 0xffffffffU

__device__ void shuffles_of_width(Probe &p, const char *prefix, int width) {
    OPERANDS(unsigned, b32);
    p.prefix = prefix;
    EXPR(__shfl_sync(ALL, a, 3, width));
    EXPR(__shfl_sync(ALL, a, (int)b, width));
    EXPR(__shfl_up_sync(ALL, a, b % 32, width));
    EXPR(__shfl_down_sync(ALL, a, b % 32, width));
    EXPR(__shfl_xor_sync(ALL, a, (int)(b % 32), width));
}

#define SHUFFLE_IN_RANGE(mode, bounds)                                           \
    ASM(b32, "shfl.sync." mode " in range",                                      \
        ".reg .pred q; .reg .b32 t; shfl.sync." mode ".b32 t|q, %1, %2, " bounds \
        ", -1; selp.b32 %0, t, 7, q;",                                           \
        b32, b32, b32)

__device__ void shuffles(Probe &p) {
    OPERANDS(unsigned, b32);
    shuffles_of_width(p, "width 2: ", 2);
    shuffles_of_width(p, "width 8: ", 8);
    shuffles_of_width(p, "width 32: ", 32);
    p.prefix = "";
    EXPR(__shfl_down_sync(ALL, p.sample->of_f32[0], 1));
    EXPR(__shfl_up_sync(ALL, p.sample->of_f64[0], 5));
    EXPR(__shfl_xor_sync(ALL, p.sample->of_b64[0], 16));
    SHUFFLE_IN_RANGE("up", "0x1000");
    SHUFFLE_IN_RANGE("down", "0x181f");
    SHUFFLE_IN_RANGE("bfly", "0x0f");
    SHUFFLE_IN_RANGE("idx", "0x13");
}

__device__ void votes(Probe &p, const char *prefix, unsigned mask) {
    OPERANDS(unsigned, b32);
    int all_equal;
    p.prefix = prefix;
    EXPR(__ballot_sync(mask, a > b));
    EXPR(__any_sync(mask, a == 7));
    EXPR(__all_sync(mask, a != 7));
    EXPR(__uni_sync(mask, a < 16));
    EXPR(__match_any_sync(mask, b % 5));
    EXPR(__match_any_sync(mask, (b64)(c % 3) << 40));
    EXPR(__match_all_sync(mask, a / 64, &all_equal));
    EXPR(all_equal);
    EXPR(__reduce_add_sync(mask, b));
    EXPR(__reduce_min_sync(mask, c));
    EXPR(__reduce_max_sync(mask, c));
    EXPR(__reduce_min_sync(mask, (int)c));
    EXPR(__reduce_max_sync(mask, (int)c));
    EXPR(__reduce_and_sync(mask, a));
    EXPR(__reduce_or_sync(mask, a));
    EXPR(__reduce_xor_sync(mask, b));
    EXPR(__shfl_sync(mask, b, __ffs(mask) - 1));
}

__device__ void divergent_exchanges(Probe &p) {
    OPERANDS(unsigned, b32);
    __shared__ unsigned slots[BLOCK];
    unsigned value = 0;
    p.prefix = "";
    const unsigned chosen = __ballot_sync(ALL, c & 1);
    if (c & 1) value = __shfl_sync(chosen, a, 31 - __clz(chosen));
    NAMED("shuffle within a branch", value);
    // Since Volta, lanes may meet at different shuffles that name the same mask.
    if (threadIdx.x % 2) {
        value = __shfl_xor_sync(ALL, a, 1) + 1;
    } else {
        value = 3 * __shfl_xor_sync(ALL, b, 3);
    }
    NAMED("shuffle between two branches", value);
    slots[threadIdx.x] = a;
    __syncwarp();
    NAMED("exchange through __syncwarp", slots[threadIdx.x ^ 21]);
}

__device__ void barriers(Probe &p) {
    OPERANDS(unsigned, b32);
    __shared__ unsigned slots[BLOCK];
    EXPR(__syncthreads_count(a > b));
    EXPR(__syncthreads_and(a != 7) != 0);
    EXPR(__syncthreads_or(a == 7) != 0);

    // Each half of the block has its own barrier.
    slots[threadIdx.x] = b;
    asm volatile("bar.sync %0, 64;" : : "r"(1 + threadIdx.x / 64) : "memory");
    NAMED("named barriers", slots[threadIdx.x ^ 63]);
    __syncthreads();

    // The first half produces, without waiting, and the second half consumes.
    unsigned received = 0;
    if (threadIdx.x < 64) {
        slots[threadIdx.x] = c;
        asm volatile("bar.arrive 3, 128;" : : : "memory");
    } else {
        asm volatile("barrier.sync 3, 128;" : : : "memory");
        received = slots[threadIdx.x - 64];
    }
    NAMED("arrive and wait", received);
}

#define SPECIAL(name) ASM(b32, name, "mov.u32 %0, %%" name ";", b32, b32, b32)

__device__ void special_registers(Probe &p) {
    SPECIAL("laneid");
    SPECIAL("lanemask_eq");
    SPECIAL("lanemask_lt");
    SPECIAL("lanemask_le");
    SPECIAL("lanemask_gt");
    SPECIAL("lanemask_ge");
    SPECIAL("dynamic_smem_size");
    ASM(b32, "smid < nsmid",
        ".reg .b32 s, n; mov.u32 s, %%smid; mov.u32 n, %%nsmid; set.lt.u32.u32 %0, s, n;", b32, b32,
        b32);
    ASM(b32, "globaltimer never falls",
        ".reg .b64 s, t; mov.u64 s, %%globaltimer; mov.u64 t, %%globaltimer; set.le.u32.u64 %0, s, "
        "t;",
        b32, b32, b32);
}

__device__ static void run_operations(Probe &p) {
    shuffles(p);
    votes(p, "whole warp: ", ALL);
    votes(p, "half warps: ", threadIdx.x & 16 ? 0xffff0000 : 0x0000ffff);
    votes(p, "uneven groups: ", __match_any_sync(ALL, p.sample->of_b32[2] % 3));
    divergent_exchanges(p);
    barriers(p);
    special_registers(p);
}
