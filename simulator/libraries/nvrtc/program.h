/** @file NVRTC's programs. They are compiled by the toolkit's nvcc, so no libnvrtc is needed. */
#ifndef SIM_NVRTC_PROGRAM_H
#define SIM_NVRTC_PROGRAM_H

#include "libraries/driver/code.h"

#pragma GCC visibility push(default)
#include "libraries/include/nvrtc.h"
#pragma GCC visibility pop

typedef struct {
    char *name, *text;
} Source;

typedef struct {
    char *expression;
    const char *lowered; ///< NULL until the program has compiled
} Name;

typedef struct _nvrtcProgram { // NOLINT: as nvrtc.h names it
    LIST(Source) sources;      ///< the program's own, and then its headers
    LIST(Name) names;
    bool was_compiled; ///< well or not
    const char *log;
    char *ptx, *cubin;
    size_t cubin_bytes;
} Program;

/** What a compilation's options ask for. */
typedef struct {
    unsigned architecture;
    const char *target; ///< the same, as PTX names it
    bool makes_cubin, is_debug, has_default_device, ignores_own_folder;
    Words flags;                  ///< for nvcc
    Words folders;                ///< to look for headers in
    Words preamble, pre_includes; ///< lines that define macros, and lines that include headers
} Options;

// options.c
/** The compute capabilities that the toolkit compiles for, lowest first, and then 0. */
const unsigned *supported_architectures(void);
/** Returns what is wrong with the options, as NVRTC's log would say it, or NULL. */
const char *read_options(int count, const char *const *given, Options *options);

// compile.c
/** Sets the program's log, and its code and lowered names if it returns true. */
bool compile(Program *program, const Options *options);

#endif
