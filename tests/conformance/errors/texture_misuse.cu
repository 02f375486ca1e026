// What the calls for arrays, textures and surfaces refuse, and what a kernel's misuse of them does.
#include <initializer_list>
#include <stddef.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../support/texels.cuh"

#define TO_DEVICE cudaMemcpyHostToDevice
#define TO_HOST cudaMemcpyDeviceToHost
#define WITHIN cudaMemcpyDeviceToDevice
#define SIGNED cudaChannelFormatKindSigned
#define UNSIGNED cudaChannelFormatKindUnsigned
#define FLOAT cudaChannelFormatKindFloat

static float host[4096];
static char *d_memory;
static cudaTextureObject_t texture;
static cudaSurfaceObject_t surface;

static cudaError_t allocate(cudaExtent extent, unsigned flags = 0,
                            cudaChannelFormatDesc format = ONE_FLOAT) {
    cudaArray_t array;
    const cudaError_t error = cudaMalloc3DArray(&array, &format, extent, flags);
    return error ? error : cudaFreeArray(array);
}

static void limits(void) {
    cudaDeviceProp device;
    CHECK(cudaGetDeviceProperties(&device, 0));
    printf("limits %d %d %d %d %d %d %d %zu;", device.maxTexture1D, device.maxTexture2D[1],
           device.maxTexture2DLinear[2], device.maxTexture3D[0], device.maxTexture2DLayered[2],
           device.maxSurface1D, device.maxSurfaceCubemapLayered[1], device.surfaceAlignment);
    for (int which = cudaDevAttrMaxTexture1DWidth, value;
         which <= cudaDevAttrMaxTexture1DMipmappedWidth; which++) {
        if ((which > 30 && which < 42) || which == 44 || which == 50 || which == 75 || which == 76)
            continue;
        CHECK(cudaDeviceGetAttribute(&value, (cudaDeviceAttr)which, 0));
        printf(" %d", value);
    }
    puts("");
    for (cudaChannelFormatDesc format : {ONE_FLOAT, channels(4, 32, FLOAT)}) {
        size_t width;
        CHECK(cudaDeviceGetTexture1DLinearMaxWidth(&width, &format, 0));
        VALUE(width);
    }
}

static void allocations(void) {
    cudaArray_t array;
    TRY(allocate({8, 8, 0}, 0, channels(3, 8, UNSIGNED)));
    TRY(allocate({8, 8, 0}, 0, channels(1, 8, FLOAT)));
    TRY(allocate({8, 8, 0}, 0, channels(1, 64, FLOAT)));
    TRY(allocate({8, 8, 0}, 0, {8, 16, 0, 0, UNSIGNED}));
    TRY(allocate({8, 8, 0}, 0, {8, 0, 8, 0, UNSIGNED}));
    TRY(allocate({8, 8, 0}, 0, {0, 0, 0, 0, cudaChannelFormatKindNone}));
    TRY(cudaMallocArray(NULL, &ONE_FLOAT, 8, 8));
    TRY(cudaMallocArray(&array, NULL, 8, 8));
    TRY(cudaMallocArray(&array, &ONE_FLOAT, 8, 8, cudaArrayLayered));
    TRY(allocate({8, 8, 0}, 0x1000));
    TRY(allocate({0, 8, 0}));
    TRY(allocate({4, 0, 4}));
    TRY(allocate({4, 5, 6}, cudaArrayCubemap));
    TRY(allocate({4, 4, 12}, cudaArrayCubemap));
    TRY(allocate({4, 4, 7}, cudaArrayCubemap | cudaArrayLayered));
    TRY(allocate({4, 4, 4}, cudaArrayTextureGather));
    TRY(allocate({131072, 1, 0}));
    TRY(allocate({131073, 0, 0}));
    TRY(allocate({1, 65537, 0}));
    TRY(allocate({32769, 0, 0}, cudaArraySurfaceLoadStore));
    TRY(allocate({32769, 1, 0}, cudaArrayTextureGather));
    TRY(allocate({16385, 1, 1}));
    TRY(allocate({1, 1, 16385}));
    TRY(allocate({8193, 1, 16385}));
    TRY(allocate({1, 1, 16385}, cudaArraySurfaceLoadStore));
    TRY(allocate({1, 1, 2049}, cudaArrayLayered));
    TRY(allocate({1, 1, 2052}, cudaArrayCubemap | cudaArrayLayered));
    TRY(allocate({16384, 16384, 16384}));
    TRY(cudaFreeArray(NULL));
    TRY(cudaArrayGetInfo(NULL, NULL, NULL, NULL));

    cudaMipmappedArray_t mipmap;
    cudaExtent extent;
    TRY(cudaMallocMipmappedArray(&mipmap, &ONE_FLOAT, {32769, 6, 0}, 2));
    TRY(cudaMallocMipmappedArray(&mipmap, &ONE_FLOAT, {20, 6, 0}, 99));
    TRY(cudaGetMipmappedArrayLevel(&array, mipmap, 5));
    TRY(cudaGetMipmappedArrayLevel(&array, mipmap, 3));
    TRY(cudaArrayGetInfo(NULL, &extent, NULL, array));
    printf("%zu x %zu x %zu\n", extent.width, extent.height, extent.depth);
    TRY(cudaFreeArray(array));
    TRY(cudaFreeMipmappedArray(mipmap));
}

static cudaError_t copy_in(cudaArray_t to, cudaPitchedPtr from, cudaExtent extent,
                           cudaMemcpyKind kind = TO_DEVICE, cudaPos to_at = {},
                           cudaPos from_at = {}) {
    const cudaMemcpy3DParms copy = {NULL, from_at, from, to, to_at, {}, extent, kind};
    return cudaMemcpy3D(&copy);
}

static cudaError_t copy_out(cudaArray_t to, cudaPitchedPtr plain, cudaArray_t from,
                            cudaMemcpyKind kind) {
    const cudaMemcpy3DParms copy = {from, {}, {}, to, {}, plain, {16, 8, 1}, kind};
    return cudaMemcpy3D(&copy);
}

static void copies(void) {
    const cudaArray_t plane = new_array({16, 8, 0}), volume = new_array({16, 8, 4}),
                      bytes = new_array({64, 8, 0}, 0, channels(1, 8, UNSIGNED));
    const cudaPitchedPtr whole = {host, 64, 16, 8};
    TRY(cudaMemcpy2DToArray(plane, 0, 0, host, 64, 64, 8, TO_DEVICE));
    TRY(cudaMemcpy2DToArray(plane, 0, 0, host, 64, 64, 9, TO_DEVICE));
    TRY(cudaMemcpy2DToArray(plane, 4, 0, host, 64, 64, 8, TO_DEVICE));
    TRY(cudaMemcpy2DToArray(plane, 0, 0, host, 16, 64, 8, TO_DEVICE));
    TRY(cudaMemcpy2DToArray(plane, 0, 0, host, 16, 64, 1, TO_DEVICE));
    TRY(cudaMemcpy2DToArray(plane, 0, 0, host, 0, 64, 1, TO_DEVICE));
    TRY(cudaMemcpy2DToArray(plane, 0, 0, host, 64, 64, 8, TO_HOST));
    TRY(cudaMemcpy2DToArray(plane, 0, 0, host, 64, 64, 8, WITHIN));
    TRY(cudaMemcpy2DToArray(plane, 0, 0, NULL, 64, 64, 8, TO_DEVICE));
    TRY(cudaMemcpy2DToArray(NULL, 0, 0, host, 64, 64, 8, TO_DEVICE));
    TRY(cudaMemcpy2DToArray(NULL, 0, 0, host, 64, 0, 8, TO_DEVICE));
    TRY(cudaMemcpy2DToArray(volume, 0, 0, host, 64, 64, 9, TO_DEVICE));
    TRY(cudaMemcpy2DFromArray(host, 64, plane, 0, 0, 64, 8, TO_DEVICE));
    TRY(cudaMemcpy2DFromArray(host, 32, plane, 0, 0, 64, 8, TO_HOST));
    TRY(cudaMemcpy2DArrayToArray(bytes, 0, 0, plane, 0, 0, 64, 8, WITHIN));
    TRY(cudaMemcpy2DArrayToArray(bytes, 0, 0, plane, 0, 0, 64, 8, TO_DEVICE));
    TRY(cudaMemcpyToArray(plane, 0, 0, host, 516, TO_DEVICE));
    TRY(cudaMemcpyToArray(plane, 68, 1, host, 8, TO_DEVICE));
    TRY(cudaMemcpyToArray(volume, 0, 0, host, 2048, TO_DEVICE));
    TRY(cudaMemcpy(plane, host, 4, TO_DEVICE));
    TRY(cudaFree(plane));

    TRY(copy_in(volume, whole, {16, 8, 4}));
    TRY(copy_in(volume, whole, {64, 8, 4}));
    TRY(copy_in(volume, whole, {16, 8, 5}));
    TRY(copy_in(volume, whole, {16, 8, 0}));
    TRY(copy_in(volume, {host, 16, 16, 8}, {16, 8, 4}));
    TRY(copy_in(volume, {host, 8, 16, 8}, {16, 8, 4}));
    TRY(copy_in(volume, {host, 64, 16, 4}, {16, 8, 4}));
    TRY(copy_in(volume, {host, 64, 16, 4}, {16, 8, 1}));
    TRY(copy_in(volume, {host, 64, 16, 0}, {16, 8, 1}));
    TRY(copy_in(volume, {}, {16, 8, 4}));
    TRY(copy_in(volume, whole, {16, 8, 4}, TO_HOST));
    TRY(copy_in(volume, whole, {16, 8, 4}, cudaMemcpyHostToHost));
    TRY(copy_in(volume, whole, {8, 8, 4}, TO_DEVICE, {9, 0, 0}));
    TRY(copy_in(volume, whole, {8, 8, 4}, TO_DEVICE, {}, {36, 0, 0}));
    TRY(copy_in(volume, whole, {8, 8, 4}, TO_DEVICE, {}, {32, 0, 0}));
    TRY(copy_in(volume, whole, {8, 8, 4}, TO_DEVICE, {}, {9, 0, 0}));
    TRY(copy_in(volume, whole, {8, 8, 4}, TO_DEVICE, {}, {8, 0, 0}));
    TRY(copy_in(volume, whole, {8, 8, 4}, TO_DEVICE, {}, {1, 0, 0}));
    TRY(copy_in(volume, whole, {8, 8, 4}, TO_DEVICE, {}, {0, 1, 0}));
    TRY(copy_out(NULL, whole, volume, TO_DEVICE));
    TRY(copy_out(plane, whole, volume, WITHIN));
    TRY(copy_out(bytes, {}, volume, WITHIN));
    TRY(copy_out(plane, {}, volume, WITHIN));
}

static cudaError_t make_texture(cudaResourceDesc resource,
                                cudaTextureDesc description = sampling()) {
    return cudaCreateTextureObject(&texture, &resource, &description, NULL);
}

static cudaError_t make_surface(cudaResourceDesc resource) {
    return cudaCreateSurfaceObject(&surface, &resource);
}

static void objects(void) {
    const cudaTextureDesc filtered = sampling(cudaFilterModeLinear),
                          normalised = sampling(cudaFilterModePoint, cudaReadModeNormalizedFloat),
                          both = sampling(cudaFilterModeLinear, cudaReadModeNormalizedFloat);
    const cudaResourceDesc floats = resource_of(new_array({8, 8, 0})),
                           ints = resource_of(new_array({8, 8, 0}, 0, channels(1, 32, SIGNED))),
                           bytes = resource_of(new_array({8, 8, 0}, 0, channels(1, 8, UNSIGNED)));
    TRY(make_texture(floats, normalised));
    TRY(make_texture(ints, normalised));
    TRY(make_texture(ints, both));
    TRY(make_texture(bytes, filtered));
    TRY(make_texture(floats, sampling((cudaTextureFilterMode)2)));
    TRY(make_texture(floats, {{(cudaTextureAddressMode)4}}));
    cudaTextureDesc seamless = sampling();
    seamless.seamlessCubemap = 1;
    TRY(make_texture(floats, seamless));
    TRY(make_texture({}));
    TRY(make_texture({(cudaResourceType)7}));
    TRY(cudaCreateTextureObject(&texture, &floats, NULL, NULL));
    TRY(cudaCreateTextureObject(&texture, NULL, &both, NULL));
    TRY(make_texture(linear(d_memory + 256, 1024)));
    TRY(make_texture(linear(NULL, 1024)));
    TRY(make_texture(linear(d_memory, 1 << 26)));
    TRY(make_texture(linear(d_memory, (size_t)1 << 33)));
    TRY(make_texture(linear(d_memory, 1024, {})));
    TRY(make_texture(pitched(d_memory, 16, 8, 80)));
    TRY(make_texture(pitched(d_memory, 16, 8, 32)));
    TRY(make_texture(pitched(d_memory + 32, 16, 8, 64)));
    TRY(make_texture(pitched(d_memory, 16, 65001, 64)));
    TRY(make_texture(pitched(d_memory, 16, 1, 1 << 21)));
    TRY(make_surface(linear(d_memory, 1024)));
    TRY(make_surface({}));
    TRY(make_surface(floats));

    cudaResourceDesc resource;
    cudaTextureDesc description;
    TRY(make_texture(bytes, both));
    TRY(cudaGetTextureObjectResourceDesc(&resource, texture));
    TRY(cudaGetTextureObjectTextureDesc(&description, texture));
    VALUE(resource.res.array.array == bytes.res.array.array &&
          description.readMode == both.readMode);
    TRY(cudaGetSurfaceObjectResourceDesc(&resource, texture));
    TRY(cudaGetSurfaceObjectResourceDesc(&resource, surface));
    TRY(cudaDestroyTextureObject(texture));
    TRY(cudaDestroyTextureObject(texture));
    TRY(cudaDestroySurfaceObject(0));
    TRY(cudaGetTextureObjectResourceDesc(&resource, texture));

    cudaStream_t stream;
    cudaGraph_t graph;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(make_texture(floats));
    TRY(cudaDestroySurfaceObject(surface));
    TRY(cudaFreeArray(floats.res.array.array));
    TRY(cudaStreamEndCapture(stream, &graph));
}

// Each way of reading gives its texel at (1, 0, 0), or else 0 if the object has another shape.
__global__ void read_every_way(cudaTextureObject_t texture, cudaSurfaceObject_t surface,
                               float *results) {
    *results++ = tex1D<float>(texture, 1);
    *results++ = tex2D<float>(texture, 1, 0);
    *results++ = tex3D<float>(texture, 1, 0, 0);
    *results++ = tex1DLayered<float>(texture, 1, 0);
    *results++ = tex2DLayered<float>(texture, 1, 0, 0);
    *results++ = texCubemap<float>(texture, 1, 0.75F, 0.25F);
    *results++ = texCubemapLayered<float>(texture, 1, 0.75F, 0.25F, 0);
    *results++ = tex1Dfetch<float>(texture, 1);
    *results++ = surf1Dread<float>(surface, 4, cudaBoundaryModeZero);
    *results++ = surf2Dread<float>(surface, 4, 0, cudaBoundaryModeZero);
    *results++ = surf3Dread<float>(surface, 4, 0, 0, cudaBoundaryModeZero);
    *results++ = surf1DLayeredread<float>(surface, 4, 0, cudaBoundaryModeZero);
    *results++ = surf2DLayeredread<float>(surface, 4, 0, 0, cudaBoundaryModeZero);
}

static void wrong_shapes(void) {
    static const struct {
        cudaExtent extent;
        unsigned flags;
    } shapes[] = {{{4, 0, 0}, 0},
                  {{4, 1, 0}, 0},
                  {{4, 4, 0}, 0},
                  {{4, 4, 1}, 0},
                  {{4, 4, 2}, 0},
                  {{4, 0, 2}, cudaArrayLayered},
                  {{4, 4, 2}, cudaArrayLayered},
                  {{4, 4, 6}, cudaArrayCubemap},
                  {{4, 4, 6}, cudaArrayCubemap | cudaArrayLayered}};
    for (int i = 0; i < 96; i++) host[i] = (float)i + 1;
    for (const auto &shape : shapes) {
        float results[13];
        const cudaArray_t array = new_array(shape.extent, shape.flags | cudaArraySurfaceLoadStore);
        upload(array, host);
        read_every_way<<<1, 1>>>(new_texture(resource_of(array)), new_surface(array),
                                 (float *)d_memory);
        CHECK(cudaMemcpy(results, d_memory, sizeof results, TO_HOST));
        // The card makes some sense of these two as well, which the simulator reports as mistakes.
        if (shape.extent.depth && !shape.flags) results[12] = 0;
        if (shape.extent.depth && !shape.extent.height) results[7] = 0;
        printf("%zu x %zu x %zu with flags %u:", shape.extent.width, shape.extent.height,
               shape.extent.depth, shape.flags);
        for (float result : results) printf(" %g", result);
        puts("");
    }
}

__global__ void write_at(cudaSurfaceObject_t surface, int x, int y) {
    if (y < 0)
        surf1Dwrite(1.F, surface, x);
    else
        surf2Dwrite(1.F, surface, x, y);
}

// A fault ends a process's use of the device, so each runs in a process of its own.
static void show_fault(const char *name, int x, int y) {
    puts(name);
    fflush(stdout);
    if (fork() != 0) {
        wait(NULL);
        return;
    }
    write_at<<<1, 1>>>(new_surface(new_array({8, 4, 0}, cudaArraySurfaceLoadStore)), x, y);
    SHOW(cudaDeviceSynchronize());
    exit(1);
}

int main(void) {
    show_fault("x in texels", 1, 0);
    show_fault("outside a surface", 0, 4);
    show_fault("a 2D surface as 1D", 0, -1);
    CHECK(cudaMalloc(&d_memory, 1 << 16));
    limits();
    allocations();
    copies();
    objects();
    wrong_shapes();
    return 1; // as the simulator does when it has found errors
}
