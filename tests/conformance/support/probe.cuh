// The device side of a program of exact operations. One thread takes one sample, and every thread
// records the same operations in the same order.
#ifndef CONFORMANCE_PROBE_CUH
#define CONFORMANCE_PROBE_CUH

#include "samples.cuh"

enum { MAX_OPERATIONS = 640, NAME_LENGTH = 124, SCRATCH_BYTES = 64 };

/// How to read a result's bits, which decides what counts as a NaN.
enum Kind { KIND_INTEGER, KIND_F16, KIND_BF16, KIND_F16X2, KIND_BF16X2, KIND_F32, KIND_F64 };

struct Operation {
    char name[NAME_LENGTH];
    Kind kind;
};

struct __align__(16) Outcome {
    b64 a, b, c, result;
};

struct Table {
    uint4 scratch[SAMPLES][SCRATCH_BYTES / sizeof(uint4)];
    Outcome outcomes[MAX_OPERATIONS][SAMPLES];
    Operation operations[MAX_OPERATIONS];
    int count;
};

struct Probe {
    const Sample *sample;
    void *scratch;      ///< SCRATCH_BYTES of global memory, this thread's own
    const char *prefix; ///< goes before each name, to tell one type's run from another's
    Table *table;
    int count;
};

__device__ inline int sample_index(void) {
    return (int)(blockIdx.x * blockDim.x + threadIdx.x);
}

__device__ inline int append(char *name, int length, const char *text) {
    while (*text && length < NAME_LENGTH - 1) name[length++] = *text++;
    return length;
}

__device__ __noinline__ static void store_outcome(Table *table, int index, const char *prefix,
                                                  const char *name, Kind kind, b64 a, b64 b, b64 c,
                                                  b64 result) {
    if (index >= MAX_OPERATIONS) return; // the host refuses such a count
    table->outcomes[index][sample_index()] = Outcome{a, b, c, result};
    if (sample_index() != 0) return;
    Operation *operation = &table->operations[index];
    append(operation->name, append(operation->name, 0, prefix), name);
    operation->kind = kind;
}

template <class T> __device__ inline b64 bits_of(T value) {
    return (b64)value;
}
__device__ inline b64 bits_of(float value) {
    return __float_as_uint(value);
}
__device__ inline b64 bits_of(double value) {
    return __double_as_longlong(value);
}

template <class T> constexpr Kind kind_of = KIND_INTEGER;
template <> constexpr Kind kind_of<float> = KIND_F32;
template <> constexpr Kind kind_of<double> = KIND_F64;

template <class A, class B, class C, class R>
__device__ inline void record(Probe &p, const char *name, A a, B b, C c, R result) {
    store_outcome(p.table, p.count++, p.prefix, name, kind_of<R>, bits_of(a), bits_of(b),
                  bits_of(c), bits_of(result));
}

/// Declares a, b and c of type T, from the sample's operands of a PTX type.
#define OPERANDS(T, type)                                                 \
    const T a = (T)p.sample->of_##type[0], b = (T)p.sample->of_##type[1], \
            c = (T)p.sample->of_##type[2]
/// Records an expression of a, b and c, under its own text or under a name.
#define EXPR(...) record(p, #__VA_ARGS__, a, b, c, (__VA_ARGS__))
#define NAMED(name, ...) record(p, name, a, b, c, (__VA_ARGS__))

#define REGISTER_b16 "h"
#define REGISTER_f16 "h"
#define REGISTER_bf16 "h"
#define REGISTER_b32 "r"
#define REGISTER_f16x2 "r"
#define REGISTER_bf16x2 "r"
#define REGISTER_b64 "l"
#define REGISTER_f32 "f"
#define REGISTER_f64 "d"
#define KIND_b16 KIND_INTEGER
#define KIND_b32 KIND_INTEGER
#define KIND_b64 KIND_INTEGER
#define KIND_f16 KIND_F16
#define KIND_bf16 KIND_BF16
#define KIND_f16x2 KIND_F16X2
#define KIND_bf16x2 KIND_BF16X2
#define KIND_f32 KIND_F32
#define KIND_f64 KIND_F64

/// Records PTX that makes %0, of type R, from %1, %2 and %3, of types A, B and C.
#define ASM(R, name, code, A, B, C)                                                               \
    do {                                                                                          \
        const A x = p.sample->of_##A[0];                                                          \
        const B y = p.sample->of_##B[1];                                                          \
        const C z = p.sample->of_##C[2];                                                          \
        R d;                                                                                      \
        asm volatile("{" code "}"                                                                 \
                     : "=" REGISTER_##R(d)                                                        \
                     : REGISTER_##A(x), REGISTER_##B(y), REGISTER_##C(z));                        \
        store_outcome(p.table, p.count++, "", name, KIND_##R, bits_of(x), bits_of(y), bits_of(z), \
                      bits_of(d));                                                                \
    } while (0)

/// One instruction whose operands and result have the same type.
#define UNARY(op, T) ASM(T, op, op " %0, %1;", T, T, T)
#define BINARY(op, T) ASM(T, op, op " %0, %1, %2;", T, T, T)
#define TERNARY(op, T) ASM(T, op, op " %0, %1, %2, %3;", T, T, T)
/// One instruction from type A to type R.
#define CONVERT(op, R, A) ASM(R, op, op " %0, %1;", A, A, A)
/// One instruction that compares two values into a predicate.
#define COMPARE(op, T) \
    ASM(b32, op, ".reg .pred q; " op " q, %1, %2; selp.u32 %0, 1, 0, q;", T, T, T)

/// One instruction that compares two values into 1.0 or 0.0, which is then doubled. When the result
/// goes straight into a 64-bit integer, driver 580's optimiser makes it 1 instead of 1.0's bits.
#define SET_FLOAT(op, R, T) \
    ASM(R, op, ".reg ." #R " t; " op " t, %1, %2; add." #R " %0, t, t;", T, T, T)

/// Applies FORM to an instruction in each of its rounding modes, or with each comparison.
#define ROUNDED(FORM, head, tail, ...)  \
    FORM(head ".rn" tail, __VA_ARGS__); \
    FORM(head ".rz" tail, __VA_ARGS__); \
    FORM(head ".rm" tail, __VA_ARGS__); \
    FORM(head ".rp" tail, __VA_ARGS__)
#define EACH_ORDER(FORM, head, tail, ...) \
    FORM(head ".eq" tail, __VA_ARGS__);   \
    FORM(head ".ne" tail, __VA_ARGS__);   \
    FORM(head ".lt" tail, __VA_ARGS__);   \
    FORM(head ".le" tail, __VA_ARGS__);   \
    FORM(head ".gt" tail, __VA_ARGS__);   \
    FORM(head ".ge" tail, __VA_ARGS__)
#define EACH_FLOAT_ORDER(FORM, head, tail, ...)    \
    EACH_ORDER(FORM, head, tail, __VA_ARGS__);     \
    EACH_ORDER(FORM, head, "u" tail, __VA_ARGS__); \
    FORM(head ".num" tail, __VA_ARGS__);           \
    FORM(head ".nan" tail, __VA_ARGS__)

#endif
