// Mistakes with arrays, textures and surfaces, and correct code that looks like them.
#include "../../conformance/support/texels.cuh"
#include "../cases.cuh"

enum { SIDE = 32, TEXELS = SIDE * SIDE };
static float host[TEXELS];

static cudaArray_t filled_array(cudaChannelFormatDesc format = ONE_FLOAT) {
    const cudaArray_t array = new_array({SIDE, SIDE, 0}, cudaArraySurfaceLoadStore, format);
    upload(array, host);
    return array;
}

static cudaTextureObject_t over(float *d_values, size_t count) {
    return new_texture(linear(d_values, count * sizeof(float)));
}

__global__ void smooth(cudaTextureObject_t in, float *out) {
    const int i = GLOBAL_THREAD;
    const float sum = tex1Dfetch<float>(in, i - 1) + tex1Dfetch<float>(in, i + 1); // <- here
    out[i] = sum / 2;                                                              // <- here
}
// expect: error global-race
// says: Write to a second array, and swap
// findings: 1
CASE(stencil_in_place) {
    float *d_values = zeroed<float>(TEXELS);
    smooth<<<SIDE, SIDE>>>(over(d_values, TEXELS), d_values);
}

// Fetches beyond either end of linear memory are defined, and give 0.
// expect: clean
CASE(stencil_with_two_arrays) {
    float *d_a = zeroed<float>(TEXELS), *d_b = unwritten<float>(TEXELS);
    smooth<<<SIDE, SIDE>>>(over(d_a, TEXELS), d_b);
    smooth<<<SIDE, SIDE>>>(over(d_b, TEXELS), d_a);
}

__global__ void increase(cudaTextureObject_t in, float *out) {
    out[GLOBAL_THREAD] = tex1Dfetch<float>(in, GLOBAL_THREAD) + 1;
}
// expect: clean
CASE(own_element_in_place) {
    float *d_values = zeroed<float>(TEXELS);
    for (int i = 0; i < 2; i++) increase<<<SIDE, SIDE>>>(over(d_values, TEXELS), d_values);
    REQUIRE(fetch(d_values + 77) == 2);
}

// Only the last of many blocks does it, which is on a worker if there are several cores.
__global__ void write_then_fetch(cudaTextureObject_t in, float *values, float *out) {
    values[GLOBAL_THREAD] = 1; // <- here
    __syncthreads();           // this orders the two, but the texture's cache does not know
    if (blockIdx.x + 1 == gridDim.x)
        out[THREAD] = tex1Dfetch<float>(in, GLOBAL_THREAD ^ 1); // <- here
}
// expect: error stale-texture
// findings: 1
CASE(fetch_after_barrier) {
    float *d_values = zeroed<float>(1024 * 256);
    write_then_fetch<<<1024, 256>>>(over(d_values, 1024 * 256), d_values, zeroed<float>(256));
}

__global__ void write_then_read(cudaSurfaceObject_t surface, float *out) {
    surf2Dwrite(1.F, surface, THREAD * 4, 2);                // <- here
    out[THREAD] = surf2Dread<float>(surface, THREAD * 4, 2); // <- here
}
// expect: warning stale-texture
// says: texel \(0, 2\)
CASE(surface_read_after_write) {
    write_then_read<<<1, SIDE>>>(new_surface(filled_array()), zeroed<float>(SIDE));
}

__global__ void paint_one_row(cudaSurfaceObject_t surface) {
    surf2Dwrite((float)blockIdx.x, surface, THREAD * 4, 0); // <- here
}
// expect: error global-race
CASE(blocks_write_one_row) {
    paint_one_row<<<2, SIDE>>>(new_surface(filled_array()));
}

__global__ void paint(cudaSurfaceObject_t surface, int bytes) {
    surf2Dwrite(1.F, surface, THREAD * bytes, blockIdx.x); // <- here
}
// expect: error misaligned-access
// says: x counts bytes, and not texels. Multiply it by 4
CASE(x_in_texels) {
    paint<<<SIDE, SIDE>>>(new_surface(filled_array()), 1);
}

// expect: error out-of-bounds
// says: byte 0 of row 32
CASE(beyond_a_surface) {
    paint<<<SIDE + 1, SIDE>>>(new_surface(filled_array()), 4);
}

// expect: error bad-texture
// says: takes a texture object for a surface
CASE(texture_as_surface) {
    paint<<<SIDE, SIDE>>>(new_texture(resource_of(filled_array())), 4);
}

__global__ void look(cudaTextureObject_t texture, float *out, float shift) {
    out[GLOBAL_THREAD] = tex2D<float>(texture, THREAD + shift, blockIdx.x + shift); // <- here
}
static void look_at(cudaTextureObject_t texture, int rows = SIDE, float shift = 0.5F) {
    look<<<rows, SIDE>>>(texture, unwritten<float>(TEXELS), shift);
}
// expect: error bad-texture
// says: never created
CASE(no_object) {
    look_at(0);
}

// expect: error use-after-free
// says: has destroyed it
CASE(destroyed_object) {
    const cudaTextureObject_t texture = new_texture(resource_of(filled_array()));
    float *d_out = unwritten<float>(TEXELS * SIDE);
    for (int i = 0; i < 6; i++) { // so that the last launch would otherwise be a repeat
        if (i == 5) CHECK(cudaDestroyTextureObject(texture));
        look<<<TEXELS, SIDE>>>(texture, d_out, 0.5F);
    }
}

// expect: error use-after-free
// says: of a CUDA array
CASE(freed_array) {
    const cudaArray_t array = filled_array();
    const cudaTextureObject_t texture = new_texture(resource_of(array));
    CHECK(cudaFreeArray(array));
    look_at(texture);
}

// expect: error bad-texture
// says: calls tex2D\(\), but the texture is linear memory
// says: Use tex1Dfetch
CASE(wrong_shape) {
    look_at(over(zeroed<float>(TEXELS), TEXELS));
}

// expect: warning bad-texture
// says: cudaReadModeNormalizedFloat
CASE(bytes_as_floats) {
    look_at(new_texture(resource_of(filled_array(channels(1, 8, cudaChannelFormatKindUnsigned)))));
}

// expect: error uninitialised-read
// says: reads texel \(8, 0\)
// says: cudaMemcpy2DToArray covers only part
CASE(width_in_texels) {
    const cudaArray_t array = new_array({SIDE, SIDE, 0});
    CHECK(cudaMemcpy2DToArray(array, 0, 0, host, SIDE * 4, SIDE, SIDE, cudaMemcpyHostToDevice));
    look_at(new_texture(resource_of(array)));
}

static void filter_upper_half(float shift) {
    const cudaArray_t array = new_array({SIDE, SIDE, 0}, cudaArraySurfaceLoadStore);
    paint<<<SIDE / 2, SIDE>>>(new_surface(array), 4);
    look_at(new_texture(resource_of(array), sampling(cudaFilterModeLinear)), SIDE / 2, shift);
    CHECK(cudaFreeArray(array));
}
// expect: error uninitialised-read
// says: reads texel \(., 16\)
CASE(filter_reaches_unwritten_row) {
    filter_upper_half(0.75F);
}

// expect: clean
CASE(filter_gives_unwritten_row_no_weight) {
    filter_upper_half(0.5F);
}

// expect: error out-of-bounds
// says: larger than its memory
CASE(texture_larger_than_its_memory) {
    look_at(new_texture(pitched(zeroed<float>(TEXELS / 2), SIDE, SIDE, SIDE * 4)));
}

// expect: error host-pointer-in-kernel
CASE(texture_of_host_memory) {
    alignas(512) static float texels[TEXELS];
    look_at(new_texture(pitched(texels, SIDE, SIDE, SIDE * 4)));
}

// expect: error stream-race
CASE(upload_beside_a_fetch) {
    const cudaArray_t array = filled_array();
    float *d_source = zeroed<float>(TEXELS);
    CHECK(cudaMemcpy2DToArrayAsync(array, 0, 0, d_source, SIDE * 4, SIDE * 4, SIDE,
                                   cudaMemcpyDefault, new_stream(cudaStreamNonBlocking)));
    look_at(new_texture(resource_of(array)));
}

__global__ void pick(cudaTextureObject_t texture, const int *indexes, float *out) {
    out[THREAD] = tex1Dfetch<float>(texture, indexes[THREAD]); // <- here
}
// expect: error uninitialised-read
CASE(unwritten_coordinate) {
    pick<<<1, SIDE>>>(over(zeroed<float>(SIDE), SIDE), unwritten(SIDE), zeroed<float>(SIDE));
}

// expect: warning suspicious-argument
// says: a size that counts elements
CASE(size_in_elements) {
    cudaTextureObject_t texture;
    const cudaResourceDesc resource = linear(zeroed<float>(TEXELS), TEXELS);
    const cudaTextureDesc description = sampling();
    CHECK(cudaCreateTextureObject(&texture, &resource, &description, NULL)); // <- here
}

// expect: warning leak
// says: cudaFreeArray
CASE(array_is_never_freed) {
    cudaArray_t array;
    CHECK(cudaMallocArray(&array, &ONE_FLOAT, SIDE, SIDE)); // <- here
}
