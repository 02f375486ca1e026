// Arrays, textures and surfaces for the timings that need them. They last until the program ends.
#ifndef TEXTURED_H
#define TEXTURED_H

#include "timed.h"

// Every 32-bit word of the texels is a float in [0, 1).
template <class T> static cudaResourceDesc array_of(size_t width, size_t height, size_t depth = 0) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    require_success(cudaMalloc3DArray(&resource.res.array.array, &format,
                                      make_cudaExtent(width, height, depth),
                                      cudaArraySurfaceLoadStore),
                    "cudaMalloc3DArray");
    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(width, height ? height : 1, depth ? depth : 1);
    float *texels = floats(width * sizeof(T) * copy.extent.height * copy.extent.depth / 4);
    copy.srcPtr = {texels, width * sizeof(T), width, copy.extent.height};
    copy.dstArray = resource.res.array.array;
    copy.kind = cudaMemcpyDeviceToDevice;
    require_success(cudaMemcpy3D(&copy), "cudaMemcpy3D");
    return resource;
}

template <class T> static cudaResourceDesc linear_of(T *texels, size_t count) {
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {texels, cudaCreateChannelDesc<T>(), count * sizeof(T)};
    return resource;
}

static inline cudaResourceDesc pitched_of(size_t width, size_t height) {
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {floats(width * height), cudaCreateChannelDesc<float>(), width, height,
                            width * sizeof(float)};
    return resource;
}

static inline cudaTextureObject_t texture_of(cudaResourceDesc resource,
                                             cudaTextureFilterMode filter = cudaFilterModePoint,
                                             cudaTextureReadMode read = cudaReadModeElementType) {
    cudaTextureDesc sampling = {
        {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp}, filter, read};
    cudaTextureObject_t texture;
    require_success(cudaCreateTextureObject(&texture, &resource, &sampling, NULL), "a texture");
    return texture;
}

static inline cudaSurfaceObject_t surface_of(cudaResourceDesc resource) {
    cudaSurfaceObject_t surface;
    require_success(cudaCreateSurfaceObject(&surface, &resource), "a surface");
    return surface;
}

#endif
