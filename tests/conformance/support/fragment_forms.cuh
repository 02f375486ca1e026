// Every form of wmma.load, wmma.store and ldmatrix, as functions of a form's number.
#ifndef CONFORMANCE_FRAGMENT_FORMS_CUH
#define CONFORMANCE_FRAGMENT_FORMS_CUH

#include "fragments.cuh"

// clang-format off
// X(the opcode up to its space, its type, the bytes of an element, its registers)
#define LAYOUTS(X, start, shape, type, ...) \
    X("wmma." #start ".sync.aligned.row." #shape, "." #type, __VA_ARGS__) \
    X("wmma." #start ".sync.aligned.col." #shape, "." #type, __VA_ARGS__)
#define SUMS(X, start, shape) \
    LAYOUTS(X, start, shape, f16, 2, 4) LAYOUTS(X, start, shape, f32, 4, 8) \
    LAYOUTS(X, start, shape, s32, 4, 8)
#define ALL_SUMS(X, start) \
    SUMS(X, start, m16n16k16) SUMS(X, start, m32n8k16) SUMS(X, start, m8n32k16) \
    LAYOUTS(X, start, m16n16k8, f32, 4, 8) LAYOUTS(X, start, m8n8k4, f64, 8, TWO_DOUBLES)
#define FACTORS(X, start, shape, bf16_registers, byte_registers) \
    LAYOUTS(X, start, shape, f16, 2, 8) LAYOUTS(X, start, shape, bf16, 2, bf16_registers) \
    LAYOUTS(X, start, shape, s8, 1, byte_registers)
#define LOAD_FORMS(X) \
    FACTORS(X, load.a, m16n16k16, 4, 2) FACTORS(X, load.b, m16n16k16, 4, 2) \
    FACTORS(X, load.a, m32n8k16, 8, 4) FACTORS(X, load.b, m32n8k16, 2, 1) \
    FACTORS(X, load.a, m8n32k16, 2, 1) FACTORS(X, load.b, m8n32k16, 8, 4) \
    LAYOUTS(X, load.a, m16n16k8, tf32, 4, 4) LAYOUTS(X, load.b, m16n16k8, tf32, 4, 4) \
    LAYOUTS(X, load.a, m8n8k4, f64, 8, ONE_DOUBLE) LAYOUTS(X, load.b, m8n8k4, f64, 8, ONE_DOUBLE) \
    ALL_SUMS(X, load.c)
#define STORE_FORMS(X) ALL_SUMS(X, store.d)
#define LDMATRIX_FORMS(X) \
    X("x1", 1) X("x2", 2) X("x4", 4) X("x1.trans", 1) X("x2.trans", 2) X("x4.trans", 4)
// clang-format on

#define FIRST_ONE_DOUBLE "{d0}"
#define FIRST_TWO_DOUBLES "{d0, d1}"
#define WITH_DOUBLES(text)                                              \
    "{.reg .f64 d<2>; mov.b64 d0, {%0, %1}; mov.b64 d1, {%2, %3};" text \
    "; mov.b64 {%0, %1}, d0; mov.b64 {%2, %3}, d1;}"
#define WITH_1(text) text ";"
#define WITH_2 WITH_1
#define WITH_4 WITH_1
#define WITH_8 WITH_1
#define WITH_ONE_DOUBLE WITH_DOUBLES
#define WITH_TWO_DOUBLES WITH_DOUBLES

#define NAME_FORM(start, type, ...) start type,
#define NAME_LDMATRIX(count, ...) "ldmatrix." count,
static const char *const wmma_names[] = {LOAD_FORMS(NAME_FORM) STORE_FORMS(NAME_FORM)};
static const char *const ldmatrix_names[] = {LDMATRIX_FORMS(NAME_LDMATRIX)};
#define COUNT_FORM(...) +1
enum {
    LOADS = LOAD_FORMS(COUNT_FORM),
    WMMA_FORMS = LOADS STORE_FORMS(COUNT_FORM),
    LDMATRIX_COUNT = LDMATRIX_FORMS(COUNT_FORM)
};

/// Defines a function that does one load or store, of a tile whose rows are `pitch` bytes apart.
#define WMMA_FUNCTION(name, LOAD, STORE)                                                           \
    __device__ __noinline__ static Registers name(int form, Registers r, size_t tile, int pitch) { \
        LOAD_FORMS(LOAD)                                                                           \
        STORE_FORMS(STORE)                                                                         \
        return r;                                                                                  \
    }
#define WMMA_CASE(text, bytes, registers)            \
    if (form-- == 0)                                 \
        asm volatile(WITH_##registers(text)          \
                     : EIGHT("+r", r)                \
                     : "l"(tile), "r"(pitch / bytes) \
                     : "memory");
#define LOAD_FROM(space, start, type, bytes, registers) \
    WMMA_CASE(start space type " " FIRST_##registers ", [%8], %9", bytes, registers)
#define STORE_TO(space, start, type, bytes, registers) \
    WMMA_CASE(start space type " [%8], " FIRST_##registers ", %9", bytes, registers)
#define LOAD_GLOBAL(...) LOAD_FROM(".global", __VA_ARGS__)
#define STORE_GLOBAL(...) STORE_TO(".global", __VA_ARGS__)
#define LOAD_SHARED(...) LOAD_FROM(".shared", __VA_ARGS__)
#define STORE_SHARED(...) STORE_TO(".shared", __VA_ARGS__)
WMMA_FUNCTION(wmma_global, LOAD_GLOBAL, STORE_GLOBAL)
WMMA_FUNCTION(wmma_shared, LOAD_SHARED, STORE_SHARED)

__device__ __noinline__ static Registers ldmatrix(int form, const void *row) {
    Registers r = {};
#define LDMATRIX_CASE(count, registers)                                                   \
    if (form-- == 0)                                                                      \
        asm volatile("ldmatrix.sync.aligned.m8n8." count ".shared.b16 " FIRST_##registers \
                     ", [%8];"                                                            \
                     : EIGHT("+r", r)                                                     \
                     : "r"((b32)__cvta_generic_to_shared(row))                            \
                     : "memory");
    LDMATRIX_FORMS(LDMATRIX_CASE)
    return r;
}

#endif
