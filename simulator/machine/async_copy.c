// cp.async: global memory is read at once, but reaches shared memory only when it is waited for.
// Its inputs are the destination, the source, the size, and a predicate or the bytes to read.
#include "machine/executor.h"

enum { MAX_COPY_BYTES = 16 };

typedef struct AsyncCopy {
    Access destination;
    uint64_t number; ///< of copies that its warp started before it
    uint32_t groups[WARP_SIZE];
    uint8_t bytes[WARP_SIZE][MAX_COPY_BYTES];
} AsyncCopy;

static AsyncCopy *latest(const Warp *warp) {
    return warp->async_copies.items[warp->async_copies.count - 1];
}

static void read_source(Access *access) {
    NOTIFY(access, access);
    FOR_ACTIVE (lane, access->lanes)
        memcpy(latest(access->warp)->bytes[lane], access_pointer(access, lane), access->size);
}

static void keep_destination(Access *access) {
    if (access->space != SPACE_SHARED) return;
    NOTIFY(access, access);
    latest(access->warp)->destination = *access;
}

static uint64_t bytes_to_read(const Warp *warp, const Instruction *instruction, unsigned lane,
                              uint32_t size) {
    Operand limit = instruction->in[3];
    uint64_t value = read_lane(warp->registers, limit, lane);
    if (limit.width == 4) return MIN(value, size);
    return value ? 0 : size;
}

void start_async_copy(Warp *warp, Instruction *instruction, Lanes lanes) {
    const PtxOperand *operands = instruction->ptx->operands;
    uint32_t size = (uint32_t)operands[2].value;
    AsyncCopy *copy = heap_allocate_aligned(sizeof *copy);
    memcpy(copy->groups, warp->copy_groups, sizeof copy->groups);
    copy->number = warp->copies_started++;
    LIST_PUSH(warp->async_copies, copy);

    uint64_t addresses[WARP_SIZE];
    compute_addresses(warp, instruction->in[1], operands[1].items->offset, SPACE_GLOBAL, addresses);
    Access source;
    start_access(&source, warp, instruction, 0, size);
    source.reads = true;
    FOR_ACTIVE (lane, lanes) {
        uint64_t length = bytes_to_read(warp, instruction, lane, size);
        if (length == size) source.lanes |= lane_bit[lane];
        for (size_t at = 0; length < size && at < length; at++)
            read_device(warp, instruction, lane, addresses[lane] + at, &copy->bytes[lane][at], 1);
    }
    resolve_access(&source, addresses, read_source);

    compute_addresses(warp, instruction->in[0], operands[0].items->offset, SPACE_SHARED, addresses);
    Access destination;
    start_access(&destination, warp, instruction, lanes, size);
    destination.writes = true;
    resolve_access(&destination, addresses, keep_destination);
}

void commit_async_copies(Warp *warp, Instruction *instruction, Lanes lanes) {
    (void)instruction;
    FOR_ACTIVE (lane, lanes) warp->copy_groups[lane]++;
}

static void land(AsyncCopy *copy, Lanes lanes) {
    Access access = copy->destination;
    access.lanes = lanes;
    access.is_landing = true;
    summarise_access(&access);
    NOTIFY(access, &access);
    FOR_ACTIVE (lane, lanes) memcpy(access_pointer(&access, lane), copy->bytes[lane], access.size);
    access.warp->launch->changes++;
    copy->destination.lanes &= ~lanes;
}

static void forget_landed(Warp *warp) {
    size_t kept = 0;
    FOR_EACH (copy, warp->async_copies) {
        if ((*copy)->destination.lanes)
            warp->async_copies.items[kept++] = *copy;
        else
            free(*copy);
    }
    warp->async_copies.count = kept;
}

// With no operand this is wait_all, which commits first.
void wait_for_async_copies(Warp *warp, Instruction *instruction, Lanes lanes) {
    if (!instruction->input_count) commit_async_copies(warp, instruction, lanes);
    uint64_t may_remain = read_lane(warp->registers, instruction->in[0], 0);
    FOR_EACH (each, warp->async_copies) {
        AsyncCopy *copy = *each;
        Lanes due = 0;
        FOR_ACTIVE (lane, lanes & copy->destination.lanes)
            if (warp->copy_groups[lane] - copy->groups[lane] > may_remain) due |= lane_bit[lane];
        if (due) land(copy, due);
    }
    forget_landed(warp);
}

void land_async_copies(Warp *warp, Lanes lanes, uint64_t count) {
    FOR_EACH (copy, warp->async_copies) {
        const Lanes due = lanes & (*copy)->destination.lanes;
        if (due && (*copy)->number < count) land(*copy, due);
    }
    forget_landed(warp);
}

void drop_async_copies(Warp *warp) {
    FOR_EACH (copy, warp->async_copies) free(*copy);
    warp->async_copies.count = 0;
}
