// Holds the decoder's tables against the toolkit's ptxas, for each architecture that they cover.
#include "sass/sass.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

typedef struct {
    const char *ptx;
    uint8_t kind, space, bytes, flags;
} Case;

#define MMA(shape, types, factors)                                              \
    "mma.sync.aligned." shape ".row.col." types " {%r, %x1, %x2, %x3}," factors \
    ", {%t, %t, %t, %t};"
#define LONG "{%r, %r, %r, %r}, {%t, %t}"
#define SHORT "{%r, %r}, {%t}"

// Each result is needed by a later line, so that ptxas drops none.
static const Case cases[] = {
    {"ld.global.v4.f32 {%f1, %f2, %f3, %f4}, [%a+16];", SASS_LOAD, SPACE_GLOBAL, .bytes = 16},
    {"ld.volatile.global.u8 %r, [%a+3];", SASS_LOAD, SPACE_GLOBAL, 1, SASS_SKIPS_L1},
    {"fma.rn.f32 %f1, %f1, %f2, %f3;", .kind = SASS_FP32},
    {"ex2.approx.ftz.f32 %f1, %f1;", .kind = SASS_SPECIAL},
    {"cvt.f64.f32 %d, %f1;", .kind = SASS_WIDE_CONVERSION},
    {"fma.rn.f64 %d, %d, %d, %d;", .kind = SASS_FP64},
    {"st.global.f64 [%a+64], %d;", SASS_STORE, SPACE_GLOBAL, .bytes = 8},
    {"mad.lo.u32 %r, %r, %r, %t;", .kind = SASS_MULTIPLY},
    {"mul.hi.u32 %r, %r, %t;", .kind = SASS_WIDE_MULTIPLY},
    {"xor.b32 %r, %r, %t;", .kind = SASS_INTEGER},
    {"fma.rn.f16x2 %r, %r, %r, %r;", .kind = SASS_FP16},
    {"shfl.sync.bfly.b32 %r, %r, 1, 31, -1;", .kind = SASS_SHUFFLE},
    {"match.any.sync.b32 %r, %r, -1;", .kind = SASS_MATCH},
    {"redux.sync.add.u32 %r, %r, -1;", .kind = SASS_REDUCE},
    {"ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r}, [%r];", SASS_LOAD, SPACE_SHARED, .bytes = 16},
    {"movmatrix.sync.aligned.m8n8.trans.b16 %r, %r;", .kind = SASS_TRANSPOSE},
    {MMA("m16n8k16", "f32.bf16.bf16.f32", LONG), .kind = SASS_TENSOR},
    {MMA("m16n8k8", "f32.f16.f16.f32", SHORT), .kind = SASS_SHORT_TENSOR},
    {MMA("m16n8k8", "f32.tf32.tf32.f32", LONG), .kind = SASS_TENSOR},
    {MMA("m16n8k4", "f32.tf32.tf32.f32", SHORT), .kind = SASS_SHORT_TENSOR},
    {MMA("m16n8k32", "s32.s8.s8.s32", LONG), .kind = SASS_TENSOR},
    {MMA("m16n8k16", "s32.u8.u8.s32", SHORT), .kind = SASS_SHORT_TENSOR},
    {"mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%d, %e}, {%d}, {%d}, {%d, %d};",
     .kind = SASS_FP64_TENSOR},
    {"st.global.f64 [%a+72], %d;", SASS_STORE, SPACE_GLOBAL, .bytes = 8},
    {"st.shared.u16 [%t], %r;", SASS_STORE, SPACE_SHARED, .bytes = 2},
    {"bar.sync 0;", .kind = SASS_BARRIER},
    {"ld.shared.u32 %r, [%t+8];", SASS_LOAD, SPACE_SHARED, .bytes = 4},
    {"red.shared.add.u32 [%r], 1;", SASS_ATOMIC, SPACE_SHARED, .flags = SASS_COUNTS_LANES},
    {"red.shared.add.f32 [%r+4], %f4;", SASS_ATOMIC, SPACE_SHARED, .flags = SASS_RETRIES},
    {"red.global.add.f32 [%a+128], %f4;", SASS_ATOMIC, .space = SPACE_GLOBAL},
    {"cp.async.ca.shared.global [%t], [%a], 8;", SASS_ASYNC_COPY, SPACE_GLOBAL, .bytes = 8},
    {"cp.async.commit_group;", .kind = SASS_COMMIT_COPIES},
    {"cp.async.wait_group 0;", .kind = SASS_WAIT_FOR_COPIES},
    {"membar.gl;", .kind = SASS_FENCE},
};

static const char head[] =
    ".version 7.8\n.target sm_80\n.address_size 64\n.file 1 \"test.cu\"\n"
    ".shared .align 8 .b8 tile[4096];\n"
    ".visible .entry test(.param .u64 data) {\n"
    ".reg .u64 %a, %b; .reg .b32 %r, %t, %x<4>; .reg .f32 %f<5>; .reg .f64 %d, %e; .reg .pred %p;\n"
    ".loc 1 1 1\n"
    "mov.u32 %t, %tid.x; ld.param.u64 %a, [data]; mad.wide.u32 %a, %t, 16, %a;\n"
    "again: .pragma \"nounroll\";\n";
enum { FIRST_CASE_LINE = 11 };

static SassProgram assemble(uint32_t architecture) {
    char *text, *error;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fputs(head, out);
    for (size_t i = 0; i < COUNT_OF(cases); i++) fprintf(out, "%s\n", cases[i].ptx);
    fputs("setp.ne.u32 %p, %r, 7;\n@%p bra again;\nret;\n}\n", out);
    fclose(out);
    PtxModule *module = ptx_parse(text, size, &error);
    assert_non_null(module);
    SassProgram program = {0};
    assert_null(sass_assemble((SassRequest){module, "test", architecture}, &program));
    SassProgram none = {0};
    assert_non_null(sass_assemble((SassRequest){module, "absent", architecture}, &none));
    ptx_free(module);
    free(text);
    return program;
}

static const SassInstruction *find(const SassProgram *program, size_t number) {
    const Case *wanted = &cases[number];
    FOR_EACH (sass, program->code)
        if (sass->ptx_line == FIRST_CASE_LINE + number && sass->kind == wanted->kind &&
            sass->space == wanted->space && (!wanted->bytes || sass->bytes == wanted->bytes) &&
            (sass->flags & ~SASS_CONDITIONAL) == wanted->flags)
            return sass;
    fail_msg("no machine code matches: %s", wanted->ptx);
    return program->code.items;
}

static void decodes_each_architecture(void **state) {
    static const uint32_t architectures[] = {80, 86, 89, 90};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(architectures); i++) {
        SassProgram program = assemble(architectures[i]);
        for (size_t k = 0; k < COUNT_OF(cases); k++) find(&program, k);
        assert_true(program.resources.registers >= 8 && program.resources.registers <= 40);

        const SassInstruction *load = find(&program, 0), *use = find(&program, 2);
        unsigned waits = 0, ways_back = 0;
        assert_int_equal(load->operand, 16);
        for (const SassInstruction *at = load + 1; at <= use; at++) waits |= at->waits_for;
        assert_true(waits >> load->write_scoreboard & 1);
        for (const SassInstruction *at = use; at < program.code.items + program.code.count; at++)
            ways_back += at->kind == SASS_BRANCH && at->operand > 0 &&
                         at->operand <= load - program.code.items;
        assert_int_equal(ways_back, 1);
        LIST_FREE(program.code);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(decodes_each_architecture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
