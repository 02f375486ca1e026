// The linker's calls. They collect PTX, which the simulator itself links when it is loaded.
#include "libraries/driver/jit.h"

struct CUlinkState_st {
    JitOptions options; // which the program keeps
    CodeUnits units;
    char *image;
};

static Map links;

static CUresult require_link(CUlinkState link) {
    if (map_get(&links, (uintptr_t)link)) return CUDA_SUCCESS;
    return fail_with(CUDA_ERROR_INVALID_HANDLE,
                     "is given a link that was never created, or has been destroyed");
}

// NOLINTBEGIN(readability-non-const-parameter): cuda.h declares them so
CUresult cuLinkCreate(unsigned numOptions, CUjit_option *options, void **optionValues,
                      CUlinkState *stateOut) {
    NEEDS_CURRENT;
    REQUIRE_POINTER(stateOut);
    JitOptions given = {numOptions, options, optionValues};
    TRY(jit_begin(given));
    if (numOptions) given.keys = heap_copy(options, numOptions * sizeof *options);
    *stateOut = heap_copy(&(struct CUlinkState_st){.options = given}, sizeof **stateOut);
    *map_at(&links, (uintptr_t)*stateOut) = true;
    return CUDA_SUCCESS;
}

static CUresult require_input(CUlinkState link, CUjitInputType type, JitOptions options) {
    TRY(require_link(link));
    if (type > CU_JIT_INPUT_FATBINARY) lack("linking objects, libraries or NVVM at run time");
    return jit_begin(options);
}

static CUresult check_latest(CUlinkState link) {
    return link->units.count > 1 ? jit_link(&link->units, false, link->options) : CUDA_SUCCESS;
}

CUresult cuLinkAddData(CUlinkState state, CUjitInputType type, void *data, size_t size,
                       const char *name, unsigned numOptions, CUjit_option *options,
                       void **optionValues) {
    NEEDS_CURRENT;
    TRY(require_input(state, type, (JitOptions){numOptions, options, optionValues}));
    TRY(jit_add(&state->units, data, size, name, true, state->options));
    return check_latest(state);
}

CUresult cuLinkAddFile(CUlinkState state, CUjitInputType type, const char *path,
                       unsigned numOptions, CUjit_option *options, void **optionValues) {
    NEEDS_CURRENT;
    TRY(require_input(state, type, (JitOptions){numOptions, options, optionValues}));
    TRY(jit_add_file(&state->units, path, true, state->options));
    return check_latest(state);
}
// NOLINTEND(readability-non-const-parameter)

CUresult cuLinkComplete(CUlinkState state, void **cubinOut, size_t *sizeOut) {
    NEEDS_CURRENT;
    TRY(require_link(state));
    REQUIRE_POINTER(cubinOut);
    TRY(jit_link(&state->units, true, state->options));
    size_t size = sizeof LINKED_IMAGE + 1;
    FOR_EACH (unit, state->units) size += unit->binary.ptx_bytes + 1;
    free(state->image);
    char *end = stpcpy(state->image = heap_allocate(1, size), LINKED_IMAGE);
    FOR_EACH (unit, state->units) end = stpcpy(end + 1, unit->binary.ptx);
    *cubinOut = state->image;
    if (sizeOut) *sizeOut = size;
    return CUDA_SUCCESS;
}

CUresult cuLinkDestroy(CUlinkState state) {
    NEEDS_INIT;
    TRY(require_link(state));
    *map_at(&links, (uintptr_t)state) = false;
    FOR_EACH (unit, state->units) {
        elf_end(unit->binary.machine_code);
        free(unit->binary.machine_code_copy);
        free((void *)unit->binary.ptx);
    }
    if (state->options.count) free((void *)state->options.keys);
    LIST_FREE(state->units);
    free(state->image);
    free(state);
    return CUDA_SUCCESS;
}
