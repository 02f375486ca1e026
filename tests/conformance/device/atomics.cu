// Every atomic operation: alone, for its arithmetic, and contended, for its atomicity.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../support/exact.cuh"

// Records what the operation returns, and what it leaves.
#define ALONE(call)                \
    *cell = a;                     \
    NAMED(#call " returns", call); \
    NAMED(#call " leaves", *cell)

template <class T> __device__ void on_any_integer(Probe &p, T *cell, T a, T b, T c) {
    ALONE(atomicAdd(cell, b));
    ALONE(atomicMin(cell, b));
    ALONE(atomicMax(cell, b));
    ALONE(atomicAnd(cell, b));
    ALONE(atomicOr(cell, b));
    ALONE(atomicXor(cell, b));
    ALONE(atomicExch(cell, b));
    ALONE(atomicCAS(cell, b, c));
}

__device__ void on_words(Probe &p, unsigned *cell) {
    OPERANDS(unsigned, b32);
    on_any_integer(p, cell, a, b, c);
    ALONE(atomicSub(cell, b));
    ALONE(atomicInc(cell, b));
    ALONE(atomicDec(cell, b));
    ALONE(atomicMin((int *)cell, (int)b));
    ALONE(atomicMax((int *)cell, (int)b));
    ALONE(atomicAdd_block(cell, b));
    ALONE(atomicCAS_system(cell, b, c));
}

__device__ void on_double_words(Probe &p, b64 *cell) {
    OPERANDS(b64, b64);
    on_any_integer(p, cell, a, b, c);
    ALONE(atomicMin((long long *)cell, (long long)b));
    ALONE(atomicMax((long long *)cell, (long long)b));
}

template <class T> __device__ void on_floats(Probe &p, T *cell, T a, T b, T c) {
    ALONE(atomicAdd(cell, b));
}

template <class T>
__device__ void on_halves(Probe &p, const char *name, T *cell, const b16 *bits, Kind kind) {
    memcpy((void *)cell, &bits[0], sizeof *cell);
    T addend;
    memcpy((void *)&addend, &bits[1], sizeof addend);
    atomicAdd(cell, addend);
    b16 sum;
    memcpy(&sum, cell, sizeof sum);
    store_outcome(p.table, p.count++, p.prefix, name, kind, bits[0], bits[1], 0, sum);
}

__device__ void on_halfwords(Probe &p, b16 *cell) {
    OPERANDS(b16, b16);
    ALONE(atomicCAS(cell, b, c));
}

// FP32 atomic addition flushes subnormals in global memory, and keeps them in shared memory.
__device__ void alone(Probe &p, const char *prefix, uint4 *cells) {
    const float *singles = p.sample->of_f32;
    const double *doubles = p.sample->of_f64;
    char *bytes = (char *)cells;
    p.prefix = prefix;
    cells[0] = cells[1] = cells[2] = make_uint4(0, 0, 0, 0);
    on_words(p, (unsigned *)bytes);
    on_floats(p, (float *)(bytes + 4), singles[0], singles[1], singles[2]);
    on_double_words(p, (b64 *)(bytes + 8));
    on_floats(p, (double *)(bytes + 16), doubles[0], doubles[1], doubles[2]);
    on_halfwords(p, (b16 *)(bytes + 26));
    on_halves(p, "atomicAdd of half", (half *)(bytes + 30), p.sample->of_f16, KIND_F16);
    on_halves(p, "atomicAdd of bfloat16", (nv_bfloat16 *)(bytes + 32), p.sample->of_bf16,
              KIND_BF16);
}

#define ORDERED(code)                                                            \
    *cell = a;                                                                   \
    asm volatile("{ .reg .b32 t; " code "; }" : : "l"(cell), "r"(b) : "memory"); \
    NAMED(code, *cell)

__device__ void with_orders_and_scopes(Probe &p) {
    OPERANDS(unsigned, b32);
    unsigned *cell = (unsigned *)p.scratch;
    p.prefix = "";
    ORDERED("red.global.add.u32 [%0], %1");
    ORDERED("red.release.gpu.max.s32 [%0], %1");
    ORDERED("red.relaxed.sys.global.inc.u32 [%0], %1");
    ORDERED("atom.acq_rel.cta.xor.b32 t, [%0], %1");
    ORDERED("ld.acquire.gpu.u32 t, [%0]; add.u32 t, t, %1; st.release.gpu.u32 [%0], t");
    ORDERED(
        "ld.relaxed.sys.u32 t, [%0]; fence.sc.gpu; sub.u32 t, t, %1; st.relaxed.cta.u32 [%0], t");
    *cell = p.sample->of_f16x2[0];
    asm volatile("red.add.noftz.f16x2 [%0], %1;"
                 :
                 : "l"(cell), "r"(p.sample->of_f16x2[1])
                 : "memory");
    store_outcome(p.table, p.count++, "", "red.add.noftz.f16x2", KIND_F16X2, p.sample->of_f16x2[0],
                  p.sample->of_f16x2[1], 0, *cell);
}

struct Totals {
    unsigned bins[8], tickets, ticket_sum, wrapped, product;
    int least;
    float halves;
    b64 wide;
};
__device__ Totals block_totals[SAMPLES / BLOCK];

__device__ void multiply_atomically(unsigned *product, unsigned factor) {
    unsigned seen = 1, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(product, assumed, assumed * factor);
    } while (seen != assumed);
}

// Only results that are the same in any order are recorded.
__device__ void contended(Probe &p, const char *prefix, Totals *totals) {
    OPERANDS(unsigned, b32);
    p.prefix = prefix;
    if (threadIdx.x == 0) *totals = Totals{{0}, 0, 0, 0, 1, 0, 0, 0};
    __syncthreads();
    atomicAdd(&totals->bins[a % 8], b);
    atomicAdd(&totals->ticket_sum, atomicAdd(&totals->tickets, 1));
    atomicInc(&totals->wrapped, 10);
    atomicMin(&totals->least, (int)c);
    atomicAdd(&totals->halves, (float)(a % 64) / 2);
    atomicAdd(&totals->wide, p.sample->of_b64[0]);
    if (c % 4 == 0) multiply_atomically(&totals->product, a | 1);
    __syncthreads();
    EXPR(totals->bins[threadIdx.x % 8]);
    EXPR(totals->ticket_sum);
    EXPR(totals->wrapped);
    EXPR(totals->least);
    EXPR(totals->halves);
    EXPR(totals->wide);
    EXPR(totals->product);
}

__device__ static void run_operations(Probe &p) {
    __shared__ uint4 cells[BLOCK][3];
    __shared__ Totals totals;
    alone(p, "global: ", (uint4 *)p.scratch);
    alone(p, "shared: ", cells[threadIdx.x]);
    with_orders_and_scopes(p);
    contended(p, "global: ", &block_totals[blockIdx.x]);
    contended(p, "shared: ", &totals);
}
