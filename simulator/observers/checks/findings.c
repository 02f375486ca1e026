#include "observers/checks/findings.h"

#include <stdio.h>

enum { MAX_PRINTED = 50, PARTIES = 2 };

static FindingList published, held;
static Map started, suppressions;
static FindingCounts of_launch;
static Map numbers_in_launch;
static Arena scratch;
static size_t printed;

static uint64_t full_key(const char *kind, Severity severity, uint64_t key) {
    return hash_mix(hash_bytes(severity, kind, strlen(kind)), key);
}

Finding *finding_find(const char *kind, Severity severity, uint64_t key) {
    needs_one_core("it has a finding");
    return pointer_from(map_get(&started, full_key(kind, severity, key)));
}

const FindingCounts *findings_of_launch(void) {
    static uint64_t serial;
    if (serial != running.op->serial) {
        of_launch.count = 0;
        map_free(&numbers_in_launch);
    }
    serial = running.op->serial;
    return &of_launch;
}

static void count_in_launch(const char *kind, uint64_t key) {
    findings_of_launch();
    uint64_t *number = map_at(&numbers_in_launch, key);
    if (!*number) {
        LIST_PUSH(of_launch, (FindingCount){kind, .key = key});
        *number = of_launch.count;
    }
    of_launch.items[*number - 1].count++;
}

// One that has been suppressed would be again.
void finding_count_again(FindingCount count) {
    Finding *finding = pointer_from(map_get(&started, count.key));
    if (finding) finding->count += count.count;
}

Finding *finding_start(const char *kind, Severity severity, uint64_t key) {
    needs_one_core("it has a finding");
    key = full_key(kind, severity, key);
    if (running.launch) count_in_launch(kind, key);
    uint64_t *known = map_at(&started, key);
    if (*known) {
        ((Finding *)pointer_from(*known))->count++;
        return NULL;
    }
    Finding *finding =
        heap_copy(&(Finding){kind, severity, .count = 1, .key = key}, sizeof *finding);
    *known = (uintptr_t)finding;
    return finding;
}

#define FORMATTED(result, pattern)                          \
    va_list arguments;                                      \
    va_start(arguments, pattern);                           \
    char *(result) = heap_text_of_list(pattern, arguments); \
    va_end(arguments)

const char *scratch_text(const char *pattern, ...) {
    FORMATTED(text, pattern);
    return arena_keep(&scratch, text);
}

void finding_title(Finding *finding, const char *pattern, ...) {
    FORMATTED(text, pattern);
    finding->title = text;
}

void finding_at(Finding *finding, SourceLine line, const char *pattern, ...) {
    FORMATTED(text, pattern);
    LIST_PUSH(finding->locations, (Location){line, text});
}

void finding_note(Finding *finding, const char *pattern, ...) {
    FORMATTED(text, pattern);
    LIST_PUSH(finding->notes, text);
}

const char *(*advice_translator)(const char *advice);

void finding_advise(Finding *finding, int lesson, const char *pattern, ...) {
    FORMATTED(text, pattern);
    free(finding->advice);
    finding->advice = heap_text("%s", advice_translator ? advice_translator(text) : text);
    free(text);
    finding->lesson = lesson;
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {
        [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error", [SEVERITY_ADVICE] = "advice"};
    return names[severity];
}

void finding_clear(Finding *finding) {
    FOR_EACH (location, finding->locations) free(location->remark);
    FOR_EACH (note, finding->notes) free(*note);
    LIST_FREE(finding->locations);
    LIST_FREE(finding->notes);
    free(finding->title);
    free(finding->advice);
}

// Its later repeats count towards `instead`, or start anew if that is NULL.
static void discard(Finding *finding, Finding *instead) {
    *map_at(&started, finding->key) = (uintptr_t)instead;
    finding_clear(finding);
    free(finding);
}

static const char *place_text(SourceLine line) {
    return line.file ? scratch_text("%s:%u", basename(line.file), line.line) : "(no line)";
}

static void print_locations(FILE *out, const Finding *finding) {
    int place_width = 0, code_width = 0;
    Arena quotes = {0};
    FOR_EACH (location, finding->locations) {
        LIST_PUSH(quotes, source_text(location->line));
        place_width = MAX(place_width, (int)strlen(place_text(location->line)));
        code_width = MAX(code_width, (int)strlen(quotes.items[quotes.count - 1]));
    }
    for (size_t i = 0; i < quotes.count; i++)
        fprintf(out, "  %-*s  %-*s   %s\n", place_width,
                place_text(finding->locations.items[i].line), code_width, (char *)quotes.items[i],
                finding->locations.items[i].remark);
    arena_free(&quotes);
}

char *finding_text(const Finding *finding) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out) return heap_text("%s\n", finding->title);
    fprintf(out, "%s: %s\n", severity_name(finding->severity), finding->title);
    print_locations(out, finding);
    FOR_EACH (note, finding->notes) fprintf(out, "  %s\n", *note);
    fprintf(out, "  %s", finding->advice);
    if (finding->lesson) fprintf(out, " See lesson %02d.", finding->lesson);
    fputc('\n', out);
    fclose(out);
    return text;
}

// The same for two findings of a kind whose parties are on the same lines, in either order.
static uint64_t parties_key(const Finding *finding) {
    uint64_t key = hash_bytes(finding->severity, finding->kind, strlen(finding->kind));
    if (!finding->locations.count || !finding->locations.items[0].line.file) return finding->key;
    for (size_t i = 0; i < MIN(finding->locations.count, PARTIES); i++) {
        SourceLine line = finding->locations.items[i].line;
        if (line.file) key += hash_bytes(line.line, line.file, strlen(line.file));
    }
    return key;
}

static void print_up_to_a_draft(void) {
    while (printed < published.count && !published.items[printed]->draft) {
        const Finding *finding = published.items[printed++];
        if (printed > MAX_PRINTED && strcmp(finding->kind, "unsupported") != 0) continue;
        char *text = finding_text(finding);
        fflush(stdout);
        fputs(text, stderr);
        if (printed == MAX_PRINTED) fputs("Any further findings go only to the report.\n", stderr);
        free(text);
    }
}

void findings_finish_drafts(void) {
    for (size_t i = printed; i < published.count; i++) published.items[i]->draft = 0;
    print_up_to_a_draft();
}

void finding_publish(Finding *finding) {
    static Map by_parties;
    arena_free(&scratch);
    uint64_t *first = map_at(&by_parties, parties_key(finding));
    if (*first) {
        ((Finding *)pointer_from(*first))->count += finding->count;
        discard(finding, pointer_from(*first));
        return;
    }
    *first = (uintptr_t)finding;
    LIST_PUSH(published, finding);
    print_up_to_a_draft();
}

void finding_hold(Finding *finding, uint64_t suppression) {
    arena_free(&scratch);
    finding->suppression = suppression;
    LIST_PUSH(held, finding);
}

void findings_suppress(uint64_t suppression) {
    if (map_get(&suppressions, suppression)) return;
    needs_one_core("it may have a finding");
    *map_at(&suppressions, suppression) = true;
}

void findings_release(void) {
    FOR_EACH (finding, held) {
        if (map_get(&suppressions, (*finding)->suppression))
            discard(*finding, NULL);
        else
            finding_publish(*finding);
    }
    held.count = 0;
    findings_finish_drafts();
}

const FindingList *findings_published(void) {
    return &published;
}

size_t findings_count(Severity severity) {
    size_t count = 0;
    FOR_EACH (finding, published) count += (*finding)->severity == severity;
    return count;
}
