#include "cli/commands/command.h"
#include "cli/project/json.h"

#include <stdio.h>
#include <string.h>

enum { JSON };

static Status list(const Arguments *arguments) {
    Lessons lessons = lessons_load();
    if (option_value(arguments, JSON, NULL)) return json_print_catalogue(&lessons);
    size_t width = 0;
    for (size_t i = 0; i < lessons.count; i++)
        if (strlen(lessons.items[i].name) > width) width = strlen(lessons.items[i].name);
    for (size_t i = 0; i < lessons.count; i++) {
        const LessonEntry *lesson = &lessons.items[i];
        printf("%02d  %-*s  %s\n", lesson->number, (int)width, lesson->name, lesson->title);
    }
    return STATUS_FINE;
}

const Command list_command = {
    .name = "list",
    .summary = "List the lessons",
    .options = {[JSON] = {"json", NULL, "print JSON"}},
    .run = list,
};
