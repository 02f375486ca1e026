// Arrays, and objects made of them, for the programs that test textures and surfaces.
#ifndef CONFORMANCE_TEXELS_CUH
#define CONFORMANCE_TEXELS_CUH

#include "check.h"

// Courses still use cudaMemcpyToArray() and its like.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

inline cudaChannelFormatDesc channels(int count, int bits, cudaChannelFormatKind kind) {
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

static const cudaChannelFormatDesc ONE_FLOAT = {32, 0, 0, 0, cudaChannelFormatKindFloat};

/// An array that nothing has written.
inline cudaArray_t new_array(cudaExtent extent, unsigned flags = 0,
                             cudaChannelFormatDesc format = ONE_FLOAT) {
    cudaArray_t array;
    CHECK(cudaMalloc3DArray(&array, &format, extent, flags));
    return array;
}

/// Fills all of an array, and returns how many bytes that took.
inline size_t upload(cudaArray_t array, void *texels) {
    cudaChannelFormatDesc format;
    cudaMemcpy3DParms copy = {};
    cudaExtent &size = copy.extent;
    CHECK(cudaArrayGetInfo(&format, &size, NULL, array));
    size = {size.width, size.height ? size.height : 1, size.depth ? size.depth : 1};
    const size_t row = size.width * (format.x + format.y + format.z + format.w) / 8;
    copy.srcPtr = {texels, row, size.width, size.height};
    copy.dstArray = array;
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&copy));
    return row * size.height * size.depth;
}

inline cudaResourceDesc resource_of(cudaArray_t array) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    resource.res.array.array = array;
    return resource;
}

inline cudaResourceDesc resource_of(cudaMipmappedArray_t mipmap) {
    cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
    resource.res.mipmap.mipmap = mipmap;
    return resource;
}

inline cudaResourceDesc linear(void *texels, size_t bytes,
                               cudaChannelFormatDesc format = ONE_FLOAT) {
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {texels, format, bytes};
    return resource;
}

inline cudaResourceDesc pitched(void *texels, size_t width, size_t height, size_t pitch,
                                cudaChannelFormatDesc format = ONE_FLOAT) {
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {texels, format, width, height, pitch};
    return resource;
}

inline cudaTextureDesc sampling(cudaTextureFilterMode filter = cudaFilterModePoint,
                                cudaTextureReadMode read = cudaReadModeElementType) {
    return {{cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp}, filter, read};
}

inline cudaTextureObject_t new_texture(cudaResourceDesc resource,
                                       cudaTextureDesc description = sampling()) {
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &description, NULL));
    return texture;
}

inline cudaSurfaceObject_t new_surface(cudaArray_t array) {
    const cudaResourceDesc resource = resource_of(array);
    cudaSurfaceObject_t surface;
    CHECK(cudaCreateSurfaceObject(&surface, &resource));
    return surface;
}

#endif
