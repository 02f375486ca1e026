/** @file What the driver does with code before it runs: picks what fits, compiles and links it. */
#ifndef SIM_JIT_H
#define SIM_JIT_H

#include "libraries/driver/code.h"
#include "libraries/driver/driver.h"

/** One file's worth of code. Its PTX lasts as long as the program. */
typedef struct {
    FatBinary binary;
    const char *name; ///< for findings, if its PTX names no source
} CodeUnit;
typedef LIST(CodeUnit) CodeUnits;

/** The options of a call that may compile, which are also where its logs go. */
typedef struct {
    unsigned count;
    const CUjit_option *keys;
    void **values;
} JitOptions;

#define UNKNOWN_SIZE SIZE_MAX

/** Checks the options, and empties their logs. */
CUresult jit_begin(JitOptions options);
/** Adds PTX, a fat binary or a cubin to `units`, if the device can run it. */
CUresult jit_add(CodeUnits *units, const char *image, size_t size, const char *name,
                 bool is_to_link, JitOptions options);
CUresult jit_add_file(CodeUnits *units, const char *path, bool is_to_link, JitOptions options);
/** Fails if the units define anything twice, or if they are complete and lack what they use. */
CUresult jit_link(const CodeUnits *units, bool is_complete, JitOptions options);

/** cuLinkComplete() gives this text, and then each unit's PTX with its NUL, and then another NUL.
 */
#define LINKED_IMAGE "\177linked for the simulator"

#endif
