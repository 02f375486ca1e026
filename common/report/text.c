#include "common/report/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef union Block {
    union Block *older;
    max_align_t alignment;
} Block;

// Keeps every block reachable, so that leak checkers report only real leaks.
static Block *volatile newest_block;

void fatal(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}

void *lasting_memory(size_t bytes) {
    Block *block = calloc(1, sizeof *block + bytes);
    if (!block) fatal(STATUS_FAILED, "the host is out of memory");
    block->older = newest_block;
    newest_block = block;
    return block + 1;
}

void *with_room(void *items, size_t count, size_t item_bytes) {
    bool is_full = (count & (count - 1)) == 0; // capacities are powers of two
    if (!is_full) return items;
    void *larger = lasting_memory((count ? 2 * count : 1) * item_bytes);
    if (count) memcpy(larger, items, count * item_bytes);
    return larger;
}

char *text_of_list(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t bytes = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = lasting_memory(bytes);
    vsnprintf(text, bytes, format, arguments);
    return text;
}

char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_of_list(format, arguments);
    va_end(arguments);
    return text;
}

bool same_text(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

char *cut(char **rest, const char *separator) {
    char *first = *rest;
    char *end = first ? strstr(first, separator) : NULL;
    if (end) *end = '\0';
    *rest = end ? end + strlen(separator) : NULL;
    return first;
}

char *read_stream(FILE *in) {
    char *text = NULL;
    size_t length = 0;
    for (int c = getc(in); c != EOF; c = getc(in)) {
        if (c == '\r') continue;
        text = with_room(text, length, 1);
        text[length++] = (char)c;
    }
    text = with_room(text, length, 1);
    const char *byte_order_mark = "\xEF\xBB\xBF";
    return starts_with(text, byte_order_mark) ? text + strlen(byte_order_mark) : text;
}

char *read_file(const char *path) {
    FILE *in = fopen(path, "r");
    if (!in) return NULL;
    char *text = read_stream(in);
    fclose(in);
    return text;
}

static const char *with_commas(double whole) {
    const char *digits = text_of("%.0f", fabs(whole));
    size_t length = strlen(digits);
    char *text = lasting_memory(2 * length + 2);
    char *end = text;
    if (whole < 0) *end++ = '-';
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) *end++ = ',';
        *end++ = digits[i];
    }
    return text;
}

static const char *three_digits(double value) {
    double size = fabs(value);
    if (size >= 1e15) return text_of("%.3g", value);
    if (size >= 99.95 || value == floor(value)) return with_commas(value);
    return text_of("%#.3g", value);
}

// Each unit's prefixes, largest first. Bandwidth stops at GB/s, as data sheets do.
static const struct {
    const char *unit, *shown;
    double scale;
} prefixes[] = {
    {"s", "s", 1},
    {"s", "ms", 1e-3},
    {"s", "us", 1e-6},
    {"s", "ns", 1e-9},
    {"B", "GiB", 0x1p30},
    {"B", "MiB", 0x1p20},
    {"B", "KiB", 0x1p10},
    {"B/s", "GB/s", 1e9},
    {"B/s", "MB/s", 1e6},
    {"B/s", "kB/s", 1e3},
    {"FLOP/s", "TFLOP/s", 1e12},
    {"FLOP/s", "GFLOP/s", 1e9},
    {"FLOP/s", "MFLOP/s", 1e6},
};

const char *with_unit(double value, const char *unit) {
    if (isnan(value)) return "-";
    if (same_text(unit, "%")) return text_of("%s%%", three_digits(round(value * 1e12) / 1e10));
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        bool is_tiny_time = value != 0 && same_text(prefixes[i].shown, "ns"); // as "0.181 ns"
        if (same_text(unit, prefixes[i].unit) &&
            (fabs(value) >= prefixes[i].scale || is_tiny_time)) {
            double scaled = round(value / prefixes[i].scale * 1e9) / 1e9;
            return text_of("%s %s", three_digits(scaled), prefixes[i].shown);
        }
    }
    bool is_attached = !*unit || same_text(unit, "x");
    return text_of("%s%s%s", three_digits(value), is_attached ? "" : " ", unit);
}
