// Has nvcc compile a program as NVRTC would. builtin/ makes the toolkit's headers take their forms
// for NVRTC, and the host's headers are kept out, so the source sees the same names as it would
// there. The code is for compute capability 8.0 at most, under the label that was asked for.
#include "libraries/nvrtc/program.h"

// NVRTC's own time, rather than nvcc's, fitted to benchmarks/driver/ on the host of an H100.
#define COMPILE_SECONDS 19.5e-3
#define STATEMENT_SECONDS 80e-6
#define CUBIN_SECONDS 8.5e-3
#define CUBIN_STATEMENT_SECONDS 40e-6

#define NAME_VARIABLE "__workbook_name_"

static const char *line_directive(const char *name) {
    return text_of("#line 1 \"%s\"\n", replaced(replaced(name, "\\", "\\\\"), "\"", "\\\""));
}

// A name expression becomes the value of a variable, whose line of PTX then has the lowered name.
static const char *write_main_file(const char *folder, const Program *program,
                                   const Options *options) {
    Words names = {0};
    for (size_t i = 0; i < program->names.count; i++)
        WORDS_ADD(&names,
                  text_of("__device__ const void *" NAME_VARIABLE "%zu = (const void *)(%s);", i,
                          program->names.items[i].expression));
    char *text =
        heap_text("%s%s\n%s\n%s%s\n\n%s%s\n", line_directive("command-line"),
                  words_join(&options->preamble, "\n"), words_join(&options->pre_includes, "\n"),
                  line_directive(program->sources.items->name), program->sources.items->text,
                  line_directive("__nv_name_map"), words_join(&names, "\n"));
    const char *path = workshop_write(folder, "source/main.cu", text);
    free(text);
    return path;
}

// Returns the folder to look in, which is deep enough that no name's ".." leaves the workshop.
static const char *write_headers(const char *folder, const Program *program) {
    const char *inner = "headers";
    for (size_t i = 1; i < program->sources.count; i++) {
        const char *name = program->sources.items[i].name;
        if (*name == '/') lack("headers for NVRTC whose names are absolute paths");
        for (const char *up = name; (up = strstr(up, "../")); up++) inner = text_of("%s/in", inner);
    }
    for (size_t i = 1; i < program->sources.count; i++) {
        const Source *header = &program->sources.items[i];
        char *text = heap_text("%s%s\n", line_directive(header->name), header->text);
        workshop_write(folder, text_of("%s/%s", inner, header->name), text);
        free(text);
    }
    return text_of("%s/%s", folder, inner);
}

static Words command_for(const char *folder, const Program *program, const Options *options) {
    const unsigned architecture = MIN(options->architecture, PTX_ARCHITECTURE);
    Words command =
        WORDS(NVCC, "-ccbin", HOST_COMPILER, "-Xcompiler=-nostdinc", "-keep", "-keep-dir", folder,
              "-Wno-deprecated-gpu-targets", options->makes_cubin ? "-cubin" : "-ptx",
              text_of("-arch=sm_%u", architecture), options->is_debug ? "-G" : "-lineinfo");
    words_add_until_null(&command, options->flags.items);
    Words folders = WORDS(BUILTIN_HEADERS, write_headers(folder, program));
    words_add_until_null(&folders, options->folders.items);
    const char *own = folder_of(program->sources.items->name);
    if (!options->ignores_own_folder && !strpbrk(own, "$`\"\\")) WORDS_ADD(&folders, own);
    FOR_EACH (each, folders) WORDS_ADD(&command, text_of("-I%s", replaced(*each, ",", "\\,")));
    WORDS_ADD(&command, write_main_file(folder, program, options), "-o",
              text_of("%s/main.%s", folder, options->makes_cubin ? "cubin" : "ptx"));
    return command;
}

static bool is_named_in(const Program *program, const char *header) {
    FOR_EACH (source, program->sources)
        if (strstr(source->text, header)) return true;
    return false;
}

// nvcc finds the toolkit's headers by itself, but NVRTC only if an option names their folder.
static const char *header_out_of_reach(const char *folder, const Program *program,
                                       const Options *options) {
    FOR_EACH (given, options->folders)
        if (file_exists(text_of("%s/cuda_runtime_api.h", *given))) return NULL;
    size_t size;
    char *text = load_bytes(text_of("%s/main.cpp1.ii", folder), &size);
    const char *found = NULL, *mark = "\n# 1 \"";
    for (const char *at = text ? strstr(text, "\"command-line\"") : NULL;
         !found && at && (at = strstr(at, mark));) {
        at += strlen(mark);
        const char *path = text_of("%.*s", (int)strcspn(at, "\""), at);
        if (starts_with(at + strlen(path), "\" 1") && is_library_file(path) &&
            is_named_in(program, base_name(path)))
            found = base_name(path);
    }
    free(text);
    return found;
}

static void lower_names(Program *program, bool keeps_variables) {
    for (size_t i = 0; i < program->names.count; i++) {
        char *variable = strstr(program->ptx, text_of(NAME_VARIABLE "%zu = ", i));
        if (!variable) continue;
        char *start = memrchr(program->ptx, '\n', (size_t)(variable - program->ptx));
        const char *value = strstr(variable, "= ") + 2;
        if (starts_with(value, "generic(")) value += strlen("generic(");
        program->names.items[i].lowered = text_of("%.*s", (int)strcspn(value, ")+;"), value);
        if (start && !keeps_variables) memset(start + 1, ' ', strcspn(start + 1, "\n"));
    }
}

// Findings quote source by its file's name, and two programs may well have the same one.
static void publish_source(Program *program, const Source *source) {
    static unsigned count;
    const char *on_disk = read_file(source->name);
    if (on_disk && same_text(on_disk, source->text)) return;
    const char *path = text_of("nvrtc-%u/%s", ++count, replaced(base_name(source->name), "\"", ""));
    const char *forms[] = {source->name, absolute_path(source->name)};
    for (char *line = program->ptx; (line = strstr(line + 1, "\t.file\t"));) {
        const char *quote = strchr(line, '"');
        for (size_t i = 0; quote && i < COUNT_OF(forms); i++) {
            if (!starts_with(quote, text_of("\"%s\"", forms[i]))) continue;
            char *renamed = heap_text("%.*s\"%s%s", (int)(quote - program->ptx), program->ptx, path,
                                      quote + 1 + strlen(forms[i]));
            free(program->ptx);
            program->ptx = renamed;
            source_provide(path, text_of("%s", source->text));
            return;
        }
    }
}

static void attach_ptx(Program *program, char *elf, size_t size, unsigned architecture) {
    char *trailer = heap_text(MACHINE_CODE_FOR "%u\n%s", architecture, program->ptx);
    program->cubin_bytes = size + strlen(trailer) + 1;
    program->cubin = memcpy(heap_allocate(1, program->cubin_bytes), elf, size);
    memcpy(program->cubin + size, trailer, program->cubin_bytes - size);
    memcpy(program->cubin + PTX_OFFSET_AT, text_of("%0*zx", PTX_OFFSET_DIGITS, size),
           PTX_OFFSET_DIGITS);
    free(trailer);
}

static void collect(Program *program, const char *folder, const Options *options) {
    size_t size;
    char *ptx = load_bytes(text_of("%s/main.ptx", folder), &size);
    if (!ptx) lack("an nvcc that leaves its PTX for NVRTC");
    program->ptx = ptx_with_target(ptx, options->target);
    free(ptx);
    lower_names(program, options->is_debug); // whose tables refer to the variables
    FOR_EACH (source, program->sources) publish_source(program, source);
    char *elf = load_bytes(text_of("%s/main.cubin", folder), &size);
    if (elf) attach_ptx(program, elf, size, options->architecture);
    free(elf);
    const double statements = (double)ptx_statements(program->ptx);
    double seconds = COMPILE_SECONDS + STATEMENT_SECONDS * statements;
    if (options->makes_cubin) seconds += CUBIN_SECONDS + CUBIN_STATEMENT_SECONDS * statements;
    const Nanoseconds end = host_now() + nanoseconds_in(seconds);
    SPEND(seconds);
    if (card) host_advance_to(end); // which SPEND does only once there is a context
}

// These failures are the simulator's, and not the program's.
static void stop_at_own_limits(const char *log, const Options *options) {
    if (options->has_default_device &&
        (strstr(log, "__host__ function") || strstr(log, "undefined in device code")))
        lack("NVRTC's option --device-as-default-execution-space");
    if (options->architecture > PTX_ARCHITECTURE &&
        (strstr(log, "requires .target sm_") || strstr(log, "not supported on .target") ||
         strstr(log, "not supported for this GPU architecture")))
        lack("anything newer than compute capability 8.0");
}

bool compile(Program *program, const Options *options) {
    const char *folder = workshop_open(), *name = program->sources.items->name, *log;
    const Words command = command_for(folder, program, options);
    bool has_compiled = tool_succeeds(&command, &log);
    const char *header = has_compiled ? header_out_of_reach(folder, program, options) : NULL;
    if (header)
        log = text_of("%s: catastrophic error: could not open source file \"%s\". Name the "
                      "toolkit's include folder with -I.\n",
                      name, header);
    has_compiled = has_compiled && !header;
    if (has_compiled) collect(program, folder, options);
    remove_recursively(folder);
    program->log = replaced(log, text_of("%s/source/main.cu", folder), name);
    if (!has_compiled) stop_at_own_limits(program->log, options);
    return has_compiled;
}
