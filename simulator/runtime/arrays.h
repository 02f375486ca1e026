/** @file CUDA arrays, as the calls that copy them and make objects of them see them. */
#ifndef SIM_ARRAYS_H
#define SIM_ARRAYS_H

#include "machine/texture.h"
#include "runtime/task.h"

/** It outlives its memory, so that a stale handle is known for what it is. */
struct cudaArray {
    TexelGrid grid;
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent; ///< as the program gave it, with zeros
    unsigned flags;
    bool is_level; ///< of a mipmapped array, which owns its memory
};

struct cudaMipmappedArray {
    struct cudaArray whole;
    struct cudaArray levels[];
};

/** Each fails the present call unless its handle is a live one. */
cudaError_t require_array(cudaArray_const_t array);
cudaError_t require_mipmap(cudaMipmappedArray_const_t mipmap);
/** Fails the present call unless a texel can have these channels. */
cudaError_t find_format(const struct cudaChannelFormatDesc *description, TexelFormat *format);

/** Where a copy of `size` starts in a live array. The x of both is in bytes. */
cudaError_t find_in_array(cudaArray_const_t array, struct cudaPos at, struct cudaExtent size,
                          const char *advice, Side *side);

#endif
