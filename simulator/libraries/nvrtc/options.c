// NVRTC's options. Most are nvcc's too.
#include "libraries/nvrtc/program.h"

enum { MOST_ARCHITECTURES = 64, OLDEST_DEFAULT = 52 };

typedef enum {
    PASS,
    IGNORE, // it changes only the compiler's speed or its reports, or nvcc does so anyway
    LACK,
    ARCHITECTURE,
    DEBUG,
    DEFINE,
    UNDEFINE,
    FOLDER,
    PRE_INCLUDE,
    NO_OWN_FOLDER,
    RELOCATABLE,
    DEFAULT_DEVICE,
    MOVE_FORWARD,
    INITIALIZER_LIST,
} Meaning;

typedef struct {
    const char *names; // the first is the one for nvcc
    Meaning meaning;
    bool has_value;
} Option;

static const Option known[] = {
    {"--gpu-architecture -arch", ARCHITECTURE, true},
    {"--define-macro -D", DEFINE, true},
    {"--undefine-macro -U", UNDEFINE, true},
    {"--include-path -I", FOLDER, true},
    {"--pre-include -include", PRE_INCLUDE, true},
    {"--no-source-include -no-source-include", NO_OWN_FOLDER, false},
    {"--device-debug -G", DEBUG, false},
    {"--device-c -dc", RELOCATABLE, false},
    {"--device-as-default-execution-space -default-device", DEFAULT_DEVICE, false},
    {"--builtin-move-forward -builtin-move-forward", MOVE_FORWARD, true},
    {"--builtin-initializer-list -builtin-initializer-list", INITIALIZER_LIST, true},
    {"--relocatable-device-code -rdc", PASS, true},
    {"--std -std", PASS, true},
    {"--ftz -ftz", PASS, true},
    {"--prec-sqrt -prec-sqrt", PASS, true},
    {"--prec-div -prec-div", PASS, true},
    {"--fmad -fmad", PASS, true},
    {"--dopt -dopt", PASS, true},
    {"--maxrregcount -maxrregcount", PASS, true},
    {"--ptxas-options -Xptxas", PASS, true},
    {"--diag-error -diag-error", PASS, true},
    {"--diag-suppress -diag-suppress", PASS, true},
    {"--diag-warn -diag-warn", PASS, true},
    {"--use_fast_math -use_fast_math", PASS, false},
    {"--restrict -restrict", PASS, false},
    {"--extra-device-vectorization -extra-device-vectorization", PASS, false},
    {"--extensible-whole-program -ewp", PASS, false},
    {"--disable-warnings -w", PASS, false},
    {"--no-display-error-number -no-err-no", PASS, false},
    {"--generate-line-info -lineinfo --device-w -dw --device-int128 -device-int128 --minimal "
     "-minimal --pch -pch --no-cache -no-cache --display-error-number -err-no",
     IGNORE, false},
    {"--modify-stack-limit -modify-stack-limit --split-compile -split-compile --Ofast-compile -Ofc "
     "--jump-table-density -jtd --optimization-info -opt-info --brief-diagnostics -brief-diag "
     "--frandom-seed -frandom-seed --pch-dir -pch-dir --pch-verbose -pch-verbose --pch-messages "
     "-pch-messages --instantiate-templates-in-pch -instantiate-templates-in-pch",
     IGNORE, true},
    {"--dlink-time-opt -dlto --gen-opt-lto -gen-opt-lto --optix-ir -optix-ir --time -time "
     "--create-pch -create-pch --use-pch -use-pch --device-float128 -device-float128 "
     "--device-stack-protector -device-stack-protector --fdevice-syntax-only -fdevice-syntax-only "
     "--fdevice-time-trace -fdevice-time-trace",
     LACK, false},
};

static int compare_numbers(const void *a, const void *b) {
    return (int)*(const unsigned *)a - (int)*(const unsigned *)b;
}

const unsigned *supported_architectures(void) {
    static unsigned list[MOST_ARCHITECTURES + 1];
    const char *printed;
    const Words command = WORDS(NVCC, "--list-gpu-arch");
    if (list[0] || !tool_succeeds(&command, &printed)) return list;
    const Words names = words_split(printed, "\n");
    size_t count = 0;
    FOR_EACH (name, names)
        if (count < MOST_ARCHITECTURES && starts_with(*name, "compute_"))
            list[count++] = (unsigned)number_after(*name, "compute_");
    qsort(list, count, sizeof *list, compare_numbers);
    return list;
}

static bool choose_architecture(const char *name, Options *options) {
    options->makes_cubin = starts_with(name, "sm_");
    if (!options->makes_cubin && !starts_with(name, "compute_")) return false;
    char *suffix;
    options->architecture = (unsigned)strtoul(strchr(name, '_') + 1, &suffix, 10);
    options->target = text_of("sm_%u%s", options->architecture, suffix);
    for (const unsigned *each = supported_architectures(); *each; each++)
        if (*each == options->architecture)
            return !*suffix || (*each >= 90 && is_one_of(suffix, "a f"));
    return false;
}

// nvcc hands its options to a shell.
static const char *for_nvcc(const char *value) {
    if (strpbrk(value, "$`\"\\")) lack(text_of("a way to give NVRTC the option value %s", value));
    return value;
}

static const char *macro_definition(const char *value) {
    const int length = (int)strcspn(value, "=");
    return text_of("#define %.*s %s", length, value, value[length] ? value + length + 1 : "1");
}

static bool apply(const Option *option, const char *value, Options *options) {
    const char *name = text_of("%.*s", (int)strcspn(option->names, " "), option->names);
    switch (option->meaning) {
    case ARCHITECTURE:
        return choose_architecture(value, options);
    case DEFINE:
        // The built-in header has defined assert() by the time that the other macros are.
        if (starts_with(macro_definition(value), "#define NDEBUG "))
            WORDS_ADD(&options->flags, "-DNDEBUG");
        else
            WORDS_ADD(&options->preamble, macro_definition(value));
        break;
    case UNDEFINE:
        WORDS_ADD(&options->preamble, text_of("#undef %s", value));
        break;
    case PRE_INCLUDE:
        WORDS_ADD(&options->pre_includes, text_of("#include \"%s\"", value));
        break;
    case FOLDER:
        WORDS_ADD(&options->folders, for_nvcc(value));
        break;
    case MOVE_FORWARD:
    case INITIALIZER_LIST:
        if (same_text(value, "false"))
            WORDS_ADD(&options->flags, option->meaning == MOVE_FORWARD
                                           ? "-DWORKBOOK_NO_MOVE_FORWARD"
                                           : "-DWORKBOOK_NO_INITIALIZER_LIST");
        break;
    case RELOCATABLE:
        WORDS_ADD(&options->flags, "-rdc=true");
        break;
    case PASS:
        WORDS_ADD(&options->flags,
                  option->has_value ? text_of("%s=%s", name, for_nvcc(value)) : name);
        break;
    default:
        options->is_debug |= option->meaning == DEBUG;
        options->has_default_device |= option->meaning == DEFAULT_DEVICE;
        options->ignores_own_folder |= option->meaning == NO_OWN_FOLDER;
    }
    return true;
}

// A value follows an = or a space, or for a name of one letter, nothing at all.
static const Option *find_option(const char *given, const char **value) {
    const bool is_joined = given[0] == '-' && given[1] && strchr("DUI", given[1]);
    const int length = is_joined ? 2 : (int)strcspn(given, "= ");
    *value = given + length + strspn(given + length, "= ");
    for (size_t i = 0; length && i < COUNT_OF(known); i++)
        if (is_one_of(text_of("%.*s", length, given), known[i].names)) return &known[i];
    return NULL;
}

const char *read_options(int count, const char *const *given, Options *options) {
    *options = (Options){0};
    for (int i = 0; i < count; i++) {
        const char *word = trimmed(given[i]), *value;
        if (!*word) continue;
        const Option *option = find_option(word, &value);
        if (option && option->meaning == LACK) lack(text_of("NVRTC's option %s", word));
        if (!option || (*value && !option->has_value))
            return text_of("unrecognized option %s found", word);
        if (option->has_value && !*value && i + 1 < count) value = given[++i];
        if ((option->has_value && !*value) || !apply(option, value, options))
            return text_of("invalid value for %s)", replaced(option->names, " ", " ("));
    }
    if (!options->target) {
        const unsigned oldest = *supported_architectures();
        choose_architecture(text_of("compute_%u", MAX(oldest, OLDEST_DEFAULT)), options);
    }
    return NULL;
}
