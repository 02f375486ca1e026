#include "common/session/session.h"

#include <string.h>

enum { MAX_ELEMENTS = 1 << 30, MAX_SIDE = 1 << 15 };

int size_limit(const Lesson *lesson) {
    if (lesson->max_size) return lesson->max_size;
    return lesson->square ? MAX_SIDE : MAX_ELEMENTS;
}

static size_t child_count(const Lesson *lesson) {
    size_t count = 0;
    while (count < sizeof lesson->children / sizeof(Child) && lesson->children[count].name) count++;
    return count;
}

static void print_help(const Lesson *lesson) {
    printf("Lesson %s\n\nUsage: %s [OPTION]...\n", lesson_title, lesson_name);
    if (lesson->gpu_size)
        printf("  --size N       %s, 1 to %d (default %d)\n", lesson->size_means,
               size_limit(lesson), on_simulator() ? lesson->sim_size : lesson->gpu_size);
    puts("  --json         print the results as JSON; the text goes to stderr\n"
         "  --quick        run everything once, with no warm-up; times are then rough\n"
         "  --claims       exit 1 if a claim fails, and 77 if one cannot be judged\n"
         "  --record FILE  save the results as TSV (- for stdout)");
    for (size_t i = 0; i < child_count(lesson); i++)
        printf("  --child %s\n                 run only that part\n", lesson->children[i].name);
    puts("  --help         show this");
}

static int parse_size(const char *text, const Lesson *lesson) {
    if (!lesson->gpu_size) fatal(STATUS_USAGE, "this lesson has no size to set");
    double size = strspn(text, "0123456789") == strlen(text) ? strtod(text, NULL) : 0;
    if (size < 1 || size > size_limit(lesson))
        fatal(STATUS_USAGE, "--size takes a whole number from 1 to %d, not \"%s\"",
              size_limit(lesson), text);
    return (int)size;
}

static const Child *find_child(const char *name, const Lesson *lesson) {
    for (size_t i = 0; i < child_count(lesson); i++)
        if (same_text(lesson->children[i].name, name)) return &lesson->children[i];
    fatal(STATUS_USAGE, "this lesson has no child \"%s\"; --help lists them", name);
}

// The value of `--name VALUE` or `--name=VALUE`, or NULL if argv[*i] is another option.
static const char *value_of(const char *name, int argc, char **argv, int *i) {
    size_t length = strlen(name);
    if (strncmp(argv[*i], name, length) != 0) return NULL;
    const char *rest = argv[*i] + length;
    if (*rest) return *rest == '=' ? rest + 1 : NULL;
    if (++*i == argc) fatal(STATUS_USAGE, "%s needs a value", name);
    return argv[*i];
}

static bool parse_flag(const char *word, Options *options) {
    bool *flag = NULL;
    if (same_text(word, "--json")) flag = &options->json;
    if (same_text(word, "--quick")) flag = &options->quick;
    if (same_text(word, "--claims")) flag = &options->claims;
    if (flag) *flag = true;
    return flag != NULL;
}

// Reads the option at argv[*i], and leaves *i on its last word.
static void parse_option(int argc, char **argv, int *i, const Lesson *lesson, Options *options) {
    if (same_text(argv[*i], "--help") || same_text(argv[*i], "-h")) {
        print_help(lesson);
        exit(EXIT_SUCCESS);
    }
    if (parse_flag(argv[*i], options)) return;
    const char *value = value_of("--size", argc, argv, i);
    if (value) {
        options->size = parse_size(value, lesson);
        return;
    }
    value = value_of("--record", argc, argv, i);
    if (value) {
        options->record_path = value;
        return;
    }
    value = value_of("--child", argc, argv, i);
    if (!value) fatal(STATUS_USAGE, "unknown option \"%s\"; --help lists them", argv[*i]);
    options->child = find_child(value, lesson);
    if (*i + 1 < argc) options->child_argument = argv[++*i];
}

Options parse_options(int argc, char **argv, const Lesson *lesson) {
    Options options = {0};
    for (int i = 1; i < argc; i++) parse_option(argc, argv, &i, lesson, &options);
    if (options.record_path && (options.quick || options.json))
        fatal(STATUS_USAGE, "--record cannot go with --quick or --json");
    return options;
}
