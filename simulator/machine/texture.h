/** @file CUDA arrays, and the texture and surface objects through which kernels see memory. */
#ifndef SIM_TEXTURE_H
#define SIM_TEXTURE_H

#include "machine/device.h"
#include "machine/stream_op.h"

enum { MAX_CHANNELS = 4, CUBE_FACES = 6, TEXTURE_ALIGNMENT = 512 };

typedef enum { CHANNEL_SIGNED, CHANNEL_UNSIGNED, CHANNEL_FLOAT } ChannelKind;

typedef struct {
    ChannelKind kind;
    unsigned channels, channel_bytes;
} TexelFormat;

static inline unsigned texel_bytes(TexelFormat format) {
    return format.channels * format.channel_bytes;
}

typedef enum {
    GEOMETRY_1D,
    GEOMETRY_2D,
    GEOMETRY_3D,
    GEOMETRY_1D_LAYERED,
    GEOMETRY_2D_LAYERED,
    GEOMETRY_CUBEMAP,
    GEOMETRY_CUBEMAP_LAYERED,
    GEOMETRY_BUFFER, ///< linear memory, which only tex1Dfetch() reads
} Geometry;

static inline bool is_cubemap(Geometry geometry) {
    return geometry == GEOMETRY_CUBEMAP || geometry == GEOMETRY_CUBEMAP_LAYERED;
}
static inline bool is_layered(Geometry geometry) {
    return geometry == GEOMETRY_1D_LAYERED || geometry == GEOMETRY_2D_LAYERED ||
           geometry == GEOMETRY_CUBEMAP_LAYERED;
}
/** The axes of one layer or face. */
static inline unsigned axis_count(Geometry geometry) {
    if (geometry == GEOMETRY_3D) return 3;
    return geometry == GEOMETRY_2D || geometry == GEOMETRY_2D_LAYERED || is_cubemap(geometry) ? 2
                                                                                              : 1;
}

/** Texels in memory, row after row. The further levels of a mipmap follow the first. */
typedef struct {
    uint64_t address, pitch;
    Extent extent; ///< at least 1 each way; z also counts layers and faces
    Geometry geometry;
    TexelFormat format;
    unsigned level_count;
    bool is_array; ///< so that a card would store it in tiles
} TexelGrid;

/** One level of a mipmap. The level after the last starts where they all end. */
TexelGrid grid_level(const TexelGrid *grid, unsigned level);

static inline uint64_t grid_bytes(const TexelGrid *grid) {
    return grid->pitch * grid->extent.y * grid->extent.z;
}

typedef enum { ADDRESS_WRAP, ADDRESS_CLAMP, ADDRESS_MIRROR, ADDRESS_BORDER } AddressMode;

/** How a texture turns coordinates into a value. */
typedef struct {
    AddressMode address_modes[3];
    bool normalises_coordinates, normalises_values, is_srgb, is_seamless;
    bool filters, filters_levels;
    uint32_t border[MAX_CHANNELS];
    float level_bias, least_level, most_level;
} Sampling;

/** A texture object or a surface object. */
typedef struct {
    TexelGrid grid;
    Sampling sampling;
    bool is_surface;
    HostSite *made_at, *destroyed_at;
    uint64_t last_user; ///< once it is destroyed, the serial number of the latest work by then
} Texture;

/** Returns its handle. None is given twice, so a stale one stays stale. */
uint64_t texture_add(Texture *texture);
/** The object, live or destroyed, that a handle stands for, or NULL. */
Texture *texture_of(uint64_t handle);
/** Work after the serial number `last_user` can no longer use it. */
void texture_destroy(Texture *texture, HostSite *site, uint64_t last_user);
/** How many objects are gone for the work with this serial number. */
size_t textures_destroyed_before(uint64_t serial);

#endif
