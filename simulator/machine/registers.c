// Writes to some lanes of a register, leaving the others as they are.
#include "machine/executor.h"
#include "machine/operations.h"

enum { FEW_LANES = 2 }; // which are quicker to take one at a time

#define FOUR_BITS(from) 1U << (from), 2U << (from), 4U << (from), 8U << (from)
const Lanes lane_bit[WARP_SIZE] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                   FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

VECTORISED void blend_lanes(void *to, const void *from, unsigned width, Lanes lanes) {
    blend(to, from, width, lanes);
}

VECTORISED void broadcast(Warp *warp, Operand operand, Lanes lanes, uint64_t value) {
    _Alignas(32) uint64_t scratch[WARP_SIZE];
    void *place = warp->registers + operand.offset, *into = lanes == warp->live ? place : scratch;
    fill_lanes(into, operand.width, value);
    if (into == scratch) blend(place, scratch, operand.width, lanes);
}

ALWAYS_INLINE void read_lanes(uint64_t *restrict values, const uint8_t *registers,
                              Operand operand) {
    if (operand.width == 4)
        FOR_LANES (lane) values[lane] = ((const uint32_t *)(registers + operand.offset))[lane];
    else if (operand.width == 8)
        FOR_LANES (lane) values[lane] = ((const uint64_t *)(registers + operand.offset))[lane];
    else
        FOR_LANES (lane) values[lane] = operand.width && read_lane(registers, operand, lane);
}

ALWAYS_INLINE void write_lanes(uint8_t *registers, Operand operand, Lanes lanes,
                               const uint64_t *restrict values) {
    uint32_t narrow[WARP_SIZE];
    if (operand.width == 4) {
        FOR_LANES (lane) narrow[lane] = (uint32_t)values[lane];
        blend(registers + operand.offset, narrow, 4, lanes);
    } else if (operand.width == 8) {
        blend(registers + operand.offset, values, 8, lanes);
    } else if (operand.width) {
        FOR_ACTIVE (lane, lanes) write_lane(registers, operand, lane, values[lane]);
    }
}

// Reads and writes whole registers, for an instruction with few operands. The math library's FP64
// functions keep taking their numbers apart into halves, and putting them together again.
VECTORISED static bool compute_simply(uint8_t *registers, const Instruction *instruction,
                                      Lanes lanes) {
    const bool has_halves = type_bytes(instruction->type) == 8;
    const bool splits =
        instruction->each_lane == unpack && has_halves && instruction->output_count == 2;
    if (!splits && (instruction->output_count != 1 || instruction->input_count > 3 ||
                    has_flag(instruction, FLAG_CARRY_IN | FLAG_CARRY_OUT)))
        return false;
    _Alignas(32) uint64_t a[WARP_SIZE], b[WARP_SIZE], c[WARP_SIZE];
    read_lanes(a, registers, instruction->in[0]);
    if (splits) {
        FOR_LANES (lane) b[lane] = a[lane] >> 32, a[lane] &= UINT32_MAX;
        write_lanes(registers, instruction->out[0], lanes, a);
        write_lanes(registers, instruction->out[1], lanes, b);
        return true;
    }
    read_lanes(b, registers, instruction->in[1]);
    if (instruction->each_lane == pack && has_halves && instruction->input_count == 2) {
        FOR_LANES (lane) a[lane] = b[lane] << 32 | (a[lane] & UINT32_MAX);
    } else {
        read_lanes(c, registers, instruction->in[2]);
        Values values = {0};
        FOR_ACTIVE (lane, lanes) {
            values.a = a[lane], values.b = b[lane], values.c = c[lane];
            a[lane] = instruction->each_lane(instruction, &values);
        }
    }
    write_lanes(registers, instruction->out[0], lanes, a);
    return true;
}

void compute_each_lane(Warp *warp, Instruction *instruction, Lanes lanes) {
    uint8_t *registers = warp->registers;
    const Operand *in = instruction->in;
    if (lane_count(lanes) > FEW_LANES && compute_simply(registers, instruction, lanes)) return;
    FOR_ACTIVE (lane, lanes) {
        Values values = {read_lane(registers, in[0], lane), read_lane(registers, in[1], lane),
                         read_lane(registers, in[2], lane), read_lane(registers, in[3], lane),
                         read_lane(registers, in[4], lane), .carry = has_lane(warp->carry, lane)};
        write_lane(registers, instruction->out[0], lane,
                   instruction->each_lane(instruction, &values));
        for (unsigned i = 1; i < instruction->output_count; i++)
            write_lane(registers, instruction->out[i], lane, values.more[i - 1]);
        if (has_flag(instruction, FLAG_CARRY_OUT))
            warp->carry = (warp->carry & ~lane_bit[lane]) | (Lanes)values.carry << lane;
    }
}
