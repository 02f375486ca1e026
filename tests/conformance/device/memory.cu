// Loads and stores of each width and space, generic pointers, local arrays and cp.async.
#include <cuda_pipeline.h>

#include "../support/exact.cuh"

struct Entry {
    char tag;
    double weight;
    short codes[3];
};

__constant__ int primes[8] = {2, 3, 5, 7, 11, 13, -17, 19};
__constant__ Entry entries[2] = {{'a', 0.25, {1, -2, 3}}, {'b', -1e300, {4, 5}}};
__device__ float weights[5] = {0.5F, -1.25F, 1e-40F};
__device__ float *second_weight = &weights[1];
__device__ const char *const words[] = {"zero", "one", "two"};
__device__ long long zeroed[4];

// Not inlined, so that the pointers stay generic.
template <class T> __device__ __noinline__ T load(const void *from, unsigned index) {
    return ((const T *)from)[index];
}
template <class T> __device__ __noinline__ void store(void *to, unsigned index, T value) {
    ((T *)to)[index] = value;
}

__device__ b64 fold(const void *bytes, int count) {
    b64 hash = 0;
    for (int i = 0; i < count; i++) hash = hash * 257 + ((const unsigned char *)bytes)[i];
    return hash;
}

__device__ void generic_accesses(Probe &p, const char *prefix, void *memory) {
    OPERANDS(unsigned, b32);
    p.prefix = prefix;
    store(memory, 0, make_uint4(a, b, c, ~a));
    store(memory, 1, make_ulonglong2(p.sample->of_b64[0], p.sample->of_b64[1]));
    EXPR(__isGlobal(memory) + 2 * __isShared(memory) + 4 * __isLocal(memory));
    EXPR(load<signed char>(memory, c % 32));
    EXPR(load<unsigned char>(memory, c % 32));
    EXPR(load<short>(memory, c % 16));
    EXPR(load<int>(memory, c % 8));
    EXPR(load<double>(memory, c % 4));
    EXPR(load<char4>(memory, c % 8).z);
    EXPR(load<short4>(memory, c % 4).w);
    EXPR(load<float2>(memory, c % 4).y);
    EXPR(load<int4>(memory, c % 2).z);
    store(memory, a % 32, (char)b);
    store(memory, b % 16, make_uchar2(c, a));
    store(memory, c % 8, make_ushort2(a, b));
    EXPR(fold(memory, 32));
    memset((char *)memory + a % 8, (int)b, c % 9);
    memcpy((char *)memory + 16 + b % 5, (char *)memory + a % 4, c % 12);
    EXPR(fold(memory, 32));
}

__device__ void each_space(Probe &p) {
    __shared__ uint4 in_shared[BLOCK][2];
    uint4 in_local[2];
    generic_accesses(p, "global: ", p.scratch);
    generic_accesses(p, "shared: ", in_shared[threadIdx.x]);
    generic_accesses(p, "local: ", in_local);
    p.prefix = "";
    OPERANDS(unsigned, b32);
    void *const spaces[] = {p.scratch, in_shared[threadIdx.x], in_local, primes};
    NAMED("a space for each lane", load<int>(spaces[a % 4], b % 8));
    const size_t offset = __cvta_generic_to_shared(in_shared[threadIdx.x]);
    NAMED("to shared and back", load<int>(__cvta_shared_to_generic(offset), 1));
}

__device__ void initialised_variables(Probe &p) {
    OPERANDS(unsigned, b32);
    static const short squares[] = {0, 1, 4, 9, 16};
    EXPR(primes[a % 8]);
    EXPR(entries[a % 2].weight);
    EXPR(entries[a % 2].codes[b % 3] + entries[c % 2].tag);
    EXPR(weights[a % 5]);
    EXPR(second_weight[a % 2]);
    EXPR(words[a % 3][b % 4]);
    EXPR(zeroed[a % 4]);
    EXPR(squares[a % 5]);
}

#define STORE(op, index, value) \
    asm volatile(op " [%0], %1;" : : "l"(&cells[index]), "r"(value) : "memory")
#define LOAD(code, address)                                                                 \
    asm volatile("{ .reg .b32 t<4>; " code "; }" : "=r"(loaded) : "l"(address) : "memory"); \
    NAMED(code, loaded)

__device__ void cache_hints(Probe &p) {
    OPERANDS(unsigned, b32);
    unsigned *cells = (unsigned *)p.scratch, loaded;
    STORE("st.global.cg.u32", 0, a);
    STORE("st.global.cs.u32", 1, b);
    STORE("st.global.wt.u32", 2, c);
    STORE("st.global.wb.u32", 3, a ^ b);
    asm volatile("prefetch.global.L2 [%0];" : : "l"(cells));
    LOAD("ld.global.ca.u32 %0, [%1]", &cells[a % 4]);
    LOAD("ld.global.cg.v2.u32 {t0, %0}, [%1]", cells);
    LOAD("ld.global.cs.v4.u32 {t0, t1, %0, t3}, [%1]", cells);
    LOAD("ld.global.cv.s8 %0, [%1]", (char *)cells + a % 16);
    LOAD("ld.global.L1::evict_last.L2::128B.u16 %0, [%1+-2]", cells + 2);
    EXPR(((volatile short *)cells)[a % 8]);
    EXPR(__ldg(&p.sample->of_f64[a % 3]));
    EXPR(__ldg((const short *)&p.sample->of_b16[a % 3]));
}

__device__ void local_arrays(Probe &p) {
    OPERANDS(unsigned, b32);
    unsigned sorted[12];
    for (int i = 0; i < 12; i++) {
        const unsigned value = (a + i * b) ^ (c >> i);
        int at = i;
        for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
        sorted[at] = value;
    }
    NAMED("insertion sort", sorted[c % 12]);
    char grid[5][7] = {{1, 2}, {3}};
    grid[a % 5][b % 7] = (char)c;
    NAMED("two dimensions", fold(grid, sizeof grid));
}

__device__ void asynchronous_copies(Probe &p) {
    OPERANDS(unsigned, b32);
    __shared__ uint4 staged[BLOCK][3];
    uint4 *source = (uint4 *)p.scratch, *mine = staged[threadIdx.x];
    *source = make_uint4(a, b, c, a + b);
    __pipeline_memcpy_async(&mine[0], source, 16);
    __pipeline_commit();
    __pipeline_memcpy_async(&mine[1].x, &source->z, 8);
    __pipeline_memcpy_async(&mine[1].z, &source->y, 4);
    __pipeline_commit();
    __pipeline_memcpy_async(&mine[2], source, 16, 6);
    __pipeline_commit();
    __pipeline_wait_prior(2);
    NAMED("cp.async of 16", fold(&mine[0], 16));
    __pipeline_wait_prior(0);
    NAMED("cp.async of 8 and 4", fold(&mine[1], 12));
    NAMED("cp.async with zero fill", fold(&mine[2], 16));
    asm volatile("cp.async.ca.shared.global [%0], [%1], 16, %2; cp.async.wait_all;"
                 :
                 : "r"((unsigned)__cvta_generic_to_shared(mine)), "l"(source), "r"(c % 17)
                 : "memory");
    __syncthreads();
    NAMED("cp.async seen by another warp", fold(staged[BLOCK - 1 - threadIdx.x], 16));
}

__device__ static void run_operations(Probe &p) {
    each_space(p);
    initialised_variables(p);
    cache_hints(p);
    local_arrays(p);
    asynchronous_copies(p);
}
