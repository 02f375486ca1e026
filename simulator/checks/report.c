#include "checks/report.h"

#include <errno.h>
#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

enum { REPORT_FORMAT = 1 };

static char *path;
static LIST(char *) launches; // as text, which takes a tenth of the memory

void report_prepare(void) {
    const char *asked = getenv("WORKBOOK_SIM_REPORT");
    if (!asked || !*asked) return;
    char *folder = *asked == '/' ? NULL : getcwd(NULL, 0); // the program may leave it
    path = folder ? format("%s/%s", folder, asked) : format("%s", asked);
    free(folder);
    unsetenv("WORKBOOK_SIM_REPORT");
}

// JSON holds only UTF-8, and a source file may be in anything.
static json_t *text_json(const char *text) {
    json_t *json = json_string(text);
    if (json) return json;
    char *ascii = format("%s", text);
    for (char *at = ascii; *at; at++)
        if (*at & 0x80) *at = '?';
    json = json_string(ascii);
    free(ascii);
    return json;
}

static json_t *extent_json(Extent extent) {
    return json_pack("[I,I,I]", (json_int_t)extent.x, (json_int_t)extent.y, (json_int_t)extent.z);
}

static json_t *line_json(SourceLine line) {
    return json_pack("{s:o,s:I}", "file", text_json(line.file), "line", (json_int_t)line.line);
}

static json_t *counters_json(const uint64_t *counts, unsigned count, bool with_zeros) {
    json_t *object = json_object();
    for (unsigned i = 0; i < count; i++)
        if (counts[i] || with_zeros)
            json_object_set_new(object, counter_names[i], json_integer((json_int_t)counts[i]));
    return object;
}

static int compare_lines(const void *left, const void *right) {
    const SourceLine *a = &((const LineTally *)left)->line, *b = &((const LineTally *)right)->line;
    int by_file = strcmp(a->file, b->file);
    return by_file ? by_file : (a->line > b->line) - (a->line < b->line);
}

void report_launch(const Work *work, const Launch *launch) {
    LineTallies lines = {0};
    Tally whole = take_counts(launch->kernel, path ? &lines : NULL);
    if (!path) return;
    if (lines.count) qsort(lines.items, lines.count, sizeof(LineTally), compare_lines);
    json_t *by_line = json_array();
    FOR_EACH (line, lines) {
        json_t *entry = line_json(line->line);
        json_object_set_new(entry, "counters",
                            counters_json(line->tally.counts, LAUNCH_COUNTER_COUNT, false));
        json_array_append_new(by_line, entry);
    }
    json_t *entry =
        json_pack("{s:o,s:o,s:o,s:I,s:o,s:o}", "kernel", text_json(work->name), "grid",
                  extent_json(work->grid), "block", extent_json(work->block), "stream",
                  (json_int_t)work->stream_number, "counters",
                  counters_json(whole.counts, LAUNCH_COUNTER_COUNT, true), "lines", by_line);
    char *text = json_dumps(entry, 0);
    if (!text) out_of_memory();
    LIST_PUSH(launches, text);
    json_decref(entry);
    LIST_FREE(lines);
}

static json_t *finding_json(const Finding *finding) {
    json_t *locations = json_array();
    FOR_EACH (location, finding->locations) {
        if (!location->line.file) continue;
        json_t *entry = line_json(location->line);
        json_object_set_new(entry, "remark", text_json(location->remark));
        json_array_append_new(locations, entry);
    }
    char *text = finding_text(finding);
    json_t *entry = json_pack("{s:s,s:s,s:o,s:o,s:I,s:o}", "kind", finding->kind, "severity",
                              finding->severity == SEVERITY_ERROR ? "error" : "warning", "message",
                              text_json(finding->title), "locations", locations, "count",
                              (json_int_t)finding->count, "text", text_json(text));
    free(text);
    if (finding->lesson) json_object_set_new(entry, "lesson", json_integer(finding->lesson));
    if (finding->kernel) {
        json_object_set_new(entry, "kernel", text_json(finding->kernel));
        json_object_set_new(entry, "block", extent_json(finding->block));
        json_object_set_new(entry, "thread", extent_json(finding->thread));
    }
    return entry;
}

static void print_json(FILE *out, json_t *json, size_t flags) {
    json_dumpf(json, out, flags);
    json_decref(json);
}

static bool write_to(const char *file) {
    FILE *out = fopen(file, "we");
    if (!out) return false;
    json_t *findings = json_array();
    FOR_EACH (finding, *findings_published())
        json_array_append_new(findings, finding_json(*finding));
    fputc('{', out);
    print_json(out,
               json_pack("{s:i,s:s,s:o,s:o}", "format", REPORT_FORMAT, "device", "sim", "findings",
                         findings, "totals", counters_json(counter_totals, COUNTER_COUNT, true)),
               JSON_EMBED | JSON_INDENT(1));
    fputs(",\"launches\": [", out);
    FOR_EACH (launch, launches)
        fprintf(out, "%s\n %s", launch == launches.items ? "" : ",", *launch);
    fputs("]}\n", out);
    bool has_failed = ferror(out);
    return fclose(out) == 0 && !has_failed;
}

bool report_write(void) {
    if (!path) return true;
    struct stat present;
    bool is_special =
        lstat(path, &present) == 0 && !S_ISREG(present.st_mode); // a pipe, a device, a link
    char *draft = format("%s.%d.tmp", path, getpid());
    bool is_written = is_special ? write_to(path) : write_to(draft) && rename(draft, path) == 0;
    if (!is_written) {
        fprintf(stderr, "error: cannot write the report %s: %s\n", path, strerror(errno));
        unlink(draft);
    }
    free(draft);
    return is_written;
}
