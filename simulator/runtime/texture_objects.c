// Texture objects and surface objects: what each may be made of, and how long it lasts.
#include "runtime/arrays.h"
#include "runtime/queue.h"
#include "runtime/texture_limits.h"

/** Of tex1Dfetch(). The card allows more than its properties say, up to 4 GiB. */
static const size_t MOST_BUFFER_TEXELS = (size_t)1 << 30, MOST_BUFFER_BYTES = (size_t)1 << 32;

typedef struct {
    Texture texture;
    struct cudaResourceDesc resource;
    struct cudaTextureDesc description;
} Object;

// The card takes these without complaint, but they are seldom meant.
static void warn(const char *title, const char *remark, const char *advice) {
    HostSite *site = host_site_here();
    Finding *finding = finding_start("suspicious-argument", SEVERITY_WARNING, (uintptr_t)site);
    if (!finding) return;
    finding_title(finding, "%s is given %s", api_name(), title);
    finding_at(finding, host_line(site), "%s", remark);
    finding_advise(finding, 10, "%s", advice);
    finding_publish(finding);
}

static cudaError_t start_plain_grid(TexelGrid *grid, const void *devPtr,
                                    const struct cudaChannelFormatDesc *format) {
    *grid = (TexelGrid){(uintptr_t)devPtr, .level_count = 1};
    TRY(find_format(format, &grid->format));
    REQUIRE_POINTER(devPtr);
    if (grid->address % TEXTURE_ALIGNMENT == 0) return cudaSuccess;
    return refuse_with(
        (Refusal){cudaErrorInvalidValue,
                  "Start the texture where its allocation starts, and add the offset "
                  "to the index.",
                  .allocation = memory_at(grid->address)},
        "is given a pointer that is not a multiple of %d", TEXTURE_ALIGNMENT);
}

static size_t widest_buffer(TexelFormat format) {
    return MIN(MOST_BUFFER_TEXELS, MOST_BUFFER_BYTES / texel_bytes(format));
}

static cudaError_t find_buffer(TexelGrid *grid, const struct cudaResourceDesc *resource) {
    TRY(start_plain_grid(grid, resource->res.linear.devPtr, &resource->res.linear.desc));
    const size_t bytes = resource->res.linear.sizeInBytes,
                 width = bytes / texel_bytes(grid->format);
    if (width > widest_buffer(grid->format))
        return refuse(cudaErrorInvalidValue, "is given %zu texels, and the most is %zu", width,
                      widest_buffer(grid->format));
    grid->geometry = GEOMETRY_BUFFER;
    grid->extent = (Extent){(uint32_t)width, 1, 1};
    grid->pitch = bytes;
    const Allocation *allocation = memory_at(grid->address);
    if (allocation && texel_bytes(grid->format) > 1 &&
        allocation->size / texel_bytes(grid->format) == bytes)
        warn("a size that counts elements",
             scratch_text("covers only %zu of %zu texels, and the rest read as 0", width, bytes),
             "sizeInBytes is the number of elements times the size of one.");
    return cudaSuccess;
}

static cudaError_t find_pitched(TexelGrid *grid, const struct cudaResourceDesc *resource) {
    const size_t width = resource->res.pitch2D.width, height = resource->res.pitch2D.height,
                 pitch = resource->res.pitch2D.pitchInBytes;
    static const char advice[] = "Allocate with cudaMallocPitch(), and pass on its pitch, which is "
                                 "in bytes. The width counts texels.";
    TRY(start_plain_grid(grid, resource->res.pitch2D.devPtr, &resource->res.pitch2D.desc));
    if (pitch % TEXTURE_PITCH_ALIGNMENT)
        return refuse_with((Refusal){cudaErrorInvalidValue, advice, .lesson = 4},
                           "is given a pitch of %zu, which is not a multiple of %d", pitch,
                           TEXTURE_PITCH_ALIGNMENT);
    if (width > MOST_TEXTURE_WIDTH || height > MOST_PITCHED_HEIGHT || pitch > MOST_TEXTURE_PITCH)
        return refuse(
            cudaErrorInvalidValue,
            "is given %zu x %zu texels with a pitch of %zu, and the most is %d x %d with %d", width,
            height, pitch, MOST_TEXTURE_WIDTH, MOST_PITCHED_HEIGHT, MOST_TEXTURE_PITCH);
    const size_t row_bytes = width * texel_bytes(grid->format);
    if (!width || !height)
        warn("no texels", scratch_text("describes %zu x %zu of them", width, height),
             "Set both the width and the height.");
    else if (pitch < row_bytes && height > 1)
        warn("rows that overlap",
             scratch_text("has rows of %zu bytes, but a pitch of %zu", row_bytes, pitch), advice);
    grid->geometry = GEOMETRY_2D;
    grid->extent = (Extent){(uint32_t)MAX(width, 1), (uint32_t)MAX(height, 1), 1};
    grid->pitch = pitch;
    return cudaSuccess;
}

static cudaError_t find_grid(TexelGrid *grid, const struct cudaResourceDesc *resource) {
    switch (resource->resType) {
    case cudaResourceTypeArray:
        TRY(require_array(resource->res.array.array));
        *grid = resource->res.array.array->grid;
        return cudaSuccess;
    case cudaResourceTypeMipmappedArray:
        TRY(require_mipmap(resource->res.mipmap.mipmap));
        *grid = resource->res.mipmap.mipmap->whole.grid;
        return cudaSuccess;
    case cudaResourceTypeLinear:
        return find_buffer(grid, resource);
    case cudaResourceTypePitch2D:
        return find_pitched(grid, resource);
    default:
        return refuse(cudaErrorInvalidValue, "is given %d, which is no type of resource",
                      (int)resource->resType);
    }
}

static cudaError_t check_modes(const struct cudaTextureDesc *given, TexelFormat format) {
    const bool normalises = given->readMode == cudaReadModeNormalizedFloat;
    const bool can_normalise = format.kind != CHANNEL_FLOAT && format.channel_bytes < 4;
    if (given->filterMode == cudaFilterModeLinear && format.kind != CHANNEL_FLOAT &&
        !(normalises && can_normalise))
        return refuse_with((Refusal){cudaErrorInvalidFilterSetting,
                                     .advice = "Read integers of 8 or 16 bits with "
                                               "cudaReadModeNormalizedFloat, or store floats."},
                           "asks for linear filtering of a texture that gives integers");
    if (normalises && !can_normalise)
        return refuse_with((Refusal){cudaErrorInvalidNormSetting,
                                     .advice = "Use cudaReadModeElementType. For coordinates from "
                                               "0 to 1, set normalizedCoords."},
                           "asks to normalise texels that are not integers of 8 or 16 bits");
    bool is_known = (unsigned)given->filterMode <= cudaFilterModeLinear &&
                    (unsigned)given->mipmapFilterMode <= cudaFilterModeLinear;
    for (size_t axis = 0; axis < COUNT_OF(given->addressMode); axis++)
        is_known &= (unsigned)given->addressMode[axis] <= cudaAddressModeBorder;
    if (is_known) return cudaSuccess;
    return refuse_with((Refusal){cudaErrorInvalidValue,
                                 .advice = "Clear the cudaTextureDesc before filling it in."},
                       "is given an unknown filter or address mode");
}

// Mipmaps and cubemaps always have normalised coordinates. Only a texture that asks for those can
// wrap or mirror, or else a cubemap.
static Sampling sampling_of(const struct cudaTextureDesc *given, const Object *object) {
    const TexelFormat format = object->texture.grid.format;
    const bool has_levels = object->texture.grid.level_count > 1;
    const bool normalises = given->readMode != cudaReadModeElementType &&
                            format.kind != CHANNEL_FLOAT && format.channel_bytes < 4;
    Sampling sampling = {.normalises_coordinates = given->normalizedCoords || has_levels ||
                                                   is_cubemap(object->texture.grid.geometry),
                         .normalises_values = normalises,
                         .is_srgb = given->sRGB,
                         .is_seamless = given->seamlessCubemap,
                         .filters = given->filterMode == cudaFilterModeLinear,
                         .filters_levels =
                             has_levels && given->mipmapFilterMode == cudaFilterModeLinear,
                         .level_bias = given->mipmapLevelBias,
                         .least_level = given->minMipmapLevelClamp,
                         .most_level = given->maxMipmapLevelClamp};
    if (sampling.filters_levels && given->maxAnisotropy > 1) lack("anisotropic filtering");
    if (sampling.filters_levels && format.kind != CHANNEL_FLOAT && !normalises)
        lack("filtering between the levels of a texture that gives integers");
    for (size_t axis = 0; axis < COUNT_OF(given->addressMode); axis++) {
        const AddressMode mode = (AddressMode)given->addressMode[axis];
        const bool is_kept = given->normalizedCoords || mode == ADDRESS_BORDER ||
                             is_cubemap(object->texture.grid.geometry);
        sampling.address_modes[axis] = is_kept ? mode : ADDRESS_CLAMP;
    }
    memcpy(sampling.border, given->borderColor, sizeof sampling.border);
    return sampling;
}

static cudaError_t publish(Object *object, unsigned long long *handle) {
    TRY(forbid_unless_relaxed());
    object->texture.made_at = host_site_here();
    *handle = texture_add(heap_copy(object, sizeof *object));
    return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *pTexObject,
                                    const struct cudaResourceDesc *pResDesc,
                                    const struct cudaTextureDesc *pTexDesc,
                                    const struct cudaResourceViewDesc *pResViewDesc) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pTexObject);
    REQUIRE_POINTER(pResDesc);
    if (!pTexDesc) return refuse(cudaErrorInvalidResourceHandle, "is given NULL for pTexDesc");
    if (pResViewDesc) lack("resource views of textures");
    Object object = {.resource = *pResDesc, .description = *pTexDesc};
    TRY(find_grid(&object.texture.grid, pResDesc));
    TRY(check_modes(pTexDesc, object.texture.grid.format));
    if (pTexDesc->seamlessCubemap && !is_cubemap(object.texture.grid.geometry))
        return refuse(cudaErrorInvalidValue, "sets seamlessCubemap for what is not a cubemap");
    object.texture.sampling = sampling_of(pTexDesc, &object);
    return publish(&object, pTexObject);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *pSurfObject,
                                    const struct cudaResourceDesc *pResDesc) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(pSurfObject);
    REQUIRE_POINTER(pResDesc);
    if (pResDesc->resType != cudaResourceTypeArray)
        return refuse(cudaErrorInvalidValue, "is given a resource other than an array");
    Object object = {.texture.is_surface = true, .resource = *pResDesc};
    TRY(find_grid(&object.texture.grid, pResDesc));
    if (!(pResDesc->res.array.array->flags & cudaArraySurfaceLoadStore))
        warn("an array that was not made for surfaces",
             "an H100 allows that, but CUDA does not promise it",
             "Allocate the array with the flag cudaArraySurfaceLoadStore.");
    return publish(&object, pSurfObject);
}

static Object *live_object(unsigned long long handle, bool is_surface) {
    Texture *texture = texture_of(handle);
    return texture && !texture->destroyed_at && texture->is_surface == is_surface
               ? (Object *)texture
               : NULL;
}

// This does not wait for the device, and succeeds whatever it is given.
static cudaError_t destroy(unsigned long long handle, bool is_surface) {
    TRY(context_status());
    Object *object = live_object(handle, is_surface);
    if (handle) TRY(forbid_unless_relaxed());
    if (object) texture_destroy(&object->texture, host_site_here(), latest_serial());
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texObject) {
    LOCKED;
    return destroy(texObject, false);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surfObject) {
    LOCKED;
    return destroy(surfObject, true);
}

// Copies out a member of an Object.
static cudaError_t describe(void *description, unsigned long long handle, bool is_surface,
                            size_t offset, size_t size) {
    TRY(context_status());
    REQUIRE_POINTER(description);
    const Object *object = live_object(handle, is_surface);
    if (!object)
        return refuse(cudaErrorInvalidValue,
                      "is given a %s object that was never created, or has been destroyed",
                      is_surface ? "surface" : "texture");
    memcpy(description, (const char *)object + offset, size);
    return cudaSuccess;
}

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *pResDesc,
                                             cudaTextureObject_t texObject) {
    LOCKED;
    return describe(pResDesc, texObject, false, offsetof(Object, resource), sizeof *pResDesc);
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *pTexDesc,
                                            cudaTextureObject_t texObject) {
    LOCKED;
    return describe(pTexDesc, texObject, false, offsetof(Object, description), sizeof *pTexDesc);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *pResDesc,
                                             cudaSurfaceObject_t surfObject) {
    LOCKED;
    return describe(pResDesc, surfObject, true, offsetof(Object, resource), sizeof *pResDesc);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *maxWidthInElements,
                                                 const struct cudaChannelFormatDesc *fmtDesc,
                                                 int device) {
    LOCKED;
    TexelFormat format;
    int major;
    REQUIRE_POINTER(maxWidthInElements);
    REQUIRE_POINTER(fmtDesc);
    TRY(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device)); // if it exists
    TRY(find_format(fmtDesc, &format));
    *maxWidthInElements = widest_buffer(format);
    return cudaSuccess;
}
