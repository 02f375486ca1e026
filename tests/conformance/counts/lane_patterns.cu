// One warp, whose lanes each access the element that a table gives them, or stay out. Each launch
// prints its name. Nsight Compute's counts are in ../recorded/.
#include "../support/check.h"

enum { ELEMENTS = 1024, OUT = -1 };

struct Lanes {
    int element[32];
};

// Keeps the compiler from turning a branch into a predicate, or two accesses into one.
__device__ __noinline__ int opaque(int value) {
    asm volatile("" : "+r"(value));
    return value;
}

// Lanes that share an element store the same value in it.
template <class T>
__global__ void shared_copy(const __grid_constant__ Lanes lanes, T value, T *out) {
    __shared__ T tile[ELEMENTS];
    const int element = lanes.element[threadIdx.x];
    if (element != OUT) tile[element] = value;
    __syncwarp();
    if (element != OUT) out[threadIdx.x] = tile[opaque(element)];
}

template <class T>
__global__ void global_load(const __grid_constant__ Lanes lanes, const T *in, T *out) {
    const int element = lanes.element[threadIdx.x];
    if (element != OUT) out[threadIdx.x] = in[element];
}

__global__ void predicated_off(const float *in, float *out, unsigned lanes) {
    __shared__ float tile[32];
    asm volatile("{ .reg .pred p; .reg .f32 v, w; setp.lt.u32 p, %3, %4; mov.f32 v, 0f00000000; "
                 "mov.f32 w, v;"
                 "@p ld.global.f32 v, [%0]; @p st.volatile.shared.f32 [%2], v;"
                 "@p ld.volatile.shared.f32 w, [%2]; @p st.global.f32 [%1], w; }"
                 :
                 : "l"(in + threadIdx.x), "l"(out + threadIdx.x),
                   "r"((unsigned)__cvta_generic_to_shared(tile + threadIdx.x)), "r"(threadIdx.x),
                   "r"(lanes)
                 : "memory");
}

__global__ void divergent(const float *in, float *out) {
    if (threadIdx.x % 2) {
        out[threadIdx.x] = in[opaque((int)threadIdx.x)];
    } else {
        ((double *)out)[32 + threadIdx.x] = ((const double *)in)[threadIdx.x];
    }
}

__global__ void uneven_loop(const float *in, float *out) {
    float sum = 0;
#pragma unroll 1
    for (unsigned i = threadIdx.x; i < 100; i += blockDim.x) sum += in[i];
    out[threadIdx.x] = sum;
}

template <class Rule> static Lanes lanes_by(Rule rule) {
    Lanes lanes;
    for (int lane = 0; lane < 32; lane++) lanes.element[lane] = rule(lane);
    return lanes;
}

#define LANES(rule) lanes_by([]([[maybe_unused]] int lane) { return rule; })
#define SHARED(rule)                                     \
    (printf("shared %zu bytes: %s\n", sizeof(T), #rule), \
     shared_copy<<<1, 32>>>(LANES(rule), T(), out))
#define GLOBAL(rule)                                     \
    (printf("global %zu bytes: %s\n", sizeof(T), #rule), \
     global_load<<<1, 32>>>(LANES(rule), in, out))
#define LAUNCH(...) (puts(#__VA_ARGS__), __VA_ARGS__)

template <class T> static void shared_patterns(T *out) {
    SHARED(lane);
    SHARED(lane + 1);
    SHARED(31 - lane);
    SHARED(2 * lane);
    SHARED(3 * lane);
    SHARED(4 * lane);
    SHARED(16 * lane);
    SHARED(32 * lane);
    SHARED(0);
    SHARED(lane / 2);
    SHARED(lane / 4);
    SHARED(lane / 8);
    SHARED(lane / 16);
    SHARED(lane % 2);
    SHARED(lane % 4);
    SHARED(lane % 8);
    SHARED(lane % 16);
    SHARED(lane / 2 * 2);
    SHARED(lane / 2 * 32);
    SHARED(lane / 16 * 32);
    SHARED(lane % 2 * 32);
    SHARED(lane / 4 * 2 + lane % 2);
    SHARED((lane + 1) / 2);
    SHARED(lane < 16 ? lane / 2 : lane);
    SHARED(lane < 16 ? lane / 2 : lane / 4 * 2 + lane % 2);
    SHARED(lane * lane % 61);
    SHARED(lane == 0 ? 0 : OUT);
    SHARED(lane < 8 ? lane : OUT);
    SHARED(lane < 16 ? lane : OUT);
    SHARED(lane < 16 ? 2 * lane : OUT);
    SHARED(lane >= 8 && lane < 24 ? lane : OUT);
    SHARED(lane % 2 ? OUT : lane);
    SHARED(lane % 2 ? OUT : lane / 2);
    SHARED(lane % 8 ? OUT : lane / 8);
    SHARED(lane % 16 < 4 ? lane : OUT);
}

template <class T> static void patterns(const void *input, void *output) {
    const T *in = (const T *)input;
    T *out = (T *)output;
    shared_patterns(out);
    GLOBAL(lane + 1);
    GLOBAL(3 * lane);
    GLOBAL(0);
    GLOBAL(lane % 8);
    GLOBAL(lane * lane % 61);
    GLOBAL(lane < 11 ? lane + 3 : OUT);
    GLOBAL(lane % 2 ? OUT : lane);
}

int main(void) {
    float *in, *out;
    CHECK(cudaMalloc(&in, ELEMENTS * sizeof(float4)));
    CHECK(cudaMalloc(&out, ELEMENTS * sizeof(float4)));
    CHECK(cudaMemset(in, 0, ELEMENTS * sizeof(float4)));
    patterns<char>(in, out);
    patterns<short>(in, out);
    patterns<float>(in, out);
    patterns<double>(in, out);
    patterns<float4>(in, out);
    LAUNCH(predicated_off<<<1, 32>>>(in, out, 0));
    LAUNCH(predicated_off<<<1, 32>>>(in, out, 9));
    LAUNCH(divergent<<<1, 32>>>(in, out));
    LAUNCH(uneven_loop<<<1, 32>>>(in, out));
    LAUNCH(uneven_loop<<<1, 45>>>(in, out));
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return 0;
}
