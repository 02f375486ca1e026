// Copies and fills: of memory, of rows of it, and of arrays.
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

// The runtime counts an array's columns in elements.
static CUresult place_array(Rows rows, struct cudaMemcpy3DParms *copy, size_t row_bytes,
                            cudaArray_t *array, struct cudaPos *at) {
    size_t element = 1;
    TRY(array_element_bytes(rows.array, &element));
    if (rows.x % element || row_bytes % element)
        return fail_with(CUDA_ERROR_INVALID_VALUE,
                         "copies part of an element, in an array whose elements have %zu bytes",
                         element);
    *array = (cudaArray_t)rows.array;
    *at = (struct cudaPos){rows.x / element, rows.y, rows.z};
    copy->extent.width = row_bytes / element;
    return CUDA_SUCCESS;
}

static CUresult place_rows(Rows rows, struct cudaExtent extent, const char *role,
                           struct cudaPitchedPtr *memory, struct cudaPos *at) {
    if (rows.type < CU_MEMORYTYPE_HOST || rows.type > CU_MEMORYTYPE_UNIFIED)
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is not told the memory type of its %s", role);
    if (!rows.pitch || extent.height * extent.depth == 1)
        rows.pitch = rows.pitch && (rows.y || rows.z) ? rows.pitch : rows.x + extent.width;
    if (!rows.height) rows.height = rows.y + extent.height;
    if (rows.x + extent.width > rows.pitch)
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

static CUresult describe_rows(Rows to, Rows from, struct cudaExtent extent,
                              struct cudaMemcpy3DParms *copy) {
    *copy = (struct cudaMemcpy3DParms){.extent = extent, .kind = direction_of(to.type, from.type)};
    TRY(to.type == CU_MEMORYTYPE_ARRAY
            ? place_array(to, copy, extent.width, &copy->dstArray, &copy->dstPos)
            : place_rows(to, extent, "destination", &copy->dstPtr, &copy->dstPos));
    return from.type == CU_MEMORYTYPE_ARRAY
               ? place_array(from, copy, extent.width, &copy->srcArray, &copy->srcPos)
               : place_rows(from, extent, "source", &copy->srcPtr, &copy->srcPos);
}

CUresult describe_copy(const CUDA_MEMCPY3D *given, struct cudaMemcpy3DParms *copy) {
    REQUIRE_POINTER(given);
    return describe_rows(ROWS(given, dst, .z = given->dstZ, .height = given->dstHeight),
                         ROWS(given, src, .z = given->srcZ, .height = given->srcHeight),
                         (struct cudaExtent){given->WidthInBytes, given->Height, given->Depth},
                         copy);
}

static CUresult start(const struct cudaMemcpy3DParms *copy, bool is_async, CUstream stream) {
    return result_of(is_async ? cudaMemcpy3DAsync(copy, stream) : cudaMemcpy3D(copy));
}

static CUresult copy_rows(Rows to, Rows from, size_t width, size_t height, bool is_async,
                          CUstream stream) {
    struct cudaMemcpy3DParms copy;
    TRY(describe_rows(to, from, (struct cudaExtent){width, height, 1}, &copy));
    return start(&copy, is_async, stream);
}

static CUresult copy_2d(const CUDA_MEMCPY2D *given, bool is_async, CUstream stream) {
    REQUIRE_POINTER(given);
    return copy_rows(ROWS(given, dst, .z = 0), ROWS(given, src, .z = 0), given->WidthInBytes,
                     given->Height, is_async, stream);
}

static CUresult copy_3d(const CUDA_MEMCPY3D *given, bool is_async, CUstream stream) {
    struct cudaMemcpy3DParms copy;
    TRY(describe_copy(given, &copy));
    return start(&copy, is_async, stream);
}

static Rows in_array(CUarray array, size_t offset) {
    return (Rows){CU_MEMORYTYPE_ARRAY, .array = array, .x = offset};
}

static Rows on_host(const void *start) {
    return (Rows){CU_MEMORYTYPE_HOST, .host = start};
}

static Rows on_device(CUdeviceptr start) {
    return (Rows){CU_MEMORYTYPE_DEVICE, .device = start};
}

// Each of these defines a call and its Async twin. cuda.h's macros then add the versions.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)
// clang-format off
#define ADDRESS(pointer) pointer_from((uintptr_t)(pointer))
#define COPIES(name, To, From, kind) \
    FORWARD(cuMemcpy##name, (To to, From from, size_t bytes), cudaMemcpy(ADDRESS(to), ADDRESS(from), bytes, kind)) \
    FORWARD_IN(stream, cuMemcpy##name##Async, (To to, From from, size_t bytes, CUstream stream), \
            cudaMemcpyAsync(ADDRESS(to), ADDRESS(from), bytes, kind, stream))
COPIES(, CUdeviceptr, CUdeviceptr, cudaMemcpyDefault)
COPIES(HtoD, CUdeviceptr, const void *, cudaMemcpyHostToDevice)
COPIES(DtoH, void *, CUdeviceptr, cudaMemcpyDeviceToHost)
COPIES(DtoD, CUdeviceptr, CUdeviceptr, cudaMemcpyDeviceToDevice)

#define FILLS(bits, Value) \
    FORWARD(cuMemsetD##bits, (CUdeviceptr to, Value value, size_t count), \
            fill(to, 0, value, sizeof value, count, 1, false, NULL)) \
    FORWARD_IN(stream, cuMemsetD##bits##Async, (CUdeviceptr to, Value value, size_t count, CUstream stream), \
            fill(to, 0, value, sizeof value, count, 1, true, stream)) \
    FORWARD(cuMemsetD2D##bits, (CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height), \
            fill(to, pitch, value, sizeof value, width, height, false, NULL)) \
    FORWARD_IN(stream, cuMemsetD2D##bits##Async, \
            (CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height, CUstream stream), \
            fill(to, pitch, value, sizeof value, width, height, true, stream))
FILLS(8, unsigned char)
FILLS(16, unsigned short)
FILLS(32, unsigned)

FORWARD(cuMemcpyHtoA, (CUarray to, size_t at, const void *from, size_t bytes),
        copy_rows(in_array(to, at), on_host(from), bytes, 1, false, NULL))
FORWARD_IN(stream, cuMemcpyHtoAAsync, (CUarray to, size_t at, const void *from, size_t bytes, CUstream stream),
        copy_rows(in_array(to, at), on_host(from), bytes, 1, true, stream))
FORWARD(cuMemcpyAtoH, (void *to, CUarray from, size_t at, size_t bytes),
        copy_rows(on_host(to), in_array(from, at), bytes, 1, false, NULL))
FORWARD_IN(stream, cuMemcpyAtoHAsync, (void *to, CUarray from, size_t at, size_t bytes, CUstream stream),
        copy_rows(on_host(to), in_array(from, at), bytes, 1, true, stream))
FORWARD(cuMemcpyDtoA, (CUarray to, size_t at, CUdeviceptr from, size_t bytes),
        copy_rows(in_array(to, at), on_device(from), bytes, 1, false, NULL))
FORWARD(cuMemcpyAtoD, (CUdeviceptr to, CUarray from, size_t at, size_t bytes),
        copy_rows(on_device(to), in_array(from, at), bytes, 1, false, NULL))
FORWARD(cuMemcpyAtoA, (CUarray to, size_t to_at, CUarray from, size_t from_at, size_t bytes),
        copy_rows(in_array(to, to_at), in_array(from, from_at), bytes, 1, false, NULL))
// An address says which device it is on.
FORWARD(cuMemcpyPeer, (CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes),
        ((void)to_context, (void)from_context, cudaMemcpy(ADDRESS(to), ADDRESS(from), bytes, cudaMemcpyDeviceToDevice)))
FORWARD_IN(stream, cuMemcpyPeerAsync,
        (CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes, CUstream stream),
        ((void)to_context, (void)from_context,
         cudaMemcpyAsync(ADDRESS(to), ADDRESS(from), bytes, cudaMemcpyDeviceToDevice, stream)))
// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)

FORWARD(cuMemcpy2D, (const CUDA_MEMCPY2D *pCopy), copy_2d(pCopy, false, NULL))
FORWARD(cuMemcpy2DUnaligned, (const CUDA_MEMCPY2D *pCopy), copy_2d(pCopy, false, NULL))
FORWARD_IN(hStream, cuMemcpy2DAsync, (const CUDA_MEMCPY2D *pCopy, CUstream hStream), copy_2d(pCopy, true, hStream))
FORWARD(cuMemcpy3D, (const CUDA_MEMCPY3D *pCopy), copy_3d(pCopy, false, NULL))
FORWARD_IN(hStream, cuMemcpy3DAsync, (const CUDA_MEMCPY3D *pCopy, CUstream hStream), copy_3d(pCopy, true, hStream))
