// NVRTC's calls.
#include "libraries/nvrtc/program.h"

#include "runtime/arguments.h"

static Map programs;

const char *nvrtcGetErrorString(nvrtcResult result) {
#define NAMED(error) [error] = #error
    static const char *const names[] = {NAMED(NVRTC_SUCCESS),
                                        NAMED(NVRTC_ERROR_OUT_OF_MEMORY),
                                        NAMED(NVRTC_ERROR_PROGRAM_CREATION_FAILURE),
                                        NAMED(NVRTC_ERROR_INVALID_INPUT),
                                        NAMED(NVRTC_ERROR_INVALID_PROGRAM),
                                        NAMED(NVRTC_ERROR_INVALID_OPTION),
                                        NAMED(NVRTC_ERROR_COMPILATION),
                                        NAMED(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE),
                                        NAMED(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION),
                                        NAMED(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION),
                                        NAMED(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID),
                                        NAMED(NVRTC_ERROR_INTERNAL_ERROR)};
    return result < COUNT_OF(names) ? names[result] : "NVRTC_ERROR unknown";
}

static const char *error_name(cudaError_t error) {
    return nvrtcGetErrorString((nvrtcResult)error);
}

#define NVRTC_CALL \
    LOCKED;        \
    api_name_errors_with(error_name)
/** Fails the present call, with a warning that gives the cause, unless a condition holds. */
#define REQUIRE(condition, error, advice, ...)                                           \
    do {                                                                                 \
        if (condition) break;                                                            \
        refuse_with((Refusal){(cudaError_t)(error), advice, .lesson = 24}, __VA_ARGS__); \
        return error;                                                                    \
    } while (0)
#define REQUIRE_INPUT(pointer) \
    REQUIRE(pointer, NVRTC_ERROR_INVALID_INPUT, NULL, "is given NULL for %s", #pointer)
#define REQUIRE_PROGRAM(program)                                                                \
    REQUIRE((program) && map_get(&programs, (uintptr_t)(program)), NVRTC_ERROR_INVALID_PROGRAM, \
            NULL, "is given a program that was never created, or has been destroyed")

nvrtcResult nvrtcVersion(int *major, int *minor) {
    NVRTC_CALL;
    REQUIRE_INPUT(major);
    REQUIRE_INPUT(minor);
    *major = CUDART_VERSION / 1000;
    *minor = CUDART_VERSION % 1000 / 10;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
    NVRTC_CALL;
    REQUIRE_INPUT(count);
    *count = 0;
    for (const unsigned *each = supported_architectures(); *each; each++) ++*count;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *architectures) {
    NVRTC_CALL;
    REQUIRE_INPUT(architectures);
    for (const unsigned *each = supported_architectures(); *each; each++)
        *architectures++ = (int)*each;
    return NVRTC_SUCCESS;
}

static void add_source(Program *program, const char *name, const char *text) {
    LIST_PUSH(program->sources, (Source){heap_text("%s", name), heap_text("%s", text)});
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int header_count, const char *const *headers,
                               const char *const *header_names) {
    NVRTC_CALL;
    REQUIRE(program, NVRTC_ERROR_INVALID_PROGRAM, NULL, "is given NULL for the program");
    REQUIRE_INPUT(source);
    REQUIRE(header_count >= 0, NVRTC_ERROR_INVALID_INPUT, NULL, "is given %d headers",
            header_count);
    for (int i = 0; i < header_count; i++)
        REQUIRE(headers && headers[i] && header_names && header_names[i] && *header_names[i],
                NVRTC_ERROR_INVALID_INPUT, NULL, "is given no text or no name for header %d", i);
    *program = heap_copy(&(Program){.log = ""}, sizeof **program);
    add_source(*program, name && *name ? name : "default_program", source);
    for (int i = 0; i < header_count; i++) add_source(*program, header_names[i], headers[i]);
    *map_at(&programs, (uintptr_t)*program) = true;
    return NVRTC_SUCCESS;
}

static void forget_code(Program *program) {
    free(program->ptx);
    free(program->cubin);
    program->ptx = program->cubin = NULL;
    program->cubin_bytes = 0;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
    NVRTC_CALL;
    Program *ended = program ? *program : NULL;
    REQUIRE_PROGRAM(ended);
    *map_at(&programs, (uintptr_t)ended) = false;
    FOR_EACH (source, ended->sources) free(source->name), free(source->text);
    FOR_EACH (name, ended->names) free(name->expression);
    LIST_FREE(ended->sources);
    LIST_FREE(ended->names);
    forget_code(ended);
    free(ended);
    *program = NULL;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
    NVRTC_CALL;
    REQUIRE_PROGRAM(program);
    REQUIRE_INPUT(expression);
    REQUIRE(!program->was_compiled, NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, NULL,
            "comes after nvrtcCompileProgram()");
    LIST_PUSH(program->names, (Name){heap_text("%s", expression), NULL});
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count,
                                const char *const *options) {
    NVRTC_CALL;
    REQUIRE_PROGRAM(program);
    for (int i = 0; i < option_count; i++)
        REQUIRE(options && options[i], NVRTC_ERROR_INVALID_INPUT, NULL,
                "is given NULL for option %d", i);
    forget_code(program);
    Options asked;
    const char *problem = read_options(option_count, options, &asked);
    if (problem) program->log = text_of("nvrtc: error: %s\n", problem);
    REQUIRE(!problem, NVRTC_ERROR_INVALID_OPTION, NULL, "says: %s", problem);
    program->was_compiled = true;
    REQUIRE(compile(program, &asked),
            starts_with(program->log, "nvcc fatal") ? NVRTC_ERROR_INVALID_OPTION
                                                    : NVRTC_ERROR_COMPILATION,
            text_of("%s\n  nvrtcGetProgramLog() gives all of the compiler's messages.",
                    first_error_in(program->log)),
            "cannot compile %s", program->sources.items->name);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression,
                                const char **lowered) {
    NVRTC_CALL;
    REQUIRE_PROGRAM(program);
    REQUIRE_INPUT(expression);
    REQUIRE_INPUT(lowered);
    REQUIRE(program->was_compiled, NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, NULL,
            "comes before nvrtcCompileProgram()");
    *lowered = NULL;
    FOR_EACH (name, program->names)
        if (same_text(name->expression, expression)) *lowered = name->lowered;
    REQUIRE(*lowered, NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
            "Give nvrtcAddNameExpression() exactly the same text, before compiling.",
            "asks for %s, which has not been compiled", expression);
    return NVRTC_SUCCESS;
}

typedef enum { LOG, PTX, CUBIN } Part;
typedef struct {
    const char *bytes;
    size_t size;
} Result;

static Result result_of(const Program *program, Part part) {
    if (part == CUBIN) return (Result){program->cubin, program->cubin_bytes};
    const char *text = part == LOG ? program->log : program->ptx ? program->ptx : "";
    return (Result){text, strlen(text) + 1};
}

static nvrtcResult get_size(const Program *program, Part part, size_t *size) {
    REQUIRE_PROGRAM(program);
    REQUIRE_INPUT(size);
    *size = result_of(program, part).size;
    return NVRTC_SUCCESS;
}

static nvrtcResult get_bytes(const Program *program, Part part, char *buffer) {
    REQUIRE_PROGRAM(program);
    REQUIRE_INPUT(buffer);
    const Result result = result_of(program, part);
    if (result.size)
        memcpy(buffer, result.bytes, check_host_side((uintptr_t)buffer, result.size, true));
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size) {
    NVRTC_CALL;
    return get_size(program, LOG, size);
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log) {
    NVRTC_CALL;
    return get_bytes(program, LOG, log);
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size) {
    NVRTC_CALL;
    return get_size(program, PTX, size);
}

nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *ptx) {
    NVRTC_CALL;
    return get_bytes(program, PTX, ptx);
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size) {
    NVRTC_CALL;
    return get_size(program, CUBIN, size);
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *cubin) {
    NVRTC_CALL;
    return get_bytes(program, CUBIN, cubin);
}
