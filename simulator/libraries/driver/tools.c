// Runs the toolkit's programs on files in a temporary folder, and relabels their PTX.
#include "libraries/driver/code.h"

#include <sys/mman.h>
#include <unistd.h>

const char *workshop_open(void) {
    const char *folder = folder_make_unique(environment_or("TMPDIR", "/tmp"));
    if (!folder) lack("a temporary folder to compile in");
    return folder;
}

const char *workshop_write(const char *folder, const char *name, const char *text) {
    const char *path = text_of("%s/%s", folder, name);
    if (!folder_make(folder_of(path)) || !file_write(path, text))
        lack(text_of("room to write %s", path));
    return path;
}

char *load_bytes(const char *path, size_t *size) {
    FILE *file = fopen(path, "rbe");
    if (!file) return NULL;
    LIST(char) bytes = {0};
    do {
        LIST_RESERVE(bytes, bytes.count + BUFSIZ + 1);
        bytes.count += fread(bytes.items + bytes.count, 1, BUFSIZ, file);
    } while (!feof(file) && !ferror(file) && bytes.count <= PTX_MAX_TEXT_BYTES);
    bytes.items[ *size = bytes.count] = '\0';
    if (!feof(file)) LIST_FREE(bytes);
    fclose(file);
    return bytes.items;
}

// `./workbook with` sets NVCC_APPEND_FLAGS, which must not reach NVRTC's nvcc.
static Words plain_environment(void) {
    Words kept = {0};
    for (char **variable = environ; *variable; variable++)
        if (!starts_with(*variable, "NVCC_") && !starts_with(*variable, "LC_ALL=") &&
            !starts_with(*variable, "CPATH=") && !starts_with(*variable, "CPLUS_INCLUDE_PATH="))
            WORDS_ADD(&kept, *variable);
    WORDS_ADD(&kept, "LC_ALL=C");
    return kept;
}

bool tool_succeeds(const Words *command, const char **log) {
    int messages = memfd_create("log", 0);
    Outcome outcome = process_finish(process_start(&(Spawn){
        command->items, plain_environment().items, messages, messages, .has_no_input = true}));
    *log = read_file(text_of("/proc/self/fd/%d", messages));
    close(messages);
    if (!*log || outcome.signal || outcome.status == STATUS_NOT_STARTED)
        lack(text_of("a working %s, which compiles code while the program runs", *command->items));
    return outcome.status == 0;
}

const char *first_error_in(const char *log) {
    const Words lines = words_split(log, "\n");
    FOR_EACH (line, lines)
        if (strstr(*line, "error") || strstr(*line, "fatal")) return *line;
    return first_line_of(log);
}

// Finds the "sm_" of the directive, and not of a comment.
static const char *find_target(const char *ptx) {
    for (const char *at = ptx; *at; at++) {
        if (starts_with(at, "//")) at = strchrnul(at, '\n') - 1;
        if (starts_with(at, ".target")) return strstr(at, "sm_");
    }
    return NULL;
}

unsigned ptx_target(const char *ptx) {
    const char *at = find_target(ptx);
    return at ? (unsigned)strtoul(at + strlen("sm_"), NULL, 10) : 0;
}

char *ptx_with_target(const char *ptx, const char *target) {
    const char *at = find_target(ptx);
    if (!at) return heap_text("%s", ptx);
    return heap_text("%.*s%s%s", (int)(at - ptx), ptx, target, at + strcspn(at, ", \t\r\n/"));
}

size_t ptx_statements(const char *ptx) {
    size_t count = 0;
    for (; *ptx; ptx++) count += *ptx == ';';
    return count;
}
