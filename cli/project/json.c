#include "cli/project/json.h"

#include <jansson.h>
#include <stdio.h>

Status json_print_catalogue(const Lessons *lessons) {
    json_t *entries = json_array();
    for (size_t i = 0; i < lessons->count; i++) {
        const LessonEntry *lesson = &lessons->items[i];
        json_t *entry = json_pack("{s:i, s:s, s:s}", "number", lesson->number, "name", lesson->name,
                                  "title", lesson->title);
        if (json_array_append_new(entries, entry) != 0) {
            json_decref(entries);
            return fail(STATUS_WRONG, "the title of lesson %s is not UTF-8", lesson->folder);
        }
    }
    json_t *catalogue = json_pack("{s:i, s:o, s:[]}", "format", 1, "lessons", entries, "exercises");
    json_dumpf(catalogue, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(catalogue);
    return STATUS_FINE;
}

bool json_is_complete(const char *contents) {
    json_t *document = json_loads(contents, JSON_DECODE_INT_AS_REAL, NULL);
    bool complete = document != NULL;
    json_decref(document);
    return complete;
}
