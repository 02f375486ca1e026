/** @file The device's address space: allocations, and windows on the other memory spaces. */
#ifndef SIM_MEMORY_H
#define SIM_MEMORY_H

#include "machine/observer.h"
#include "machine/peers.h"

typedef enum { MEMORY_DEVICE, MEMORY_PINNED, MEMORY_REGISTERED, MEMORY_MANAGED } MemoryKind;

/** A place in the program, on the host or on the device. */
typedef struct {
    HostSite *host;
    const Instruction *device;
} Site;

/** Two names for the bytes that an allocation holds, either of which may be 0: see contents.c. */
typedef struct {
    uint64_t version, digest;
    bool may_recur; ///< they came from a fill, or from a copy of another allocation
} Contents;

struct Allocation {
    uint64_t address, size;
    uint64_t reach; ///< how far outside it an address still counts as meant for it
    uint8_t *data;
    MemoryKind kind;
    const char *name; ///< of a `__device__`, `__constant__` or `__managed__` variable
    bool is_constant, is_freed;
    bool is_abandoned; ///< freed by cudaDeviceReset(), rather than by a call of its own
    bool is_pooled;    ///< from cudaMallocAsync()
    bool is_of_graph;  ///< from memory_reserve()
    uint8_t device;    ///< that was current when it was made
    unsigned flags;
    int shared_file;       ///< that `data` maps, if other processes can reach it, or else 0
    unsigned times_opened; ///< by cudaIpcOpenMemHandle(), and not yet closed
    uint64_t pitch, width; ///< of its rows, if it is pitched
    uint32_t texel_bytes;  ///< 0 unless it is a CUDA array, which has these two as well
    Extent texels;
    bool has_levels;
    Site made_at, freed_at;
    Contents contents;
    uint64_t contents_era;
    uint64_t identity;            ///< that no other has had, or 0 until repeats.c needs it
    unsigned uses;                ///< by the running launch, as in uses.h
    uint64_t written_in;          ///< the number of the latest launch that may have written to it
    uint32_t late_low, late_high; ///< enclose the bytes that late sums have yet to reach
    struct Claims *claims;        ///< while workers use it
    void *slots[MAX_OBSERVERS];
};

static inline bool is_on_device(const Allocation *allocation) {
    return allocation && (allocation->kind == MEMORY_DEVICE || allocation->kind == MEMORY_MANAGED);
}

static inline bool is_between_devices(const Allocation *a, const Allocation *b) {
    return a && b && a->kind == MEMORY_DEVICE && b->kind == MEMORY_DEVICE && a->device != b->device;
}

/** Whether the running operation's kernels would fault on an allocation, as another device's. */
static inline bool is_out_of_reach(const Allocation *allocation) {
    if (device_count == 1 || allocation->kind != MEMORY_DEVICE) return false;
    const uint8_t device = running.op->device;
    // A pool has access rights of its own, which peer access does not grant.
    return allocation->device != device &&
           (!has_peer_access[device][allocation->device] || allocation->is_pooled);
}

/** Gives `like` its bytes and its address. Returns NULL if the device or this machine is full. */
Allocation *memory_allocate(Allocation like);
/** Makes device memory that starts as freed, and that keeps its address however often it is. */
Allocation *memory_reserve(Allocation like);
/** Gives such memory new bytes. Returns false if the device or this machine is full. */
bool memory_restore(Allocation *allocation);
/** Device addresses that no allocation will get unless it asks for them, or 0 if there are none. */
uint64_t memory_reserve_addresses(uint64_t size);
/** Makes the program's own memory visible to the device. Returns NULL if part of it already is. */
Allocation *memory_register(Allocation like);
/** Frees the bytes. The latest allocations to be freed are still found, marked `is_freed`. */
void memory_release(Allocation *allocation, Site site);
/** The allocation, live or freed, that holds `address` or has it within reach. */
Allocation *memory_near(uint64_t address);
/** The live allocation that holds `address`. */
Allocation *memory_at(uint64_t address);
/** The live allocations, lowest first: pass NULL, then the one before. */
Allocation *memory_next(const Allocation *previous);
/** On the current device. */
uint64_t memory_in_use(void);
/** Rises with each release, after which a pointer to an Allocation may be stale. */
uint64_t memory_release_count(void);

static inline bool allocation_holds(const Allocation *allocation, uint64_t address, uint64_t size) {
    uint64_t offset = address - allocation->address;
    return offset <= allocation->size && size <= allocation->size - offset;
}

// Device addresses lie where Linux maps nothing, so that the host faults on one, and far apart,
// so that an overrun of one allocation cannot land in the next.
#define DEVICE_WINDOW UINT64_C(0x200000000000)
#define DEVICE_WINDOW_END UINT64_C(0x400000000000)
// These windows are 4 GiB each.
#define SHARED_WINDOW UINT64_C(0x410000000000)
#define PARAMETER_WINDOW UINT64_C(0x420000000000)
#define FUNCTION_WINDOW UINT64_C(0x430000000000)

static inline bool in_window(uint64_t address, uint64_t window) {
    return address >> 32 == window >> 32;
}

// Each shared variable sits in a slot of its own, for the same reason.
enum {
    SHARED_SLOT_BITS = 19,
    SHARED_SLOTS = 1 << (32 - SHARED_SLOT_BITS),
    DYNAMIC_SHARED_SLOT = 1,
    RESERVED_SHARED_SLOT = 2, ///< the system's, which cooperative groups use
    FIRST_STATIC_SLOT = 3
};

static inline uint32_t shared_slot_address(uint32_t slot) {
    return slot << SHARED_SLOT_BITS | 1U << (SHARED_SLOT_BITS - 2);
}

// A thread's locals lie side by side, so a local address carries the bounds of its variable:
// 2 bits that mark it, 19 of start, 19 of size, and 24 of stack offset with room to go below 0.
enum { LOCAL_BIAS = 1 << 23 };

static inline uint64_t local_address(uint64_t start, uint64_t size) {
    return UINT64_C(1) << 62 | start << 43 | size << 24 | (LOCAL_BIAS + start);
}
static inline bool is_local_address(uint64_t address) {
    return address >> 62 == 1;
}
static inline uint32_t local_start(uint64_t address) {
    return (uint32_t)(address >> 43 & low_bits(19));
}
static inline uint32_t local_size(uint64_t address) {
    return (uint32_t)(address >> 24 & low_bits(19));
}

#endif
