/**
 * @file Device code as a program hands it over, and the toolkit's programs that compile it.
 *
 * The simulator runs only PTX, so a cubin that its nvcc or NVRTC makes has that PTX at its end. The
 * padding of the ELF header holds the offset, as seven hexadecimal digits. NVRTC's PTX there begins
 * with MACHINE_CODE_FOR and the card that was asked for, which decides where the cubin loads.
 */
#ifndef SIM_CODE_H
#define SIM_CODE_H

#include "base/base.h"
#include "runtime/modules.h"

#define MACHINE_CODE_FOR "// machine code for sm_"
enum { PTX_OFFSET_AT = 9, PTX_OFFSET_DIGITS = 7 };

// tools.c
/** A new temporary folder, which the caller removes. */
const char *workshop_open(void);
/** Writes a file there, and any folders on its way. Returns its path. */
const char *workshop_write(const char *folder, const char *name, const char *text);
/** The bytes of a file with a NUL after them, for the caller to free, or NULL. */
char *load_bytes(const char *path, size_t *size);
/** Runs one of the toolkit's programs. Returns whether it succeeded, and what it printed. */
bool tool_succeeds(const Words *command, const char **log);
const char *first_error_in(const char *log);

/** The architecture that PTX names as its target, or 0. */
unsigned ptx_target(const char *ptx);
/** A copy of PTX that names another, such as "sm_90", for the caller to free. */
char *ptx_with_target(const char *ptx, const char *target);
/** Roughly how many instructions PTX has, which is what compiling it takes time for. */
size_t ptx_statements(const char *ptx);

#endif
