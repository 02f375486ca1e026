/**
 * @file What is known of a card. `./workbook calibrate` measures all of it and the simulator reads
 * it, each by going through these lists, so a figure is added in one place.
 */
#ifndef SIM_FIGURES_H
#define SIM_FIGURES_H

#include "kernel_figures.h"

#include <stdint.h>

enum { CARD_FORMAT = 1, MOST_SM_SHARED_BYTES = 256 << 10, MOST_COPY_ENGINES = 64 };

// clang-format off
/** What the driver says of it. Each is `X(type, name, least, most, meaning)`. */
#define CARD_PROPERTIES(X) \
    X(uint32_t, architecture, 70, 999, "the compute capability, times ten") \
    X(uint32_t, sm_count, 1, 1024, "streaming multiprocessors (SMs)") \
    X(uint32_t, sm_threads, 1024, 2048, "that an SM holds at once") \
    X(uint32_t, sm_blocks, 1, 64, "that an SM holds at once") \
    X(uint32_t, sm_registers, 32768, 262144, "of 32 bits, in an SM") \
    X(uint32_t, sm_shared_bytes, 48 << 10, MOST_SM_SHARED_BYTES, "of shared memory in an SM") \
    X(uint32_t, reserved_shared_bytes, 0, 4096, "of those, that the system takes from each block") \
    X(uint32_t, l2_bytes, 128 << 10, 1 << 30, "the size of the L2 cache") \
    X(uint64_t, memory_bytes, 256 << 20, UINT64_C(1) << 42, "the size of device memory") \
    X(uint32_t, clock_kilohertz, 100000, 10000000, "the SM's highest clock") \
    X(uint32_t, memory_clock_kilohertz, 100000, 100000000, "the memory's highest clock") \
    X(uint32_t, bus_bits, 32, 65536, "the width of the memory bus") \
    X(uint32_t, copy_engines, 1, MOST_COPY_ENGINES, "copies that can run beside kernels") \
    X(uint32_t, fp64_ratio, 1, 256, "how many times slower FP64 is than FP32")

/** What work costs the host, and what passes between it and the card. Each is `X(name, meaning)`. */
#define HOST_FIGURES(X) \
    X(context_seconds, "that a program's first CUDA call takes") \
    X(first_launch_seconds, "that loading the program's first kernel takes") \
    X(kernel_load_seconds, "that loading each other kernel takes") \
    X(launch_call_seconds, "that the host spends in a launch") \
    X(record_call_seconds, "that it spends in cudaEventRecord") \
    X(copy_call_seconds, "that it spends in an asynchronous copy") \
    X(wait_call_seconds, "that it spends in cudaStreamWaitEvent") \
    X(sync_call_seconds, "that it spends in a synchronise with nothing to wait for") \
    X(graph_call_seconds, "that it spends in launching a graph") \
    X(graph_node_call_seconds, "that each node adds to that") \
    X(graph_build_seconds, "that it spends on each node in cudaGraphInstantiate") \
    X(stream_create_seconds, "that it spends in cudaStreamCreate") \
    X(malloc_seconds, "that it spends in a cudaMalloc of some MiB") \
    X(free_seconds, "that it spends in the cudaFree") \
    X(small_malloc_seconds, "that it spends in either, for a few KiB") \
    X(pin_bytes_per_second, "of cudaMallocHost") \
    X(unpin_bytes_per_second, "of cudaFreeHost") \
    X(launch_latency_seconds, "from the start of a launch's call to its first block, on an idle card") \
    X(graph_latency_seconds, "the same for a graph") \
    X(copy_latency_seconds, "the same for a copy") \
    X(wake_seconds, "from the end of the work to the return of the call that waits for it") \
    X(timed_launch_seconds, "that a pair of events adds to a kernel, on an idle card") \
    X(kernel_gap_seconds, "between two kernels that are queued in one stream") \
    X(graph_gap_seconds, "between two kernels in a graph") \
    X(event_gap_seconds, "between a kernel and an event that are queued in one stream") \
    X(copy_gap_seconds, "that a copy engine spends on each copy, beyond its bytes") \
    X(engine_gap_seconds, "between a copy and a kernel, of which one waits for the other") \
    X(host_link_bytes_per_second, "of a pinned copy to the device") \
    X(to_host_bytes_per_second, "of a pinned copy to the host") \
    X(both_ways_bytes_per_second, "of the two together") \
    X(pageable_to_device_bytes_per_second, "of a pageable copy of 64 MiB") \
    X(pageable_to_host_bytes_per_second, "of a pageable copy of 64 MiB") \
    X(staging_bytes_per_second, "of a pageable copy of 1 MiB, which the host's caches hold") \
    X(device_copy_bytes_per_second, "of a copy within the device, counting each byte once") \
    X(fill_bytes_per_second, "of cudaMemset") \
    X(small_fill_seconds, "that the card spends on a cudaMemset of a few bytes") \
    X(fault_seconds, "that a kernel waits for its first page of managed memory") \
    X(fault_to_device_bytes_per_second, "of managed memory that a kernel touches") \
    X(fault_to_host_bytes_per_second, "of managed memory that the host touches") \
    X(prefetch_bytes_per_second, "of cudaMemPrefetchAsync")
// clang-format on

#define CARD_FIGURES(X) HOST_FIGURES(X) KERNEL_FIGURES(X)

#define PROPERTY_FIELD(type, name, least, most, meaning) type name;
#define FIGURE_FIELD(name, meaning) double name;
typedef struct {
    const char *name;
    const char *measured_with; ///< the driver and the toolkit
    double usual_error; ///< of predictions for it, in percent, or 0 if nobody has measured it
    /** To another such card. A file may leave it out, and it is then that of the host's link. */
    double peer_bytes_per_second;
    CARD_PROPERTIES(PROPERTY_FIELD)
    CARD_FIGURES(FIGURE_FIELD)
    TENSOR_FIGURES(FIGURE_FIELD)
} Card;

#endif
