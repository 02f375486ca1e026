// A weak definition of every function in the toolkit's runtime, driver API, NVRTC and cuBLAS, so
// that a program links, and stops at the line that needs one that the simulator lacks. It cannot
// include their declarations.
_Noreturn void lack(const char *what);

#define FUNCTION(name, as_written)                                 \
    __attribute__((weak, visibility("default"))) void name(void) { \
        lack(#as_written "()");                                    \
    }
#include "api_functions.inc"
