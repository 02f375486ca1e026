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
    for (size_t i = 0; i < MIN(instruction->vector_length, MAX_OUTPUTS); i++)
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

// One part of a vector, or all of a scalar, for every lane: inactive ones repeat an active one.
#define DEFINE_GATHER(name, Register, Element)                                                 \
    ALWAYS_INLINE void name(void *restrict into, const uint8_t *restrict data,                 \
                            const Access *access) {                                            \
        const uint32_t *restrict offsets = access->offsets;                                    \
        if (access->is_dense && access->size == sizeof(Element) && access->lanes == ALL_LANES) \
            FOR_LANES (lane)                                                                   \
                ((Register *)into)[lane] = ((const Element *)(data + access->low))[lane];      \
        else                                                                                   \
            _Pragma("GCC unroll 32") FOR_LANES (lane)((Register *)into)[lane] =                \
                *(const Element *)(data + offsets[lane]);                                      \
    }
typedef uint16_t __attribute__((aligned(1))) Unaligned16;
typedef uint32_t __attribute__((aligned(1))) Unaligned32;
typedef uint64_t __attribute__((aligned(1))) Unaligned64;
DEFINE_GATHER(gather_8, uint32_t, uint8_t)
DEFINE_GATHER(gather_16, uint32_t, Unaligned16)
DEFINE_GATHER(gather_32, uint32_t, Unaligned32)
DEFINE_GATHER(gather_64, uint64_t, Unaligned64)

// The next warps are likely to want the lines that follow, and the processor's own guess stops at
// the end of each page.
ALWAYS_INLINE void read_ahead(const Access *access) {
    enum { AHEAD = 512, LINE = 64 };
    if (!access->allocation) return;
    const uintptr_t next = (uintptr_t)access->data + access->high + AHEAD;
    __builtin_prefetch(pointer_from(next));
    __builtin_prefetch(pointer_from(next + LINE));
}

VECTORISED static void load_words(const Access *access) {
    if (access->is_dense) read_ahead(access);
    gather_32(access->warp->registers + access->instruction->out[0].offset, access->data, access);
}

VECTORISED static void load_parts(const Access *access) {
    const Instruction *instruction = access->instruction;
    Warp *warp = access->warp;
    const unsigned size = type_bytes(instruction->type);
    const bool can_gather =
        access->space != SPACE_LOCAL && (size >= 4 || !type_is_signed(instruction->type));
    for (size_t i = 0; i < instruction->vector_length; i++) {
        const Operand out = instruction->out[i];
        if (!can_gather || out.width != MAX(size, 4)) {
            FOR_ACTIVE (lane, access->lanes) {
                uint64_t value = read_bytes(access_pointer(access, lane) + i * size, size);
                write_lane(warp->registers, out, lane, extend(value, instruction->type));
            }
            continue;
        }
        _Alignas(32) uint64_t scratch[WARP_SIZE];
        void *place = warp->registers + out.offset;
        void *into = access->lanes == warp->live ? place : scratch;
        const uint8_t *data = access->data + i * size;
        if (size == 4)
            gather_32(into, data, access);
        else if (size == 8)
            gather_64(into, data, access);
        else if (size == 2)
            gather_16(into, data, access);
        else
            gather_8(into, data, access);
        if (into == scratch) blend(place, scratch, out.width, access->lanes);
    }
}

static inline void perform_load(Access *access) {
    const Instruction *instruction = access->instruction;
    NOTIFY(access, access);
    if (has_flag(instruction, FLAG_STRONG)) detect_polling(access);
    if (is_cached(access) && cache_access(access)) return;
    if (access->size == 4 && instruction->vector_length == 1 && instruction->out[0].width == 4 &&
        access->lanes == access->warp->live && access->space != SPACE_LOCAL)
        load_words(access);
    else
        load_parts(access);
}

ALWAYS_INLINE void scatter(const Access *access, size_t part, unsigned size, unsigned width) {
    const Operand in = {access->instruction->in[1 + part].offset, .width = width};
    const uint8_t *registers = access->warp->registers;
    uint8_t *data = access->data + part * size;
    FOR_ACTIVE (lane, access->lanes)
        write_bytes(data + access->offsets[lane], size, read_lane(registers, in, lane));
}

static void perform_store(Access *access) {
    const Instruction *instruction = access->instruction;
    const uint8_t *registers = access->warp->registers;
    NOTIFY(access, access);
    if (is_cached(access)) cache_access(access);
    const bool is_local = access->space == SPACE_LOCAL;
    access->warp->launch->changes += !is_local;

    unsigned size = type_bytes(instruction->type);
    if (access->is_dense && access->size == size && size == instruction->in[1].width && !is_local) {
        memcpy(access->data + access->low, registers + instruction->in[1].offset,
               access->high - access->low);
        read_ahead(access);
        return;
    }
    for (size_t i = 0; i < instruction->vector_length; i++) {
        Operand in = instruction->in[1 + i];
        if (!is_local && size == 4 && in.width == 4)
            scatter(access, i, 4, 4);
        else if (!is_local && size == 8 && in.width == 8)
            scatter(access, i, 8, 8);
        else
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
    if (on_worker && access->allocation) {
        late_atomics_add(access);
        return;
    }
    if (is_grid_barrier(access)) arrive_at_grid_barrier(warp->launch);
    if (can_be_late(access)) {
        Term terms[WARP_SIZE];
        const AtomicRequest request = atomic_request(access, terms);
        late_sums_add(&request, terms);
        warp->launch->changes++;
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

// A parameter of a device function, or lanes that are in several regions or in none.
static void access_with_care(Access *access, void (*perform)(Access *)) {
    Warp *warp = access->warp;
    const Instruction *instruction = access->instruction;
    const Lanes lanes = access->lanes;
    if (has_flag(instruction, FLAG_IN_FRAME)) { // the decoder has checked its bounds
        access->space = SPACE_LOCAL;
        FOR_LANES (lane)
            access->offsets[lane] = warp->path->place.frame + (uint32_t)instruction->constant;
        summarise_access(access);
        perform(access);
        return;
    }
    _Alignas(32) uint64_t addresses[WARP_SIZE];
    compute_addresses(warp, instruction->in[0], instruction->constant, instruction->space,
                      addresses);
    Lanes rejected = lanes & ~resolve_access(access, addresses, perform);
    for (unsigned i = 0; rejected && i < instruction->output_count; i++)
        broadcast(warp, instruction->out[i], rejected, 0);
}

ALWAYS_INLINE void access_memory(Warp *warp, Instruction *instruction, Lanes lanes,
                                 void (*perform)(Access *)) {
    Access access;
    start_access(&access, warp, instruction, lanes,
                 type_bytes(instruction->type) * instruction->vector_length);
    access.reads = instruction->action != DO_STORE;
    access.writes = instruction->action != DO_LOAD;
    if (has_flag(instruction, FLAG_RELEASE)) fence(warp, instruction, lanes);
    if (!has_flag(instruction, FLAG_IN_FRAME) && resolve_plain_access(&access))
        perform(&access);
    else
        access_with_care(&access, perform);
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
