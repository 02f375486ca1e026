// Copies and fills, of memory and of rows of it.
#include "libraries/driver/driver.h"
#include "runtime/queue.h"

static CUresult fill(CUdeviceptr start, size_t pitch, uint32_t value, unsigned value_bytes,
                     size_t width, size_t height, bool is_async, CUstream stream) {
    if (start % value_bytes || (height > 1 && pitch % value_bytes))
        return fail_with(CUDA_ERROR_INVALID_VALUE,
                         "is given an address or a pitch that is not a multiple of %u",
                         value_bytes);
    const uint64_t row = width > SIZE_MAX / value_bytes ? SIZE_MAX : width * value_bytes;
    const uint32_t copies = value_bytes == 1 ? 0x01010101U : value_bytes == 2 ? 0x00010001U : 1;
    const Transfer transfer = {{start, .pitch = height > 1 ? pitch : row},
                               .width = row,
                               .height = height,
                               .depth = 1,
                               .pattern = value * copies};
    return result_of(fill_with_pattern(transfer, is_async, stream));
}

/** One side of a copy of rows, as the driver's structures describe it. */
typedef struct {
    CUmemorytype type;
    const void *host;
    CUdeviceptr device;
    CUarray array;
    size_t x, y, z, pitch, height;
} Rows;

#define ROWS(copy, side, ...)                                                                    \
    (Rows) {                                                                                     \
        (copy)->side##MemoryType, (copy)->side##Host, (copy)->side##Device, (copy)->side##Array, \
            (copy)->side##XInBytes, (copy)->side##Y, .pitch = (copy)->side##Pitch, __VA_ARGS__   \
    }

static CUresult place_rows(Rows rows, struct cudaExtent extent, const char *role,
                           struct cudaPitchedPtr *memory, struct cudaPos *at) {
    if (rows.type < CU_MEMORYTYPE_HOST || rows.type > CU_MEMORYTYPE_UNIFIED)
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is not told the memory type of its %s", role);
    if (rows.type == CU_MEMORYTYPE_ARRAY) lack("copies to or from an array by the driver API");
    if (!rows.pitch) rows.pitch = rows.x + extent.width;
    if (!rows.height) rows.height = rows.y + extent.height;
    if (extent.height > 1 && rows.x + extent.width > rows.pitch)
        return fail_with(CUDA_ERROR_INVALID_VALUE,
                         "needs %zu bytes from byte %zu of each row, but its %s has a pitch of %zu",
                         extent.width, rows.x, role, rows.pitch);
    const uint64_t start = rows.type == CU_MEMORYTYPE_HOST ? (uintptr_t)rows.host : rows.device;
    *memory = (struct cudaPitchedPtr){pointer_from(start), rows.pitch, rows.pitch, rows.height};
    *at = (struct cudaPos){rows.x, rows.y, rows.z};
    return CUDA_SUCCESS;
}

static enum cudaMemcpyKind direction_of(CUmemorytype to, CUmemorytype from) {
    if (to == CU_MEMORYTYPE_UNIFIED || from == CU_MEMORYTYPE_UNIFIED) return cudaMemcpyDefault;
    if (from == CU_MEMORYTYPE_HOST)
        return to == CU_MEMORYTYPE_HOST ? cudaMemcpyHostToHost : cudaMemcpyHostToDevice;
    return to == CU_MEMORYTYPE_HOST ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice;
}

static CUresult copy_rows(Rows to, Rows from, struct cudaExtent extent, bool is_async,
                          CUstream stream) {
    struct cudaMemcpy3DParms copy = {.extent = extent, .kind = direction_of(to.type, from.type)};
    TRY(place_rows(to, extent, "destination", &copy.dstPtr, &copy.dstPos));
    TRY(place_rows(from, extent, "source", &copy.srcPtr, &copy.srcPos));
    return result_of(is_async ? cudaMemcpy3DAsync(&copy, stream) : cudaMemcpy3D(&copy));
}

static CUresult copy_2d(const CUDA_MEMCPY2D *copy, bool is_async, CUstream stream) {
    REQUIRE_POINTER(copy);
    return copy_rows(ROWS(copy, dst, .z = 0), ROWS(copy, src, .z = 0),
                     (struct cudaExtent){copy->WidthInBytes, copy->Height, 1}, is_async, stream);
}

static CUresult copy_3d(const CUDA_MEMCPY3D *copy, bool is_async, CUstream stream) {
    REQUIRE_POINTER(copy);
    return copy_rows(ROWS(copy, dst, .z = copy->dstZ, .height = copy->dstHeight),
                     ROWS(copy, src, .z = copy->srcZ, .height = copy->srcHeight),
                     (struct cudaExtent){copy->WidthInBytes, copy->Height, copy->Depth}, is_async,
                     stream);
}

// Each of these defines a call and its Async twin. cuda.h's macros then add the versions.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)
// clang-format off
#define ADDRESS(pointer) pointer_from((uintptr_t)(pointer))
#define COPIES(name, To, From, kind) \
    FORWARD(cuMemcpy##name, (To to, From from, size_t bytes), cudaMemcpy(ADDRESS(to), ADDRESS(from), bytes, kind)) \
    FORWARD(cuMemcpy##name##Async, (To to, From from, size_t bytes, CUstream stream), \
            cudaMemcpyAsync(ADDRESS(to), ADDRESS(from), bytes, kind, stream))
COPIES(, CUdeviceptr, CUdeviceptr, cudaMemcpyDefault)
COPIES(HtoD, CUdeviceptr, const void *, cudaMemcpyHostToDevice)
COPIES(DtoH, void *, CUdeviceptr, cudaMemcpyDeviceToHost)
COPIES(DtoD, CUdeviceptr, CUdeviceptr, cudaMemcpyDeviceToDevice)

#define FILLS(bits, Value) \
    FORWARD(cuMemsetD##bits, (CUdeviceptr to, Value value, size_t count), \
            fill(to, 0, value, sizeof value, count, 1, false, NULL)) \
    FORWARD(cuMemsetD##bits##Async, (CUdeviceptr to, Value value, size_t count, CUstream stream), \
            fill(to, 0, value, sizeof value, count, 1, true, stream)) \
    FORWARD(cuMemsetD2D##bits, (CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height), \
            fill(to, pitch, value, sizeof value, width, height, false, NULL)) \
    FORWARD(cuMemsetD2D##bits##Async, \
            (CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height, CUstream stream), \
            fill(to, pitch, value, sizeof value, width, height, true, stream))
FILLS(8, unsigned char)
FILLS(16, unsigned short)
FILLS(32, unsigned)
// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)

FORWARD(cuMemcpy2D, (const CUDA_MEMCPY2D *pCopy), copy_2d(pCopy, false, NULL))
FORWARD(cuMemcpy2DUnaligned, (const CUDA_MEMCPY2D *pCopy), copy_2d(pCopy, false, NULL))
FORWARD(cuMemcpy2DAsync, (const CUDA_MEMCPY2D *pCopy, CUstream hStream), copy_2d(pCopy, true, hStream))
FORWARD(cuMemcpy3D, (const CUDA_MEMCPY3D *pCopy), copy_3d(pCopy, false, NULL))
FORWARD(cuMemcpy3DAsync, (const CUDA_MEMCPY3D *pCopy, CUstream hStream), copy_3d(pCopy, true, hStream))
