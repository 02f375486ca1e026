#include "cli/project/loose_files.h"

#include "cli/project/tree.h"
#include "cli/support/process.h"

#include <libgen.h>
#include <stdio.h>
#include <string.h>

bool is_source_name(const char *name) {
    return ends_with(name, ".cu") || ends_with(name, ".c") || ends_with(name, ".cpp");
}

static void show_line(const char *line, void *context) {
    (void)context;
    fprintf(stderr, "%s\n", line);
}

static Status build_for_simulator(const LooseFiles *files, const Device *device,
                                  const char *program) {
    Tree tree = {.device = device};
    Status status = tree_build(&tree, "workbook_sim");
    if (status != STATUS_FINE) return status;
    Words command = {0};
    WORDS_ADD(&command, text("%s/bin/workbook-simcc", tree_path(&tree)), "-o", program);
    if (files->debug) WORDS_ADD(&command, "--debug");
    words_add_until_null(&command, files->flags.items);
    words_add_until_null(&command, files->sources.items);
    int result = process_read_lines(&command, show_line, NULL).status;
    bool ours = result == STATUS_FINE || result == STATUS_USAGE || result == STATUS_CANNOT_RUN;
    return ours ? (Status)result : STATUS_WRONG;
}

// nvcc takes a comma to separate two values.
static const char *escape_commas(const char *flag) {
    char *escaped = arena_allocate(2 * strlen(flag) + 1);
    for (char *end = escaped; *flag; *end++ = *flag++)
        if (*flag == ',') *end++ = '\\';
    return escaped;
}

static Words nvcc_command(const LooseFiles *files, const Device *device) {
    Words command = toolkit_command(&device->toolkit);
    WORDS_ADD(&command, text("-arch=sm_%d", device->architecture), "-Wno-deprecated-gpu-targets",
              "-g");
    int cuda_files = 0;
    for (size_t i = 0; i < files->sources.count; i++)
        cuda_files += ends_with(files->sources.items[i], ".cu");
    if (cuda_files > 1) WORDS_ADD(&command, "-rdc=true");
    if (files->debug)
        WORDS_ADD(&command, "-G");
    else
        WORDS_ADD(&command, "-O2", "-lineinfo");
    return command;
}

// The libraries that the linker's complaints call for. Linking them all would fail wherever one
// is not installed.
static Words libraries_missed(const char *complaints) {
    static const struct {
        const char *symbol, *flag;
    } libraries[] = {
        {"cublasLt", "-lcublasLt"}, {"cublas", "-lcublas"},     {"cufft", "-lcufft"},
        {"curand", "-lcurand"},     {"cusolver", "-lcusolver"}, {"cusparse", "-lcusparse"},
        {"cudnn", "-lcudnn"},       {"nvrtc", "-lnvrtc"},       {"nccl", "-lnccl"},
    };
    Words flags = {0};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (strstr(complaints, text("`%s", libraries[i].symbol)))
            WORDS_ADD(&flags, libraries[i].flag);
    for (const char *name = complaints; (name = strstr(name, "`cu")); name++) {
        if (name[3] < 'A' || name[3] > 'Z') continue;
        WORDS_ADD(&flags, "-lcuda"); // the driver API: cuInit and the like
        break;
    }
    return flags;
}

static Status link_for_gpu(Words *command, const Toolkit *toolkit) {
    const char *output;
    Outcome outcome = process_capture(command, &output);
    Words libraries = libraries_missed(outcome.status ? output : "");
    if (libraries.count) {
        const char *home = dirname(dirname(text("%s", toolkit->nvcc)));
        words_add_until_null(command, libraries.items);
        WORDS_ADD(command, "-Xlinker", text("-rpath=%s/lib64:%s/lib", home, home));
        outcome = process_capture(command, &output);
    }
    fputs(output, stderr);
    if (outcome.status == 0) return STATUS_FINE;
    if (!libraries.count || !strstr(output, "cannot find -l")) return STATUS_WRONG;
    return fail(STATUS_CANNOT_RUN, "cannot run here: the toolkit lacks a library that this needs");
}

static Status build_for_gpu(const LooseFiles *files, const Device *device, const char *program) {
    Words link = nvcc_command(files, device);
    WORDS_ADD(&link, "-o", program);
    for (size_t i = 0; i < files->sources.count; i++) {
        const char *object = text("%s-%zu.o", program, i);
        Words compile = nvcc_command(files, device);
        for (size_t j = 0; j < files->flags.count; j++)
            WORDS_ADD(&compile, escape_commas(files->flags.items[j]));
        WORDS_ADD(&compile, "-c", files->sources.items[i], "-o", object);
        if (process_read_lines(&compile, show_line, NULL).status != 0)
            return process_interrupted() ? STATUS_WRONG : device_blame_build(device);
        WORDS_ADD(&link, object);
    }
    return link_for_gpu(&link, &device->toolkit);
}

Status loose_files_build(const LooseFiles *files, const Device *device, const char *program) {
    return device->kind == DEVICE_SIM ? build_for_simulator(files, device, program)
                                      : build_for_gpu(files, device, program);
}
