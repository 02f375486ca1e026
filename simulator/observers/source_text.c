// Quotes a line of source, however the file was saved.
#include "observers/source.h"

#include "base/text.h"

#include <ctype.h>

enum { MAX_QUOTED_BYTES = 56 };

static Map files; // their texts, by a hash of the path

void source_provide(const char *path, const char *text) {
    *map_at(&files, hash_bytes(0, path, strlen(path))) = (uintptr_t)text;
}

// A file from some line on, or NULL if it cannot be read. Each file is read once, and kept.
static const char *text_from(SourceLine line) {
    if (!line.file) return NULL;
    uint64_t *kept = map_at(&files, hash_bytes(0, line.file, strlen(line.file)));
    if (!*kept) *kept = (uintptr_t)read_file(line.file);
    const char *text = pointer_from(*kept);
    for (uint32_t number = 1; text && *text && number < line.line; text++) number += *text == '\n';
    return text;
}

static size_t length_before_comment(const char *text) {
    bool in_string = false;
    size_t at = 0, end = strcspn(text, "\n");
    for (; at < end && (in_string || !starts_with(text + at, "//")); at++)
        in_string ^= text[at] == '"';
    while (at && isspace((unsigned char)text[at - 1])) at--;
    return at;
}

char *source_code(SourceLine line) {
    const char *text = line.line ? text_from(line) : NULL;
    if (!text) return heap_text("%s", "");
    text += strspn(text, " \t");
    return heap_text("%.*s", (int)length_before_comment(text), text);
}

char *source_text_within(SourceLine line, size_t most_bytes) {
    char *text = source_code(line);
    size_t length = strlen(text);
    bool is_cut = length > most_bytes;
    if (is_cut) length = most_bytes - 3;
    while (is_cut && length && (text[length] & 0xc0) == 0x80) length--; // not within a character
    char *quoted = heap_text("%.*s%s", (int)length, text, is_cut ? "..." : "");
    for (char *at = quoted; *at; at++)
        if ((unsigned char)*at < ' ') *at = ' '; // a tab, or anything a terminal would obey
    free(text);
    return quoted;
}

char *source_text(SourceLine line) {
    return source_text_within(line, MAX_QUOTED_BYTES);
}

bool source_may_hold(const char *path, uint32_t first_line, uint32_t last_line, const char *word) {
    const char *text = text_from((SourceLine){path, first_line});
    for (uint32_t line = first_line; text && line <= last_line; line++) {
        if (memmem(text, length_before_comment(text), word, strlen(word))) return true;
        text = strchrnul(text, '\n');
        text += *text == '\n';
    }
    return !text;
}
