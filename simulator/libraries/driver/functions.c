// A kernel's attributes, and its occupancy.
#include "libraries/driver/driver.h"

static CUresult get_attribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    struct cudaFuncAttributes all;
    REQUIRE_POINTER(value);
    TRY(require_function(function));
    TRY(cudaFuncGetAttributes(&all, function));
    const int values[CU_FUNC_ATTRIBUTE_MAX] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = all.maxThreadsPerBlock,
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = (int)all.sharedSizeBytes,
        [CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES] = (int)all.constSizeBytes,
        [CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = (int)all.localSizeBytes,
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = all.numRegs,
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = all.ptxVersion,
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = all.binaryVersion,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = all.maxDynamicSharedSizeBytes,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = all.preferredShmemCarveout};
    if (attribute >= CU_FUNC_ATTRIBUTE_MAX)
        return fail_with(CUDA_ERROR_INVALID_VALUE, "asks for attribute %u, and there is none",
                         attribute);
    *value = values[attribute];
    return CUDA_SUCCESS;
}

// Those that can be set have the same numbers as the runtime's.
static CUresult set_attribute(CUfunction function, CUfunction_attribute attribute, int value) {
    TRY(require_function(function));
    if (attribute < CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
        return fail_with(CUDA_ERROR_INVALID_VALUE, "sets an attribute that can only be read");
    return result_of(cudaFuncSetAttribute(function, (enum cudaFuncAttribute)attribute, value));
}

static CUresult count_blocks(int *blocks, CUfunction function, int threads, size_t shared_bytes) {
    TRY(require_function(function));
    return result_of(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared_bytes));
}

// Of the sizes that put the most threads on an SM, this takes the largest.
static CUresult choose_block(int *grid, int *block, CUfunction function,
                             CUoccupancyB2DSize shared_bytes_for, size_t shared_bytes, int limit) {
    int most = 0, best_threads = 0;
    REQUIRE_POINTER(grid);
    REQUIRE_POINTER(block);
    TRY(get_attribute(&most, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function));
    if (limit < 0) return fail_with(CUDA_ERROR_INVALID_VALUE, "is given a limit of %d", limit);
    if (limit) most = MIN(most, limit);
    *grid = *block = 0;
    for (int size = most; size > 0; size = (size - 1) / WARP_SIZE * WARP_SIZE) {
        int blocks = 0;
        TRY(count_blocks(&blocks, function, size,
                         shared_bytes_for ? shared_bytes_for(size) : shared_bytes));
        if (blocks * size <= best_threads) continue;
        best_threads = blocks * size;
        *grid = blocks * (int)gpu->sm_count;
        *block = size;
    }
    return CUDA_SUCCESS;
}

// The flags of the occupancy calls concern caching, and every device is the same.
// clang-format off
FORWARD_ANYWHERE(cuFuncGetAttribute, (int *pi, CUfunction_attribute attrib, CUfunction hfunc), get_attribute(pi, attrib, hfunc))
FORWARD_ANYWHERE(cuFuncSetAttribute, (CUfunction hfunc, CUfunction_attribute attrib, int value),
        set_attribute(hfunc, attrib, value))
FORWARD(cuFuncSetCacheConfig, (CUfunction hfunc, CUfunc_cache config),
        cudaFuncSetCacheConfig(hfunc, (enum cudaFuncCache)config))
FORWARD_ANYWHERE(cuKernelGetAttribute, (int *pi, CUfunction_attribute attrib, CUkernel kernel, CUdevice dev),
        ((void)dev, get_attribute(pi, attrib, (CUfunction)kernel)))
FORWARD_ANYWHERE(cuKernelSetAttribute, (CUfunction_attribute attrib, int val, CUkernel kernel, CUdevice dev),
        ((void)dev, set_attribute((CUfunction)kernel, attrib, val)))
FORWARD(cuOccupancyMaxActiveBlocksPerMultiprocessor,
        (int *numBlocks, CUfunction func, int blockSize, size_t dynamicSMemSize),
        count_blocks(numBlocks, func, blockSize, dynamicSMemSize))
FORWARD(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
        (int *numBlocks, CUfunction func, int blockSize, size_t dynamicSMemSize, unsigned flags),
        ((void)flags, count_blocks(numBlocks, func, blockSize, dynamicSMemSize)))
FORWARD(cuOccupancyMaxPotentialBlockSize,
        (int *minGridSize, int *blockSize, CUfunction func, CUoccupancyB2DSize blockSizeToDynamicSMemSize,
         size_t dynamicSMemSize, int blockSizeLimit),
        choose_block(minGridSize, blockSize, func, blockSizeToDynamicSMemSize, dynamicSMemSize, blockSizeLimit))
FORWARD(cuOccupancyMaxPotentialBlockSizeWithFlags,
        (int *minGridSize, int *blockSize, CUfunction func, CUoccupancyB2DSize blockSizeToDynamicSMemSize,
         size_t dynamicSMemSize, int blockSizeLimit, unsigned flags),
        ((void)flags,
         choose_block(minGridSize, blockSize, func, blockSizeToDynamicSMemSize, dynamicSMemSize, blockSizeLimit)))
