/** @file What a program has said of each page of managed memory, for it to ask about later. */
#ifndef SIM_RANGES_H
#define SIM_RANGES_H

#include "runtime/api.h"

/** A new allocation may have the address of an old one. */
void ranges_forget(const Allocation *allocation);
/** In these two, the range must be managed memory, and `place` is a device or cudaCpuDeviceId. */
void ranges_advise(const void *pointer, size_t size, enum cudaMemoryAdvise advice, int place);
void ranges_prefetch(const void *pointer, size_t size, int place);

// pointers.c
cudaError_t require_managed(const void *pointer, size_t size, cudaStream_t stream);

#endif
