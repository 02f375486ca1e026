// Modules, and libraries, which are modules that serve any context. A kernel's handle is one that
// the runtime knows too, so the two launch it in the same way.
#include "libraries/driver/modules.h"

#include "runtime/host_watch.h"
#include "runtime/queue.h"

enum { MOST_NAMES_SHOWN = 4 };
// Beyond loading its kernel, fitted to benchmarks/driver/ on the host of an H100.
#define MODULE_LOAD_SECONDS 17e-6

struct CUmod_st {
    LIST(Module *) parts; // several, if it was linked
    bool is_library, is_unloaded;
    HostSite *unloaded_at;
};

static Map known;   // modules, loaded or not
static Map origins; // the module of each kernel that has been asked for

// Findings in PTX that names no source point to the PTX's own lines.
static void locate_in_ptx(Image *image, const char *name) {
    static unsigned count;
    PtxModule *ptx = image->ptx;
    const char *path = text_of("module-%u/%s", ++count, name ? base_name(name) : "PTX");
    source_provide(path, ptx->text);
    LIST_PUSH(ptx->files, (PtxFile){1, path});
    free(image->files);
    image->files = heap_copy(&(SourceFile){path, false}, sizeof(SourceFile));
    FOR_EACH (function, ptx->functions)
        FOR_EACH (instruction, (*function)->code)
            instruction->location =
                arena_keep(&ptx->arena, heap_copy(&(PtxLocation){1, .line = instruction->text_line},
                                                  sizeof(PtxLocation)));
}

static void initialise(Image *image) {
    const char *problem = image_initialise(image);
    if (problem) module_reject(problem);
    for (size_t i = 0; i < image->ptx->variables.count; i++)
        if (image->variables[i].ptx->is_managed && image->variables[i].allocation)
            watch_allocation(image->variables[i].allocation);
}

static void release_module(void *thing) {
    CUmodule module = thing;
    run_until(NULL);
    FOR_EACH (part, module->parts) module_remove(*part);
    module->is_unloaded = true;
    module->unloaded_at = host_site_here();
}

static CUmodule assemble(CodeUnits *units, bool is_linked, bool is_library) {
    CUmodule module = heap_copy(&(struct CUmod_st){.is_library = is_library}, sizeof *module);
    FOR_EACH (unit, *units) {
        Module *part = module_add(unit->binary, is_linked, module);
        if (!module_image(part)->ptx->files.count) locate_in_ptx(module_image(part), unit->name);
        LIST_PUSH(module->parts, part);
    }
    FOR_EACH (part, module->parts) initialise(module_image(*part));
    LIST_FREE(*units);
    SPEND(MODULE_LOAD_SECONDS);
    *map_at(&known, (uintptr_t)module) = true;
    if (!is_library) context_adopt(module, release_module);
    return module;
}

CUresult loaded_from_data(CUmodule *module, const char *image, JitOptions options,
                          bool is_library) {
    REQUIRE_POINTER(module);
    REQUIRE_POINTER(image);
    TRY(jit_begin(options));
    CodeUnits units = {0};
    const bool is_linked = same_text(image, LINKED_IMAGE);
    if (!is_linked) TRY(jit_add(&units, image, UNKNOWN_SIZE, NULL, false, options));
    for (const char *ptx = image + sizeof LINKED_IMAGE; is_linked && *ptx; ptx += strlen(ptx) + 1)
        LIST_PUSH(units, (CodeUnit){{heap_text("%s", ptx), .ptx_bytes = strlen(ptx)}, NULL});
    *module = assemble(&units, is_linked, is_library);
    return CUDA_SUCCESS;
}

CUresult loaded_from_file(CUmodule *module, const char *path, JitOptions options, bool is_library) {
    REQUIRE_POINTER(module);
    REQUIRE_POINTER(path);
    TRY(jit_begin(options));
    size_t size;
    char *image = load_bytes(path, &size);
    if (image && same_text(image, LINKED_IMAGE) && !image[size - 1]) {
        const CUresult result = loaded_from_data(module, image, options, is_library);
        free(image);
        return result;
    }
    free(image);
    CodeUnits units = {0};
    TRY(jit_add_file(&units, path, false, options));
    *module = assemble(&units, false, is_library);
    return CUDA_SUCCESS;
}

static CUresult require_loaded(CUmodule module, const char *what) {
    if (!module->is_unloaded) return CUDA_SUCCESS;
    return result_of(
        refuse_with((Refusal){(cudaError_t)CUDA_ERROR_INVALID_HANDLE, .lesson = DRIVER_LESSON,
                              .other_site = module->unloaded_at, .other_remark = "has unloaded it"},
                    "is given %s that is no longer loaded", what));
}

static CUresult require_module(CUmodule module) {
    if (map_get(&known, (uintptr_t)module)) return require_loaded(module, "a module");
    return fail_with(CUDA_ERROR_INVALID_HANDLE, "is given a module that was never loaded");
}

CUmodule module_of(CUfunction function) {
    CUmodule module = pointer_from(map_get(&origins, (uintptr_t)function));
    return module && !module->is_library ? module : NULL;
}

CUresult require_function(CUfunction function) {
    KernelEntry *entry;
    CUmodule module = pointer_from(map_get(&origins, (uintptr_t)function));
    if (module) TRY(require_loaded(module, "a kernel"));
    if (!function) return fail_with(CUDA_ERROR_INVALID_HANDLE, "is given NULL for the kernel");
    return result_of(find_kernel(function, &entry));
}

CUresult loaded_remove(CUmodule module) {
    TRY(context_status());
    TRY(require_module(module));
    context_disown(module);
    release_module(module);
    return CUDA_SUCCESS;
}

static const char *advice_on_kernel_name(CUmodule module, const char *name) {
    Words names = {0};
    FOR_EACH (part, module->parts) {
        FOR_EACH (function, module_image(*part)->ptx->functions) {
            if (!(*function)->is_kernel) continue;
            char *readable = readable_name((*function)->name);
            const bool is_it = same_text(readable, name);
            free(readable);
            if (is_it)
                return scratch_text(
                    "C++ has named it %s. Ask for that, or declare it extern \"C\".",
                    (*function)->name);
            if (names.count <= MOST_NAMES_SHOWN)
                WORDS_ADD(&names, names.count < MOST_NAMES_SHOWN ? (*function)->name : "...");
        }
    }
    return names.count ? scratch_text("Its kernels are: %s.", words_join(&names, ", "))
                       : "It has no kernels. A template has none until it is instantiated.";
}

CUresult loaded_function(CUfunction *function, CUmodule module, const char *name) {
    TRY(require_module(module));
    REQUIRE_POINTER(function);
    REQUIRE_POINTER(name);
    FOR_EACH (part, module->parts) {
        CUfunction found = module_kernel(*part, name);
        if (!found) continue;
        *map_at(&origins, (uintptr_t)found) = (uintptr_t)module;
        return require_function(*function = found);
    }
    return fail_advising(CUDA_ERROR_NOT_FOUND, advice_on_kernel_name(module, name),
                         "asks for \"%s\", and the module has no kernel of that name", name);
}

CUresult loaded_variable(CUdeviceptr *address, size_t *size, CUmodule module, const char *name) {
    TRY(require_module(module));
    REQUIRE_POINTER(name);
    if (!size) REQUIRE_POINTER(address);
    FOR_EACH (part, module->parts) {
        const Variable *variable = image_variable(module_image(*part), name);
        if (!variable || !variable->allocation) continue;
        if (address) *address = variable->address;
        if (size) *size = variable->ptx->size;
        return CUDA_SUCCESS;
    }
    return fail_with(CUDA_ERROR_NOT_FOUND,
                     "asks for \"%s\", and the module has no variable of that name", name);
}

// NOLINTBEGIN(readability-non-const-parameter): cuda.h declares them so
// clang-format off
FORWARD(cuModuleLoad, (CUmodule *module, const char *fname), loaded_from_file(module, fname, (JitOptions){0}, false))
FORWARD(cuModuleLoadData, (CUmodule *module, const void *image), loaded_from_data(module, image, (JitOptions){0}, false))
FORWARD(cuModuleLoadFatBinary, (CUmodule *module, const void *fatCubin),
        loaded_from_data(module, fatCubin, (JitOptions){0}, false))
FORWARD(cuModuleLoadDataEx, (CUmodule *module, const void *image, unsigned numOptions, CUjit_option *options,
                             void **optionValues),
        loaded_from_data(module, image, (JitOptions){numOptions, options, optionValues}, false))
FORWARD_ANYWHERE(cuModuleUnload, (CUmodule hmod), loaded_remove(hmod))
FORWARD_ANYWHERE(cuModuleGetFunction, (CUfunction *hfunc, CUmodule hmod, const char *name), loaded_function(hfunc, hmod, name))
FORWARD_ANYWHERE(cuModuleGetGlobal, (CUdeviceptr *dptr, size_t *bytes, CUmodule hmod, const char *name),
        loaded_variable(dptr, bytes, hmod, name))
FORWARD(cuLibraryGetGlobal, (CUdeviceptr *dptr, size_t *bytes, CUlibrary library, const char *name),
        loaded_variable(dptr, bytes, (CUmodule)library, name))
FORWARD(cuLibraryGetManaged, (CUdeviceptr *dptr, size_t *bytes, CUlibrary library, const char *name),
        loaded_variable(dptr, bytes, (CUmodule)library, name))

// A library's own options are only hints about memory.
CUresult cuLibraryLoadData(CUlibrary *library, const void *code, CUjit_option *jitOptions,
                           void **jitOptionsValues, unsigned numJitOptions,
                           CUlibraryOption *libraryOptions, void **libraryOptionValues,
                           unsigned numLibraryOptions) {
    // clang-format on
    NEEDS_INIT;
    (void)libraryOptions, (void)libraryOptionValues, (void)numLibraryOptions;
    return loaded_from_data((CUmodule *)library, code,
                            (JitOptions){numJitOptions, jitOptions, jitOptionsValues}, true);
}

CUresult cuLibraryLoadFromFile(CUlibrary *library, const char *fileName, CUjit_option *jitOptions,
                               void **jitOptionsValues, unsigned numJitOptions,
                               CUlibraryOption *libraryOptions, void **libraryOptionValues,
                               unsigned numLibraryOptions) {
    NEEDS_INIT;
    (void)libraryOptions, (void)libraryOptionValues, (void)numLibraryOptions;
    return loaded_from_file((CUmodule *)library, fileName,
                            (JitOptions){numJitOptions, jitOptions, jitOptionsValues}, true);
}
// NOLINTEND(readability-non-const-parameter)

CUresult cuLibraryUnload(CUlibrary library) {
    NEEDS_INIT;
    return loaded_remove((CUmodule)library);
}

CUresult cuLibraryGetKernel(CUkernel *pKernel, CUlibrary library, const char *name) {
    NEEDS_INIT;
    return loaded_function((CUfunction *)pKernel, (CUmodule)library, name);
}

CUresult cuLibraryGetModule(CUmodule *pMod, CUlibrary library) {
    NEEDS_CURRENT;
    REQUIRE_POINTER(pMod);
    return require_module(*pMod = (CUmodule)library);
}

CUresult cuKernelGetFunction(CUfunction *pFunc, CUkernel kernel) {
    NEEDS_CURRENT;
    REQUIRE_POINTER(pFunc);
    return require_function(*pFunc = (CUfunction)kernel);
}
