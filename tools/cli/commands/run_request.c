#include "cli/commands/run_request.h"

#include "base/quantity.h"
#include "simulator/card/card.h"
#include "toolchain/tree.h"

#include <ctype.h>
#include <unistd.h>

// nvcc hands its arguments to a shell, inside double quotes, where these would be obeyed.
#define UNSAFE_IN_VALUE "$`\\\n"
#define UNSAFE_IN_PATH UNSAFE_IN_VALUE "\""

static Status check_characters(const char *word, const char *unsafe) {
    const char *found = strpbrk(word, unsafe);
    if (!found) return STATUS_FINE;
    return fail(STATUS_USAGE, "'%s' contains %s, which nvcc cannot be given safely", word,
                *found == '\n' ? "a line break" : text_of("the character %c", *found));
}

static bool is_utf16(const char *path) {
    const char *contents = read_file(path);
    return contents && (starts_with(contents, "\xff\xfe") || starts_with(contents, "\xfe\xff"));
}

Status run_request_add_source(const char *path, RunRequest *request) {
    if (!is_source_name(path))
        return fail(STATUS_USAGE,
                    "'%s' is not a .cu, .c or .cpp file (a program's arguments go after `--`)",
                    path);
    if (is_folder(path)) return fail(STATUS_USAGE, "'%s' is a folder, not a file", path);
    if (access(path, R_OK) != 0)
        return fail(STATUS_USAGE, "cannot read '%s': %s", path, strerror(errno));
    if (is_utf16(path))
        return fail(STATUS_USAGE,
                    "'%s' is saved as UTF-16, which nvcc cannot read. Save it as UTF-8", path);
    WORDS_ADD(&request->files.sources, path);
    // nvcc passes on the real path as well, for the debugging information.
    const char *real = real_path(path);
    if (real && check_characters(real, UNSAFE_IN_PATH) != STATUS_FINE) return STATUS_USAGE;
    return check_characters(path, UNSAFE_IN_PATH);
}

static Status read_lesson(const Words *operands, RunRequest *request) {
    const char *name = operands->items[0];
    Lessons lessons = lessons_load();
    request->lesson = lessons_find(&lessons, name);
    if (request->lesson && operands->count == 1) return STATUS_FINE;
    if (request->lesson)
        return fail(STATUS_USAGE, "run takes one lesson; if '%s' is for it, put `--` first",
                    operands->items[1]);
    if (file_exists(name) && !is_folder(name)) return run_request_add_source(name, request);
    return lessons_choose(&lessons, name, &request->lesson);
}

static Status read_operands(const Words *operands, RunRequest *request) {
    if (operands->count == 0)
        return fail(STATUS_USAGE,
                    "run needs a lesson or a file, as in ./workbook run first_kernel");
    if (!is_source_name(operands->items[0])) return read_lesson(operands, request);
    Status status = STATUS_FINE;
    for (size_t i = 0; i < operands->count && status == STATUS_FINE; i++)
        status = run_request_add_source(operands->items[i], request);
    return status;
}

static Status read_flags(const Arguments *arguments, RunRequest *request) {
    const Words *macros = &arguments->values[RUN_DEFINE],
                *folders = &arguments->values[RUN_INCLUDE];
    Words *flags = &request->files.flags;
    for (size_t i = 0; i < macros->count; i++) {
        const char *macro = macros->items[i];
        if (!isalpha((unsigned char)macro[0]) && macro[0] != '_')
            return fail(STATUS_USAGE, "-D takes NAME or NAME=VALUE, not '%s'", macro);
        if (check_characters(macro, UNSAFE_IN_VALUE) != STATUS_FINE) return STATUS_USAGE;
        WORDS_ADD(flags, text_of("-D%s", macro));
    }
    for (size_t i = 0; i < folders->count; i++) {
        const char *folder = absolute_path(folders->items[i]);
        if (!is_folder(folder))
            return fail(STATUS_USAGE, "-I '%s' is not a folder", folders->items[i]);
        if (check_characters(folder, UNSAFE_IN_PATH) != STATUS_FINE) return STATUS_USAGE;
        WORDS_ADD(flags, text_of("-I%s", folder));
    }
    // A lesson's flags travel as a CMake list, and then to nvcc and the C compiler alike.
    if (request->lesson && strpbrk(words_join(flags, ""), ";,"))
        return fail(STATUS_USAGE, "a lesson's -D and -I cannot contain a comma or a semicolon");
    return STATUS_FINE;
}

static Status read_nvcc_options(const Words *typed, RunRequest *request) {
    if (typed->count && request->lesson)
        return fail(STATUS_USAGE, "a lesson takes -D and -I, but not '%s' (its own go after `--`)",
                    typed->items[0]);
    FOR_EACH (word, *typed)
        if (check_characters(*word, UNSAFE_IN_PATH) != STATUS_FINE) return STATUS_USAGE;
    return nvcc_options_read(typed, &request->files.options);
}

static Status read_budget(const char *typed, RunRequest *request) {
    if (!typed) return STATUS_FINE;
    double budget = 0;
    const char *problem = quantity_parse(typed, QUANTITY_COUNT, &budget);
    if (!problem && budget == 0) problem = "must be above 0";
    if (problem) return fail(STATUS_USAGE, "--budget '%s' %s", typed, problem);
    request->budget = text_of("%.0f", budget);
    return STATUS_FINE;
}

static Status read_device_count(const char *typed, RunRequest *request) {
    if (!typed) return STATUS_FINE;
    if (whole_number(typed, MAX_DEVICES) < 1)
        return fail(STATUS_USAGE, "--devices takes a whole number from 1 to %d, not '%s'",
                    MAX_DEVICES, typed);
    if (request->device == DEVICE_GPU)
        return fail(STATUS_USAGE,
                    "--devices is for the simulator, so it cannot go with --device gpu");
    request->device = DEVICE_SIM;
    request->device_count = typed;
    return STATUS_FINE;
}

Status run_request_read_card(const Arguments *arguments, RunRequest *request) {
    bool is_typed = is_given(arguments, RUN_CARD);
    request->card = option_value(arguments, RUN_CARD, environment_or("WORKBOOK_SIM_CARD", "h100"));
    request->samples = is_given(arguments, RUN_SAMPLE);
    if ((is_typed || request->samples) && request->device == DEVICE_GPU)
        return fail(STATUS_USAGE, "%s is for the simulator, so it cannot go with --device gpu",
                    is_typed ? "--card" : "--sample");
    if (is_typed || request->samples) request->device = DEVICE_SIM;
    if (request->device == DEVICE_GPU) return STATUS_FINE;

    const Card *chosen;
    const char *problem = card_read(request->card, &chosen);
    if (problem) return fail(STATUS_USAGE, "%s%s", is_typed ? "" : "WORKBOOK_SIM_CARD: ", problem);
    if (request->samples && !chosen)
        return fail(STATUS_USAGE, "--sample only serves to predict times, so it needs a card");
    if (card_is_file(request->card)) request->card = absolute_path(request->card);
    return STATUS_FINE;
}

Status run_request_read(const Arguments *arguments, RunRequest *request) {
    *request = (RunRequest){.files.debug = option_value(arguments, RUN_DEBUG, NULL) != NULL,
                            .program_arguments = arguments->passed_on};
    Status status =
        device_kind_parse(option_value(arguments, RUN_DEVICE, "auto"), &request->device);
    if (status == STATUS_FINE) status = read_operands(&arguments->operands, request);
    if (status == STATUS_FINE)
        status = read_device_count(option_value(arguments, RUN_DEVICES, NULL), request);
    if (status == STATUS_FINE) status = run_request_read_card(arguments, request);
    if (status == STATUS_FINE) status = read_flags(arguments, request);
    if (status == STATUS_FINE) status = read_nvcc_options(&arguments->foreign, request);
    if (status == STATUS_FINE)
        status = read_budget(option_value(arguments, RUN_BUDGET, NULL), request);
    return status;
}

Status run_request_build(const RunRequest *request, const Device *device, const char *scratch,
                         const char **program) {
    if (!request->lesson) {
        *program = text_of("%s/program", scratch);
        return loose_files_build(&request->files, device, *program);
    }
    Tree tree = {device, request->files.debug, .lesson_flags = request->files.flags};
    *program = text_of("%s/bin/%s", tree_path(&tree), request->lesson->folder);
    return tree_build(&tree, text_of("lesson_%s", request->lesson->folder));
}

Words run_request_command(const RunRequest *request, const char *program) {
    if (request->budget) setenv("WORKBOOK_SIM_BUDGET", request->budget, 1);
    if (request->device_count) setenv("WORKBOOK_SIM_DEVICES", request->device_count, 1);
    setenv("WORKBOOK_SIM_CARD", request->card, 1);
    if (request->samples) setenv("WORKBOOK_SIM_SAMPLE", "1", 1);
    Words command = WORDS(program);
    words_add_until_null(&command, request->program_arguments.items);
    return command;
}

Outcome run_request_execute(const RunRequest *request, const char *program) {
    Words command = run_request_command(request, program);
    return process_run(&command);
}
