// Every kind of fetch, surface access and copy of an array, on pseudo-random texels and places.
// Each line has a hash of all the bits of its results.
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "../support/texels.cuh"

enum { POINTS = 512, STORE_BYTES = 1 << 20, PITCH = 512 };
enum Fetch {
    BUFFER,
    LINE,
    PLANE,
    VOLUME,
    LINES,
    PLANES,
    CUBE,
    CUBES,
    GATHER_X,
    GATHER_W,
    LINE_LEVEL,
    PLANE_LEVEL,
    VOLUME_LEVEL,
    PLANES_LEVEL,
    CUBE_LEVEL,
    SIZES
};

static uint32_t store[STORE_BYTES / 4], seed = 1;
static float4 points[POINTS], *d_points;
static uint4 *d_results;
static char *d_memory;

static uint32_t random_bits(void) {
    seed ^= seed << 13;
    seed ^= seed >> 17;
    return seed ^= seed << 5;
}

static float between(float low, float high) {
    return (float)(low + (high - low) * (random_bits() * 0x1p-32));
}

static void print_hash(const void *bytes, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    printf(" %08x", hash);
}

static void print_results(void) {
    static uint4 results[POINTS];
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(results, d_results, sizeof results, cudaMemcpyDeviceToHost));
    print_hash(results, sizeof results);
}

// The fourth coordinate is a layer or a level.
template <class T>
__global__ void fetch(cudaTextureObject_t texture, Fetch kind, const float4 *points, T *results) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float x = points[i].x, y = points[i].y, z = points[i].z, w = points[i].w;
    T result = {};
    switch (kind) {
    case BUFFER:
        result = tex1Dfetch<T>(texture, (int)x);
        break;
    case LINE:
        result = tex1D<T>(texture, x);
        break;
    case PLANE:
        result = tex2D<T>(texture, x, y);
        break;
    case VOLUME:
        result = tex3D<T>(texture, x, y, z);
        break;
    case LINES:
        result = tex1DLayered<T>(texture, x, (int)w);
        break;
    case PLANES:
        result = tex2DLayered<T>(texture, x, y, (int)w);
        break;
    case CUBE:
        result = texCubemap<T>(texture, x, y, z);
        break;
    case CUBES:
        result = texCubemapLayered<T>(texture, x, y, z, (int)w);
        break;
    case GATHER_X:
        result = tex2Dgather<T>(texture, x, y, 0);
        break;
    case GATHER_W:
        result = tex2Dgather<T>(texture, x, y, 3);
        break;
    case LINE_LEVEL:
        result = tex1DLod<T>(texture, x, w);
        break;
    case PLANE_LEVEL:
        result = tex2DLod<T>(texture, x, y, w);
        break;
    case VOLUME_LEVEL:
        result = tex3DLod<T>(texture, x, y, z, w);
        break;
    case PLANES_LEVEL:
        result = tex2DLayeredLod<T>(texture, x, y, i % 3, w);
        break;
    case CUBE_LEVEL:
        result = texCubemapLod<T>(texture, x, y, z, w);
        break;
    case SIZES:
        uint4 sizes;
        asm("txq.width.b32 %0, [%4]; txq.height.b32 %1, [%4]; txq.depth.b32 %2, [%4];"
            "txq.level.width.b32 %3, [%4], %5;"
            : "=r"(sizes.x), "=r"(sizes.y), "=r"(sizes.z), "=r"(sizes.w)
            : "l"(texture), "r"(i % 3));
        memcpy(&result, &sizes, sizeof result);
    }
    results[i] = result;
}

static void sample(cudaResourceDesc resource, cudaTextureDesc description, Fetch kind,
                   bool gives_floats = true) {
    const cudaTextureObject_t texture = new_texture(resource, description);
    CHECK(cudaMemcpy(d_points, points, sizeof points, cudaMemcpyHostToDevice));
    if (gives_floats)
        fetch<<<POINTS / 128, 128>>>(texture, kind, d_points, (float4 *)d_results);
    else
        fetch<<<POINTS / 128, 128>>>(texture, kind, d_points, d_results);
    CHECK(cudaDestroyTextureObject(texture)); // the launch that is queued still has it
    print_results();
}

// Floats get exponents that lie within `spread` of each other. All bits are random if it is 0.
static void *random_texels(size_t bytes, int float_bits = 32, unsigned spread = 12) {
    for (size_t i = 0; i < (bytes + 3) / 4; i++) {
        store[i] = random_bits();
        if (spread && float_bits == 32)
            store[i] = (store[i] & 0x807fffff) | (130 - random_bits() % spread) << 23;
        if (spread && float_bits == 16) store[i] &= 0xbfffbfff;
    }
    return store;
}

static cudaArray_t random_array(cudaExtent extent, unsigned flags = 0,
                                cudaChannelFormatDesc format = ONE_FLOAT, unsigned spread = 12) {
    const cudaArray_t array = new_array(extent, flags, format);
    const size_t most = extent.width * (extent.height + 1) * (extent.depth + 1) * 16;
    upload(array, random_texels(most < STORE_BYTES ? most : STORE_BYTES, format.x,
                                format.f == cudaChannelFormatKindFloat ? spread : 0));
    return array;
}

static void scatter_points(float low, float high) {
    for (float4 &point : points)
        point = {between(low, high), between(low, high), between(low, high), between(-1.5F, 4)};
}

// The card divides by the longest coordinate with an approximate reciprocal, so that is 1, 2 or 4.
static void scatter_directions(void) {
    for (float4 &point : points) {
        const float length = (float)(1 << random_bits() % 3);
        point = {between(-length, length), between(-length, length), between(-length, length),
                 between(-1.5F, 4)};
        for (unsigned times = 1 + (random_bits() % 8 == 0); times--;) {
            float &longest = (&point.x)[random_bits() % 3];
            longest = copysignf(length, longest);
        }
    }
}

static void in_every_mode(const char *name, cudaResourceDesc resource, Fetch kind) {
    static const float oddities[] = {NAN,      INFINITY, -INFINITY, 1e30F,      -1e9F, 1e7F + 1,
                                     70000.3F, -0.F,     -1e-40F,   -1e-20F,    1,     -1,
                                     2,        0.5F,     7,         0.99999994F};
    const bool is_cube = kind == CUBE || kind == CUBES || kind == CUBE_LEVEL;
    for (int mode = 0; mode < 16; mode++) {
        cudaTextureDesc description = sampling((cudaTextureFilterMode)(mode & 1));
        description.normalizedCoords = mode >> 1 & 1;
        for (int axis = 0; axis < 3; axis++)
            description.addressMode[axis] =
                (cudaTextureAddressMode)((mode / 4 + axis * (mode % 3)) % 4);
        description.borderColor[0] = 2.7F;
        description.seamlessCubemap = is_cube && mode % 3 == 0;
        description.mipmapFilterMode = (cudaTextureFilterMode)(mode % 5 < 3);
        description.mipmapLevelBias = mode % 3 * 0.3F;
        description.minMipmapLevelClamp = mode == 7 ? 0.6F : 0;
        description.maxMipmapLevelClamp = mode == 7 ? 1.7F : 9;
        const bool is_normalised = description.normalizedCoords || kind >= LINE_LEVEL;
        scatter_points(is_normalised ? -1.5F : -2, is_normalised ? 2.5F : 9);
        for (size_t i = 0; i < sizeof oddities / sizeof *oddities; i++)
            points[i].x = points[i + 32].y = oddities[i];
        if (is_cube) scatter_directions();
        printf("%s", mode % 8 ? "" : mode ? "\n   " : name);
        sample(resource, description, kind);
    }
    printf("\n    sizes");
    sample(resource, sampling(), SIZES);
    puts("");
}

static void addressing(void) {
    static const struct {
        const char *name;
        cudaExtent extent;
        unsigned flags;
        Fetch kind;
    } shapes[] = {{"1D", {7, 0, 0}, 0, LINE},
                  {"2D", {7, 5, 0}, 0, PLANE},
                  {"2D as 1D", {7, 5, 0}, 0, LINE},
                  {"1D as 2D", {7, 0, 0}, 0, PLANE},
                  {"3D", {7, 5, 3}, 0, VOLUME},
                  {"thin 3D", {7, 1, 3}, 0, VOLUME},
                  {"1D layered", {7, 0, 3}, cudaArrayLayered, LINES},
                  {"2D layered", {7, 5, 3}, cudaArrayLayered, PLANES},
                  {"cubemap", {5, 5, 6}, cudaArrayCubemap, CUBE},
                  {"layered cubemap", {4, 4, 18}, cudaArrayCubemap | cudaArrayLayered, CUBES},
                  {"gather", {7, 5, 0}, cudaArrayTextureGather, GATHER_X},
                  {"1D mipmap", {21, 0, 0}, 0, LINE_LEVEL},
                  {"2D mipmap", {21, 6, 0}, 0, PLANE_LEVEL},
                  {"3D mipmap", {9, 10, 8}, 0, VOLUME_LEVEL},
                  {"layered mipmap", {9, 8, 3}, cudaArrayLayered, PLANES_LEVEL},
                  {"cubemap mipmap", {16, 16, 6}, cudaArrayCubemap, CUBE_LEVEL}};
    for (const auto &shape : shapes) {
        if (shape.kind < LINE_LEVEL) {
            const cudaArray_t array = random_array(shape.extent, shape.flags);
            in_every_mode(shape.name, resource_of(array), shape.kind);
            CHECK(cudaFreeArray(array));
            continue;
        }
        cudaMipmappedArray_t mipmap;
        cudaArray_t level;
        CHECK(cudaMallocMipmappedArray(&mipmap, &ONE_FLOAT, shape.extent, 4, shape.flags));
        for (unsigned i = 0; i < 4; i++) {
            CHECK(cudaGetMipmappedArrayLevel(&level, mipmap, i));
            upload(level, random_texels(8192));
        }
        in_every_mode(shape.name, resource_of(mipmap), shape.kind);
        CHECK(cudaFreeMipmappedArray(mipmap));
    }
    CHECK(cudaMemcpy(d_memory, random_texels(5 * PITCH), 5 * PITCH, cudaMemcpyHostToDevice));
    in_every_mode("pitched", pitched(d_memory, 7, 5, PITCH), PLANE);
    in_every_mode("linear", linear(d_memory + PITCH, 7 * sizeof(float)), BUFFER);
}

// A larger texture keeps more bits of a normalised coordinate.
static void large_sizes(void) {
    const cudaExtent extents[] = {{8191, 0, 0},  {8192, 0, 0},  {8193, 7, 0},  {16384, 0, 0},
                                  {65535, 0, 0}, {65536, 0, 0}, {65537, 0, 0}, {3, 65535, 0},
                                  {8192, 2, 2},  {9000, 2, 2},  {2, 16383, 2}, {16384, 2, 2},
                                  {2, 2, 16384}};
    printf("large");
    for (const cudaExtent &extent : extents) {
        const cudaArray_t array = random_array(extent);
        cudaTextureDesc description = sampling(cudaFilterModeLinear);
        description.normalizedCoords = 1;
        scatter_points(0, 1);
        for (int i = 0; i < 256; i++) points[i].y = (i + 0.5F) / 256 / 7; // where a weight changes
        sample(resource_of(array), description, extent.depth ? VOLUME : PLANE);
        CHECK(cudaFreeArray(array));
    }
    puts("");
}

static void one_format(cudaChannelFormatDesc format, cudaTextureReadMode read, bool is_srgb,
                       unsigned spread) {
    const bool gives_floats =
        format.f == cudaChannelFormatKindFloat || read == cudaReadModeNormalizedFloat;
    const cudaArray_t plane = random_array({9, 9, 0}, cudaArrayTextureGather, format, spread),
                      volume = random_array({9, 9, 9}, 0, format, spread);
    cudaTextureDesc description = sampling(cudaFilterModePoint, read);
    description.addressMode[0] = cudaAddressModeBorder;
    description.sRGB = is_srgb;
    for (float &colour : description.borderColor) colour = between(-1.2F, 1.2F);
    printf("kind %d, bits %d %d %d %d, read %d, sRGB %d, spread %u:", format.f, format.x, format.y,
           format.z, format.w, read, is_srgb, spread);
    scatter_points(-1, 10);
    CHECK(cudaMemcpy(d_memory, store, PITCH, cudaMemcpyHostToDevice));
    sample(linear(d_memory, format.x, format), description, BUFFER, gives_floats);
    for (Fetch kind : {PLANE, GATHER_X, GATHER_W})
        sample(resource_of(plane), description, kind, gives_floats);
    description.filterMode = cudaFilterModeLinear;
    if (gives_floats) sample(resource_of(plane), description, PLANE);
    if (gives_floats) sample(resource_of(volume), description, VOLUME);
    puts("");
    CHECK(cudaFreeArray(plane));
    CHECK(cudaFreeArray(volume));
}

static void formats(void) {
    for (int count : {1, 2, 4})
        for (int bits : {8, 16, 32}) {
            for (cudaChannelFormatKind kind :
                 {cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned}) {
                one_format(channels(count, bits, kind), cudaReadModeElementType, false, 0);
                if (bits < 32)
                    one_format(channels(count, bits, kind), cudaReadModeNormalizedFloat, false, 0);
            }
            if (bits == 8)
                one_format(channels(count, bits, cudaChannelFormatKindUnsigned),
                           cudaReadModeNormalizedFloat, true, 0);
            for (unsigned spread : {0, 30})
                if (bits > 8)
                    one_format(channels(count, bits, cudaChannelFormatKindFloat),
                               cudaReadModeElementType, false, spread);
        }
}

__global__ void fetch_from_several(const cudaTextureObject_t *textures, uint4 *results) {
    results[threadIdx.x] = make_uint4(
        __float_as_uint(tex2D<float>(textures[threadIdx.x % 3], 1.3F, threadIdx.x / 64.F)), 0, 0,
        0);
}

static void an_object_for_each_lane(void) {
    cudaArray_t arrays[3];
    cudaTextureObject_t textures[3];
    for (int i = 0; i < 3; i++)
        textures[i] = new_texture(resource_of(arrays[i] = random_array({4, 8, 0})),
                                  sampling(cudaFilterModeLinear));
    CHECK(cudaMemcpy(d_memory, textures, sizeof textures, cudaMemcpyHostToDevice));
    fetch_from_several<<<1, POINTS>>>((cudaTextureObject_t *)d_memory, d_results);
    printf("several objects");
    print_results();
    puts("");
    for (cudaArray_t array : arrays) CHECK(cudaFreeArray(array));
}

template <class T, cudaSurfaceBoundaryMode MODE>
__global__ void read_surface(cudaSurfaceObject_t surface, Fetch kind, uint4 *results) {
    const int x = ((int)threadIdx.x - 2) * (int)sizeof(T), y = (int)threadIdx.y - 2,
              z = (int)threadIdx.z - 1;
    T value = {};
    if (kind == LINE) value = surf1Dread<T>(surface, x, MODE);
    if (kind == PLANE) value = surf2Dread<T>(surface, x, y, MODE);
    if (kind == VOLUME) value = surf3Dread<T>(surface, x, y, z, MODE);
    if (kind == LINES) value = surf1DLayeredread<T>(surface, x, z, MODE);
    if (kind == PLANES) value = surf2DLayeredread<T>(surface, x, y, z, MODE);
    if (kind == CUBE) value = surfCubemapread<T>(surface, x, y, z, MODE);
    uint4 result = {};
    memcpy(&result, &value, sizeof value);
    results[threadIdx.x + 8 * threadIdx.y + 64 * threadIdx.z] = result;
}

// Each thread that is inside has a place of its own, and the rest are left out.
template <class T>
__global__ void write_surface(cudaSurfaceObject_t surface, Fetch kind, const T *values) {
    const int x = ((int)threadIdx.x - 2) * (int)sizeof(T), y = (int)threadIdx.y - 2,
              z = (int)threadIdx.z - 1;
    const T value = values[threadIdx.x + 8 * threadIdx.y + 64 * threadIdx.z];
    if (kind == LINE && !y && !z) surf1Dwrite(value, surface, x, cudaBoundaryModeZero);
    if (kind == PLANE && !z) surf2Dwrite(value, surface, x, y, cudaBoundaryModeZero);
    if (kind == VOLUME) surf3Dwrite(value, surface, x, y, z, cudaBoundaryModeZero);
    if (kind == LINES && !y) surf1DLayeredwrite(value, surface, x, z, cudaBoundaryModeZero);
    if (kind == PLANES) surf2DLayeredwrite(value, surface, x, y, z, cudaBoundaryModeZero);
    if (kind == CUBE) surfCubemapwrite(value, surface, x, y, z, cudaBoundaryModeZero);
}

template <class T> static void surfaces(const char *name) {
    static const struct {
        cudaExtent extent;
        unsigned flags;
        Fetch kind;
    } shapes[] = {{{4, 0, 0}, 0, LINE},
                  {{4, 3, 0}, 0, PLANE},
                  {{4, 3, 2}, 0, VOLUME},
                  {{4, 0, 2}, cudaArrayLayered, LINES},
                  {{4, 3, 2}, cudaArrayLayered, PLANES},
                  {{4, 4, 6}, cudaArrayCubemap, CUBE}};
    for (const auto &shape : shapes) {
        const cudaArray_t array =
            random_array(shape.extent, shape.flags | cudaArraySurfaceLoadStore);
        const cudaSurfaceObject_t surface = new_surface(array);
        printf("surface %d of %s:", shape.kind, name);
        read_surface<T, cudaBoundaryModeZero><<<1, dim3(8, 8, 8)>>>(surface, shape.kind, d_results);
        print_results();
        CHECK(cudaMemcpy(d_memory, random_texels(POINTS * sizeof(T)), POINTS * sizeof(T),
                         cudaMemcpyHostToDevice));
        write_surface<<<1, dim3(8, 8, 8)>>>(surface, shape.kind, (const T *)d_memory);
        read_surface<T, cudaBoundaryModeClamp>
            <<<1, dim3(8, 8, 8)>>>(surface, shape.kind, d_results);
        print_results();
        puts("");
        CHECK(cudaDestroySurfaceObject(surface));
        CHECK(cudaFreeArray(array));
    }
}

static void print_array(const char *name, cudaArray_t array, size_t depth) {
    cudaMemcpy3DParms copy = {
        array, {}, {}, NULL, {}, {store, 64, 16, 8}, {16, 8, depth}, cudaMemcpyDeviceToHost};
    CHECK(cudaMemcpy3D(&copy));
    printf("%s", name);
    print_hash(store, 64 * 8 * depth);
    puts("");
}

static void copies(void) {
    const cudaArray_t a = random_array({16, 8, 0}), b = random_array({16, 8, 0}),
                      volume = random_array({16, 8, 4}),
                      layers = random_array({16, 8, 4}, cudaArrayLayered);
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMemcpy(d_memory, random_texels(4096), 4096, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy2DToArray(a, 5, 2, store, 40, 23, 4, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy2DArrayToArray(b, 8, 1, a, 4, 3, 40, 5));
    CHECK(cudaMemcpy2DFromArrayAsync(d_memory, 32, b, 12, 2, 20, 6, cudaMemcpyDefault, stream));
    CHECK(cudaMemcpy2DToArrayAsync(a, 0, 5, d_memory, 48, 48, 3, cudaMemcpyDeviceToDevice, stream));
    print_array("2D copies", a, 1);

    CHECK(cudaMemcpyToArray(a, 8, 1, random_texels(256), 201, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyArrayToArray(b, 20, 2, a, 4, 0, 300));
    CHECK(cudaMemcpyFromArrayAsync(d_memory, b, 60, 1, 200, cudaMemcpyDeviceToDevice, stream));
    CHECK(cudaMemcpyToArrayAsync(b, 0, 4, d_memory, 256, cudaMemcpyDeviceToDevice, stream));
    print_array("copies that run on from row to row", b, 1);

    cudaMemcpy3DParms in = {NULL, {8, 1, 1}, {d_memory, 96, 24, 6},   volume, {3, 2, 1},
                            {},   {7, 4, 3}, cudaMemcpyDeviceToDevice};
    cudaMemcpy3DParms across = {volume,    {2, 1, 1}, {},        layers,
                                {5, 0, 2}, {},        {9, 6, 2}, cudaMemcpyDeviceToDevice};
    CHECK(cudaMemcpy3DAsync(&in, stream));
    CHECK(cudaMemcpy3D(&across));
    print_array("3D copies", layers, 4);
    CHECK(cudaStreamDestroy(stream));
    for (cudaArray_t array : {a, b, volume, layers}) CHECK(cudaFreeArray(array));
}

int main(void) {
    CHECK(cudaMalloc(&d_points, sizeof points));
    CHECK(cudaMalloc(&d_results, POINTS * sizeof *d_results));
    CHECK(cudaMalloc(&d_memory, POINTS * sizeof(uint4)));
    addressing();
    large_sizes();
    formats();
    an_object_for_each_lane();
    surfaces<unsigned char>("bytes");
    surfaces<float>("floats");
    surfaces<short4>("short4");
    surfaces<uint4>("uint4");
    copies();
    CHECK(cudaFree(d_points));
    CHECK(cudaFree(d_results));
    CHECK(cudaFree(d_memory));
    return 0;
}
