// Kernels that use textures and surfaces as courses do. The model was not fitted to these.
#include "../textured.h"

enum { SIDE = 2048 };
static const dim3 block(16, 16), grid(SIDE / 16, SIDE / 16);

__global__ void turn_image(cudaTextureObject_t in, float *out, float cosine, float sine) {
    const float x = THREAD - SIDE / 2.F, y = THREAD_Y - SIDE / 2.F;
    out[THREAD_Y * SIDE + THREAD] =
        tex2D<float>(in, x * cosine - y * sine + SIDE / 2.F, y * cosine + x * sine + SIDE / 2.F);
}
static void rotation() {
    float *out = unwritten<float>(SIDE * SIDE);
    const cudaTextureObject_t array = texture_of(array_of<float>(SIDE, SIDE), cudaFilterModeLinear),
                              pitched = texture_of(pitched_of(SIDE, SIDE), cudaFilterModeLinear);
    TIME("array_30", turn_image<<<grid, block>>>(array, out, 0.866F, 0.5F));
    TIME("array_90", turn_image<<<grid, block>>>(array, out, 0, 1));
    TIME("pitched_30", turn_image<<<grid, block>>>(pitched, out, 0.866F, 0.5F));
}

template <int RADIUS> __global__ void box(cudaTextureObject_t in, float *out) {
    float sum = 0;
    for (int y = -RADIUS; y <= RADIUS; y++)
        for (int x = -RADIUS; x <= RADIUS; x++)
            sum += tex2D<float>(in, (int)THREAD + x + 0.5F, (int)THREAD_Y + y + 0.5F);
    out[THREAD_Y * SIDE + THREAD] = sum;
}
static void blur() {
    float *out = unwritten<float>(SIDE * SIDE);
    const cudaTextureObject_t in = texture_of(array_of<float>(SIDE, SIDE));
    TIME("3x3", box<1><<<grid, block>>>(in, out));
    TIME("7x7", box<3><<<grid, block>>>(in, out));
}

__global__ void enlarge(cudaTextureObject_t in, cudaSurfaceObject_t out, float scale) {
    const float4 colour = tex2D<float4>(in, THREAD * scale, THREAD_Y * scale);
    surf2Dwrite(make_uchar4(colour.x * 255, colour.y * 255, colour.z * 255, colour.w * 255), out,
                THREAD * 4, THREAD_Y);
}
static void resize() {
    const cudaTextureObject_t in = texture_of(array_of<uchar4>(2 * SIDE, 2 * SIDE),
                                              cudaFilterModeLinear, cudaReadModeNormalizedFloat);
    const cudaSurfaceObject_t out = surface_of(array_of<uchar4>(SIDE, SIDE));
    TIME("up", enlarge<<<grid, block>>>(in, out, 0.3F));
    TIME("down", enlarge<<<grid, block>>>(in, out, 1.9F));
}

__global__ void diffuse_linear(cudaTextureObject_t in, float *out) {
    const int i = THREAD_Y * SIDE + THREAD;
    out[i] = 0.25F * (tex1Dfetch<float>(in, i - 1) + tex1Dfetch<float>(in, i + 1) +
                      tex1Dfetch<float>(in, i - SIDE) + tex1Dfetch<float>(in, i + SIDE));
}
__global__ void diffuse_surface(cudaSurfaceObject_t in, cudaSurfaceObject_t out) {
    const int x = THREAD * 4, y = THREAD_Y;
    const float sum = surf2Dread<float>(in, x - 4, y, cudaBoundaryModeClamp) +
                      surf2Dread<float>(in, x + 4, y, cudaBoundaryModeClamp) +
                      surf2Dread<float>(in, x, y - 1, cudaBoundaryModeClamp) +
                      surf2Dread<float>(in, x, y + 1, cudaBoundaryModeClamp);
    surf2Dwrite(0.25F * sum, out, x, y);
}
static void heat() {
    float *out = unwritten<float>(SIDE * SIDE);
    const cudaTextureObject_t in = texture_of(linear_of(floats(SIDE * SIDE), SIDE * SIDE));
    const cudaSurfaceObject_t from = surface_of(array_of<float>(SIDE, SIDE)),
                              to = surface_of(array_of<float>(SIDE, SIDE));
    TIME("linear", diffuse_linear<<<grid, block>>>(in, out));
    TIME("surface", diffuse_surface<<<grid, block>>>(from, to));
}

__global__ void march(cudaTextureObject_t volume, float *out) {
    float sum = 0;
    for (int step = 0; step < 128; step++)
        sum += tex3D<float>(volume, THREAD * 0.2F + step * 0.1F, THREAD_Y * 0.2F, step * 0.9F);
    out[THREAD_Y * 512 + THREAD] = sum;
}
static void rays() {
    float *out = unwritten<float>(512 * 512);
    const cudaTextureObject_t in = texture_of(array_of<float>(128, 128, 128), cudaFilterModeLinear);
    TIME("trilinear", march<<<dim3(32, 32), block>>>(in, out));
}

__global__ void look_up(cudaTextureObject_t table, const float *in, float *out) {
    out[THREAD] = tex1D<float>(table, in[THREAD] * 4096);
}
__global__ void pick(cudaTextureObject_t values, const int *indexes, float *out) {
    out[THREAD] = tex1Dfetch<float>(values, indexes[THREAD]);
}
static void tables() {
    const int n = 1 << 22, *indexes = random_below(n, 1 << 20);
    float *in = floats(n), *out = unwritten<float>(n);
    const cudaTextureObject_t table = texture_of(array_of<float>(4096, 0), cudaFilterModeLinear),
                              values = texture_of(linear_of(in, 1 << 20));
    TIME("interpolated", look_up<<<n / 256, 256>>>(table, in, out));
    TIME("gathered", pick<<<n / 256, 256>>>(values, indexes, out));
}

int main(int argc, char **argv) {
    static const Family families[] = {{"rotation", rotation}, {"blur", blur}, {"resize", resize},
                                      {"heat", heat},         {"rays", rays}, {"tables", tables}};
    return run_families(families, argc, argv);
}
