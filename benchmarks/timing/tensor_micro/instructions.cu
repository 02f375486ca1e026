// The rate and the latency of the tensor cores' instructions, alone and beside others.
#include "../timed.h"

enum { SMS = 132, STEPS = 32, TURNS = 400 };

struct Sums {
    unsigned x[4];
};

// One step of a chain. `a` is a number that the compiler cannot know.
// NOLINTBEGIN(bugprone-macro-parentheses): the text is a bare string
#define STEP(Name, text)                                                                      \
    struct Name {                                                                             \
        static __device__ void step(Sums &s, const unsigned *a) {                             \
            asm volatile(text                                                                 \
                         : "+r"(s.x[0]), "+r"(s.x[1]), "+r"(s.x[2]), "+r"(s.x[3])             \
                         : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(a[4]), "r"(a[5])); \
        }                                                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define MMA(shape, types, sums, factors) \
    "mma.sync.aligned." shape ".row.col." types " " sums "," factors "," sums ";"
#define TWO "{%0, %1}"
#define FOUR "{%0, %1, %2, %3}"
#define LONG "{%4, %5, %6, %7}, {%8, %9}"
#define SHORT "{%4, %5}, {%8}"
STEP(Half, MMA("m16n8k16", "f32.f16.f16.f32", FOUR, LONG));
STEP(HalfShort, MMA("m16n8k8", "f32.f16.f16.f32", FOUR, SHORT));
STEP(HalfSums, MMA("m16n8k16", "f16.f16.f16.f16", TWO, LONG));
STEP(Bfloat, MMA("m16n8k16", "f32.bf16.bf16.f32", FOUR, LONG));
STEP(Tf32, MMA("m16n8k8", "f32.tf32.tf32.f32", FOUR, LONG));
STEP(Tf32Short, MMA("m16n8k4", "f32.tf32.tf32.f32", FOUR, SHORT));
STEP(Bytes, MMA("m16n8k32", "s32.s8.s8.s32", FOUR, LONG));
STEP(BytesShort, MMA("m16n8k16", "s32.s8.s8.s32", FOUR, SHORT));
STEP(BytesSmall, MMA("m8n8k16", "s32.s8.s8.s32", TWO, "{%4}, {%8}"));
STEP(Double, "{.reg .f64 a, b, c, d; mov.b64 a, {%4, %5}; mov.b64 b, {%8, %9}; mov.b64 c, {%0, %1};"
             "mov.b64 d, {%2, %3};" MMA("m8n8k4", "f64.f64.f64.f64", "{c, d}",
                                        "{a}, {b}") "mov.b64 {%0, %1}, c; mov.b64 {%2, %3}, d;}");
STEP(Transpose, "movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;");

template <class Op, int CHAINS, int FMAS>
__global__ void chains(unsigned *out, const unsigned *in, int turns) {
    Sums sums[CHAINS];
    unsigned a[6], total = 0;
    float y[8];
    for (int i = 0; i < 6; i++) a[i] = in[threadIdx.x + i];
    for (int i = 0; i < 8; i++) y[i] = (float)in[i];
    for (int i = 0; i < 4 * CHAINS; i++) sums[i / 4].x[i % 4] = in[threadIdx.x + 8 + i];
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++) {
#pragma unroll
        for (int i = 0; i < STEPS; i++) {
            Op::step(sums[i % CHAINS], a);
#pragma unroll
            for (int k = 0; k < FMAS; k++) y[k % 8] = fmaf(y[k % 8], 0.75F, 1);
        }
    }
    for (int i = 0; i < 4 * CHAINS; i++) total += sums[i / 4].x[i % 4];
    for (int i = 0; FMAS && i < 8; i++) total += (unsigned)y[i];
    out[THREAD] = total;
}

template <class Op> static void unit() {
    unsigned *in = zeros<unsigned>(1024), *out = unwritten<unsigned>(SMS * 512);
    TIME("latency", chains<Op, 1, 0><<<SMS, 128>>>(out, in, TURNS));
    TIME("two_chains", chains<Op, 2, 0><<<SMS, 128>>>(out, in, TURNS));
    TIME("one_warp", chains<Op, 8, 0><<<SMS, 128>>>(out, in, TURNS));
    TIME("two_warps", chains<Op, 8, 0><<<SMS, 256>>>(out, in, TURNS));
    TIME("rate", chains<Op, 8, 0><<<SMS, 512>>>(out, in, TURNS));
    TIME("rate_of_one_chain", chains<Op, 1, 0><<<SMS, 512>>>(out, in, TURNS));
}

template <class Op> static void beside_fmas() {
    unsigned *in = zeros<unsigned>(1024), *out = unwritten<unsigned>(SMS * 512);
    TIME("2", chains<Op, 8, 2><<<SMS, 512>>>(out, in, TURNS));
    TIME("4", chains<Op, 8, 4><<<SMS, 512>>>(out, in, TURNS));
    TIME("8", chains<Op, 8, 8><<<SMS, 512>>>(out, in, TURNS));
    TIME("16", chains<Op, 8, 16><<<SMS, 512>>>(out, in, TURNS));
    TIME("4_in_one_warp", chains<Op, 8, 4><<<SMS, 128>>>(out, in, TURNS));
}

#define LDMATRIX(form, registers) \
    "ldmatrix.sync.aligned.m8n8." form ".shared.b16 " registers ", [%4];"
STEP(One, LDMATRIX("x1", "{%0}"));
STEP(Two, LDMATRIX("x2", TWO));
STEP(Four, LDMATRIX("x4", FOUR));
STEP(FourTransposed, LDMATRIX("x4.trans", FOUR));

// The tile holds zeros, so each load of a chain gives the next the same address.
template <class Load, int CHAINS, int PRODUCTS>
__global__ void loads(unsigned *out, int pitch, int turns) {
    __shared__ alignas(128) unsigned tile[2048];
    for (int i = threadIdx.x; i < 2048; i += blockDim.x) tile[i] = 0;
    __syncthreads(); // the tile is whole
    const unsigned row = (unsigned)__cvta_generic_to_shared(tile) + threadIdx.x % 32 * pitch;
    Sums loaded[CHAINS] = {}, sums[4] = {};
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++) {
#pragma unroll
        for (int i = 0; i < STEPS; i++) {
            const unsigned *x = loaded[i % CHAINS].x;
            const unsigned address[6] = {row + x[0] + i * 128},
                           a[6] = {x[0], x[1], x[2], x[3], x[0], x[1]};
#pragma unroll
            for (int k = 0; k < PRODUCTS; k++) Half::step(sums[(i * PRODUCTS + k) % 4], a);
            Load::step(loaded[i % CHAINS], address);
        }
    }
    unsigned total = 0;
    for (int i = 0; i < 4 * CHAINS; i++) total += loaded[i / 4].x[i % 4];
    for (int i = 0; i < 16; i++) total += sums[i / 4].x[i % 4];
    out[THREAD] = total;
}

template <class Load> static void matrix_loads() {
    unsigned *out = unwritten<unsigned>(SMS * 512);
    TIME("latency", loads<Load, 1, 0><<<SMS, 32>>>(out, 16, TURNS));
    TIME("latency_8_way", loads<Load, 1, 0><<<SMS, 32>>>(out, 128, TURNS));
    TIME("one_warp", loads<Load, 8, 0><<<SMS, 32>>>(out, 16, TURNS));
    TIME("rate", loads<Load, 4, 0><<<SMS, 512>>>(out, 16, TURNS));
    TIME("rate_2_way", loads<Load, 4, 0><<<SMS, 512>>>(out, 32, TURNS));
    TIME("rate_8_way", loads<Load, 4, 0><<<SMS, 512>>>(out, 128, TURNS / 4));
}

static void loads_and_products() {
    unsigned *out = unwritten<unsigned>(SMS * 512);
    TIME("1", loads<Four, 4, 1><<<SMS, 512>>>(out, 16, TURNS));
    TIME("2", loads<Four, 4, 2><<<SMS, 512>>>(out, 16, TURNS));
    TIME("4", loads<Four, 4, 4><<<SMS, 512>>>(out, 16, TURNS));
    TIME("4_in_one_warp", loads<Four, 4, 4><<<SMS, 128>>>(out, 16, TURNS));
}

int main(int argc, char **argv) {
    static const Family families[] = {{"mma_f16", unit<Half>},
                                      {"mma_f16_short", unit<HalfShort>},
                                      {"mma_f16_sums", unit<HalfSums>},
                                      {"mma_bf16", unit<Bfloat>},
                                      {"mma_tf32", unit<Tf32>},
                                      {"mma_tf32_short", unit<Tf32Short>},
                                      {"mma_s8", unit<Bytes>},
                                      {"mma_s8_short", unit<BytesShort>},
                                      {"mma_s8_small", unit<BytesSmall>},
                                      {"mma_f64", unit<Double>},
                                      {"movmatrix", unit<Transpose>},
                                      {"mma_beside_fmas", beside_fmas<Half>},
                                      {"short_mma_beside_fmas", beside_fmas<HalfShort>},
                                      {"ldmatrix_x1", matrix_loads<One>},
                                      {"ldmatrix_x2", matrix_loads<Two>},
                                      {"ldmatrix_x4", matrix_loads<Four>},
                                      {"ldmatrix_x4_trans", matrix_loads<FourTransposed>},
                                      {"ldmatrix_and_mma", loads_and_products}};
    return run_families(families, argc, argv);
}
