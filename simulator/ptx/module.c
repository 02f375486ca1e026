// Parses the top level of a module, and owns what the parser allocates.
#include "ptx/parser.h"

// Drops a path's quotes, and undoes escapes: other bytes than ASCII are written in octal.
static const char *unquote(Parser *parser, const char *quoted) {
    char *path = arena_allocate(&parser->module->arena, strlen(quoted));
    char *out = path;
    for (const char *at = quoted + 1; at[0] && at[1]; out++) {
        at += *at == '\\';
        if (at[-1] == '\\' && strspn(at, "01234567") >= 3) {
            *out = (char)((at[0] - '0') * 64 + (at[1] - '0') * 8 + (at[2] - '0'));
            at += 3;
        } else {
            *out = *at++;
        }
    }
    return path;
}

static void parse_file(Parser *parser) {
    PtxFile file = {.number = (uint32_t)take_count(parser, UINT32_MAX)};
    file.path = unquote(parser, take(parser, TOKEN_STRING));
    while (accept_token(parser, ",")) take(parser, TOKEN_NUMBER);
    LIST_PUSH(parser->module->files, file);
}

static void parse_header(Parser *parser) {
    expect(parser, ".version");
    take(parser, TOKEN_NUMBER);
    expect(parser, ".target");
    do {
        const char *word = take(parser, TOKEN_WORD);
        if (strncmp(word, "sm_", 3) == 0)
            parser->module->target = (uint32_t)strtoul(word + 3, NULL, 10);
        if (strcmp(word, "debug") == 0) parser->module->is_debug = true;
    } while (accept_token(parser, ","));
    if (accept_token(parser, ".address_size")) expect(parser, "64"); // PTX before 2.3 has none
}

static void parse_definition(Parser *parser) {
    PtxVariable like = {.is_extern = accept_token(parser, ".extern")};
    like.is_visible = accept_token(parser, ".visible") || accept_token(parser, ".weak") ||
                      accept_token(parser, ".common");
    if (token_is(parser, ".entry") || token_is(parser, ".func"))
        parse_function(parser, like.is_visible);
    else
        parse_variables(parser, like);
}

static void parse_module(Parser *parser) {
    if (parser->end - parser->at > PTX_MAX_TEXT_BYTES)
        parse_fail(parser, "the text is larger than %d MiB", PTX_MAX_TEXT_BYTES >> 20);
    next_token(parser);
    parse_header(parser);
    while (parser->token.kind != TOKEN_END) {
        if (accept_token(parser, ".file"))
            parse_file(parser);
        else if (token_is(parser, ".section"))
            skip_section(parser);
        else if (accept_token(parser, ".pragma") || accept_token(parser, ".alias"))
            skip_past(parser, ";");
        else
            parse_definition(parser);
    }
}

static bool try_parse(Parser *parser) {
    if (setjmp(parser->on_error)) return false;
    parse_module(parser);
    return true;
}

PtxModule *ptx_parse(const char *text, size_t length, char **error) {
    Parser parser = {.at = text, .end = text + length, .line = 1};
    parser.module = heap_allocate(1, sizeof(PtxModule));
    parser.module->text = text;
    parser.module->text_bytes = length;
    if (!try_parse(&parser)) {
        ptx_free(parser.module);
        parser.module = NULL;
    }
    names_free(&parser.spellings);
    names_free(&parser.declarations);
    map_free(&parser.locations);
    LIST_FREE(parser.scope_parents);
    LIST_FREE(parser.operand_stack);
    LIST_FREE(parser.location_list);
    *error = parser.error;
    return parser.module;
}

void ptx_free(PtxModule *module) {
    if (!module) return;
    FOR_EACH (variable, module->variables) {
        LIST_FREE((*variable)->initial);
        LIST_FREE((*variable)->relocations);
    }
    FOR_EACH (function, module->functions) {
        LIST_FREE((*function)->parameters);
        LIST_FREE((*function)->results);
        LIST_FREE((*function)->registers);
        LIST_FREE((*function)->code);
    }
    LIST_FREE(module->variables);
    LIST_FREE(module->functions);
    LIST_FREE(module->files);
    names_free(&module->variable_names);
    names_free(&module->function_names);
    arena_free(&module->arena);
    free(module);
}
