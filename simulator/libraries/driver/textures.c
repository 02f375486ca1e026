// Arrays, and texture and surface objects. Their handles are the runtime's, and their descriptions
// differ only in form.
#include "libraries/driver/driver.h"

static const struct {
    CUarray_format format;
    enum cudaChannelFormatKind kind;
    int bits;
} formats[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 8},
    {CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 16},
    {CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 32},
    {CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 8},
    {CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 16},
    {CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 32},
    {CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 16},
    {CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 32},
};

static CUresult channels_of(CUarray_format format, unsigned count,
                            struct cudaChannelFormatDesc *channels) {
    if (count != 1 && count != 2 && count != 4)
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is given %u channels, not 1, 2 or 4", count);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].format != format) continue;
        const int bits = formats[i].bits, last_two = count > 2 ? bits : 0;
        *channels = (struct cudaChannelFormatDesc){bits, count > 1 ? bits : 0, last_two, last_two,
                                                   formats[i].kind};
        return CUDA_SUCCESS;
    }
    if (format > CU_AD_FORMAT_FLOAT) lack("compressed, planar or normalised formats of array");
    return fail_with(CUDA_ERROR_INVALID_VALUE, "is given %u, which is not a format", format);
}

CUresult array_element_bytes(CUarray array, size_t *bytes) {
    struct cudaChannelFormatDesc channels;
    TRY(cudaGetChannelDesc(&channels, (cudaArray_t)array));
    *bytes = (size_t)(channels.x + channels.y + channels.z + channels.w) / 8;
    return CUDA_SUCCESS;
}

static CUresult create_array(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    struct cudaChannelFormatDesc channels;
    REQUIRE_POINTER(shape);
    TRY(channels_of(shape->Format, shape->NumChannels, &channels));
    if (!shape->Width) return fail_with(CUDA_ERROR_INVALID_VALUE, "is given a width of 0");
    return result_of(cudaMalloc3DArray(
        (cudaArray_t *)array, &channels,
        (struct cudaExtent){shape->Width, shape->Height, shape->Depth}, shape->Flags));
}

static CUresult describe_array(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array) {
    struct cudaChannelFormatDesc channels;
    struct cudaExtent extent;
    unsigned flags;
    REQUIRE_POINTER(shape);
    TRY(cudaArrayGetInfo(&channels, &extent, &flags, (cudaArray_t)array));
    *shape = (CUDA_ARRAY3D_DESCRIPTOR){extent.width,
                                       extent.height,
                                       extent.depth,
                                       CU_AD_FORMAT_FLOAT,
                                       .NumChannels = 1U + !!channels.y + 2 * !!channels.z,
                                       .Flags = flags};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].kind == channels.f && formats[i].bits == channels.x)
            shape->Format = formats[i].format;
    return CUDA_SUCCESS;
}

CUresult cuArrayCreate(CUarray *pHandle, const CUDA_ARRAY_DESCRIPTOR *pAllocateArray) {
    NEEDS_CURRENT;
    REQUIRE_POINTER(pAllocateArray);
    const CUDA_ARRAY_DESCRIPTOR flat = *pAllocateArray;
    return create_array(pHandle, &(CUDA_ARRAY3D_DESCRIPTOR){flat.Width, flat.Height, 0, flat.Format,
                                                            flat.NumChannels, 0});
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *pArrayDescriptor, CUarray hArray) {
    NEEDS_CURRENT;
    CUDA_ARRAY3D_DESCRIPTOR shape;
    REQUIRE_POINTER(pArrayDescriptor);
    TRY(describe_array(&shape, hArray));
    *pArrayDescriptor =
        (CUDA_ARRAY_DESCRIPTOR){shape.Width, shape.Height, shape.Format, shape.NumChannels};
    return CUDA_SUCCESS;
}

static CUresult resource_of(const CUDA_RESOURCE_DESC *given, struct cudaResourceDesc *resource,
                            struct cudaChannelFormatDesc *channels) {
    REQUIRE_POINTER(given);
    *resource = (struct cudaResourceDesc){.resType = (enum cudaResourceType)given->resType};
    switch (given->resType) {
    case CU_RESOURCE_TYPE_ARRAY:
        resource->res.array.array = (cudaArray_t)given->res.array.hArray;
        return result_of(cudaGetChannelDesc(channels, resource->res.array.array));
    case CU_RESOURCE_TYPE_LINEAR:
        TRY(channels_of(given->res.linear.format, given->res.linear.numChannels, channels));
        resource->res.linear.devPtr = pointer_from(given->res.linear.devPtr);
        resource->res.linear.desc = *channels;
        resource->res.linear.sizeInBytes = given->res.linear.sizeInBytes;
        return CUDA_SUCCESS;
    case CU_RESOURCE_TYPE_PITCH2D:
        TRY(channels_of(given->res.pitch2D.format, given->res.pitch2D.numChannels, channels));
        resource->res.pitch2D.devPtr = pointer_from(given->res.pitch2D.devPtr);
        resource->res.pitch2D.desc = *channels;
        resource->res.pitch2D.width = given->res.pitch2D.width;
        resource->res.pitch2D.height = given->res.pitch2D.height;
        resource->res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
        return CUDA_SUCCESS;
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
        lack("mipmaps in the driver API");
    default:
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is given an unknown type of resource");
    }
}

CUresult cuTexObjectCreate(CUtexObject *pTexObject, const CUDA_RESOURCE_DESC *pResDesc,
                           const CUDA_TEXTURE_DESC *pTexDesc,
                           const CUDA_RESOURCE_VIEW_DESC *pResViewDesc) {
    NEEDS_CURRENT;
    struct cudaResourceDesc resource;
    struct cudaChannelFormatDesc channels = {0};
    REQUIRE_POINTER(pTexDesc);
    if (pResViewDesc) lack("resource views");
    TRY(resource_of(pResDesc, &resource, &channels));
    // Here it is the narrow integers that are scaled unless a flag says otherwise.
    const bool is_scaled = !(pTexDesc->flags & CU_TRSF_READ_AS_INTEGER) &&
                           channels.f != cudaChannelFormatKindFloat && channels.x < 32;
    struct cudaTextureDesc texture = {
        .filterMode = (enum cudaTextureFilterMode)pTexDesc->filterMode,
        .readMode = is_scaled ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
        .sRGB = !!(pTexDesc->flags & CU_TRSF_SRGB),
        .normalizedCoords = !!(pTexDesc->flags & CU_TRSF_NORMALIZED_COORDINATES),
        .maxAnisotropy = pTexDesc->maxAnisotropy,
        .seamlessCubemap = !!(pTexDesc->flags & CU_TRSF_SEAMLESS_CUBEMAP)};
    for (size_t i = 0; i < COUNT_OF(texture.addressMode); i++)
        texture.addressMode[i] = (enum cudaTextureAddressMode)pTexDesc->addressMode[i];
    memcpy(texture.borderColor, pTexDesc->borderColor, sizeof texture.borderColor);
    return result_of(cudaCreateTextureObject(pTexObject, &resource, &texture, NULL));
}

CUresult cuSurfObjectCreate(CUsurfObject *pSurfObject, const CUDA_RESOURCE_DESC *pResDesc) {
    NEEDS_CURRENT;
    struct cudaResourceDesc resource;
    struct cudaChannelFormatDesc channels;
    TRY(resource_of(pResDesc, &resource, &channels));
    return result_of(cudaCreateSurfaceObject(pSurfObject, &resource));
}

// clang-format off
FORWARD(cuArray3DCreate, (CUarray *pHandle, const CUDA_ARRAY3D_DESCRIPTOR *pAllocateArray),
        create_array(pHandle, pAllocateArray))
FORWARD(cuArray3DGetDescriptor, (CUDA_ARRAY3D_DESCRIPTOR *pArrayDescriptor, CUarray hArray),
        describe_array(pArrayDescriptor, hArray))
FORWARD(cuArrayDestroy, (CUarray hArray), cudaFreeArray((cudaArray_t)hArray))
FORWARD(cuTexObjectDestroy, (CUtexObject texObject), cudaDestroyTextureObject(texObject))
FORWARD(cuSurfObjectDestroy, (CUsurfObject surfObject), cudaDestroySurfaceObject(surfObject))
