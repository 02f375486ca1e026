// Registers for the tensor cores' instructions, written as PTX so that every form can be tried.
#ifndef CONFORMANCE_FRAGMENTS_CUH
#define CONFORMANCE_FRAGMENTS_CUH

#include "check.h"
#include "samples.cuh"

enum { LANES = 32, MOST_REGISTERS = 8 };

/// As many registers as any fragment has. A double takes two of them.
struct Fragment {
    b32 words[MOST_REGISTERS][LANES];
};

/// One lane's part of a fragment.
struct Registers {
    b32 x[MOST_REGISTERS];
};

__device__ inline Registers read_registers(const Fragment &from) {
    Registers registers;
    for (int i = 0; i < MOST_REGISTERS; i++) registers.x[i] = from.words[i][threadIdx.x];
    return registers;
}

__device__ __noinline__ static void write_registers(Fragment &to, Registers registers) {
    for (int i = 0; i < MOST_REGISTERS; i++) to.words[i][threadIdx.x] = registers.x[i];
}

/// The operands of an asm statement.
#define EIGHT(constraint, r)                                                        \
    constraint(r.x[0]), constraint(r.x[1]), constraint(r.x[2]), constraint(r.x[3]), \
        constraint(r.x[4]), constraint(r.x[5]), constraint(r.x[6]), constraint(r.x[7])

/// The first so many of the first eight operands.
#define FIRST_1 "{%0}"
#define FIRST_2 "{%0, %1}"
#define FIRST_4 "{%0, %1, %2, %3}"
#define FIRST_8 "{%0, %1, %2, %3, %4, %5, %6, %7}"

/// Prints a hash of some words, after all of them if `verbose`.
inline void print_words(const char *name, const void *bytes, size_t size, bool verbose) {
    b64 hash = 0;
    for (size_t i = 0; i < size / sizeof(b32); i++) {
        const b32 word = ((const b32 *)bytes)[i];
        if (verbose) printf("%x%c", word, i % LANES == LANES - 1 ? '\n' : ' ');
        hash = (hash ^ word) * 0x9e3779b97f4a7c15 + 1;
        hash ^= hash >> 29;
    }
    printf("%016llx %s\n", hash, name);
}

#endif
