// Makes and frees CUDA arrays. Each is an allocation of device memory with its rows side by side.
#include "runtime/arrays.h"

#include "observers/checks/causes.h"
#include "runtime/allocation.h"
#include "runtime/queue.h"
#include "runtime/texture_limits.h"

enum { PLAIN = 1, MIPMAPPED = 2, LAST_FORMAT_KIND = 64 };

static Map known_arrays;

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind f) {
    return (struct cudaChannelFormatDesc){x, y, z, w, f};
}

cudaError_t find_format(const struct cudaChannelFormatDesc *description, TexelFormat *format) {
    const int bits = description->x, kind = (int)description->f;
    if (kind > cudaChannelFormatKindNone && kind <= LAST_FORMAT_KIND)
        lack("channel formats other than signed, unsigned and float");
    const unsigned channels = description->z ? 4 : description->y ? 2 : 1;
    *format = (TexelFormat){(ChannelKind)kind, channels, (unsigned)bits / 8};
    if (kind >= 0 && kind <= cudaChannelFormatKindFloat &&
        (bits == 32 || bits == 16 || (bits == 8 && kind != cudaChannelFormatKindFloat)) &&
        description->y == (channels > 1 ? bits : 0) &&
        description->z == (channels > 2 ? bits : 0) && description->w == description->z)
        return cudaSuccess;
    return refuse_with(
        (Refusal){cudaErrorInvalidChannelDescriptor,
                  .advice = "A texel has 1, 2 or 4 channels of one size: 8, 16 or 32 bits. Pad "
                            "three channels to four, and keep a double as an int2."},
        "is given channels of %d, %d, %d and %d bits, of kind %d", bits, description->y,
        description->z, description->w, kind);
}

static Geometry geometry_of(struct cudaExtent extent, unsigned flags) {
    if (flags & cudaArrayCubemap)
        return flags & cudaArrayLayered ? GEOMETRY_CUBEMAP_LAYERED : GEOMETRY_CUBEMAP;
    if (flags & cudaArrayLayered) return extent.height ? GEOMETRY_2D_LAYERED : GEOMETRY_1D_LAYERED;
    return extent.depth ? GEOMETRY_3D : extent.height ? GEOMETRY_2D : GEOMETRY_1D;
}

// What is wrong with an array's shape, or NULL.
static const char *flaw_of(struct cudaExtent extent, unsigned flags) {
    const Geometry geometry = geometry_of(extent, flags);
    if (!extent.width) return "an array needs a width";
    if (geometry == GEOMETRY_3D && !extent.height) return "a 3D array needs a height";
    if (is_layered(geometry) && !extent.depth) return "a layered array's depth counts its layers";
    if (is_cubemap(geometry) && (extent.width != extent.height || extent.depth % CUBE_FACES ||
                                 (!is_layered(geometry) && extent.depth != CUBE_FACES)))
        return "a cubemap has six square faces";
    if (flags & cudaArrayTextureGather && geometry != GEOMETRY_2D)
        return "only a 2D array can be for gathering";
    return NULL;
}

static struct cudaExtent largest_like(struct cudaExtent extent, unsigned flags, bool has_levels) {
    const Geometry geometry = geometry_of(extent, flags);
    const bool is_for_surfaces = flags & cudaArraySurfaceLoadStore;
    if (geometry == GEOMETRY_3D && extent.depth > MOST_VOLUME_SIDE && !is_for_surfaces)
        return (struct cudaExtent){MOST_DEEP_VOLUME_SIDE, MOST_DEEP_VOLUME_SIDE, MOST_TEXTURE_SIDE};
    if (geometry == GEOMETRY_3D)
        return (struct cudaExtent){MOST_VOLUME_SIDE, MOST_VOLUME_SIDE, MOST_VOLUME_SIDE};
    if (geometry > GEOMETRY_3D)
        return (struct cudaExtent){MOST_TEXTURE_SIDE, MOST_TEXTURE_SIDE,
                                   is_cubemap(geometry) ? MOST_CUBE_LAYERS : MOST_LAYERS};
    if (has_levels || flags & cudaArrayTextureGather || (is_for_surfaces && !extent.height))
        return (struct cudaExtent){MOST_TEXTURE_SIDE, MOST_TEXTURE_SIDE, 0};
    return (struct cudaExtent){MOST_TEXTURE_WIDTH, MOST_TEXTURE_HEIGHT, 0};
}

static cudaError_t check_shape(struct cudaExtent extent, unsigned flags, bool has_levels) {
    if (flags & (cudaArraySparse | cudaArrayDeferredMapping))
        lack("sparse arrays, or those whose mapping is deferred");
    REQUIRE_FLAGS(flags, cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                             cudaArrayTextureGather);
    const struct cudaExtent most = largest_like(extent, flags, has_levels);
    const char *flaw = flaw_of(extent, flags);
    if (!flaw &&
        (extent.width > most.width || extent.height > most.height || extent.depth > most.depth))
        flaw = scratch_text("the most is %zu x %zu x %zu", most.width, most.height, most.depth);
    if (!flaw) return cudaSuccess;
    return refuse(cudaErrorInvalidValue, "asks for %zu x %zu x %zu texels, but %s", extent.width,
                  extent.height, extent.depth, flaw);
}

// `levels` is 0 for a plain array. A mipmap gets no more than halving its longest side gives.
static cudaError_t make_array(struct cudaArray *array, const struct cudaChannelFormatDesc *desc,
                              struct cudaExtent extent, unsigned levels, unsigned flags) {
    REQUIRE_POINTER(desc);
    *array = (struct cudaArray){.format = *desc, .extent = extent, .flags = flags};
    TexelGrid *grid = &array->grid;
    TRY(find_format(desc, &grid->format));
    TRY(check_shape(extent, flags, levels));
    const Extent size = {(uint32_t)extent.width, (uint32_t)MAX(extent.height, 1),
                         (uint32_t)MAX(extent.depth, 1)};
    const Geometry geometry = geometry_of(extent, flags);
    const uint32_t longest = size.x | size.y | (geometry == GEOMETRY_3D ? size.z : 0);
    *grid = (TexelGrid){0,
                        (uint64_t)size.x * texel_bytes(grid->format),
                        size,
                        geometry,
                        grid->format,
                        MIN(MAX(levels, 1), 32 - (unsigned)__builtin_clz(longest)),
                        .is_array = true};

    const TexelGrid last = grid_level(grid, grid->level_count - 1);
    void *memory;
    TRY(allocate_for_program(&memory, (Allocation){.size = last.address + grid_bytes(&last),
                                                   .texel_bytes = texel_bytes(grid->format),
                                                   .texels = size,
                                                   .has_levels = levels}));
    grid->address = (uintptr_t)memory;
    return cudaSuccess;
}

static void *remember(void *array, unsigned kind) {
    *map_at(&known_arrays, (uintptr_t)array) = kind;
    return array;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc,
                              struct cudaExtent extent, unsigned flags) {
    NEEDS_CONTEXT;
    struct cudaArray made;
    REQUIRE_POINTER(array);
    *array = NULL;
    TRY(make_array(&made, desc, extent, 0, flags));
    *array = remember(heap_copy(&made, sizeof made), PLAIN);
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc,
                            size_t width, size_t height, unsigned flags) {
    LOCKED;
    return cudaMalloc3DArray(array, desc, (struct cudaExtent){width, height, 0}, flags);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmappedArray,
                                     const struct cudaChannelFormatDesc *desc,
                                     struct cudaExtent extent, unsigned numLevels, unsigned flags) {
    NEEDS_CONTEXT;
    struct cudaArray whole;
    REQUIRE_POINTER(mipmappedArray);
    *mipmappedArray = NULL;
    TRY(make_array(&whole, desc, extent, MAX(numLevels, 1), flags));
    cudaMipmappedArray_t mipmap =
        heap_allocate(1, sizeof *mipmap + whole.grid.level_count * sizeof whole);
    mipmap->whole = whole;
    for (unsigned i = 0; i < whole.grid.level_count; i++) {
        const TexelGrid grid = grid_level(&whole.grid, i);
        const struct cudaExtent size = {grid.extent.x, extent.height ? grid.extent.y : 0,
                                        extent.depth ? grid.extent.z : 0};
        mipmap->levels[i] = (struct cudaArray){grid, *desc, size, flags, .is_level = true};
        remember(&mipmap->levels[i], PLAIN);
    }
    *mipmappedArray = remember(mipmap, MIPMAPPED);
    return cudaSuccess;
}

// The error for a freed array is what the driver makes of the memory that the handle points to.
static cudaError_t require_live(const void *handle, unsigned kind) {
    const struct cudaArray *array = handle;
    if (!array || map_get(&known_arrays, (uintptr_t)handle) != kind) {
        refuse(cudaErrorInvalidResourceHandle, "is given %s array that was never created",
               kind == PLAIN ? "an" : "a mipmapped");
        return cudaErrorInvalidResourceHandle;
    }
    if (memory_at(array->grid.address)) return cudaSuccess;
    return refuse_with((Refusal){cudaErrorContextIsDestroyed, "Free it once, after its last use.",
                                 .lesson = 6, .allocation = memory_near(array->grid.address)},
                       "is given an array that has been freed");
}

cudaError_t require_array(cudaArray_const_t array) {
    return require_live(array, PLAIN);
}

cudaError_t require_mipmap(cudaMipmappedArray_const_t mipmap) {
    return require_live(mipmap, MIPMAPPED);
}

static cudaError_t free_array(const void *handle, unsigned kind) {
    const struct cudaArray *array = handle;
    TRY(context_status());
    if (!array) return cudaSuccess;
    TRY(forbid_unless_relaxed());
    TRY(require_live(handle, kind));
    return array->is_level ? cudaSuccess : release_for_program(memory_at(array->grid.address));
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    LOCKED;
    return free_array(array, PLAIN);
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmappedArray) {
    LOCKED;
    return free_array(mipmappedArray, MIPMAPPED);
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *levelArray,
                                       cudaMipmappedArray_const_t mipmappedArray, unsigned level) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(levelArray);
    TRY(require_mipmap(mipmappedArray));
    const unsigned count = mipmappedArray->whole.grid.level_count;
    if (level >= count)
        return refuse(cudaErrorInvalidValue, "asks for level %u, and the last is %u", level,
                      count - 1);
    *levelArray = pointer_from((uintptr_t)&mipmappedArray->levels[level]);
    return cudaSuccess;
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *desc, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array) {
    NEEDS_CONTEXT;
    const cudaError_t error = require_array(array);
    const struct cudaArray known = error ? (struct cudaArray){0} : *array;
    if (desc) *desc = known.format;
    if (extent) *extent = known.extent;
    if (flags) *flags = known.flags;
    return error;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *desc, cudaArray_const_t array) {
    NEEDS_CONTEXT;
    REQUIRE_POINTER(desc);
    TRY(require_array(array));
    *desc = array->format;
    return cudaSuccess;
}

static bool overruns(size_t start, size_t count, uint64_t length) {
    return start > length || count > length - start;
}

cudaError_t find_in_array(cudaArray_const_t array, struct cudaPos at, struct cudaExtent size,
                          const char *advice, Side *side) {
    const TexelGrid *grid = &array->grid;
    const uint64_t slice = grid->pitch * grid->extent.y;
    *side =
        (Side){grid->address + at.z * slice + at.y * grid->pitch + at.x, grid->pitch, slice, false};
    const Refusal refusal = {cudaErrorInvalidValue, advice, .allocation = memory_at(grid->address)};
    const size_t starts[] = {at.x, at.y, at.z}, counts[] = {size.width, size.height, size.depth};
    const uint64_t lengths[] = {grid->pitch, grid->extent.y, grid->extent.z};
    static const char *const units[] = {"byte", "row", "slice"};
    for (size_t axis = 0; axis < COUNT_OF(units); axis++)
        if (overruns(starts[axis], counts[axis], lengths[axis]))
            return refuse_with(refusal, "needs %s from %s %zu, but %s has %s",
                               describe_count(counts[axis], units[axis]), units[axis], starts[axis],
                               axis ? "the array" : "a row of the array",
                               describe_number(lengths[axis]));
    return cudaSuccess;
}
