// One warp's fetches and surface accesses, in several patterns of places. Each launch prints its
// name.
#include "../support/texels.cuh"

enum { WIDTH = 512, HEIGHT = 64 };
enum Use { FETCH, PLANE, VOLUME, GATHER, READ, WRITE };

struct Pattern {
    const char *name;
    int across, x_step, y_step; // lanes in a row, and how far apart they and the rows are
};

template <class T>
__global__ void use_texels(unsigned long long object, Use use, Pattern pattern, T *out) {
    const int x = threadIdx.x % pattern.across * pattern.x_step + 1,
              y = threadIdx.x / pattern.across * pattern.y_step;
    if (use == FETCH) out[threadIdx.x] = tex1Dfetch<T>(object, y * WIDTH + x);
    if (use == PLANE) out[threadIdx.x] = tex2D<T>(object, x + 0.75F, y + 0.75F);
    if (use == VOLUME) out[threadIdx.x] = tex3D<T>(object, x + 0.75F, y + 0.75F, 0.75F);
    if (use == GATHER)
        *(float4 *)&out[4 * threadIdx.x] = tex2Dgather<float4>(object, x + 0.75F, y + 0.75F);
    if (use == READ) out[threadIdx.x] = surf2Dread<T>(object, x * sizeof(T), y);
    if (use == WRITE) surf2Dwrite(T{}, object, x * sizeof(T), y);
}

template <class T>
static void patterns(const char *name, unsigned long long object, Use use, void *d_out) {
    static const Pattern all[] = {
        {"row", 32, 1, 0}, {"tile", 8, 1, 1}, {"column", 1, 0, 1}, {"stride 9", 32, 9, 0}};
    for (const Pattern &pattern : all) {
        printf("%s of %zu bytes: %s\n", name, sizeof(T), pattern.name);
        use_texels<<<1, 32>>>(object, use, pattern, (T *)d_out);
    }
}

template <class T> static void uses(void *d_texels, void *d_out) {
    static T zeros[WIDTH * HEIGHT * 2];
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    const cudaArray_t plane = new_array({WIDTH, HEIGHT, 0}, cudaArraySurfaceLoadStore, format),
                      volume = new_array({WIDTH, HEIGHT, 2}, 0, format);
    const cudaTextureDesc filtered = sampling(cudaFilterModeLinear);
    upload(plane, zeros);
    upload(volume, zeros);
    patterns<T>("linear", new_texture(linear(d_texels, WIDTH * HEIGHT * sizeof(T), format)), FETCH,
                d_out);
    patterns<T>("pitched", new_texture(pitched(d_texels, WIDTH, HEIGHT, WIDTH * sizeof(T), format)),
                PLANE, d_out);
    patterns<T>("point", new_texture(resource_of(plane)), PLANE, d_out);
    patterns<T>("bilinear", new_texture(resource_of(plane), filtered), PLANE, d_out);
    patterns<T>("trilinear", new_texture(resource_of(volume), filtered), VOLUME, d_out);
    if (sizeof(T) == 4) patterns<T>("gather", new_texture(resource_of(plane)), GATHER, d_out);
    patterns<T>("surface read", new_surface(plane), READ, d_out);
    patterns<T>("surface write", new_surface(plane), WRITE, d_out);
    CHECK(cudaFreeArray(plane));
    CHECK(cudaFreeArray(volume));
}

int main(void) {
    void *d_texels, *d_out;
    CHECK(cudaMalloc(&d_texels, WIDTH * HEIGHT * sizeof(float4)));
    CHECK(cudaMemset(d_texels, 0, WIDTH * HEIGHT * sizeof(float4)));
    CHECK(cudaMalloc(&d_out, 32 * sizeof(float4)));
    uses<float>(d_texels, d_out);
    uses<float4>(d_texels, d_out);
    CHECK(cudaFree(d_texels));
    CHECK(cudaFree(d_out));
    return 0;
}
