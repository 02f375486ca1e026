/** @file The pools that stream-ordered memory comes from. They only keep a card's accounts. */
#ifndef SIM_POOLS_H
#define SIM_POOLS_H

#include "runtime/queue.h"

/** An H100 or H200 reserves memory for pools and graphs in pieces of this size. */
enum { POOL_GRANULE = 32 << 20 };

/** That of the current device. */
cudaMemPool_t current_pool(void);
uint8_t pool_device(cudaMemPool_t pool);
void pool_lends(cudaMemPool_t pool, const Allocation *allocation);
/** The memory is free once `when` has finished, or with NULL, at once. It need not be a pool's. */
void pool_takes_back(const Allocation *allocation, const VectorClock *when);

cudaError_t require_pool_properties(const struct cudaMemPoolProps *properties);
/** Sets a high-water mark to the program's value, which can only be 0. */
cudaError_t reset_high_mark(uint64_t *mark, const void *value);

// graph_memory.c
cudaError_t capture_allocation(Stream *stream, void **pointer, size_t size);
cudaError_t capture_free(Stream *stream, void *pointer);
/** A call outside any graph frees a graph's memory, which fails unless it is allocated. */
cudaError_t graph_memory_is_freed(const Allocation *allocation);

#endif
