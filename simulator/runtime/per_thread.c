// With `--default-stream per-thread`, the toolkit's headers rename each call that can use stream 0
// to a twin, whose name ends in _ptds or _ptsz. The build lists the twins from those headers, and
// each is defined here to make the ordinary call with the meaning of stream 0 changed.
//
// The twins need no signatures. All their arguments are integers, pointers or structs of those,
// which both x86-64 and AArch64 pass in general registers and then on the stack. So passing on more
// words than any call has passes on its arguments. This file cannot include the declarations.
#include "runtime/per_thread.h"

#include <stdint.h>

const char *api_enter(const char *name, const void *site);
void api_leave(const char *const *outer_name);

static _Thread_local unsigned open_twins;

bool has_per_thread_default(void) {
    return open_twins;
}

#define FOUR(type, name) type name##0, type name##1, type name##2, type name##3
#define WORDS(type) FOUR(type, a), FOUR(type, b), FOUR(type, c), FOUR(type, d), FOUR(type, e)

static int forward(int (*call)(WORDS(uint64_t)), const char *name, const void *site,
                   WORDS(uint64_t)) {
    const char *outer = api_enter(name, site);
    open_twins++;
    const int status = call(WORDS());
    open_twins--;
    api_leave(&outer);
    return status;
}

#define TWIN(name, suffix)                                                     \
    __attribute__((visibility("default"))) int name(WORDS(uint64_t));          \
    __attribute__((visibility("default"))) int name##suffix(WORDS(uint64_t)) { \
        return forward(name, #name, __builtin_return_address(0), WORDS());     \
    }
#include "per_thread_twins.inc"
TWIN(__cudaLaunchKernel, _ptsz) // which nvcc's own header declares
