// Special registers, and the small instructions that need the warp itself.
#include "machine/executor.h"

// Reading the clock moves it on, so that a loop that waits for it ends within the budget.
enum { CYCLES_PER_CLOCK_READ = 1000 };

typedef enum {
    TID_X,
    TID_Y,
    TID_Z,
    NTID_X,
    NTID_Y,
    NTID_Z,
    CTAID_X,
    CTAID_Y,
    CTAID_Z,
    NCTAID_X,
    NCTAID_Y,
    NCTAID_Z,
    WARP_ID,
    WARP_SLOTS,
    SM_ID,
    SM_SLOTS,
    DYNAMIC_SHARED,
    TOTAL_SHARED,
    CLOCK,
    CLOCK_HIGH,
    ZERO,
    LANE_ID,
    MASK_EQ,
    MASK_LT,
    MASK_LE,
    MASK_GT,
    MASK_GE,
} Special;

static const char *const special_names[] = {
    [TID_X] = "%tid.x",
    [TID_Y] = "%tid.y",
    [TID_Z] = "%tid.z",
    [NTID_X] = "%ntid.x",
    [NTID_Y] = "%ntid.y",
    [NTID_Z] = "%ntid.z",
    [CTAID_X] = "%ctaid.x",
    [CTAID_Y] = "%ctaid.y",
    [CTAID_Z] = "%ctaid.z",
    [NCTAID_X] = "%nctaid.x",
    [NCTAID_Y] = "%nctaid.y",
    [NCTAID_Z] = "%nctaid.z",
    [WARP_ID] = "%warpid",
    [WARP_SLOTS] = "%nwarpid",
    [SM_ID] = "%smid",
    [SM_SLOTS] = "%nsmid",
    [DYNAMIC_SHARED] = "%dynamic_smem_size",
    [TOTAL_SHARED] = "%total_smem_size",
    [CLOCK] = "%clock %clock64 %globaltimer %globaltimer_lo",
    [CLOCK_HIGH] = "%clock_hi %globaltimer_hi",
    [ZERO] = "%envreg1 %envreg2", // they point to a cooperative launch's workspace
    [LANE_ID] = "%laneid",
    [MASK_EQ] = "%lanemask_eq",
    [MASK_LT] = "%lanemask_lt",
    [MASK_LE] = "%lanemask_le",
    [MASK_GT] = "%lanemask_gt",
    [MASK_GE] = "%lanemask_ge",
};

int special_register_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(special_names); i++)
        if (is_one_of(name, special_names[i])) return (int)i;
    return -1;
}

static uint32_t component(Extent extent, unsigned axis) {
    if (axis == 0) return extent.x;
    return axis == 1 ? extent.y : extent.z;
}

static uint64_t uniform_value(Warp *warp, Special special) {
    const Launch *launch = warp->launch;
    if (special <= NTID_Z) return component(launch->block, special - NTID_X);
    if (special <= CTAID_Z) return component(warp->block->position, special - CTAID_X);
    if (special <= NCTAID_Z) return component(launch->grid, special - NCTAID_X);
    switch (special) {
    case WARP_ID:
        return warp->index;
    case WARP_SLOTS:
        return SM_THREADS / WARP_SIZE;
    case SM_ID:
        return warp->block->index % SM_COUNT;
    case SM_SLOTS:
        return SM_COUNT;
    case DYNAMIC_SHARED:
        return launch->dynamic_shared_bytes;
    case TOTAL_SHARED:
        return launch->kernel->static_shared_bytes + launch->dynamic_shared_bytes;
    case CLOCK:
        return warp->clock += CYCLES_PER_CLOCK_READ;
    case CLOCK_HIGH:
        return warp->clock >> 32;
    default:
        return 0;
    }
}

static uint32_t lane_value(const Warp *warp, Special special, unsigned lane) {
    if (special <= TID_Z) return warp->thread_index[special][lane];
    Lanes own = lane_bit[lane], below = own - 1;
    const uint32_t values[] = {lane, own, below, below | own, ~(below | own), ~below};
    return values[special - LANE_ID];
}

void read_special_register(Warp *warp, Instruction *instruction, Lanes lanes) {
    Special special = (Special)instruction->constant;
    Operand out = instruction->out[0];
    if (special <= TID_Z && out.width == 4)
        blend_lanes(warp->registers + out.offset, warp->thread_index[special], 4, lanes);
    else if (special > TID_Z && special < LANE_ID)
        broadcast(warp, out, lanes, uniform_value(warp, special));
    else
        FOR_ACTIVE (lane, lanes)
            write_lane(warp->registers, out, lane, lane_value(warp, special, lane));
}

// The constant holds the variable's offset in the frame below its size.
void take_local_address(Warp *warp, Instruction *instruction, Lanes lanes) {
    uint64_t start = warp->path->place.frame + (uint32_t)instruction->constant;
    uint64_t offset = read_lane(warp->registers, instruction->in[0], 0);
    broadcast(warp, instruction->out[0], lanes,
              local_address(start, instruction->constant >> 32) + offset);
}

void read_active_mask(Warp *warp, Instruction *instruction, Lanes lanes) {
    broadcast(warp, instruction->out[0], lanes, lanes);
}

void do_nothing(Warp *warp, Instruction *instruction, Lanes lanes) {
    (void)warp, (void)instruction, (void)lanes;
}

void trap(Warp *warp, Instruction *instruction, Lanes lanes) {
    raise_fault(warp, instruction, (Fault){FAULT_TRAP, .lane = first_lane(lanes)}, LAUNCH_TRAPPED);
}

void unsupported(Warp *warp, Instruction *instruction, Lanes lanes) {
    const PtxInstruction *ptx = instruction->ptx;
    const char *name = NULL;
    for (uint32_t i = 0; i < ptx->operand_count && !name; i++)
        if (ptx->operands[i].kind == OPERAND_NAME) name = ptx->operands[i].name;
    char *text = format("%s%s%s", ptx->opcode, name ? " " : "", name ? name : "");
    raise_fault(warp, instruction,
                (Fault){FAULT_UNSUPPORTED, .lane = first_lane(lanes), .text = text},
                LAUNCH_UNSUPPORTED);
    free(text);
}
