#include "support/support.h"

#include <ctype.h>
#include <sys/mman.h>

// From the C++ ABI, whose header is not C.
char *cxa_demangle(const char *symbol, char *buffer, size_t *length,
                   int *status) __asm__("__cxa_demangle");

bool is_one_of(const char *word, const char *words) {
    size_t length = strlen(word);
    while (*words) {
        size_t candidate = strcspn(words, " ");
        if (candidate == length && memcmp(words, word, length) == 0) return true;
        words += candidate + (words[candidate] == ' ');
    }
    return false;
}

// For a symbol that the demangler refuses: the last of the names before any template or parameter.
static char *plain_identifier(const char *mangled) {
    const char *at = mangled + 2 + strspn(mangled + 2, "ZNKL"), *name = mangled;
    size_t length = strlen(mangled);
    while (isdigit((unsigned char)*at)) {
        char *start;
        size_t claimed = strtoul(at, &start, 10);
        if (claimed > strlen(start)) break;
        name = start, length = claimed, at = start + claimed;
    }
    return heap_text("%.*s", (int)length, name);
}

// The optimiser splits a small array into variables, NAME_$_0 and so on, and marks its copies of a
// function with `$` or `.` and a number.
static char *demangled(const char *symbol) {
    const char *piece = strstr(symbol, "_$_");
    char *whole =
        heap_text("%.*s", (int)(piece ? (size_t)(piece - symbol) : strcspn(symbol, "$.")), symbol);
    if (strncmp(whole, "_Z", 2) != 0) return whole;
    char *name = cxa_demangle(whole, NULL, NULL, NULL);
    if (!name) name = plain_identifier(whole);
    free(whole);
    return name;
}

// Relocatable code makes a static name unique with __nv_static_N_, N more characters, and a `_`.
static const char *without_file_prefix(const char *symbol) {
    static const char prefix[] = "__nv_static_";
    if (strncmp(symbol, prefix, strlen(prefix)) != 0) return symbol;
    char *rest;
    size_t length = strtoul(symbol + strlen(prefix), &rest, 10);
    return strlen(rest) > 2 && length < strlen(rest) - 2 ? rest + length + 2 : symbol;
}

char *readable_name(const char *symbol) {
    static const char initialiser[] = "__const_$_";
    if (strncmp(symbol, "$str", 4) == 0) return heap_text("a string literal");
    if (strncmp(symbol, initialiser, strlen(initialiser)) == 0) // then the function, and the array
        return heap_text("%s", strrchr(symbol, '$') + 2);
    char *full = demangled(without_file_prefix(symbol));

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
    if (strncmp(full + start, "_INTERNAL_", 10) == 0 && strstr(full + start, "::"))
        start = (size_t)(strstr(full + start, "::") + 2 - full); // nvcc's scope for a file
    char *name = heap_text("%.*s", (int)(end > start ? end - start : 0), full + start);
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

void prefer_huge_pages(void *block, size_t size) {
    enum { HUGE_PAGE = 2 << 20 };
    const size_t skipped = round_up((uintptr_t)block, HUGE_PAGE) - (uintptr_t)block;
    if (size >= skipped + HUGE_PAGE)
        madvise((char *)block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}
