/** @file Allocating and freeing, for the calls of other files. */
#ifndef SIM_ALLOCATION_H
#define SIM_ALLOCATION_H

#include "runtime/api.h"

/** Makes an allocation `like` this one, or fails the present call. */
cudaError_t allocate_for_program(void **pointer, Allocation like);
/** Waits for the device, as freeing does in practice on a GPU, unless the memory is a pool's. */
cudaError_t release_for_program(Allocation *allocation);

#endif
