/** @file Allocation, lists and text, for every layer of the simulator. */
#ifndef SIM_SUPPORT_H
#define SIM_SUPPORT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_CANNOT_RUN = 77 };

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/** Compiles a function once more for AVX2, and lets the loader pick the version to run. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#elif defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

_Noreturn void out_of_memory(void);
/** Zeroed memory. Like the other allocators here, it ends the program rather than fail. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
/** Zeroed memory that starts on a cache line. */
void *allocate_aligned(size_t size) __attribute__((returns_nonnull));
/** A copy of `size` bytes. */
void *duplicate(const void *bytes, size_t size) __attribute__((returns_nonnull));
/** Makes room for `needed` items. */
void *reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));

/** A growable array. All zeros is an empty one. */
#define LIST(type)       \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }
#define LIST_RESERVE(list, needed)                     \
    ((list).items = (__typeof__((list).items))reserve( \
         (void *)(list).items, &(list).capacity, (needed), sizeof(__typeof__(*(list).items))))
#define LIST_PUSH(list, ...)                                                       \
    do {                                                                           \
        if ((list).count == (list).capacity) LIST_RESERVE(list, (list).count + 1); \
        (list).items[(list).count] = (__VA_ARGS__);                                \
        (list).count++;                                                            \
    } while (0)
/** Lengthens a list to at least `length` items, with zeros. */
#define LIST_EXTEND(list, length)                                                  \
    do {                                                                           \
        if ((list).count < (length)) {                                             \
            LIST_RESERVE(list, length);                                            \
            memset((void *)((list).items + (list).count), 0,                       \
                   ((length) - (list).count) * sizeof(__typeof__(*(list).items))); \
            (list).count = (length);                                               \
        }                                                                          \
    } while (0)
#define LIST_REMOVE(list, index)                                                    \
    memmove((void *)((list).items + (index)), (void *)((list).items + (index) + 1), \
            (--(list).count - (index)) * sizeof(__typeof__(*(list).items)))
#define LIST_FREE(list) (free((void *)(list).items), memset(&(list), 0, sizeof(list)))
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its argument
/** Visits a pointer to each item. */
#define FOR_EACH(item, list)                               \
    for (__typeof__((list).items + 0) item = (list).items; \
         (item) && (item) < (list).items + (list).count; (item)++)
// NOLINTEND(bugprone-macro-parentheses)

/** Memory that is freed all at once. */
typedef LIST(void *) Arena;
void *arena_allocate(Arena *arena, size_t size) __attribute__((returns_nonnull));
char *arena_text(Arena *arena, const char *text, size_t length) __attribute__((returns_nonnull));
void arena_free(Arena *arena);

/** Formats into memory that the caller frees. */
char *format(const char *pattern, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
char *format_list(const char *pattern, va_list arguments) __attribute__((returns_nonnull));
/** Whether `word` is one of the space-separated `words`. */
bool is_one_of(const char *word, const char *words);
/** A C++ symbol as the learner wrote it, without scope of function, parameters or return type. */
char *readable_name(const char *symbol);

static inline uint64_t round_up(uint64_t value, uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
