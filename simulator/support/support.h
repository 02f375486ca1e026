/** @file What every layer of the simulator needs beyond the base library's lists and arenas. */
#ifndef SIM_SUPPORT_H
#define SIM_SUPPORT_H

#include "base/exit.h"
#include "base/heap.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/** Compiles a function once more for AVX2, and lets the loader pick the version to run. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#elif defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

/** Whether `word` is one of the space-separated `words`. */
bool is_one_of(const char *word, const char *words);
/** A C++ symbol as the learner wrote it, without scope of function, parameters or return type. */
char *readable_name(const char *symbol);

/** Asks that a large block, all of which is likely to be written, take few page faults. */
void prefer_huge_pages(void *block, size_t size);

static inline uint64_t round_up(uint64_t value, uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
