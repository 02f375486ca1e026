// The simulator would run PTX that a driver refuses, so ptxas and nvlink judge it first.
#include "libraries/driver/jit.h"

#include "sass/ptxas.h"

#include <elf.h>
#include <fatbinary_section.h>

// The driver's compiler, with its cache off, fitted to benchmarks/driver/ on the host of an H100.
#define JIT_SECONDS 6.5e-3
#define JIT_STATEMENT_SECONDS 40e-6

static void **option_value(JitOptions options, CUjit_option key) {
    for (unsigned i = 0; i < options.count; i++)
        if (options.keys[i] == key) return &options.values[i];
    return NULL;
}

static void write_log(JitOptions options, CUjit_option buffer_key, CUjit_option size_key,
                      const char *text) {
    void **buffer = option_value(options, buffer_key), **size = option_value(options, size_key);
    const unsigned room = size ? (unsigned)(uintptr_t)*size : 0;
    if (buffer && *buffer && room) snprintf(*buffer, room, "%s", text);
}

static void log_error(JitOptions options, const char *text) {
    write_log(options, CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, text);
}

static void log_information(JitOptions options, const char *text) {
    write_log(options, CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, text);
}

CUresult jit_begin(JitOptions options) {
    if (options.count && (!options.keys || !options.values))
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is given NULL for its options");
    for (unsigned i = 0; i < options.count; i++) {
        if (options.keys[i] >= CU_JIT_NUM_OPTIONS)
            return fail_with(CUDA_ERROR_INVALID_VALUE, "is given an unknown option, %u",
                             options.keys[i]);
        if (options.keys[i] == CU_JIT_GLOBAL_SYMBOL_COUNT && options.values[i])
            lack("CU_JIT_GLOBAL_SYMBOL_NAMES");
    }
    log_error(options, "");
    log_information(options, "");
    void **milliseconds = option_value(options, CU_JIT_WALL_TIME);
    if (milliseconds) *milliseconds = NULL;
    return CUDA_SUCCESS;
}

static void spend_on_compiling(const char *ptx, JitOptions options) {
    const double seconds = JIT_SECONDS + JIT_STATEMENT_SECONDS * (double)ptx_statements(ptx);
    SPEND(seconds);
    void **total = option_value(options, CU_JIT_WALL_TIME);
    if (!total) return;
    float milliseconds;
    memcpy(&milliseconds, (void *)total, sizeof milliseconds);
    milliseconds += (float)(1e3 * seconds);
    memcpy((void *)total, &milliseconds, sizeof milliseconds);
}

static CUresult fail_to_compile(CUresult error, const char *log, JitOptions options) {
    log_error(options, log);
    return fail_advising(error, first_error_in(log), "is given code that does not %s",
                         starts_with(log, "ptxas") ? "compile" : "link");
}

// Leaves `stem`.cubin in the folder.
static bool run_ptxas(const char *folder, const char *stem, const char *ptx, bool is_to_link,
                      const char **log) {
    const char *input = workshop_write(folder, text_of("%s.ptx", stem), ptx);
    Words command =
        WORDS(PTXAS, "-v", text_of("-arch=sm_%u", known_architecture(gpu->architecture)), input,
              "-o", text_of("%s/%s.cubin", folder, stem));
    if (is_to_link) WORDS_ADD(&command, "-c");
    const bool has_compiled = tool_succeeds(&command, log);
    *log = replaced(*log, input, "application ptx input");
    return has_compiled;
}

static CUresult compile(CodeUnit *unit, bool is_to_link, JitOptions options) {
    const char *folder = workshop_open(), *log;
    const bool has_compiled = run_ptxas(folder, "unit", unit->binary.ptx, is_to_link, &log);
    size_t size;
    char *cubin = load_bytes(text_of("%s/unit.cubin", folder), &size);
    if (cubin) fat_binary_set_cubin(&unit->binary, cubin, size);
    free(cubin);
    remove_recursively(folder);
    void **is_verbose = option_value(options, CU_JIT_LOG_VERBOSE);
    if (has_compiled && is_verbose && *is_verbose) log_information(options, log);
    if (has_compiled) return CUDA_SUCCESS;
    if (strstr(log, "not supported on .target") && gpu->architecture >= 90)
        module_reject(first_error_in(log));
    if (strstr(log, "Unresolved extern function 'cuda"))
        lack("launches from a kernel that the driver API loads");
    return fail_to_compile(strstr(log, "Unsupported .version") ? CUDA_ERROR_UNSUPPORTED_PTX_VERSION
                                                               : CUDA_ERROR_INVALID_PTX,
                           log, options);
}

static CUresult refuse_target(CUresult error, const char *kind, unsigned target) {
    return fail_advising(error,
                         "A cubin fits only cards of its own major version, and PTX only its own "
                         "card and later ones. Compile for the device that cuDeviceGetAttribute() "
                         "describes.",
                         "is given %s for sm_%u, and the device is sm_%u", kind, target,
                         gpu->architecture);
}

// The copy names a card that the time model can compile for.
static CodeUnit unit_of(const char *ptx, const char *name) {
    const unsigned target = MIN(ptx_target(ptx), known_architecture(gpu->architecture));
    const char *copy = ptx_with_target(ptx, text_of("sm_%u", target));
    return (CodeUnit){{copy, .ptx_bytes = strlen(copy)}, name};
}

static CUresult open_ptx(const char *ptx, CodeUnit *unit, bool is_to_link, JitOptions options) {
    if (!*ptx || !ptx_target(ptx))
        return fail_advising(CUDA_ERROR_INVALID_IMAGE,
                             "CUDA source must first be compiled, by nvcc or NVRTC. Only "
                             "cuModuleLoad() takes the name of a file.",
                             "is given something that is not PTX, a cubin or a fat binary");
    if (ptx_target(ptx) > gpu->architecture) {
        log_error(options, "ptxas fatal   : SM version specified by .target is higher than default "
                           "SM version assumed");
        return refuse_target(CUDA_ERROR_INVALID_PTX, "PTX", ptx_target(ptx));
    }
    *unit = unit_of(ptx, unit->name);
    TRY(compile(unit, is_to_link, options));
    spend_on_compiling(ptx, options);
    return CUDA_SUCCESS;
}

static CUresult refuse_short_image(void) {
    return fail_with(CUDA_ERROR_INVALID_IMAGE, "is given code that is cut short");
}

static CUresult open_cubin(const char *cubin, size_t size, CodeUnit *unit) {
    if (size < sizeof(Elf64_Ehdr)) return refuse_short_image();
    const size_t offset =
        strtoul(text_of("%.*s", PTX_OFFSET_DIGITS, cubin + PTX_OFFSET_AT), NULL, 16);
    if (!offset) lack("a way to run a cubin that holds no PTX, as one from another nvcc does");
    if (offset >= size || strnlen(cubin + offset, size - offset) == size - offset)
        return refuse_short_image();
    const char *ptx = cubin + offset;
    if (starts_with(ptx, MACHINE_CODE_FOR)) {
        const unsigned target = (unsigned)number_after(ptx, MACHINE_CODE_FOR);
        if (target > gpu->architecture || target / 10 != gpu->architecture / 10)
            return refuse_target(CUDA_ERROR_NO_BINARY_FOR_GPU, "a cubin", target);
    }
    *unit = unit_of(ptx, unit->name);
    fat_binary_set_cubin(&unit->binary, cubin, offset);
    return CUDA_SUCCESS;
}

static CUresult open_fat_binary(const char *container, size_t size, CodeUnit *unit) {
    if (fat_binary_bytes(container) > size) return refuse_short_image();
    const char *problem = fat_binary_read(container, &unit->binary);
    if (problem) module_reject(problem);
    unit->binary.ptx = heap_text("%.*s", (int)unit->binary.ptx_bytes, unit->binary.ptx);
    return CUDA_SUCCESS;
}

// `image` has at least a fat binary's header to read, or else a NUL.
static CUresult open_image(const char *image, size_t size, CodeUnit *unit, bool is_to_link,
                           JitOptions options) {
    const int wrapper_magic = FATBINC_MAGIC;
    if (size == UNKNOWN_SIZE && strncmp(image, (const char *)&wrapper_magic, sizeof(int)) == 0)
        image = (const char *)((const __fatBinC_Wrapper_t *)image)->data;
    if (fat_binary_bytes(image)) return open_fat_binary(image, size, unit);
    if (starts_with(image, ELFMAG)) return open_cubin(image, size, unit);
    return open_ptx(image, unit, is_to_link, options);
}

CUresult jit_add(CodeUnits *units, const char *image, size_t size, const char *name,
                 bool is_to_link, JitOptions options) {
    enum { SLACK = 64 };
    REQUIRE_POINTER(image);
    char *copy = size == UNKNOWN_SIZE ? NULL : memcpy(heap_allocate(1, size + SLACK), image, size);
    CodeUnit unit = {.name = name ? text_of("%s", name) : NULL};
    const CUresult result = open_image(copy ? copy : image, size, &unit, is_to_link, options);
    free(copy);
    if (!result) LIST_PUSH(*units, unit);
    return result;
}

CUresult jit_add_file(CodeUnits *units, const char *path, bool is_to_link, JitOptions options) {
    REQUIRE_POINTER(path);
    size_t size;
    char *image = load_bytes(path, &size);
    if (!image)
        return fail_advising(CUDA_ERROR_FILE_NOT_FOUND,
                             "A relative path starts from the folder that the program is run in.",
                             "cannot read %s", path);
    const CUresult result = jit_add(units, image, size, path, is_to_link, options);
    free(image);
    return result;
}

CUresult jit_link(const CodeUnits *units, bool is_complete, JitOptions options) {
    const char *folder = workshop_open(), *log = "";
    Words command = WORDS(NVLINK, text_of("-arch=sm_%u", known_architecture(gpu->architecture)),
                          "-o", text_of("%s/linked.cubin", folder));
    bool has_linked = true;
    for (size_t i = 0; has_linked && i < units->count; i++) {
        has_linked = run_ptxas(folder, text_of("%zu", i), units->items[i].binary.ptx, true, &log);
        WORDS_ADD(&command, text_of("%s/%zu.cubin", folder, i));
    }
    has_linked = has_linked && tool_succeeds(&command, &log);
    remove_recursively(folder);
    if (has_linked || (!is_complete && !strstr(log, "Multiple definition"))) return CUDA_SUCCESS;
    for (size_t i = 0; i < units->count; i++)
        log = replaced(log, text_of("%s/%zu.cubin", folder, i),
                       units->items[i].name ? units->items[i].name : "");
    return fail_to_compile(CUDA_ERROR_UNKNOWN, log, options);
}
