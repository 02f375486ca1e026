// Recordings. docs/writing-a-lesson.md describes the format.
#include "common/report/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FIELDS = 3 + MAX_COLUMNS };

static void write_field(FILE *out, const char *text) {
    fputc('\t', out);
    for (; *text; text++) {
        const char *escape = *text == '\t' ? "\\t" : *text == '\n' ? "\\n" : NULL;
        if (*text == '\\') escape = "\\\\";
        if (escape) fputs(escape, out);
        if (!escape) fputc(*text, out);
    }
}

static void write_row(FILE *out, const Row *row, int column_count) {
    fputs("row", out);
    write_field(out, row->label);
    write_field(out, row->note);
    for (int c = 0; c < column_count; c++) {
        double value = row->values[c];
        int digits = value == floor(value) ? 17 : 9;
        write_field(out, isnan(value) ? "nan" : text_of("%.*g", digits, value));
    }
    fputc('\n', out);
}

static void write_entry(FILE *out, const Entry *entry) {
    fputs(kind_names[entry->kind], out);
    write_field(out, entry->id);
    write_field(out, entry->title);
    write_field(out, entry->label_heading);
    write_field(out, entry->note);
    write_field(out, entry->shown ? "shown" : "hidden");
    fputc('\n', out);
    for (int c = 0; c < entry->column_count; c++) {
        fputs("column", out);
        write_field(out, entry->columns[c].heading);
        write_field(out, entry->columns[c].unit);
        write_field(out, source_names[entry->columns[c].source]);
        fputc('\n', out);
    }
    for (size_t r = 0; r < entry->row_count; r++)
        write_row(out, &entry->rows[r], entry->column_count);
}

void report_write_tsv(FILE *out, const Report *report) {
    fprintf(out, "format\t%d\n", REPORT_FORMAT);
    for (int fact = 0; fact < FACT_COUNT; fact++) {
        fputs(fact_names[fact], out);
        write_field(out, report->facts[fact]);
        fputc('\n', out);
    }
    for (size_t i = 0; i < report->entry_count; i++) write_entry(out, report->entries[i]);
}

static char *unescaped(char *field) {
    char *to = field;
    for (const char *from = field; *from; from++, to++) {
        bool is_escape = *from == '\\' && from[1];
        from += is_escape;
        *to = *from;
        if (is_escape && *to == 't') *to = '\t';
        if (is_escape && *to == 'n') *to = '\n';
    }
    *to = '\0';
    return field;
}

static int index_of(const char *name, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (same_text(name, names[i])) return i;
    return -1;
}

static bool parse_entry(Report *report, Kind kind, char **fields, int count) {
    if (count != 6 || report_find(report, fields[1])) return false;
    Entry *entry = report_add(report, kind, fields[1], fields[2]);
    entry->label_heading = fields[3];
    entry->note = fields[4];
    entry->shown = same_text(fields[5], "shown");
    return true;
}

static bool parse_column(Entry *entry, char **fields, int count) {
    int source = count == 4 ? index_of(fields[3], source_names, SOURCE_COUNT) : -1;
    if (source < 0 || entry->column_count == MAX_COLUMNS || entry->row_count > 0) return false;
    entry_add_column(entry, (Column){fields[1], fields[2], (Source)source});
    return true;
}

static bool parse_row(Entry *entry, char **fields, int count) {
    if (count < 3 || count - 3 != entry->column_count) return false;
    Row *row = entry_add_row(entry, fields[1], fields[2]);
    for (int i = 3; i < count; i++) {
        char *end = NULL;
        row->values[i - 3] = strtod(fields[i], &end);
        if (*end || end == fields[i]) return false;
    }
    return true;
}

static bool parse_line(Report *report, char *line) {
    char *fields[MAX_FIELDS];
    int count = 0;
    while (line && count < MAX_FIELDS) fields[count++] = unescaped(cut(&line, "\t"));
    if (line || count < 2) return false;

    int fact = index_of(fields[0], fact_names, FACT_COUNT);
    if (fact >= 0) {
        report->facts[fact] = fields[1];
        return count == 2;
    }
    int kind = index_of(fields[0], kind_names, KIND_COUNT);
    if (kind >= 0) return parse_entry(report, (Kind)kind, fields, count);
    if (report->entry_count == 0) return false;
    Entry *entry = report->entries[report->entry_count - 1];
    if (same_text(fields[0], "column")) return parse_column(entry, fields, count);
    return same_text(fields[0], "row") && parse_row(entry, fields, count);
}

static bool is_whole(const Entry *entry) {
    static const int columns_needed[KIND_COUNT] = {
        [FIGURE] = 1, [TIMELINE] = SPAN_END + 1, [HEADLINE] = HEADLINE_AT_MOST + 1};
    bool has_one_row = entry->kind == FIGURE || entry->kind == HEADLINE;
    return entry->column_count >= columns_needed[entry->kind] &&
           (!has_one_row || entry->row_count == 1);
}

static const char *what_is_missing(const Report *report) {
    for (int fact = 0; fact < FACT_COUNT; fact++)
        if (!report->facts[fact]) return text_of("it has no \"%s\" line", fact_names[fact]);
    for (size_t i = 0; i < report->entry_count; i++)
        if (!is_whole(report->entries[i]))
            return text_of("\"%s\" is incomplete", report->entries[i]->id);
    return NULL;
}

Report *report_parse_tsv(char *text, const char **problem) {
    if (!same_text(cut(&text, "\n"), text_of("format\t%d", REPORT_FORMAT))) {
        *problem = text_of("it is not a recording of format %d", REPORT_FORMAT);
        return NULL;
    }
    Report *report = lasting_memory(sizeof *report);
    for (int number = 2; text; number++) {
        char *line = cut(&text, "\n");
        if (*line && !parse_line(report, line)) {
            *problem = text_of("line %d is malformed", number);
            return NULL;
        }
    }
    *problem = what_is_missing(report);
    return *problem ? NULL : report;
}
