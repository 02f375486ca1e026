/** @file The largest textures and surfaces, which are the same on every card that is simulated. */
#ifndef SIM_TEXTURE_LIMITS_H
#define SIM_TEXTURE_LIMITS_H

enum {
    MOST_TEXTURE_WIDTH = 131072,
    MOST_TEXTURE_HEIGHT = 65536,
    MOST_TEXTURE_SIDE = 32768, ///< of a layer, a face, a mipmap, a 1D surface or one for gathering
    MOST_VOLUME_SIDE = 16384,
    MOST_DEEP_VOLUME_SIDE = 8192, ///< of a 3D array that is up to MOST_TEXTURE_SIDE deep
    MOST_LAYERS = 2048,
    MOST_CUBE_LAYERS = 2046, ///< counting each face
    MOST_BUFFER_WIDTH = 1 << 28,
    MOST_PITCHED_HEIGHT = 65000,
    MOST_TEXTURE_PITCH = 2097120,
    TEXTURE_PITCH_ALIGNMENT = 32,
};

// clang-format off
/** Each is `X(field of cudaDeviceProp, attribute, value)`. */
#define TEXTURE_LIMITS(X) \
    X(maxTexture1D, MaxTexture1DWidth, MOST_TEXTURE_WIDTH) \
    X(maxTexture1DMipmap, MaxTexture1DMipmappedWidth, MOST_TEXTURE_SIDE) \
    X(maxTexture2D[0], MaxTexture2DWidth, MOST_TEXTURE_WIDTH) \
    X(maxTexture2D[1], MaxTexture2DHeight, MOST_TEXTURE_HEIGHT) \
    X(maxTexture2DMipmap[0], MaxTexture2DMipmappedWidth, MOST_TEXTURE_SIDE) \
    X(maxTexture2DMipmap[1], MaxTexture2DMipmappedHeight, MOST_TEXTURE_SIDE) \
    X(maxTexture2DLinear[0], MaxTexture2DLinearWidth, MOST_TEXTURE_WIDTH) \
    X(maxTexture2DLinear[1], MaxTexture2DLinearHeight, MOST_PITCHED_HEIGHT) \
    X(maxTexture2DLinear[2], MaxTexture2DLinearPitch, MOST_TEXTURE_PITCH) \
    X(maxTexture2DGather[0], MaxTexture2DGatherWidth, MOST_TEXTURE_SIDE) \
    X(maxTexture2DGather[1], MaxTexture2DGatherHeight, MOST_TEXTURE_SIDE) \
    X(maxTexture3D[0], MaxTexture3DWidth, MOST_VOLUME_SIDE) \
    X(maxTexture3D[1], MaxTexture3DHeight, MOST_VOLUME_SIDE) \
    X(maxTexture3D[2], MaxTexture3DDepth, MOST_VOLUME_SIDE) \
    X(maxTexture3DAlt[0], MaxTexture3DWidthAlt, MOST_DEEP_VOLUME_SIDE) \
    X(maxTexture3DAlt[1], MaxTexture3DHeightAlt, MOST_DEEP_VOLUME_SIDE) \
    X(maxTexture3DAlt[2], MaxTexture3DDepthAlt, MOST_TEXTURE_SIDE) \
    X(maxTextureCubemap, MaxTextureCubemapWidth, MOST_TEXTURE_SIDE) \
    X(maxTexture1DLayered[0], MaxTexture1DLayeredWidth, MOST_TEXTURE_SIDE) \
    X(maxTexture1DLayered[1], MaxTexture1DLayeredLayers, MOST_LAYERS) \
    X(maxTexture2DLayered[0], MaxTexture2DLayeredWidth, MOST_TEXTURE_SIDE) \
    X(maxTexture2DLayered[1], MaxTexture2DLayeredHeight, MOST_TEXTURE_SIDE) \
    X(maxTexture2DLayered[2], MaxTexture2DLayeredLayers, MOST_LAYERS) \
    X(maxTextureCubemapLayered[0], MaxTextureCubemapLayeredWidth, MOST_TEXTURE_SIDE) \
    X(maxTextureCubemapLayered[1], MaxTextureCubemapLayeredLayers, MOST_CUBE_LAYERS) \
    X(maxSurface1D, MaxSurface1DWidth, MOST_TEXTURE_SIDE) \
    X(maxSurface2D[0], MaxSurface2DWidth, MOST_TEXTURE_WIDTH) \
    X(maxSurface2D[1], MaxSurface2DHeight, MOST_TEXTURE_HEIGHT) \
    X(maxSurface3D[0], MaxSurface3DWidth, MOST_VOLUME_SIDE) \
    X(maxSurface3D[1], MaxSurface3DHeight, MOST_VOLUME_SIDE) \
    X(maxSurface3D[2], MaxSurface3DDepth, MOST_VOLUME_SIDE) \
    X(maxSurface1DLayered[0], MaxSurface1DLayeredWidth, MOST_TEXTURE_SIDE) \
    X(maxSurface1DLayered[1], MaxSurface1DLayeredLayers, MOST_LAYERS) \
    X(maxSurface2DLayered[0], MaxSurface2DLayeredWidth, MOST_TEXTURE_SIDE) \
    X(maxSurface2DLayered[1], MaxSurface2DLayeredHeight, MOST_TEXTURE_SIDE) \
    X(maxSurface2DLayered[2], MaxSurface2DLayeredLayers, MOST_LAYERS) \
    X(maxSurfaceCubemap, MaxSurfaceCubemapWidth, MOST_TEXTURE_SIDE) \
    X(maxSurfaceCubemapLayered[0], MaxSurfaceCubemapLayeredWidth, MOST_TEXTURE_SIDE) \
    X(maxSurfaceCubemapLayered[1], MaxSurfaceCubemapLayeredLayers, MOST_CUBE_LAYERS) \
    X(surfaceAlignment, SurfaceAlignment, 512)
// clang-format on

#endif
