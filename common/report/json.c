// Written by hand so that lessons need nothing but CUDA and CMake.
#include "common/report/report.h"

#include <math.h>

static void write_member(FILE *out, const char *before, const char *name, const char *text) {
    fprintf(out, "%s\"%s\": \"", before, name);
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        if (c == '"' || c == '\\') fputc('\\', out);
        fprintf(out, c < ' ' ? "\\u%04x" : "%c", c);
    }
    fputc('"', out);
}

static void write_columns(FILE *out, const Entry *entry) {
    fputs(", \"columns\": [", out);
    for (int c = 0; c < entry->column_count; c++) {
        write_member(out, c ? ", {" : "{", "heading", entry->columns[c].heading);
        write_member(out, ", ", "unit", entry->columns[c].unit);
        write_member(out, ", ", "source", source_names[entry->columns[c].source]);
        fputc('}', out);
    }
    fputc(']', out);
}

static void write_rows(FILE *out, const Entry *entry) {
    fputs(", \"rows\": [", out);
    for (size_t r = 0; r < entry->row_count; r++) {
        const Row *row = &entry->rows[r];
        write_member(out, r ? ", {" : "{", "label", row->label);
        if (entry->kind == TIMELINE) write_member(out, ", ", "activity", row->note);
        fputs(", \"values\": [", out);
        for (int c = 0; c < entry->column_count; c++) {
            double value = row->values[c];
            fprintf(out, "%s%s", c ? ", " : "", isfinite(value) ? text_of("%.15g", value) : "null");
        }
        fputs("]}", out);
    }
    fputc(']', out);
}

static void write_entry(FILE *out, const Entry *entry) {
    write_member(out, "\n  {", "kind", kind_names[entry->kind]);
    if (*entry->id) write_member(out, ", ", "id", entry->id);
    write_member(out, ", ", "title", entry->title);
    if (entry->kind == CLAIM) write_member(out, ", ", "verdict", entry->note);
    if (entry->column_count > 0) {
        write_columns(out, entry);
        write_rows(out, entry);
    }
    fputc('}', out);
}

void report_write_json_members(FILE *out, const Report *report) {
    for (int fact = 0; fact < FACT_COUNT; fact++)
        if (fact != SIZE)
            write_member(out, fact ? ", " : "", fact_names[fact], report->facts[fact]);
    double size = 0;
    const char *unit = NULL;
    report_number(report, fact_names[SIZE], &size, &unit);
    fprintf(out, ", \"size\": %.0f,\n \"entries\": [", isfinite(size) ? size : 0);
    for (size_t i = 0; i < report->entry_count; i++) {
        if (i > 0) fputc(',', out);
        write_entry(out, report->entries[i]);
    }
    fputc(']', out);
}
