#include "cli/commands/command.h"
#include "cli/project/lessons.h"

#include <stdio.h>

Status show_welcome(void) {
    Lessons lessons = lessons_load();
    const LessonEntry *last = lessons_last_run(&lessons);
    printf(
        "The CUDA workbook: %zu lessons that teach CUDA by measuring, with or without a GPU.\n\n",
        lessons.count);
    if (last) printf("You last ran lesson %02d: %s\n", last->number, last->title);
    size_t next_index = last ? (size_t)(last - lessons.items) + 1 : 0;
    if (next_index < lessons.count) {
        const LessonEntry *next = &lessons.items[next_index];
        printf("%s lesson %02d: %s\n  read   lessons/%s/README.md\n  run    ./workbook run %s\n",
               last ? "Next is" : "Start with", next->number, next->title, next->folder,
               next->name);
    } else {
        printf("No lesson follows. Try a program of your own: ./workbook run FILE.cu\n");
    }
    printf("\n./workbook list shows every lesson, and ./workbook --help every command.\n");
    return STATUS_FINE;
}
