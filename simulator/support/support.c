#include "support/support.h"

#include <stdio.h>
#include <unistd.h>

// From the C++ ABI, whose header is not C.
char *cxa_demangle(const char *symbol, char *buffer, size_t *length,
                   int *status) __asm__("__cxa_demangle");

void out_of_memory(void) {
    fflush(stdout);
    fputs("error: this machine has too little memory for the simulator to go on.\n"
          "  Try a smaller size.\n",
          stderr);
    _exit(EXIT_CANNOT_RUN);
}

static void *must(void *memory) {
    if (!memory) out_of_memory();
    return memory;
}

void *allocate(size_t count, size_t size) {
    return must(calloc(MAX(count, 1), MAX(size, 1)));
}

void *allocate_aligned(size_t size) {
    size = round_up(MAX(size, 1), 64);
    return memset(must(aligned_alloc(64, size)), 0, size);
}

void *duplicate(const void *bytes, size_t size) {
    void *copy = must(malloc(MAX(size, 1)));
    return size ? memcpy(copy, bytes, size) : copy;
}

void *reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity) return items;
    *capacity = MAX(MAX(needed, 4), *capacity * 2);
    return must(reallocarray(items, *capacity, item_size));
}

void *arena_allocate(Arena *arena, size_t size) {
    void *memory = allocate(1, size);
    LIST_PUSH(*arena, memory);
    return memory;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_allocate(arena, length + 1), text, length);
}

void arena_free(Arena *arena) {
    FOR_EACH (memory, *arena) free(*memory);
    LIST_FREE(*arena);
}

char *format_list(const char *pattern, va_list arguments) {
    char *text = NULL;
    return must(vasprintf(&text, pattern, arguments) < 0 ? NULL : text);
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text = format_list(pattern, arguments);
    va_end(arguments);
    return text;
}

bool is_one_of(const char *word, const char *words) {
    size_t length = strlen(word);
    while (*words) {
        size_t candidate = strcspn(words, " ");
        if (candidate == length && memcmp(words, word, length) == 0) return true;
        words += candidate + (words[candidate] == ' ');
    }
    return false;
}

char *readable_name(const char *symbol) {
    const char *mangled = strstr(symbol, "_Z"); // relocatable code prefixes its static names
    char *full = mangled ? cxa_demangle(mangled, NULL, NULL, NULL) : NULL;
    if (!full) return format("%s", symbol);

    // Walk back over the parameters, then over the name up to a return type or an enclosing ")::".
    size_t end = strlen(full);
    int depth = 0;
    if (end && full[end - 1] == ')') {
        do {
            end--;
            depth += (full[end] == ')') - (full[end] == '(');
        } while (end && depth);
    }
    size_t start = end;
    for (; start; start--) {
        char previous = full[start - 1];
        if (!depth && (previous == ' ' || previous == ')')) break;
        depth += (previous == '>') - (previous == '<');
    }
    start += strspn(full + start, ":");
    char *name = format("%.*s", (int)(end > start ? end - start : 0), full + start);
    free(full);
    return name;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, MIN(sizeof word, size - at));
        hash = hash_mix(hash, word);
    }
    return hash;
}
