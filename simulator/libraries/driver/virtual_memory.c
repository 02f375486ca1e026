// The virtual memory calls. A program reserves a range of addresses, creates pieces of memory, maps
// each into the range, and then allows access to it.
//
// Pieces that lie side by side act as one array, so each such run is one allocation, whose ends the
// checks guard. When a run changes, its pieces are copied out to allocations of their own and then
// into the new run. Those copies carry along which bytes have been written.
#include "libraries/driver/driver.h"
#include "runtime/queue.h"

enum { GRANULE = 2 << 20 };

typedef struct {
    uint64_t size;
    uint64_t mapped_at; // or 0
    uint64_t stored_at; // the allocation that has its bytes while no run does, or 0
    bool is_accessible, is_released;
} Piece;

typedef struct {
    uint64_t start, size;
} Range;

static LIST(Piece) pieces; // a handle counts from 1
static LIST(Range) reservations;

static bool overlaps(Range range, uint64_t start, uint64_t size) {
    return start < range.start + range.size && range.start < start + size;
}

static Piece *piece_within(Range range) {
    FOR_EACH (piece, pieces)
        if (piece->mapped_at && overlaps(range, piece->mapped_at, piece->size)) return piece;
    return NULL;
}

bool is_mapped_by_hand(CUdeviceptr address) {
    return piece_within((Range){address, 1});
}

static Piece *accessible_at(uint64_t address) {
    Piece *piece = piece_within((Range){address, 1});
    return piece && piece->is_accessible ? piece : NULL;
}

static uint64_t allocate(uint64_t address, uint64_t size) {
    const Allocation *allocation =
        memory_allocate((Allocation){address, size, .made_at.host = host_site_here()});
    if (!allocation) lack("room for this much mapped memory in one run");
    return allocation->address;
}

static void discard(uint64_t address) {
    Allocation *allocation = memory_at(address); // the end of the context may have freed it
    if (allocation) memory_release(allocation, (Site){.host = host_site_here()});
}

// The program did not ask for this copy, so `seems_done` keeps it out of the counts.
static void move(uint64_t to, uint64_t from, uint64_t size) {
    if (!memory_at(from)) return;
    submit(NULL,
           (Task){OP_COPY, .seems_done = true,
                  .transfer = {{to, size, size, false}, {from, size, size, false}, size, 1, 1, 0}});
    run_until(NULL);
}

// Takes apart the runs that lie in or next to a range, whose pieces may be about to be unmapped.
static void dissolve_runs(Range range, bool unmaps) {
    run_until(NULL);
    uint64_t start = range.start, end = start + range.size;
    for (const Piece *before; (before = accessible_at(start - 1));) start = before->mapped_at;
    for (const Piece *after; (after = accessible_at(end));) end += after->size;
    const Range all = {start, end - start};
    FOR_EACH (piece, pieces) {
        if (!piece->is_accessible || !overlaps(all, piece->mapped_at, piece->size)) continue;
        if (unmaps && piece->is_released && overlaps(range, piece->mapped_at, piece->size))
            continue;
        piece->stored_at = allocate(0, piece->size);
        move(piece->stored_at, piece->mapped_at, piece->size);
    }
    FOR_EACH (piece, pieces)
        if (piece->is_accessible && overlaps(all, piece->mapped_at, piece->size))
            discard(piece->mapped_at);
}

static void form_runs(void) {
    FOR_EACH (first, pieces) {
        const uint64_t start = first->mapped_at;
        if (!first->is_accessible || accessible_at(start - 1) || memory_at(start)) continue;
        uint64_t end = start;
        for (const Piece *next; (next = accessible_at(end));) end += next->size;
        allocate(start, end - start);
    }
    FOR_EACH (piece, pieces) {
        const bool is_gone = piece->is_released && !piece->mapped_at;
        if (!piece->stored_at || !(piece->is_accessible || is_gone)) continue;
        if (!is_gone) move(piece->mapped_at, piece->stored_at, piece->size);
        discard(piece->stored_at);
        piece->stored_at = 0;
    }
}

static CUresult require_granules(uint64_t number, const char *what) {
    if (number && number % GRANULE == 0) return CUDA_SUCCESS;
    return fail_advising(CUDA_ERROR_INVALID_VALUE,
                         "Round it up to what cuMemGetAllocationGranularity() gives.",
                         "is given %s that is not a multiple of 2 MiB", what);
}

static CUresult require_device_memory(const CUmemAllocationProp *properties) {
    REQUIRE_POINTER(properties);
    if (properties->type != CU_MEM_ALLOCATION_TYPE_PINNED || !properties->location.type)
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is given no type of memory, or no location");
    if (properties->location.type != CU_MEM_LOCATION_TYPE_DEVICE)
        lack("cuMemCreate() for the host's memory");
    return result_of(require_device(properties->location.id));
}

static CUresult find_piece(CUmemGenericAllocationHandle handle, Piece **piece) {
    *piece = handle - 1 < pieces.count ? &pieces.items[handle - 1] : NULL;
    if (*piece && !(*piece)->is_released) return CUDA_SUCCESS;
    fail_with(CUDA_ERROR_INVALID_VALUE, "is given memory that was never created, or is released");
    return CUDA_ERROR_INVALID_VALUE;
}

static CUresult require_whole_pieces(Range range) {
    uint64_t at = range.start;
    for (const Piece *piece; at - range.start < range.size &&
                             (piece = piece_within((Range){at, 1})) && piece->mapped_at == at;)
        at += piece->size;
    if (range.size && at - range.start == range.size) return CUDA_SUCCESS;
    return fail_with(CUDA_ERROR_INVALID_VALUE,
                     "is given a range that is not made of whole mappings");
}

CUresult cuMemGetAllocationGranularity(size_t *granularity, const CUmemAllocationProp *prop,
                                       CUmemAllocationGranularity_flags option) {
    NEEDS_INIT;
    (void)option; // the recommended one is the least
    REQUIRE_POINTER(granularity);
    TRY(require_device_memory(prop));
    *granularity = GRANULE;
    return CUDA_SUCCESS;
}

// The address that the program would like is only a hint.
CUresult cuMemAddressReserve(CUdeviceptr *ptr, size_t size, size_t alignment, CUdeviceptr addr,
                             unsigned long long flags) {
    NEEDS_INIT;
    (void)addr;
    REQUIRE_POINTER(ptr);
    REQUIRE_FLAGS((unsigned)flags, 0);
    TRY(require_granules(size, "a size"));
    if (alignment & (alignment - 1))
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is given an alignment that is no power of two");
    alignment = MAX(alignment, GRANULE);
    const uint64_t start = size + alignment > size ? memory_reserve_addresses(size + alignment) : 0;
    if (!start) lack("this many addresses to reserve");
    *ptr = round_up(start, alignment);
    LIST_PUSH(reservations, (Range){*ptr, size});
    return CUDA_SUCCESS;
}

CUresult cuMemAddressFree(CUdeviceptr ptr, size_t size) {
    NEEDS_INIT;
    if (piece_within((Range){ptr, size}))
        return fail_advising(CUDA_ERROR_INVALID_VALUE, "Call cuMemUnmap() first.",
                             "is given addresses that are still mapped");
    for (size_t i = 0; i < reservations.count; i++) {
        if (reservations.items[i].start != ptr || reservations.items[i].size != size) continue;
        LIST_REMOVE(reservations, i);
        return CUDA_SUCCESS;
    }
    return fail_with(CUDA_ERROR_INVALID_VALUE, "is given a range other than one that was reserved");
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t size,
                     const CUmemAllocationProp *prop, unsigned long long flags) {
    NEEDS_INIT;
    REQUIRE_POINTER(handle);
    REQUIRE_FLAGS((unsigned)flags, 0);
    TRY(require_device_memory(prop));
    TRY(require_granules(size, "a size"));
    if (size > gpu->memory_bytes - memory_in_use())
        return fail_with(CUDA_ERROR_OUT_OF_MEMORY, "asks for %zu bytes, which are not free", size);
    if (prop->location.id != current_device) lack("cuMemCreate() for another device");
    LIST_PUSH(pieces, (Piece){.size = size});
    *handle = pieces.count;
    SPEND(card->malloc_seconds);
    return CUDA_SUCCESS;
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
    NEEDS_INIT;
    Piece *piece;
    TRY(find_piece(handle, &piece));
    piece->is_released = true;
    form_runs();
    return CUDA_SUCCESS;
}

CUresult cuMemMap(CUdeviceptr ptr, size_t size, size_t offset, CUmemGenericAllocationHandle handle,
                  unsigned long long flags) {
    NEEDS_INIT;
    Piece *piece;
    REQUIRE_FLAGS((unsigned)flags, 0);
    TRY(find_piece(handle, &piece));
    TRY(require_granules(ptr, "an address"));
    if (offset || size != piece->size)
        return fail_with(CUDA_ERROR_NOT_SUPPORTED, "must map all of the memory, from its start");
    bool is_reserved = false;
    FOR_EACH (range, reservations)
        is_reserved |= ptr >= range->start && ptr + size <= range->start + range->size;
    if (!is_reserved || piece_within((Range){ptr, size}))
        return fail_with(CUDA_ERROR_INVALID_VALUE, "is given addresses that are %s",
                         is_reserved ? "mapped already" : "not reserved");
    if (piece->mapped_at) lack("memory that is mapped at two addresses");
    piece->mapped_at = ptr;
    return CUDA_SUCCESS;
}

static void change_pieces(Range range, bool is_accessible, bool unmaps) {
    dissolve_runs(range, unmaps);
    FOR_EACH (piece, pieces) {
        if (!piece->mapped_at || !overlaps(range, piece->mapped_at, piece->size)) continue;
        piece->is_accessible = is_accessible;
        if (unmaps) piece->mapped_at = 0;
    }
    form_runs();
}

CUresult cuMemSetAccess(CUdeviceptr ptr, size_t size, const CUmemAccessDesc *desc, size_t count) {
    NEEDS_INIT;
    REQUIRE_POINTER(desc);
    if (!count) return fail_with(CUDA_ERROR_INVALID_VALUE, "is given no rights to set");
    TRY(require_whole_pieces((Range){ptr, size}));
    TRY(require_device(desc->location.id));
    if (count > 1 || desc->location.id != current_device)
        lack("cuMemSetAccess() for another device");
    if (desc->flags == CU_MEM_ACCESS_FLAGS_PROT_READ)
        lack("memory that is mapped only for reading");
    change_pieces((Range){ptr, size}, desc->flags != CU_MEM_ACCESS_FLAGS_PROT_NONE, false);
    return CUDA_SUCCESS;
}

CUresult cuMemUnmap(CUdeviceptr ptr, size_t size) {
    NEEDS_INIT;
    TRY(require_whole_pieces((Range){ptr, size}));
    change_pieces((Range){ptr, size}, false, true);
    SPEND(card->free_seconds);
    return CUDA_SUCCESS;
}
