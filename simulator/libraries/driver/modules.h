/** @file The code that a program has loaded, for the driver's calls and the runtime's. */
#ifndef SIM_DRIVER_MODULES_H
#define SIM_DRIVER_MODULES_H

#include "libraries/driver/jit.h"

/** Loads a module, which belongs to the current context unless it is a library. */
CUresult loaded_from_data(CUmodule *module, const char *image, JitOptions options, bool is_library);
CUresult loaded_from_file(CUmodule *module, const char *path, JitOptions options, bool is_library);
CUresult loaded_remove(CUmodule module);
CUresult loaded_function(CUfunction *function, CUmodule module, const char *name);
CUresult loaded_variable(CUdeviceptr *address, size_t *size, CUmodule module, const char *name);

#endif
