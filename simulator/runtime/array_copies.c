// Copies to, from and between arrays, and cudaMemcpy3D(), either side of which may be one.
#include "observers/checks/causes.h"
#include "runtime/arrays.h"
#include "runtime/copies.h"

/** One side of a copy as the program names it: an array, or else rows of plain memory. */
typedef struct {
    bool is_array;
    cudaArray_const_t array;
    struct cudaPitchedPtr plain;
    struct cudaPos at;
} End;

static End in_array(cudaArray_const_t array, size_t x, size_t y) {
    return (End){true, array, .at = {x, y, 0}};
}

static End in_memory(const void *pointer, size_t pitch) {
    return (End){.plain = {pointer_from((uintptr_t)pointer), .pitch = pitch}};
}

static Side plain_side(const End *end, struct cudaExtent size) {
    const uint64_t pitch = end->plain.pitch || size.height > 1 ? end->plain.pitch : size.width;
    const uint64_t slice = pitch * end->plain.ysize;
    return (Side){(uintptr_t)end->plain.ptr + end->at.z * slice + end->at.y * pitch + end->at.x,
                  pitch, slice, false};
}

// If a copy to an array is refused, that is why the array stays unwritten.
static cudaError_t noted(const End *to, cudaError_t error) {
    if (error && to->is_array)
        checks_refused(to->array->grid.address, api_name(), host_site_here());
    return error;
}

static cudaError_t require_arrays(const End *to, const End *from) {
    if (to->is_array) TRY(require_array(to->array));
    return from->is_array ? require_array(from->array) : cudaSuccess;
}

static cudaError_t check_direction(const End *to, const End *from, enum cudaMemcpyKind kind) {
    const bool is_to_host = kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost;
    const bool is_from_host = kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice;
    if (!(to->is_array && is_to_host) && !(from->is_array && is_from_host)) return cudaSuccess;
    return refuse(cudaErrorInvalidMemcpyDirection,
                  "is given a direction that has an array on the host");
}

static cudaError_t find_side(const End *end, struct cudaExtent size, const char *advice,
                             Side *side) {
    if (end->is_array) return find_in_array(end->array, end->at, size, advice, side);
    *side = plain_side(end, size);
    return cudaSuccess;
}

static cudaError_t check_pitch(const End *end, struct cudaExtent size) {
    if (end->is_array || plain_side(end, size).pitch >= size.width) return cudaSuccess;
    return refuse_with(
        (Refusal){size.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue,
                  "A pitch is the bytes from the start of one row to the next.", .lesson = 4},
        "has rows of %zu bytes, but a pitch of %zu", size.width, end->plain.pitch);
}

static cudaError_t copy_rows(End to, End from, size_t width, size_t height,
                             enum cudaMemcpyKind kind, Form form, cudaStream_t stream) {
    static const char advice[] =
        "The width and the offset along a row are in bytes, and the rest count rows.";
    const struct cudaExtent size = {width, height, 1};
    Transfer transfer = {.width = width, .height = height, .depth = 1};
    TRY(context_status());
    if (!width || !height) return cudaSuccess;
    TRY(require_arrays(&to, &from));
    TRY(noted(&to, check_direction(&to, &from, kind)));
    TRY(noted(&to, check_pitch(to.is_array ? &from : &to, size)));
    TRY(noted(&to, find_side(&to, size, advice, &transfer.to)));
    TRY(noted(&to, find_side(&from, size, advice, &transfer.from)));
    return copy(transfer, kind, form, stream);
}

// These bytes run on from one row to the next, within the array's first slice.
static cudaError_t find_run(const End *end, size_t count, Side *side) {
    static const char advice[] = "The count and the offset along a row are in bytes.";
    TRY(find_side(end, (struct cudaExtent){0, 1, 1}, advice, side));
    const uint64_t room = side->slice - end->at.y * side->pitch - end->at.x;
    side->pitch = side->slice = count;
    if (!end->is_array || count <= room) return cudaSuccess;
    return refuse_with(
        (Refusal){cudaErrorInvalidValue, advice, .allocation = memory_at(end->array->grid.address)},
        "needs %zu bytes, and the array has %llu from there on", count, (unsigned long long)room);
}

static cudaError_t copy_run(End to, End from, size_t count, enum cudaMemcpyKind kind, Form form,
                            cudaStream_t stream) {
    Transfer transfer = {.width = count, .height = 1, .depth = 1};
    TRY(context_status());
    if (!count) return cudaSuccess;
    TRY(require_arrays(&to, &from));
    TRY(noted(&to, check_direction(&to, &from, kind)));
    TRY(noted(&to, find_run(&to, count, &transfer.to)));
    TRY(noted(&to, find_run(&from, count, &transfer.from)));
    return copy(transfer, kind, form, stream);
}

static cudaError_t check_one_kind(const End *end, const char *role) {
    if (!end->is_array || !end->plain.ptr) return cudaSuccess;
    return refuse(cudaErrorInvalidValue, "is given both an array and a pointer as its %s", role);
}

// `texels` is the copy's width as the program gave it, which is all that the driver first looks at.
static cudaError_t check_volume(const End *end, struct cudaExtent size, size_t texels) {
    const struct cudaPitchedPtr plain = end->plain;
    if (end->is_array || !plain.ptr) return cudaSuccess;
    Refusal refusal = {cudaErrorInvalidValue, .lesson = 4,
                       .advice = "make_cudaPitchedPtr() takes the pointer, the pitch in bytes, the "
                                 "width, and the rows in a slice."};
    if ((size.height > 1 && plain.pitch < texels) || (size.depth > 1 && plain.ysize < size.height))
        refusal.error = cudaErrorInvalidPitchValue;
    if ((size.height > 1 ? end->at.x : 0) + size.width > plain_side(end, size).pitch)
        return refuse_with(refusal,
                           "needs %zu bytes from byte %zu of a row, but has a pitch of %zu",
                           size.width, end->at.x, plain.pitch);
    if ((plain.ysize || size.depth > 1) && end->at.y + size.height > plain.ysize)
        return refuse_with(refusal, "needs %zu rows from row %zu, but its slices have %zu",
                           size.height, end->at.y, plain.ysize);
    return cudaSuccess;
}

static size_t in_bytes(size_t texels, size_t each) {
    return texels > UINT32_MAX && each > 1 ? UINT32_MAX * each : texels * each;
}

static cudaError_t find_volume(const End *end, struct cudaExtent size, size_t texels, Side *side) {
    TRY(check_volume(end, size, texels));
    return find_side(end, size,
                     "With an array, the extent's width and the x of both positions count texels, "
                     "and not bytes.",
                     side);
}

// Unlike the others, this lets an array be the destination of a copy that is said to go to the
// host.
static cudaError_t copy_volume(const struct cudaMemcpy3DParms *p, Form form, cudaStream_t stream) {
    TRY(context_status());
    REQUIRE_POINTER(p);
    End to = {p->dstArray, p->dstArray, p->dstPtr, p->dstPos},
        from = {p->srcArray, p->srcArray, p->srcPtr, p->srcPos};
    struct cudaExtent size = p->extent;
    if (!size.width || !size.height || !size.depth)
        return copy((Transfer){0}, p->kind, form, stream);
    TRY(check_one_kind(&to, "destination"));
    TRY(check_one_kind(&from, "source"));
    TRY(require_arrays(&to, &from));
    if (from.is_array && (p->kind == cudaMemcpyHostToHost || p->kind == cudaMemcpyHostToDevice))
        return refuse(cudaErrorInvalidValue, "is given a direction that has an array on the host");
    const size_t from_each = from.is_array ? texel_bytes(from.array->grid.format) : 1;
    const size_t each = to.is_array ? texel_bytes(to.array->grid.format) : from_each;
    if (from.is_array && each != from_each)
        return noted(&to, refuse(cudaErrorInvalidValue,
                                 "copies texels of %zu bytes to texels of %zu", from_each, each));
    size.width = in_bytes(size.width, each);
    to.at.x = in_bytes(to.at.x, each);
    from.at.x = in_bytes(from.at.x, each);
    Transfer transfer = {.width = size.width, .height = size.height, .depth = size.depth};
    TRY(noted(&to, find_volume(&to, size, p->extent.width, &transfer.to)));
    TRY(noted(&to, find_volume(&from, size, p->extent.width, &transfer.from)));
    return copy(transfer, p->kind, form, stream);
}

// clang-format off
BOTH_FORMS(cudaMemcpy3D, (const struct cudaMemcpy3DParms *p), copy_volume, p)
BOTH_FORMS(cudaMemcpy2DToArray, (cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                 size_t spitch, size_t width, size_t height, enum cudaMemcpyKind kind),
           copy_rows, in_array(dst, wOffset, hOffset), in_memory(src, spitch), width, height, kind)
BOTH_FORMS(cudaMemcpy2DFromArray, (void *dst, size_t dpitch, cudaArray_const_t src, size_t wOffset,
                                   size_t hOffset, size_t width, size_t height, enum cudaMemcpyKind kind),
           copy_rows, in_memory(dst, dpitch), in_array(src, wOffset, hOffset), width, height, kind)
BOTH_FORMS(cudaMemcpyToArray, (cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                               size_t count, enum cudaMemcpyKind kind),
           copy_run, in_array(dst, wOffset, hOffset), in_memory(src, count), count, kind)
BOTH_FORMS(cudaMemcpyFromArray, (void *dst, cudaArray_const_t src, size_t wOffset, size_t hOffset,
                                 size_t count, enum cudaMemcpyKind kind),
           copy_run, in_memory(dst, count), in_array(src, wOffset, hOffset), count, kind)

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t wOffsetDst, size_t hOffsetDst,
                                     cudaArray_const_t src, size_t wOffsetSrc, size_t hOffsetSrc,
                                     size_t width, size_t height, enum cudaMemcpyKind kind) {
    // clang-format on
    LOCKED;
    return copy_rows(in_array(dst, wOffsetDst, hOffsetDst), in_array(src, wOffsetSrc, hOffsetSrc),
                     width, height, kind, BLOCKING, NULL);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t dst, size_t wOffsetDst, size_t hOffsetDst,
                                   cudaArray_const_t src, size_t wOffsetSrc, size_t hOffsetSrc,
                                   size_t count, enum cudaMemcpyKind kind) {
    LOCKED;
    return copy_run(in_array(dst, wOffsetDst, hOffsetDst), in_array(src, wOffsetSrc, hOffsetSrc),
                    count, kind, BLOCKING, NULL);
}
