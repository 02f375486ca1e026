// Properties of arithmetic, on edge values and seeded random ones.
#include "harness.h"
#include "machine/float_format.h"
#include "machine/operations.h"

#include <fenv.h>
#include <math.h>

static uint64_t awkward_bits(unsigned width) {
    static const uint32_t edges[] = {0,          1,          31,         32,         63,
                                     64,         0x7fffffff, 0x80000000, 0xffffffff, 0x3f800000,
                                     0x7f800000, 0xff800000, 0x00800000, 0x007fffff, 0x7ff00000,
                                     0x7f7fffff, 0x3f7fffff, 0x4f000000, 0x4f800000, 0xc2fc0000};
    uint64_t edge = edges[random_below(COUNT_OF(edges))];
    if (random_below(2)) return random_bits() & low_bits(UINT64_C(8) * width);
    return width == 8 && random_below(2) ? edge << 32 : edge;
}

static const char *register_prefix(unsigned width) {
    if (width == PREDICATE_WIDTH) return "%p";
    return width == 4 ? "%r" : "%rd";
}

// Decodes the opcode with as many inputs as it takes.
static Kernel *kernel_with(const char *opcode, const WarpOperation *operation,
                           const Instruction **instruction) {
    for (unsigned inputs = 1; inputs <= 3; inputs++) {
        begin_kernel();
        emit("%s %s9", opcode, register_prefix(operation->result_width));
        for (unsigned i = 0; i < inputs; i++)
            emit(", %s%u", register_prefix(operation->input_widths[i]), 10 + i);
        emit(";");
        Kernel *kernel = end_kernel();
        *instruction = &kernel->entry->code[3];
        if ((*instruction)->whole_warp == operation->function) return kernel;
        free_kernel(kernel);
    }
    fail_msg("%s never gets its whole-warp function", opcode);
    abort();
}

static void compare_forms(const char *opcode, const Instruction *instruction) {
    enum { STRIDE = WARP_SIZE * 8 };
    _Alignas(32) uint8_t frame[4 * STRIDE] = {0};
    Operand in[3], out = {3 * STRIDE, .width = instruction->out[0].width};
    for (unsigned i = 0; i < 3; i++) {
        in[i] = (Operand){i * STRIDE, .width = instruction->in[i].width};
        FOR_LANES (lane) write_lane(frame, in[i], lane, awkward_bits(in[i].width));
    }
    instruction->whole_warp(frame + out.offset, frame, frame + in[1].offset, frame + in[2].offset);

    bool is_short = type_bytes(instruction->type) == 2;
    uint64_t mask = out.width == PREDICATE_WIDTH ? 1 : low_bits(is_short ? 16 : 8 * out.width);
    FOR_LANES (lane) {
        Values values = {read_lane(frame, in[0], lane), read_lane(frame, in[1], lane),
                         .c = read_lane(frame, in[2], lane)};
        uint64_t slow = instruction->each_lane(instruction, &values) & mask,
                 fast = read_lane(frame, out, lane) & mask;
        bool both_nan = instruction->type == TYPE_F64 && isnan(double_of_bits(slow)) &&
                        isnan(double_of_bits(fast));
        if (slow != fast && !both_nan)
            fail_msg("%s of %llx %llx %llx: %llx by lane, %llx by warp", opcode,
                     (unsigned long long)values.a, (unsigned long long)values.b,
                     (unsigned long long)values.c, (unsigned long long)slow,
                     (unsigned long long)fast);
    }
}

static void whole_warp_forms_equal_lane_forms(void **state) {
    (void)state;
    for (const WarpOperation *operation = warp_operations; operation->opcodes; operation++) {
        char *names = heap_text("%s", operation->opcodes), *rest = names;
        for (char *opcode; (opcode = strsep(&rest, " "));) {
            const Instruction *instruction;
            Kernel *kernel = kernel_with(opcode, operation, &instruction);
            for (int round = 0; round < 300; round++) compare_forms(opcode, instruction);
            free_kernel(kernel);
        }
        free(names);
    }
}

static void rounding_equals_the_cpus(void **state) {
    (void)state;
    static const int modes[] = {[ROUND_NEAREST] = FE_TONEAREST,
                                [ROUND_ZERO] = FE_TOWARDZERO,
                                [ROUND_DOWN] = FE_DOWNWARD,
                                [ROUND_UP] = FE_UPWARD};
    for (int round = 0; round < 200000; round++) {
        Instruction instruction = {.type = TYPE_F32,
                                   .rounding = (uint8_t)random_below(COUNT_OF(modes))};
        Values values = {awkward_bits(4), awkward_bits(4), .c = awkward_bits(4)};
        volatile float a = float_of_bits((uint32_t)values.a), b = float_of_bits((uint32_t)values.b),
                       c = float_of_bits((uint32_t)values.c);
        volatile uint64_t whole = awkward_bits(8);
        fesetround(modes[instruction.rounding]);
        volatile float sum = a + b, quotient = a / b, fused = fmaf(a, b, c),
                       converted = (float)whole;
        fesetround(FE_TONEAREST);
        if (!isnan(sum)) assert_int_equal(float_add(&instruction, &values), bits_of_float(sum));
        if (!isnan(quotient))
            assert_int_equal(float_divide(&instruction, &values), bits_of_float(quotient));
        if (!isnan(fused))
            assert_int_equal(float_multiply_add(&instruction, &values), bits_of_float(fused));
        assert_int_equal(float_from_integer(false, whole, TYPE_F32, instruction.rounding),
                         bits_of_float(converted));
    }
}

static void every_half_survives_and_ties_go_to_even(void **state) {
    (void)state;
    static const PtxType types[] = {TYPE_F16, TYPE_BF16};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        for (uint64_t bits = 0; bits < 0xffff; bits++) {
            double value = float_decode(bits, types[i]), next = float_decode(bits + 1, types[i]);
            if (!isnan(value)) assert_int_equal(float_encode(value, types[i], ROUND_UP), bits);
            if (!isfinite(value) || !isfinite(next)) continue;
            assert_int_equal(float_encode((value + next) / 2, types[i], ROUND_NEAREST),
                             bits + bits % 2);
            assert_int_equal(float_encode((value + next) / 2, types[i], ROUND_ZERO), bits);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(whole_warp_forms_equal_lane_forms),
                                       cmocka_unit_test(rounding_equals_the_cpus),
                                       cmocka_unit_test(every_half_survives_and_ties_go_to_even)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
