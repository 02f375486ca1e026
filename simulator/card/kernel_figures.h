/**
 * @file The figures of a card that decide a kernel's time. Each is `X(name, meaning)`, a positive
 * double. A cycle is one of the SM's clock, an interval is the cycles for which one warp's
 * instruction keeps a unit busy, and a latency is the cycles until its result can be used.
 */
#ifndef SIM_KERNEL_FIGURES_H
#define SIM_KERNEL_FIGURES_H

// clang-format off
#define SM_FIGURES(X) \
    X(cycles_per_second, "the SM's clock under load") \
    X(fp32_interval, "of a scheduler's FP32 unit") \
    X(integer_interval, "of its unit for integers, logic and comparisons") \
    X(multiply_interval, "of its integer multiplier") \
    X(fp64_interval, "of its FP64 unit") \
    X(special_interval, "of its unit for special functions and conversions") \
    X(shuffle_interval, "of a shuffle, in the unit that the SM's schedulers share") \
    X(wavefront_interval, "of one pass through that unit's banks") \
    X(fp64_latency, "of an FP64 multiply-add") \
    X(special_latency, "of a special function") \
    X(shuffle_latency, "of a shuffle") \
    X(shared_latency, "of a load from shared memory") \
    X(l1_latency, "of a load that hits in L1") \
    X(barrier_latency, "of a barrier in a block of one warp") \
    X(barrier_interval, "that each other warp adds to that") \
    X(block_interval, "cycles from one block's start on an SM to the next one's") \
    X(block_latency, "cycles for which an empty block holds its place on an SM")

#define MEMORY_FIGURES(X) \
    X(l2_latency, "of a load that hits in L2") \
    X(dram_latency, "of a load that misses") \
    X(sm_read_bytes_per_cycle, "that one SM can read from L2") \
    X(sm_write_bytes_per_cycle, "that one SM can write to L2") \
    X(l2_bytes_per_second, "that all SMs together can read from L2") \
    X(l2_write_bytes_per_second, "that they can write to it") \
    X(l2_kept_bytes, "the size of an array of which L2 keeps half from one launch to the next") \
    X(dram_bytes_per_second, "that all SMs together can read from DRAM") \
    X(dram_write_bytes_per_second, "that they can write to it") \
    X(dram_copy_bytes_per_second, "that they can read and write in equal parts") \
    X(dram_random_reads_per_second, "of single words, from all over DRAM") \
    X(dram_random_writes_per_second, "of single words, to all over DRAM") \
    X(atomic_seconds, "that L2 takes over each integer atomic at one address") \
    X(float_atomic_seconds, "the same for a float") \
    X(line_atomic_seconds, "the same for a warp's atomics on 32 neighbouring words") \
    X(random_atomics_per_second, "on words from all over L2")

/** A file may leave these out, and then has the H100's. */
#define TENSOR_FIGURES(X) \
    X(tensor_interval, "of a scheduler's tensor core, for mma.sync m16n8k16 of FP16") \
    X(fp64_tensor_interval, "the same for m8n8k4 of FP64") \
    X(tensor_cycles_per_second, "the SM's clock in a kernel that uses the tensor cores")
// clang-format on

#define KERNEL_FIGURES(X) SM_FIGURES(X) MEMORY_FIGURES(X)

#endif
