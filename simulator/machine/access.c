// Loads, stores, atomics and fences. Input 0 of each is its address; values follow.
#include "machine/executor.h"
#include "machine/operations.h"

ALWAYS_INLINE uint64_t read_bytes(const uint8_t *from, unsigned size) {
    uint64_t value = 0;
    if (size == 4)
        memcpy(&value, from, 4);
    else if (size == 8)
        memcpy(&value, from, 8);
    else if (size == 2)
        memcpy(&value, from, 2);
    else
        value = *from;
    return value;
}

ALWAYS_INLINE void write_bytes(uint8_t *to, unsigned size, uint64_t value) {
    if (size == 4)
        memcpy(to, &value, 4);
    else if (size == 8)
        memcpy(to, &value, 8);
    else if (size == 2)
        memcpy(to, &value, 2);
    else
        *to = (uint8_t)value;
}

void access_new_bytes(const Access *access, unsigned lane, uint8_t bytes[MAX_ACCESS_BYTES]) {
    const Instruction *instruction = access->instruction;
    unsigned size = type_bytes(instruction->type);
    for (size_t i = 0; i < instruction->vector_length; i++)
        write_bytes(bytes + i * size, size,
                    read_lane(access->warp->registers, instruction->in[1 + i], lane));
}

static bool is_cached(const Access *access) {
    return access->warp->launch->has_waiting_blocks && access->space == SPACE_GLOBAL;
}

// Reading the same values from the same place a second time is waiting for someone else.
static void detect_polling(const Access *access) {
    Warp *warp = access->warp;
    uint64_t hash = hash_mix(hash_mix(warp->block->index, access->lanes),
                             (uint64_t)(access->instruction - access->instruction->function->code));
    hash = hash_mix(hash, access->allocation ? access->allocation->size : 0);
    FOR_ACTIVE (lane, access->lanes)
        hash = hash_bytes(hash + access->offsets[lane], access_pointer(access, lane), access->size);
    uint64_t *remembered = &warp->polls[hash % REMEMBERED_POLLS];
    warp->polls_in_vain |= *remembered == hash;
    *remembered = hash;
}

ALWAYS_INLINE void gather_words(uint32_t *into, const uint8_t *data, const uint32_t *offsets) {
#pragma GCC unroll 32
    FOR_LANES (lane) memcpy(&into[lane], data + offsets[lane], 4);
}

VECTORISED static void perform_load(Access *access) {
    const Instruction *instruction = access->instruction;
    Warp *warp = access->warp;
    NOTIFY(access, access);
    if (has_flag(instruction, FLAG_STRONG)) detect_polling(access);
    if (is_cached(access) && cache_access(access)) return;

    unsigned size = type_bytes(instruction->type);
    for (size_t i = 0; i < instruction->vector_length; i++) {
        Operand out = instruction->out[i];
        if (size == 4 && out.width == 4 && access->space != SPACE_LOCAL) {
            _Alignas(32) uint32_t scratch[WARP_SIZE];
            uint32_t *place = (void *)(warp->registers + out.offset);
            uint32_t *into = access->lanes == warp->live ? place : scratch;
            const uint8_t *data = access->data + 4 * i;
            if (access->is_dense && access->size == 4 && access->lanes == ALL_LANES)
                memcpy(into, data + access->low, sizeof scratch);
            else
                gather_words(into, data, access->offsets);
            if (into == scratch) blend_lanes(place, scratch, 4, access->lanes);
            continue;
        }
        FOR_ACTIVE (lane, access->lanes) {
            uint64_t value = read_bytes(access_pointer(access, lane) + i * size, size);
            write_lane(warp->registers, out, lane, extend(value, instruction->type));
        }
    }
}

static void perform_store(Access *access) {
    const Instruction *instruction = access->instruction;
    const uint8_t *registers = access->warp->registers;
    NOTIFY(access, access);
    if (is_cached(access)) cache_access(access);
    access->warp->launch->changes += access->space != SPACE_LOCAL;

    unsigned size = type_bytes(instruction->type);
    if (access->is_dense && access->size == size && size == instruction->in[1].width &&
        access->space != SPACE_LOCAL) {
        memcpy(access->data + access->low, registers + instruction->in[1].offset,
               access->high - access->low);
        return;
    }
    for (size_t i = 0; i < instruction->vector_length; i++) {
        Operand in = instruction->in[1 + i];
        FOR_ACTIVE (lane, access->lanes)
            write_bytes(access_pointer(access, lane) + i * size, size,
                        read_lane(registers, in, lane));
    }
}

// A compare-and-swap just after a sum of floats is an atomic addition that was written by hand.
bool adds_floats(const Instruction *atomic) {
    enum { NEARBY = 4 };
    if (atomic->mode != MODE_CAS) return type_is_float(atomic->type);
    for (ptrdiff_t back = 1; back <= MIN(NEARBY, atomic - atomic->function->code); back++)
        if (atomic[-back].each_lane == float_add || atomic[-back].each_lane == float_multiply_add)
            return true;
    return false;
}

static void perform_atomic(Access *access) {
    Instruction operation = *access->instruction;
    Warp *warp = access->warp;
    NOTIFY(access, access);
    if (is_cached(access)) cache_access(access);
    if (is_grid_barrier(access)) arrive_at_grid_barrier(warp->launch);
    if (can_be_late(access)) {
        late_sums_add(access);
        return;
    }
    // The memory system, which adds floats in global memory, has no subnormal numbers.
    if (access->space == SPACE_GLOBAL && operation.type == TYPE_F32) operation.flags |= FLAG_FTZ;

    bool has_changed = false;
    // Floats go in from the last lane, so that their sum is not a loop's to the bit.
    const bool is_reversed = adds_floats(access->instruction);
    for (Lanes left = access->lanes; left;) {
        unsigned lane =
            is_reversed ? WARP_SIZE - 1U - (unsigned)__builtin_clz(left) : first_lane(left);
        left &= ~lane_bit[lane];
        uint8_t *place = access_pointer(access, lane);
        uint64_t old = read_bytes(place, access->size);
        write_bytes(place, access->size,
                    combine(&operation, old, read_lane(warp->registers, operation.in[1], lane),
                            read_lane(warp->registers, operation.in[2], lane)));
        has_changed |= read_bytes(place, access->size) != old;
        write_lane(warp->registers, operation.out[0], lane, old);
    }
    if (has_changed)
        warp->launch->changes++;
    else
        detect_polling(access);
}

static void access_memory(Warp *warp, Instruction *instruction, Lanes lanes,
                          void (*perform)(Access *)) {
    Access access;
    start_access(&access, warp, instruction, lanes,
                 type_bytes(instruction->type) * instruction->vector_length);
    access.reads = instruction->action != DO_STORE;
    access.writes = instruction->action != DO_LOAD;
    if (has_flag(instruction, FLAG_RELEASE)) fence(warp, instruction, lanes);

    if (has_flag(instruction, FLAG_IN_FRAME)) { // the decoder has checked its bounds
        access.space = SPACE_LOCAL;
        FOR_LANES (lane)
            access.offsets[lane] = warp->path->place.frame + (uint32_t)instruction->constant;
        summarise_access(&access);
        perform(&access);
        return;
    }
    _Alignas(32) uint64_t addresses[WARP_SIZE];
    compute_addresses(warp, instruction->in[0], instruction->constant, instruction->space,
                      addresses);
    Lanes rejected = lanes & ~resolve_access(&access, addresses, perform);
    for (unsigned i = 0; rejected && i < instruction->output_count; i++)
        broadcast(warp, instruction->out[i], rejected, 0);
}

void load(Warp *warp, Instruction *instruction, Lanes lanes) {
    access_memory(warp, instruction, lanes, perform_load);
}

void store(Warp *warp, Instruction *instruction, Lanes lanes) {
    access_memory(warp, instruction, lanes, perform_store);
}

void atomic(Warp *warp, Instruction *instruction, Lanes lanes) {
    access_memory(warp, instruction, lanes, perform_atomic);
}

void load_kernel_parameter(Warp *warp, Instruction *instruction, Lanes lanes) {
    unsigned size = type_bytes(instruction->type);
    const uint8_t *from = warp->launch->parameters + instruction->constant;
    for (size_t i = 0; i < instruction->vector_length; i++)
        broadcast(warp, instruction->out[i], lanes,
                  extend(read_bytes(from + i * size, size), instruction->type));
}

// Stores are already in one order for all, so a fence has only to forget what has been read.
void fence(Warp *warp, Instruction *instruction, Lanes lanes) {
    if (!has_flag(instruction, FLAG_BLOCK_SCOPE)) cache_empty(warp->block);
    NOTIFY(fence, warp, lanes, has_flag(instruction, FLAG_BLOCK_SCOPE));
}
