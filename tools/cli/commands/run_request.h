/** @file The command line of `run`, checked. */
#ifndef CLI_COMMANDS_RUN_REQUEST_H
#define CLI_COMMANDS_RUN_REQUEST_H

#include "cli/commands/commands.h"
#include "course/lessons.h"
#include "toolchain/loose_files.h"

/** The options that `run` and `explain` share. Each numbers its others from RUN_OPTION_COUNT. */
enum {
    RUN_DEVICE,
    RUN_DEBUG,
    RUN_BUDGET,
    RUN_DEFINE,
    RUN_INCLUDE,
    RUN_CARD,
    RUN_SAMPLE,
    RUN_DEVICES,
    RUN_OPTION_COUNT
};
// clang-format off
#define RUN_OPTIONS \
    [RUN_DEBUG] = {"debug", NULL, "build kernels with -G, so the optimiser hides no mistake"}, \
    [RUN_BUDGET] = {"budget", "N", "simulated warp instructions before a loop counts as runaway"}, \
    [RUN_DEFINE] = {"D", "NAME[=VALUE]", "define a macro"}, \
    [RUN_INCLUDE] = {"I", "FOLDER", "look for headers there too"}, \
    [RUN_CARD] = {"card", "h100|h200|FILE|none", "the card whose times the simulator predicts (h100)"}, \
    [RUN_SAMPLE] = {"sample", NULL, "run only the blocks that predictions need; results are unchecked"}, \
    [RUN_DEVICES] = {"devices", "N", "simulate that many devices, up to 8"}
// clang-format on

typedef struct {
    const LessonEntry *lesson; /**< NULL to run `files.sources` */
    LooseFiles files;          /**< its flags and `debug` apply to a lesson too */
    DeviceKind device;
    const char *budget;       /**< in digits, or NULL */
    const char *card;         /**< a name, or a file's full path */
    const char *device_count; /**< in digits, or NULL */
    bool samples;
    Words program_arguments;
} RunRequest;

/** Fills in a request, or says what is wrong with the command line. */
Status run_request_read(const Arguments *arguments, RunRequest *request);

/** Adds a source file to a request, or says why nvcc could not take it. */
Status run_request_add_source(const char *path, RunRequest *request);

/** Reads only `--card` and `--sample` into a request, for a command that runs an exercise. */
Status run_request_read_card(const Arguments *arguments, RunRequest *request);

/** Builds the lesson, or else the files into the folder `scratch`, and gives the program's path. */
Status run_request_build(const RunRequest *request, const Device *device, const char *scratch,
                         const char **program);

/** Sets the environment as run_request_execute() does, and gives the command line it would run. */
Words run_request_command(const RunRequest *request, const char *program);

/** Runs that program, with the request's arguments, budget and card. */
Outcome run_request_execute(const RunRequest *request, const char *program);

#endif
