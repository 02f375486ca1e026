// The texture unit: each kind of fetch and each pattern of coordinates, again and again.
#include "../textured.h"

#include <string>

enum { BLOCKS = 132 * 8, BLOCK = 256, TURNS = 128, CHAIN = 500 };
enum Kind { FETCH, LINE, PLANE, VOLUME, GATHER, SURFACE_READ, SURFACE_WRITE };

static __device__ float folded(float x) {
    return x;
}
static __device__ float folded(float2 x) {
    return x.x + x.y;
}
static __device__ float folded(float4 x) {
    return x.x + x.y + x.z + x.w;
}

template <class T, Kind KIND>
__device__ float use(unsigned long long object, float x, float y, int i, int j) {
    if (KIND == FETCH) return folded(tex1Dfetch<T>(object, i));
    if (KIND == LINE) return folded(tex1D<T>(object, x));
    if (KIND == PLANE) return folded(tex2D<T>(object, x, y));
    if (KIND == VOLUME) return folded(tex3D<T>(object, x, y, 1.25F));
    if (KIND == GATHER) return folded(tex2Dgather<float4>(object, x, y));
    if (KIND == SURFACE_READ) return folded(surf2Dread<T>(object, i * (int)sizeof(T), j));
    surf2Dwrite(T{}, object, i * (int)sizeof(T), j + (int)blockIdx.x * 4);
    return 0;
}

// `step` is 0, but the compiler cannot know, and so keeps every access.
template <class T, Kind KIND>
__global__ void repeat(unsigned long long object, const int2 *places, float *out, int step) {
    int2 at = places[threadIdx.x % 32];
    float sum = 0, x = at.x + 0.75F, y = at.y + 0.75F, hop = step;
#pragma unroll 8
    for (int turn = 0; turn < TURNS; turn++, at.x += step, x += hop)
        sum += use<T, KIND>(object, x, y, at.x, at.y);
    out[THREAD] = sum;
}

template <class T, Kind KIND> __global__ void chain(unsigned long long object, float *out) {
    float x = 0;
#pragma unroll 4
    for (int turn = 0; turn < CHAIN; turn++)
        x = use<T, KIND>(object, x, 0.75F, __float_as_uint(x) >> 31, 0);
    *out = x;
}

struct Pattern {
    const char *name;
    int2 (*place)(int lane);
};
static const Pattern patterns[] = {
    {"row", [](int lane) { return int2{lane, 0}; }},
    {"same", [](int) { return int2{0, 0}; }},
    {"two_rows", [](int lane) { return int2{lane % 16, lane / 16}; }},
    {"tile", [](int lane) { return int2{lane % 8, lane / 8}; }},
    {"column", [](int lane) { return int2{0, lane}; }},
    {"diagonal", [](int lane) { return int2{lane, lane}; }},
    {"stride_2", [](int lane) { return int2{lane * 2, 0}; }},
    {"stride_4", [](int lane) { return int2{lane * 4, 0}; }},
    {"stride_9", [](int lane) { return int2{lane * 9, 0}; }},
    {"stride_32", [](int lane) { return int2{lane * 32, 0}; }},
    {"random",
     [](int lane) { return int2{(int)(mixed(lane + 7) % 1000), (int)(mixed(lane + 99) % 60)}; }}};

template <class T, Kind KIND>
static void time_kind(const std::string &name, unsigned long long object) {
    float *out = unwritten<float>(BLOCKS * BLOCK);
    for (const Pattern &pattern : patterns) {
        int2 *places = device_array<int2>(32, [&](size_t lane) { return pattern.place(lane); });
        TIME((name + "_" + pattern.name).c_str(),
             repeat<T, KIND><<<BLOCKS, BLOCK>>>(object, places, out, 0));
    }
    if (KIND != SURFACE_WRITE)
        TIME((name + "_latency").c_str(), chain<T, KIND><<<1, 1>>>(object, out));
}

template <class T> static void fetches() {
    const cudaResourceDesc plane = array_of<T>(1024, 64), volume = array_of<T>(1024, 64, 4);
    time_kind<T, FETCH>("linear", texture_of(linear_of((T *)floats(4096), 1024)));
    time_kind<T, LINE>("line", texture_of(array_of<T>(1024, 0), cudaFilterModeLinear));
    time_kind<T, PLANE>("point", texture_of(plane));
    time_kind<T, PLANE>("bilinear", texture_of(plane, cudaFilterModeLinear));
    time_kind<T, VOLUME>("volume", texture_of(volume));
    time_kind<T, VOLUME>("trilinear", texture_of(volume, cudaFilterModeLinear));
}

static void other_fetches() {
    const cudaResourceDesc pixels = array_of<uchar4>(1024, 64), pitched = pitched_of(1024, 64);
    time_kind<float, PLANE>("pitched_point", texture_of(pitched));
    time_kind<float, PLANE>("pitched_bilinear", texture_of(pitched, cudaFilterModeLinear));
    time_kind<float, GATHER>("gather", texture_of(array_of<float>(1024, 64)));
    time_kind<float4, PLANE>("uchar4",
                             texture_of(pixels, cudaFilterModeLinear, cudaReadModeNormalizedFloat));
    time_kind<float, PLANE>("uchar", texture_of(array_of<unsigned char>(1024, 64),
                                                cudaFilterModeLinear, cudaReadModeNormalizedFloat));
}

template <class T> static void surfaces() {
    time_kind<T, SURFACE_READ>("read", surface_of(array_of<T>(1024, 64)));
    time_kind<T, SURFACE_WRITE>("write", surface_of(array_of<T>(1024, BLOCKS * 4 + 64)));
}

__global__ void copy_from_texture(cudaTextureObject_t in, float *out, int side) {
    out[THREAD_Y * side + THREAD] = tex2D<float>(in, THREAD + 0.75F, THREAD_Y + 0.75F);
}
__global__ void copy_to_surface(const float *in, cudaSurfaceObject_t out, int side) {
    surf2Dwrite(in[THREAD_Y * side + THREAD], out, THREAD * 4, THREAD_Y);
}

static void streaming() {
    for (int side : {1024, 4096}) {
        const cudaResourceDesc array = array_of<float>(side, side);
        const cudaTextureObject_t point = texture_of(array),
                                  linear = texture_of(array, cudaFilterModeLinear);
        const cudaSurfaceObject_t surface = surface_of(array);
        float *plain = floats((size_t)side * side);
        for (int wide : {8, 16, 32, 256}) {
            const dim3 block(wide, BLOCK / wide), grid(side / block.x, side / block.y);
            const std::string shape = "_" + std::to_string(side) + "_" + std::to_string(wide);
            TIME(("point" + shape).c_str(), copy_from_texture<<<grid, block>>>(point, plain, side));
            TIME(("bilinear" + shape).c_str(),
                 copy_from_texture<<<grid, block>>>(linear, plain, side));
            TIME(("write" + shape).c_str(), copy_to_surface<<<grid, block>>>(plain, surface, side));
        }
    }
}

int main(int argc, char **argv) {
    static const Family families[] = {
        {"fetch_4", fetches<float>},    {"fetch_8", fetches<float2>},
        {"fetch_16", fetches<float4>},  {"fetch_other", other_fetches},
        {"surface_4", surfaces<float>}, {"surface_16", surfaces<float4>},
        {"streaming", streaming}};
    return run_families(families, argc, argv);
}
